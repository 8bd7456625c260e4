"""How far a fighter can go and strike, and going there."""

from __future__ import annotations

from typing import Final

from rollunder.core.fighter import NOBODY
from rollunder.core.geometry import between, length, rounded, step_toward
from rollunder.eclipse_phase.rules.fighter import Fighter

REACH: Final = 2


def metres_left(fighter: Fighter) -> float:
    """Of this round's movement. One who is prone can only crawl, at a walk."""
    sheet = fighter.sheet
    most = sheet.walk if fighter.prone else sheet.run + float(fighter.sprinted)
    return max(0.0, most - fighter.moved)


def gap_to(fighter: Fighter, x: float, y: float) -> float:
    return length(x - fighter.x, y - fighter.y)


def in_reach(fighter: Fighter, other: Fighter) -> bool:
    return between(fighter, other) <= REACH


def can_close(fighter: Fighter, other: Fighter) -> bool:
    """The movement that it has left would bring it within reach."""
    return rounded(max(0.0, gap_to(fighter, other.x, other.y) - metres_left(fighter))) <= REACH


def metres_to_close(fighter: Fighter, other: Fighter) -> float:
    """It stops as soon as the other is in reach."""
    if in_reach(fighter, other):
        return 0.0
    needed = gap_to(fighter, other.x, other.y) - float(REACH)
    return min(needed, metres_left(fighter)) if can_close(fighter, other) else needed


def leave_place(fighter: Fighter) -> None:
    fighter.cover = 0
    fighter.holding = NOBODY


def go_toward(fighter: Fighter, x: float, y: float, metres: float) -> float:
    """Says how far it went. Going anywhere leaves its cover."""
    gone = step_toward(fighter, x, y, metres) if metres > 0 else 0.0
    if gone:
        fighter.moved += gone
        leave_place(fighter)
    return gone
