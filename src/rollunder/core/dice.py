"""Where chance and choice come from. Play, odds and simulation differ only in their dice."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import Fighter
from rollunder.core.formula import Formula
from rollunder.core.stream import Stream
from rollunder.core.tally import Tally


@mypyc_attr(acyclic=True)
class Question:
    """Some rolls with few outcomes that matter, such as 'miss, hit or critical'.

    Odds work out each distinct question once, so `answer` must change no state, and `key`
    must hold every figure that the answer depends on.
    """

    def key(self) -> object:
        raise NotImplementedError

    def answer(self, dice: Dice) -> object:
        """A number, or a named outcome. Odds merge the answers that are equal."""
        raise NotImplementedError


class Dice:
    """`name` is always the roll's or the choice's name as it is typed after `dice`."""

    def roll(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        """The sum of at least one die, and `plus`."""
        raise NotImplementedError

    def percentile(self, name: str, who: Fighter, lowest: i64, against: Tally | None) -> i64:
        """A d100 that reads from `lowest`, which is 0 or 1."""
        raise NotImplementedError

    def pick(self, count: i64) -> i64:
        """0 to count - 1, for tactics. It is no roll of the game's, so it is never typed."""
        raise NotImplementedError

    def choose(self, name: str, who: Fighter, options: list[str], advised: str) -> str:
        """A choice in mid-action. The first option declines; tactics take the advised one."""
        raise NotImplementedError

    def asks_people(self) -> bool:
        """Whether people make the choices. If not, one that would be declined is skipped."""
        return False

    def follows_advice(self) -> bool:
        """Whether tactics make every choice. Exact odds decline them all."""
        return False

    def offer(self, name: str, roll: str, who: Fighter, options: list[str], advised: str) -> str:
        """A choice that goes with the roll so named, and that play need not halt for."""
        return self.choose(name, who, options, advised)

    def roll_unasked(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        """A roll of so little interest that nobody is asked for real dice."""
        return self.roll(name, who, count, sides, plus)

    def enter(self, label: str, by: Fighter, whom: i64) -> None:
        """Until `leave`, rolls belong to this part of an action, such as 'shot 2' or 'hit 1'.

        Only play gives rolls addresses, so rules call it only `if state.logging`.
        """

    def leave(self) -> None:
        """Ends the part last entered."""

    def ask(self, question: Question) -> Any:
        """Rolls for the question and gives its answer, whose type the caller declares."""
        return question.answer(self)

    def roll_together(self, name: str, who: Fighter, formula: Formula) -> i64:
        """The bare sum of a formula's first roll, which may have several kinds of dice."""
        total: i64 = 0
        for count, sides in formula.kinds():
            total += self.roll(name, who, count, sides, 0)
        return total

    def throw(self, name: str, who: Fighter, formula: Formula) -> i64:
        if formula.plain:
            return self.roll(name, who, formula.count, formula.sides, formula.constant)
        if not formula.count:
            return formula.constant
        first = formula.scaled(self.roll_together(name, who, formula))
        return first if formula.then is None else first + self.throw(name, who, formula.then)


@final
class LuckiestDice(Dice):
    """Every die shows its least, to find out what no luck could prevent."""

    def roll(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        return count + plus

    def percentile(self, name: str, who: Fighter, lowest: i64, against: Tally | None) -> i64:
        return lowest

    def choose(self, name: str, who: Fighter, options: list[str], advised: str) -> str:
        return options[0]


@final
class SeededDice(Dice):
    """The simulator's dice."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def roll(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        return self.stream.total(count, sides) + plus

    def percentile(self, name: str, who: Fighter, lowest: i64, against: Tally | None) -> i64:
        return self.stream.below(100) + lowest

    def pick(self, count: i64) -> i64:
        return self.stream.below(count)

    def choose(self, name: str, who: Fighter, options: list[str], advised: str) -> str:
        return advised

    def follows_advice(self) -> bool:
        return True
