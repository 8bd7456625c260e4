"""The log's words for what a shield and armor do to a hit."""

from __future__ import annotations

from rollunder.core.events import Told
from rollunder.core.names import counted, listed
from rollunder.core.state import Event
from rollunder.core.voice import Voice
from rollunder.games.battlelords.rules.plates import HELMET


def _armor(event: Event, voice: Voice) -> str:
    part = event["part"]
    armor = f"{voice.name(event['who'])}'s {part if part == HELMET else f'{part} armor'.strip()}"
    if not voice.knows(event["who"]):
        return f"{armor} holds." if event["held"] else ""
    parts = [
        f"lets {event['passing']} pass straight through" if event.get("passing") else "",
        f"has its {listed(event['skipped'])} skipped" if event.get("skipped") else "",
        f"stops {event['stopped']} by its threshold" if event["stopped"] else "",
        f"absorbs {event['absorbed']}" if event["absorbed"] else "",
        f"loses {event['eaten']} threshold for good" if event.get("eaten") else "",
        f"loses {event['worn']} integrity" if event["worn"] else "",
    ]
    ending = ", which breaks it" if event["broken"] else ""
    return f"{armor} {listed(part for part in parts if part)}{ending}."


def _shield(event: Event, voice: Voice) -> str:
    shield = f"{voice.name(event['who'])}'s shield"
    if not voice.knows(event["who"]):
        return f"{shield} holds." if event["held"] else ""
    if not event["taken"]:
        return f"{shield} is no help against that."
    left = f"has {counted(event['left'], 'point')} left" if event["left"] else "is down"
    return f"{shield} takes {event['taken']}, and {left}."


EVENTS = {"armor": Told(_armor, working=True), "shield": Told(_shield, working=True)}
