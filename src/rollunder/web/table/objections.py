"""Asks the rules about a command before a control offers it. Nothing is changed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from rollunder.core.errors import Malformed, Refusal
from rollunder.fight.fight import Fight
from rollunder.fight.performer import Proposal


@dataclass(frozen=True)
class Objections:
    """False if there are none."""

    reasons: tuple[str, ...] = ()
    waivable: bool = False  # this viewer may allow it anyway
    unreadable: bool = False  # the words make no command, as in a form that is half filled in

    def __bool__(self) -> bool:
        return bool(self.reasons)

    @property
    def text(self) -> str:
        return " ".join(self.reasons)


class Rules:
    """For one viewer, until the fight next changes."""

    def __init__(self, fight: Fight, seat: Collection[int] | None) -> None:
        self._fight, self._seat = fight, seat
        self._answers: dict[str, Objections] = {}

    def objections(self, proposal: Proposal) -> Objections:
        line = self._fight.line(proposal)
        if line not in self._answers:
            self._answers[line] = self._ask(proposal)
        return self._answers[line]

    def _ask(self, proposal: Proposal) -> Objections:
        try:
            reasons = tuple(self._fight.objections(proposal, self._seat))
        except Refusal as refusal:
            return Objections((refusal.cause,), unreadable=isinstance(refusal, Malformed))
        return Objections(reasons, waivable=bool(reasons) and self._seat is None)
