"""The words for goals. A player is never given the name of a fighter that it does not see."""

from __future__ import annotations

from typing import Any

from rollunder.core.fighter import DEAD, FLED, STATUS_NAMES, SURRENDERED
from rollunder.core.goal import CAPTURE, DEFEAT, PROTECT, REACH, SURVIVE, Goal
from rollunder.core.goals import concerned, is_captive
from rollunder.core.names import listed
from rollunder.core.state import Event, State
from rollunder.core.voice import Voice

_SETTLED = {
    REACH: "{side} has reached {name}.",
    DEFEAT: "{side} has defeated {name}.",
    CAPTURE: "{side} has taken {name} alive.",
    SURVIVE: "{side} has held out to the end of round {rounds}.",
    PROTECT: "{side} has failed to protect {name}.",
}
_MOST_NAMES = 3
_BEYOND_REACH = {DEFEAT: (FLED, SURRENDERED), CAPTURE: (DEAD, FLED), PROTECT: ()}


def goal_in_words(goal: Goal, name: str = "") -> str:
    """Such as 'reach Airlock'. `name` takes the place of the goal's own."""
    if goal.kind == SURVIVE:
        return f"survive to the end of round {goal.rounds}"
    return f"{goal.kind} {name or goal.name}"


def settled_in_words(state: State[Any], goal: Goal, name: str = "") -> str:
    side = state.sides[goal.side]
    return _SETTLED[goal.kind].format(side=side, name=name or goal.name, rounds=goal.rounds)


def few_names(names: list[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return listed(names)
    return listed([*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} others"])


def progress(state: State[Any], goal: Goal, fighters: list[Any], round_: int) -> str:
    """How an unsettled goal stands, going by those of its `concerned` whom the viewer sees."""
    if goal.kind == SURVIVE:
        return f"round {round_} of {goal.rounds}" if round_ else ""
    if goal.kind == REACH:
        if not state.battlefield.mapped:
            return "waits until the map is on"
        there = sum(goal.holds(state.battlefield, one.x, one.y) for one in fighters)
        return f"{there} of {len(fighters)} there"
    if not concerned(state, goal):
        return "taken off the table"
    for one in fighters:
        if one.status in _BEYOND_REACH[goal.kind]:
            return f"{one.name} {'is' if one.status == DEAD else 'has'} {STATUS_NAMES[one.status]}"
    if goal.kind == PROTECT:
        return "safe so far"
    if goal.kind == CAPTURE:
        return f"{sum(is_captive(state, one) for one in fighters)} of {len(fighters)} taken"
    return f"{sum(one.down() for one in fighters)} of {len(fighters)} down"


def goal_settled(event: Event, voice: Voice) -> str:
    """Players hear of another team's goal only if it decides the fight, and before their eyes."""
    words = _SETTLED[event["goal"]]
    if voice.referee:
        return words.format(**event)
    state = voice.state
    seen = [index for index in event["targets"] if voice.sees(index)]
    is_own = state.team(state.sides.index(event["side"])) == voice.team
    if not (seen and (is_own or event["decisive"])):
        return ""
    if event["goal"] != REACH:
        name = few_names([state.fighters[index].name for index in seen])
    else:
        zones = state.battlefield.terrain.zones
        is_secret = any(zone.name == event["name"] and zone.hazard for zone in zones)
        name = "its goal" if is_secret else event["name"]  # a trap's name may be a secret
    return words.format(**event | {"name": name})
