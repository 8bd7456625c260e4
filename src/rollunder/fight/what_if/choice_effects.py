"""What each option of a choice in mid-action would change."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rollunder.core.codec import encode
from rollunder.core.state import Event, State
from rollunder.core.throws import Need
from rollunder.core.voice import Seat, Voice, explained
from rollunder.fight.dice.attempt import Attempt, Throw
from rollunder.fight.performer import Performer
from rollunder.fight.what_if.rehearsal import Rehearsal, rehearse

_PRICE = "moxie"  # the fighter's field, and the kind of event, by which an offer is paid for


def if_chosen(
    fight: Performer, attempt: Attempt, before: State[Any], choice: Need, option: str
) -> Rehearsal:
    """How far the command gets with that option, on the dice that it already has."""
    others = [throw for throw in attempt.throws if throw.need is not choice]
    return rehearse(fight, replace(attempt, throws=[*others, Throw(choice, option)]), before)


def stakes(fight: Performer, voice: Voice | None = None) -> dict[str, str]:
    """For each option of the pending choice, the test that would follow, in words.

    Empty unless all the options lead to the same test, against different target numbers.
    """
    pending = fight.pending
    if pending is None or (choice := pending.need) is None:
        return {}
    rolls = {}
    for option in choice.options:
        need = if_chosen(fight, replace(pending, ahead=[]), fight.state, choice, option).need
        if need is None or need.who != choice.who or need.target is None:
            return {}
        rolls[option] = (voice or Voice(fight.state)).shown(need)
    if len({n.name for n in rolls.values()}) != 1 or len({n.target for n in rolls.values()}) < 2:
        return {}
    return {
        option: f"{need.name} at {need.target} or under ({explained(need.modifiers)})"
        for option, need in rolls.items()
    }


def worth_taking(
    fight: Performer, attempt: Attempt, before: State[Any], offer: Need, seat: Seat
) -> list[str]:
    """The options that change something beyond their price, or may once the next dice fall."""
    decline, *options = offer.options
    usual = if_chosen(fight, attempt, before, offer, decline)
    if usual.need and usual.need.name != "initiative" and usual.need.in_scope_of(offer):
        return options
    outcome = _outcome(usual, seat)
    return [
        option
        for option in options
        if _outcome(if_chosen(fight, attempt, before, offer, option), seat) != outcome
    ]


def _outcome(rehearsal: Rehearsal, seat: Seat) -> object:
    """All that matters about a rehearsal, for comparing it with another."""
    state = encode(rehearsal.state)
    for fighter in state["fighters"]:
        fighter.pop(_PRICE, None)
    wanted = rehearsal.need and rehearsal.need.address
    return state, wanted, _verdicts(rehearsal.events), _blind_hits(rehearsal, seat)


def _blind_hits(rehearsal: Rehearsal, seat: Seat) -> list[object]:
    """The hits on enemies whose figures the viewer may not know.

    Any change to one counts, even if armor stops it: otherwise the offer would reveal the armor.
    """
    voice = Voice(rehearsal.state, seat)
    hits = (event for event in rehearsal.events if event["kind"] == "hit")
    return [(hit["dv"], hit["armor"] is None) for hit in hits if not voice.knows(hit["who"])]


def _verdicts(events: list[Event]) -> list[object]:
    """Each test's success and fumble. They count even if no figure changes as a result."""
    verdicts: list[object] = []
    for event in events:
        if "success" in event:
            if event["kind"] == _PRICE:  # it replaces the verdict of the roll
                verdicts.pop()
            verdicts.append((event["success"], event.get("critical") and not event["success"]))
        elif "won" in event:
            verdicts.append((event["who"], event["won"]))
    return verdicts
