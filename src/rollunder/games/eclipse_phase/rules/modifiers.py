"""The target numbers of an attack and of its defense. Nothing here changes anything."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import DEAD, NOBODY, STUNNED
from rollunder.core.hazard_rules import ATTACKS, DEFENSE
from rollunder.core.line_of_fire import FIRING_BLIND
from rollunder.core.objects import NO_FEATURE
from rollunder.games.eclipse_phase.rules.check import (
    Check,
    add_those_on,
    add_weight,
    add_wounds,
    bare_check,
    new_check,
)
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack, distance
from rollunder.games.eclipse_phase.rules.fighter import ANYONE, BODY_GUARDED, MIND_GUARDED, Fighter
from rollunder.games.eclipse_phase.rules.obstruction import words_against
from rollunder.games.eclipse_phase.rules.reach import band_at, is_running
from rollunder.games.eclipse_phase.rules.skills import Rating
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import SEMI, Weapon

POINT_BLANK: Final = 2
CALLED_SHOT: Final = -10
CLOSE_PSI: Final = 5
QUICK_AIM: Final = 10
FIRING_AT_A_RUN: Final = -20
BEHIND_COVER: Final = -10
EACH_COVER: Final = -10  # for minor, moderate and major
PRONE_COUNTS_FROM: Final = 10  # metres
_FULL_DEFENSE: Final = 30


def attack_check(
    state: State, attack: DeclaredAttack, weapon: Weapon, target: i64, number: i64, after_miss: bool
) -> Check:
    """`number` counts the attacks of one action from 0. `after_miss`: a beam has just missed."""
    attacker = state.fighters[attack.actor]
    if attack.free and state.rules.suppression_is_action:
        check = bare_check(state, weapon.skill)
        add_wounds(check, attacker)
        add_weight(check, state, attacker)
        add_range(check, state, attacker, weapon, distance(state, attack, attacker, target))
        return check.capped(state.rules)
    check = add_those_on(new_check(state, attacker, weapon.skill), attacker, ATTACKS)
    if weapon.ranged:
        _add_ranged(check, state, attack, attacker, weapon, target)
        if number:
            _add_later_attack(check, state, attack, weapon, target, number, after_miss)
    elif weapon.melee:
        _add_melee(check, state, attack, attacker, weapon, target)
    elif weapon.close:
        check.add("range", -10 * max(0, distance(state, attack, attacker, target) - CLOSE_PSI))
    if target != NOBODY:
        _add_target(check, state, attacker, weapon, state.fighters[target])
    if attack.aim or attacker.aimed or attacker.full_aim != NOBODY:
        _add_aim(check, state, attack, attacker, weapon, target)
    if weapon.smartlink:
        check.add("smartlink", 10)
    if weapon.modifier:
        check.add(weapon.modifier_source, weapon.modifier)
    if attack.purpose or attack.words or attack.bonus or not state.battlefield.plain:
        _add_situation(check, state, attack, target)
    return check.capped(state.rules)


def add_range(check: Check, state: State, attacker: Fighter, weapon: Weapon, metres: i64) -> None:
    if metres <= POINT_BLANK:
        check.add("point blank", 10)
    band = band_at(state, attacker, weapon, metres)
    if band and not weapon.ignores_range:
        check.add("range", -10 * min(3, band))


def _add_ranged(
    check: Check,
    state: State,
    attack: DeclaredAttack,
    attacker: Fighter,
    weapon: Weapon,
    target: i64,
) -> None:
    metres = distance(state, attack, attacker, target)
    add_range(check, state, attacker, weapon, metres)
    plain = state.battlefield.plain
    if attacker.cover:
        check.add("behind cover", BEHIND_COVER)
    elif not plain:
        _add_own_cover(check, state, attack, attacker, target)
    if attack.running or is_running(state, attacker):
        check.add("running", FIRING_AT_A_RUN)
    if target == NOBODY:
        return
    defender = state.fighters[target]
    if not plain:
        _add_terrain(check, state, attack, attacker, defender)
    elif defender.cover:
        check.add("target's cover", EACH_COVER * defender.cover)
    if defender.prone and metres >= PRONE_COUNTS_FROM:
        check.add("target prone", -10)
    if weapon.zeroes and attacker.zeroed == target:
        check.add("zeroed in", 10)


def _add_own_cover(
    check: Check, state: State, attack: DeclaredAttack, attacker: Fighter, target: i64
) -> None:
    """An attacker is behind cover if the terrain would give it any from its target."""
    x = attack.x if target == NOBODY else state.fighters[target].x
    y = attack.y if target == NOBODY else state.fighters[target].y
    if attack.feature == NO_FEATURE and state.battlefield.cover(x, y, attacker.x, attacker.y).level:
        check.add("behind cover", BEHIND_COVER)


def _add_terrain(
    check: Check, state: State, attack: DeclaredAttack, attacker: Fighter, defender: Fighter
) -> None:
    """The best cover counts, whether it is the terrain's or the defender's stated own."""
    cover = state.battlefield.cover(attacker.x, attacker.y, defender.x, defender.y)
    if cover.level > defender.cover:
        source = f"target's cover ({cover.source})" if state.logging else ""
        check.add(source, EACH_COVER * cover.level)
    elif defender.cover:
        check.add("target's cover", EACH_COVER * defender.cover)
    # Each of those two words is the same -30 already.
    unaided = attack.through and "indirect" not in attack.words and "blind" not in attack.words
    if unaided and not state.battlefield.sees(attacker, defender):
        check.add("firing blind", FIRING_BLIND)


def beam_tricks(state: State, weapon: Weapon) -> bool:
    """Whether it can sweep and concentrate, on semi-auto."""
    return weapon.beam and not (weapon.pulse and state.rules.strict_tricks)


def _add_later_attack(
    check: Check,
    state: State,
    attack: DeclaredAttack,
    weapon: Weapon,
    target: i64,
    number: i64,
    after_miss: bool,
) -> None:
    if attack.others:
        check.add("several weapons", -20 * number)
        return
    rules = state.rules
    if rules.switch_target and target not in attack.targets:
        check.add("new target", rules.switch_target)
    sweeps = after_miss and attack.mode == SEMI and beam_tricks(state, weapon)
    if sweeps and (target in attack.targets or not rules.strict_tricks):
        check.add("sweeping fire", 10)


def _add_melee(
    check: Check,
    state: State,
    attack: DeclaredAttack,
    attacker: Fighter,
    weapon: Weapon,
    target: i64,
) -> None:
    if attack.charge:
        check.add("charge", -10)
    elif attack.running or is_running(state, attacker):
        check.add("running", -10)
    check.add("several targets", -20 * (len(attack.targets) - 1))
    if weapon.reach and target != NOBODY and not has_reach(state.fighters[target]):
        check.add("reach", 10)
    if attacker.sheet.weapons[attack.weapon].by_touch and "touch" not in attack.words:
        check.add("touch", state.rules.modifiers["touch"])


def _add_target(
    check: Check, state: State, attacker: Fighter, weapon: Weapon, defender: Fighter
) -> None:
    if defender.sheet.size:
        check.add("target's size", defender.sheet.size)
    if defender.charging and (
        not state.rules.strict_tricks or (weapon.melee and attacker.delaying)
    ):
        check.add("target charging", 20)


def _add_aim(
    check: Check,
    state: State,
    attack: DeclaredAttack,
    attacker: Fighter,
    weapon: Weapon,
    target: i64,
) -> None:
    if attack.free or (state.rules.strict_tricks and not weapon.ranged):
        return
    if attacker.full_aim == ANYONE or (attacker.full_aim == target and target != NOBODY):
        check.add("full aim", 30)
    elif attack.aim or attacker.aimed:
        check.add("aim", QUICK_AIM)


def _add_situation(check: Check, state: State, attack: DeclaredAttack, target: i64) -> None:
    if attack.called():
        check.add("called shot", CALLED_SHOT)
    for word in words_against(state, attack, target):
        check.add(word, state.rules.modifiers.get(word, 0))
    if attack.bonus:
        check.add("referee", attack.bonus)


def _in_hand(fighter: Fighter, weapon: Weapon) -> bool:
    return weapon.melee and not weapon.implicit and weapon.name not in fighter.dropped


def has_reach(fighter: Fighter) -> bool:
    """A defender counts any weapon that it carries."""
    return any(weapon.reach and _in_hand(fighter, weapon) for weapon in fighter.sheet.weapons)


def defends(attack: DeclaredAttack, defender: Fighter) -> bool:
    """One who is stunned, out or surprised does not roll."""
    helpless = STUNNED <= defender.status <= DEAD
    return not (helpless or defender.surprised or attack.surprise or attack.fuse > 0)


def defense_check(state: State, defender: Fighter, weapon: Weapon) -> Check:
    """Against an attack with that weapon."""
    if weapon.psi:
        return add_those_on(_psi_defense(state, defender), defender, DEFENSE).capped(state.rules)
    if weapon.ranged:
        return add_those_on(_dodge(state, defender, True), defender, DEFENSE).capped(state.rules)
    check = _dodge(state, defender, False)
    skill = _blocking_skill(defender)
    if skill is not None:
        block = new_check(state, defender, skill)
        block.add("extra weapons", 10 * min(3, defender.extra_blades))
        if defender.guard == BODY_GUARDED and state.rules.defense_is_action:
            block.add("full defense", _FULL_DEFENSE)
        if block.total > check.total or not defender.sheet.may_dodge:
            check = block
    if not weapon.reach and has_reach(defender):
        check.add("reach", 10)
    return add_those_on(check, defender, DEFENSE).capped(state.rules)


def _dodge(state: State, defender: Fighter, halved: bool) -> Check:
    sheet = defender.sheet
    if defender.guard != BODY_GUARDED:
        return new_check(state, defender, sheet.half_fray if halved else sheet.fray)
    skill = sheet.abilities.skill(defender.guard_skill) if defender.guard_skill else sheet.fray
    check = new_check(state, defender, skill.halved() if halved else skill)
    check.add("full defense", _FULL_DEFENSE)
    return check


def _blocking_skill(defender: Fighter) -> Rating | None:
    best: Rating | None = None
    for weapon in defender.sheet.weapons:
        if _in_hand(defender, weapon) and (best is None or weapon.skill.total > best.total):
            best = weapon.skill
    return best if defender.sheet.may_block else None


def _psi_defense(state: State, defender: Fighter) -> Check:
    check = new_check(state, defender, defender.sheet.will)
    if defender.sheet.pod:
        check.add("pod", 30)
    for boost in defender.sheet.boosts:
        check.add(boost.name, boost.psi_defense)
    if defender.guard == MIND_GUARDED:
        check.add("full defense", _FULL_DEFENSE)
    return check
