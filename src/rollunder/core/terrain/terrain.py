"""A map's fixed geometry, which every copy of a fight's state shares."""

from __future__ import annotations

import hashlib
import json
from typing import Any, Final, final

from rollunder.core.names import fold
from rollunder.core.terrain.boxes import Box, boxed
from rollunder.core.terrain.cover import CORNER_COVER, Cover, is_behind_a_corner, obstacle_cover
from rollunder.core.terrain.features import (
    DOOR,
    LOCKED,
    OBSTACLE,
    OPEN,
    WALL,
    WINDOW,
    Feature,
    Zone,
)
from rollunder.core.terrain.floor import Floor
from rollunder.core.terrain.joints import seals_for
from rollunder.core.terrain.lines import Line, Lines
from rollunder.core.terrain.paths import Pathfinder
from rollunder.core.terrain.search import Network
from rollunder.core.terrain.segments import TOUCH, Segment, length_of

_KINDS: Final = (("doors", DOOR), ("windows", WINDOW), ("obstacles", OBSTACLE), ("walls", WALL))
_STOUTNESS: Final = {WINDOW: 0, DOOR: 1, WALL: 2}
_MOST_LAYOUTS_KEPT: Final = 4096
_MOST_TERRAINS_KEPT: Final = 4


@final
class Geometry:
    """The features as segments, sorted into trees. `barriers` has all but the obstacles."""

    def __init__(self, features: list[Feature]) -> None:
        barriers: list[Segment] = []
        obstacles: list[Segment] = []
        for feature in features:
            (obstacles if feature.kind == OBSTACLE else barriers).extend(feature.segments())
        tree = boxed(barriers)
        seals = seals_for(barriers, tree)
        self.seals = seals
        self.barriers: Box = boxed(barriers + seals) if seals else tree
        self.obstacles = boxed(obstacles)
        gates = boxed([segment for segment in barriers + seals if not segment.is_fixed()])
        self.gate_count = sum(feature.kind != WALL for feature in features)
        all_open = bytes(self.gate_count)
        self.lines = Lines(self.barriers, gates, all_open)
        network = Network(self.barriers, gates, all_open, len(barriers))
        self.pathfinder = Pathfinder(features, network, gates)
        self._features = features
        self._floor: Floor | None = None
        self.survey: object = None  # where tactics keep what they work out from it

    def floor(self) -> Floor:
        floor = self._floor
        if floor is None:
            floor = self._floor = Floor(self._features, self.barriers, self.pathfinder)
        return floor


