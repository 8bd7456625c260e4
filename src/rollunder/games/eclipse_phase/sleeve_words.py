"""The log's words for a change of body, and for a mind that heals."""

from __future__ import annotations

from rollunder.core.events import KNOWING, Told
from rollunder.core.names import counted
from rollunder.core.state import Event
from rollunder.core.voice import Voice


def _resleeve(event: Event, voice: Voice) -> str:
    who = voice.name(event["who"])
    news = f"{who} is resleeved: {event['morph']}."
    if "totals_in" not in event or not voice.referee:
        return news
    stale = f"Aptitudes and skills are final totals, and stay as in the {event['totals_in']}."
    return f"{news} {stale} To work them out again, split the sheet: '{who} split'."


def _split(event: Event, voice: Voice) -> str:
    ego = ", ".join(f"{name.upper()} {figure}" for name, figure in event["ego"].items())
    who = voice.name(event["who"])
    return f"{who}'s sheet is split. Without the {event['morph']}'s bonuses, the ego has {ego}."


def _assigns(event: Event, voice: Voice) -> str:
    bonus = ", ".join(f"{gain:+d} {name.upper()}" for name, gain in event["bonus"].items())
    return f"{voice.name(event['who'])}'s {event['morph']} gives {bonus or 'no bonus'}."


def _therapy(event: Event, voice: Voice) -> str:
    hours = f"{counted(event['hours'], 'hour')} of " if voice.knows(event["whom"]) else ""
    therapist = "a hired therapist" if event["hired"] else voice.name(event["who"])
    return f"{voice.name(event['whom'])} has {hours}psychotherapy with {therapist}."


def _eased(event: Event, voice: Voice) -> str:
    who = voice.name(event["who"])
    if event["traumas"]:
        return f"{who} gets over {counted(event['traumas'], 'trauma')}."
    return f"{who} heals {event['stress']} stress, and has {event['total']} left."


EVENTS: dict[str, Told] = {
    "resleeve": Told(_resleeve),
    "good-fit": Told("The morph is a fine fit: {who} gains a point of Moxie, to {left}.", KNOWING),
    "split": Told(_split, KNOWING),
    "assigns": Told(_assigns, KNOWING),
    "therapy": Told(_therapy),
    "eased": Told(_eased, KNOWING),
}
