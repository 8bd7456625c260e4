"""Attacks on a door, window or obstacle. It stands still, so there is no defense."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.core.line_of_fire import armor_before, object_objection
from rollunder.core.objection import Objection
from rollunder.core.objects import face_of, harm_object, require_breakable
from rollunder.core.terrain.features import Feature
from rollunder.games.eclipse_phase.rules import hit
from rollunder.games.eclipse_phase.rules.armor import pierced
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack, distance
from rollunder.games.eclipse_phase.rules.obstruction import is_shot
from rollunder.games.eclipse_phase.rules.outcome import Outcome
from rollunder.games.eclipse_phase.rules.reach import REACH
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import AUTO, Weapon


def aim_at_object(state: State, attack: DeclaredAttack, feature: Feature) -> None:
    attacker = state.fighters[attack.actor]
    face = face_of(state.battlefield, feature, attacker.x, attacker.y)
    attack.targets = [NOBODY]
    attack.feature = feature.index
    attack.x = face.x
    attack.y = face.y


def object_of(state: State, attack: DeclaredAttack) -> Feature:
    return state.battlefield.terrain.features[attack.feature]


def harms_objects(weapon: Weapon) -> bool:
    """Stunners and agonizers do not."""
    stunner = weapon.beam and weapon.shock
    return not (weapon.psi or weapon.harmless or stunner or "agonizer" in weapon.name.lower())


def refuse_nonsense_on_object(state: State, attack: DeclaredAttack) -> None:
    require_breakable(state.battlefield, object_of(state, attack))
    for index in [attack.weapon, *attack.others]:
        weapon = state.fighters[attack.actor].sheet.weapons[index]
        if not harms_objects(weapon):
            raise Illegal(f"The {weapon.name} has no effect on an object.")
    if attack.fuse:
        raise Illegal("A grenade on a timer is thrown at a fighter or a point, not at an object.")
    tricks = attack.purpose or attack.charge or attack.concentrate or attack.through
    if tricks or attack.then or attack.caught:
        raise Illegal("An attack on an object has no other target, and no trick but aim or sawing.")


def objection_to_reaching(state: State, attack: DeclaredAttack, weapon: Weapon) -> Objection | None:
    attacker, feature = state.fighters[attack.actor], object_of(state, attack)
    metres = distance(state, attack, attacker, NOBODY)
    behind = object_objection(state.battlefield, attacker, feature, is_shot(weapon))
    if behind is None and weapon.melee and metres > REACH:
        return Objection("object too far", object=feature.name, metres=metres, reach=REACH)
    return behind


def hit_object(state: State, attack: DeclaredAttack, weapon: Weapon, outcome: Outcome) -> bool:
    """Says whether the attack hit."""
    if not outcome.hit:
        return False
    attacker = state.fighters[attack.actor]
    tens = hit.extra_dice(state, attack, weapon, True, NOBODY)
    value = hit.damage_value(state, attacker, weapon, tens, attack.mode == AUTO).total
    harm(state, attack, weapon, value, outcome)
    return True


def harm(
    state: State, attack: DeclaredAttack, weapon: Weapon, value: i64, outcome: Outcome
) -> None:
    """The margin and a critical count as they do against a fighter."""
    attacker, feature = state.fighters[attack.actor], object_of(state, attack)
    armor = max(0, feature.armor)
    armor += 2 * armor_before(state.battlefield, attacker, feature) if is_shot(weapon) else 0
    armor *= 2 if weapon.doubles_armor else 1
    armor = 0 if outcome.critical else pierced(armor, weapon.ap - (3 if attack.sawing else 0))
    value += hit.margin_bonus(weapon, outcome.margin)
    shot = weapon.ranged and not weapon.explodes
    harm_object(state, attacker, feature, value, armor, shot)
