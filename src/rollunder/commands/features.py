"""Reading the name of a door, window, obstacle or wall. Only `known_features` are ever offered."""

from __future__ import annotations

from typing import Any

from rollunder.commands.command import Command
from rollunder.core.errors import Illegal
from rollunder.core.line_of_fire import between, object_objection
from rollunder.core.objects import is_breakable, require_breakable
from rollunder.core.terrain.features import DOOR, Feature
from rollunder.core.terrain_words import TERRAIN_OBJECTIONS


def known_doors(command: Command[Any, Any]) -> list[Feature]:
    return [feature for feature in command.known_features() if feature.kind == DOOR]


def read_door(command: Command[Any, Any]) -> Feature:
    doors = known_doors(command)
    if not doors:
        raise Illegal("There is no door here.")
    names = [door.name for door in doors]
    if not command.exact(names)[1]:
        command.accept("the")
    return doors[command.name(names, "door")]


def _in_full(command: Command[Any, Any], longer_than: int) -> Feature | None:
    features = command.known_features()
    at, length = command.exact([feature.name for feature in features])
    if length <= longer_than:
        return None
    del command.tokens[:length]
    return features[at]


def read_object(command: Command[Any, Any]) -> Feature | None:
    """An attack's target, if an object's whole name comes next. A fighter's name wins a tie."""
    feature = _in_full(command, command.exact([other.name for other in command.roster()])[1])
    battlefield = command.state.battlefield
    if feature is None or is_breakable(battlefield, feature):
        return feature
    # A player is not told what has become of it out of sight.
    unseen = command.by_player and object_objection(battlefield, command.actor, feature, True)
    if unseen:
        raise Illegal(command.voice.objection(unseen, TERRAIN_OBJECTIONS))
    require_breakable(battlefield, feature)
    return feature


def read_through(command: Command[Any, Any], targets: list[int]) -> bool:
    """Take `through` if it comes next. What the shot goes through may be named after it."""
    if not command.accept("through"):
        return False
    named, state = _in_full(command, 0), command.state
    for target in (state.fighters[index] for index in targets if index >= 0):
        if named is not None and named not in between(state.battlefield, command.actor, target):
            raise Illegal(f"{named.name} is not between {command.actor.name} and {target.name}.")
    return True
