"""Where copies and newcomers stand, so that no wall parts them from those they came with."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from rollunder.core.battlefield import UNLOCKED, Battlefield, Spot
from rollunder.encounters.maps.map import Map
from rollunder.encounters.maps.plan import points_of

Place = list[float]

_ELBOW_ROOM = 0.7  # metres
_FROM_A_WALL = 0.25
_FROM_A_DOOR = 1.0
_GRID = 8  # places tried across the map, and as many up it
_MOST_WALKS = 30


def in_a_row(ground: Battlefield, first: Place, count: int, taken: Sequence[Place]) -> list[Place]:
    """From `first`, 1 m apart up the map. Those whom a wall would part from it gather round it."""
    x, y = first
    if not ground.walled:
        return [[x, y + offset] for offset in range(count)]
    places = [[x, y]]
    for offset in range(1, count):
        places.append(beside(ground, first, [*taken, *places], [x, y + offset]))
    return places


def beside(ground: Battlefield, friend: Place, taken: Sequence[Place], wanted: Place) -> Place:
    """The place `wanted`, which is up the map from a friend, or else a free one on its side."""
    if not ground.walled:
        return wanted
    x, y = map(float, friend)
    is_free = all(math.dist(wanted, other) >= _ELBOW_ROOM for other in taken)
    if is_free and ground.is_clear(x, y, float(wanted[0]), wanted[1] + _FROM_A_WALL):
        return wanted
    return free_near(ground, friend, taken)


def free_near(ground: Battlefield, place: Place, taken: Sequence[Place]) -> Place:
    x, y = map(float, place)
    spot = ground.free_spot_near(x, y, [Spot(float(at[0]), float(at[1])) for at in taken])
    return [spot.x, spot.y]


def way_in(drawn: Map, foes: Sequence[Place]) -> Place | None:
    """A place for a party that has none: unseen if it can be, far off, and with a way to a foe."""
    ground = Battlefield(True, 0.0, drawn.terrain)

    def merit(place: Place) -> tuple[bool, float]:
        seen = any(ground.in_sight(*place, *foe) for foe in foes)
        return not seen, min(math.dist(place, foe) for foe in foes)

    def leads_to_a_foe(place: Place) -> bool:
        x, y = min(foes, key=lambda foe: math.dist(place, foe))
        return ground.path(place[0], place[1], x, y, UNLOCKED) is not None

    backdrop = drawn.backdrop
    for tried in (_by_the_doors(drawn), _all_over(drawn)):
        places = [at for at in tried if backdrop is None or backdrop.holds(*at)]
        best = sorted(places[:: len(places) // 200 + 1], key=merit, reverse=True)
        if found := next(filter(leads_to_a_foe, islice(best, _MOST_WALKS)), None):
            return found
    return None


def _by_the_doors(drawn: Map) -> Iterator[Place]:
    for door in drawn.plan["doors"]:
        (x1, y1), (x2, y2) = door["points"]
        for step in (_FROM_A_DOOR, -_FROM_A_DOOR):
            share = step / math.hypot(x2 - x1, y2 - y1)
            x, y = (x1 + x2) / 2 + (y1 - y2) * share, (y1 + y2) / 2 + (x2 - x1) * share
            yield [round(x, 2), round(y, 2)]


def _all_over(drawn: Map) -> Iterator[Place]:
    left, bottom, width, height = extent(drawn)
    for across in range(_GRID):
        for up in range(_GRID):
            x, y = left + width * (across + 0.5) / _GRID, bottom + height * (up + 0.5) / _GRID
            yield [round(x, 2), round(y, 2)]


def extent(drawn: Map) -> tuple[float, float, float, float]:
    """The left, bottom, width and height of its picture, or with none of all that is drawn."""
    if backdrop := drawn.backdrop:
        return backdrop.left, backdrop.bottom, backdrop.width, backdrop.height
    points = [at for parts in drawn.plan.values() for part in parts for at in points_of(part)]
    xs, ys = zip(*points or [[0.0, 0.0]], strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
