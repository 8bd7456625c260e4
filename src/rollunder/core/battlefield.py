"""Where the fight takes place. It answers for distance, reach, movement and areas.

Rules ask it, and never whether there is a map. Without one, the sides are `distance` apart, and
whatever else would need measuring is taken on the referee's word: the caller passes that figure
as `unmeasured`. Everything is in metres, and y points up the map.
"""

from __future__ import annotations

import math
from typing import Final, TypeVar, final

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import Fighter

F = TypeVar("F", bound=Fighter)

USUAL_DISTANCE: Final = 20.0


def rounded(metres: float) -> i64:
    """To the nearest whole number, halves up, forgiving a float's last digits."""
    return int(metres + 0.500000001)


def _length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


def _centimetres(metres: float) -> float:
    # Positions are kept coarse, so that a platform's sine cannot change a fight.
    return math.floor(metres * 100 + 0.5) / 100


@final
class Spot:
    """Where something lands. Without a map, `near` has each fighter around it, with its metres."""

    def __init__(self, x: float = 0.0, y: float = 0.0, near: list[list[int]] | None = None) -> None:
        self.x = x
        self.y = y
        self.near: list[list[int]] = near or []


@final
class Battlefield:
    """Copies of a state share it, so it is replaced and never changed."""

    def __init__(self, mapped: bool = False, distance: float = USUAL_DISTANCE) -> None:
        self.mapped = mapped
        self.distance = distance  # between the sides, without a map

    # Places

    def place(self, x: float, y: float) -> list[float] | None:
        """A point as the log and the views give it."""
        return [x, y] if self.mapped else None

    def require_places(self, cause: str) -> None:
        """Refuses, with that cause, an action that is aimed at a point where there are none."""
        if not self.mapped:
            raise Illegal(cause)

    # Distance and reach, in whole metres

    def metres(self, one: Fighter, foe: Fighter) -> i64:
        return self.metres_to(one, foe.x, foe.y)

    def metres_to(self, fighter: Fighter, x: float, y: float) -> i64:
        return rounded(self.way_to(fighter, x, y, self.distance))

    def apart(self, one: Fighter, other: Fighter, unmeasured: i64) -> i64:
        """The metres between two who may be side by side, such as a medic and a patient."""
        return self.metres(one, other) if self.mapped else unmeasured

    def in_reach(self, one: Fighter, other: Fighter, reach: i64) -> bool:
        return self.apart(one, other, 0) <= reach

    def after_closing(self, metres: i64, closed: i64) -> i64:
        """A distance after a move toward it. No move changes the distance between sides."""
        return max(metres - closed, 0) if self.mapped else metres

    # Movement

    def way_to(self, fighter: Fighter, x: float, y: float, unmeasured: float) -> float:
        return _length(x - fighter.x, y - fighter.y) if self.mapped else unmeasured

    def way_into_reach(
        self, fighter: Fighter, other: Fighter, reach: i64, unmeasured: float
    ) -> float:
        if not self.mapped:
            return unmeasured
        return max(self.way_to(fighter, other.x, other.y, 0.0) - float(reach), 0.0)

    def advance(self, fighter: Fighter, x: float, y: float, metres: float) -> float:
        """Move a fighter up to `metres` toward a point, and say how far it went."""
        if not self.mapped:
            return metres
        gap = self.way_to(fighter, x, y, 0.0)
        if gap <= metres:
            fighter.x, fighter.y = x, y
            return gap
        fighter.x = _centimetres(fighter.x + (x - fighter.x) * metres / gap)
        fighter.y = _centimetres(fighter.y + (y - fighter.y) * metres / gap)
        return metres

    def push(self, fighter: Fighter, away_from: Fighter, metres: i64) -> bool:
        """Push a fighter, and say whether it moved."""
        if not (self.mapped and metres):
            return False
        dx, dy, far = fighter.x - away_from.x, fighter.y - away_from.y, 1000.0 * float(metres)
        x, y = fighter.x + (dx if dx or dy else 1.0) * far, fighter.y + dy * far
        self.advance(fighter, x, y, float(metres))
        return True

    def put(self, fighter: Fighter, spot: Spot) -> None:
        if self.mapped:
            fighter.x, fighter.y = spot.x, spot.y

    # Areas

    def landing(self, thrower: Fighter, aim: Spot, degrees: float, metres: float) -> Spot:
        """The spot that many `metres` from the aim, turned clockwise from straight on."""
        turn = degrees * math.pi / 180
        if not self.mapped:  # those near the aim stand in a line across the throw, to its right
            across, beyond = metres * math.sin(turn), metres * math.cos(turn)
            near = [
                [index, int(rounded(_length(across - float(aside), beyond)))]
                for index, aside in aim.near
            ]
            return Spot(0.0, 0.0, near)
        if not metres:
            return Spot(aim.x, aim.y)
        heading = math.atan2(aim.y - thrower.y, aim.x - thrower.x) - turn
        x, y = aim.x + metres * math.cos(heading), aim.y + metres * math.sin(heading)
        return Spot(_centimetres(x), _centimetres(y))

    def around(self, spot: Spot, fighters: list[F]) -> list[list[int]]:
        """Each fighter who might be caught by a blast there: its index, and its distance."""
        if not self.mapped:
            return spot.near
        return [[int(one.index), int(self.metres_to(one, spot.x, spot.y))] for one in fighters]

    def is_in_cone(self, fighter: Fighter, cone: list[float], width: float) -> bool:
        """A cone is the x and y of its tip, and then of the middle of its far end."""
        dx, dy = cone[2] - cone[0], cone[3] - cone[1]
        x, y = fighter.x - cone[0], fighter.y - cone[1]
        depth = _length(dx, dy)
        if not depth:
            return False
        along, aside = (x * dx + y * dy) / depth, abs(x * dy - y * dx) / depth
        inside = aside <= width / 2 * along / depth + 1e-9
        return along > 0 and rounded(along) <= rounded(depth) and inside

    def corners(self, cone: list[float], width: float) -> list[list[float]]:
        x, y, far_x, far_y = cone
        scale = width / 2 / (_length(far_x - x, far_y - y) or 1.0)
        dx, dy = (far_y - y) * scale, (x - far_x) * scale
        return [[x, y], [far_x + dx, far_y + dy], [far_x - dx, far_y - dy]]


def in_a_line(x: float, y: float, named: list[int], apart: i64) -> Spot:
    """An aim at a point. Without a map, the first named is there, and each next `apart` further."""
    return Spot(x, y, [[index, place * int(apart)] for place, index in enumerate(named)])
