"""How far a fighter can go and strike, and going there."""

from __future__ import annotations

from typing import Final

from rollunder.core.battlefield import rounded
from rollunder.core.fighter import NOBODY
from rollunder.core.moving import advance
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State

REACH: Final = 2


def metres_left(fighter: Fighter) -> float:
    """What remains of this round's movement. One who is prone can only crawl, at a walk."""
    sheet = fighter.sheet
    most = sheet.walk if fighter.prone else sheet.run + float(fighter.sprinted)
    return max(0.0, most - fighter.moved)


def in_reach(state: State, fighter: Fighter, other: Fighter) -> bool:
    return state.battlefield.in_reach(fighter, other, REACH)


def can_close(state: State, fighter: Fighter, other: Fighter) -> bool:
    """The movement that it has left would bring it within reach."""
    way = state.battlefield.way_to(fighter, other.x, other.y, 0.0)
    return rounded(max(0.0, way - metres_left(fighter))) <= REACH


def metres_to_close(state: State, fighter: Fighter, other: Fighter) -> float:
    """How far it must go to bring the other within reach."""
    if in_reach(state, fighter, other):
        return 0.0
    needed = state.battlefield.way_into_reach(fighter, other, REACH, 0.0)
    return min(needed, metres_left(fighter)) if can_close(state, fighter, other) else needed


def leave_place(fighter: Fighter) -> None:
    fighter.cover = 0
    fighter.holding = NOBODY


def go_toward(state: State, fighter: Fighter, x: float, y: float, metres: float) -> float:
    """Move up to `metres` toward a point, and say how far. Going anywhere leaves its cover."""
    gone = advance(state, fighter, x, y, metres) if metres > 0 else 0.0
    if gone:
        fighter.moved += gone
        leave_place(fighter)
    return gone
