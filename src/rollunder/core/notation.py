"""Reads numbers and dice as they are written: whole, or not at all."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from rollunder.core import limits
from rollunder.core.dice_arithmetic import NotDice, evaluate
from rollunder.core.errors import Malformed
from rollunder.core.formula import Formula, of_rolls
from rollunder.core.names import plain_dashes

_NUMBER = re.compile(r"([+-]?) ?([0-9]*)(?:[.,]([0-9]+))?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000|[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_SPAN = re.compile(r"([0-9]+)-([0-9]+)")
_REMARK = re.compile(r"(.*[0-9%)]) ?[(\[]([^()\[\]]*)[)\]]")
_WORDS = re.compile(r"(?!x ?[0-9])[^\W\d].*")
_SUMS_IN_WORDS = re.compile(r"(?<![a-z])d[0-9%]|\bsom\b")
_SOM = re.compile(r" ?\+ ?(?:\( ?som ?/ ?10 ?\)|\[ ?som ?/ ?10 ?\]|som ?/ ?10(?![0-9]))(?! ?[x/])")
_SIGNS = {"ã·": "/", "÷": "/", "×": "x", "*": "x"}  # the first is ÷ read in the wrong encoding
_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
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
    """Dice such as `2d10+6`, `1d10+1d6`, `1d4x10`, `1d10/2`, `d%`, the span `2-12` or a plain `7`.

    A remark in brackets may follow, and dice in brackets say how a span is rolled.
    """
    tidy = _tidy_dice(text)
    if _SOM.search(tidy):
        raise Malformed(f"'{text}' adds a SOM bonus, but not whose. Write the bonus as a number.")
    remark = _REMARK.fullmatch(tidy)
    try:
        formula = _with_remark(remark[1], remark[2].strip(), text) if remark else _dice(tidy, text)
    except NotDice:
        examples = "2d10+6, 1d10+1d6, 1d4x10, 1d10/2, 2-12 or 7"
        raise Malformed(f"'{text}' is not dice. Write them like {examples}.") from None
    _tidy(f"{formula.span} ({formula})" if formula.span else str(formula))  # it must read back
    return formula


def span_read(text: str) -> str:
    """'3-12, read as 3d4', or '' for anything but a span."""
    try:
        return read_formula(text).read_as
    except Malformed:
        return ""


def kept_dice(text: str) -> str:
    """Dice as a sheet keeps them: tidied, but a span stays one, so that it can be explained."""
    formula = read_formula(text)
    if not formula.span:
        return str(formula)
    with suppress(Malformed):
        if str(read_formula(formula.span)) == str(formula):
            return formula.span
    return f"{formula.span} ({formula})"


def without_som(text: str) -> tuple[str, bool]:
    """The dice without one `+ (SOM / 10)`, and whether they had it."""
    rest, found = _SOM.subn("", _tidy_dice(text))
    if found > 1:
        raise Malformed(f"'{text}' adds the SOM bonus more than once.")
    if found and re.search(r"\) ?[x/]|[x/] ?\(", rest):
        raise Malformed(f"'{text}' may multiply the SOM bonus. Write the bonus as a number.")
    return (rest, True) if found else (text, False)


def _tidy_dice(text: str) -> str:
    tidy = " ".join(_tidy(text).split())
    for sign, plain in _SIGNS.items():
        tidy = tidy.replace(sign, plain)
    return tidy


def _dice(tidy: str, text: str) -> Formula:
    """With no die in it, text that begins like `2-12` is a span, and never a subtraction."""
    if re.search(r"[0-9%] [0-9]", tidy):
        raise NotDice
    packed = re.sub("d%(?![0-9])", "d100", tidy.replace(" ", ""))
    span = _SPAN.search(packed)
    if span is None or not set(packed[: span.start()]) <= {"("}:
        return evaluate(packed, text)
    if "d" in packed or _SPAN.search(packed, span.end()):
        raise Malformed(f"'{text}' mixes a span with other dice. Write the dice, like 2d6+1d4.")
    dice = _fitting(int(span[1]), int(span[2]), text)
    formula = evaluate(f"{packed[: span.start()]}({dice}){packed[span.end() :]}", text)
    return of_rolls(formula.rolls(), formula.constant, packed)


def _fitting(least: int, most: int, text: str) -> str:
    """Real dice with no constant if any fit the span, or else one real die and a constant."""
    if least and most % least == 0 and most // least in _REAL_DICE:
        return f"{least}d{most // least}"
    if most - least + 1 in _REAL_DICE:
        return f"1d{most - least + 1}{least - 1:+d}"
    raise Malformed(f"'{text}' is a span that no real dice fit. Write the dice, like 2d6+1.")


def _with_remark(main: str, remark: str, text: str) -> Formula:
    spans = [_SPAN.fullmatch(part.replace(" ", "")) for part in (main, remark)]
    if _WORDS.fullmatch(remark) and not _SUMS_IN_WORDS.search(remark):
        return _dice(main, text)
    span = spans[0] or spans[1]
    if span is None or all(spans) or re.search("[0-9] [0-9]", main if spans[0] else remark):
        raise NotDice  # the brackets hold more to be added up, which must not be dropped
    dice = _dice(remark if spans[0] else main, text)
    if not dice.count or dice.span:
        raise NotDice
    if (dice.least(), dice.most()) != (int(span[1]), int(span[2])):
        raise Malformed(f"'{text}' disagrees: {dice} gives {dice.least()}-{dice.most()}.")
    return of_rolls(dice.rolls(), dice.constant, span[0] if spans[0] else "")
