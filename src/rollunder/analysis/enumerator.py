"""Runs a game's own rules once for every way that the dice can fall.

Weights are whole numbers over one shared total, so nothing is divided until the report.
"""

from __future__ import annotations

import math
import time
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.dice import Dice, Question
from rollunder.core.fighter import Fighter
from rollunder.core.formula import Formula, Kinds
from rollunder.core.tally import Tally
from rollunder.core.trial import Trial

_STEP: Final = 16  # a step costs about as much as this many runs of a question
_BETWEEN_CLOCK_READINGS: Final = 256 * _STEP
_LONGEST_TOTAL: Final = 12_000  # bits; Python refuses to print numbers much longer


class TooMuchWork(Exception):
    """The allowance ran out before the dice did."""


@final
class Allowance:
    """Counts the steps run. The clock only guards against steps that are each very slow."""

    def __init__(self, steps: int, seconds: float) -> None:
        self.left: i64 = steps * _STEP
        self.next_reading: i64 = self.left - _BETWEEN_CLOCK_READINGS
        self.deadline = time.thread_time() + seconds

    def spend(self, work: i64) -> None:
        self.left -= work
        if self.left < 0:
            raise TooMuchWork
        if self.left < self.next_reading:
            self.next_reading = self.left - _BETWEEN_CLOCK_READINGS
            if time.thread_time() > self.deadline:
                raise TooMuchWork


