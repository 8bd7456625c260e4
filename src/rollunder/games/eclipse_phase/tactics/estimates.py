"""Quick forecasts for tactics, made by running the rules on stand-in dice."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64

from rollunder.core import fighter as core
from rollunder.core.dice import Dice
from rollunder.games.eclipse_phase.rules.d100 import ROLLS, resists
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import damage_value
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.outcome import Outcome, hit_by
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon

# Luck is counted in standard deviations. These three, equally likely, spread as real dice do.
LUCKS: Final[list[float]] = [-1.22, 0.0, 1.22]
FINE_LUCKS: Final[list[float]] = [-1.73, -0.93, -0.43, 0.0, 0.43, 0.93, 1.73]  # to judge a risk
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
    """The damage value, before any bonus for the margin, on dice with that much luck."""
    quiet = state.copy_for([])
    quiet.dice = SteadyDice(luck)
    return damage_value(quiet, quiet.fighters[actor], weapon, tens, full_auto).total


@final
class Blow:
    """One kind of hit, and its chance."""

    def __init__(self, outcome: Outcome, chance: float) -> None:
        self.outcome = outcome
        self.chance = chance


@lru_cache(maxsize=4096)
def blows(rules: Rules, attack: int, defense: int) -> list[Blow]:
    """The ways in which one target number can hit against another, without Moxie."""
    dodges = [] if defense == UNDEFENDED else [roll.standing(rules, defense) for roll in ROLLS]
    ways: dict[Outcome, int] = {}
    for roll in ROLLS:
        if roll.succeeds(attack):
            standing = roll.standing(rules, attack)
            hit = hit_by(roll.margin_of_success(rules, attack), roll.critical)
            ways[hit] = ways.get(hit, 0) + 100 - len([d for d in dodges if resists(d, standing)])
    return [Blow(hit, count / 10_000) for hit, count in ways.items()]


def chance_of(hits: list[Blow]) -> float:
    chance = 0.0
    for blow in hits:
        chance += blow.chance
    return chance


def health_of(fighter: Fighter) -> float:
    """The damage that would put it out."""
    return float(max(1, fighter.sheet.durability - fighter.damage))


def share_of(damage: float, fighter: Fighter) -> float:
    """Damage as a share of the health that it has left, with less and less credit for overkill."""
    return damage / (health_of(fighter) + damage / 2)
