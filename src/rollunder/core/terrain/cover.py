"""The cover that obstacles and corners give against a line of fire."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.features import Feature
from rollunder.core.terrain.joints import Joint
from rollunder.core.terrain.segments import MISS, TOUCH, length_of

BEHIND: Final = 2.0  # metres from a target within which a thing can cover it
BESIDE: Final = 0.5  # metres from the line of fire within which a corner does
_MODERATE: Final = 2
_NEARLY_FLAT: Final = -0.9998  # the cosine of 179 degrees
_AROUND_THE_STRETCH: Final = 1.12  # from the middle of those 2 m to the farthest such corner


@final
@mypyc_attr(acyclic=True)
class Cover:
    """`level` is 0 for none, and then minor, moderate and major. `source` is what gives it."""

    def __init__(self, level: i64, source: str) -> None:
        self.level = level
        self.source = source


NO_COVER: Final = Cover(0, "")
CORNER_COVER: Final = Cover(_MODERATE, "a corner")


def obstacle_cover(
    obstacles: Box,
    features: list[Feature],
    standing: bytes,
    from_x: float,
    from_y: float,
    x: float,
    y: float,
) -> Cover:
    """The best that an obstacle gives to a target at `x`, `y`. Of equals, the nearest to it."""
    best: Feature | None = None
    least = 0.0
    for segment in obstacles.near(x, y, BEHIND + 3 * TOUCH):
        share = segment.met_at(x, y, from_x, from_y)
        if share == MISS or share * length_of(from_x - x, from_y - y) > BEHIND + TOUCH:
            continue
        feature = features[segment.feature]
        if feature.cover and segment.stops(standing):  # noqa: SIM102
            if best is None or _comes_before(feature, share, best, least):
                best, least = feature, share
    return NO_COVER if best is None else Cover(best.cover, best.name or "an obstacle")


def _comes_before(one: Feature, share: float, other: Feature, others_share: float) -> bool:
    if one.cover != other.cover:
        return one.cover > other.cover
    return one.index < other.index if share == others_share else share < others_share


def is_behind_a_corner(
    tree: Box, opaque: bytes, from_x: float, from_y: float, x: float, y: float
) -> bool:
    """Whether a wall's corner juts out beside the last stretch of the line of fire."""
    metres = length_of(from_x - x, from_y - y)
    if metres <= TOUCH:
        return False
    dx, dy = (from_x - x) / metres, (from_y - y) / metres
    for wall in tree.near(x + dx * BEHIND / 2, y + dy * BEHIND / 2, _AROUND_THE_STRETCH):
        if wall.is_fixed() and not wall.is_seal:
            if _covers(tree, opaque, wall.x1, wall.y1, x, y, dx, dy, metres):
                return True
            if _covers(tree, opaque, wall.x2, wall.y2, x, y, dx, dy, metres):
                return True
    return False


def _covers(
    tree: Box,
    opaque: bytes,
    end_x: float,
    end_y: float,
    x: float,
    y: float,
    dx: float,
    dy: float,
    metres: float,
) -> bool:
    """Whether a wall's end covers a target from one who is `metres` away in that direction."""
    along, aside = (end_x - x) * dx + (end_y - y) * dy, (end_y - y) * dx - (end_x - x) * dy
    if abs(aside) > BESIDE + TOUCH or not TOUCH < along < metres - TOUCH:
        return False
    if length_of(along, aside) > BEHIND + TOUCH:
        return False
    joint = Joint(
        end_x, end_y, [one for one in tree.near(end_x, end_y, TOUCH) if one.stops(opaque)]
    )
    if not joint.juts or joint.cosine() < _NEARLY_FLAT:
        return False
    # Neither the inside of a room's corner, nor a corner on the far side of another wall.
    line_x, line_y = x + dx * along, y + dy * along
    inside = joint.holds(line_x - end_x, line_y - end_y)
    return not inside and not tree.stops(line_x, line_y, end_x, end_y, opaque)
