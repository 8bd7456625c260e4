"""A fight's map in the units of a report's drawings, where y runs down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rollunder.analysis.falls import Point, outline_points
from rollunder.core.state import State
from rollunder.core.terrain.features import DOOR, KIND_NAMES, WALL

_WIDTH, _MOST_HEIGHT = 880, 560
_MARGIN = 44  # room for a name beside whoever stands at the edge
_LEAST_SPAN = 6.0  # metres
_RULERS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 10_000, 100_000)


class Site:
    def __init__(self, state: State[Any], in_view: Sequence[Point], square: float = 0) -> None:
        """All of the map is shown, and the squares of that width around the points `in_view`."""
        self._state = state
        points = outline_points(state.battlefield.terrain) + [(f.x, f.y) for f in state.present()]
        points += [(x + way, y + way) for x, y in in_view for way in (-square / 2, square / 2)]
        xs, ys = zip(*points, strict=True)
        self._middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        across, down = (max(max(axis) - min(axis), _LEAST_SPAN) for axis in (xs, ys))
        self.scale = min((_WIDTH - 2 * _MARGIN) / across, (_MOST_HEIGHT - 2 * _MARGIN) / down)
        self.width, self.height = _WIDTH, round(down * self.scale) + 2 * _MARGIN
        self.ruler = next((metres for metres in _RULERS if metres * self.scale >= 40), _RULERS[-1])

    def at(self, x: float, y: float) -> Point:
        left, down = (x - self._middle[0]) * self.scale, (self._middle[1] - y) * self.scale
        return round(self.width / 2 + left, 1), round(self.height / 2 + down, 1)

    def _path(self, points: Sequence[Sequence[float]]) -> str:
        return "M" + "L".join("{:g} {:g}".format(*self.at(x, y)) for x, y in points)

    def walls(self) -> str:
        features = self._state.battlefield.terrain.features
        return "".join(self._path(one.points) for one in features if one.kind == WALL)

    def things(self) -> list[dict[str, str]]:
        """Doors, windows and obstacles."""
        field, things = self._state.battlefield, []
        for one in field.terrain.features:
            if one.kind != WALL:
                state = field.door_state(one) if one.kind == DOOR else ""
                look = f"{KIND_NAMES[one.kind]} {'destroyed' if field.is_destroyed(one) else state}"
                things.append({"name": one.name, "look": look, "path": self._path(one.points)})
        return things

    def zones(self) -> list[dict[str, Any]]:
        """Each is named at its topmost corner."""
        return [
            {
                "name": zone.name,
                "path": f"{self._path(zone.outline)}Z",
                "corner": self.at(*max(zone.outline, key=lambda point: (point[1], -point[0]))),
            }
            for zone in self._state.battlefield.terrain.zones
        ]

    def starts(self) -> list[dict[str, Any]]:
        sides = self._state.sides
        return [
            {"name": one.name, "side": sides[one.side], "at": self.at(one.x, one.y)}
            for one in self._state.present()
        ]
