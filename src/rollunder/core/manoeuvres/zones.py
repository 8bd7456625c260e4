"""The way into a zone."""

from __future__ import annotations

from typing import Final

from rollunder.core.battlefield import UNLOCKED, Battlefield, Spot
from rollunder.core.fighter import Fighter
from rollunder.core.manoeuvres.survey import survey_of
from rollunder.core.terrain.features import Zone
from rollunder.core.terrain.paths import Path
from rollunder.core.terrain.places import centimetres
from rollunder.core.terrain.segments import length_of, segments_along

_INSIDE: Final[list[float]] = [0.8, 0.25]  # metres from an edge. The second is for a narrow zone
_APART: Final = 1.5
_MOST_TO_AN_EDGE: Final = 8
_WAYS_COMPARED: Final = 4


def way_into(battlefield: Battlefield, fighter: Fighter, zones: list[Zone]) -> Path | None:
    """A short one into any of them, through unlocked doors."""
    doorsteps = [spot for zone in zones for spot in _just_inside(battlefield, zone)]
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


def _just_inside(battlefield: Battlefield, zone: Zone) -> list[Spot]:
    survey = survey_of(battlefield.layout())
    spots = survey.just_inside.get(zone.index)
    if spots is None:
        spots = []
        for depth in _INSIDE:
            spots = spots or _along_the_edges(battlefield, zone, depth)
        survey.just_inside[zone.index] = spots
    return spots


def _along_the_edges(battlefield: Battlefield, zone: Zone, depth: float) -> list[Spot]:
    barriers, spots = battlefield.layout().barriers, list[Spot]()
    for edge in segments_along(zone.outline + zone.outline[:1], zone.index, True):
        count = max(1, min(int(edge.length / _APART), _MOST_TO_AN_EDGE))
        for step in range(count):
            along = (float(step) + 0.5) * edge.length / float(count)
            for left in (depth, -depth):
                x = centimetres(edge.x1 + edge.dx * along - edge.dy * left)
                y = centimetres(edge.y1 + edge.dy * along + edge.dx * left)
                if zone.holds(x, y) and not barriers.near(x, y, depth / 2):
                    spots.append(Spot(x, y))
    return spots
