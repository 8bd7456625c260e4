"""Looks ahead for the table's forms by running the real rules on make-believe dice."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from rollunder.core.errors import Refusal
from rollunder.core.state import State
from rollunder.core.table_dice import TableDice
from rollunder.core.throws import Need
from rollunder.table.attempt import Attempt
from rollunder.table.cup import Cup, Manner, Missing, Reply
from rollunder.table.fight import Fight
from rollunder.table.sender import Sender

_MOST_ROLLS = 24


class _HopefulCup(Cup):
    """Where a die is missing it notes the need, and supposes that attacks hit and do little."""

    def __init__(self, state: State[Any], attempt: Attempt, manner: Manner) -> None:
        super().__init__(state, attempt, {}, Reply(), manner)
        self.needs: list[Need] = []

    def roll(self, need: Need) -> tuple[int, bool]:
        try:
            if not self.needs:
                return super().roll(need)
            # The stream is left alone from here, or the form would give away rolls to come.
            if self.uses_real_dice(need):
                raise Missing(need)
        except Missing:
            self._note(need)
        if need.target is None:
            return need.count * need.lowest, True
        return (max(1, min(need.target, 50)) if need.name == "attack" else 98), True

    def choice(self, need: Need, advised: str) -> str:
        return need.options[0] if self.needs else super().choice(need, advised)

    def _note(self, need: Need) -> None:
        if len(self.needs) == _MOST_ROLLS:
            raise Missing(need)
        self.needs.append(need)


def rolls_ahead(fight: Fight) -> list[Need]:
    """The pending need and the real dice likely to follow it, so that one form can take them all.

    Only the first is certain, and only its target number is exact.
    """
    pending = fight.pending
    if pending is None or pending.need is None:
        return []
    state = fight.state.copy()
    cup = _HopefulCup(state, pending, fight.manner)
    with suppress(Refusal):
        fight.perform(pending, state, cup)
    return cup.needs or [pending.need]


def first_attack(fight: Fight, text: str, seat: Collection[int] | None = None) -> Need | None:
    """The attack roll that a command would begin with, if it has one."""
    state, action = fight.read(text, seat)
    with Sender(seat).discreet(state):
        trial = fight.game.trials(state, action)[0]
    private = trial.state()
    private.keep_log()
    cup = _HopefulCup(private, Attempt(text, stream=[1, 1, 1, 1]), Manner(typed=True, asking=False))
    private.dice = TableDice(private, cup)
    with suppress(Missing):
        while trial.step(private.dice) and all(need.name != "attack" for need in cup.needs):
            continue
    actor_rolls = (need for need in cup.needs if need.name == "attack")
    return next((need for need in actor_rolls if seat is None or need.who in seat), None)
