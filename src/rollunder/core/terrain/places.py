"""Where exactly a fighter or a grenade comes to rest: never on a wall, and never beyond it."""

from __future__ import annotations

import math
from typing import Final

from rollunder.core.terrain.paths import SHORT_OF_A_WALL, Path
from rollunder.core.terrain.segments import TOUCH, length_of
from rollunder.core.terrain.spot import Spot
from rollunder.core.terrain.terrain import Layout

_ROUNDING: Final = 0.01  # metres; more than rounding to centimetres can move a point
_ELBOW_ROOM: Final = 0.3  # metres between a newcomer and a wall
_FARTHEST_RING: Final = 15


def centimetres(metres: float) -> float:
    # Positions are kept coarse, so that a platform's sine cannot change a fight.
    return math.floor(metres * 100 + 0.5) / 100


def _tidied(layout: Layout, x: float, y: float) -> tuple[float, float]:
    """In whole centimetres, unless that might put it on a wall or across one."""
    if layout.barriers.touches(x, y, _ROUNDING, layout.solid):
        return x, y
    return centimetres(x), centimetres(y)


def place_along(layout: Layout, path: Path, metres: float) -> tuple[float, float]:
    x, y = path.point_at(max(0.0, metres))
    if not 0 < metres < path.length:
        return x, y
    if metres != path.roomy_at:
        if layout.barriers.near(x, y, _ROUNDING):
            return _tidied(layout, x, y)
        path.roomy_at = metres
    return centimetres(x), centimetres(y)


def place_before_a_wall(
    layout: Layout, x1: float, y1: float, x2: float, y2: float
) -> tuple[float, float]:
    """The end of a line, or a point just before the first thing on it that stops movement."""
    share = 1.0
    for segment in layout.barriers.met_by(x1, y1, x2, y2):
        if segment.stops(layout.solid):
            share = min(share, segment.met_at(x1, y1, x2, y2))
    if share == 1 and not layout.barriers.touches(x2, y2, TOUCH, layout.solid):
        return x2, y2
    metres = length_of(x2 - x1, y2 - y1)
    if share * metres <= SHORT_OF_A_WALL:
        return x1, y1
    share -= SHORT_OF_A_WALL / metres
    x, y = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
    return (x1, y1) if layout.barriers.touches(x, y, TOUCH, layout.solid) else _tidied(layout, x, y)


def free_place(layout: Layout, x: float, y: float, taken: list[Spot]) -> tuple[float, float]:
    """Places are tried a metre apart, and then closer. In a room that is full, it is `x`, `y`."""
    if _is_free(x, y, taken, 1.0):
        return x, y
    for step in (1.0, 0.5):
        for across, up in _NEAREST_FIRST:
            to_x, to_y = centimetres(x + across * step), centimetres(y + up * step)
            if (
                not layout.barriers.stops(x, y, to_x, to_y, layout.solid)
                and not layout.barriers.touches(to_x, to_y, _ELBOW_ROOM, layout.solid)
                and _is_free(to_x, to_y, taken, step)
            ):
                return to_x, to_y
    return x, y


def _is_free(x: float, y: float, taken: list[Spot], step: float) -> bool:
    return all(length_of(x - other.x, y - other.y) > 0.7 * step for other in taken)


def _remoteness(offset: tuple[float, float]) -> tuple[float, float, float]:
    """Of equals, up the map comes first, as the copies of a fighter line up."""
    return length_of(offset[0], offset[1]), abs(offset[0]), -offset[1]


_STEPS: Final = [float(step) for step in range(-_FARTHEST_RING, _FARTHEST_RING + 1)]
_NEAREST_FIRST: Final = sorted([(x, y) for x in _STEPS for y in _STEPS], key=_remoteness)
