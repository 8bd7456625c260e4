"""Where on the map fighters went down, over many fights."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from rollunder.analysis.batch import square_of
from rollunder.analysis.chances import percent
from rollunder.analysis.totals import Totals
from rollunder.core.names import listed
from rollunder.core.state import State
from rollunder.core.terrain.terrain import Terrain

_WIDTHS = (2, 5, 10, 20, 50, 100, 500, 1_000, 10_000)  # of a square, in metres
_MOST_ACROSS = 40
_MOST_NAMED = 3

Point = tuple[float, float]


@dataclass(frozen=True)
class Square:
    at: list[float]  # its middle
    count: int
    place: str  # where most of them lay, as `Falls.places` words it


@dataclass(frozen=True)
class Falls:
    """Those who lie out or dead when a fight ends, and did not when it began."""

    width: int  # of each square, in metres
    squares: dict[str, list[Square]]  # by side, the deadliest first
    places: dict[str, dict[str, int]]  # the same falls by side, then by words like 'in Airlock'

    def deadliest(self, side: str) -> list[tuple[str, float]]:
        """A few places, each with its share of the side's falls."""
        places = Counter(self.places[side])
        return [(place, n / places.total()) for place, n in places.most_common(_MOST_NAMED)]

    def in_words(self, side: str) -> str:
        named = [f"{place} ({percent(share)})" for place, share in self.deadliest(side)]
        return f"{side} falls most {listed(named)}." if named else ""


def outline_points(terrain: Terrain) -> list[Point]:
    lines = [one.points for one in terrain.features] + [zone.outline for zone in terrain.zones]
    return [(x, y) for line in lines for x, y in line]


def square_width(state: State[Any]) -> int:
    """Coarse enough that the whole map has few squares."""
    points = outline_points(state.battlefield.terrain) + [(f.x, f.y) for f in state.present()]
    across = max(max(axis) - min(axis) for axis in zip(*points, strict=True))
    return next((width for width in _WIDTHS if width * _MOST_ACROSS >= across), _WIDTHS[-1])


def falls_in(totals: Totals, state: State[Any], width: int) -> Falls:
    squares: dict[str, list[Square]] = {side: [] for side in state.sides}
    places: dict[str, Counter[str]] = {side: Counter() for side in state.sides}
    within: dict[int, Counter[str]] = {key: Counter() for key in totals.falls}
    for (key, zone), count in totals.zones.items():
        within[key][f"in {zone}"] = count
    for key, count in _most_first(totals.falls).items():
        side, column, row = square_of(key)
        x, y, here = float(column * width), float(row * width), within[key]
        if outside := count - here.total():
            here[_place(state, x, y, width)] = outside
        squares[state.sides[side]].append(Square([x, y], count, next(iter(_most_first(here)))))
        places[state.sides[side]].update(here)
    return Falls(width, squares, {side: _most_first(own) for side, own in places.items()})


def _most_first(counts: Counter[Any]) -> dict[Any, int]:
    """Ties go by key, so that the order does not depend on which worker finished first."""
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _place(state: State[Any], x: float, y: float, width: int) -> str:
    named = [one for one in state.battlefield.terrain.features if one.name]
    near = [(math.dist(one.nearest_point(x, y), (x, y)), one.name) for one in named]
    return f"by {min(near)[1]}" if near and min(near)[0] <= width else f"around {x:g},{y:g}"
