"""One team's explored ground, and the parts of the map that are on it."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any, Final

import shapely

from rollunder.core.battlefield import Spot
from rollunder.core.game import Spec
from rollunder.core.state import State
from rollunder.core.terrain.features import DOOR, Feature, Zone
from rollunder.fight.fog import ground, looking, pixels
from rollunder.fight.fog.ground import Ground
from rollunder.fight.fog.looking import TOUCHING, Eye
from rollunder.fight.fog.memory import Memory, recalled
from rollunder.fight.fog.scene import Points, Scene, players_plan
from rollunder.fight.picture import Placement

_ROUND_A_PILLAR: Final = 1.5  # metres by which a known way may leave the explored ground


class Explored:
    """Every screen of the team shares it."""

    def __init__(self, memory: Memory, scene: Scene, eyes: tuple[Eye, ...]) -> None:
        self._memory, self._scene, self._eyes = memory, scene, eyes
        self._ground = memory.explored
        self._tiles: dict[Placement, dict[pixels.Box, Ground]] = {}

    @cached_property
    def rings(self) -> list[Points]:
        return ground.rings(self._ground)

    @cached_property
    def rings_in_view(self) -> list[Points]:
        covered = ground.from_text(self._memory.covered)
        return ground.rings(ground.without(looking.in_view(self._eyes), covered))

    @cached_property
    def runs(self) -> dict[Feature, list[Points]]:
        """A door is known whole or not at all."""
        runs = looking.outlines(self._scene.battlefield.terrain).within(self._ground)
        return {one: [one.points] if one.kind == DOOR else parts for one, parts in runs.items()}

    @cached_property
    def plan(self) -> Spec:
        zones = {zone: self._seen_of(zone) for zone in self._scene.battlefield.terrain.zones}
        return players_plan(self.runs, self._memory.looks, zones)

    def _seen_of(self, zone: Zone) -> list[Points]:
        """Not the sliver that rounding leaves of a zone behind a wall."""
        whole = shapely.make_valid(shapely.Polygon(zone.outline), method="structure")
        parts = ground.polygons(shapely.intersection(whole, self._ground))
        wide = [part for part in parts if not part.buffer(-TOUCHING).is_empty]
        return sorted(ground.rings(part)[0] for part in wide)

    @cached_property
    def _leeway(self) -> Ground:
        area = shapely.buffer(self._ground, _ROUND_A_PILLAR, quad_segs=2)
        shapely.prepare(area)
        return area

    def holds_way(self, points: list[Spot]) -> bool:
        if not shapely.dwithin(self._ground, shapely.Point(points[-1].x, points[-1].y), TOUCHING):
            return False
        way = [(point.x, point.y) for point in (points[0], *points)]
        return bool(shapely.covers(self._leeway, shapely.LineString(way)))

    def tiles(self, placed: Placement) -> dict[pixels.Box, Ground]:
        if placed not in self._tiles:
            self._tiles = {placed: pixels.explored_tiles(placed, self._ground)}
        return self._tiles[placed]


_shared = lru_cache(maxsize=8)(Explored)


def by_team(scenery: Spec, state: State[Any], team: int) -> Explored:
    memory = recalled(scenery, state, team)
    return _shared(memory, Scene.of(state.battlefield), looking.eyes_of(state, team))
