"""The way into a zone."""

from __future__ import annotations

from typing import Final

from rollunder.core.battlefield import NO_WAY, UNLOCKED, Battlefield, Spot
from rollunder.core.fighter import Fighter
from rollunder.core.manoeuvres.survey import survey_of
from rollunder.core.terrain.features import Zone
from rollunder.core.terrain.paths import Path
from rollunder.core.terrain.places import centimetres
from rollunder.core.terrain.segments import length_of

_DEPTHS: Final[list[float]] = [0.8, 0.25]  # metres from an edge. The second is for a narrow zone
_APART: Final = 1.5
_MOST_TO_AN_EDGE: Final = 8
_WAYS_COMPARED: Final = 4


def way_into(battlefield: Battlefield, fighter: Fighter, zones: list[Zone]) -> Path | None:
    """A short one into any of them, through unlocked doors."""
    doorsteps = [spot for zone in zones for spot in beside_the_edges(battlefield, zone, True)]
    away = [(length_of(at.x - fighter.x, at.y - fighter.y), n) for n, at in enumerate(doorsteps)]
    best: Path | None = None
    compared = 0
    for least, index in sorted(away):
        if compared == _WAYS_COMPARED or (best is not None and least >= best.length):
            break
        spot = doorsteps[index]
        path = battlefield.path(fighter.x, fighter.y, spot.x, spot.y, UNLOCKED)
        if path is not None:
            compared += 1
            if best is None or path.length < best.length:
                best = path
    return best


def metres_to(zones: list[Zone], x: float, y: float) -> float:
    """To the nearest of them, in a straight line."""
    least = NO_WAY
    for zone in zones:
        if zone.holds(x, y):
            return 0.0
        for edge in zone.edges:
            least = min(least, edge.distance_to(x, y))
    return least


def beside_the_edges(battlefield: Battlefield, zone: Zone, inside: bool) -> list[Spot]:
    """Places all along its outline, just inside it or just outside."""
    survey, key = survey_of(battlefield.layout()), 2 * int(zone.index) + int(inside)
    spots = survey.beside_zones.get(key)
    if spots is None:
        spots = []
        for depth in _DEPTHS:
            spots = spots or _at_depth(battlefield, zone, inside, depth)
        survey.beside_zones[key] = spots
    return spots


def _at_depth(battlefield: Battlefield, zone: Zone, inside: bool, depth: float) -> list[Spot]:
    barriers, spots = battlefield.layout().barriers, list[Spot]()
    for edge in zone.edges:
        count = max(1, min(int(edge.length / _APART), _MOST_TO_AN_EDGE))
        for step in range(count):
            along = (float(step) + 0.5) * edge.length / float(count)
            for left in (depth, -depth):
                x = centimetres(edge.x1 + edge.dx * along - edge.dy * left)
                y = centimetres(edge.y1 + edge.dy * along + edge.dx * left)
                if zone.holds(x, y) == inside and not barriers.near(x, y, depth / 2):
                    spots.append(Spot(x, y))
    return spots
