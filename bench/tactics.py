"""How often sensible tactics beat their mirror image when that only stands and shoots."""

import math
import statistics
from dataclasses import replace

from bench.mirrors import SIDES, mirror_match
from bench.rows import Row
from rollunder.analysis.batch import COMPILED, play_batch
from rollunder.analysis.chances import Z95, percent, span
from rollunder.analysis.opening import opening_of

GAMES = {"Eclipse Phase": "eclipse-phase", "Battlelords": "battlelords"}
MAPS = 200  # seeds from 0. The tactics were tuned on seeds from 1,000
FIGHTS = 50 if COMPILED else 4  # on each
WANTED = 0.65


def against_simple(system, seed, fights):
    """The shares of fights that the sensible side wins and draws. It is West on even seeds."""
    encounter, simple = mirror_match(system, seed, walls=True), SIDES[1 - seed % 2]
    standing = [sheet | {"tactics": {"style": "simple"}} for sheet in encounter.sides[simple]]
    snapshot = replace(encounter, sides=encounter.sides | {simple: standing}).snapshot()
    outcomes = play_batch(encounter.game, opening_of(snapshot).restore(), seed, 1, fights).outcomes
    return outcomes[seed % 2] / fights, 1 - (outcomes[0] + outcomes[1]) / fights


def cover():
    """Fights on one map are alike, so the interval is taken over maps, and not over fights."""
    rows = []
    for game, system in GAMES.items():
        wins, draws = zip(
            *(against_simple(system, seed, FIGHTS) for seed in range(MAPS)), strict=True
        )
        share = statistics.mean(wins)
        error = Z95 * statistics.stdev(wins) / math.sqrt(MAPS)
        what = f"{game}: sensible beats simple, {FIGHTS} fights on each of {MAPS} maps"
        measured = f"{percent(share)} ({span((share - error, share + error))})"
        rows.append(
            Row(what, f"{measured}, {percent(statistics.mean(draws))} drawn", share, WANTED)
        )
    return rows
