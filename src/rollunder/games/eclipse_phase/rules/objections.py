"""The rules' objections to an attack, whoever's turn it is."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import FLED, NOBODY, WAITING
from rollunder.core.names import counted, listed
from rollunder.games.eclipse_phase.rules.declared import (
    GRAPPLE,
    KNOCKBACK,
    NONE,
    UNSTATED,
    DeclaredAttack,
    distance,
)
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.modifiers import beam_tricks
from rollunder.games.eclipse_phase.rules.reach import REACH, can_close, in_reach, metres_left
from rollunder.games.eclipse_phase.rules.slots import pinned
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.volley import attacks_planned, overheated
from rollunder.games.eclipse_phase.rules.weapon import (
    BEYOND_RANGE,
    BURST,
    MODE_WORDS,
    SEMI,
    Weapon,
    rounds_for,
    widest_spread,
)

Faults = tuple[str, ...]  # tactics ask in every slot, and an empty tuple costs nothing to make
_NO_FAULTS: Final[Faults] = ()


def attack_faults(state: State, attack: DeclaredAttack) -> list[str]:
    """What the referee may waive. What makes no sense at all raises `Illegal`."""
    attacker = state.fighters[attack.actor]
    weapon = attacker.sheet.weapons[attack.weapon]
    _refuse_nonsense(state, attack, weapon)
    faults = [] if weapon.psi else pinned(state, attacker)
    for index in [attack.weapon, *attack.others]:
        used = attacker.sheet.weapons[index]
        faults += weapon_faults(attacker, used, attack.mode, rounds_for(attack.mode))
        if used.needs_air and "vacuum" in attack.words:
            faults.append(f"The {used.name} does not work in vacuum.")
        for target in attack.targets + attack.then:
            faults += target_faults(state, attack, used, target)
    faults += _trick_faults(state, attack, attacker, weapon)
    faults += _spread_faults(state, attack, weapon, attack.targets)
    faults += _spread_faults(state, attack, weapon, attack.then)
    if weapon.cone and attack.caught:
        faults += _cone_faults(state, attack, attacker, weapon)
    return faults


def _refuse_nonsense(state: State, attack: DeclaredAttack, weapon: Weapon) -> None:
    second = weapon.ranged and not attack.others and attacks_planned(attack, weapon) == 2
    nonsense = [
        (bool(attack.then) and not second, "There is no second attack to direct."),
        (attack.purpose >= KNOCKBACK and not weapon.melee, "Only a melee attack can do that."),
        (attack.sawing and not weapon.saws, f"The {weapon.name} cannot saw."),
        (attack.fuse > 0 and weapon.kind != "grenade", "Only a grenade takes a timer."),
        (
            NOBODY in attack.targets and not weapon.explodes,
            "Only a grenade or missile can be aimed at a point.",
        ),
        (
            bool(attack.caught) and not (weapon.cone or weapon.explodes or weapon.proximity),
            f"The {weapon.name} has no area to catch anyone else in.",
        ),
        (
            bool(attack.others) and not weapon.melee and (weapon.psi or len(attack.targets) > 1),
            "Several weapons can be fired together only at one target.",
        ),
        (
            (weapon.psi or attack.purpose == GRAPPLE) and len(attack.targets) > 1,
            "That has only one target.",
        ),
    ]
    for holds, cause in nonsense:
        if holds:
            raise Illegal(cause)
    if NOBODY in attack.targets:
        state.battlefield.require_places("An attack can be aimed at a point only on a map.")


def weapon_faults(fighter: Fighter, weapon: Weapon, mode: i64, rounds: i64) -> Faults:
    faults = _NO_FAULTS
    if fighter.sheet.bodiless:
        faults += (f"{fighter.name} has no body to fight with.",)
    if weapon.untrained:
        faults += (f"{fighter.name} lacks {weapon.skill.label}, which has no fallback.",)
    if fighter.dropped and weapon.name in fighter.dropped:
        faults += (f"{fighter.name} has dropped the {weapon.name}, and must recover it.",)
    if not weapon.fires(mode):
        modes = listed([f"'{MODE_WORDS[known]}'" for known in weapon.modes], "and")
        faults += (f"The {weapon.name} has no '{MODE_WORDS[mode]}' mode, only {modes}.",)
    if not fighter.has_rounds(weapon.index, rounds):
        left = counted(fighter.ammo[weapon.index], "round")
        if weapon.reloads:
            faults += (f"The {weapon.name} has {left} left, and that needs {rounds}: reload.",)
        else:
            faults += (f"{fighter.name} has no {weapon.name} left.",)
    if overheated(fighter, weapon):
        faults += (f"The {weapon.name} is still cooling.",)
    return faults


def target_faults(state: State, attack: DeclaredAttack, weapon: Weapon, target: i64) -> Faults:
    attacker = state.fighters[attack.actor]
    name = "That point"
    if target != NOBODY:
        defender = state.fighters[target]
        name = defender.name
        if defender.status == WAITING:
            raise Illegal(f"{name} has not arrived yet.")
        if defender is attacker:
            return (f"{name} cannot be both attacker and target.",)
        if defender.status == FLED:
            return (f"{name} has fled.",)
        if defender.sheet.bodiless:
            return (f"{name} has no body to attack.",)
        if weapon.psi and defender.sheet.synth:
            return (f"{name} is a synthmorph, which psi cannot target.",)
    metres = distance(state, attack, attacker, target)
    if weapon.melee or weapon.by_touch:
        return _reach_faults(state, attack, attacker, state.fighters[target], metres)
    if weapon.band(metres) == BEYOND_RANGE:
        return (f"{name} is {metres} m away, beyond the {weapon.name}'s range.",)
    if metres < weapon.min_range:
        return (f"{name} is {metres} m away, and the {weapon.name} needs {weapon.min_range} m.",)
    return _NO_FAULTS


def _reach_faults(
    state: State, attack: DeclaredAttack, attacker: Fighter, defender: Fighter, metres: i64
) -> Faults:
    if attack.metres == UNSTATED and in_reach(state, attacker, defender):
        return _NO_FAULTS
    if not attack.charge:
        too_far = f"{defender.name} is {metres} m away, and melee reaches {REACH} m."
        return (too_far,) if metres > REACH else _NO_FAULTS
    left = metres_left(attacker)
    reached = (
        can_close(state, attacker, defender)
        if attack.metres == UNSTATED
        else metres - REACH <= int(left)
    )
    too_far = f"{defender.name} is {metres} m away, out of reach of a charge of {left:.0f} m."
    return _NO_FAULTS if reached else (too_far,)


def _trick_faults(
    state: State, attack: DeclaredAttack, attacker: Fighter, weapon: Weapon
) -> list[str]:
    faults: list[str] = []
    if attack.concentrate:
        if not weapon.beam or attack.mode != SEMI:
            raise Illegal("Concentrated fire needs a beam weapon on semi-auto.")
        if attack.once or attack.others:
            raise Illegal("Concentrated fire needs a second shot to give up.")
        if not beam_tricks(state, weapon):
            faults.append(f"The {weapon.name} is a pulse weapon, which cannot concentrate.")
    if attack.aim and state.rules.strict_tricks and not weapon.ranged:
        faults.append("Aiming is for ranged attacks only.")
    if attack.charge and attack.aim:
        faults.append("A charge's move and aiming are two quick actions, and a slot holds one.")
    if attack.charge and attacker.prone:
        faults.append(f"{attacker.name} is prone, and must stand before charging.")
    if attack.moxie and not attacker.moxie:
        raise Illegal(f"{attacker.name} has no Moxie to spend.")
    if len(attack.others) > 3 and weapon.ranged:
        faults.append("At most four weapons can be fired together.")
    return faults


def widest_gap(state: State, weapon: Weapon, mode: i64) -> i64:
    """How near each target of a spread must be to another, or UNSTATED for no limit."""
    if weapon.melee or state.rules.strict_tricks:
        return 1
    return 2 if mode == BURST or weapon.cone else UNSTATED


def _spread_faults(
    state: State, attack: DeclaredAttack, weapon: Weapon, targets: list[int]
) -> list[str]:
    if len(targets) < 2:
        return []
    most = widest_spread(attack.mode)
    if not weapon.melee and len(targets) > most:
        mode = MODE_WORDS[attack.mode].capitalize()
        return [f"{mode} fire has at most {counted(most, 'target')} an attack."]
    return _too_far_apart(state, targets, widest_gap(state, weapon, attack.mode))


def _too_far_apart(state: State, targets: list[int], gap: i64) -> list[str]:
    group = [state.fighters[i] for i in (targets if gap != UNSTATED else NONE)]
    return [
        f"{one.name} is not within {gap} m of another target."
        for one in group
        if all(other is one or not state.battlefield.in_reach(one, other, gap) for other in group)
    ]


def _cone_faults(
    state: State, attack: DeclaredAttack, attacker: Fighter, weapon: Weapon
) -> list[str]:
    """One target at short range, two at medium, three beyond."""
    room = 1 + min(2, weapon.band(distance(state, attack, attacker, attack.targets[0])))
    if 1 + len(attack.caught) > room:
        return [f"At that range the cone catches only {counted(room, 'target')}."]
    faults = _too_far_apart(
        state, attack.targets[:1] + attack.caught, widest_gap(state, weapon, SEMI)
    )
    for index in attack.caught:
        faults += target_faults(state, attack, weapon, index)
    return faults


attack_objections = attack_faults
