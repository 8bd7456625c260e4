"""Judges the sides' goals. Each game calls `review` whenever one may have been settled."""

from __future__ import annotations

from rollunder.core.fighter import OUT, REMOVED, SURRENDERED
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


def drop(state: State[F], unwanted: list[Goal]) -> None:
    """Take goals away, settled or not. A fight that they had decided goes on."""
    kept = [index for index, goal in enumerate(state.goals) if goal not in unwanted]
    state.settled_goals = tuple([kept.index(at) for at in state.settled_goals if at in kept])
    state.goals = tuple([state.goals[index] for index in kept])


def concerned(state: State[F], goal: Goal) -> list[F]:
    """Those by whom it is judged: whom it names, if still on the table, or its side's standing."""
    if goal.fighters:
        return [state.fighters[at] for at in goal.fighters if state.fighters[at].status != REMOVED]
    return [one for one in state.fighters if one.side == goal.side and one.standing()]


def is_captive(state: State[F], fighter: F) -> bool:
    if fighter.status == OUT or fighter.status == SURRENDERED:
        return True
    return fighter.standing() and state.is_held(fighter)


def _settle(state: State[F], index: int) -> None:
    state.settled_goals = (*state.settled_goals, index)
    if state.logging:
        goal = state.goals[index]
        state.tell(
            "goal",
            None,
            side=state.sides[goal.side],
            goal=goal.kind,
            name=goal.name,
            rounds=goal.rounds,
            targets=[f.index for f in concerned(state, goal) if goal.kind != PROTECT or f.down()],
            decisive=state.won(),
        )


def _is_failed(state: State[F], goal: Goal) -> bool:
    return any(state.fighters[index].down() for index in goal.fighters)


def _is_met(state: State[F], goal: Goal) -> bool:
    fighters = concerned(state, goal)
    if not fighters:
        return False
    if goal.kind == DEFEAT:
        return all(one.down() for one in fighters)
    if goal.kind == CAPTURE:
        return all(is_captive(state, one) for one in fighters)
    if goal.kind == REACH:
        return all(goal.holds(state.battlefield, one.x, one.y) for one in fighters)
    return state.rounds_over() >= goal.rounds
