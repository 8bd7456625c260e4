"""What a test or a modifier is on, from the words for it."""

from __future__ import annotations

import re
from typing import Final

from rollunder.games.eclipse_phase.rules.sheet import Sheet
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, Rating, family_of

PHYSICAL: Final = "physical"  # stands for every test that rests on COO, REF or SOM
_ANY: Final = "|".join(APTITUDES)
_MULTIPLE: Final = re.compile(rf"({_ANY}|dur|durability)(?: ?[x×*] ?([1-5]))?")
_SUM: Final = re.compile(rf"(?:{_ANY})(?: ?\+ ?(?:{_ANY})){{1,4}}")


def is_no_skill(key: str) -> bool:
    """Whether it is like 'wil x3', 'cog+int+sav' or 'dur'."""
    return bool(_MULTIPLE.fullmatch(key) or _SUM.fullmatch(key))


def rating_for(sheet: Sheet, key: str) -> Rating:
    """An aptitude alone counts three times, and Durability once."""
    if _SUM.fullmatch(key):
        return sheet.abilities.sum_of(key.replace(" ", "").split("+"))
    multiple = _MULTIPLE.fullmatch(key)
    if multiple is None:
        return sheet.abilities.skill(key)
    if multiple[1] in APTITUDES:
        return sheet.abilities.times(multiple[1], int(multiple[2] or 3))
    times = int(multiple[2] or 1)
    return Rating(f"DUR x {times} =" if times > 1 else "DUR", sheet.durability * times, [])


def bears_on(on: str, rating: Rating) -> bool:
    """Whether a modifier `on` something counts in a test of that skill or aptitude."""
    if not on or on == rating.topic:
        return True
    return rating.physical if on == PHYSICAL else on == family_of(rating.topic)
