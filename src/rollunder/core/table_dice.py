"""The dice of play: values from real dice first, then the fight's seeded stream."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from rollunder.core.dice import Dice
from rollunder.core.fighter import Fighter
from rollunder.core.state import State
from rollunder.core.tally import Tally
from rollunder.core.throws import Need, Source


@final
class TableDice(Dice):
    """Says to its source who must roll or choose what, and logs what comes back."""

    def __init__(self, state: State[Any], source: Source) -> None:
        self.state = state
        self.source = source

    def roll(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        return self._rolled(Need(name, who.index, count, sides, plus=plus), who) + plus

    def percentile(self, name: str, who: Fighter, lowest: i64, against: Tally | None) -> i64:
        if against is None:
            return self._rolled(Need(name, who.index, 1, 100, lowest), who)
        need = Need(name, who.index, 1, 100, lowest, 0, against.total, against.modifiers())
        return self._rolled(need, who)

    def pick(self, count: i64) -> i64:
        return self.source.pick(count)

    def choose(self, name: str, who: Fighter, options: list[str], advised: str) -> str:
        return self.source.choice(Need(name, who.index, options=list(options)), advised)

    def _rolled(self, need: Need, who: Fighter) -> i64:
        value, typed = self.source.roll(need)
        self.state.tell("roll", who, name=need.name, dice=need.dice, value=value, typed=typed)
        if need.target is not None:
            self.state.amend(target=need.target, modifiers=need.modifiers)
        return value
