"""The A* search for the shortest way from corner to corner."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.terrain.agenda import Agenda
from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.corners import SQUEEZE, Corner, Link, corners_of
from rollunder.core.terrain.enclosure import Enclosures
from rollunder.core.terrain.horizon import maybe_in_view
from rollunder.core.terrain.segments import Segment, length_of
from rollunder.core.terrain.spot import Spot

_FARTHEST_CORNER: Final = 1.5 * SQUEEZE  # from its joint


@final
class Network:
    """Which corners can be walked between. It grows as it is asked, and holds for any doors."""

    def __init__(self, tree: Box, gates: Box, all_open: bytes, segments: i64) -> None:
        self.tree = tree
        # Asking whether there is any way at all costs about as much as so many steps of a search.
        self.doubt_after = min(2 * segments, 2_000)
        self.enclosures = Enclosures(tree)
        self._gates = gates
        self._all_open = all_open
        self._corners: dict[Segment, list[Corner]] = {}

    def corners_of(self, segment: Segment) -> list[Corner]:
        corners = self._corners.get(segment)
        if corners is None:
            corners = self._corners.setdefault(segment, corners_of(segment, self.tree))
        return corners

    def links_from(self, origin: Corner) -> list[Link]:
        links = origin.links
        if links is None:
            links = origin.links = self._find_links(origin)
        return links

    def _find_links(self, origin: Corner) -> list[Link]:
        x, y = origin.x, origin.y
        links: list[Link] = []
        for segment in maybe_in_view(self.tree, x, y, _FARTHEST_CORNER):
            for corner in self.corners_of(segment):
                if (
                    corner is not origin
                    and corner.is_rounded_from(x, y)
                    and origin.is_rounded_from(corner.x, corner.y)
                    and not self.tree.stops(x, y, corner.x, corner.y, self._all_open)
                ):
                    gates = self._gates.met_by(x, y, corner.x, corner.y)
                    links.append(Link(corner, length_of(corner.x - x, corner.y - y), gates))
        return links


@final
@mypyc_attr(acyclic=True)
class _Visit:
    """A corner that has been reached, after so many metres."""

    def __init__(self, corner: Corner, metres: float, before: _Visit | None) -> None:
        self.corner = corner
        self.metres = metres
        self.before = before


@final
class Search:
    """One search for a way past the gates that are not `shut`, where the straight line is barred.

    The agenda is ordered by the least length of a way through each thing on it. It holds boxes
    to look in for a first corner, corners that may be in view from the start, and visits.
    """

    def __init__(self, network: Network, start: Spot, goal: Spot, shut: bytes) -> None:
        self._network = network
        self._start = start
        self._goal = goal
        self._shut = shut
        self._best: dict[Corner, _Visit] = {}
        self._agenda = Agenda()
        # One who is closer to a wall than the corners are must be free to make for any of them.
        self._squeezed = bool(network.tree.near(start.x, start.y, _FARTHEST_CORNER))

    def bends(self) -> list[Corner] | None:
        """The corners on the shortest way, or None."""
        network, start, goal, shut = self._network, self._start, self._goal, self._shut
        steps: i64 = 0
        doubt_after = network.doubt_after
        thing: object = network.tree
        while thing is not None:
            if isinstance(thing, Box):
                self._look_in(thing)
            elif isinstance(thing, Corner):
                if not network.tree.stops(start.x, start.y, thing.x, thing.y, shut):
                    self._reach(thing, length_of(thing.x - start.x, thing.y - start.y), None)
            elif isinstance(thing, _Visit) and self._best[thing.corner] is thing:
                if not network.tree.stops(thing.corner.x, thing.corner.y, goal.x, goal.y, shut):
                    return _corners_up_to(thing)  # its estimate was exact, and no other is lower
                for link in network.links_from(thing.corner):
                    if link.is_open(shut):
                        self._reach(link.corner, thing.metres + link.length, thing)
            steps += 1
            if steps == doubt_after and self._is_hopeless():
                return None
            thing = self._agenda.take()
        return None

    def _is_hopeless(self) -> bool:
        start, goal = self._start, self._goal
        return self._network.enclosures.part(start.x, start.y, goal.x, goal.y, self._shut)

    def _look_in(self, box: Box) -> None:
        start, goal = self._start, self._goal
        one, other = box.one, box.other
        if one is not None and other is not None:
            self._agenda.add(self._least_through(one), one)
            self._agenda.add(self._least_through(other), other)
        for segment in box.segments:
            for corner in self._network.corners_of(segment):
                useful = self._squeezed or corner.is_rounded_from(start.x, start.y)
                if useful and corner.is_there(self._shut):
                    metres = length_of(corner.x - start.x, corner.y - start.y)
                    self._agenda.add(
                        metres + length_of(goal.x - corner.x, goal.y - corner.y), corner
                    )

    def _least_through(self, box: Box) -> float:
        there = box.metres_from(self._start.x, self._start.y, _FARTHEST_CORNER)
        return there + box.metres_from(self._goal.x, self._goal.y, _FARTHEST_CORNER)

    def _reach(self, corner: Corner, metres: float, before: _Visit | None) -> None:
        rival = self._best.get(corner)
        if rival is None or metres < rival.metres:
            visit = self._best[corner] = _Visit(corner, metres, before)
            left = length_of(self._goal.x - corner.x, self._goal.y - corner.y)
            self._agenda.add(metres + left, visit)


def _corners_up_to(last: _Visit) -> list[Corner]:
    corners: list[Corner] = []
    visit: _Visit | None = last
    while visit is not None:
        corners.append(visit.corner)
        visit = visit.before
    corners.reverse()
    return corners
