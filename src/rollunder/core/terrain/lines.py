"""Remembers what lines have met, since a simulation asks about the same few again and again."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.cover import Cover
from rollunder.core.terrain.segments import FIXED, Segment

SLOTS: Final = 1 << 16
NO_GATES: Final[list[Segment]] = []


def slot_for(x1: float, y1: float, x2: float, y2: float) -> i64:
    """Scatters lines over the SLOTS."""
    return i64(x1 * 738_563.1 + y1 * 193_497.7 + x2 * 834_929.3 + y2 * 509_311.9) & (SLOTS - 1)


@final
@mypyc_attr(acyclic=True)
class Line:
    """What a line meets, whichever doors are open."""

    def __init__(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.x1 = x1
        self.y1 = y1
        self.x2 = x2
        self.y2 = y2
        self.meets_a_wall = False
        self.only_gate: i64 = FIXED  # most have one at most, and need no list to be fetched
        self.gates = NO_GATES
        # For a target at each end, once asked for, in the layout that has that token.
        self.cover_holds_in: object = None
        self.first_cover: Cover | None = None
        self.second_cover: Cover | None = None

    def note_gates(self, gates: list[Segment]) -> None:
        if len(gates) == 1 and gates[0].other_gate == FIXED:
            self.only_gate = gates[0].gate
        elif gates:
            self.gates = gates

    def is_stopped(self, shut: bytes) -> bool:
        if self.only_gate != FIXED:
            return shut[self.only_gate] != 0
        if self.meets_a_wall or self.gates is NO_GATES:
            return self.meets_a_wall
        for gate in self.gates:  # noqa: SIM110 (no generator on a hot path)
            if gate.stops(shut):
                return True
        return False


@final
class Lines:
    """Each line has one slot, where it stays until another needs that. A dict is much slower."""

    def __init__(self, tree: Box, gates: Box, all_open: bytes) -> None:
        self._tree = tree
        self._gates = gates
        self._all_open = all_open
        self._slots: list[Line | None] = [None] * SLOTS

    def joining(self, x1: float, y1: float, x2: float, y2: float) -> Line:
        """One line serves both ways, so its first end may be either."""
        if x2 < x1 or (x2 == x1 and y2 < y1):
            return self._between(x2, y2, x1, y1)
        return self._between(x1, y1, x2, y2)

    def _between(self, x1: float, y1: float, x2: float, y2: float) -> Line:
        slot = slot_for(x1, y1, x2, y2)
        line = self._slots[slot]
        if line is not None and line.x1 == x1 and line.y1 == y1 and line.x2 == x2 and line.y2 == y2:
            return line
        fresh = Line(x1, y1, x2, y2)
        fresh.meets_a_wall = self._tree.stops(x1, y1, x2, y2, self._all_open)
        if not fresh.meets_a_wall:
            fresh.note_gates(self._gates.met_by(x1, y1, x2, y2))
        self._slots[slot] = fresh
        return fresh
