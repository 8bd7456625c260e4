"""What the table has worked out in other processes. Each takes a pickled `Snapshot`."""

from __future__ import annotations

import pickle
import time
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from rollunder.analysis.batch import play_batch
from rollunder.analysis.odds import Budget, Odds, odds_of
from rollunder.analysis.opening import opening_of
from rollunder.analysis.styles import without_cunning
from rollunder.analysis.totals import Totals
from rollunder.core.errors import Refusal
from rollunder.core.game import AnyGame
from rollunder.core.state import State
from rollunder.core.terrain.features import Feature
from rollunder.fight import runner
from rollunder.fight.fight import Fight
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.sender import Sender
from rollunder.fight.verbs.vocabulary import verbs_of

_MOST_FIGHTS = 4_000
_SECONDS = 0.6
_FEWEST_FIGHTS = 20


def pack(fight: Fight, seat: Collection[int] | None) -> bytes:
    """A worker has no history, so it is told which parts of the map the viewer can name."""
    names = {feature.name for feature in fight.command("", seat).known_features()}
    return pickle.dumps((fight.snapshot(), names))


@lru_cache(maxsize=1)
def _restored(packed: bytes) -> tuple[AnyGame, State[Any], list[Feature]]:
    snapshot, names = pickle.loads(packed)
    state = snapshot.restore()
    seen = [feature for feature in state.battlefield.terrain.features if feature.name in names]
    return snapshot.game, state, seen


def odds(packed: bytes, line: str, seat: Collection[int] | None, budget: Budget) -> Odds | str:
    """Of the targets whose figures the viewer may know. A string says why there are none."""
    game, state, seen = _restored(packed)
    command = FightCommand(
        line, game, verbs_of(game), state.copy(), seat, game.catalog, lambda: seen
    )
    try:
        with Sender(seat).discreet(state):
            found = odds_of(game, command.state, runner.read(command, resume=False), budget)
    except Refusal as refusal:
        return refusal.cause
    known = {fighter.name for fighter in state.fighters if command.voice.knows(fighter.index)}
    if seat is None:  # an object's figures are the referee's
        return found
    return Odds({n: t for n, t in found.targets.items() if n in known}, found.samples)


def wins(packed: bytes) -> tuple[dict[str, int], int]:
    """Each side's wins from here, and out of how many fights: as many as a moment allows."""
    snapshot = opening_of(without_cunning(pickle.loads(packed)[0]))
    opening, totals = snapshot.restore(), Totals()
    until = time.process_time() + _SECONDS
    while totals.fights < _FEWEST_FIGHTS or (
        totals.fights < _MOST_FIGHTS and time.process_time() < until
    ):
        count = max(1, totals.fights // 4)
        totals.add(play_batch(snapshot.game, opening, 1, totals.fights + 1, count))
    won = {name: totals.outcomes[opening.team(side)] for side, name in enumerate(opening.sides)}
    return won, totals.fights
