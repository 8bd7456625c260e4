"""The points at which a shortest way can bend: just off each corner that juts."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.joints import Joint, speaks_for
from rollunder.core.terrain.segments import FIXED, TOUCH, Segment, length_of

SQUEEZE: Final = 0.03  # metres kept from a wall in finding a way: more than a crack is wide enough


@final
class Corner:
    """A corner of the outline that runs SQUEEZE away from the walls.

    It is `out_x`, `out_y` times SQUEEZE from its joint. The outline leaves it in the directions
    `one` and `other`.
    """

    def __init__(
        self,
        joint: Joint,
        out: tuple[float, float],
        one: tuple[float, float],
        other: tuple[float, float],
    ) -> None:
        self.out_x = out[0]
        self.out_y = out[1]
        self.x = joint.x + out[0] * SQUEEZE
        self.y = joint.y + out[1] * SQUEEZE
        self.one_x = one[0]
        self.one_y = one[1]
        self.other_x = other[0]
        self.other_y = other[1]
        self.gate: i64 = FIXED  # or the gate without which it is no corner
        self.links: list[Link] | None = None  # worked out when first needed

    def is_there(self, shut: bytes) -> bool:
        return self.gate == FIXED or shut[self.gate] != 0

    def is_rounded_from(self, x: float, y: float) -> bool:
        """Whether a line from that point brushes past, as a shortest way must, or runs into it."""
        dx, dy = x - self.x, y - self.y
        one, other = self.one_x * dy - self.one_y * dx, self.other_x * dy - self.other_y * dx
        return not ((one > TOUCH and other < -TOUCH) or (one < -TOUCH and other > TOUCH))


@final
class Link:
    """A straight walk to a corner that meets no wall, with the gates that it does meet."""

    def __init__(self, corner: Corner, length: float, gates: list[Segment]) -> None:
        self.corner = corner
        self.length = length
        self.gates = gates

    def is_open(self, shut: bytes) -> bool:
        """No gate on it is shut, and it does not lead to the corner of an open one."""
        if not self.corner.is_there(shut):
            return False
        for gate in self.gates:  # noqa: SIM110 (no generator on a hot path)
            if gate.stops(shut):
                return False
        return True


def corners_of(segment: Segment, tree: Box) -> list[Corner]:
    """Those at its two ends. A wall's are as if every gate were open, and a gate adds its own."""
    if segment.is_seal:
        return []
    found = _at_end(segment, segment.x1, segment.y1, tree)
    found += _at_end(segment, segment.x2, segment.y2, tree)
    for corner in found:
        corner.gate = segment.gate
    # A line may begin or end on a wall, so a corner on one would be a way through it.
    return [corner for corner in found if not tree.near(corner.x, corner.y, 10 * TOUCH)]


def _at_end(segment: Segment, x: float, y: float, tree: Box) -> list[Corner]:
    joined = [
        other
        for other in tree.near(x, y, TOUCH)
        if not other.is_seal and (other.is_fixed() or other.feature == segment.feature)
    ]
    joint = Joint(x, y, joined)
    return _around(joint) if joint.juts and speaks_for(segment, x, y, joined) else []


def _around(joint: Joint) -> list[Corner]:
    """One corner for a blunt joint, and two that square off a sharp one."""
    first_x, first_y, last_x, last_y = joint.first_x, joint.first_y, joint.last_x, joint.last_y
    first, last = (first_x, first_y), (last_x, last_y)
    if joint.cosine() <= TOUCH:
        mitre = 1 - joint.cosine()
        out = ((first_y - last_y) / mitre, (last_x - first_x) / mitre)
        return [Corner(joint, out, first, last)]
    by_first, by_last = (first_y - first_x, -first_x - first_y), (-last_y - last_x, last_x - last_y)
    dx, dy = by_last[0] - by_first[0], by_last[1] - by_first[1]
    across = length_of(dx, dy)
    return [
        Corner(joint, by_first, first, (dx / across, dy / across)),
        Corner(joint, by_last, last, (-dx / across, -dy / across)),
    ]
