"""Reads `attack=34,71 damage=16`."""

from __future__ import annotations

import re

from rollunder.core.errors import Malformed
from rollunder.core.names import fold, listed
from rollunder.fight.dice.source import Values

_PAIR = re.compile(r"([^\W\d][\w-]*)=([^=,]+(?:,[^=,]+)*)")


def read_values(text: str) -> Values:
    values: Values = {}
    for word in re.sub(r"\s*([=,])\s*", r"\1", text.replace(";", ",")).split() or [""]:
        pair = _PAIR.fullmatch(word)
        if pair is None:
            start = f"'{word}' is not a roll. " if word else ""
            raise Malformed(f"{start}Give dice by name, like attack=34,71 damage=16.")
        values.setdefault(fold(pair[1]).replace(" ", "-"), []).extend(pair[2].split(","))
    return values


def merged(first: Values, second: Values) -> Values:
    return {name: first.get(name, []) + second.get(name, []) for name in first | second}


def in_words(values: Values) -> str:
    """The queued dice as they would be typed, or '' if there are none."""
    return listed(f"{name}={','.join(left)}" for name, left in values.items() if left)
