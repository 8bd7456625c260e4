"""The words for gear, spare rounds, `give` and `loot`. Each game lists them among its own."""

from __future__ import annotations

from rollunder.core.belongings import rounds_in_words
from rollunder.core.events import KNOWING, REFEREE, Told
from rollunder.core.names import counted
from rollunder.core.objection import Objection
from rollunder.core.state import Event
from rollunder.core.voice import ObjectionWords, Voice


def rounds_after_reload(event: Event, voice: Voice) -> str:
    """A sentence to follow a reload's own, with a space before it, or ''."""
    if "spare" not in event or not voice.knows(event["who"]):
        return ""
    return f" It holds {event['loaded']}. Spare: {rounds_in_words(event['spare'])}."


def _handing(event: Event, voice: Voice) -> str:
    """How many, and how it is loaded, is told only to those who know one of the two sheets."""
    who, whom = voice.name(event["who"]), voice.name(event["whom"])
    looted = event["looted"]
    if not (voice.knows(event["who"]) or voice.knows(event["whom"])):
        return f"{who} takes something from {whom}." if looted else f"{who} hands {whom} something."
    what = event["thing"] if event["count"] == 1 else f"{event['thing']} x{event['count']}"
    notes = [
        f"{counted(event['loaded'], 'round')} in it" if "loaded" in event else "",
        f"spare: {rounds_in_words(event['spare'])}" if "spare" in event else "",
    ]
    what += f" ({'; '.join(filter(None, notes))})" if any(notes) else ""
    line = f"takes {what} from {whom}" if looted else f"gives {what} to {whom}"
    line += f", in exchange for {event['in_exchange']}" if "in_exchange" in event else ""
    knows_taker = voice.knows(event["who" if looted else "whom"])
    renamed = knows_taker and "now_called" in event
    return f"{who} {line}." + (f" It is now called {event['now_called']}." if renamed else "")


def _no_spare_rounds(objection: Objection, voice: Voice) -> str:
    who, facts = voice.name(objection.who), objection.facts
    if not facts["others"]:
        return f"{who} has no spare rounds for the {facts['weapon']}."
    have, other = rounds_in_words(facts["others"]), next(iter(facts["others"]))
    lacking = f"{who} has no spare {facts['kind']} rounds for the {facts['weapon']}"
    return f"{lacking}, only {have}. Try 'reload with {other}'."


EVENTS = {
    "hands over": Told(_handing),
    "uses up": Told("{who}'s {gear}: {left} left.", KNOWING),
    "order lapses": Told("With other weapons, {who} gives up the fixed order '{order}'.", REFEREE),
}
OBJECTIONS: ObjectionWords = {
    "no spare rounds": _no_spare_rounds,
    "used up": "{who} has no {gear} left.",
    "not to be looted": "{whom} is not down, and has not surrendered.",
    "too far to hand over": "{whom} is out of reach.",
}
