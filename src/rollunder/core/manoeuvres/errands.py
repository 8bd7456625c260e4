"""The way to a point, and to where a fighter's duty stations it."""

from __future__ import annotations

from typing import Final

from rollunder.core.battlefield import UNLOCKED, Spot
from rollunder.core.fighter import Fighter
from rollunder.core.manoeuvres.duty import Duty, Station
from rollunder.core.manoeuvres.hazards import is_hazardous
from rollunder.core.manoeuvres.judge import Judge
from rollunder.core.manoeuvres.knowledge import Contact
from rollunder.core.manoeuvres.zones import way_into
from rollunder.core.seeking import Errand, past_doors
from rollunder.core.state import F, State
from rollunder.core.terrain.places import centimetres
from rollunder.core.terrain.segments import length_of

IN_REACH: Final = 2.0  # metres
SHORT_OF_A_FOE: Final = 1.5
_BY_A_WARD: Final = 2.5
_AT_ITS_POST: Final = 1.5


def toward(state: State[F], fighter: Fighter, x: float, y: float, short: float) -> Errand | None:
    """To so many metres `short` of a point, but round the last corner. None if it is there."""
    path = state.battlefield.path(fighter.x, fighter.y, x, y, UNLOCKED)
    if path is None:
        return None
    metres = max(path.length - min(short, max(0.0, path.last_leg - 0.1)), past_doors(path))
    return Errand(path, metres) if metres > 0.3 else None


def to_its_station(
    state: State[F],
    fighter: Fighter,
    judge: Judge,
    duty: Duty,
    station: Station,
    contacts: list[Contact],
) -> Errand | None:
    """The way to it, for one who is not there. One with no gun meets whoever intrudes."""
    if not (duty.escapes or duty.hides or duty.keeps_away or judge.shoots(fighter)):
        for contact in contacts:
            if contact.seen and station.holds(contact.x, contact.y, IN_REACH):
                is_near = contact.metres <= IN_REACH
                return (
                    None
                    if is_near
                    else toward(state, fighter, contact.x, contact.y, SHORT_OF_A_FOE)
                )
    point, is_there = station.point, station.holds(fighter.x, fighter.y)
    if point is None:
        path = None if is_there else way_into(state.battlefield, fighter, station.zones)
        return None if path is None else Errand(path, path.length)
    if duty.ward is not None:
        return None if is_there else _screen(state, fighter, point, contacts)
    all_quiet = not contacts and length_of(point.x - fighter.x, point.y - fighter.y) > _AT_ITS_POST
    if is_there and not (all_quiet and not is_hazardous(state, fighter, point.x, point.y)):
        return None
    return toward(state, fighter, point.x, point.y, 0.0)


def _screen(
    state: State[F], fighter: Fighter, ward: Spot, contacts: list[Contact]
) -> Errand | None:
    """To just before the ward, on the side of the nearest foe."""
    if contacts:
        dx, dy = contacts[0].x - ward.x, contacts[0].y - ward.y
        share = min(0.5, _BY_A_WARD / max(length_of(dx, dy), 1.0))
        x, y = centimetres(ward.x + dx * share), centimetres(ward.y + dy * share)
        before = state.battlefield.stopped(ward.x, ward.y, x, y)
        return toward(state, fighter, before.x, before.y, 0.0)
    return toward(state, fighter, ward.x, ward.y, _BY_A_WARD)
