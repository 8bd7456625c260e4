"""A fixed order: stand still, and give the same command whenever it can be given."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.battlelords.rules.battle import Battle
from rollunder.battlelords.rules.legality import can_come_in_range
from rollunder.battlelords.rules.records import (
    CLEAR,
    DRAW,
    FIGHT,
    GENERATE,
    PASS,
    RELOAD,
    SHOOT,
    SINGLE,
    TARGET,
    Act,
)
from rollunder.battlelords.rules.shooting import must_change_target
from rollunder.battlelords.rules.warrior import Warrior
from rollunder.battlelords.tactics.field import Field, Plan
from rollunder.core.fighter import BEST, NOBODY, UNLIMITED, WEAKEST


def follow_order(field: Field, fighter: Warrior, order: Act, plan: Plan) -> None:
    state, way = field.state, fighter.card.target
    if order.kind == PASS:
        return
    target = field.target_for(fighter, WEAKEST if way == BEST else way)
    if target == NOBODY:
        return
    act = order.at(target)
    if act.kind == SHOOT:
        _shoot(state, fighter, act, plan)
    elif act.kind == FIGHT:
        _fight(state, fighter, act, plan)
    elif act.kind == GENERATE:
        matrix = fighter.sheet.matrices[act.item]
        act = act if matrix.harms() else order.at(fighter.index)
        if matrix.cost <= fighter.power_points and can_come_in_range(state, fighter, act, 0):
            plan.take(act, None)
    elif fighter.ammo[act.item] != 0 and can_come_in_range(state, fighter, act, 0):
        plan.take(act, act)


def _shoot(state: Battle, fighter: Warrior, act: Act, plan: Plan) -> None:
    """It reloads instead when the gun lacks the rounds for one attack."""
    gun = fighter.sheet.weapons[act.item]
    left: i64 = fighter.ammo[act.item]
    if left != UNLIMITED and left < gun.capacity and left < (1 if act.mode == SINGLE else gun.rof):
        plan.take(Act(RELOAD, NOBODY, act.item), None)
    elif fighter.is_jammed(act.item):
        plan.take(Act(CLEAR, NOBODY, act.item), None)
    elif left != 0 and can_come_in_range(state, fighter, act, 0):
        lead_up_to(state, fighter, act, plan)


def lead_up_to(state: Battle, fighter: Warrior, shot: Act, plan: Plan) -> None:
    """The shot as often as it fits in the round, after the half actions that it needs first."""
    half = shot if shot.is_half() else None
    turns = must_change_target(state, fighter.target, shot.target)
    if fighter.held != shot.item:
        plan.take(Act(DRAW, NOBODY, shot.item), Act(TARGET, shot.target) if turns else half)
    elif turns:
        plan.take(Act(TARGET, shot.target), half)
    else:
        plan.take(shot, half)


def _fight(state: Battle, fighter: Warrior, act: Act, plan: Plan) -> None:
    ready = fighter.ready_in_round <= state.round
    if fighter.sheet.weapons[act.item].must_be_drawn() and fighter.held != act.item:
        plan.take(Act(DRAW, NOBODY, act.item), act if ready else None)
    elif ready:
        plan.take(act, None)
