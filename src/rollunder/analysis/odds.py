"""The odds of one action: exact where the work allows, and else sampled."""

from __future__ import annotations

import gc
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from rollunder.analysis import enumerator
from rollunder.analysis.batch import COMPILED
from rollunder.analysis.chances import Z95
from rollunder.core.dice import SeededDice
from rollunder.core.game import AnyAnalysis
from rollunder.core.objects import subject_named
from rollunder.core.state import State
from rollunder.core.stream import seeded
from rollunder.core.trial import Trial

Distribution = dict[int, Fraction]


class Budget(NamedTuple):
    """Exact odds get `steps` runs of a step. Past that, up to `samples` actions are played."""

    steps: int
    samples: int
    seconds: float  # of processor time for exact odds, and a quarter as much for sampling


_PACE = 10 if COMPILED else 1
FULL = Budget(steps=300_000 * _PACE, samples=131_072, seconds=4.0)
BRISK = Budget(steps=30_000 * _PACE, samples=16_384, seconds=0.5)  # for a list of actions


@dataclass(frozen=True)
class Odds:
    """`targets` maps a name to its chances, such as `hit`, and distributions, such as `damage`."""

    targets: dict[str, dict[str, Any]]
    samples: int = 0

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def error(self) -> float:
        """Each sampled chance is within this of the truth, 19 times in 20."""
        return Z95 / 2 / math.sqrt(self.samples) if self.samples else 0.0

    def mean(self, target: str, figure: str = "damage") -> Fraction:
        spread: Distribution = self.targets[target][figure]
        return sum((value * chance for value, chance in spread.items()), Fraction())

    def as_json(self) -> dict[str, Any]:
        """Exact chances are strings such as "61/100". Sampled ones are numbers."""
        write = str if self.exact else float

        def written(finding: Fraction | Distribution) -> object:
            if isinstance(finding, dict):
                return {str(value): write(chance) for value, chance in finding.items()}
            return write(finding)

        sampling = {} if self.exact else {"samples": self.samples, "error": self.error}
        targets = {
            name: {key: written(finding) for key, finding in findings.items()}
            for name, findings in self.targets.items()
        }
        return {"exact": self.exact, **sampling, "targets": targets}


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Trials hold no cycles, so searching the many that are kept for garbage is wasted."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@_without_collecting()
def odds_of(game: AnyAnalysis, state: State[Any], action: Any, budget: Budget = FULL) -> Odds:
    """What an attack would do, whoever's turn it is. The state is left as it was."""
    trials = game.trials(state, action)
    dice = enumerator.EveryWay(enumerator.Allowance(budget.steps, budget.seconds), {})
    try:
        endings, samples = [enumerator.every_ending(trial, dice) for trial in trials], 0
    except enumerator.TooMuchWork:
        endings, samples = _sampled(trials, budget)
    targets = {
        subject_named(state, index): findings
        for shares in endings
        for index, findings in _findings(shares).items()
    }
    return Odds(targets, samples)


def _sampled(trials: list[Trial], budget: Budget) -> tuple[list[enumerator.Shares], int]:
    """The count doubles while time allows. A power of two makes each chance an exact float."""
    dice, endings = SeededDice(seeded(0)), [enumerator.Shares() for _ in trials]
    last_doubling = time.thread_time() + budget.seconds / 8
    samples = 0
    while not samples or (samples < budget.samples and time.thread_time() < last_doubling):
        more = samples or 1
        for trial, shares in zip(trials, endings, strict=True):
            enumerator.sample_endings(trial, dice, more, shares)
        samples += more
    return endings, samples


def _findings(endings: enumerator.Shares) -> dict[int, dict[str, Any]]:
    return {
        index: {key: _divided(by_value) for key, by_value in findings.items()}
        for index, findings in enumerator.weights_of_findings(endings).items()
    }


def _divided(weights: dict[int, int]) -> Fraction | Distribution:
    total = sum(weights.values())
    if isinstance(next(iter(weights)), bool):
        return Fraction(weights.get(True, 0), total)
    return {value: Fraction(weights[value], total) for value in sorted(weights)}
