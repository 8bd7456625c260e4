"""Who sent a command, and what they were looking at."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rollunder.core.errors import Illegal, Refusal
from rollunder.core.state import State
from rollunder.core.voice import Seat, Voice
from rollunder.fight.as_players_see_it import apparent
from rollunder.fight.runner import is_over
from rollunder.fight.saving.history import History


class Stale(Illegal):
    """The fight has moved on since the sender last saw it."""


@dataclass(frozen=True)
class Sender:
    seat: Seat = None
    request: str = ""  # one that was carried out before is not carried out again
    moment: str = ""  # from the view that it was sent from
    at_screen: bool = False  # a page, which offers Moxie beside the result and need not halt for it

    def voice(self, state: State[Any]) -> Voice:
        return Voice(state, self.seat)

    def must_be_referee(self, word: str) -> None:
        if self.seat is not None:
            raise Illegal(f"Only the referee can say '{word}'.")

    def is_new(self, history: History) -> bool:
        """False for a repeat. Raises `Stale` for a command from a page that is out of date."""
        if self.request and history.store.has_request(self.request):
            return False
        if self.moment and self.moment != moment_of(history, self.seat):
            raise Stale("The fight has moved on, so that was not done. Look again.")
        return True

    def as_told(self, refusal: Refusal, state: State[Any]) -> str:
        """Its cause, unless that would tell a player of a hidden fighter."""
        if isinstance(refusal, Illegal) and _names_someone_unseen(refusal.cause, self.voice(state)):
            return "That cannot be done now."
        return refusal.cause

    @contextmanager
    def discreet(self, state: State[Any]) -> Iterator[None]:
        """Keeps hidden fighters, and the referee's file names, out of a player's refusals."""
        try:
            yield
        except Illegal as refusal:
            cause = self.as_told(refusal, state)
            if cause != refusal.cause or (self.seat is not None and refusal.file is not None):
                raise Illegal(cause) from None
            raise


def _names_someone_unseen(text: str, voice: Voice) -> bool:
    """By whole names, the longest first: 'Guard 10' does not name a hidden 'Guard 1'."""
    fighters = voice.state.fighters
    names = sorted((fighter.name for fighter in fighters), key=len, reverse=True)
    named = re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", text)
    return any(other.name in named and not voice.sees(other.index) for other in fighters)


def moment_of(history: History, seat: Seat) -> str:
    """A token that a screen sends back with a command, to show what it was looking at.

    For the referee it changes with every command. For a player it changes only when the turn
    or the die asked for does, so that players can declare at once, and secrets do not show.
    """
    marks: tuple[object, ...] = (history.revision,)
    if seat is not None:
        state, pending = apparent(history.game, Voice(history.state, seat)), history.pending
        asked = pending is not None and pending.need is not None and pending.need.who in seat
        thrown = len(pending.throws) if pending and asked else None
        marks = (state.round, state.moment, is_over(state), thrown)
    return hashlib.sha256(f"{history.about['salt']}{marks}".encode()).hexdigest()[:16]


REFEREE = Sender()
