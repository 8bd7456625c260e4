"""Asks the rules about a command before a control offers it. Nothing is changed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from rollunder.core.dice import SeededDice
from rollunder.core.errors import Illegal, Malformed, Refusal
from rollunder.core.stream import Stream
from rollunder.fight import runner
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender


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

    def objections(self, line: str) -> Objections:
        if line not in self._answers:
            try:
                self._answers[line] = self._ask(line)
            except Refusal as refusal:
                unreadable = isinstance(refusal, Malformed)
                self._answers[line] = Objections((refusal.cause,), unreadable=unreadable)
        return self._answers[line]

    def _ask(self, line: str) -> Objections:
        history = self._fight.history
        command = self._fight.command(line, self._seat)
        command.setup = history.about["setup"]
        command.state.dice = SeededDice(Stream(*history.stream))  # a round may have to begin first
        with Sender(self._seat).discreet(command.state):
            found = runner.objections_to(command)
        reasons = tuple(dict.fromkeys(map(self._as_told, found)))
        return Objections(reasons, waivable=bool(reasons) and self._seat is None)

    def _as_told(self, reason: str) -> str:
        """The words in which this viewer would be refused."""
        try:
            with Sender(self._seat).discreet(self._fight.state):
                raise Illegal(reason)
        except Illegal as refusal:
            return refusal.cause
