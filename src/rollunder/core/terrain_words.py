"""The words for what terrain does. Each game adds them to its own events and objections."""

from __future__ import annotations

from rollunder.core.events import Told
from rollunder.core.state import Event
from rollunder.core.voice import ObjectionWords, Voice


def _object_hit(event: Event, voice: Voice) -> str:
    thing = event["thing"]
    if not voice.referee:
        return f"{thing} is {'damaged' if event['damage'] else 'hit, to no effect'}."
    armor = f", less armor {event['armor']}" if event["armor"] else ""
    third = ", and a shot does a third" if event["shot"] else ""
    left = f"{event['left']} of {event['durability']} left"
    return f"{thing} is hit for {event['value']}{armor}{third}: {event['damage']} damage, {left}."


TERRAIN_EVENTS = {
    "door": Told("{who} {deed} {thing}."),
    "object-hit": Told(_object_hit),
    "destroyed": Told("{thing} is destroyed."),
}
TERRAIN_OBJECTIONS: ObjectionWords = {
    "not in sight": "{whom} is not in sight: {thing} is in the way.",
    "shielded": "{whom} is out of reach behind {thing}.",
    "cannot be shot through": "A shot cannot go through {thing}, which has no material or armor.",
    "too much in the way": "A shot goes through one thing, and {whom} is behind more than {thing}.",
    "no way": "{who} has no way there that is open and known.",
    "door in the way": "{who} has no way there: {object} is shut.",
    "object behind": "{object} is behind {thing}.",
    "object too far": "{object} is {metres} m away, and reach is {reach} m.",
    "door locked": "{object} is locked.",
    "door destroyed": "{object} is destroyed.",
    "door as wanted": "{object} is {state} already.",
    "in the doorway": "{whom} is in the doorway of {object}.",
}
