"""Worker processes for odds and simulation, so that neither ever holds up the table."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from rollunder.analysis.simulate import Simulation, simulate
from rollunder.analysis.workers import Progress, cores
from rollunder.core.errors import Illegal, Refusal
from rollunder.core.snapshot import Snapshot

T = TypeVar("T")


class _Dropped(Exception):
    """Nobody wants the result any more."""


def _begin_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(AttributeError, OSError):  # Windows has no nice
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class _Pool:
    """Starts when first used, and again if a worker has died."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size, self._niceness = size, niceness
        self._executor: ProcessPoolExecutor | None = None

    def executor(self) -> Executor:
        if self._executor is not None:
            try:
                self._executor.submit(int)
            except BrokenExecutor:
                self.close()
        if self._executor is None:
            spawn = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self.size, spawn, _begin_worker, (self._niceness,))
        return self._executor

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None


class Pools:
    """Short jobs have a process of their own, so they never wait behind a simulation."""

    def __init__(self) -> None:
        self._short = _Pool(1, niceness=5)
        self._long = _Pool(max(1, cores() - 1), niceness=15)

    async def call(self, function: Callable[..., T], *arguments: Any, long: bool = False) -> T:
        """One job. The function's module should not import NiceGUI, which is slow to load."""
        pool = self._long if long else self._short
        try:
            return await asyncio.wrap_future(pool.executor().submit(function, *arguments))
        except BrokenExecutor:
            raise Illegal("A worker process stopped. Try again.") from None

    async def share(self, work: Callable[[Executor, int, Progress], T]) -> T:
        """Long work that takes an executor, its size and a `progress`. Cancelling stops it."""
        dropped = threading.Event()

        def progress(done: int, wanted: int) -> None:
            if dropped.is_set():
                raise _Dropped

        try:
            return await asyncio.to_thread(work, self._long.executor(), self._long.size, progress)
        except RuntimeError:
            raise Refusal("The table is closing.") from None
        finally:
            dropped.set()

    async def simulate(self, snapshot: Snapshot, fights: int, seed: int = 1) -> Simulation:
        return await self.share(
            lambda executor, size, progress: simulate(
                snapshot, fights, seed, executor, size, progress
            )
        )

    def close(self) -> None:
        self._short.close()
        self._long.close()
