"""Shares fights out in short batches, so that memory stays flat and Ctrl-C is prompt."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Self

from rollunder.analysis.batch import play_batch
from rollunder.analysis.totals import Totals
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.game import AnyGame
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import State

Progress = Callable[[int, int], None]
"""Is told the fights done and the fights wanted. It may raise, to stop the work."""

MOST_WORKERS = 61  # all that Windows can wait on
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 10_000
_TRIAL_SECONDS = 0.01  # played here first, to learn the pace
_WORTH_A_POOL = 1.0  # seconds of fighting
_WORTH_A_POOL_IF_ASKED = 0.2


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, MOST_WORKERS)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> tuple[AnyGame, State[Any]]:
    """A worker keeps the opening, and with it what tactics have worked out, between batches."""
    snapshot: Snapshot = pickle.loads(packed)
    return snapshot.game, snapshot.restore()


def _timed_batch(packed: bytes, seed: int, first: int, count: int) -> tuple[Totals, float]:
    game, opening = _unpacked(packed)
    began = time.perf_counter()
    totals = play_batch(game, opening, seed, first, count)
    return totals, time.perf_counter() - began


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Holds back Ctrl-C, so that a worker started meanwhile is not hit while it is importing."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Job:
    """One simulation under way."""

    def __init__(self, opening: Snapshot, seed: int, fights: int, progress: Progress | None):
        self.packed = pickle.dumps(opening)
        self.seed = seed
        self.fights = fights
        self.progress = progress
        self.totals = Totals()
        self.handed_out = 0
        self.busy = 0.0  # seconds, summed over the workers

    def seconds_left(self) -> float:
        return (self.fights - self.handed_out) * self.busy / self.totals.fights

    def next_batch(self, shared_by: int) -> tuple[bytes, int, int, int]:
        """Batches grow to their full length, and shrink at the end so that all finish together."""
        done, left = self.totals.fights, self.fights - self.handed_out
        full = min(int(_BATCH_SECONDS * done / max(self.busy, 1e-9)), 4 * done, _LARGEST_BATCH)
        count = min(left, max(1, full // 8, min(full, left // shared_by)))
        self.handed_out += count
        return self.packed, self.seed, self.handed_out - count + 1, count

    def take(self, totals: Totals, seconds: float) -> None:
        self.totals.add(totals)
        self.busy += seconds
        if self.progress:
            self.progress(self.totals.fights, self.fights)


class Workers:
    """The caller's executor, or else a pool of processes that is started only if it pays."""

    def __init__(self, executor: Executor | None = None, count: int | None = None) -> None:
        if count is not None and count < 1:
            raise Malformed(f"Give 1 worker or more, not {count}.")
        if count is not None and count > MOST_WORKERS and executor is None:
            raise Malformed(f"{count} workers are past the limit of {MOST_WORKERS}.")
        self._count = count or cores()
        self._threshold = _WORTH_A_POOL_IF_ASKED if count else _WORTH_A_POOL
        self._executor = executor
        self._own = executor is None
        self._spent_alone = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._own and self._executor is not None:
            self._executor.shutdown(cancel_futures=True)

    def play(
        self, opening: Snapshot, seed: int, fights: int, progress: Progress | None
    ) -> tuple[Totals, float]:
        """The totals of fights 1 to `fights`, and the seconds that they took without start-up."""
        job = _Job(opening, seed, fights, progress)
        while job.handed_out < fights and not self._should_share(job):
            job.take(*_timed_batch(*job.next_batch(1)))
        alone = job.busy
        self._spent_alone += alone
        return job.totals, alone + (self._share(job) if job.handed_out < fights else 0.0)

    def _should_share(self, job: _Job) -> bool:
        if not self._own:
            return True
        if self._count == 1 or job.busy < _TRIAL_SECONDS:
            return False
        return self._spent_alone + job.seconds_left() > self._threshold

    def _share(self, job: _Job) -> float:
        executor, at_once = self._started(), 2 * self._count
        running: set[Future[tuple[Totals, float]]] = set()
        began = None
        try:
            while job.totals.fights < job.fights:
                with interrupts_held():
                    while len(running) < at_once and job.handed_out < job.fights:
                        running.add(executor.submit(_timed_batch, *job.next_batch(at_once)))
                finished, running = wait(running, _BATCH_SECONDS, FIRST_COMPLETED)
                # `wait` never reports a future that its executor cancelled on shutting down.
                if any(future.cancelled() for future in running | finished):
                    raise Illegal("The workers were shut down before the fights were done.")
                for future in finished:
                    totals, seconds = future.result()
                    began = began or time.perf_counter() - seconds
                    job.take(totals, seconds)
        except BrokenExecutor:
            raise Illegal(
                "A worker process stopped. Try again with 1 worker. A Python script must simulate"
                ' under `if __name__ == "__main__":`, since each worker imports it.'
            ) from None
        return time.perf_counter() - began if began else 0.0

    def _started(self) -> Executor:
        if self._executor is None:
            from rollunder.analysis.processes import start_pool  # slow to import

            self._executor = start_pool(self._count)
        return self._executor
