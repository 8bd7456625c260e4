"""Where walls meet: the shape of a joint, and the cracks that a map's author left in it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.segments import FIXED, TOUCH, Segment, length_of

CRACK: Final = 0.09  # metres; a gap no wider is a badly drawn joint, and lets nothing through
_PARALLEL: Final = 1e-9


@final
@mypyc_attr(acyclic=True)
class Joint:
    """The walls that leave a point, as the narrowest wedge that holds them all.

    The wedge opens anticlockwise, from the direction `first` to the direction `last`. If it is
    less than a half turn, the joint `juts`: it is a corner that one can walk or look around.
    """

    def __init__(self, x: float, y: float, segments: list[Segment]) -> None:
        self.x = x
        self.y = y
        self.first_x = 0.0
        self.first_y = 0.0
        self.last_x = 0.0
        self.last_y = 0.0
        self.juts = True
        for segment in segments:
            along = segment.along(x, y)
            if along < segment.length - TOUCH:
                self._widen(segment.dx, segment.dy)
            if along > TOUCH:
                self._widen(-segment.dx, -segment.dy)
        if self.first_x == 0 and self.first_y == 0:
            self.juts = False

    def _widen(self, dx: float, dy: float) -> None:
        past_first = self.first_x * dy - self.first_y * dx
        before_last = dx * self.last_y - dy * self.last_x
        if self.first_x == 0 and self.first_y == 0:
            self.first_x = self.last_x = dx
            self.first_y = self.last_y = dy
        elif past_first > _PARALLEL and before_last < 0:
            self.last_x, self.last_y = dx, dy
        elif before_last > _PARALLEL and past_first < 0:
            self.first_x, self.first_y = dx, dy
        elif not self.holds(dx, dy):
            self.juts = False

    def holds(self, dx: float, dy: float) -> bool:
        """Whether that direction leads into the wedge."""
        return (
            self.first_x * dy - self.first_y * dx >= -_PARALLEL
            and dx * self.last_y - dy * self.last_x >= -_PARALLEL
            and dx * (self.first_x + self.last_x) + dy * (self.first_y + self.last_y) > 0
        )

    def cosine(self) -> float:
        """Of the wedge's angle: 1 at the loose end of a wall, and 0 at a square corner."""
        return self.first_x * self.last_x + self.first_y * self.last_y

    def faces(self, dx: float, dy: float) -> bool:
        """Whether the joint itself is nearer than its walls are to what lies in that direction."""
        return (
            dx * self.first_x + dy * self.first_y <= TOUCH
            and dx * self.last_x + dy * self.last_y <= TOUCH
        )


def seals_for(segments: list[Segment], tree: Box) -> list[Segment]:
    """A short segment across every crack between a corner or a loose end and another segment."""
    seals: list[Segment] = []
    for segment in segments:
        _seal_end(segment, segment.x1, segment.y1, tree, seals)
        _seal_end(segment, segment.x2, segment.y2, tree, seals)
    return seals


def _seal_end(segment: Segment, x: float, y: float, tree: Box, seals: list[Segment]) -> None:
    joined: list[Segment] = []
    apart: list[Segment] = []
    for other in tree.near(x, y, CRACK):
        if other.distance_to(x, y) > TOUCH:
            apart.append(other)
        elif other.is_fixed() or other.feature == segment.feature:
            joined.append(other)
    if not apart or not speaks_for(segment, x, y, joined):
        return
    joint = Joint(x, y, joined)
    if not joint.juts:
        return
    # Each gate may be the only one that is shut, and there may be a crack on either hand.
    nearest: dict[tuple[int, bool, bool, bool], Segment] = {}
    for other in apart:
        to_x, to_y = other.nearest_point(x, y)
        dx, dy = to_x - x, to_y - y
        if joint.faces(dx, dy):
            gate_and_octant = (int(other.gate), dx > 0, dy > 0, abs(dx) > abs(dy))
            rival = nearest.get(gate_and_octant)
            if rival is None or other.distance_to(x, y) < rival.distance_to(x, y):
                nearest[gate_and_octant] = other
    for other in nearest.values():
        seals.append(_seal(segment, x, y, other))


def _seal(segment: Segment, x: float, y: float, other: Segment) -> Segment:
    """It counts as part of the door or window that it adjoins, if there is one."""
    owner, partner = (other, segment) if segment.gate == FIXED else (segment, other)
    to_x, to_y = other.nearest_point(x, y)
    seal = Segment(x, y, to_x, to_y, owner.feature, owner.gate)
    seal.other_gate = partner.gate
    seal.is_seal = True
    return seal


def speaks_for(segment: Segment, x: float, y: float, joined: list[Segment]) -> bool:
    """Of the like segments that end at a joint, the first deals with it, so that only one does."""
    for other in joined:
        if other.gate == segment.gate and (
            length_of(other.x1 - x, other.y1 - y) <= TOUCH
            or length_of(other.x2 - x, other.y2 - y) <= TOUCH
        ):
            return other is segment
    return True
