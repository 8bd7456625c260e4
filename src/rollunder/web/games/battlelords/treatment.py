"""What the sheet says of a character's recovery."""

from __future__ import annotations

from rollunder.core.durations import duration_in_words
from rollunder.core.fighter import DEAD
from rollunder.core.names import counted
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.web.table.context import Rows


def identity(fighter: Fighter) -> str:
    return f"{fighter.sheet.race}, {fighter.fitness_percent()} % fit"


def under_way(fighter: Fighter) -> Rows:
    if fighter.status == DEAD:
        return []
    rows = [
        (injury.name, f"{counted(injury.days, 'day')} to heal a point" + _cost(injury.penalty))
        for injury in fighter.injuries
    ]
    if fighter.bri_in:
        rows.append(("BRI", f"works in {duration_in_words(fighter.bri_in)}"))
    if fighter.damage and fighter.rested:
        rows.append(("Rest", f"{duration_in_words(fighter.rested)} toward the next point"))
    return rows


def _cost(penalty: int) -> str:
    return f"; {penalty:+d} on its chances" if penalty else ""
