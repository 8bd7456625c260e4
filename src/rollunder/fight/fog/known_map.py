"""The map as one viewer knows it. Screens draw from this, and never from the terrain."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from rollunder.core.battlefield import Spot
from rollunder.core.game import Spec
from rollunder.core.terrain.features import Feature
from rollunder.core.voice import Voice
from rollunder.fight import picture
from rollunder.fight.fog.scene import Scene, open_plan, whole_plan
from rollunder.fight.saving.history import History

if TYPE_CHECKING:
    from rollunder.fight.fog.explored import Explored

Ring = list[list[float]]


@dataclass(frozen=True)
class Tile:
    """The map's picture, or a part of it. Its place is in metres."""

    name: str
    left: float
    bottom: float
    width: float
    height: float
    cut_from: Callable[[bytes], bytes] | None = field(default=None, compare=False)

    @property
    def href(self) -> str:
        return f"/picture/{self.name}"


class KnownMap:
    """Good until the fight next changes. Each part is worked out when it is first asked for."""

    def __init__(self, history: History, voice: Voice) -> None:
        self._history, self._voice, self._state = history, voice, voice.state
        self._scene = Scene.of(voice.state.battlefield)
        self._has_fog = voice.state.fog and voice.state.battlefield.mapped
        self._fogged = self._has_fog and not voice.referee

    @cached_property
    def _explored(self) -> Explored:
        """For the referee, it is what the TV shows."""
        from rollunder.fight.fog import explored  # Shapely is slow to import

        viewer = Voice(self._state, ()) if self._voice.referee else self._voice
        return explored.by_team(self._history.scenery, self._state, viewer.team)

    @property
    def plan(self) -> Spec:
        """As a terrain's plan, with each door's present `state`, and `destroyed` where so."""
        if self._fogged:
            return self._explored.plan
        return whole_plan(self._scene) if self._voice.referee else open_plan(self._scene)

    @property
    def explored(self) -> list[Ring] | None:
        """To be filled by the even-odd rule. None without fog."""
        return self._explored.rings if self._has_fog else None

    @property
    def in_view(self) -> list[Ring] | None:
        return self._explored.rings_in_view if self._has_fog else None

    @property
    def features(self) -> list[Feature]:
        """Those of which the viewer has seen any part."""
        return (
            list(self._explored.runs) if self._fogged else self._scene.battlefield.terrain.features
        )

    def hold_to_known_ways(self) -> None:
        """In the viewer's state, which must be a copy, no way leads over unexplored ground."""
        if self._fogged:
            self._state.battlefield = self._state.battlefield.with_known_ways(self.knows_way)

    def knows_way(self, points: list[Spot]) -> bool:
        return not self._fogged or self._explored.holds_way(points)

    @cached_property
    def pictures(self) -> list[Tile]:
        placed = picture.placement(self._history)
        if placed is None:
            return []
        if not self._fogged:
            return [Tile(placed.digest, placed.left, placed.bottom, placed.width, placed.height)]
        from rollunder.fight.fog.pixels import tile_picture

        # A name changes with the tile's pixels, so it can be cached, and tells nothing of the rest.
        secret = f"{self._history.about['salt']}{placed}".encode()
        return [
            Tile(
                hashlib.sha256(secret + repr(box).encode() + part.wkb).hexdigest()[:24],
                *(box[0], box[1], box[2] - box[0], box[3] - box[1]),
                partial(tile_picture, placed, box, part),
            )
            for box, part in self._explored.tiles(placed).items()
        ]
