"""A fight of ten times the usual size: what things cost late in it, against early."""

import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from bench.rows import Row, milliseconds, side_by_side
from rollunder.encounters.load import encounter_from
from rollunder.fight.fight import Fight

EACH_SIDE, EARLY, LATE = 40, 1_000, 10_000
SHEET = {  # nobody goes down, so that every command has the same 80 fighters to deal with
    "count": EACH_SIDE,
    "durability": 50_000,
    "skills": {"fray": 50, "kinetic weapons": 60},
    "weapons": [{"name": "pistol", "damage": "2d10", "modes": ["sa"]}],
}


def _shoot(fight):
    shooter = fight.state.turn
    fight.act(f"shoot {fight.state.fighters[(shooter + EACH_SIDE) % (2 * EACH_SIDE)].name}")


def _saved_after(commands, path):
    sides = {side: [{"name": side, **SHEET}] for side in ("Red", "Blue")}
    encounter = encounter_from({"system": "eclipse-phase", "sides": sides})
    with closing(Fight.begin(encounter, 1)) as fight:
        fight.save_as(path)
        fight.act("start")
        for _ in range(commands - 1):
            _shoot(fight)
    return path


def _seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _reopen(path):
    return _seconds(lambda: Fight.open(path).close())


def _command(fight):
    return _seconds(partial(_shoot, fight))


def _undo(fight):
    return _seconds(partial(fight.act, "undo"))


def early_and_late():
    with tempfile.TemporaryDirectory() as folder:
        paths = [_saved_after(count, Path(folder, f"{count}.fight")) for count in (LATE, EARLY)]
        late_size, early_size = (path.stat().st_size for path in paths)
        costs = {"Reopening": side_by_side(*(partial(_reopen, at) for at in paths), repeats=21)}
        with closing(Fight.open(paths[0])) as late, closing(Fight.open(paths[1])) as early:
            for what, measure in (("A command", _command), ("An undo", _undo)):
                turns = partial(measure, late), partial(measure, early)
                costs[what] = side_by_side(*turns, repeats=101)
    when = f"80 fighters, after {LATE:,} commands against {EARLY:,}"
    rows = [
        Row(f"{what}: {when}", milliseconds(late, early), late / early, most=2)
        for what, (late, early) in costs.items()
    ]
    late, early = late_size / LATE, early_size / EARLY
    sizes = f"{late:,.0f} against {early:,.0f} bytes"
    return [*rows, Row(f"File size a command: {when}", sizes, late / early, most=1.1)]
