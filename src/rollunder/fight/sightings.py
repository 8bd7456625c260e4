"""Under fog, the log's lines for those who come into a side's view or leave it.

Each event holds `sight`: whom each side had in view then, as `State.sight` gives it.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rollunder.core.names import listed
from rollunder.core.state import Event, State
from rollunder.core.voice import Voice


def with_sightings(events: list[Event], before: State[Any], after: State[Any]) -> list[Event]:
    """One command's events, with a line wherever someone came into view or left it."""
    events = _with_moves_first(events)
    if not after.fog:
        return events
    last = after.sight()
    was = before.sight() if before.fog else last
    told: list[Event] = []
    for event in events:
        now = event.setdefault("sight", last)
        news = _news(before, was, now, event)
        if "set_off" in event:
            event["sight"] = _without_arrival(event.pop("set_off"), now, event["who"])
        named = {event.get("who"), event.get("whom"), *event.get("targets", ())}
        # A deed that opens up a view comes first, but one that names the newly seen must follow.
        follows = news and event["kind"] != "move" and _gained(was, now) & named
        told += [*news, event] if follows else [event, *news]
        was = now
    return told + _news(before, was, last, {"round": after.round, **after.when()})


def _with_moves_first(events: list[Event]) -> list[Event]:
    """A move is logged when it is over, but reads best before what it led to on the way."""
    told: list[Event] = []
    set_off: Event = {}
    place = 0
    for event in events:
        if event["kind"] == "sets-off":
            set_off, place = event, len(told)
        elif event["kind"] == "move" and event["who"] == set_off.get("who"):
            seen = {"set_off": set_off["sight"]} if "sight" in set_off else {}
            told.insert(place, event | seen)
            set_off = {}
        else:
            told.append(event)
    return told


def _gained(was: list[int], now: list[int]) -> set[int]:
    """Those whom some side sees now, and did not."""
    bits = 0
    for old, new in zip(was, now, strict=False):
        bits |= new & ~old
    return {index for index in range(bits.bit_length()) if bits >> index & 1}


def _without_arrival(was: list[int], now: list[int], mover: int) -> list[int]:
    """How far one has walked, who has only now come into view, would tell where it had been."""
    return [new & (old | ~(1 << mover)) for old, new in zip(was, now, strict=False)]


def _news(before: State[Any], was: list[int], now: list[int], cause: Event) -> list[Event]:
    """The event for a change of sight, if there is one. Leaving the fallen behind is no news."""
    if was == now:
        return []
    came = [index for index in _gained(was, now) if index < len(before.fighters)]
    went = [
        index
        for index in _gained(now, was)
        if index < len(before.fighters) and before.fighters[index].standing()
    ]
    when: Event = {key: cause[key] for key in ("round", "phase", "segment") if key in cause}
    facts = {"targets": sorted({*came, *went}), "went": sorted(went), "was": was, "sight": now}
    return [{"kind": "sighted", **when, **facts}] if came or went else []


def narrate_sighting(event: Event, voice: Voice) -> str:
    """Nothing for the referee, who sees everyone all the time."""
    earlier = replace(voice, sight=event["was"])
    came = [voice.name(at) for at in event["targets"] if voice.sees(at) and not earlier.sees(at)]
    went = [earlier.name(at) for at in event["went"] if earlier.sees(at) and not voice.sees(at)]
    lines = [
        f"{listed(came)} {'comes' if len(came) == 1 else 'come'} into view." if came else "",
        f"{listed(went)} {'is' if len(went) == 1 else 'are'} now out of sight." if went else "",
    ]
    return " ".join(filter(None, lines))


def is_out_of_partys_sight(state: State[Any], fighter: Any) -> bool:
    """For the referee: whether the fog keeps it from the players."""
    return state.fog and not state.shows(Voice(state, ()).team, fighter.index)
