"""Lengths of time, as people write them and in seconds."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Final

from rollunder.core.errors import Malformed
from rollunder.core.names import counted, fold

ROUND: Final = 3
SECONDS: Final = {
    "round": ROUND, "second": 1, "minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800,
}  # fmt: skip
TIME_UNITS: Final = tuple(f"{unit}{ending}" for unit in SECONDS for ending in ("s", ""))
LONGEST: Final = 10**9
UNTIL_LIFTED: Final = "until lifted"

_LENGTH = re.compile(r"([0-9]{1,9}) ?(?:action )?([a-z]+?)s?")
_SHORT = {"turn": "round", "sec": "second", "s": "second", "min": "minute", "h": "hour"}


@lru_cache(maxsize=1024)
def read_duration(text: str) -> int:
    """The seconds in text such as '10 minutes' or '3 rounds'."""
    match = None if text.strip().startswith("-") else _LENGTH.fullmatch(fold(text))
    unit = _SHORT.get(match[2], match[2]) if match else ""
    if match is None or unit not in SECONDS or not int(match[1]):
        raise Malformed(f"'{text[:30]}' is not a length of time, like 3 rounds or 10 minutes.")
    seconds = int(match[1]) * SECONDS[unit]
    if seconds > LONGEST:
        raise Malformed(f"{text} is past the limit of {LONGEST:,} seconds.")
    return seconds


def duration_in_words(seconds: int) -> str:
    """Exactly: in rounds if it is under a minute, and otherwise like '9 minutes 57 seconds'."""
    if seconds < SECONDS["minute"]:
        return counted(-(-max(seconds, 0) // ROUND), "round")
    parts = []
    for unit in ("day", "hour", "minute", "second"):
        number, seconds = divmod(seconds, SECONDS[unit])
        parts += [counted(number, unit)] if number else []
    return " ".join(parts)
