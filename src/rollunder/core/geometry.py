"""Distances on the map, in metres."""

from __future__ import annotations

import math

from mypy_extensions import i64

from rollunder.core.fighter import Fighter


def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


def rounded(metres: float) -> i64:
    """To the nearest metre, halves up, forgiving a float's last digits."""
    return int(metres + 0.500000001)


def between(one: Fighter, other: Fighter) -> i64:
    return rounded(length(one.x - other.x, one.y - other.y))


def from_point(fighter: Fighter, x: float, y: float) -> i64:
    return rounded(length(fighter.x - x, fighter.y - y))


def step_toward(fighter: Fighter, x: float, y: float, metres: float) -> float:
    """Move a fighter up to `metres` toward a point, and say how far it went."""
    gap = length(x - fighter.x, y - fighter.y)
    if gap <= metres:
        fighter.x, fighter.y = x, y
        return gap
    fighter.x = _centimetres(fighter.x + (x - fighter.x) * metres / gap)
    fighter.y = _centimetres(fighter.y + (y - fighter.y) * metres / gap)
    return metres


def scattered(
    thrower: Fighter, x: float, y: float, degrees: float, metres: float
) -> tuple[float, float]:
    """The point `metres` from (x, y), turned clockwise from straight on. y points up the map."""
    heading = math.atan2(y - thrower.y, x - thrower.x) - degrees * math.pi / 180
    landing_x = x + metres * math.cos(heading)
    landing_y = y + metres * math.sin(heading)
    return _centimetres(landing_x), _centimetres(landing_y)


def _centimetres(metres: float) -> float:
    # Positions are kept coarse, so that a platform's sine cannot change a fight.
    return math.floor(metres * 100 + 0.5) / 100