@final
class Spread:
    """The values that one roll or question can give, from the least up, and their weights."""

    def __init__(self, least: i64, weights: list[int]) -> None:
        common = math.gcd(*weights)
        self.least: Final = least
        self.count: Final[i64] = len(weights)
        self.answers: list[object] = []  # of a question, whose values are places in this list
        self.weights: Final = [weight // common for weight in weights]
        self.total: int = sum(self.weights)


def ways_to_roll(count: int, sides: int, with_others: list[int] | None = None) -> list[int]:
    """In how many ways the dice make each sum, from the least, alone or added to other dice."""
    ways = with_others or [1]
    for _ in range(count):
        widened: list[int] = []
        window = 0
        for at in range(len(ways) + sides - 1):
            if at < len(ways):
                window += ways[at]
            if at >= sides:
                window -= ways[at - sides]
            widened.append(window)
        ways = widened
    return ways


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Fork:
    """A roll on the path being run, and which of its values this run takes."""

    def __init__(self, spread: Spread, weight_before: int, total_before: int) -> None:
        self.spread: Final = spread
        self.taken: i64 = 0
        self.weight_before: Final = weight_before
        self.total: Final = total_before * spread.total
        self.weight = weight_before * spread.weights[0]

    def advance(self) -> bool:
        self.taken += 1
        if self.taken == self.spread.count:
            return False
        self.weight = self.weight_before * self.spread.weights[self.taken]
        return True


@final
class EveryWay(Dice):
    """Dice that fall differently on each run of the same code, until every way has been run.

    Each run repeats the previous one's rolls, up to the last roll that has a value still untried.
    """

    def __init__(self, allowance: Allowance, known: dict[object, Spread]) -> None:
        self.allowance = allowance
        self.known = known
        self.path: Final[list[Fork]] = []
        self.last: Fork | None = None  # of the path, which every run asks for
        self.depth: i64 = 0

    def weight(self) -> int:
        """The run just made has the chance `weight() / total()`."""
        last = self.last
        return 1 if last is None else last.weight

    def total(self) -> int:
        last = self.last
        return 1 if last is None else last.total

    def next_run(self) -> bool:
        """Turn to the next way. After the last one, say so and stand ready for other code."""
        self.depth = 0
        while self.last is not None:
            if self.last.advance():
                return True
            self.path.pop()
            self.last = self.path[-1] if self.path else None
        return False

    def roll(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        return self._sum(count, sides) + plus

    def roll_together(self, name: str, who: Fighter, formula: Formula) -> i64:
        if not formula.others:
            return self._sum(formula.count, formula.sides)
        if self.depth == len(self.path):
            kinds = tuple(formula.kinds())
            spread = self.known.get(kinds)
            if spread is None:
                spread = self.known[kinds] = self._sums_of(formula.kinds())
            self._fork(spread)
        return self._follow()

    def _sums_of(self, kinds: Kinds) -> Spread:
        ways, least = [1], 0
        for count, sides in kinds:
            self.allowance.spend(count * (len(ways) + count * sides // 2) * _STEP)
            ways, least = ways_to_roll(count, sides, ways), least + count
        return Spread(least, ways)

    def percentile(self, name: str, who: Fighter, lowest: i64, against: Tally | None) -> i64:
        return self._sum(1, 100) - 1 + lowest

    def pick(self, count: i64) -> i64:
        return self._sum(1, count) - 1

    def choose(self, name: str, who: Fighter, options: list[str], advised: str) -> str:
        return options[0]

    def ask(self, question: Question) -> Any:
        if self.depth == len(self.path):
            key = (type(question), question.key())
            spread = self.known.get(key)
            if spread is None:
                spread = self.known[key] = self._answers(question)
            self._fork(spread)
        answers = self.path[self.depth].spread.answers
        return answers[self._follow()]

    def _sum(self, count: i64, sides: i64) -> i64:
        if self.depth == len(self.path):
            key = sides << 20 | count
            spread = self.known.get(key)
            if spread is None:
                self.allowance.spend(count * count * sides * _STEP // 2)
                spread = self.known[key] = Spread(count, ways_to_roll(count, sides))
            self._fork(spread)
        return self._follow()

    def _fork(self, spread: Spread) -> None:
        self.last = Fork(spread, self.weight(), self.total())
        self.path.append(self.last)

    def _follow(self) -> i64:
        fork = self.path[self.depth]
        self.depth += 1
        return fork.spread.least + fork.taken

    def _answers(self, question: Question) -> Spread:
        dice, answers = EveryWay(self.allowance, self.known), Shares()
        last: object = dice  # which is no answer
        share = Share()
        while True:
            self.allowance.spend(1)
            answer = question.answer(dice)
            if answer is not last:  # neighbouring rolls mostly come to the same
                last, share = answer, answers.of(answer)
            ways = answers.scaled(dice.weight(), dice.total())
            share.weight += ways
            if not dice.next_run():
                weights = [share.weight for share in answers.by_key.values()]
                spread = Spread(0, weights)
                spread.answers = list(answers.by_key)
                return spread


@final
@mypyc_attr(acyclic=True)
class Share:
    """The weight of all the runs that came to the same thing, and one trial that did."""

    def __init__(self) -> None:
        self.weight = 0
        self.trial: Trial | None = None


@final
class Shares:
    """Weights by outcome. `total` grows to be a multiple of every run's own."""

    def __init__(self) -> None:
        self.by_key: dict[object, Share] = {}
        self.total = 1
        self.last_total = 1
        self.last_factor = 1

    def of(self, key: object) -> Share:
        share = self.by_key.get(key)
        if share is None:
            share = self.by_key[key] = Share()
        return share

    def scaled(self, weight: int, total: int) -> int:
        """`weight / total` as a weight here. It may rescale the weights already held."""
        if total != self.last_total:
            if self.total % total:
                growth = total // math.gcd(self.total, total)
                self.total *= growth
                for share in self.by_key.values():
                    share.weight *= growth
            self.last_total = total
            self.last_factor = self.total // total
        return weight * self.last_factor

    def add(self, trial: Trial, ways: int) -> bool:
        """Takes a weight that is `scaled` already. Says whether the trial is kept, as the first."""
        share = self.of(trial.key())
        share.weight += ways
        if share.trial is not None:
            return False
        share.trial = trial
        return True

    def trials(self) -> list[tuple[Trial, int]]:
        return [(s.trial, s.weight) for s in self.by_key.values() if s.trial is not None]


def every_ending(first: Trial, dice: EveryWay) -> Shares:
    """Each distinct way that a trial can end, exactly weighted. Raises `TooMuchWork`."""
    ended, under_way = Shares(), Shares()
    under_way.add(first, 1)
    spare: Trial | None = None
    while under_way.by_key:
        if under_way.total.bit_length() > _LONGEST_TOTAL:
            raise TooMuchWork
        going_on, stopping = Shares(), Shares()
        for trial, weight in under_way.trials():
            spare = _step_every_way(trial, weight, dice, going_on, stopping, spare)
        for trial, weight in stopping.trials():
            ended.add(trial, ended.scaled(weight, stopping.total * under_way.total))
        going_on.total *= under_way.total
        under_way = going_on
    return ended


def _step_every_way(
    trial: Trial,
    weight: int,
    dice: EveryWay,
    going_on: Shares,
    stopping: Shares,
    spare: Trial | None,
) -> Trial | None:
    """Takes and gives back a trial that nothing holds, if there is one, to be used again."""
    while True:
        dice.allowance.spend(_STEP)
        after = trial.copy() if spare is None else spare.reused_for(trial)
        shares = going_on if after.step(dice) else stopping
        # In this order the factors stay small, which compiled code multiplies far faster.
        is_kept = shares.add(after, weight * shares.scaled(dice.weight(), dice.total()))
        spare = None if is_kept else after
        if not dice.next_run():
            return spare


def sample_endings(first: Trial, dice: Dice, samples: i64, endings: Shares) -> None:
    """Run a trial to its end so many times, and add one to the weight of each ending."""
    for _ in range(samples):
        trial = first.copy()
        while trial.step(dice):
            pass
        endings.add(trial, 1)


def weights_of_findings(endings: Shares) -> dict[int, dict[str, dict[Any, int]]]:
    """By fighter and finding, the weight of each value."""
    weights: dict[int, dict[str, dict[Any, int]]] = {}
    for trial, weight in endings.trials():
        for index, findings in trial.findings().items():
            by_finding = weights.setdefault(index, {})
            for key, value in findings.items():
                by_value = by_finding.setdefault(key, {})
                by_value[value] = by_value.get(value, 0) + weight
    return weights
