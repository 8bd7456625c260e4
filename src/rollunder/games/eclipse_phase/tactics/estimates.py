"""Quick forecasts for tactics, made by running the rules on stand-in dice."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64

from rollunder.core import fighter as core
from rollunder.core.dice import Dice
from rollunder.games.eclipse_phase.rules.check import FAILED, critical, margin_of_success, standing
from rollunder.games.eclipse_phase.rules.hit import EXCELLENT, damage_value
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon

# Luck is counted in standard deviations. These three, equally likely, spread as real dice do.
LUCKS: Final[list[float]] = [-1.22, 0.0, 1.22]
HIGHEST: Final = 1000.0
UNDEFENDED: Final = -100  # in place of a defense's target number


@final
class SteadyDice(Dice):
    """Every sum comes out equally lucky."""

    def __init__(self, luck: float) -> None:
        self.luck = luck

    def roll(self, name: str, who: core.Fighter, count: i64, sides: i64, plus: i64) -> i64:
        mean = float(count * (sides + 1)) / 2
        deviation = math.sqrt(float(count * (sides * sides - 1)) / 12)
        total: i64 = int(mean + self.luck * deviation + 0.5)
        return max(count, min(total, count * sides)) + plus


def steady_value(
    state: State, actor: i64, weapon: Weapon, tens: i64, full_auto: bool, luck: float
) -> i64:
    """The DV before the margin, for that much luck."""
    quiet = state.copy_for([])
    quiet.dice = SteadyDice(luck)
    return damage_value(quiet, quiet.fighters[actor], weapon, tens, full_auto).total


@final
class Blow:
    """One kind of hit, and its chance."""

    def __init__(self, margin: i64, is_critical: bool, chance: float) -> None:
        self.margin = margin
        self.critical = is_critical
        self.chance = chance


@lru_cache(maxsize=4096)
def blows(rules: Rules, attack: int, defense: int) -> list[Blow]:
    """The ways in which one target number can hit against another, without Moxie."""
    dodges = [] if defense == UNDEFENDED else [standing(rules, r, defense) for r in range(100)]
    dodges = [rank for rank in dodges if rank != FAILED]
    ways: dict[tuple[int, bool], int] = {}
    for roll in range(100):
        rank = standing(rules, roll, attack)
        if rank != FAILED:
            margin = margin_of_success(rules, roll, attack)
            kind = (int(min(margin // EXCELLENT, 2) * EXCELLENT), critical(roll))
            ways[kind] = ways.get(kind, 0) + 100 - len([d for d in dodges if d >= rank])
    return [Blow(kind[0], kind[1], count / 10_000) for kind, count in ways.items()]


def chance_of(hits: list[Blow]) -> float:
    chance = 0.0
    for blow in hits:
        chance += blow.chance
    return chance
