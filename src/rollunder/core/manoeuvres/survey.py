"""The places near a fighter that might serve it against one foe: cover, flanks and ways back.

They follow from the map and two points alone, so they are worked out once and remembered.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from rollunder.core.battlefield import NO_WAY, Battlefield, Spot
from rollunder.core.terrain.joints import Joint
from rollunder.core.terrain.lines import SLOTS, slot_for
from rollunder.core.terrain.places import centimetres
from rollunder.core.terrain.segments import TOUCH, Segment, length_of
from rollunder.core.terrain.terrain import Layout

_NEARBY: Final = 14.0  # metres within which cover is looked for
_MOST_OBSTACLES: Final = 3  # pieces of them
_MOST_CORNERS: Final = 4
_ENDS_TRIED: Final = 40  # of walls, in looking for those corners
_A_BERTH: Final = 1.2  # metres of an obstacle that one fighter takes up
_BEHIND_AN_OBSTACLE: Final = 0.7
_BEHIND_A_CORNER: Final = 1.0
_PEERING: Final = 0.25  # metres beside a corner
_HIDING: Final = 0.7
_OFF_A_WALL: Final = 0.2
_BLOCK: Final = 4.0  # metres to the side of a square whose fighters share the same corners
_MOST_BLOCKS: Final = 20_000
_UNMEASURED: Final = -1.0


@final
@mypyc_attr(acyclic=True)
class Place:
    """Somewhere to go from one starting point. `least` is the metres to it in a straight line."""

    def __init__(self, x: float, y: float, from_x: float, from_y: float) -> None:
        self.x = x
        self.y = y
        self.least = length_of(x - from_x, y - from_y)
        self._from_x = from_x
        self._from_y = from_y
        self._metres = _UNMEASURED

    def metres(self, battlefield: Battlefield) -> float:
        """To walk there with the doors as they are, or NO_WAY. It is slow, so ask late."""
        if not battlefield.walled:
            return self.least
        if self._metres == _UNMEASURED:
            layout = battlefield.layout()
            path = layout.geometry.pathfinder.path(
                self._from_x, self._from_y, self.x, self.y, layout.solid, layout.locked
            )
            self._metres = NO_WAY if path is None else path.length
        return self._metres


@final
class Ground:
    """What lies `within` so many metres of a fighter at `x`, `y` who faces one foe."""

    def __init__(
        self, layout: Layout, x: float, y: float, foe_x: float, foe_y: float, within: float
    ) -> None:
        self.layout = layout
        self.within = within
        self.x = x
        self.y = y
        self.foe_x = foe_x
        self.foe_y = foe_y
        self.covered: list[Place] = []  # in cover from the foe, and in sight of it
        self.hidden: list[Place] = []  # out of its sight

    def is_for(self, layout: Layout, x: float, y: float, foe_x: float, foe_y: float) -> bool:
        same_ends = self.x == x and self.y == y and self.foe_x == foe_x and self.foe_y == foe_y
        return same_ends and self.layout is layout

    def look_behind(self, obstacle: Segment) -> None:
        """The berth nearest to the fighter, and one to each side of it for its friends."""
        berths = max(1, int(obstacle.length / _A_BERTH))
        width = obstacle.length / float(berths)
        nearest = max(0, min(int(obstacle.along(self.x, self.y) / width), berths - 1))
        for berth in range(max(0, nearest - 1), min(nearest + 2, berths)):
            along = (float(berth) + 0.5) * width
            x, y = obstacle.x1 + obstacle.dx * along, obstacle.y1 + obstacle.dy * along
            self._try_beyond(x, y, _BEHIND_AN_OBSTACLE, 0.0)

    def look_round(self, x: float, y: float) -> None:
        for aside in (_PEERING, -_PEERING):
            self._try_beyond(x, y, _BEHIND_A_CORNER, aside)
            if not self.layout.in_sight(self.foe_x, self.foe_y, *self._beyond(x, y, 1.0, aside)):
                self._try_beyond(x, y, _BEHIND_A_CORNER, aside / _PEERING * _HIDING)

    def _beyond(self, x: float, y: float, back: float, aside: float) -> tuple[float, float]:
        """The point that far behind another, as the foe sees it, and that far to its left."""
        metres = max(length_of(x - self.foe_x, y - self.foe_y), TOUCH)
        dx, dy = (x - self.foe_x) / metres, (y - self.foe_y) / metres
        return centimetres(x + dx * back - dy * aside), centimetres(y + dy * back + dx * aside)

    def _try_beyond(self, thing_x: float, thing_y: float, back: float, aside: float) -> None:
        layout = self.layout
        x, y = self._beyond(thing_x, thing_y, back, aside)
        if length_of(x - self.x, y - self.y) > self.within:
            return
        if layout.in_sight(self.foe_x, self.foe_y, x, y):
            if layout.cover(self.foe_x, self.foe_y, x, y).level and has_room(layout, x, y):
                self.covered.append(Place(x, y, self.x, self.y))
        elif abs(aside) > _PEERING and has_room(layout, x, y):
            self.hidden.append(Place(x, y, self.x, self.y))


def has_room(layout: Layout, x: float, y: float) -> bool:
    return not layout.barriers.touches(x, y, _OFF_A_WALL, layout.solid)


@final
class Survey:
    """One for each map. Each `Ground` has one slot, where it stays until another needs that."""

    def __init__(self) -> None:
        self._slots: list[Ground | None] = [None] * SLOTS
        self._corners: dict[tuple[int, int], list[tuple[float, float]]] = {}
        self.beside_zones: dict[int, list[Spot]] = {}  # kept by `zones`

    def ground(
        self, layout: Layout, x: float, y: float, foe_x: float, foe_y: float, within: float
    ) -> Ground:
        slot = slot_for(x + within, y, foe_x, foe_y)
        known = self._slots[slot]
        if (
            known is not None
            and known.within == within
            and known.is_for(layout, x, y, foe_x, foe_y)
        ):
            return known
        ground = Ground(layout, x, y, foe_x, foe_y, within)
        obstacles = layout.geometry.obstacles.near(x, y, within + _BEHIND_AN_OBSTACLE)
        by_distance = [
            (obstacle.distance_to(x, y), at)
            for at, obstacle in enumerate(obstacles)
            if obstacle.stops(layout.standing)
        ]
        for _, at in sorted(by_distance)[:_MOST_OBSTACLES]:
            ground.look_behind(obstacles[at])
        corners = [
            (length_of(corner_x - x, corner_y - y), corner_x, corner_y)
            for corner_x, corner_y in self._corners_near(layout, x, y)
            if length_of(corner_x - x, corner_y - y) <= within + _BEHIND_A_CORNER
        ]
        for _, corner_x, corner_y in sorted(corners)[:_MOST_CORNERS]:
            ground.look_round(corner_x, corner_y)
        self._slots[slot] = ground
        return ground

    def _corners_near(self, layout: Layout, x: float, y: float) -> list[tuple[float, float]]:
        block = (int(x // _BLOCK), int(y // _BLOCK))
        corners = self._corners.get(block)
        if corners is None:
            if len(self._corners) >= _MOST_BLOCKS:
                self._corners = {}
            middle_x, middle_y = (float(block[0]) + 0.5) * _BLOCK, (float(block[1]) + 0.5) * _BLOCK
            corners = self._corners[block] = _jutting(layout, middle_x, middle_y)
        return corners


def _jutting(layout: Layout, x: float, y: float) -> list[tuple[float, float]]:
    """The corners and door frames near a point, whichever doors are open."""
    ends: set[tuple[float, float, float]] = set()
    for wall in layout.barriers.near(x, y, _NEARBY):
        if wall.is_fixed() and not wall.is_seal:
            ends.add((length_of(wall.x1 - x, wall.y1 - y), wall.x1, wall.y1))
            ends.add((length_of(wall.x2 - x, wall.y2 - y), wall.x2, wall.y2))
    found: list[tuple[float, float]] = []
    for metres, end_x, end_y in sorted(ends)[:_ENDS_TRIED]:
        walls = [one for one in layout.barriers.near(end_x, end_y, TOUCH) if one.is_fixed()]
        if metres <= _NEARBY and Joint(end_x, end_y, walls).juts:
            found.append((end_x, end_y))
    return found


def survey_of(layout: Layout) -> Survey:
    survey = layout.geometry.survey
    if isinstance(survey, Survey):
        return survey
    fresh = Survey()
    layout.geometry.survey = fresh
    return fresh


def ground_about(
    battlefield: Battlefield,
    x: float,
    y: float,
    foe_x: float,
    foe_y: float,
    within: float = _NEARBY,
) -> Ground:
    layout = battlefield.layout()
    return survey_of(layout).ground(layout, x, y, foe_x, foe_y, min(within, _NEARBY))
