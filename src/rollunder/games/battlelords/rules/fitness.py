"""How fast a fighter heals, and how much of its Strength and Constitution it has meanwhile."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.battlefield import rounded
from rollunder.games.battlelords.rules.fighter import Fighter

DAY: Final = 86_400


def seconds_a_point(fighter: Fighter) -> i64:
    """The slowest injury sets the rate of healing."""
    days: i64 = 0
    for injury in fighter.injuries:
        days = max(days, injury.days)
    if not days:
        days = fighter.sheet.rules.tables["rest"]["days"]
    return days * DAY


def fitness(fighter: Fighter) -> float:
    """The share of its Strength and Constitution that it has, counting a part-healed point."""
    points = float(fighter.body_points())
    if fighter.rested:
        points += min(float(fighter.rested) / float(seconds_a_point(fighter)), 1.0)
    return max(min(points / float(fighter.sheet.body_points), fighter.fitness_cap), 0.0)


def fitness_percent(fighter: Fighter) -> i64:
    return rounded(100 * fitness(fighter))
