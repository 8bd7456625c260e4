"""Sums up each attack in one line of the log, so that a screen can fold its dice away."""

from __future__ import annotations

from rollunder.core.state import Event
from rollunder.games.battlelords.rules.state import State

_ATTACKS = ("shoot", "strike", "throw", "blast", "matrix")
_ROLLS_THAT_DECIDE = ("attack", "test", "defense", "save", "resist", "revival")


def is_summed_up(event: Event) -> bool:
    """Whether the line of its attack already says what this event does."""
    return bool(event.get("summed_up"))


def is_routine_roll(event: Event) -> bool:
    """A roll is a working, unless its success is news that no other line gives."""
    return is_summed_up(event) or event["name"] not in _ROLLS_THAT_DECIDE


def sum_up(state: State) -> None:
    """Give each attack in this command's log its `outcomes`, one for each victim.

    Players never hear of a hidden fighter's attack, so the harm that it does keeps its own lines.
    """
    attack: Event | None = None
    for event in state.events or ():
        if event["kind"] in _ATTACKS:
            attack = None if "thing" in event or _is_secret(state, event) else event
        elif event["kind"] in ("segment", "round", "strike-object") or event.get("zone"):
            attack = None
        elif attack is not None and not is_summed_up(event):
            _add(attack, event)


def _is_secret(state: State, attack: Event) -> bool:
    """Hidden, or under fog out of the sight of some player."""
    sides = [fighter.side for fighter in state.fighters if fighter.card.player]
    sight, who = attack.get("sight"), attack["who"]
    return state.concealed(who) or bool(sight and not all(sight[side] >> who & 1 for side in sides))


def _add(attack: Event, event: Event) -> None:
    """Count a roll to hit or a loss of body points toward the attack that came before it."""
    if event["kind"] == "roll" and event["name"] == "attack":
        if attack["kind"] != "throw":  # where a grenade lands has a line of its own
            _outcome(attack, event["whom"])["hit"] = event["success"]
    elif event["kind"] == "hurt":
        outcome = _outcome(attack, event["who"])
        outcome["damage"] += event["damage"]
        outcome["left"] = event["left"]
    else:
        return
    event["summed_up"] = True


def _outcome(attack: Event, victim: int) -> Event:
    """The outcome for the victim whose hits are being resolved, begun if need be."""
    outcomes: list[Event] = attack.setdefault("outcomes", [])
    if not outcomes or outcomes[-1]["victim"] != victim:
        outcomes.append({"victim": victim, "damage": 0})
    return outcomes[-1]
