"""What stands between an attacker and its target, and what that does to the attack."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.battlefield import Battlefield
from rollunder.core.fighter import Fighter
from rollunder.core.objection import Objection
from rollunder.core.objects import called, face_of
from rollunder.core.terrain.features import WINDOW, Feature

FIRING_BLIND: Final = -30  # through something, at a target that is not seen


def between(battlefield: Battlefield, one: Fighter, other: Fighter) -> list[Feature]:
    """The walls, shut doors and windows on the line, nearest first."""
    return battlefield.in_the_way(one.x, one.y, other.x, other.y)


def hiding(things: list[Feature]) -> Feature | None:
    """The first that stops sight. It is itself in sight, so naming it gives nothing away."""
    for thing in things:
        if thing.kind != WINDOW:
            return thing
    return None


def sight_objection(battlefield: Battlefield, one: Fighter, other: Fighter) -> Objection | None:
    if battlefield.sees(one, other):
        return None
    thing = hiding(between(battlefield, one, other))
    return Objection("not in sight", whom=other.index, thing=called(thing) if thing else "a wall")


def barrier_objection(battlefield: Battlefield, one: Fighter, other: Fighter) -> Objection | None:
    """To a blow or a cone, which even a window stops."""
    things = between(battlefield, one, other)
    return Objection("shielded", whom=other.index, thing=called(things[0])) if things else None


def through_objection(battlefield: Battlefield, one: Fighter, other: Fighter) -> Objection | None:
    """To a shot `through` one door or wall, which must have armor."""
    things = between(battlefield, one, other)
    thing = hiding(things)
    if thing is None:
        return None
    if thing.armor < 0:
        return Objection("cannot be shot through", thing=called(thing))
    if len(things) > 1:
        return Objection("too much in the way", whom=other.index, thing=called(things[0]))
    return None


def shot_through(
    battlefield: Battlefield, one: Fighter, other: Fighter, through: bool
) -> list[Feature]:
    """What a shot meets on its way. It goes through windows without being told to."""
    things = between(battlefield, one, other)
    return things if through or hiding(things) is None else []


def armor_before(battlefield: Battlefield, fighter: Fighter, feature: Feature) -> i64:
    """That of the windows which a shot goes through on its way to an object."""
    face = face_of(battlefield, feature, fighter.x, fighter.y)
    things = battlefield.in_the_way(fighter.x, fighter.y, face.x, face.y)
    return sum([max(0, thing.armor) for thing in things if thing.kind == WINDOW])


def object_objection(
    battlefield: Battlefield, fighter: Fighter, feature: Feature, passes_windows: bool
) -> Objection | None:
    """To attacking or handling a feature that is behind another."""
    face = face_of(battlefield, feature, fighter.x, fighter.y)
    for thing in battlefield.in_the_way(fighter.x, fighter.y, face.x, face.y):
        if thing is not feature and not (passes_windows and thing.kind == WINDOW):
            return Objection("object behind", object=feature.name, thing=called(thing))
    return None
