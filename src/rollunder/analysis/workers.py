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
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from rollunder.core.errors import Illegal, Malformed

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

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


class Sums(Protocol):
    fights: int

    def add(self, other: Self) -> None: ...


T = TypeVar("T", bound=Sums)
T_co = TypeVar("T_co", bound=Sums, covariant=True)


class Work(Protocol[T_co]):
    """Numbered fights, or runs of them, that come out the same wherever they are played."""

    @property
    def is_slow(self) -> bool:
        """Whether it is known beforehand that even one takes long."""

    def player(self) -> Callable[[int, int, int], T_co]:
        """A function of the seed, the first number and a count. The work itself is pickled."""


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Callable[[int, int, int], Any]:
    """A worker keeps the opening, and with it what tactics have worked out, between batches."""
    work: Work[Any] = pickle.loads(packed)
    return work.player()


def _timed_batch(packed: bytes, seed: int, first: int, count: int) -> tuple[Any, float]:
    play = _unpacked(packed)
    began = time.perf_counter()
    totals = play(seed, first, count)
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


class _Job(Generic[T]):
    """One simulation under way."""

    def __init__(self, work: Work[T], totals: T, seed: int, fights: int, progress: Progress | None):
        self.packed = pickle.dumps(work)
        self.is_slow = work.is_slow
        self.seed = seed
        self.fights = fights
        self.progress = progress
        self.totals = totals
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

    def take(self, totals: T, seconds: float) -> None:
        self.totals.add(totals)
        self.busy += seconds
        self.tell()

    def tell(self) -> None:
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
        self._pool: ProcessPoolExecutor | None = None  # its own
        self._spent_alone = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        if self._pool is None:
            return
        if fault is None:
            self._pool.shutdown()
        else:  # such as Ctrl-C, which must not wait for fights that take seconds each
            from rollunder.analysis.processes import stop_pool

            stop_pool(self._pool)

    def play(
        self, work: Work[T], totals: T, seed: int, fights: int, progress: Progress | None
    ) -> float:
        """Adds fights 1 to `fights` to `totals`, and gives their seconds without start-up."""
        job = _Job(work, totals, seed, fights, progress)
        if job.is_slow:
            job.tell()
        while job.handed_out < fights and not self._should_share(job):
            job.take(*_timed_batch(*job.next_batch(1)))
        alone = job.busy
        self._spent_alone += alone
        return alone + (self._share(job) if job.handed_out < fights else 0.0)

    def _should_share(self, job: _Job[T]) -> bool:
        if not self._own:
            return True
        if job.is_slow and self._count > 1 and job.fights > 1:
            return True
        if self._count == 1 or job.busy < _TRIAL_SECONDS:
            return False
        return self._spent_alone + job.seconds_left() > self._threshold

    def _share(self, job: _Job[T]) -> float:
        executor, at_once = self._started(), 2 * self._count
        running: set[Future[tuple[T, float]]] = set()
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
                if job.is_slow and not finished:
                    job.tell()  # which lets the caller stop the work
                for future in finished:
                    totals, seconds = future.result()
                    began = began or time.perf_counter() - seconds
                    job.take(totals, seconds)
        except BrokenExecutor:
            raise Illegal(
                "A worker process stopped. Try again with 1 worker. A Python script must simulate"
                ' under `if __name__ == "__main__":`, since each worker imports it.'
            ) from None
        finally:
            if not self._own:
                for future in running:
                    future.cancel()
        return time.perf_counter() - began if began else 0.0

    def _started(self) -> Executor:
        if self._executor is None:
            from rollunder.analysis.processes import start_pool  # slow to import

            self._executor = self._pool = start_pool(self._count)
        return self._executor
