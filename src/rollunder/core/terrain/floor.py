"""Places spread over a map's floor, by which a searcher keeps track of where it has looked."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.terrain.boxes import Box
from rollunder.core.terrain.features import DOOR, Feature
from rollunder.core.terrain.paths import Pathfinder
from rollunder.core.terrain.segments import length_of
from rollunder.core.terrain.spot import Spot

NOWHERE: Final = -1  # in place of a place's index

_LEAST_STEP: Final = 2.0  # metres between places
_MOST_ACROSS: Final = 48  # places along the map's longer side
_MOST_DOORS: Final = 250  # that get a place on each side, so that no closet is passed over
_BY_A_DOOR: Final = 0.5  # metres
_STEPS_SEEN: Final = 8  # how far off a place can be seen to be empty
_WAYS_COMPARED: Final = 6
_A_HALT: Final = 10.0  # metres of walking that stopping to look is reckoned to cost
_MOST_KEPT: Final = 20_000


@final
class Floor:
    """A set of its `places` is a whole number, with a bit for each."""

    def __init__(self, features: list[Feature], tree: Box, pathfinder: Pathfinder) -> None:
        self._tree = tree
        self._pathfinder = pathfinder
        self._all_shut = b"\1" * len(features)
        step = max(_LEAST_STEP, 2 * max(tree.half_width, tree.half_height) / _MOST_ACROSS)
        self._range = step * _STEPS_SEEN
        places = _beside_doors(features) + _lattice(tree, step)
        self.places = [place for place in places if not tree.near(place.x, place.y, 0.05)]
        self._views: dict[tuple[float, float, bytes], int] = {}
        self._choices: dict[tuple[float, float, int, bytes], tuple[int, int]] = {}

    def in_view(self, x: float, y: float, shut: bytes) -> int:
        """The places near a point with no wall between, nor any gate that is `shut`."""
        view = self._views.get((x, y, shut))
        if view is None:
            view = 0
            for index, place in enumerate(self.places):
                near = length_of(place.x - x, place.y - y) <= self._range
                if near and not self._tree.stops(x, y, place.x, place.y, shut):
                    view |= 1 << index
            if len(self._views) >= _MOST_KEPT:
                self._views = {}
            self._views[x, y, shut] = view
        return view

    def next_place(self, x: float, y: float, done: int, locked: bytes) -> tuple[int, int]:
        """A near place that is not `done`, or NOWHERE; and `done` with those found walled off."""
        choice = self._choices.get((x, y, done, locked))
        if choice is None:
            if len(self._choices) >= _MOST_KEPT:
                self._choices = {}
            choice = self._choices[x, y, done, locked] = self._choose(x, y, done, locked)
        return choice

    def _choose(self, x: float, y: float, done: int, locked: bytes) -> tuple[int, int]:
        """Of the nearest few that are out of each other's view, the one that shows most soonest."""
        best, most, passed_over = NOWHERE, 0.0, done
        compared: i64 = 0
        away = [length_of(one.x - x, one.y - y) for one in self.places]
        for index in sorted(range(len(away)), key=away.__getitem__):
            if compared == _WAYS_COMPARED:
                break
            if passed_over >> index & 1:
                continue
            place = self.places[index]
            view = self.in_view(place.x, place.y, self._all_shut)
            passed_over |= view
            news = float((view & ~done).bit_count())
            if best != NOWHERE and news / (away[index] + _A_HALT) < most:  # noqa: SIM102
                if self._are_joined(self.places[best], place, locked):
                    compared += 1  # it would lose, even if the way were straight
                    continue
            path = self._pathfinder.path(x, y, place.x, place.y, locked, locked)
            if path is None:
                done |= view
                continue
            compared += 1
            worth = news / (path.length + _A_HALT)
            if worth > most:
                best, most = index, worth
        return best, done

    def _are_joined(self, one: Spot, other: Spot, locked: bytes) -> bool:
        """A way between two of the places is likely to be remembered."""
        return self._pathfinder.path(one.x, one.y, other.x, other.y, locked, locked) is not None


def _lattice(tree: Box, step: float) -> list[Spot]:
    """It reaches past the walls, and is set a little askew of the round figures that they have."""
    across, up = int(tree.half_width / step) + 1, int(tree.half_height / step) + 1
    return [
        Spot(round(tree.x + 0.37 + column * step, 2), round(tree.y + 0.41 + row * step, 2))
        for column in range(-across, across + 1)
        for row in range(-up, up + 1)
    ]


def _beside_doors(features: list[Feature]) -> list[Spot]:
    places: list[Spot] = []
    for door in features[:_MOST_DOORS]:
        if door.kind == DOOR:
            for leaf in door.segments()[:1]:
                x, y = (leaf.x1 + leaf.x2) / 2, (leaf.y1 + leaf.y2) / 2
                for aside in (_BY_A_DOOR, -_BY_A_DOOR):
                    places.append(
                        Spot(round(x - leaf.dy * aside, 2), round(y + leaf.dx * aside, 2))
                    )
    return places
