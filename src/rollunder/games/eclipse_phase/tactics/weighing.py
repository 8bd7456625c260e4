"""What each weapon and mode promises against one foe. It is all that simple tactics weigh."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY, OUT, STUNNED
from rollunder.core.priorities import is_spared, wants_alive
from rollunder.core.targeting import has_clear_line, is_known_foe
from rollunder.games.eclipse_phase.rules.areas import lost_over
from rollunder.games.eclipse_phase.rules.declared import distance
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import armor_against
from rollunder.games.eclipse_phase.rules.psi import STRAIN
from rollunder.games.eclipse_phase.rules.specials import shock_rating
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.tactics import capturing
from rollunder.games.eclipse_phase.tactics.arsenal import CLOSING, IN_RANGE, Arm, Prospect
from rollunder.games.eclipse_phase.tactics.biding import keeps_its_aim
from rollunder.games.eclipse_phase.tactics.choice import ATTACK, CLOSE_IN, NOTHING, RELOAD, Choice
from rollunder.games.eclipse_phase.tactics.danger import is_in_vain, weight_of
from rollunder.games.eclipse_phase.tactics.estimates import share_of
from rollunder.games.eclipse_phase.tactics.reloading import can_reload

_STRAY: Final = 5  # metres by which a grenade may be expected to miss
_STUN_WORTH: Final = 0.8  # against 1 for taking all of a foe's health
_BRIEF: Final = 0.5  # sensible tactics allow for its wearing off, unless they want a captive
_HINDRANCE_WORTH: Final = 0.1
_ROUGH_CAPTURE: Final = 0.25  # what damage counts for, on a foe who is wanted alive


def weigh(
    state: State, fighter: Fighter, arms: list[Arm], foe: Fighter, weight: float, choice: Choice
) -> None:
    alive = bool(state.goals) and wants_alive(state, fighter, foe)
    if (alive and state.is_held(foe)) or (state.goals and is_spared(state, fighter, foe)):
        return
    gently = alive and fighter.card.sensible and capturing.needs_no_gun(state, fighter, arms, foe)
    for arm in arms:
        if gently and arm.weapon.ranged and not capturing.subdues(arm.weapon, foe):
            continue
        if fighter.card.sensible and _cannot_match(arm, foe, weight, choice):
            continue
        if not (arm.last_resort and choice.kind != NOTHING) and arm.in_hand(state, fighter):
            reach = arm.reach(state, fighter, foe)
            if (reach == CLOSING or arm.charge) and keeps_its_aim(fighter):
                continue
            if reach == CLOSING:
                _weigh_closing(state, fighter, arm, foe, weight, alive, choice)
            elif reach == IN_RANGE:
                _weigh_attack(state, fighter, arm, foe, weight, alive, choice)
    if alive:
        capturing.weigh_holds(state, fighter, arms, foe, weight, choice)


def _cannot_match(arm: Arm, foe: Fighter, weight: float, choice: Choice) -> bool:
    """A quick test, which spares weighing a sidearm that could not do as much at its best."""
    weapon = arm.weapon
    if weapon.explodes or weapon.shock or weapon.has_aftermath:
        return False
    return share_of(arm.at_best, foe) * weight <= choice.worth


def _weigh_closing(
    state: State,
    fighter: Fighter,
    arm: Arm,
    foe: Fighter,
    weight: float,
    alive: bool,
    choice: Choice,
) -> None:
    weapon = arm.weapon
    prospect = arm.prospects(state, arm.close_up, foe)[0]
    if not (fighter.has_rounds(weapon.index, 1) or can_reload(fighter, weapon, 0)):
        return
    worth = _worth(fighter, prospect, foe, alive) * weight / arm.delay(state, fighter, foe)
    if worth > choice.worth and not _is_unwise(state, fighter, prospect, foe, alive, choice):
        choice.offer(CLOSE_IN, worth, prospect.way, foe.index)


def _weigh_attack(
    state: State,
    fighter: Fighter,
    arm: Arm,
    foe: Fighter,
    weight: float,
    alive: bool,
    choice: Choice,
) -> None:
    weapon = arm.weapon
    for prospect in arm.prospects(state, arm.stance(fighter), foe):
        way = prospect.way
        if alive and capturing.may_kill(state, prospect, foe):
            continue
        if fighter.has_rounds(weapon.index, way.rounds):
            worth = _worth(fighter, prospect, foe, alive) * weight
            if weapon.strains:
                worth = _less_strain(fighter, arm, worth, min(weight, 1.0))
            if weapon.explodes:
                worth = _with_blast(state, fighter, arm, prospect, foe, worth)
            # A shot costs only its rounds, but a blow puts the fighter in harm's way.
            risky = worth > choice.worth and not weapon.ranged
            if risky and _is_unwise(state, fighter, prospect, foe, alive, choice):
                return
            if choice.offer(ATTACK, worth, way, foe.index):
                choice.prospect = prospect
            return
        if can_reload(fighter, weapon, way.rounds):
            choice.offer(RELOAD, _worth(fighter, prospect, foe, alive) * weight / 2, way, foe.index)


def _is_unwise(
    state: State, fighter: Fighter, prospect: Prospect, foe: Fighter, alive: bool, choice: Choice
) -> bool:
    if fighter.card.sensible and is_in_vain(state, fighter, prospect, foe):
        choice.outmatched = True
        return True
    return alive and capturing.may_kill(state, prospect, foe)


def _worth(fighter: Fighter, prospect: Prospect, foe: Fighter, alive: bool) -> float:
    """A foe who is stunned can wait."""
    weapon = prospect.way.weapon
    worth = share_of(prospect.damage, foe)
    if alive:
        worth = _ROUGH_CAPTURE * worth + capturing.chance_to_trap(prospect)
    if foe.status == STUNNED:
        worth /= 2
    elif weapon.shock and not foe.sheet.synth:
        fails = float(max(1, min(99 - shock_rating(foe).total, 99))) / 100
        lasts = _BRIEF if fighter.card.sensible and not alive else 1.0
        worth += lasts * _STUN_WORTH * min(1.0, prospect.hits * fails)
    hinders = bool(weapon.special) and not (
        foe.effects or foe.dazed or foe.burning or foe.held_by != NOBODY
    )
    if hinders or (weapon.payload and not (foe.afflictions or foe.sheet.synth)):
        worth += _HINDRANCE_WORTH * prospect.hits
    return worth


def _less_strain(fighter: Fighter, arm: Arm, worth: float, weight: float) -> float:
    strain = max(0.0, STRAIN.mean() + float(arm.weapon.strain))
    if strain >= float(fighter.sheet.durability - fighter.damage):
        return 0.0
    # Half, since strain that is spread thin never costs a wound.
    return worth - weight * share_of(strain, fighter) / 2


def _with_blast(
    state: State, fighter: Fighter, arm: Arm, prospect: Prospect, foe: Fighter, worth: float
) -> float:
    weapon = arm.weapon
    if not state.battlefield.mapped:
        thrown = distance(state, arm.plain, fighter, foe.index)
        return 0.0 if _endangers(arm, fighter, thrown) else worth
    for other in state.fighters:
        if other is foe or other.status > OUT or not has_clear_line(state, foe, other):
            continue
        metres = state.battlefield.metres(other, foe)
        if not state.are_foes(fighter, other):
            if _endangers(arm, other, metres):
                return 0.0
        elif state.goals and capturing.blast_may_kill(state, fighter, arm, other, metres - _STRAY):
            return 0.0
        elif is_known_foe(state, fighter, other):
            armor = armor_against(other, weapon, False)
            dealt = arm.usual_value - lost_over(weapon, metres) - armor
            if dealt > 0:
                share = share_of(prospect.hits * float(dealt), other)
                worth += share * weight_of(state, fighter, other)
    return worth


def _endangers(arm: Arm, friend: Fighter, metres: i64) -> bool:
    """Whether a good roll that strays a little would hurt a friend so far from the target."""
    weapon = arm.weapon
    value = arm.high_value - lost_over(weapon, metres - _STRAY)
    if metres - _STRAY <= weapon.radius or weapon.shock or weapon.special or weapon.payload:
        return metres - _STRAY <= weapon.radius or value > 0
    return value > armor_against(friend, weapon, False)
