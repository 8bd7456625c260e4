"""What a check is rolled against: a skill, a save or a score."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.battlefield import rounded
from rollunder.core.names import fold
from rollunder.core.tally import Tally
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.fitness import fitness
from rollunder.games.battlelords.rules.sheet import AVERAGE_SCORE

SCORES: Final = ("strength", "dexterity", "agility", "constitution")
FOLLOW_FITNESS: Final = ("strength", "constitution")

_CHECK_BASE: Final = 50
_CHECK_LEVEL: Final = 10


def check_names(fighter: Fighter) -> list[str]:
    """Everything on its sheet that it can be checked against."""
    return [*fighter.sheet.spec.get("skills", {}), *fighter.sheet.saves, *SCORES]


def base_chance(fighter: Fighter, name: str, logging: bool) -> Tally:
    """A skill gives 50, and 10 a level. A save or a score is rolled against as it stands.

    Anything else is a skill at level 0, and says so.
    """
    sheet, wanted = fighter.sheet, fold(name)
    if wanted in sheet.skills:
        chance = Tally(f"{name} check", _CHECK_BASE, logging)
        chance.add("skill", _CHECK_LEVEL * sheet.skills[wanted])
        return chance
    for kind, figure in sheet.saves.items():
        if fold(kind) == wanted.removesuffix(" save"):
            return Tally(f"{kind} save", figure, logging)
    if wanted not in SCORES:
        return Tally(f"{name} is not on the sheet, so unskilled", _CHECK_BASE, logging)
    score: i64 = sheet.spec.get(wanted, AVERAGE_SCORE)
    chance = Tally(wanted.title(), score, logging)
    if wanted in FOLLOW_FITNESS:
        chance.add("fitness", rounded(float(score) * fitness(fighter)) - score)
    return chance
