"""A tree of nested boxes, which finds the few segments near a line or a point among thousands.

Unlike a grid, it does not mind a cave of tiny walls on the same map as a wall a mile away.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from rollunder.core.terrain.segments import MISS, TOUCH, Segment, length_of

_MOST_IN_A_LEAF: Final = 4
_MARGIN: Final = 10 * TOUCH


@final
@mypyc_attr(acyclic=True)
class Box:
    """It holds either two smaller boxes or a few segments. `x` and `y` are its middle."""

    def __init__(self, left: float, bottom: float, right: float, top: float) -> None:
        self.x = (left + right) / 2
        self.y = (bottom + top) / 2
        self.half_width = (right - left) / 2
        self.half_height = (top - bottom) / 2
        self.one: Box | None = None
        self.other: Box | None = None
        self.segments: list[Segment] = []

    def metres_from(self, x: float, y: float, margin: float) -> float:
        """To the nearest part of it, were it wider all round by the margin."""
        dx = max(0.0, abs(self.x - x) - self.half_width - margin)
        return length_of(dx, max(0.0, abs(self.y - y) - self.half_height - margin))

    def _is_crossed(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        dx, dy = (x2 - x1) / 2, (y2 - y1) / 2
        x, y = x1 + dx - self.x, y1 + dy - self.y
        return (
            abs(x) <= self.half_width + abs(dx)
            and abs(y) <= self.half_height + abs(dy)
            and abs(x * dy - y * dx) <= self.half_width * abs(dy) + self.half_height * abs(dx)
        )

    def stops(self, x1: float, y1: float, x2: float, y2: float, shut: bytes) -> bool:
        """Whether the line meets a wall, or a gate that is `shut`."""
        if not self._is_crossed(x1, y1, x2, y2):
            return False
        one, other = self.one, self.other
        if one is not None and other is not None:
            return one.stops(x1, y1, x2, y2, shut) or other.stops(x1, y1, x2, y2, shut)
        for segment in self.segments:
            if segment.met_at(x1, y1, x2, y2) != MISS and segment.stops(shut):
                return True
        return False

    def met_by(self, x1: float, y1: float, x2: float, y2: float) -> list[Segment]:
        """Every segment that the line meets, shut or not, nearest first."""
        found: list[Segment] = []
        self._add_met(x1, y1, x2, y2, found)
        return found if len(found) < 2 else _nearest_first(found, x1, y1, x2, y2)

    def _add_met(self, x1: float, y1: float, x2: float, y2: float, found: list[Segment]) -> None:
        if not self._is_crossed(x1, y1, x2, y2):
            return
        one, other = self.one, self.other
        if one is not None and other is not None:
            one._add_met(x1, y1, x2, y2, found)
            other._add_met(x1, y1, x2, y2, found)
            return
        for segment in self.segments:
            if segment.met_at(x1, y1, x2, y2) != MISS:
                found.append(segment)

    def near(self, x: float, y: float, metres: float) -> list[Segment]:
        """Every segment within so many metres of a point, shut or not."""
        found: list[Segment] = []
        self._add_near(x, y, metres, found)
        return found

    def _is_near(self, x: float, y: float, metres: float) -> bool:
        across, up = abs(x - self.x) - self.half_width, abs(y - self.y) - self.half_height
        return across <= metres and up <= metres

    def _add_near(self, x: float, y: float, metres: float, found: list[Segment]) -> None:
        if not self._is_near(x, y, metres):
            return
        one, other = self.one, self.other
        if one is not None and other is not None:
            one._add_near(x, y, metres, found)
            other._add_near(x, y, metres, found)
            return
        for segment in self.segments:
            if abs(segment.aside(x, y)) <= metres and segment.distance_to(x, y) <= metres:
                found.append(segment)

    def touches(self, x: float, y: float, metres: float, shut: bytes) -> bool:
        """Whether a wall, or a gate that is `shut`, is within so many metres of a point."""
        if not self._is_near(x, y, metres):
            return False
        one, other = self.one, self.other
        if one is not None and other is not None:
            return one.touches(x, y, metres, shut) or other.touches(x, y, metres, shut)
        for segment in self.segments:
            if segment.distance_to(x, y) <= metres and segment.stops(shut):
                return True
        return False


def _nearest_first(met: list[Segment], x1: float, y1: float, x2: float, y2: float) -> list[Segment]:
    return sorted(met, key=lambda segment: (segment.met_at(x1, y1, x2, y2), segment.feature))


def boxed(segments: list[Segment]) -> Box:
    """The tree for those segments, halved again and again across its longer side."""
    if not segments:
        return Box(0.0, 0.0, 0.0, 0.0)
    left = right = segments[0].x1
    bottom = top = segments[0].y1
    for segment in segments:
        left = min(left, min(segment.x1, segment.x2))
        right = max(right, max(segment.x1, segment.x2))
        bottom = min(bottom, min(segment.y1, segment.y2))
        top = max(top, max(segment.y1, segment.y2))
    box = Box(left - _MARGIN, bottom - _MARGIN, right + _MARGIN, top + _MARGIN)
    if len(segments) <= _MOST_IN_A_LEAF:
        box.segments = segments
    else:
        ordered = sorted(segments, key=_by_x if right - left > top - bottom else _by_y)
        half = len(ordered) // 2
        box.one, box.other = boxed(ordered[:half]), boxed(ordered[half:])
    return box


def _by_x(segment: Segment) -> float:
    return segment.x1 + segment.x2


def _by_y(segment: Segment) -> float:
    return segment.y1 + segment.y2
