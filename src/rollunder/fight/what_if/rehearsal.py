"""Runs a command on the dice that it already has. Nothing is rolled or saved."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from rollunder.core.errors import Refusal
from rollunder.core.state import Event, State
from rollunder.core.throws import Need
from rollunder.fight.dice.attempt import Attempt, Throw
from rollunder.fight.dice.source import DiceSource, Missing
from rollunder.fight.performer import Performer


class Rehearsal(NamedTuple):
    state: State[Any]  # as far as it went
    events: list[Event]
    need: Need | None  # at which it stopped
    throws: list[Throw]
    left_over: list[Throw]


class _KnownDice(DiceSource):
    """Stops at the first die or choice that it has not been given, so it gives none away."""

    def _thrown(self, need: Need) -> Throw:
        throw = super()._thrown(need)
        if throw is None:
            raise Missing(need)
        return throw


def rehearse(fight: Performer, attempt: Attempt, before: State[Any]) -> Rehearsal:
    state = before.copy()
    source = _KnownDice(state, attempt, fight.manner)
    need = None
    with suppress(Refusal):
        need = fight.perform(attempt, state, source)
    return Rehearsal(state, state.events or [], need, source.throws, source.left_over())
