"""Hazards in words and as JSON values: for the log, a fighter's tags and the view."""

from __future__ import annotations

from typing import Any

from rollunder.core.affliction import ENDLESS, Affliction
from rollunder.core.durations import ROUND, duration_in_words
from rollunder.core.events import KNOWING, Told
from rollunder.core.fighter import DEAD, Fighter
from rollunder.core.hazard_strike import mark_facts
from rollunder.core.names import listed
from rollunder.core.notation import span_read
from rollunder.core.state import Event
from rollunder.core.voice import Voice

_NEWS = {
    "already": "{who} is suffering {hazard} already, and its clock runs on.",
    "safe": "{who} is safe from {hazard}, thanks to {matter}.",
    "strikes": "{hazard} strikes {who}.",
    "judged": "For the referee to judge, of {hazard} on {who}: {matter}.",
    "kills": "{who} succumbs to {hazard}.",
    "over": "{who} is free of {hazard}.",
}
# What is told to those who may not know the fighter's sheet.
_PLAIN_TO_SEE = {
    **dict.fromkeys(("exposed", "safe", "already"), "{who} is exposed to {hazard}."),
    "kills": _NEWS["kills"],
}


def with_topic(modifier: int, on: str) -> str:
    """'-20', or '-20 on fray'."""
    return f"{modifier:+d} on {on}" if on else f"{modifier:+d}"


def _parts(mark: Event) -> list[str]:
    parts = ["incapacitated"] if mark["incapacitated"] else []
    parts += [with_topic(mark["modifier"], mark["on"])] if mark["modifier"] else []
    parts += [f"{name.upper()} {change:+d}" for name, change in mark["aptitudes"].items()]
    return parts + ([f"1/{mark['slows']} movement"] if mark["slows"] > 1 else [])


def _hazard(event: Event, voice: Voice) -> str:
    news = event["news"]
    if not voice.knows(event["who"]):
        return voice.fill(_PLAIN_TO_SEE.get(news, ""), event)
    if news != "exposed":
        return voice.fill(_NEWS[news], event)
    eased = f", eased by {listed(event['eased'])}" if event["eased"] else ""
    onset = f" It sets in after {duration_in_words(event['seconds'])}." if event["seconds"] else ""
    return f"{voice.name(event['who'])} is exposed to {event['hazard']}{eased}.{onset}"


def _marked(event: Event, voice: Voice) -> str:
    who, hazard, parts = voice.name(event["who"]), event["hazard"], _parts(event)
    if event["seconds"] is not None:
        until = f"for {duration_in_words(event['seconds'])}"
    else:
        until = "while exposed" if event["while_exposed"] else "until it is lifted"
    if event["incapacitated"]:
        return f"{who} is incapacitated by {hazard} {until}."
    if not parts:
        return f"{who} is under {hazard} {until}."
    return f"{who} has {listed(parts)} ({hazard}) {until}."


def _mark_ends(event: Event, voice: Voice) -> str:
    what = f": no longer {listed(_parts(event))}" if _parts(event) else ""
    return f"{event['hazard']} eases for {voice.name(event['who'])}{what}."


EVENTS = {
    "hazard": Told(_hazard),
    "marked": Told(_marked, KNOWING),
    "mark-ends": Told(_mark_ends, KNOWING),
}


def figures_in_words(part: Any, key: str = "") -> str:
    """A hazard as it was read, such as 'damage 2-12, read as 2d6; failure (stress 1d10)'."""
    if isinstance(part, list):
        return ", ".join([_nested(item, key) for item in part])
    if not isinstance(part, dict):
        return (span_read(str(part)) if key in ("damage", "stress") else "") or str(part)
    stated = [(name, value) for name, value in part.items() if name != "name"]
    return "; ".join(
        [
            name.replace("_", " ") + ("" if value is True else f" {_nested(value, name)}")
            for name, value in stated
        ]
    )


def _nested(part: Any, key: str) -> str:
    words = figures_in_words(part, key)
    return f"({words})" if isinstance(part, dict) else words


def _under_way(fighter: Fighter) -> tuple[Affliction, ...]:
    return () if fighter.status == DEAD else fighter.afflictions


def _seconds_left(affliction: Affliction, seconds: int) -> int | None:
    return min((left for left in (seconds, affliction.ends_in) if left != ENDLESS), default=None)


def describe(fighter: Fighter) -> list[dict[str, Any]]:
    """Each hazard at work on it: the seconds until it strikes next, and what it has left."""
    return [
        {
            "name": one.name,
            "strikes_in": one.wait if _strikes_again(one) else None,
            "marks": [
                mark_facts(mark) | {"seconds": _seconds_left(one, mark.seconds)}
                for mark in one.marks
            ],
        }
        for one in _under_way(fighter)
    ]


def _strikes_again(affliction: Affliction) -> bool:
    return affliction.will_strike() and not 0 <= affliction.ends_in <= affliction.wait


def effects(fighter: Fighter) -> list[dict[str, Any]]:
    """Its hazards' modifiers and its long effects, as further entries of the view's `effects`."""
    return [
        {
            "name": hazard["name"],
            "modifier": mark["modifier"],
            "rounds": mark["seconds"] and -(-mark["seconds"] // ROUND),
            **({"on": mark["on"]} if mark["on"] else {}),
        }
        for hazard in describe(fighter)
        for mark in hazard["marks"]
        if mark["modifier"] or not _parts(mark)
    ]


def tags(fighter: Fighter) -> list[str]:
    """Such as 'Nervex: -20, strikes in 9 minutes'."""
    return [_tag(hazard) for hazard in describe(fighter)]


def _tag(hazard: dict[str, Any]) -> str:
    parts = []
    for mark in hazard["marks"]:
        left = f"for {duration_in_words(mark['seconds'])}" if mark["seconds"] else ""
        parts.append(f"{', '.join(_parts(mark))} {left}".strip())
    if hazard["strikes_in"] is not None:
        parts.append(f"strikes in {duration_in_words(hazard['strikes_in'])}")
    return f"{hazard['name']}: {', '.join(filter(None, parts))}".removesuffix(": ")
