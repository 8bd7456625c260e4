"""Finds each die of one command: already thrown, queued, answered, or rolled by the program."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from rollunder.core.errors import Malformed, Refusal
from rollunder.core.fighter import NOBODY
from rollunder.core.state import State
from rollunder.core.stream import Stream
from rollunder.core.throws import Need
from rollunder.table.attempt import Attempt, Throw

Values = dict[str, list[str]]
"""Typed values, by the name of the roll or choice, first to be used first."""

ROLL_IT = "auto"  # in place of a value: the program rolls this one


class Missing(Exception):
    """Stops an action at a die or choice that someone must supply."""

    def __init__(self, need: Need) -> None:
        super().__init__(need.name)
        self.need = need


class BadValue(Malformed):
    """A typed value that its dice cannot show."""


@dataclass
class Reply:
    """Values for a pending action. Those that it turns out not to need are dropped."""

    values: Values = field(default_factory=dict)
    roll_the_rest: bool = False
    seat: Collection[int] | None = None  # a player answers only for its own fighters


@dataclass(frozen=True)
class Manner:
    typed: bool = False  # everyone uses real dice
    asking: bool = True  # there is someone to ask; a script has nobody


class Cup:
    def __init__(
        self, state: State[Any], attempt: Attempt, queue: Values, reply: Reply, manner: Manner
    ) -> None:
        self._state, self._reply, self._manner = state, reply, manner
        self.typed = manner.typed or attempt.typed
        self._earlier = list(attempt.throws)
        self._answers = {name: list(values) for name, values in reply.values.items()}
        self.queue = {name: list(values) for name, values in queue.items()}
        self.stream = Stream(*attempt.stream)
        self.throws: list[Throw] = []
        self.tactics_for: int = NOBODY  # whose choices tactics make, beside automatic fighters'
        self.unattended = False  # tactics make every choice, and the program rolls

    def roll(self, need: Need) -> tuple[int, bool]:
        throw = self._keep(self._thrown(need) or self._queued(need) or self._rolled(need))
        return int(throw.value), throw.typed

    def choice(self, need: Need, advised: str) -> str:
        throw = self._keep(self._thrown(need) or self._queued(need) or self._chosen(need, advised))
        return str(throw.value)

    def pick(self, count: int) -> int:
        need = Need("pick", NOBODY, 1, count, 0)
        return int(self._keep(self._thrown(need) or Throw(need, self.stream.below(count))).value)

    def _keep(self, throw: Throw) -> Throw:
        self.throws.append(throw)
        return throw

    def _thrown(self, need: Need) -> Throw | None:
        for position, throw in enumerate(self._earlier):
            if throw.answers(need):
                del self._earlier[position]
                return Throw(need, throw.value, throw.typed)
        return None

    def _queued(self, need: Need) -> Throw | None:
        if not self.queue.get(need.name):
            return None
        return self._typed(need, self.queue[need.name].pop(0))

    def uses_real_dice(self, need: Need) -> bool:
        real = self.typed or self._state.fighters[need.who].card.real_dice
        return real and not self.unattended

    def _rolled(self, need: Need) -> Throw:
        if not self.uses_real_dice(need):
            return self._typed(need, ROLL_IT)
        if self._may_answer(need) and self._answers.get(need.name):
            return self._typed(need, self._answers[need.name].pop(0))
        if self._may_answer(need) and self._reply.roll_the_rest:
            return self._typed(need, ROLL_IT)
        raise Missing(need)

    def _chosen(self, need: Need, advised: str) -> Throw:
        automatic = self._state.fighters[need.who].card.automatic
        if automatic or self.unattended or need.who == self.tactics_for:
            return Throw(need, advised)
        if self._may_answer(need) and self._answers.get(need.name):
            return self._typed(need, self._answers[need.name].pop(0))
        if self._manner.asking:
            raise Missing(need)
        return Throw(need, need.options[0])

    def _may_answer(self, need: Need) -> bool:
        return self._reply.seat is None or need.who in self._reply.seat

    def _typed(self, need: Need, text: str) -> Throw:
        if text.lower() == ROLL_IT and not need.options:
            total = self.stream.total(need.count, need.sides)
            return Throw(need, total + need.count * (need.lowest - 1))
        try:
            return Throw(need, need.read(text), typed=True)
        except Refusal as refusal:
            raise BadValue(refusal.cause) from None
