"""What is in view from some places on a battlefield. Each view is worked out once."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any, Final

import numpy as np
import shapely

from rollunder.core.state import State
from rollunder.core.terrain.features import CLOSED, WALL, Feature
from rollunder.core.terrain.terrain import Terrain
from rollunder.fight.fog import ground
from rollunder.fight.fog.field_of_view import Screens
from rollunder.fight.fog.ground import Ground
from rollunder.fight.fog.scene import Points, Scene

TOUCHING: Final = 0.02  # metres. A wall this near to seen ground is its edge


Eye = tuple[Scene, float, float]


def eyes_of(state: State[Any], team: int) -> tuple[Eye, ...]:
    """None while the map is put away, as no wall would stop them."""
    if not state.battlefield.mapped:
        return ()
    scene = Scene.of(state.battlefield)
    return tuple((scene, fighter.x, fighter.y) for fighter in state.lookouts(team))


@lru_cache(maxsize=16)
def in_view(eyes: tuple[Eye, ...]) -> Ground:
    return ground.joined(map(_view, eyes))


@lru_cache(maxsize=128)
def _view(eye: Eye) -> Ground:
    scene, x, y = eye
    return _screens(scene).seen_from(x, y)


@lru_cache(maxsize=4)
def _screens(scene: Scene) -> Screens:
    battlefield = scene.battlefield
    stopping = [
        [*start, *end]
        for feature in battlefield.terrain.features
        if feature.kind == WALL or scene.looks(feature) == CLOSED
        for start, end in pairwise(feature.points)
    ]
    opaque, seals = battlefield.layout().opaque, battlefield.terrain.geometry().seals
    stopping += [[seal.x1, seal.y1, seal.x2, seal.y2] for seal in seals if seal.stops(opaque)]
    return Screens(np.array(stopping, dtype=float))


class Outlines:
    """The segments of a terrain's features, to find those that border on some ground."""

    def __init__(self, features: Iterable[Feature]) -> None:
        pairs = [(feature, pair) for feature in features for pair in pairwise(feature.points)]
        self._owners = [feature for feature, _ in pairs]
        ends = np.array([pair for _, pair in pairs], dtype=float).reshape(-1, 2, 2)
        self._lines = np.asarray(shapely.linestrings(ends))
        self._tree = shapely.STRtree(self._lines)

    def within(self, area: Ground) -> dict[Feature, list[Points]]:
        """The runs of each that are on that ground or its edge.

        The stub of a wall that meets the edge from behind is left out.
        """
        near = shapely.buffer(area, TOUCHING, join_style="mitre", mitre_limit=2)
        shapely.prepare(near)
        found = np.sort(self._tree.query(near, predicate="intersects"))
        pieces = self._lines[found]
        partly = ~shapely.covers(near, pieces)
        pieces[partly] = shapely.intersection(pieces[partly], near)
        parts, of = shapely.get_parts(pieces, return_index=True)
        kept = ~partly[of] | (shapely.length(parts) > 5 * TOUCHING)
        runs: dict[Feature, list[Points]] = {}
        for part, position in zip(parts[kept], found[of[kept]], strict=True):
            start, *_, end = ground.rounded(part.coords)
            own = runs.setdefault(self._owners[position], [])
            if own and own[-1][-1] == start:
                own[-1].append(end)
            else:
                own.append([start, end])
        return runs


@lru_cache(maxsize=2)
def outlines(terrain: Terrain) -> Outlines:
    return Outlines(terrain.features)


@lru_cache(maxsize=2)
def changeable_outlines(terrain: Terrain) -> Outlines:
    """Of all but the walls, which neither open nor break."""
    return Outlines(feature for feature in terrain.features if feature.kind != WALL)
