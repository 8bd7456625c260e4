"""Finds the segments that may be in view from a point, without looking at the rest of the map.

Boxes are opened nearest first. Each wall that has been passed hides a range of bearings, and a
box that lies wholly within hidden bearings stays shut.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.terrain.agenda import Agenda
from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.segments import TOUCH, Segment, length_of

_FULL_TURN: Final = 4.0
_SLACK: Final = 1e-12


def _bearing(dx: float, dy: float) -> float:
    """Rises from 0 to 4 as an angle does from 0 to 360 degrees, and needs no trigonometry."""
    slope = dy / (abs(dx) + abs(dy))
    return 2 - slope if dx < 0 else slope if dy >= 0 else _FULL_TURN + slope


@final
@mypyc_attr(acyclic=True)
class _Shadow:
    def __init__(self, start: float, end: float) -> None:
        self.start = start
        self.end = end


@final
class _Horizon:
    """The bearings that are hidden from a point, as ranges that are in order and apart."""

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y
        self.shadows: list[_Shadow] = []

    def hide_behind(self, wall: Segment) -> None:
        one = _bearing(wall.x1 - self.x, wall.y1 - self.y)
        other = _bearing(wall.x2 - self.x, wall.y2 - self.y)
        start, end = (one, other) if wall.aside(self.x, self.y) > 0 else (other, one)
        if start <= end:
            self._hide(start, end)
        elif start - end > 1:  # it lies across bearing 0; less is a rounding error
            self._hide(start, _FULL_TURN)
            self._hide(0.0, end)

    def _first_to_reach(self, bearing: float) -> i64:
        low: i64 = 0
        high: i64 = len(self.shadows)
        while low < high:
            middle = (low + high) >> 1
            if self.shadows[middle].end < bearing - _SLACK:
                low = middle + 1
            else:
                high = middle
        return low

    def _hide(self, start: float, end: float) -> None:
        shadows, at = self.shadows, self._first_to_reach(start)
        if at == len(shadows) or shadows[at].start > end + _SLACK:
            shadows.insert(at, _Shadow(start, end))
            return
        shadow = shadows[at]
        shadow.start, shadow.end = min(shadow.start, start), max(shadow.end, end)
        while at + 1 < len(shadows) and shadows[at + 1].start <= shadow.end + _SLACK:
            shadow.end = max(shadow.end, shadows.pop(at + 1).end)

    def _hides(self, start: float, end: float) -> bool:
        if start > end:
            return self._hides(start, _FULL_TURN) and self._hides(0.0, end)
        at = self._first_to_reach(end)
        return at < len(self.shadows) and self.shadows[at].start <= start

    def hides(self, box: Box, margin: float) -> bool:
        x, y = box.x - self.x, box.y - self.y
        left, right = x - box.half_width - margin, x + box.half_width + margin
        bottom, top = y - box.half_height - margin, y + box.half_height + margin
        if left > 0:
            start = _bearing(right if bottom > 0 else left, bottom)
            return self._hides(start, _bearing(left if top > 0 else right, top))
        if right < 0:
            start = _bearing(right if top > 0 else left, top)
            return self._hides(start, _bearing(left if bottom > 0 else right, bottom))
        if bottom > 0:
            return self._hides(_bearing(right, bottom), _bearing(left, bottom))
        return top < 0 and self._hides(_bearing(left, top), _bearing(right, top))


def maybe_in_view(tree: Box, x: float, y: float, margin: float) -> list[Segment]:
    """Every segment within `margin` of a place that no wall hides from the point, and some more."""
    horizon = _Horizon(x, y)
    found: list[Segment] = []
    agenda = Agenda()
    thing: object = tree
    while thing is not None:
        if isinstance(thing, Segment):
            horizon.hide_behind(thing)
        elif isinstance(thing, Box) and not horizon.hides(thing, margin):
            one, other = thing.one, thing.other
            if one is not None and other is not None:
                agenda.add(one.metres_from(x, y, margin), one)
                agenda.add(other.metres_from(x, y, margin), other)
            for segment in thing.segments:
                found.append(segment)
                if segment.is_fixed() and abs(segment.aside(x, y)) > 10 * TOUCH:
                    agenda.add(_far_end(segment, x, y), segment)
        thing = agenda.take()
    return found


def _far_end(segment: Segment, x: float, y: float) -> float:
    one = length_of(segment.x1 - x, segment.y1 - y)
    return max(one, length_of(segment.x2 - x, segment.y2 - y))
