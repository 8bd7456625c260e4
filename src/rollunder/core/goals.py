"""Judges the sides' goals. Each game calls `review` whenever one may have been settled."""

from __future__ import annotations

from rollunder.core.fighter import OUT, SURRENDERED
from rollunder.core.goal import CAPTURE, DEFEAT, PROTECT, REACH, Goal
from rollunder.core.state import F, State


def review(state: State[F]) -> bool:
    """Note the goals that are newly met or failed, for good. Says whether that won the fight."""
    if not state.under_way() or state.winning_goal() is not None:
        return False
    before = len(state.settled_goals)
    # A side whose charge falls in the moment of its victory has lost.
    for index, goal in enumerate(state.goals):
        if goal.kind == PROTECT and index not in state.settled_goals and _is_failed(state, goal):
            _settle(state, index)
    for index, goal in enumerate(state.goals):
        if goal.kind != PROTECT and _is_met(state, goal) and not state.has_lost(goal.side):
            _settle(state, index)
            break
    return len(state.settled_goals) > before and state.won()


def _settle(state: State[F], index: int) -> None:
    state.settled_goals = (*state.settled_goals, index)
    if state.logging:
        goal = state.goals[index]
        side = state.sides[goal.side]
        state.tell("goal", None, side=side, goal=goal.kind, name=goal.name, rounds=goal.rounds)


def _is_failed(state: State[F], goal: Goal) -> bool:
    return any(state.fighters[index].down() for index in goal.fighters)


def _is_met(state: State[F], goal: Goal) -> bool:
    if goal.kind == DEFEAT:
        return all(state.fighters[index].down() for index in goal.fighters)
    if goal.kind == CAPTURE:
        return all(_is_captive(state, state.fighters[index]) for index in goal.fighters)
    standing = [one for one in state.fighters if one.side == goal.side and one.standing()]
    if not standing:
        return False
    if goal.kind == REACH:
        return all(goal.holds(state.battlefield, one.x, one.y) for one in standing)
    return state.rounds_over() >= goal.rounds


def _is_captive(state: State[F], fighter: F) -> bool:
    if fighter.status == OUT or fighter.status == SURRENDERED:
        return True
    return fighter.standing() and state.is_held(fighter)
