"""How the log tells what `roll` has rolled, and to whom."""

from __future__ import annotations

from rollunder.core.events import EVERYONE, OWNER, REFEREE, Told
from rollunder.core.state import Event
from rollunder.core.voice import Voice

ROLL = "roll"  # the name of the roll


def _in_words(event: Event, voice: Voice) -> str:
    """Dice that take several rolls are told once, with the last."""
    if "total" not in event:
        return ""
    who = voice.name(event["who"]) if "who" in event else "The referee"
    purpose = f" for {event['purpose']}" if event["purpose"] else ""
    secretly = "" if event["seen_by"] == EVERYONE.name else " in secret"
    shown = " and ".join(map(str, event["shown"]))
    notes = [] if event["shown"] == [event["total"]] else [f"the dice show {shown}"]
    notes += ["real dice"] if event["typed"] else []
    ending = f" ({', '.join(notes)})" if notes else ""
    dice = f"{event['formula']}{',' if ' ' in event['formula'] else ''}"
    return f"{who} rolls {dice}{purpose}{secretly} and gets {event['total']}{ending}."


_TOLD = {audience.name: Told(_in_words, audience) for audience in (EVERYONE, OWNER, REFEREE)}


def told_roll(event: Event) -> Told | None:
    """How the event is told, if it is one of these rolls. An unfinished one is kept back."""
    if event["kind"] != "roll" or event["name"] != ROLL:
        return None
    return _TOLD[event.get("seen_by", REFEREE.name)]
