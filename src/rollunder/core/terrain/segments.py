"""Straight pieces of wall, and where a line meets one.

The geometry uses only arithmetic and square roots, which give the same answers on any platform.
"""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

TOUCH: Final = 1e-6  # metres within which two things are in the same place
MISS: Final = -1.0  # in place of how far along a line something is met
FIXED: Final = -1  # in place of a gate's index


def length_of(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@final
@mypyc_attr(acyclic=True)
class Segment:
    """One straight piece of a feature.

    A *gate* is a feature that may cease to be in the way, such as a door. Queries are given
    `shut`, which has a byte for each gate, by its index: 1 if it is in the way now. A piece that
    seals the crack between two features has both for gates.
    """

    def __init__(self, x1: float, y1: float, x2: float, y2: float, feature: i64, gate: i64) -> None:
        self.x1 = x1
        self.y1 = y1
        self.x2 = x2
        self.y2 = y2
        length = length_of(x2 - x1, y2 - y1)
        self.length = length
        self.dx = (x2 - x1) / length
        self.dy = (y2 - y1) / length
        self.feature = feature
        self.gate = gate
        self.other_gate: i64 = FIXED
        self.is_seal = False

    def is_fixed(self) -> bool:
        return self.gate == FIXED

    def stops(self, shut: bytes) -> bool:
        if self.gate == FIXED:
            return True
        return shut[self.gate] != 0 and (self.other_gate == FIXED or shut[self.other_gate] != 0)

    def along(self, x: float, y: float) -> float:
        """How far a point is beyond the first end, in the segment's direction."""
        return (x - self.x1) * self.dx + (y - self.y1) * self.dy

    def aside(self, x: float, y: float) -> float:
        """How far a point is to the left of the segment's line."""
        return (y - self.y1) * self.dx - (x - self.x1) * self.dy

    def nearest_point(self, x: float, y: float) -> tuple[float, float]:
        along = self.along(x, y)
        if along <= 0:
            return self.x1, self.y1
        if along >= self.length:
            return self.x2, self.y2
        return self.x1 + self.dx * along, self.y1 + self.dy * along

    def distance_to(self, x: float, y: float) -> float:
        along = self.along(x, y)
        beyond = along if along < 0 else along - self.length if along > self.length else 0.0
        return length_of(beyond, self.aside(x, y))

    def met_at(self, x1: float, y1: float, x2: float, y2: float) -> float:
        """The share of a line, from 0 to 1, that lies before it meets this segment, or MISS.

        To graze an end or to run along the segment is to meet it, so nothing slips through a
        joint. To begin or end on it is not: one who stands in a doorway sees to both sides.
        """
        aside1, aside2 = self.aside(x1, y1), self.aside(x2, y2)
        if (aside1 > TOUCH and aside2 < -TOUCH) or (aside1 < -TOUCH and aside2 > TOUCH):
            along = (self.along(x2, y2) * aside1 - self.along(x1, y1) * aside2) / (aside1 - aside2)
            return aside1 / (aside1 - aside2) if -TOUCH <= along <= self.length + TOUCH else MISS
        if abs(aside1) > TOUCH or abs(aside2) > TOUCH:
            return MISS
        return self._overlap_at(self.along(x1, y1), self.along(x2, y2))

    def _overlap_at(self, start: float, end: float) -> float:
        """`met_at` for a line that lies on the segment's own."""
        low, high = min(start, end), max(start, end)
        apart = high <= TOUCH or low >= self.length - TOUCH
        both_on_it = low >= -TOUCH and high <= self.length + TOUCH
        if apart or both_on_it or high - low <= TOUCH:
            return MISS
        return max(0.0, -start if start < end else start - self.length) / (high - low)


def segments_along(points: list[list[float]], feature: i64, fixed: bool) -> list[Segment]:
    """A point that repeats the one before it is passed over."""
    found: list[Segment] = []
    if not points:
        return found
    x, y = points[0][0], points[0][1]
    for point in points:
        if length_of(point[0] - x, point[1] - y) > TOUCH / 2:
            found.append(Segment(x, y, point[0], point[1], feature, FIXED if fixed else feature))
            x, y = point[0], point[1]
    return found
