"""Parts of the log that are fetched on demand, for one viewer.

They go by round. The number of a step would tell a player how much was done in secret.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, takewhile
from typing import Any

from rollunder.core.state import Event
from rollunder.core.voice import Voice
from rollunder.fight import view
from rollunder.fight.fight import Fight
from rollunder.fight.saving.history import History

_STEPS_AT_ONCE = 8
_ENOUGH_TO_KNOW_IT = 12


class Chronicle:
    """Good until the fight next changes."""

    def __init__(self, fight: Fight, voice: Voice) -> None:
        self._fight, self._voice = fight, voice
        self._rounds: dict[int, list[dict[str, Any]]] = {}

    def latest(self, most: int) -> list[dict[str, Any]]:
        """The latest entries, oldest first. The cost does not grow with the fight."""
        events = _latest_first(self._fight.history, self._fight.history.head)
        entries: list[dict[str, Any]] = []
        while len(entries) < most and (earlier := list(islice(events, most))):
            entries[:0] = view.log(self._fight, earlier[::-1], self._voice)
        return entries[-most:]

    def of_round(self, number: int) -> list[dict[str, Any]]:
        """Its entries, oldest first. Round 0 is whatever came before the fight."""
        if number not in self._rounds:
            self._rounds[number] = view.log(self._fight, self._events_of(number), self._voice)
        return self._rounds[number]

    def of_step(self, step: int) -> list[dict[str, Any]]:
        """The first few entries of one command, for the referee's Undo and Redo."""
        history, voice = self._fight.history, self._voice
        events = [event for _, event in history.store.events(step, step)]
        if events and step > history.head:  # it may tell of someone who is not yet there
            voice = replace(voice, state=history.load(step)[0])
        return view.log(self._fight, events[:_ENOUGH_TO_KNOW_IT], voice)

    def landings(self, since: int) -> list[Event]:
        """Where blasts went off, and how wide, from that round on. It is this round or the last."""
        history = self._fight.history
        return [
            {key: event[key] for key in ("round", "at", "radius")}
            for event in _recent_blasts(history, history.revision)
            if event["round"] >= since and view.log(self._fight, [event], self._voice)
        ]

    def _round_after(self, step: int) -> int:
        return next((int(event["round"]) for event in _latest_first(self._fight.history, step)), 0)

    def _events_of(self, number: int) -> Iterator[Event]:
        """The round's first step is found by halving, so a long fight is not read through."""
        history = self._fight.history
        start = bisect_left(range(history.head + 1), number, key=self._round_after)
        for first in range(start, history.head + 1, _STEPS_AT_ONCE):
            last = min(first + _STEPS_AT_ONCE - 1, history.head)
            for _, event in history.store.events(first, last):
                if event["round"] > number:
                    return
                if event["round"] == number:
                    yield event


def _latest_first(history: History, step: int) -> Iterator[Event]:
    for last in range(step, 0, -_STEPS_AT_ONCE):
        steps = history.store.events(last - _STEPS_AT_ONCE + 1, last)
        yield from (event for _, event in reversed(steps))


@lru_cache(maxsize=1)
def _recent_blasts(history: History, revision: int) -> list[Event]:
    """Of this round and the last. They are read once after each change, for all the viewers."""
    since = history.state.round - 1
    recent = takewhile(lambda event: event["round"] >= since, _latest_first(history, history.head))
    return [event for event in recent if event.get("at") and "radius" in event][::-1]
