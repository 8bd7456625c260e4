"""How much looking ahead wins, and what advice costs."""

import time
from dataclasses import replace
from functools import partial

from bench.fights import WARM_UP
from bench.mirrors import SIDES, mirror_match
from bench.rows import Row, side_by_side
from rollunder.analysis.batch import play_batch, play_fight
from rollunder.analysis.chances import interval, percent, span
from rollunder.analysis.opening import opening_of
from rollunder.analysis.processes import start_pool
from rollunder.analysis.search.advice import advise
from rollunder.analysis.workers import cores
from rollunder.core.dice import SeededDice
from rollunder.core.stream import seeded
from rollunder.games.registry import SYSTEMS, short_title

FIRST_SEED = 20_000  # the search was tuned on matches below 10,000
# Among walls, and not. Each is played twice, so that each side is the cunning one once.
MATCHES = {True: 50, False: 150}
POSITIONS = 5
GROUNDS = {"in the open": False, "among walls": True}


def cunning_wins(system, seed, walls, **tactics):
    """Of the two fights of one match, on the same dice."""
    match, wins = mirror_match(system, seed, walls), 0
    for side, name in enumerate(SIDES):
        cunning = [
            each | {"tactics": {"style": "cunning", **tactics}} for each in match.sides[name]
        ]
        opening = opening_of(replace(match, sides=match.sides | {name: cunning}).snapshot())
        wins += play_fight(opening.game, opening.restore(), seed, 1).prevailing() == side
    return wins


def cunning():
    rows = []
    with start_pool(cores()) as pool:
        for system in SYSTEMS:
            for ground, walls in GROUNDS.items():
                seeds, fights = range(FIRST_SEED, FIRST_SEED + MATCHES[walls]), 2 * MATCHES[walls]
                wins = sum(pool.map(partial(cunning_wins, system, walls=walls), seeds))
                what = f"{short_title(system)}: cunning against sensible, {ground}"
                won = f"{percent(wins / fights)} of {fights} ({span(interval(wins, fights))})"
                rows.append(Row(what, won, wins / fights, least=0.58))
    return rows


def advice():
    rows = []
    for system in SYSTEMS:
        for ground, walls in GROUNDS.items():
            seeds = range(FIRST_SEED, FIRST_SEED + POSITIONS)
            seconds, fights = max(
                (_cost_of_advice(mirror_match(system, seed, walls)) for seed in seeds),
                key=lambda cost: cost[1],
            )
            what = f"{short_title(system)}: advice in simulated fights' time, {ground}"
            rows.append(Row(what, f"{fights:,.0f} ({seconds:.2f} s)", fights, most=25_000))
    return rows


def _cost_of_advice(match):
    """On the first turn, when the playouts are longest: in seconds, and in fights."""
    snapshot = opening_of(match.snapshot())
    game, opening, begun = snapshot.game, snapshot.restore(), snapshot.restore()
    begun.dice = SeededDice(seeded(1))
    game.start(begun)
    play_batch(game, opening, 0, 1, WARM_UP)

    def timed(work):
        began = time.process_time()
        work()
        return time.process_time() - began

    advising, fighting = side_by_side(
        lambda: timed(lambda: advise(game, begun)),
        lambda: timed(lambda: play_batch(game, opening, 1, 1, WARM_UP)),
        repeats=1,
    )
    return advising, advising / fighting * WARM_UP
