"""Sensible hand fighting: closing in, striking, and when to parry."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.games.battlelords.rules import hand_fighting
from rollunder.games.battlelords.rules.acts import PASSING, Act, Details
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.hand_fighting import HandFight, attacks_kept, blow_chance
from rollunder.games.battlelords.rules.handling import Draw
from rollunder.games.battlelords.rules.movement import Move, Run, pace
from rollunder.games.battlelords.rules.options import REACH, SEGMENTS
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import Weapon
from rollunder.games.battlelords.tactics import appraisal
from rollunder.games.battlelords.tactics.appraisal import LATER, likelihood, share_of
from rollunder.games.battlelords.tactics.danger import is_in_vain, weapon_in_hand
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook

# Without a map, nothing else stops a fighter from drawing a blade on a foe who is far away.
_LAST_RESORT: Final = 0.001


def weigh_blows(
    state: State, fighter: Fighter, weapon: Weapon, target: Fighter, metres: i64, choice: Choice
) -> None:
    gap = metres - REACH if state.battlefield.mapped else 0
    harm = appraisal.harm_of_a_hit(fighter, weapon, target)
    at_best = share_of(harm * float(weapon.attacks), target)
    if (
        at_best * (LATER if gap > fighter.sheet.sprint else 1 + LATER) * choice.weight
        <= choice.worth
    ):
        return
    fight = HandFight(target.index, weapon.index)
    a_blow = harm * likelihood(blow_chance(state, fighter, fight, target).total)
    if fighter.card.sensible and _is_rash(state, fighter, weapon, a_blow, target, gap):
        choice.outmatched = True
        return
    drawn = fighter.held == weapon.index or choice.alive
    if not state.battlefield.mapped and metres > REACH and not drawn:
        a_blow *= _LAST_RESORT
    a_round = a_blow * float(weapon.attacks) / float(weapon.rounds_an_attack)
    later = LATER * share_of(a_round, target)
    if state.battlefield.mapped and _is_leaving(target, fighter):
        gap = (
            max(gap, pace(state, fighter)) + target.speed
        )  # a move would not keep up, but a run may
    if gap > 0:
        _weigh_approach(state, fighter, fight, gap, a_blow, later, choice)
        return
    in_hand = not fighter.must_draw(weapon.index)
    ready = hand_fighting.has_recovered(state, fighter)
    now = a_blow * float(attacks_kept(weapon, not in_hand)) if ready else 0.0
    if choice.improves_to(share_of(now, target) + later, target, now):
        if in_hand:
            choice.take(fight if ready else PASSING, None)
        else:
            choice.take(Draw(item=weapon.index), fight if ready else None)


def _is_rash(
    state: State, fighter: Fighter, weapon: Weapon, a_blow: float, target: Fighter, gap: i64
) -> bool:
    """A futile blow is not worth going up to a foe for, nor giving up a parry."""
    costs = gap > 0 or weapon_in_hand(target).is_for_hand_fighting()
    return costs and is_in_vain(state, fighter, a_blow * float(weapon.attacks), target)


def _is_leaving(target: Fighter, fighter: Fighter) -> bool:
    """Whether it was heard to declare a move that takes it elsewhere in segment 1."""
    first = target.first
    if target.speed <= REACH or first is None or target.initiative < fighter.initiative:
        return False
    return first.is_move() and first.target != fighter.index


def _weigh_approach(
    state: State, fighter: Fighter, act: Act, gap: i64, a_blow: float, later: float, choice: Choice
) -> None:
    """Consider closing `gap` metres: by a run, or by a move and then a draw or the `act`."""
    sprint, target = pace(state, fighter), state.fighters[act.target]
    if not sprint:
        return
    if gap > sprint:
        rounds_away = (gap + SEGMENTS * sprint - 1) // (SEGMENTS * sprint)
        if choice.improves_to(later / float(rounds_away * rounds_away), target, 0.0):
            choice.take(Run(target.index), None)
        return
    in_hand = not fighter.must_draw(act.item)
    strikes = in_hand and hand_fighting.has_recovered(state, fighter)
    now = a_blow * float(attacks_kept(fighter.sheet.weapons[act.item], True)) if strikes else 0.0
    if choice.improves_to(share_of(now, target) + later, target, now):
        draw = None if in_hand else Draw(item=act.item)
        choice.take(Move(target.index), act if strikes else draw)


def stand_guard(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    """With nothing useful to do, it puts all its attacks into parries if a foe can strike it."""
    state, weapon = outlook.state, weapon_in_hand(fighter)
    if not weapon.is_for_hand_fighting():
        weapon = fighter.sheet.weapons[-1]
    ready = weapon.is_for_hand_fighting() and not fighter.must_draw(weapon.index)
    if not (ready and hand_fighting.has_recovered(state, fighter)):
        return
    for foe in outlook.foes_of(fighter):
        armed = weapon_in_hand(foe).is_for_hand_fighting()
        if armed and state.battlefield.in_reach(fighter, foe, REACH):
            details = Details()
            details.parries = tuple(range(weapon.attacks))
            choice.take(HandFight(foe.index, weapon.index, details), None)
            return


def add_parries(state: State, fighter: Fighter, choice: Choice) -> None:
    """Parry a foe heard to declare a fight, if that spares more than a strike would do.

    Which of the foe's attacks are parries is secret, so all are taken for strikes. One's own last
    attack stays a strike, or two careful fighters would never finish.
    """
    own = choice.first if choice.second is None else choice.second
    if not isinstance(own, HandFight):
        return
    foe = state.fighters[own.target]
    theirs = hand_fighting.fight_of(foe)
    if theirs is None or theirs.target != fighter.index:
        return
    if not _parry_pays(state, fighter, own, foe, theirs):
        return
    weapon, late = fighter.sheet.weapons[own.item], choice.second is not None
    parries: list[int] = []
    attack: i64 = 0
    for segment in range(2 if late else 1, SEGMENTS + 1):
        attacks: i64 = weapon.by_segment[segment - 1]
        blows_met = min(attacks, hand_fighting.attacks_in(foe, theirs, segment))
        for at in range(attack, attack + blows_met):
            if at < attacks_kept(weapon, late) - 1:
                parries.append(at)
        attack += attacks
    details = Details()
    details.parries = tuple(parries)
    guarded = HandFight(own.target, own.item, details)
    if late:
        choice.second = guarded
    else:
        choice.first = guarded


def _parry_pays(state: State, fighter: Fighter, own: Act, foe: Fighter, theirs: Act) -> bool:
    weapon, their_weapon = fighter.sheet.weapons[own.item], foe.sheet.weapons[theirs.item]
    chance = blow_chance(state, foe, theirs, fighter).total
    turned = likelihood(chance) - likelihood(chance - hand_fighting.parry_figure(fighter, weapon))
    harm_taken = appraisal.harm_of_a_hit(foe, their_weapon, fighter)
    spared = turned * harm_taken / appraisal.staying_power(fighter)
    odds = likelihood(blow_chance(state, fighter, own, foe).total)
    harm_done = appraisal.harm_of_a_hit(fighter, weapon, foe)
    return spared > odds * harm_done / appraisal.staying_power(foe)
