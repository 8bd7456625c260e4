"""The dice of play. Each roll gets its address here, and its value from a `Source`."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from rollunder.core.dice import Dice
from rollunder.core.fighter import NOBODY, Fighter
from rollunder.core.formula import Formula
from rollunder.core.state import State
from rollunder.core.tally import Tally
from rollunder.core.throws import Need, Source


@final
class _Scope:
    """A part of an action that the rules have entered, such as a shot or one of its hits."""

    def __init__(self, path: str, place: list[str], by: int, whom: int) -> None:
        self.path = path  # how the addresses of its rolls begin
        self.place = place
        self.by = by
        self.whom = whom


@final
class TableDice(Dice):
    """Says to its source who must roll or choose what, and logs what comes back.

    An address holds the round, the scopes entered, the roller, the roll's name, how many such
    rolls came before it in that very scope, and its dice. So a roll keeps its address whatever
    happens in other scopes.
    """

    def __init__(self, state: State[Any], source: Source) -> None:
        self.state = state
        self.source = source
        self._scopes = [_Scope("", [], NOBODY, NOBODY)]
        self._made: dict[str, int] = {}  # how many rolls, by all of the address before the count

    def enter(self, label: str, by: Fighter, whom: i64) -> None:
        outer = self._scopes[-1]
        parts = [label] if label else []
        if len(self._scopes) == 1:
            parts = self._when() + parts
        path = f"{outer.path}{' '.join(parts)} {by.index}>{whom}/"
        self._scopes.append(_Scope(path, outer.place + parts, by.index, whom))

    def leave(self) -> None:
        self._scopes.pop()

    def roll(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        return self._rolled(Need(name, who.index, count, sides, plus=plus), who) + plus

    def roll_together(self, name: str, who: Fighter, formula: Formula) -> i64:
        need = Need(name, who.index, formula.count, formula.sides)
        need.others = [[count, sides] for count, sides in formula.others]
        if not formula.halved:
            need.times, need.plus = formula.times, formula.constant
        return self._rolled(need, who)

    def roll_unasked(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        need = Need(name, who.index, count, sides, plus=plus, optional=True)
        return self._rolled(need, who) + plus

    def percentile(self, name: str, who: Fighter, lowest: i64, against: Tally | None) -> i64:
        if against is None:
            return self._rolled(Need(name, who.index, 1, 100, lowest), who)
        need = Need(name, who.index, 1, 100, lowest, 0, against.total, against.modifiers())
        return self._rolled(need, who)

    def pick(self, count: i64) -> i64:
        need = Need("pick", NOBODY, 1, count, 0)
        self._address(need, f"pick for {self.state.turn} {' '.join(self._when())}", True)
        return self.source.pick(need)

    def choose(self, name: str, who: Fighter, options: list[str], advised: str) -> str:
        need = Need(name, who.index, options=list(options))
        self._address(need, name, True)
        return self.source.choice(need, advised)

    def asks_people(self) -> bool:
        return True

    def offer(self, name: str, roll: str, who: Fighter, options: list[str], advised: str) -> str:
        need = Need(name, who.index, options=list(options), optional=True, about=roll)
        self._address(need, roll, False)
        return self.source.choice(need, advised)

    def _when(self) -> list[str]:
        return [f"{unit} {number}" for unit, number in self.state.when().items() if number]

    def _address(self, need: Need, name: str, counts: bool) -> None:
        """An offer does not count: it shares the count of the rolls that it is about."""
        scope = self._scopes[-1]
        kind = f"round {self.state.round}/{scope.path}{need.who} {name}"
        number = self._made.get(kind, 0) + (1 if counts else 0)
        self._made[kind] = need.number = number
        need.address = f"{kind} {number} {need.name if need.options else need.dice}"
        need.place, need.by, need.whom = scope.place, scope.by, scope.whom

    def _rolled(self, need: Need, who: Fighter) -> i64:
        self._address(need, need.name, True)
        value, typed = self.source.roll(need)
        facts = {"name": need.name, "dice": need.dice, "address": need.address}
        self.state.tell(
            "roll", None if who.index == NOBODY else who, **facts, value=value, typed=typed
        )
        if need.target is not None:
            self.state.amend(target=need.target, modifiers=need.modifiers)
        return value
