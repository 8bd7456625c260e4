"""Opening and closing doors. Each game says how much of a turn that takes."""

from __future__ import annotations

from typing import Final

from rollunder.core.awareness import look_around
from rollunder.core.battlefield import ALL, Battlefield
from rollunder.core.errors import Illegal
from rollunder.core.fighter import DEAD, SURRENDERED, Fighter
from rollunder.core.line_of_fire import object_objection
from rollunder.core.objection import Objection
from rollunder.core.objects import metres_from, range_to
from rollunder.core.state import F, State
from rollunder.core.terrain.features import DOOR, Feature

DOOR_REACH: Final = 2
_DOORWAY: Final = 0.05  # metres from a door's line, within which one is on neither side of it


def is_open(battlefield: Battlefield, door: Feature) -> bool:
    return battlefield.door_state(door) == "open"


def reach_objection(battlefield: Battlefield, fighter: Fighter, door: Feature) -> Objection | None:
    metres = range_to(battlefield, door, fighter)
    if metres > DOOR_REACH:
        return Objection("object too far", object=door.name, metres=metres, reach=DOOR_REACH)
    return object_objection(battlefield, fighter, door, False)


def doors_in_reach(battlefield: Battlefield, fighter: Fighter) -> list[Feature]:
    found: list[Feature] = []
    if battlefield.plain:
        return found
    for door in battlefield.terrain.features:
        if door.kind != DOOR:  # doors are listed first
            break
        if not (battlefield.is_destroyed(door) or reach_objection(battlefield, fighter, door)):
            found.append(door)
    return found


def door_objections(
    state: State[F], fighter: Fighter, door: Feature, opening: bool
) -> list[Objection]:
    """Only one who can reach a door learns what state it is in."""
    battlefield = state.battlefield
    out_of_reach = reach_objection(battlefield, fighter, door)
    if out_of_reach is not None:
        return [out_of_reach]
    if battlefield.is_destroyed(door):
        return [Objection("door destroyed", object=door.name)]
    if opening == is_open(battlefield, door):
        return [Objection("door as wanted", object=door.name, state="open" if opening else "shut")]
    if opening:
        locked = battlefield.door_state(door) == "locked"
        return [Objection("door locked", object=door.name)] if locked else []
    return [
        Objection("in the doorway", whom=other.index, object=door.name)
        for other in state.fighters
        if (other.status <= DEAD or other.status == SURRENDERED) and not other.card.hidden
        if metres_from(battlefield, door, other.x, other.y) < _DOORWAY
    ]


def door_in_the_way(
    battlefield: Battlefield, fighter: Fighter, x: float, y: float
) -> Feature | None:
    """The first shut one on the way to a point. A player under fog is told of none."""
    way = None if battlefield.fogged else battlefield.path(fighter.x, fighter.y, x, y, ALL)
    for door in [] if way is None else way.doors:
        if not is_open(battlefield, door):
            return door
    return None


def no_way(
    battlefield: Battlefield, fighter: Fighter, x: float, y: float, logging: bool
) -> Objection:
    """The door is looked for only if someone will read of it."""
    door = door_in_the_way(battlefield, fighter, x, y) if logging else None
    if door is None:
        return Objection("no way", fighter.index)
    return Objection("door in the way", fighter.index, object=door.name)


def worked(battlefield: Battlefield, door: Feature, opening: bool) -> Battlefield:
    """With the door opened or closed. Closing a locked door does not unlock it."""
    if opening == is_open(battlefield, door):
        return battlefield
    return battlefield.with_door(door, "open" if opening else "closed")


def work_door(state: State[F], fighter: Fighter, door: Feature, opening: bool) -> None:
    if state.battlefield.is_destroyed(door):
        raise Illegal(f"{door.name} is destroyed.")
    state.battlefield = worked(state.battlefield, door, opening)
    if state.logging:
        state.tell("door", fighter, thing=door.name, deed="opens" if opening else "closes")
    look_around(state)
