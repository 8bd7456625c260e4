"""Where on the map fighters went down, over many fights."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from rollunder.analysis.batch import square_of
from rollunder.analysis.totals import Totals
from rollunder.core.state import State
from rollunder.core.terrain.terrain import Terrain

_WIDTHS = (2, 5, 10, 20, 50, 100, 500, 1_000, 10_000)  # of a square, in metres
_MOST_ACROSS = 40

Point = tuple[float, float]


@dataclass(frozen=True)
class Square:
    at: list[float]  # its middle
    count: int
    place: str  # such as 'in Airlock' or 'by Blast door', or '' on nameless ground


@dataclass(frozen=True)
class Falls:
    """Those who lie out or dead when a fight ends, and did not when it began."""

    width: int  # of each square, in metres
    squares: dict[str, list[Square]]  # by side, the deadliest first
    zones: dict[str, dict[str, int]]  # side to zone to the falls within its outline

    def deadliest(self, side: str, most: int = 3) -> list[tuple[str, float]]:
        """Places in words, each with its share of the side's falls."""
        places = Counter({f"in {zone}": count for zone, count in self.zones[side].items()})
        for square in self.squares[side]:
            if not square.place.startswith("in "):
                places[square.place or "around {:g},{:g}".format(*square.at)] += square.count
        total = sum(square.count for square in self.squares[side])
        return [(place, count / total) for place, count in places.most_common(most)]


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
    for key, count in sorted(totals.falls.items(), key=lambda item: (-item[1], item[0])):
        side, column, row = square_of(key)
        x, y = float(column * width), float(row * width)
        squares[state.sides[side]].append(Square([x, y], count, _place(state, x, y, width)))
    zones: dict[str, dict[str, int]] = {side: {} for side in state.sides}
    for (side, zone), count in sorted(totals.zones.items(), key=lambda item: (-item[1], item[0])):
        zones[state.sides[side]][zone] = count
    return Falls(width, squares, zones)


def _place(state: State[Any], x: float, y: float, width: int) -> str:
    if zone := next((zone.name for zone in state.battlefield.zones_at(x, y) if zone.name), ""):
        return f"in {zone}"
    named = [one for one in state.battlefield.terrain.features if one.name]
    near = [(math.dist(one.nearest_point(x, y), (x, y)), one.name) for one in named]
    return f"by {min(near)[1]}" if near and min(near)[0] <= width else ""
