"""Where the fight takes place. It answers for distance, reach, sight, cover, movement and areas.

Rules ask it, and never whether there is a map. Without one, the sides are `distance` apart, and
whatever else would need measuring is taken on the referee's word: the caller passes that figure
as `unmeasured`. Everything is in metres, and y points up the map.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final, TypeVar, final

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import Fighter
from rollunder.core.terrain.cover import (
    NO_COVER,
    Cover,
)
from rollunder.core.terrain.features import NO_FIGURE, OPEN, Feature, Zone
from rollunder.core.terrain.paths import Path
from rollunder.core.terrain.places import centimetres, free_place, place_along, place_before_a_wall
from rollunder.core.terrain.segments import length_of
from rollunder.core.terrain.spot import Spot as Spot
from rollunder.core.terrain.terrain import OPEN_GROUND, Layout, Terrain

F = TypeVar("F", bound=Fighter)

USUAL_DISTANCE: Final = 20.0
NO_WAY: Final = math.inf  # in place of the length of a way

# The doors that a path may pass.
SHUT: Final = 0  # only those that are open
UNLOCKED: Final = 1
ALL: Final = 2


def rounded(metres: float) -> i64:
    """To the nearest whole number, halves up, forgiving a float's last digits."""
    return int(metres + 0.500000001)


def _slant(dx: float, dy: float, dz: float) -> float:
    return math.sqrt(dx * dx + dy * dy + dz * dz)


