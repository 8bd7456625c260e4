"""What a spreadsheet's cell means: lists, records, and figures that were turned into dates."""

from __future__ import annotations

import re
from typing import Any

from rollunder.core.errors import Malformed
from rollunder.core.names import fold
from rollunder.formats.yaml_file import load_yaml

_MONTHS = (
    "jan|ene|gen", "feb|fév", "mar|mär|mrz", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aoû|ago", "sep|set", "oct|okt|ott|out", "nov", "dec|dez|déc|dic",
)  # fmt: skip
_TIME = r"(?:[ T][0-9:]{4,8}(?: ?[AP]M)?)?"
_YEAR_FIRST = re.compile(rf"(?:19|20)[0-9]{{2}}[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_TIME}")
_YEAR_LAST = re.compile(rf"([0-9]{{1,2}})[-/.]([0-9]{{1,2}})[-/.](?:19|20)?[0-9]{{2}}{_TIME}")
_NO_YEAR = re.compile(r"([0-9]{1,2})\. ?([0-9]{1,2})\.")
_WORD = r"(?P<month>[^\W\d]{3,9})\.?"
_DAY = r"(?P<day>[0-9]{1,2})\.?"
_YEAR = r"(?:,?[ -][0-9]{2,4})?"
_NAMED = (re.compile(rf"{_DAY}[ /-]{_WORD}{_YEAR}"), re.compile(rf"{_WORD}[ /-]{_DAY}{_YEAR}"))
_SERIAL = re.compile(r"[3-5][0-9]{4}")  # a date shown as its count of days since 1900
_ERRORS = re.compile(r"#(?:[A-Z/0]{3,}[!?]?|#+)")
_SLASHED_KEYS = ("armor", "armour", "rof")
_FRACTIONS = {"1/4": "¼|0?[.,]25", "1/3": "⅓|0?[.,]33+", "1/2": "½|0?[.,]50?"}
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]?)")


def cell_value(key: str, text: str) -> tuple[Any, str | None]:
    """The value under a key, and what was assumed to get it. Raises `Malformed`."""
    if key in ("name", "notes", "side", "about"):
        return text, None
    if _ERRORS.fullmatch(text):
        raise Malformed(f"{key}: the spreadsheet shows an error, {text}, in place of a value.")
    if text.startswith(("[", "{")):
        try:
            return load_yaml(text, key).data, None
        except Malformed as refusal:
            raise Malformed(f"{key}: {refusal.cause}") from None
    if key == "rof":  # a spreadsheet works a fraction out, or makes one character of it
        text = next((rate for rate, form in _FRACTIONS.items() if re.fullmatch(form, text)), text)
    if key in _SLASHED_KEYS:
        return _undated(key, text)
    if _YEAR_FIRST.fullmatch(text) or (key in ("damage", "dv") and _named_date(text)):
        raise _became_a_date(key, text, "what was typed is lost")
    if key == "skill":
        return text.strip("“”").removesuffix("%"), None
    if key == "at" and ";" in text:  # so that a comma may be a decimal one
        return text.split(";"), None
    return text.strip("“”"), None


def _undated(key: str, text: str) -> tuple[str, str | None]:
    """Undo a spreadsheet's turning of a figure like 6/6 into a date, where that is safe."""
    if _SERIAL.fullmatch(text):
        raise _became_a_date(key, text, "what was typed is lost")
    pair = _day_and_month(text)
    if pair is None:
        return text, None
    low, high = sorted(pair)
    # Which came first depends on the country, so only a figure that cannot be reversed is safe.
    if low == high or (key == "rof" and low == 1):
        return f"{low}/{high}", f"{key} {low}/{high}, which the spreadsheet made the date {text}"
    raise _became_a_date(key, text, f"it could be {low}/{high} or {high}/{low}")


def _day_and_month(text: str) -> tuple[int, int] | None:
    numeric = _YEAR_FIRST.fullmatch(text) or _YEAR_LAST.fullmatch(text) or _NO_YEAR.fullmatch(text)
    if numeric is None:
        return _named_date(text)
    pair = int(numeric[1]), int(numeric[2])
    return pair if min(pair) <= len(_MONTHS) else None


def _named_date(text: str) -> tuple[int, int] | None:
    for pattern in _NAMED:
        if named := pattern.fullmatch(text):
            for month, spellings in enumerate(_MONTHS, 1):
                if re.match(spellings, fold(named["month"])):
                    return month, int(named["day"])
    return None


def _became_a_date(key: str, text: str, doubt: str) -> Malformed:
    return Malformed(
        f"{key}: the spreadsheet has turned this into a date, {text}, and {doubt}. "
        "Format the column as text and type it again."
    )


def is_blank(text: str) -> bool:
    """Tables print a dash where there is nothing."""
    return re.fullmatch(r"[-–—−]+|n/?a", text, re.IGNORECASE) is not None


def record(cells: dict[str, str]) -> dict[str, Any]:
    """A row as an entry. Columns such as `accuracy 1`, `accuracy 2` make one list."""
    entry: dict[str, Any] = {}
    numbered: dict[str, dict[int, str]] = {}
    for key, text in cells.items():
        if match := _NUMBERED.fullmatch(key):
            numbered.setdefault(match[1], {})[int(match[2])] = text
        elif not is_blank(text):
            entry[key] = cell_value(key, text)[0]
    for key, items in numbered.items():
        entry[key] = [items.get(at, "-") for at in range(1, max(items) + 1)]
    return entry
