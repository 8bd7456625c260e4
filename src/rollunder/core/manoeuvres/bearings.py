"""Places on open floor, found by their bearing from a foe: nearer, farther, or round its flank."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.battlefield import Battlefield
from rollunder.core.fighter import Fighter
from rollunder.core.manoeuvres.knowledge import Contact
from rollunder.core.manoeuvres.survey import GRAIN, Place, has_room, on_the_grid
from rollunder.core.terrain.segments import TOUCH, length_of

# Each is so much toward the foe, and so much to the left.
_SLANT: Final = 0.7071
AHEAD: Final[list[tuple[float, float]]] = [(1.0, 0.0)]
SLANTING: Final[list[tuple[float, float]]] = [(_SLANT, _SLANT), (_SLANT, -_SLANT)]
ROUND: Final[list[tuple[float, float]]] = [*SLANTING, (0.0, 1.0), (0.0, -1.0)]
BACK: Final[list[tuple[float, float]]] = [(-1.0, 0.0), (-_SLANT, _SLANT), (-_SLANT, -_SLANT)]

_LEEWAY: Final = 0.36  # metres by which keeping to the grid can lengthen a move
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
        x = on_the_grid(fighter.x + dx * ahead - dy * left, GRAIN)
        y = on_the_grid(fighter.y + dy * ahead + dx * left, GRAIN)
        if not battlefield.walled or (
            battlefield.is_clear(fighter.x, fighter.y, x, y)
            and has_room(battlefield.layout(), x, y)
        ):
            places.append(Place(x, y, fighter.x, fighter.y))


def view_from(battlefield: Battlefield, x: float, y: float, contact: Contact) -> i64:
    """0 if the foe is out of sight, and more the less cover it has."""
    if not battlefield.in_sight(x, y, contact.x, contact.y):
        return 0
    return 4 - battlefield.cover(x, y, contact.x, contact.y).level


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
