"""What can only be measured from outside: workers, memory and start-up."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import psutil

from bench.fights import ECLIPSE_PHASE, fights_in
from bench.rows import Row, milliseconds, side_by_side
from rollunder.analysis.workers import cores

ROLLUNDER = [sys.executable, "-m", "rollunder"]


def _simulate(fights, workers):
    options = f"-n {fights} --seed 1 --workers {workers} --json"
    return [*ROLLUNDER, "simulate", "bench-4v4", *options.split()]


def workers():
    what = "Fights a second, two workers against one"
    if cores() < 2:
        return [Row(what, "not measured: one core")]
    fights = fights_in(4, ECLIPSE_PHASE.snapshot())
    wins = []

    def pace(count):
        result = json.loads(subprocess.check_output(_simulate(fights, count)))
        wins.append(result["wins"])
        if wins[0] != wins[-1]:
            raise SystemExit(f"Unequal work: {wins[0]} and {wins[-1]} from one seed.")
        return fights / result["seconds"]

    two, one = side_by_side(partial(pace, 2), partial(pace, 1), repeats=3)
    return [Row(what, f"{two:,.0f} against {one:,.0f}", two / one, 1.7)]


def _peak_memory(command):
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
    if process.returncode:
        raise SystemExit(f"{command} failed.")
    return peak / 1e6


def memory():
    many, few = (_peak_memory(_simulate(fights, 1)) for fights in (1_000_000, 10_000))
    what = "Peak memory, a million fights against ten thousand"
    return [Row(what, f"{many:.1f} against {few:.1f} MB", many / few, most=1.1)]


def _seconds_to_run(*command):
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def start_up():
    odds, bare = side_by_side(
        partial(_seconds_to_run, *ROLLUNDER, "odds", "airlock", "Ada shoot Bo burst"),
        partial(_seconds_to_run, sys.executable, "-c", "pass"),
        repeats=9,
    )
    what = "`rollunder odds`, whole command, against bare python"
    return [Row(what, milliseconds(odds, bare), odds / bare, most=15)]
