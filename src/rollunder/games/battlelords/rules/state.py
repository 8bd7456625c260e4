"""The state of a Battlelords fight."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core import state as core
from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY, REMOVED
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.options import SEGMENTS, Rules

# Saved fights hold these numbers.
BETWEEN_ROUNDS: Final = 0
DECLARATION: Final = 1
ACTION: Final = 2


@final
class State(core.State[Fighter]):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self.phase: i64 = BETWEEN_ROUNDS
        self.segment: i64 = 0
        self.warned = False  # the fight is decided, and the referee has been told who is dying
        self.lull_broken = False  # an attack was declared in a lull, so this round is played out
        self.answered: tuple[int, ...] = ()  # fighters after whom someone faster has declared

    def copy(self) -> State:
        return self.with_fighters([fighter.copy() for fighter in self.fighters])

    def with_fighters(self, fighters: list[Fighter]) -> State:
        twin = State(self.rules)
        twin.fighters = fighters
        twin._copy_all_but_fighters(self)
        return twin

    def reset_to(self, source: State) -> None:
        for fighter in self.fighters:
            fighter.reset_to(source.fighters[fighter.index])
        self.rules = source.rules
        self._copy_all_but_fighters(source)

    def _copy_all_but_fighters(self, source: State) -> None:
        self.copy_common(source)
        self.phase = source.phase
        self.segment = source.segment
        self.warned = source.warned
        self.lull_broken = source.lull_broken
        self.answered = source.answered

    def when(self) -> dict[str, int]:
        return {"segment": self.segment} if self.phase == ACTION else {}

    def rounds_over(self) -> i64:
        return self.round if self.phase == BETWEEN_ROUNDS else self.round - 1

    def awaits_orders(self) -> bool:
        return self.phase == DECLARATION and self.turn != NOBODY

    def slower_than(self, index: int) -> list[int]:
        """Those whose declarations that fighter hears."""
        return self.order[self.order.index(index) + 1 :] if index in self.order else []

    def forget_unheard(self, seat: list[int]) -> None:
        heard = {index for own in seat for index in (own, *self.slower_than(own))}
        for fighter in self.fighters:
            if fighter.index not in heard and not fighter.done:
                fighter.speed = 0

    def forget_plans_unknown_to(self, index: int) -> None:
        listener, heard = self.fighters[index], self.slower_than(index)
        for fighter in self.fighters:
            unheard = fighter.index not in heard or fighter.status == REMOVED
            if unheard and self.are_foes(listener, fighter) and fighter.has_declared():
                fighter.first = fighter.second = None
                fighter.speed = 0
            if not self.are_foes(listener, fighter):
                fighter.marked = 0.0  # the foes' tactics have noted whom they mean to attack

    def note_declaration(self, fighter: Fighter) -> None:
        """The slower fighters' declarations are now answered, so players cannot change them.

        A fighter whom players cannot see answers nothing, or the refusal would give it away.
        """
        answered = {index for index in self.answered if index != fighter.index}
        for index in self.slower_than(fighter.index):
            slower = self.fighters[index]
            if slower.has_declared() and not self.unknown_to(slower, fighter.index):
                answered.add(index)
        self.answered = tuple(sorted(answered))

    def is_quiet(self) -> bool:
        return not self.lull_broken and super().is_quiet()

    def is_calm(self) -> bool:
        """Whether nobody is fighting: outside the fight, in a `lull`, or once it is won."""
        return not self.under_way() or self.decided()

    def require_fight(self) -> None:
        if not self.under_way():
            raise Illegal("The fight has ended." if self.ended else "The fight has yet to start.")

    def coming_round(self) -> i64:
        """The round that a declaration made now is for."""
        return self.round + 1 if self.phase == BETWEEN_ROUNDS else self.round

    def second(self) -> i64:
        """The present segment, counted through the whole fight."""
        return self.round * SEGMENTS + self.segment
