"""What gravity does to movement, range and effort. It is counted in g, and microgravity is 0."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from rollunder.core.battlefield import Battlefield
from rollunder.core.fighter import Fighter

_LOW: Final = 0.5
_HEAVIER_BY: Final = 0.2  # for each wound's penalty
_SLACK: Final = 1e-9  # forgives a float's last digits


def gravity_on(battlefield: Battlefield, fighter: Fighter) -> float:
    if not battlefield.zoned:
        return battlefield.gravity
    return battlefield.gravity_at(fighter.x, fighter.y)


def is_weightless(battlefield: Battlefield, fighter: Fighter) -> bool:
    return gravity_on(battlefield, fighter) == 0.0


def walking_share(battlefield: Battlefield, fighter: Fighter) -> float:
    """Microgravity halves the movement of one who cannot fly."""
    return 0.5 if is_weightless(battlefield, fighter) and not fighter.card.flies else 1.0


def running_share(battlefield: Battlefield, fighter: Fighter) -> float:
    """Low gravity lengthens a run by half."""
    gravity = gravity_on(battlefield, fighter)
    if gravity > _LOW:
        return 1.0
    return 1.5 if gravity > 0.0 else walking_share(battlefield, fighter)


def burden(battlefield: Battlefield, fighter: Fighter) -> i64:
    """How many wounds' penalties its weight counts as: one for each full 0.2 g over 1."""
    return i64(0) if battlefield.earthlike else _burden_under(gravity_on(battlefield, fighter))


def _burden_under(gravity: float) -> i64:
    return int((gravity - 1.0) / _HEAVIER_BY + _SLACK) if gravity > 1.0 else 0


def as_at_one_g(metres: i64, farthest: i64, gravity: float) -> i64:
    """The distance to look up in a weapon's ranges, which end at `farthest`.

    Above 1 g every range is divided by the gravity, and below it only the last.
    """
    weighted: i64 = math.ceil(float(metres) * gravity - _SLACK)
    if gravity > 1.0:
        return weighted
    return farthest if weighted <= farthest < metres else metres


def ranges_under(gravity: float, ranges: list[int]) -> list[int]:
    """The same rule as whole metres, for drawing. In microgravity the last range has no end."""
    divided = [int(limit / gravity + _SLACK) for limit in ranges] if gravity else []
    return divided if gravity > 1.0 else ranges[:-1] + divided[-1:]
