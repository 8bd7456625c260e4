"""The keys for what a fighter carries in any game: `gear`, `counters` and a weapon's `spare`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from rollunder.core import limits
from rollunder.core.belongings import REGULAR, name_among
from rollunder.core.errors import Invalid
from rollunder.core.names import fold, plain_dashes
from rollunder.core.notation import read_whole
from rollunder.formats.schema import Figure, Name, reader, scalar
from rollunder.formats.sheet_filling import SEPARATOR, SheetFilling

_COUNT_FIRST = re.compile(r"([0-9]{1,9}) ?[x×]? (.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+?)(?: \(?[x×] ?|: ?)([0-9]{1,9})\)?", re.IGNORECASE)
_MEASURE = re.compile(r"(?:[ckm]?m|met(?:re|er)s?|ft|feet|k?g|lit(?:re|er)s?)\b", re.IGNORECASE)
_BETWEEN_COUNTERS = re.compile(r",(?![0-9]{3})|[;\n]")
_COUNTER = re.compile(r"[+-]?(?:[0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})")


def counted_gear(item: Any) -> list[tuple[str, Any]]:
    """'2 nanobandages', 'nanobandage x2' or a mapping. '50 m rope' is one rope."""
    if isinstance(item, dict):
        entry = SheetFilling(item)
        if entry["name"] is None:
            return [(str(name), 1 if count is None else count) for name, count in item.items()]
        name, count = scalar(entry.pop("name")), entry.pop("count")
        for key in entry.data:
            raise Invalid(f"'{key}' is not a key here. Gear has a 'name' and a 'count'.")
        return [(name, 1 if count is None else count)]
    text = scalar(item)
    if len(text) <= 2 * limits.NAME_LENGTH:
        if last := _COUNT_LAST.fullmatch(text):
            return [(last[1], last[2])]
        if (first := _COUNT_FIRST.fullmatch(text)) and not _MEASURE.match(first[2]):
            return [(first[2], first[1])]
    return [(text, 1)]


def _items(given: Any) -> list[Any]:
    if isinstance(given, str):
        given = [part.strip() for part in SEPARATOR.split(given) if part.strip()]
    items = list(given) if isinstance(given, list | tuple) else [given]
    if max(len(items), len(given) if isinstance(given, dict) else 0) > limits.GEAR:
        raise Invalid(f"Its entries are past the limit of {limits.GEAR}.")
    return [item for item in items if item is not None]


def _totals(given: Any, rename: Callable[[str], str] = str) -> dict[str, int]:
    """Each name with its count. One that is listed twice is added up."""
    totals: dict[str, int] = {}
    for written, count in (pair for item in _items(given) for pair in counted_gear(item)):
        if not scalar(count):
            raise Invalid(f"Say how many {written} it has.", (written,))
        name = name_among(rename(written), totals) or rename(written)
        totals[name] = totals.get(name, 0) + read_whole(scalar(count))
    return totals


def spare_rounds(
    given: Any, loaded: str = REGULAR, type_named: Callable[[str], str] = str.lower
) -> dict[str, int]:
    """Rounds by type. A number alone is of the type that is `loaded`."""
    if isinstance(given, dict | list) or any(letter.isalpha() for letter in scalar(given)):
        return _totals([_with_count(item) for item in _items(given)], type_named)
    return {loaded.lower(): read_whole(scalar(given))}


def _with_count(item: Any) -> Any:
    """Rounds may be written 'zap 16' too, and never without their number."""
    if isinstance(item, dict) or counted_gear(item) != [(scalar(item), 1)]:
        return item
    kind, _, count = scalar(item).rpartition(" ")
    if not (kind and count.isdigit()):
        raise Invalid(f"Say how many rounds and of which type, like 'zap: 16', not '{item}'.")
    return {kind: count}


def read_counter(value: Any) -> int:
    """Unlike other figures, a sum of money may run to millions, and have commas."""
    text = plain_dashes(scalar(value)).replace(" ", "").removesuffix(".0")
    if not _COUNTER.fullmatch(text):
        raise Invalid(f"'{scalar(value)[:20]}' is not a whole number.")
    return int(text.replace(",", ""))


def _counters(given: Any) -> Any:
    """A mapping, or text such as 'credits 4,150, rez: 3'."""
    if isinstance(given, str):
        parts = (part.replace(":", " ").split() for part in _BETWEEN_COUNTERS.split(given))
        pairs = [(" ".join(words[:-1]), words[-1]) for words in parts if words]
        given = dict(pairs)
        if "" in given or len(given) < len(pairs):
            raise Invalid("Give each name once, with its number, like 'credits 4150, rez 3'.")
    if isinstance(given, dict) and len({fold(str(name)) for name in given}) < len(given):
        raise Invalid("A name is given twice.")
    return given


_FEW = Field(max_length=limits.GEAR)
Counter = Annotated[int, Field(ge=-limits.COUNTER, le=limits.COUNTER), reader(read_counter)]
_OR_SHORT = Field(json_schema_extra={"type": ["object", "array", "string", "integer"]})
Gear = Annotated[dict[Name, Figure], _FEW, _OR_SHORT, reader(_totals)]
Counters = Annotated[dict[Name, Counter], _FEW, _OR_SHORT, reader(_counters)]
Spare = Annotated[
    dict[Name, Figure], Field(max_length=limits.WEAPONS), _OR_SHORT, reader(spare_rounds)
]
SPARE = "Rounds carried for reloading, by type. Endless if absent."
