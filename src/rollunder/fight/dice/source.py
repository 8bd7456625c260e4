"""Finds each die of one command: already thrown, queued, answered, or rolled by the program."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from rollunder.core.errors import Malformed, Refusal
from rollunder.core.fighter import NOBODY
from rollunder.core.state import State
from rollunder.core.stream import Stream
from rollunder.core.throws import Need
from rollunder.fight.dice.attempt import Attempt, Throw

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
    """The dice and choices that someone has just given for the pending action."""

    values: Values = field(default_factory=dict)
    seat: Collection[int] | None = None  # a player answers only for its own fighters


@dataclass(frozen=True)
class Manner:
    """How this program gets its dice."""

    typed: bool = False  # everyone uses real dice
    asking: bool = True  # there is someone to ask; a script has nobody


class DiceSource:
    """Supplies one run of a command with dice, and raises `Missing` when a person must give one."""

    def __init__(
        self,
        state: State[Any],
        attempt: Attempt,
        manner: Manner,
        queue: Values | None = None,
        reply: Reply | None = None,
    ) -> None:
        queue, reply = queue or {}, reply or Reply()
        self._state, self._attempt, self._reply, self._manner = state, attempt, reply, manner
        self.typed = manner.typed or attempt.typed
        self._by_address: dict[str, list[Throw]] = {}
        for throw in attempt.throws + attempt.ahead:
            self._by_address.setdefault(throw.need.address, []).append(throw)
        self.answers = {name: list(values) for name, values in reply.values.items()}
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

    def pick(self, need: Need) -> int:
        throw = self._thrown(need) or Throw(need, self.stream.below(need.sides))
        return int(self._keep(throw).value)

    def decision(self, need: Need, decide: Callable[[], int]) -> int:
        """A cunning fighter's pick, which takes nothing from the stream."""
        return int(self._keep(self._thrown(need) or Throw(need, decide())).value)

    def left_over(self) -> list[Throw]:
        """The attempt's throws whose rolls have not come up."""
        return [throw for throws in self._by_address.values() for throw in throws]

    def uses_real_dice(self, need: Need) -> bool:
        return self._has_real_dice(need) and need.who not in self._attempt.left_to_program

    def _has_real_dice(self, need: Need) -> bool:
        if self.unattended or need.optional:
            return False
        if need.who == NOBODY:  # the referee's own roll
            return self.typed
        card = self._state.fighters[need.who].card
        if card.player and self._would_reveal(need):
            return False
        return self.typed or card.real_dice

    def _would_reveal(self, need: Need) -> bool:
        """To ask for the damage to a hidden fighter who is caught in a blast would give it away."""
        on_another = need.whom not in (NOBODY, need.who) and need.who == need.by
        return (
            on_another
            and need.target is None
            and self._state.unknown_to(self._state.fighters[need.who], need.whom)
        )

    def is_for_tactics(self, need: Need) -> bool:
        automatic = self._state.fighters[need.who].card.automatic
        return bool(automatic) or self.unattended or need.who == self.tactics_for

    def _keep(self, throw: Throw) -> Throw:
        self.throws.append(throw)
        return throw

    def _thrown(self, need: Need) -> Throw | None:
        for address in (need.address, ""):
            earlier = self._by_address.get(address, [])
            for position, throw in enumerate(earlier):
                if throw.answers(need):
                    del earlier[position]
                    return Throw(need, throw.value, throw.typed, throw.offered)
        return None

    def _queued(self, need: Need) -> Throw | None:
        if not self.queue.get(need.name):
            return None
        return self._typed(need, self.queue[need.name].pop(0))

    def _answered(self, need: Need) -> Throw | None:
        seat = self._reply.seat
        if not self.answers.get(need.name) or (seat is not None and need.who not in seat):
            return None
        return self._typed(need, self.answers[need.name].pop(0))

    def _rolled(self, need: Need) -> Throw:
        if self._has_real_dice(need) and (answer := self._answered(need)):
            return answer
        if self.uses_real_dice(need):
            raise Missing(need)
        return self._typed(need, ROLL_IT)

    def _chosen(self, need: Need, advised: str) -> Throw:
        if self.is_for_tactics(need):
            return Throw(need, advised)
        if answer := self._answered(need):
            return answer
        if need.optional and self._attempt.offers:
            return Throw(need, need.options[0], offered=True)
        if self._manner.asking:
            raise Missing(need)
        return Throw(need, need.options[0])

    def _typed(self, need: Need, text: str) -> Throw:
        if text.lower() == ROLL_IT and not need.options:
            total = sum(self.stream.total(count, sides) for count, sides in need.kinds)
            return Throw(need, total + need.count * (need.lowest - 1))
        try:
            return Throw(need, need.read(text), typed=True)
        except Refusal as refusal:
            raise BadValue(refusal.cause) from None
