"""Ending a fight and resting after it, at the table or in a simulated run of encounters."""

from __future__ import annotations

from typing import Any

from rollunder.core.durations import SECONDS
from rollunder.core.fighter import NOBODY
from rollunder.core.game import AnyGame
from rollunder.core.state import State


def end_fight(game: AnyGame, state: State[Any]) -> None:
    state.side_at_end = state.side_left()
    game.end(state)
    state.ended = True
    state.lulled = False
    state.turn = NOBODY
    state.tell("end", None)


def stand_down(game: AnyGame, state: State[Any]) -> None:
    """What comes before any rest."""
    if state.lulled:  # the foes who are left stay where they are
        game.end(state)
    elif state.under_way():
        end_fight(game, state)


def let_time_pass(game: AnyGame, state: State[Any], amount: int, unit: str) -> None:
    state.tell("rest", None, amount=amount, unit=unit)
    game.rest(state, amount * SECONDS[unit])
