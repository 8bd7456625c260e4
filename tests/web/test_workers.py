"""Work in other processes holds up neither the referee nor the end of the program."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from rollunder.core.errors import Illegal
from rollunder.web.server.pools import Pools
from tests.web.wire import Bot

FOR_EVER = 3_600  # seconds


def with_pools(test):
    async def run():
        pools = Pools()
        try:
            await asyncio.wait_for(test(pools), 120)
        finally:
            pools.close()

    asyncio.run(run())


def test_the_referees_odds_wait_for_no_seat_and_closing_waits_for_no_job():
    async def test(pools):
        await pools.call("seats", int)
        lanes = ("seats", "seats", "long")
        stuck = [asyncio.create_task(pools.call(lane, time.sleep, FOR_EVER)) for lane in lanes]
        worker = await pools.call("referee", os.getpid)
        pools.close()
        for job in stuck:
            with pytest.raises(Illegal, match="closing"):
                await job
        assert not psutil.pid_exists(worker)

    with_pools(test)


def test_a_job_that_is_given_up_while_it_waits_is_never_run(tmp_path):
    async def test(pools):
        first, *others = (
            asyncio.create_task(pools.call("seats", Path.touch, tmp_path / name)) for name in "abcd"
        )
        await asyncio.sleep(0)
        for job in (first, *others):
            job.cancel()
        await pools.call("seats", int)
        assert [path.name for path in tmp_path.glob("?")] == ["a"]

    with_pools(test)


def test_work_apart_holds_up_no_lane_and_its_worker_dies_when_it_is_given_up():
    workers = []

    def work(executor, count):
        workers.append(psutil.Process(executor.submit(os.getpid).result()))
        executor.submit(time.sleep, FOR_EVER).result()

    async def test(pools):
        job = asyncio.create_task(pools.apart(work))
        await pools.call("long", int)
        while not workers:
            await asyncio.sleep(0.05)
        assert alive(workers[0])
        job.cancel()
        await asyncio.wait([job])
        assert not alive(workers[0])

    with_pools(test)


@pytest.mark.slow
def test_a_search_that_is_given_up_does_not_hold_up_the_next():
    async def test(pools):
        worker = await pools.call("thoughts", os.getpid)
        stuck = asyncio.create_task(pools.call("thoughts", time.sleep, FOR_EVER))
        await asyncio.sleep(0)
        stuck.cancel()
        assert await pools.call("thoughts", os.getpid) != worker
        assert not psutil.pid_exists(worker)

    with_pools(test)


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def until(condition):
    for _ in range(1_200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("It never happened.")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("simulate airlock", "SIGTERM"),
        ("simulate airlock", "SIGKILL"),
        ("balance airlock Drone", "SIGTERM"),
    ],
)
@pytest.mark.slow
def test_no_worker_outlives_its_command(command, ending):
    arguments = [*command.split(), "-n", "100000000", "--workers", "2"]
    program = psutil.Popen([sys.executable, "-m", "rollunder", *arguments], stderr=subprocess.PIPE)
    try:
        until(lambda: len(program.children()) == 3)  # with Python's resource tracker
        workers = program.children()
        program.send_signal(getattr(signal, ending))
        errors = program.communicate(timeout=120)[1]
        until(lambda: not any(map(alive, workers)))
        assert ending == "SIGKILL" or errors == b""
    finally:
        if program.poll() is None:
            program.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
def test_no_worker_outlives_the_table(serve):
    running = serve("airlock")
    Bot(running.url, running.key).odds("Ada shoot Bo").raise_for_status()
    workers = psutil.Process(running.process.pid).children()
    assert workers
    running.process.terminate()
    running.process.wait(60)
    until(lambda: not any(map(alive, workers)))
