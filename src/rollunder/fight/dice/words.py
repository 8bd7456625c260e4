"""Words for which roll a die belongs to, and for dice that were corrected or not used."""

from __future__ import annotations

from collections.abc import Collection

from rollunder.core.fighter import NOBODY
from rollunder.core.state import Event
from rollunder.core.throws import Need
from rollunder.core.voice import Voice


def roller(need: Need, voice: Voice) -> str:
    """Who rolls. A newcomer is not in the state until the command that adds it has finished."""
    if need.who == NOBODY:
        return "The referee"
    return voice.name(need.who) if need.who < len(voice.state.fighters) else "The newcomer"


def occasion(need: Need, voice: Voice) -> str:
    """Such as 'segment 2, hit 1, at Bo'. Empty for a roll that is no part of an attack."""
    return _occasion(_facts(need), voice)


def unused(need: Need, value: int | str) -> Event:
    return {"kind": "unused", **_facts(need), "value": value}


def unread(name: str, value: str, seat: Collection[int] | None) -> Event:
    """The event for an unused value that was given by name alone, and so is nobody's roll."""
    return {"kind": "unused", "name": name, "value": value} | ({"who": min(seat)} if seat else {})


def corrected(need: Need, was: int | str, value: int | str) -> Event:
    return {"kind": "corrected", **_facts(need), "was": was, "value": value}


def narrate_unused(event: Event, voice: Voice) -> str:
    by_name = f"{event['name']}={event['value']}"
    die = _die(event, event["value"], voice) if "place" in event else by_name
    return f"Not used, as that roll did not come up: {die}."


def narrate_corrected(event: Event, voice: Voice) -> str:
    return f"Corrected by the player: {_die(event, event['was'], voice)} is now {event['value']}."


def _facts(need: Need) -> Event:
    """The other party is the target of an attacker's roll, and the attacker of a target's."""
    attacks = need.who == need.by
    other = need.whom if attacks else need.by
    facts: Event = {"name": need.name, "place": need.place, "attacks": attacks}
    return facts | {key: at for key, at in (("who", need.who), ("whom", other)) if at != NOBODY}


def _occasion(facts: Event, voice: Voice) -> str:
    parts = list(facts["place"])
    if "whom" in facts:
        parts.append(f"{'at' if facts['attacks'] else 'from'} {voice.name(facts['whom'])}")
    return ", ".join(parts)


def _die(event: Event, value: object, voice: Voice) -> str:
    where = _occasion(event, voice)
    who = voice.name(event["who"]) if "who" in event else "the referee"
    return f"{who}'s {event['name']} {value}{f' ({where})' if where else ''}"
