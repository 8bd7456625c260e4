"""Attacks on a door, window or obstacle. Its armor is a threshold that never wears."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.core.formula import Formula
from rollunder.core.line_of_fire import armor_before
from rollunder.core.objects import face_of, harm_object, is_breakable
from rollunder.core.terrain.features import Feature
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import Weapon


def at_object(state: State, fighter: Fighter, act: Act, feature: Feature) -> Act:
    """That attack, aimed at the object."""
    details = act.details().copy()
    face = face_of(state.battlefield, feature, fighter.x, fighter.y)
    details.feature = feature.name
    details.point = [face.x, face.y]
    return act.remade(NOBODY, details)


def object_of(state: State, act: Act) -> Feature | None:
    """The object that an attack is aimed at, while it is there to be attacked."""
    name = act.details().feature
    found = state.battlefield.terrain.feature_named(name) if name else None
    return found if found is not None and is_breakable(state.battlefield, found) else None


def object_named(act: Act) -> dict[str, str]:
    """For the event that tells of an attack."""
    name = act.details().feature
    return {"thing": name} if name else {}


def strike_object(
    state: State, attacker: Fighter, feature: Feature, weapon: Weapon, dice: Formula
) -> None:
    """One round, fragment, concussion or blow."""
    if state.battlefield.is_destroyed(feature):
        return
    bonus: i64 = attacker.damage_bonus if weapon.is_for_hand_fighting() else 0
    damage = state.dice.throw("damage", attacker, dice) + bonus
    armor = max(0, feature.armor)
    armor += armor_before(state.battlefield, attacker, feature) if weapon.is_gun() else 0
    harm_object(state, attacker, feature, damage, armor, weapon.is_gun())
