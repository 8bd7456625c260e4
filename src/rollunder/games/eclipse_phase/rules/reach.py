"""How far a fighter can go and strike, and going there."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core import gravity
from rollunder.core.battlefield import NO_WAY, rounded
from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.core.moving import advance
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon

REACH: Final = 2


def walk_of(state: State, fighter: Fighter) -> float:
    return fighter.sheet.walk * gravity.walking_share(state.battlefield, fighter)


def metres_left(state: State, fighter: Fighter) -> float:
    """What remains of this round's movement, in the gravity where it now stands.

    One who is prone can only crawl, at a walk.
    """
    if fighter.prone:
        return max(0.0, walk_of(state, fighter) - fighter.moved)
    run = fighter.sheet.run * gravity.running_share(state.battlefield, fighter)
    return max(0.0, run + float(fighter.sprinted) - fighter.moved)


def is_running(state: State, fighter: Fighter) -> bool:
    """It has moved beyond its walking distance this round, to the nearest metre."""
    return fighter.moved > 0.0 and fighter.moved >= walk_of(state, fighter) + 0.5


def gravity_for(state: State, attacker: Fighter, weapon: Weapon) -> float:
    """The gravity that bends its shots and throws. A beam feels none."""
    return 1.0 if weapon.beam else gravity.gravity_on(state.battlefield, attacker)


def band_at(state: State, attacker: Fighter, weapon: Weapon, metres: i64) -> i64:
    """The weapon's range band at that distance."""
    if state.battlefield.earthlike:
        return weapon.band(metres)
    pull = gravity_for(state, attacker, weapon)
    if pull != 1.0 and weapon.ranges:
        metres = gravity.as_at_one_g(metres, weapon.ranges[-1], pull)
    return weapon.band(metres)


def in_reach(state: State, fighter: Fighter, other: Fighter) -> bool:
    return state.battlefield.in_reach(fighter, other, REACH)


def can_close(state: State, fighter: Fighter, other: Fighter) -> bool:
    """The movement that it has left would bring it within reach."""
    battlefield, left = state.battlefield, metres_left(state, fighter)
    if fighter.height == other.height and battlefield.is_clear(
        fighter.x, fighter.y, other.x, other.y
    ):
        way = battlefield.way_to(fighter, other.x, other.y, 0.0)
        return rounded(max(0.0, way - left)) <= REACH
    level = rounded(abs(fighter.height - other.height)) <= REACH
    return level and battlefield.way_into_reach(fighter, other, REACH, 0.0) <= left


def metres_to_close(state: State, fighter: Fighter, other: Fighter) -> float:
    """How far it must go to bring the other within reach, or NO_WAY."""
    if in_reach(state, fighter, other):
        return 0.0
    needed = state.battlefield.way_into_reach(fighter, other, REACH, 0.0)
    return min(needed, metres_left(state, fighter)) if can_close(state, fighter, other) else needed


def require_way(fighter: Fighter, metres: float) -> None:
    """For a move that the referee has allowed anyway."""
    if metres == NO_WAY:
        raise Illegal(f"{fighter.name} has no way there. 'set at' puts a fighter anywhere.")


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
