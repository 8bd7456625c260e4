"""Choosing a declaration. Sensible tactics weigh what simple ones do, and then more."""

from __future__ import annotations

from typing import Final

from rollunder.core.fighter import BEST, NOBODY, NON_COMBATANT
from rollunder.core.priorities import is_quarry, is_spared, wants_alive
from rollunder.core.targeting import has_clear_line, is_target
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.hand_fighting import has_recovered
from rollunder.games.battlelords.rules.options import REACH
from rollunder.games.battlelords.tactics import appraisal
from rollunder.games.battlelords.tactics.capturing import fitness_to_capture
from rollunder.games.battlelords.tactics.close_in import add_parries, stand_guard, weigh_blows
from rollunder.games.battlelords.tactics.danger import most_hits, weapon_in_hand
from rollunder.games.battlelords.tactics.gunnery import weigh_gun
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook
from rollunder.games.battlelords.tactics.sharing_fire import share_fire
from rollunder.games.battlelords.tactics.specials import (
    weigh_grenade,
    weigh_matrices,
)
from rollunder.games.battlelords.tactics.tending import weigh_care, weigh_rescue

_NEAR: Final = 400.0  # square metres within which distance matters little to the choice of target
_IN_GUNSHOT: Final = 3600.0  # the same, to a sensible fighter with a gun
_USUAL_CHANCE: Final = 0.6
_AIMED_AT: Final = 2.5  # how much more its present target promises, where a change costs time
_A_SCRATCH: Final = 0.1  # the harm counted for a hit that does none, since it has other weapons


def plan_sensibly(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    state = outlook.state
    if fighter.card.sensible:
        outlook.size_up(fighter)
    if fighter.card.target != BEST:
        _weigh_its_pick(outlook, fighter, choice)
    else:
        _weigh_likely_targets(outlook, fighter, choice)
    choice.weight = 1.0
    weigh_care(state, fighter, choice)
    if fighter.card.sensible:
        weigh_rescue(state, fighter, choice)
        if choice.target == NOBODY:
            stand_guard(outlook, fighter, choice)
            return
        if fighter.card.target == BEST:
            share_fire(outlook, fighter, choice)
    if choice.target != NOBODY:
        if not fighter.card.hidden:  # nobody hears what it declares
            choice.mark(state, 1.0)
        add_parries(state, fighter, choice)


def _weigh_its_pick(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    told = outlook.target_for(fighter, fighter.card.target)
    if told == NOBODY:
        return
    foe = outlook.state.fighters[told]
    _weigh(outlook, fighter, foe, choice)
    if fighter.card.sensible and foe.card.role == NON_COMBATANT:
        _weigh_likely_targets(outlook, fighter, choice)


def _weigh_likely_targets(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    """Weigh a foe or two, and the rest only if those cannot be harmed, or hardly hit."""
    state, foes = outlook.state, outlook.foes_of(fighter)
    if not foes:
        return
    if fighter.card.sensible:
        if not has_recovered(state, fighter) and _keeps_its_blade(outlook, fighter, foes, choice):
            return
        likeliest = _ripest(outlook, fighter, foes)
        for foe in foes if state.goals else []:
            if foe is not likeliest and is_quarry(state, fighter, foe):
                _weigh(outlook, fighter, foe, choice)
    else:
        likeliest = _easiest(fighter, foes)
        if fighter.target != NOBODY and fighter.target != likeliest.index:
            present = state.fighters[fighter.target]
            if is_target(state, fighter, present):
                _weigh(outlook, fighter, present, choice)
    _weigh(outlook, fighter, likeliest, choice)
    if choice.worth <= 0 or (choice.long_shot and fighter.card.sensible):
        for foe in foes:
            _weigh(outlook, fighter, foe, choice)


def _keeps_its_blade(
    outlook: Outlook, fighter: Fighter, foes: list[Fighter], choice: Choice
) -> bool:
    """Between slow blows it draws nothing else, while a foe in reach is worth the next one."""
    state, weapon = outlook.state, weapon_in_hand(fighter)
    for foe in foes if weapon.is_for_hand_fighting() else []:
        if state.goals and (wants_alive(state, fighter, foe) or is_spared(state, fighter, foe)):
            continue
        if state.battlefield.in_reach(fighter, foe, REACH) and has_clear_line(state, fighter, foe):
            choice.weight = outlook.weight_of(fighter, foe)
            metres = state.battlefield.metres(fighter, foe)
            weigh_blows(state, fighter, weapon, foe, metres, choice)
    return choice.worth > 0


def _easiest(fighter: Fighter, foes: list[Fighter]) -> Fighter:
    """The foe who is nearest and weakest, and whom friends have not already marked to fall."""
    easiest, least = foes[0], -1.0
    for foe in foes:
        dx, dy = foe.x - fighter.x, foe.y - fighter.y
        power = appraisal.staying_power(foe)
        effort = max(power - foe.marked / 2, foe.marked) * (_NEAR + dx * dx + dy * dy)
        if least < 0 or effort < least:
            easiest, least = foe, effort
    return easiest


def _ripest(outlook: Outlook, fighter: Fighter, foes: list[Fighter]) -> Fighter:
    """The foe on whom a round with the weapon in hand seems best spent."""
    weapon = weapon_in_hand(fighter)
    hits = _USUAL_CHANCE * most_hits(weapon)
    near = _NEAR if weapon.is_for_hand_fighting() else _IN_GUNSHOT
    ripest, most = foes[0], -1.0
    for foe in foes:
        dx, dy = foe.x - fighter.x, foe.y - fighter.y
        harm = hits * max(appraisal.harm_of_a_hit(fighter, weapon, foe), _A_SCRATCH)
        promise = appraisal.share_of(harm, foe) * outlook.weight_of(fighter, foe)
        promise /= near + dx * dx + dy * dy
        if foe.index == fighter.target and not outlook.state.rules.free_target_change:
            promise *= _AIMED_AT
        if promise > most:
            ripest, most = foe, promise
    return ripest


def _weigh(outlook: Outlook, fighter: Fighter, target: Fighter, choice: Choice) -> None:
    state = outlook.state
    if state.goals and is_spared(state, fighter, target):
        return
    metres = state.battlefield.metres(fighter, target)
    clear = has_clear_line(state, fighter, target)  # or else it is seen through a window
    choice.weight = weight = outlook.weight_of(fighter, target)
    choice.alive = bool(state.goals) and wants_alive(state, fighter, target)
    for weapon in fighter.sheet.weapons:
        if choice.alive:
            choice.weight = weight * fitness_to_capture(fighter, weapon, target)
        if weapon.is_gun():
            weigh_gun(state, fighter, weapon, target, metres, choice)
        elif not clear:
            continue
        elif weapon.is_grenade():
            weigh_grenade(state, fighter, weapon, target, metres, choice)
        else:
            weigh_blows(state, fighter, weapon, target, metres, choice)
    if fighter.sheet.matrices:
        choice.weight = weight
        weigh_matrices(state, fighter, target, metres, choice)
