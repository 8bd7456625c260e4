"""Counted gear and spare rounds, in any game.

Both are kept on the sheet: `gear` is name to count, and a weapon's `spare` is type to rounds. No
other figure is derived from them, so using some up only gives the fighter a new card. A count
stays on the sheet at 0, since what a sheet does not count never runs out.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from rollunder.core.names import fold

REGULAR: Final = "regular"  # the type of rounds in a weapon whose sheet names none

_DOSES = re.compile(r"^doses? of | \(?doses?\)?$")
_PLURAL = re.compile(r"(?:ie|y|(?<=[sxh])e|(?<=[^s])s|ies|(?<=[sxh])es)$")


@lru_cache(maxsize=1024)
def _stem(name: str) -> str:
    return "".join(_PLURAL.sub("", word) for word in _DOSES.sub("", fold(name)).split())


def name_among(wanted: str, names: Iterable[str]) -> str:
    """The name for the same thing, or ''. Plurals don't count, nor does 'doses of'."""
    return next((name for name in names if _stem(name) == _stem(wanted)), "")
