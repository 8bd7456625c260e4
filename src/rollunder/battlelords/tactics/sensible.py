"""The tactics of a sensible player: the weapon, mode and target that do most."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.battlelords.rules.battle import Battle
from rollunder.battlelords.rules.gear import GRENADE, OUT_OF_RANGE, Weapon
from rollunder.battlelords.rules.legality import can_come_in_range
from rollunder.battlelords.rules.records import (
    AUTO,
    BURST,
    CLEAR,
    MOVE,
    RELOAD,
    RUN,
    SHOOT,
    SINGLE,
    Act,
)
from rollunder.battlelords.rules.rulebook import REACH, SEGMENTS
from rollunder.battlelords.rules.shooting import must_change_target, shot_chance
from rollunder.battlelords.rules.warrior import Warrior
from rollunder.battlelords.tactics.appraisal import (
    LATER,
    harm_of_a_hit,
    is_better,
    likelihood,
    share_of,
    staying_power,
)
from rollunder.battlelords.tactics.close_in import add_parries, weigh_blows
from rollunder.battlelords.tactics.field import Field, Plan
from rollunder.battlelords.tactics.orders import lead_up_to
from rollunder.battlelords.tactics.specials import weigh_care, weigh_grenade, weigh_matrices
from rollunder.core.fighter import BEST, NOBODY, UNLIMITED
from rollunder.core.targeting import is_foe

_NEAR: Final = 400.0  # square metres within which distance matters little to the choice of target
_POOR_CHANCE: Final = 0.3
_HOPELESS: Final = 0.05  # only a chance this poor draws a fighter out of cover
_FAINT_HOPE: Final = 0.005  # of a gun that is still out of range after a run


def plan_sensibly(field: Field, fighter: Warrior, plan: Plan) -> None:
    state = field.state
    if fighter.card.target != BEST:
        told = field.target_for(fighter, fighter.card.target)
        if told != NOBODY:
            _weigh(state, fighter, state.fighters[told], plan)
    else:
        _weigh_likely_targets(field, fighter, plan)
    weigh_care(state, fighter, plan)
    if plan.target != NOBODY:
        if not fighter.card.hidden:  # nobody hears what it declares
            state.fighters[plan.target].marked += plan.harm
        add_parries(state, fighter, plan)


def _weigh_likely_targets(field: Field, fighter: Warrior, plan: Plan) -> None:
    """Its present target and the easiest one. The rest only if neither can be harmed."""
    state, foes = field.state, field.foes_of(fighter)
    if not foes:
        return
    easiest = _easiest(fighter, foes)
    if fighter.target != NOBODY and fighter.target != easiest.index:
        present = state.fighters[fighter.target]
        if is_foe(fighter, present):
            _weigh(state, fighter, present, plan)
    _weigh(state, fighter, easiest, plan)
    if plan.worth <= 0:
        for foe in foes:
            _weigh(state, fighter, foe, plan)


def _easiest(fighter: Warrior, foes: list[Warrior]) -> Warrior:
    """Near, weak, and not already left to friends."""
    easiest, least = foes[0], -1.0
    for foe in foes:
        dx, dy = foe.x - fighter.x, foe.y - fighter.y
        power = staying_power(foe)
        effort = max(power - foe.marked / 2, foe.marked) * (_NEAR + dx * dx + dy * dy)
        if least < 0 or effort < least:
            easiest, least = foe, effort
    return easiest


def _weigh(state: Battle, fighter: Warrior, target: Warrior, plan: Plan) -> None:
    metres = state.battlefield.metres(fighter, target)
    for weapon in fighter.sheet.weapons:
        if weapon.is_gun():
            _weigh_gun(state, fighter, weapon, target, metres, plan)
        elif weapon.kind == GRENADE:
            weigh_grenade(state, fighter, weapon, target, metres, plan)
        else:
            weigh_blows(state, fighter, weapon, target, metres, plan)
    if fighter.sheet.matrices:
        weigh_matrices(state, fighter, target, metres, plan)


def _weigh_gun(
    state: Battle, fighter: Warrior, gun: Weapon, target: Warrior, metres: i64, plan: Plan
) -> None:
    """What it does in this round, and a part of what it could do in each round after."""
    if gun.capacity == 0 and fighter.ammo[gun.index] == 0:
        return
    harm = harm_of_a_hit(fighter, gun, target)
    shot = Act(SHOOT, target.index, gun.index, BURST if gun.rof > 1 else SINGLE)
    odds = _odds(state, fighter, shot, target, metres)
    a_burst = harm * float(gun.rof + 1) / 2
    a_round = a_burst * (3.0 if gun.rof > 1 else 2.0)
    worth_closing = odds < _POOR_CHANCE and not (fighter.cover and odds > _HOPELESS)
    if worth_closing and state.battlefield.mapped and metres > REACH:
        _weigh_closing(state, fighter, shot, target, metres, a_round, plan)
    if not odds:
        return

    later = LATER * share_of(odds * a_round, target)
    left: i64 = fighter.ammo[gun.index]
    if fighter.is_jammed(gun.index) or (
        left != UNLIMITED and left * 2 < min(gun.rof, gun.capacity)
    ):
        if is_better(plan, later, target, 0.0):
            plan.take(Act(CLEAR if left == gun.capacity else RELOAD, NOBODY, gun.index), None)
        return
    bursts: i64 = 2 if fighter.held == gun.index else 1
    if must_change_target(state, fighter.target, target.index):
        bursts -= 1
    now = odds * a_burst * _bursts_left(gun, left, bursts)
    if bursts == 2 and gun.rof > 1:
        auto = Act(SHOOT, target.index, gun.index, AUTO)
        same_odds = state.rules.full_auto_modifier == state.rules.burst_modifier
        auto_odds = odds if same_odds else _odds(state, fighter, auto, target, metres)
        on_auto = auto_odds * a_burst * _bursts_left(gun, left, SEGMENTS)
        if on_auto > now:
            shot, now = auto, on_auto
    if is_better(plan, share_of(now, target) + later, target, now):
        lead_up_to(state, fighter, shot, plan)


def _bursts_left(gun: Weapon, left: i64, wanted: i64) -> float:
    return float(wanted) if left == UNLIMITED else min(float(wanted), float(left) / float(gun.rof))


def _odds(state: Battle, fighter: Warrior, shot: Act, target: Warrior, metres: i64) -> float:
    accuracy = fighter.sheet.weapons[shot.item].accuracy_at(state.rules, metres)
    if accuracy == OUT_OF_RANGE:
        return 0.0
    return likelihood(shot_chance(state, fighter, shot, target, accuracy).total)


def _weigh_closing(
    state: Battle,
    fighter: Warrior,
    shot: Act,
    target: Warrior,
    metres: i64,
    a_round: float,
    plan: Plan,
) -> None:
    """With a poor chance or none: move and fire once, or run to where the gun will tell."""
    sprint = fighter.sprint()
    if not sprint:
        return
    gun = fighter.sheet.weapons[shot.item]
    loaded = fighter.ammo[gun.index] != 0 and not fighter.is_jammed(gun.index)
    aimed = fighter.held == gun.index and not must_change_target(state, fighter.target, shot.target)
    odds = _odds(state, fighter, shot, target, max(metres - sprint, REACH))
    if loaded and aimed and odds and can_come_in_range(state, fighter, shot, sprint):
        now = odds * a_round / (3.0 if gun.rof > 1 else 2.0)
        if is_better(
            plan, share_of(now, target) + LATER * share_of(odds * a_round, target), target, now
        ):
            plan.take(Act(MOVE, target.index), shot)
    odds = _odds(state, fighter, shot, target, max(metres - SEGMENTS * sprint, REACH))
    if is_better(plan, LATER * share_of(max(odds, _FAINT_HOPE) * a_round, target), target, 0.0):
        plan.take(Act(RUN, target.index), None)
