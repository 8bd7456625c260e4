"""The rules' objections to an attack, whoever's turn it is."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.battlefield import NO_WAY, rounded
from rollunder.core.errors import Illegal
from rollunder.core.fighter import FLED, NOBODY, WAITING
from rollunder.core.objection import Objection
from rollunder.core.objects import NO_FEATURE
from rollunder.games.eclipse_phase.rules import declared
from rollunder.games.eclipse_phase.rules.declared import UNSTATED, DeclaredAttack, distance
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.firing import overheated
from rollunder.games.eclipse_phase.rules.modifiers import beam_tricks
from rollunder.games.eclipse_phase.rules.objects import (
    objection_to_reaching,
    refuse_nonsense_on_object,
)
from rollunder.games.eclipse_phase.rules.obstruction import is_shot, line_objection, words_against
from rollunder.games.eclipse_phase.rules.reach import (
    REACH,
    band_at,
    can_close,
    in_reach,
    metres_left,
)
from rollunder.games.eclipse_phase.rules.slots import pinned, require_moxie
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.volley import attacks_planned
from rollunder.games.eclipse_phase.rules.weapon import (
    BEYOND_RANGE,
    BURST,
    SEMI,
    Weapon,
    rounds_for,
    widest_spread,
)

# Tactics ask in every slot, and an empty tuple costs nothing to make, unlike a list.
Objections = tuple[Objection, ...]
_NO_OBJECTIONS: Final[Objections] = ()


def attack_objections(state: State, attack: DeclaredAttack) -> list[Objection]:
    """The referee may waive these. An attack that makes no sense at all raises `Illegal`."""
    attacker = state.fighters[attack.actor]
    weapon = attacker.sheet.weapons[attack.weapon]
    _refuse_nonsense(state, attack, weapon)
    found = [] if weapon.psi else pinned(state, attacker)
    for index in [attack.weapon, *attack.others]:
        used = attacker.sheet.weapons[index]
        found += weapon_objections(attacker, used, attack.mode, rounds_for(attack.mode))
        if used.needs_air and "vacuum" in words_against(state, attack, attack.targets[0]):
            found.append(Objection("needs air", weapon=used.name))
        for target in attack.targets + attack.then:
            found += target_objections(state, attack, used, target)
    found += _trick_objections(state, attack, attacker, weapon)
    found += _spread_objections(state, attack, weapon, attack.targets)
    found += _spread_objections(state, attack, weapon, attack.then)
    if weapon.cone and attack.caught:
        found += _cone_objections(state, attack, attacker, weapon)
    return found


def _refuse_nonsense(state: State, attack: DeclaredAttack, weapon: Weapon) -> None:
    carried = state.fighters[attack.actor].sheet.weapons
    second = weapon.ranged and not attack.others and attacks_planned(attack, weapon) == 2
    if attack.then and not second:
        raise Illegal("There is no second attack to direct.")
    if attack.purpose >= declared.KNOCKBACK and not weapon.melee:
        raise Illegal("Only a melee attack can do that.")
    if attack.sawing and not weapon.saws:
        raise Illegal(f"The {weapon.name} cannot saw.")
    if attack.fuse > 0 and weapon.kind != "grenade":
        raise Illegal("Only a grenade takes a timer.")
    if attack.through and not all(is_shot(carried[at]) for at in [attack.weapon, *attack.others]):
        raise Illegal("Only a shot can go through something. A blast, cone or blow is stopped.")
    if attack.feature != NO_FEATURE:
        refuse_nonsense_on_object(state, attack)
    elif NOBODY in attack.targets and not weapon.explodes:
        raise Illegal("Only a grenade or missile can be aimed at a point.")
    if attack.caught and not (weapon.cone or weapon.explodes or weapon.proximity):
        raise Illegal(f"The {weapon.name} has no area to catch anyone else in.")
    if attack.others and not weapon.melee and (weapon.psi or len(attack.targets) > 1):
        raise Illegal("Several weapons can be fired together only at one target.")
    if (weapon.psi or attack.purpose == declared.GRAPPLE) and len(attack.targets) > 1:
        raise Illegal("That has only one target.")
    if NOBODY in attack.targets:
        state.battlefield.require_places("An attack can be aimed at a point only on a map.")


def weapon_objections(fighter: Fighter, weapon: Weapon, mode: i64, rounds: i64) -> Objections:
    found, who, name = _NO_OBJECTIONS, fighter.index, weapon.name
    if fighter.sheet.bodiless:
        found += (Objection("no body", who),)
    if weapon.untrained:
        found += (Objection("untrained", who, skill=weapon.skill.label),)
    if fighter.dropped and name in fighter.dropped:
        found += (Objection("dropped", who, weapon=name),)
    if not weapon.fires(mode):
        found += (Objection("no such mode", weapon=name, mode=mode, modes=weapon.modes),)
    if not fighter.has_rounds(weapon.index, rounds):
        code = "must reload" if weapon.reloads else "none left"
        left = fighter.ammo[weapon.index]
        found += (Objection(code, who, weapon=name, left=left, needed=rounds),)
    if overheated(fighter, weapon):
        found += (Objection("cooling", weapon=name),)
    return found


def target_objections(
    state: State, attack: DeclaredAttack, weapon: Weapon, target: i64
) -> Objections:
    attacker = state.fighters[attack.actor]
    if target != NOBODY:
        defender = state.fighters[target]
        if defender.status == WAITING:
            raise Illegal(f"{defender.name} has not arrived yet.")
        blocked = _defender_objection(state, attack, weapon, defender)
        if blocked is not None:
            return (blocked,)
    elif attack.feature != NO_FEATURE:
        blocked = objection_to_reaching(state, attack, weapon)
        if blocked is not None or weapon.melee:
            return _NO_OBJECTIONS if blocked is None else (blocked,)
    metres = distance(state, attack, attacker, target)
    if weapon.melee or weapon.by_touch:
        return _reach_objections(state, attack, attacker, state.fighters[target], metres)
    if band_at(state, attacker, weapon, metres) == BEYOND_RANGE:
        code = "point beyond range" if target == NOBODY else "beyond range"
        return (Objection(code, whom=target, metres=metres, weapon=weapon.name),)
    if metres < weapon.min_range:
        code, least = "point too near" if target == NOBODY else "too near", weapon.min_range
        return (Objection(code, whom=target, metres=metres, weapon=weapon.name, least=least),)
    return _NO_OBJECTIONS


def _defender_objection(
    state: State, attack: DeclaredAttack, weapon: Weapon, defender: Fighter
) -> Objection | None:
    """Why it cannot be attacked from any distance."""
    target = defender.index
    if target == attack.actor:
        return Objection("own target", target)
    if defender.status == FLED:
        return Objection("target has fled", whom=target)
    if defender.sheet.bodiless:
        return Objection("target has no body", whom=target)
    if weapon.psi and defender.sheet.synth:
        return Objection("psi at a synthmorph", whom=target)
    return line_objection(state, attack, weapon, defender) if state.battlefield.walled else None


def _reach_objections(
    state: State, attack: DeclaredAttack, attacker: Fighter, defender: Fighter, metres: i64
) -> Objections:
    if attack.metres == UNSTATED and in_reach(state, attacker, defender):
        return _NO_OBJECTIONS
    if not attack.charge:
        if metres <= REACH:
            return _NO_OBJECTIONS
        return (Objection("beyond melee", whom=defender.index, metres=metres, reach=REACH),)
    left = metres_left(state, attacker)
    stated = attack.metres != UNSTATED
    reached = metres - REACH <= int(left) if stated else can_close(state, attacker, defender)
    if reached:
        return _NO_OBJECTIONS
    if state.battlefield.walled and not stated:
        way = state.battlefield.way_to(attacker, defender.x, defender.y, 0.0)
        if way == NO_WAY:
            return (Objection("no way", attacker.index),)
        metres = max(metres, rounded(way))
    return (Objection("beyond a charge", whom=defender.index, metres=metres, left=left),)


def _trick_objections(
    state: State, attack: DeclaredAttack, attacker: Fighter, weapon: Weapon
) -> list[Objection]:
    found: list[Objection] = []
    if attack.concentrate:
        if not weapon.beam or attack.mode != SEMI:
            raise Illegal("Concentrated fire needs a beam weapon on semi-auto.")
        if attack.once or attack.others:
            raise Illegal("Concentrated fire needs a second shot to give up.")
        if not beam_tricks(state, weapon):
            found.append(Objection("pulse weapon", weapon=weapon.name))
    if attack.aim and state.rules.strict_tricks and not weapon.ranged:
        found.append(Objection("aim in melee"))
    if attack.charge and attack.aim:
        found.append(Objection("aimed charge"))
    if attack.charge and attacker.prone:
        found.append(Objection("charge while prone", attacker.index))
    if attack.moxie:
        require_moxie(attacker)
    if len(attack.others) > 3 and weapon.ranged:
        found.append(Objection("too many weapons"))
    return found


def widest_gap(state: State, weapon: Weapon, mode: i64) -> i64:
    """How near each target of a spread must be to another, or UNSTATED for no limit."""
    if weapon.melee or state.rules.strict_tricks:
        return 1
    return 2 if mode == BURST or weapon.cone else UNSTATED


def _spread_objections(
    state: State, attack: DeclaredAttack, weapon: Weapon, targets: list[int]
) -> list[Objection]:
    if len(targets) < 2:
        return []
    most = widest_spread(attack.mode)
    if not weapon.melee and len(targets) > most:
        return [Objection("too many targets", mode=attack.mode, most=most)]
    return _too_far_apart(state, targets, widest_gap(state, weapon, attack.mode))


def _too_far_apart(state: State, targets: list[int], gap: i64) -> list[Objection]:
    group = [] if gap == UNSTATED else [state.fighters[index] for index in targets]
    return [
        Objection("targets too far apart", whom=one.index, gap=gap)
        for one in group
        if all(other is one or not state.battlefield.in_reach(one, other, gap) for other in group)
    ]


def _cone_objections(
    state: State, attack: DeclaredAttack, attacker: Fighter, weapon: Weapon
) -> list[Objection]:
    """One target at short range, two at medium, three beyond."""
    metres = distance(state, attack, attacker, attack.targets[0])
    room = 1 + min(2, band_at(state, attacker, weapon, metres))
    if 1 + len(attack.caught) > room:
        return [Objection("cone too narrow", most=room)]
    gap = widest_gap(state, weapon, SEMI)
    found = _too_far_apart(state, attack.targets[:1] + attack.caught, gap)
    for index in attack.caught:
        found += target_objections(state, attack, weapon, index)
    return found
