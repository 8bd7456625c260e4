"""Comparing names and words as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_APOSTROPHES = str.maketrans(dict.fromkeys("‘’", "'"))
_GAPS = re.compile(r"[\s_-]+")
_MOST_LISTED = 12


def plain_dashes(text: str) -> str:
    """The books print minus as a dash."""
    return text.translate(_DASHES)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared: case, spaces, hyphens and underscores don't count."""
    plain = plain_dashes(unicodedata.normalize("NFKC", text)).translate(_APOSTROPHES)
    return _GAPS.sub(" ", plain.casefold()).strip()


def matching(typed: str, known: Iterable[str]) -> str | None:
    """The known name that was typed, in its own spelling."""
    return next((name for name in known if fold(name) == fold(typed)), None)


def listed(items: Iterable[str], last: str = "and") -> str:
    """'a, b and c'."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str) -> str:
    """'1 round', '2 rounds'."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence, with a space before it, offering the nearest right word or the few there are."""
    by_fold = {fold(name): name for name in known}
    if word in by_fold.values():  # it is spelled well, and wrong for another reason
        return ""
    from difflib import get_close_matches  # only a fault needs it

    nearest = get_close_matches(fold(word[:100]), by_fold, n=1, cutoff=0.6)
    if nearest:
        return f" Did you mean '{by_fold[nearest[0]]}'?"
    if 0 < len(by_fold) <= _MOST_LISTED:
        return f" It can be {listed(by_fold.values(), 'or')}."
    return ""
