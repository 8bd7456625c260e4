"""The A* search for the shortest way from corner to corner."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final, final

from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.corners import SQUEEZE, Corner, Link, corners_of
from rollunder.core.terrain.horizon import maybe_in_view
from rollunder.core.terrain.segments import Segment, length_of

_FARTHEST_CORNER: Final = 1.5 * SQUEEZE  # from its joint
_MOST_LINKS_KEPT: Final = 300_000  # from points that are not corners


@final
class Network:
    """Which corners can be walked between. It grows as it is asked, and holds for any doors."""

    def __init__(self, tree: Box, gates: Box, all_open: bytes) -> None:
        self._tree = tree
        self._gates = gates
        self._all_open = all_open
        self._corners: dict[Segment, list[Corner]] = {}
        self._from_points: dict[tuple[float, float], list[Link]] = {}
        self._links_kept = 0

    def from_corner(self, corner: Corner) -> list[Link]:
        links = corner.links
        if links is None:
            links = corner.links = self._links(corner.x, corner.y, corner, False)
        return links

    def from_point(self, x: float, y: float) -> list[Link]:
        links = self._from_points.get((x, y))
        if links is None:
            if self._links_kept > _MOST_LINKS_KEPT:
                self._from_points, self._links_kept = {}, 0
            # One who is closer to a wall than the corners are must be free to make for any of them.
            squeezed = bool(self._tree.near(x, y, _FARTHEST_CORNER))
            links = self._from_points[x, y] = self._links(x, y, None, squeezed)
            self._links_kept += len(links) + 1
        return links

    def _links(self, x: float, y: float, origin: Corner | None, to_any: bool) -> list[Link]:
        links: list[Link] = []
        for segment in maybe_in_view(self._tree, x, y, _FARTHEST_CORNER):
            for corner in self._corners_of(segment):
                if (
                    (to_any or corner.is_rounded_from(x, y))
                    and (origin is None or origin.is_rounded_from(corner.x, corner.y))
                    and corner is not origin
                    and not self._tree.stops(x, y, corner.x, corner.y, self._all_open)
                ):
                    gates = self._gates.met_by(x, y, corner.x, corner.y)
                    links.append(Link(corner, length_of(corner.x - x, corner.y - y), gates))
        return links

    def _corners_of(self, segment: Segment) -> list[Corner]:
        corners = self._corners.get(segment)
        if corners is None:
            corners = self._corners.setdefault(segment, corners_of(segment, self._tree))
        return corners


@final
class _Visit:
    """A corner that has been reached, after so many metres."""

    def __init__(self, corner: Corner, metres: float, before: _Visit | None) -> None:
        self.corner = corner
        self.metres = metres
        self.before = before


@final
class Search:
    """One search for a way to a goal, past the gates that are not `shut`.

    Meanwhile a flood spreads from the goal until it meets the search. If it runs dry first, the
    goal is shut in, and the rest of the map need not be searched to learn that.
    """

    def __init__(self, network: Network, x: float, y: float, shut: bytes) -> None:
        self._network = network
        self._x = x
        self._y = y
        self._shut = shut
        self._best: dict[Corner, _Visit] = {}
        self._waiting: list[tuple[float, int, _Visit]] = []
        self._count = 0  # settles ties
        self._last = {link.corner for link in network.from_point(x, y) if link.is_open(shut)}
        self._flooded = set(self._last)
        self._flood = [link.corner for link in network.from_point(x, y) if link.is_open(shut)]
        self._flood_met = False

    def bends_from(self, x: float, y: float) -> list[Corner] | None:
        """The corners on the shortest way, or None. The straight line is known to be barred."""
        self._follow(self._network.from_point(x, y), None)
        while self._waiting:
            visit = heappop(self._waiting)[2]
            if self._best[visit.corner] is not visit:
                continue
            if visit.corner in self._last:  # its estimate was exact, and no other is lower
                return _corners_up_to(visit)
            if not self._flood_met and not self._spread():
                return None
            self._follow(self._network.from_corner(visit.corner), visit)
        return None

    def _follow(self, links: list[Link], before: _Visit | None) -> None:
        so_far = 0.0 if before is None else before.metres
        for link in links:
            corner, metres = link.corner, so_far + link.length
            rival = self._best.get(corner)
            if (rival is None or metres < rival.metres) and link.is_open(self._shut):
                visit = self._best[corner] = _Visit(corner, metres, before)
                at_least = metres + length_of(self._x - corner.x, self._y - corner.y)
                self._count += 1
                heappush(self._waiting, (at_least, self._count, visit))

    def _spread(self) -> bool:
        """Take the flood one corner further. False if it has run dry."""
        if not self._flood:
            return False
        corner = self._flood.pop()
        if corner in self._best:
            self._flood_met = True
            return True
        for link in self._network.from_corner(corner):
            if link.corner not in self._flooded and link.is_open(self._shut):
                self._flooded.add(link.corner)
                self._flood.append(link.corner)
        return True


def _corners_up_to(last: _Visit) -> list[Corner]:
    corners: list[Corner] = []
    visit: _Visit | None = last
    while visit is not None:
        corners.append(visit.corner)
        visit = visit.before
    corners.reverse()
    return corners
