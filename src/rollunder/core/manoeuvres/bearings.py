"""Places on open floor, found by their bearing from a foe: nearer, farther, or round its flank."""

from __future__ import annotations

import math
from typing import Final

from rollunder.core.battlefield import Battlefield
from rollunder.core.fighter import Fighter
from rollunder.core.manoeuvres.knowledge import Contact
from rollunder.core.manoeuvres.survey import Place, has_room
from rollunder.core.terrain.segments import TOUCH, length_of

# Each is so much toward the foe, and so much to the left.
_SLANT: Final = 0.7071
AHEAD: Final[list[tuple[float, float]]] = [(1.0, 0.0)]
ROUND: Final[list[tuple[float, float]]] = [
    (_SLANT, _SLANT),
    (_SLANT, -_SLANT),
    (0.0, 1.0),
    (0.0, -1.0),
]
BACK: Final[list[tuple[float, float]]] = [(-1.0, 0.0), (-_SLANT, _SLANT), (-_SLANT, -_SLANT)]

_GRAIN: Final = 0.5  # metres; on so coarse a grid, the same lines come up fight after fight
_LEEWAY: Final = 0.36  # by which that can lengthen a move
_LEASH: Final = 12.0


def add_steps(
    places: list[Place],
    battlefield: Battlefield,
    fighter: Fighter,
    contact: Contact,
    bearings: list[tuple[float, float]],
    metres: float,
) -> None:
    """Adds a place no more than so many metres off on each bearing, unless a wall is in the way."""
    scale = (metres - _LEEWAY) / max(contact.metres, TOUCH)
    dx, dy = (contact.x - fighter.x) * scale, (contact.y - fighter.y) * scale
    if metres < 1:
        return
    for ahead, left in bearings:
        x = _on_the_grid(fighter.x + dx * ahead - dy * left)
        y = _on_the_grid(fighter.y + dy * ahead + dx * left)
        if not battlefield.walled or (
            battlefield.is_clear(fighter.x, fighter.y, x, y)
            and has_room(battlefield.layout(), x, y)
        ):
            places.append(Place(x, y, fighter.x, fighter.y))


def _on_the_grid(metres: float) -> float:
    return float(math.floor(metres / _GRAIN + 0.5)) * _GRAIN


def is_too_far_back(battlefield: Battlefield, fighter: Fighter, x: float, y: float) -> bool:
    """One who gave ground for ever on an endless floor could never be brought to blows.

    So it falls back only to within some metres of where it began, or toward there. Sides that
    the simulator has lined up began about the origin.
    """
    home = fighter.card.home
    home_x, home_y = (0.0, 0.0) if home is None else (home.x, home.y)
    leash = _LEASH + battlefield.distance / 2 if home is None else _LEASH
    then = length_of(x - home_x, y - home_y)
    return then > leash and then > length_of(fighter.x - home_x, fighter.y - home_y)
