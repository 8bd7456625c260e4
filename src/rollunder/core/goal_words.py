"""The words for goals."""

from __future__ import annotations

from rollunder.core.goal import CAPTURE, DEFEAT, PROTECT, REACH, SURVIVE, Goal
from rollunder.core.state import Event
from rollunder.core.voice import Voice

_SETTLED = {
    REACH: "{side} has reached {name}.",
    DEFEAT: "{side} has defeated {name}.",
    CAPTURE: "{side} has taken {name} alive.",
    SURVIVE: "{side} has held out to the end of round {rounds}.",
    PROTECT: "{side} has failed to protect {name}.",
}


def goal_in_words(goal: Goal) -> str:
    """Such as 'reach Airlock'."""
    if goal.kind == SURVIVE:
        return f"survive to the end of round {goal.rounds}"
    return f"{goal.kind} {goal.name}"


def goal_settled(event: Event, voice: Voice) -> str:
    return _SETTLED[event["goal"]].format(**event)
