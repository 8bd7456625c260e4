"""Reads numbers and dice as they are written: whole, or not at all."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.core.formula import Formula
from rollunder.core.names import plain_dashes

_NUMBER = re.compile(r"([+-]?) ?([0-9]*)(?:[.,]([0-9]+))?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000|[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+)(/2)?|\(([0-9]*)d([0-9]+)(/2)\)|([0-9]+))")
_SPAN = re.compile(r"([0-9]+)-([0-9]+)")
_LONGEST = 60


def _tidy(text: str) -> str:
    if len(text.strip()) > _LONGEST:
        raise Malformed(f"'{text[:20]}...' is past the limit of {_LONGEST} characters in a figure.")
    return plain_dashes(unicodedata.normalize("NFKC", text)).strip().lower()


def read_number(text: str) -> float:
    """A number with a decimal point or comma."""
    tidy = _tidy(text)
    match = _NUMBER.fullmatch(tidy)
    if match is None or not (match[2] or match[3]):
        raise Malformed(f"'{text}' is not a number.")
    if _THOUSANDS.fullmatch(tidy):
        raise Malformed(f"'{text}' could be thousands or a fraction. Leave out the separator.")
    number = float(f"{match[1]}{match[2] or 0}.{match[3] or 0}")
    if abs(number) > limits.FIGURE:
        raise Malformed(f"{text} is past the limit of {limits.FIGURE:,} for a figure.")
    return number


def read_metres(text: str) -> float:
    """`12`, `12.5` or `12 m`."""
    return read_number(re.sub(r"(?<=[0-9]) ?[mM]$", "", text))


def read_whole(text: str) -> int:
    number = read_number(text)
    if not number.is_integer():
        raise Malformed(f"'{text}' is not a whole number.")
    return int(number)


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    """Dice such as `2d10+6`, `9 + 2D6`, `d10`, `1d10/2` or a plain `7`."""
    tidy = _tidy(text).replace("÷", "/")
    unreadable = Malformed(f"'{text}' is not dice. Write them like 2d10+6, 1d10/2 or 7.")
    if re.search(r"[0-9]\s+[0-9]", tidy):
        raise unreadable
    tidy = re.sub("/0+", "/", "".join(tidy.split()))
    if _SPAN.fullmatch(tidy):
        raise Malformed(f"'{text}' is a span, which several rolls fit. Write the dice, like 2d6.")
    signed = tidy if tidy.startswith(("+", "-")) else f"+{tidy}"
    terms = list(_TERM.finditer(signed))
    if "".join(term[0] for term in terms) != signed:
        raise unreadable
    constant = read_whole(str(sum(int(term[1] + term[8]) for term in terms if term[8])))
    dice = [term for term in terms if not term[8]]
    if not dice:
        return Formula(0, 0, constant)
    sides = {int(term[3] or term[6]) for term in dice}
    halved = any(term[4] or term[7] for term in dice)
    if len(sides) > 1 or (halved and len(dice) > 1) or any(term[1] == "-" for term in dice):
        raise Malformed(f"'{text}' mixes dice. A roll is one kind of die plus a number.")
    count = sum(int(term[2] or term[5] or 1) for term in dice)
    return _bounded(text, count, sides.pop(), constant, halved)


def _bounded(text: str, count: int, sides: int, constant: int, halved: bool) -> Formula:
    if count > limits.DICE:
        raise Malformed(f"'{text}' is past the limit of {limits.DICE} dice in a roll.")
    if sides > limits.SIDES:
        raise Malformed(f"'{text}' is past the limit of {limits.SIDES:,} sides on a die.")
    if count < 1 or sides < 1:
        raise Malformed(f"'{text}' needs at least one die with at least one side.")
    return Formula(count, sides, constant, halved)
