"""A fixed order: stand still, and give the same command whenever it can be given."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import BEST, NOBODY, UNLIMITED, WEAKEST
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.objections import can_come_in_range
from rollunder.games.battlelords.rules.records import (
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
from rollunder.games.battlelords.rules.shooting import must_change_target
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook


def follow_order(outlook: Outlook, fighter: Fighter, order: Act, choice: Choice) -> None:
    state, way = outlook.state, fighter.card.target
    if order.kind == PASS:
        return
    target = outlook.target_for(fighter, WEAKEST if way == BEST else way)
    if target == NOBODY:
        return
    act = order.at(target)
    if act.kind == SHOOT:
        _shoot(state, fighter, act, choice)
    elif act.kind == FIGHT:
        _fight(state, fighter, act, choice)
    elif act.kind == GENERATE:
        matrix = fighter.sheet.matrices[act.item]
        act = act if matrix.harms() else order.at(fighter.index)
        if matrix.cost <= fighter.power_points and can_come_in_range(state, fighter, act, 0):
            choice.take(act, None)
    elif fighter.ammo[act.item] != 0 and can_come_in_range(state, fighter, act, 0):
        choice.take(act, act)


def _shoot(state: State, fighter: Fighter, act: Act, choice: Choice) -> None:
    """It reloads instead when the gun lacks the rounds for one attack."""
    gun = fighter.sheet.weapons[act.item]
    left: i64 = fighter.ammo[act.item]
    if left != UNLIMITED and left < gun.capacity and left < (1 if act.mode == SINGLE else gun.rof):
        choice.take(Act(RELOAD, NOBODY, act.item), None)
    elif fighter.is_jammed(act.item):
        choice.take(Act(CLEAR, NOBODY, act.item), None)
    elif left != 0 and can_come_in_range(state, fighter, act, 0):
        lead_up_to(state, fighter, act, choice)


def lead_up_to(state: State, fighter: Fighter, shot: Act, choice: Choice) -> None:
    """The shot as often as it fits in the round, after the half actions that it needs first."""
    half = shot if shot.is_half() else None
    turns = must_change_target(state, fighter.target, shot.target)
    if fighter.held != shot.item:
        choice.take(Act(DRAW, NOBODY, shot.item), Act(TARGET, shot.target) if turns else half)
    elif turns:
        choice.take(Act(TARGET, shot.target), half)
    else:
        choice.take(shot, half)


def _fight(state: State, fighter: Fighter, act: Act, choice: Choice) -> None:
    ready = fighter.ready_in_round <= state.round
    if fighter.sheet.weapons[act.item].must_be_drawn() and fighter.held != act.item:
        choice.take(Act(DRAW, NOBODY, act.item), act if ready else None)
    elif ready:
        choice.take(act, None)
