"""Turns the form that takes all the rolls of an action into answers."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from rollunder.core.throws import Need
from rollunder.table.cup import ROLL_IT
from rollunder.table.fight import Fight
from rollunder.table.sender import Sender


@dataclass(frozen=True)
class Entry:
    """One row of the form."""

    need: Need
    typed: str

    def is_for(self, need: Need) -> bool:
        return (self.need.name, self.need.who, self.need.dice) == (need.name, need.who, need.dice)


def answer(fight: Fight, entries: list[Entry], roll_the_rest: bool, sender: Sender) -> list[Entry]:
    """Each value goes to its own roll, so the damage of a shot that missed is passed over.

    Returns the entries that a choice or another player's roll has put off.
    """
    for entry in entries:
        if entry.typed:
            entry.need.read(entry.typed)  # one bad value refuses the whole form
    step = fight.history.head
    while fight.history.head == step and (need := _own_roll(fight, sender.seat)):
        at = next((at for at, entry in enumerate(entries) if entry.is_for(need)), None)
        typed = "" if at is None else entries[at].typed
        if not typed and not roll_the_rest:
            break
        revision = fight.history.revision
        fight.answer({need.name: [typed or ROLL_IT]}, sender=sender)
        if fight.history.revision == revision:  # a repeat
            break
        entries = entries if at is None else entries[at + 1 :]
        sender = Sender(sender.seat)
    return entries if fight.pending and fight.history.head == step else []


def _own_roll(fight: Fight, seat: Collection[int] | None) -> Need | None:
    need = fight.pending.need if fight.pending else None
    if need is None or need.options or (seat is not None and need.who not in seat):
        return None
    return need
