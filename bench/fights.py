"""How fast the simulator fights on one core, in processor time."""

import itertools
import tempfile
import time
from dataclasses import replace

from bench import limit
from bench.rows import Row, side_by_side
from rollunder.analysis.batch import play_batch
from rollunder.analysis.opening import opening_of
from rollunder.analysis.simulate import simulate
from rollunder.encounters.folders import find
from rollunder.encounters.load import load_encounter

SECONDS = 0.6  # for each measurement
WARM_UP = 2_000  # fights, in which a map learns its usual paths
ECLIPSE_PHASE = load_encounter(find("bench-4v4"))
BATTLELORDS = load_encounter(find("bench-battlelords"))
GAMES = {"Eclipse Phase": ECLIPSE_PHASE, "Battlelords": BATTLELORDS}


def fights_in(seconds, snapshot):
    fights = 10
    while (trial := simulate(snapshot, fights, 1, workers=1)).seconds < seconds / 10:
        fights *= 3
    return max(1, round(fights * seconds / trial.seconds))


def pace(encounter, of):
    """Measures `attacks` or `fights` a second, once the encounter is warm."""
    snapshot = opening_of(encounter.snapshot())
    simulate(snapshot, WARM_UP, 0, workers=1)
    fights = fights_in(SECONDS, snapshot)

    seeds = itertools.count(2)  # a map remembers its paths, so no fight is played twice

    def measure():
        opening = snapshot.restore()
        began = time.process_time()
        result = play_batch(snapshot.game, opening, next(seeds), 1, fights)
        return getattr(result, of) / (time.process_time() - began)

    return measure


def _each_sheet(encounter, change):
    sides = {side: list(map(change, sheets)) for side, sheets in encounter.sides.items()}
    return replace(encounter, sides=sides)


def attacks():
    if limit.COMPILER is None:
        return [Row("Attacks a second against limit.c", "not measured: no C compiler")]
    with tempfile.TemporaryDirectory() as folder:
        play_in_c = limit.build(folder)
        _check_equal_work(play_in_c(200_000))

        def in_c():
            result = play_in_c(300_000)
            return result["attacks"] / result["seconds"]

        c, *ours = side_by_side(in_c, *(pace(fight, "attacks") for fight in GAMES.values()))
    return [
        Row(
            f"{game}: attacks a second, against limit.c",
            f"{rate:,.0f} against {c:,.0f}",
            rate / c,
            1 / 10,
        )
        for game, rate in zip(GAMES, ours, strict=True)
    ]


def _check_equal_work(in_c):
    ours = simulate(ECLIPSE_PHASE.snapshot(), 5_000, 1, workers=1)
    each, each_in_c = ours.attacks / ours.fights, in_c["attacks"] / in_c["fights"]
    if abs(each / each_in_c - 1) > 0.02:
        raise SystemExit(f"Unequal work: {each:.1f} attacks a fight, and {each_in_c:.1f} in C.")


def tactics():
    rows = []
    for game, ordered in GAMES.items():
        free = _each_sheet(ordered, lambda sheet: sheet | {"tactics": {}})
        default, fixed = side_by_side(pace(free, "fights"), pace(ordered, "fights"))
        what = f"{game}: fights a second, default tactics against fixed orders"
        rows.append(Row(what, f"{default:,.0f} against {fixed:,.0f}", default / fixed, 1 / 2))
    return rows


def scale():
    rows = []
    for game, few in GAMES.items():
        many = _each_sheet(few, lambda sheet: sheet | {"count": 10 * sheet["count"]})
        large, small = side_by_side(pace(many, "attacks"), pace(few, "attacks"))
        what = f"{game}: time an attack, 40 a side against 4 a side"
        measured = f"{1e9 / large:,.0f} against {1e9 / small:,.0f} ns"
        rows.append(Row(what, measured, small / large, most=3))
    return rows
