"""Pools of worker processes that leave Ctrl-C to their parent, and never outlive it."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress


def start_pool(size: int, niceness: int = 0) -> ProcessPoolExecutor:
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(size, spawn, _begin_worker, (niceness,))


def stop_pool(pool: ProcessPoolExecutor) -> None:
    """At once: `shutdown` alone would wait for every job that has begun."""
    for worker in list(pool._processes.values()):  # public only from Python 3.14
        worker.kill()
    pool.shutdown(cancel_futures=True)


def _begin_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(AttributeError, OSError):  # Windows has no nice
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