@final
class Layout:
    """The geometry with its doors and damage as they stand.

    Each `bytes` has a 1 for every door, window and obstacle, by index, that is as its name says.
    """

    def __init__(
        self,
        geometry: Geometry,
        features: list[Feature],
        doors: dict[int, str],
        destroyed: tuple[int, ...],
    ) -> None:
        self.geometry = geometry
        self._features = features
        self.barriers = geometry.barriers
        self.lines = geometry.lines
        self._token = object()  # stands for it in the lines, which then need no garbage collector
        count = geometry.gate_count
        standing, solid, opaque = bytearray(count), bytearray(count), bytearray(count)
        locked, windows = bytearray(count), bytearray(count)
        for at in range(count):
            feature = features[at]
            if at in destroyed:
                continue
            standing[at] = 1
            state = doors.get(at, feature.first_state)
            if feature.kind == WINDOW:
                solid[at] = locked[at] = windows[at] = 1
            elif feature.kind == DOOR and state != OPEN:
                solid[at] = opaque[at] = 1
                locked[at] = int(state == LOCKED)
        self.standing = bytes(standing)
        self.solid = bytes(solid)  # stops movement
        self.opaque = bytes(opaque)  # stops sight
        self.locked = bytes(locked)  # stops even one who opens doors
        self.windows = bytes(windows)

    def in_sight(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        return not self.lines.joining(x1, y1, x2, y2).is_stopped(self.opaque)

    def cover(self, from_x: float, from_y: float, x: float, y: float) -> Cover:
        return self.cover_along(self.lines.joining(from_x, from_y, x, y), x, y)

    def cover_along(self, line: Line, x: float, y: float) -> Cover:
        """For a target at that end of the line, from its other end."""
        at_first = x == line.x1 and y == line.y1
        cover = line.first_cover if at_first else line.second_cover
        if cover is not None and line.cover_holds_in is self._token:
            return cover
        from_x, from_y = (line.x2, line.y2) if at_first else (line.x1, line.y1)
        cover = self._find_cover(from_x, from_y, x, y)
        if line.cover_holds_in is not self._token:
            line.cover_holds_in, line.first_cover, line.second_cover = self._token, None, None
        if at_first:
            line.first_cover = cover
        else:
            line.second_cover = cover
        return cover

    def _find_cover(self, from_x: float, from_y: float, x: float, y: float) -> Cover:
        obstacles = self.geometry.obstacles
        best = obstacle_cover(obstacles, self._features, self.standing, from_x, from_y, x, y)
        if best.level < CORNER_COVER.level and is_behind_a_corner(
            self.barriers, self.opaque, from_x, from_y, x, y
        ):
            return CORNER_COVER
        return best

    def in_the_way(self, x1: float, y1: float, x2: float, y2: float) -> list[Feature]:
        found: list[Feature] = []
        metres, last = length_of(x2 - x1, y2 - y1), -1.0
        for segment in self.barriers.met_by(x1, y1, x2, y2):
            if not segment.stops(self.solid):
                continue
            feature, at = self._features[segment.feature], segment.met_at(x1, y1, x2, y2) * metres
            if not found or at - last > TOUCH:
                found.append(feature)
            elif _STOUTNESS[feature.kind] > _STOUTNESS[found[-1].kind]:
                found[-1] = feature
            last = at
        return found


@final
class Terrain:
    """Made from a *plan*: a map's `walls`, `doors`, `windows`, `obstacles` and `zones` as JSON.

    It never changes, but for what it remembers. The geometry is worked out when first needed.
    """

    def __init__(self, plan: dict[str, Any]) -> None:
        self.plan = plan
        features: list[Feature] = []
        for key, kind in _KINDS:
            for entry in plan.get(key, []):
                features.append(Feature(len(features), kind, entry))
        self.features = features
        self.zones = [Zone(index, entry) for index, entry in enumerate(plan.get("zones", []))]
        self.has_walls = bool(plan.get("walls") or plan.get("doors") or plan.get("windows"))
        self.plain = not (features or self.zones)
        self.digest = digest_of(plan)
        self._named = {fold(one.name): one for one in reversed(features) if one.name}
        self._geometry: Geometry | None = None
        self._layouts: dict[object, Layout] = {}

    def feature_named(self, name: str) -> Feature | None:
        return self._named.get(fold(name))

    def geometry(self) -> Geometry:
        geometry = self._geometry
        if geometry is None:
            geometry = self._geometry = Geometry(self.features)
        return geometry

    def layout(self, doors: tuple[tuple[int, str], ...], destroyed: tuple[int, ...]) -> Layout:
        """`doors` has the index and state of each door that is not as the plan has it."""
        key: object = (doors, destroyed)
        layout = self._layouts.get(key)
        if layout is None:
            if len(self._layouts) >= _MOST_LAYOUTS_KEPT:
                self._layouts = {}
            layout = Layout(self.geometry(), self.features, dict(doors), destroyed)
            self._layouts[key] = layout
        return layout


def digest_of(plan: dict[str, Any]) -> str:
    """The same for equal plans, and "" for one with nothing on it."""
    if not any(plan.values()):
        return ""
    return hashlib.sha256(json.dumps(plan, sort_keys=True).encode()).hexdigest()[:32]


OPEN_GROUND: Final = Terrain(
    {"walls": [], "doors": [], "windows": [], "obstacles": [], "zones": []}
)
_recent: Final[dict[str, Terrain]] = {}


def terrain_of(plan: dict[str, Any], digest: str = "") -> Terrain:
    """A plan's terrain: the same one as lately, if possible, with all that it has worked out.

    Give the plan's `digest` if it is known, to save working it out.
    """
    digest = digest or digest_of(plan)
    if not digest:
        return OPEN_GROUND
    terrain = _recent.pop(digest, None) or Terrain(plan)
    _recent[digest] = terrain
    for stale in list(_recent)[:-_MOST_TERRAINS_KEPT]:
        _recent.pop(stale, None)
    return terrain