@final
class Battlefield:
    """Copies of a state share it, so it is replaced and never changed.

    `doors` and `damage` hold what has changed since the terrain's plan: a feature's index, with
    its state or its damage. Without a map, the terrain is kept but is in nobody's way.
    """

    def __init__(
        self,
        mapped: bool = False,
        distance: float = USUAL_DISTANCE,
        terrain: Terrain = OPEN_GROUND,
        gravity: float = 1.0,
        doors: tuple[tuple[int, str], ...] = (),
        damage: tuple[tuple[int, int], ...] = (),
    ) -> None:
        self.mapped = mapped
        self.distance = distance  # between the sides, without a map
        self.terrain = terrain
        self.digest = terrain.digest
        self.gravity = gravity
        self.doors = doors
        self.damage = damage
        self.plain: bool = terrain.plain or not mapped  # no features and no zones
        self.walled: bool = terrain.has_walls and mapped  # walls, doors or windows
        self.zoned: bool = bool(terrain.zones) and mapped
        self.earthlike: bool = gravity == 1.0 and not self.zoned  # nobody need look up its pull
        self._layout: Layout | None = None
        self._knows_way: Callable[[list[Spot]], bool] | None = None

    @property
    def fogged(self) -> bool:
        """It holds only the ways that a player knows."""
        return self._knows_way is not None

    def with_map(self, mapped: bool, distance: float) -> Battlefield:
        return Battlefield(mapped, distance, self.terrain, self.gravity, self.doors, self.damage)

    def with_known_ways(self, knows_way: Callable[[list[Spot]], bool] | None) -> Battlefield:
        """For judging a player's command under fog: a way that it does not know is no way."""
        known = self.with_map(self.mapped, self.distance)
        known._knows_way = knows_way
        return known

    def _changed(
        self, doors: tuple[tuple[int, str], ...], damage: tuple[tuple[int, int], ...]
    ) -> Battlefield:
        changed = Battlefield(self.mapped, self.distance, self.terrain, self.gravity, doors, damage)
        changed._knows_way = self._knows_way
        return changed

    def layout(self) -> Layout:
        layout = self._layout
        if layout is None:
            features = self.terrain.features
            destroyed = [index for index, _ in self.damage if self.is_destroyed(features[index])]
            layout = self._layout = self.terrain.layout(self.doors, tuple(destroyed))
        return layout

    # Doors and damage

    def door_state(self, door: Feature) -> str:
        """'open', 'closed' or 'locked'. One that is destroyed is open."""
        if self.is_destroyed(door):
            return OPEN
        for index, state in self.doors:
            if index == door.index:
                return state
        return door.first_state

    def damage_to(self, feature: Feature) -> i64:
        for index, total in self.damage:
            if index == feature.index:
                return total
        return 0

    def is_destroyed(self, feature: Feature) -> bool:
        durability = feature.durability
        return durability != NO_FIGURE and self.damage_to(feature) >= max(durability, 1)

    def with_door(self, door: Feature, state: str) -> Battlefield:
        changed = [entry for entry in self.doors if entry[0] != door.index]
        if state != door.first_state:
            changed.append((int(door.index), state))
        return self._changed(tuple(sorted(changed)), self.damage)

    def with_damage(self, feature: Feature, total: i64) -> Battlefield:
        changed = [entry for entry in self.damage if entry[0] != feature.index]
        if total:
            changed.append((int(feature.index), int(total)))
        return self._changed(self.doors, tuple(sorted(changed)))

    # Places

    def place(self, x: float, y: float) -> list[float] | None:
        """A point as the log and the views give it."""
        return [x, y] if self.mapped else None

    def require_places(self, cause: str) -> None:
        """Refuses, with that cause, an action that is aimed at a point where there are none."""
        if not self.mapped:
            raise Illegal(cause)

    def nearest_point(self, feature: Feature, x: float, y: float) -> Spot:
        near_x, near_y = feature.nearest_point(x, y)
        return Spot(near_x, near_y)

    def free_spot_near(self, x: float, y: float, taken: list[Spot]) -> Spot:
        """The nearest place to stand that is not `taken`, and has no wall between it and there."""
        free_x, free_y = free_place(self.layout(), x, y, taken)
        return Spot(free_x, free_y)

    def zones_at(self, x: float, y: float) -> list[Zone]:
        return [zone for zone in self.terrain.zones if self.mapped and zone.holds(x, y)]

    def gravity_at(self, x: float, y: float) -> float:
        """In g. Where zones with a gravity overlap, the last listed counts."""
        gravity = self.gravity
        for zone in self.terrain.zones:
            own = zone.gravity
            if own is not None and self.mapped and zone.holds(x, y):
                gravity = own
        return gravity

    # Sight and cover

    def sees(self, one: Fighter, other: Fighter) -> bool:
        return not self.walled or self.layout().in_sight(one.x, one.y, other.x, other.y)

    def in_sight(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        return not self.walled or self.layout().in_sight(x1, y1, x2, y2)

    def is_clear(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        """Whether a blast, a blow or a walker could go straight from one point to the other."""
        if not self.walled:
            return True
        layout = self.layout()
        return not layout.lines.joining(x1, y1, x2, y2).is_stopped(layout.solid)

    def in_the_way(self, x1: float, y1: float, x2: float, y2: float) -> list[Feature]:
        """The walls, shut doors and windows on a line, nearest first.

        A run of wall is listed each time that it is crossed. A joint counts once, as its wall.
        """
        return [] if self.is_clear(x1, y1, x2, y2) else self.layout().in_the_way(x1, y1, x2, y2)

    def cover(self, from_x: float, from_y: float, x: float, y: float) -> Cover:
        """The best cover that the terrain gives a target at `x`, `y`."""
        return NO_COVER if self.plain else self.layout().cover(from_x, from_y, x, y)

    # Distance and reach, in whole metres and in a straight line

    def metres(self, one: Fighter, foe: Fighter) -> i64:
        return self._metres(one, foe.x, foe.y, foe.height)

    def metres_to(self, fighter: Fighter, x: float, y: float) -> i64:
        """To a point on the ground."""
        return self._metres(fighter, x, y, 0.0)

    def _metres(self, fighter: Fighter, x: float, y: float, height: float) -> i64:
        if self.mapped:
            return rounded(_slant(x - fighter.x, y - fighter.y, height - fighter.height))
        return rounded(length_of(self.distance, height - fighter.height))

    def apart(self, one: Fighter, other: Fighter, unmeasured: i64) -> i64:
        """The metres between two who may be side by side, such as a medic and a patient."""
        return self.metres(one, other) if self.mapped else unmeasured

    def in_reach(self, one: Fighter, other: Fighter, reach: i64) -> bool:
        return self.apart(one, other, 0) <= reach and self.is_clear(one.x, one.y, other.x, other.y)

    def after_closing(self, metres: i64, closed: i64) -> i64:
        """A distance after a move toward it. No move changes the distance between sides."""
        return max(metres - closed, 0) if self.mapped else metres

    # Movement

    def path(
        self, x1: float, y1: float, x2: float, y2: float, through_doors: i64 = SHUT
    ) -> Path | None:
        """The shortest way round what stops movement. One to a point on a wall ends short of it."""
        if not self.walled:
            return Path([Spot(x1, y1), Spot(x2, y2)])
        layout = self.layout()
        locked = layout.windows if through_doors == ALL else layout.locked
        shut = layout.solid if through_doors == SHUT else locked
        path = layout.geometry.pathfinder.path(x1, y1, x2, y2, shut, locked)
        knows_way = self._knows_way
        return path if path is None or knows_way is None or knows_way(path.points) else None

    def way_to(self, fighter: Fighter, x: float, y: float, unmeasured: float) -> float:
        """The metres to walk there, or NO_WAY."""
        if not self.walled:
            return length_of(x - fighter.x, y - fighter.y) if self.mapped else unmeasured
        path = self.path(fighter.x, fighter.y, x, y)
        return NO_WAY if path is None else path.length

    def way_into_reach(
        self, fighter: Fighter, other: Fighter, reach: i64, unmeasured: float
    ) -> float:
        """The metres to walk toward the other until it is in reach, or under it, or NO_WAY."""
        if not self.mapped:
            return unmeasured
        spared, rise = float(reach), other.height - fighter.height
        if rise:
            spared = math.sqrt(max(0.0, spared * spared - rise * rise))
        if not self.walled:
            return max(length_of(other.x - fighter.x, other.y - fighter.y) - spared, 0.0)
        path = self.path(fighter.x, fighter.y, other.x, other.y)
        # No blow goes round a corner, so the last one must be passed.
        return NO_WAY if path is None else path.length - min(spared, path.last_leg)

    def advance(self, fighter: Fighter, x: float, y: float, metres: float) -> float:
        """Move a fighter up to `metres` on the way to a point, and say how far it went."""
        if not self.mapped:
            return metres
        if not self.walled:
            return _go_straight(fighter, x, y, metres)
        path = self.path(fighter.x, fighter.y, x, y)
        return 0.0 if path is None else self.follow(fighter, path, metres)

    def follow(self, fighter: Fighter, path: Path, metres: float) -> float:
        """Put a fighter up to `metres` from the start of a path, and say how far along that is."""
        fighter.x, fighter.y = place_along(self.layout(), path, metres)
        return min(metres, path.length)

    def push(self, fighter: Fighter, away_from: Fighter, metres: i64) -> bool:
        """Push a fighter straight back, as far as a wall at most, and say whether it moved."""
        if not (self.mapped and metres):
            return False
        from_x, from_y = fighter.x, fighter.y
        dx, dy, far = from_x - away_from.x, from_y - away_from.y, 1000.0 * float(metres)
        x, y = from_x + (dx if dx or dy else 1.0) * far, from_y + dy * far
        _go_straight(fighter, x, y, float(metres))
        self.put(fighter, self.stopped(from_x, from_y, fighter.x, fighter.y))
        return fighter.x != from_x or fighter.y != from_y

    def stopped(self, x1: float, y1: float, x2: float, y2: float) -> Spot:
        """Where something sent from one point to the other ends: there, or just before a wall."""
        if self.walled:
            x2, y2 = place_before_a_wall(self.layout(), x1, y1, x2, y2)
        return Spot(x2, y2)

    def put(self, fighter: Fighter, spot: Spot) -> None:
        if self.mapped:
            fighter.x, fighter.y = spot.x, spot.y

    # Areas

    def landing(self, thrower: Fighter, aim: Spot, degrees: float, metres: float) -> Spot:
        """The spot that many `metres` from the aim, turned clockwise from straight on.

        A wall stops the throw, and then the scatter from wherever the throw ended.
        """
        turn = degrees * math.pi / 180
        if not self.mapped:  # those near the aim stand in a line across the throw, to its right
            across, beyond = metres * math.sin(turn), metres * math.cos(turn)
            near = [
                [index, int(rounded(length_of(across - float(aside), beyond)))]
                for index, aside in aim.near
            ]
            return Spot(0.0, 0.0, near)
        end = self.stopped(thrower.x, thrower.y, aim.x, aim.y)
        if not metres:
            return end
        heading = math.atan2(aim.y - thrower.y, aim.x - thrower.x) - turn
        x, y = end.x + metres * math.cos(heading), end.y + metres * math.sin(heading)
        return self.stopped(end.x, end.y, centimetres(x), centimetres(y))

    def around(self, spot: Spot, fighters: list[F]) -> list[list[int]]:
        """Each fighter who might be caught by a blast there: its index, and its distance."""
        if not self.mapped:
            return spot.near
        return [
            [int(one.index), int(self.metres_to(one, spot.x, spot.y))]
            for one in fighters
            if self.is_clear(spot.x, spot.y, one.x, one.y)
        ]

    def is_in_cone(self, fighter: Fighter, cone: list[float], width: float) -> bool:
        """A cone is the x and y of its tip, and then of the middle of its far end."""
        dx, dy = cone[2] - cone[0], cone[3] - cone[1]
        x, y = fighter.x - cone[0], fighter.y - cone[1]
        depth = length_of(dx, dy)
        if not depth:
            return False
        along, aside = (x * dx + y * dy) / depth, abs(x * dy - y * dx) / depth
        inside = aside <= width / 2 * along / depth + 1e-9
        if not (along > 0 and rounded(along) <= rounded(depth) and inside):
            return False
        return self.is_clear(cone[0], cone[1], fighter.x, fighter.y)

    def corners(self, cone: list[float], width: float) -> list[list[float]]:
        x, y, far_x, far_y = cone
        scale = width / 2 / (length_of(far_x - x, far_y - y) or 1.0)
        dx, dy = (far_y - y) * scale, (x - far_x) * scale
        return [[x, y], [far_x + dx, far_y + dy], [far_x - dx, far_y - dy]]


def _go_straight(fighter: Fighter, x: float, y: float, metres: float) -> float:
    gap = length_of(x - fighter.x, y - fighter.y)
    if gap <= metres:
        fighter.x, fighter.y = x, y
        return gap
    fighter.x = centimetres(fighter.x + (x - fighter.x) * metres / gap)
    fighter.y = centimetres(fighter.y + (y - fighter.y) * metres / gap)
    return metres


def in_a_line(x: float, y: float, named: list[int], apart: i64) -> Spot:
    """An aim at a point. Without a map, the first named is there, and each next `apart` further."""
    return Spot(x, y, [[index, place * int(apart)] for place, index in enumerate(named)])
