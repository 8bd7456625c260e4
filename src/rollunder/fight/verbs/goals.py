"""`set goal`: the referee gives a side a goal, or takes one away."""

from __future__ import annotations

from typing import Any

from rollunder.core import goals, limits
from rollunder.core.errors import Illegal, Invalid
from rollunder.core.goal import KINDS, PROTECT, REACH, SURVIVE, Goal
from rollunder.core.goal_words import goal_in_words
from rollunder.core.state import State
from rollunder.encounters.enlisting import family_name
from rollunder.encounters.goals import goal_of
from rollunder.fight.fight_command import FightCommand


def set_goal(command: FightCommand) -> None:
    """'Crew reach Airlock' replaces that side's goal of that kind. 'none' may end it anywhere."""
    state = command.state
    if state.ended:
        raise Illegal("This fight has ended, so its goals stay as they were. 'undo' reopens it.")
    if command.accept("none"):
        goals.drop(state, list(state.goals))
        state.amend_last("set", change="every side's goals to none")
        return
    side = command.name(list(state.sides), "side")
    kind = command.expect(*KINDS, "none")
    old = [goal for goal in state.goals if goal.side == side and kind in (goal.kind, "none")]
    if kind == "none" or command.accept("none"):
        which = "goal" if kind == "none" else f"'{kind}' goal"
        if not old:
            raise Illegal(f"{state.sides[side]} has no {which}.")
        goals.drop(state, old)
        state.amend_last("set", change=f"{state.sides[side]}'s {which} to none")
        return
    try:
        goal = goal_of(state, side, kind, _subject(command, kind))
    except Invalid as fault:
        raise Illegal(fault.cause) from None
    goals.drop(state, old)
    state.goals = (*state.goals, goal)
    state.amend_last("set", change=f"a goal for {state.sides[side]}: {goal_in_words(goal)}")


def subjects(state: State[Any], kind: str, side: int | None = None) -> list[str]:
    """The names that such a goal can take, for any side or for one. A group's is among them."""
    if kind == REACH:
        return list(dict.fromkeys(zone.name for zone in state.battlefield.terrain.zones))
    own = None if side is None or kind == PROTECT else state.team(side)
    names = [one.name for one in state.present() if kind != SURVIVE and state.team(one.side) != own]
    families = [family_name(name) for name in names]
    groups = (family for family in families if families.count(family) > 1)
    return list(dict.fromkeys([*names, *groups]))


def _subject(command: FightCommand, kind: str) -> int | str:
    state = command.state
    if kind == SURVIVE:
        last = command.whole("the last round", 1, limits.ROUNDS)
        if state.round and last <= state.rounds_over():
            raise Illegal(f"Round {last} has ended already. Give the round to hold out through.")
        return last
    names = subjects(state, kind)
    if kind == REACH and not (names and state.battlefield.mapped):
        cause = "The map is off." if names else "This fight's map has no zones."
        raise Illegal(f"There is no zone to reach. {cause}")
    return names[command.name(names, "zone" if kind == REACH else "fighter")]


def follow_new_name(state: State[Any], fighter: Any) -> None:
    """A goal is bound to its fighter, whatever that is called."""
    state.goals = tuple(
        Goal(goal.side, goal.kind, fighter.name, goal.fighters)
        if goal.fighters == (fighter.index,)
        else goal
        for goal in state.goals
    )
