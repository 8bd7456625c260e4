"""What walls, windows and zones do to an attack. On open ground, callers do not ask."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core import line_of_fire
from rollunder.core.conditions import in_zones
from rollunder.core.fighter import NOBODY, UP
from rollunder.core.objection import Objection
from rollunder.core.terrain.features import Feature
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon
from rollunder.games.eclipse_phase.rules.words import RIVALS


def is_shot(weapon: Weapon) -> bool:
    """It fires something that can go through a window, unlike a blast or a cone."""
    return weapon.verb == "shoot" and not (weapon.cone or weapon.explodes)


def line_objection(
    state: State, attack: DeclaredAttack, weapon: Weapon, defender: Fighter
) -> Objection | None:
    """A grenade may be thrown at someone behind a window, and stops there."""
    battlefield, attacker = state.battlefield, state.fighters[attack.actor]
    if attack.through:
        return line_of_fire.through_objection(battlefield, attacker, defender)
    unseen = line_of_fire.sight_objection(battlefield, attacker, defender)
    if unseen is not None:
        if "indirect" not in attack.words or not (is_shot(weapon) or weapon.explodes):
            return unseen
        spotted = _is_spotted(state, attacker, defender)
        return None if spotted else Objection("no spotter", attacker.index, defender.index)
    from_afar = is_shot(weapon) or weapon.explodes or (weapon.psi and not weapon.by_touch)
    if from_afar or attack.charge:  # a charge goes by the way round
        return None
    return line_of_fire.barrier_objection(battlefield, attacker, defender)


def _is_spotted(state: State, attacker: Fighter, defender: Fighter) -> bool:
    team = state.team(attacker.side)
    for ally in state.fighters:
        watching = state.team(ally.side) == team and ally.status == UP and not ally.unaware
        if watching and state.battlefield.sees(ally, defender):
            return True
    return False


def barriers(
    state: State, attack: DeclaredAttack, weapon: Weapon, defender: Fighter
) -> list[Feature] | None:
    """What a shot goes through, each adding twice its armor to the defender's."""
    if state.battlefield.plain or not is_shot(weapon):
        return None
    attacker = state.fighters[attack.actor]
    return line_of_fire.shot_through(state.battlefield, attacker, defender, attack.through)


def words_against(state: State, attack: DeclaredAttack, target: i64) -> tuple[str, ...]:
    """The attack's modifier words, with the conditions of the zones that its target is in."""
    words, battlefield = attack.words, state.battlefield
    if not battlefield.zoned:
        return words
    x = attack.x if target == NOBODY else state.fighters[target].x
    y = attack.y if target == NOBODY else state.fighters[target].y
    stated = tuple([word for word in words if word not in state.conditions])
    lifted = attack.lifted + tuple([word for word in state.conditions if word not in words])
    return in_zones(battlefield, x, y, words, stated, lifted, RIVALS)
