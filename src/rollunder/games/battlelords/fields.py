"""The kinds of figure that only Battlelords sheets and tables hold."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from rollunder.core import limits
from rollunder.core.errors import Invalid, Malformed
from rollunder.core.names import fold, suggestion
from rollunder.core.notation import read_number, read_whole
from rollunder.formats.schema import Name, Whole, reader, scalar

MOST_RATE = 100
COVER_WORDS = {"none": 0, "minor": 25, "moderate": 50, "major": 75}
_FRACTION = re.compile(r"([0-9]{1,6}) ?/ ?([1-9][0-9]{0,5})")
_GLYPHS = {"¼": "1/4", "⅓": "1/3", "½": "1/2", "0.25": "1/4", "0.5": "1/2"}


def invalid(cause: str, *path: str | int) -> ValueError:
    """What a validator raises. `path` leads from the thing being checked to the key at fault."""
    return ValueError(Invalid(cause, path))


def read_cover(text: str) -> int:
    """A percentage, or one of the words that both games have for cover."""
    if fold(text) in COVER_WORDS:
        return COVER_WORDS[fold(text)]
    if not text[:1].isdigit():
        known = ["25", "50", "75", "90", *COVER_WORDS]
        raise Malformed(f"'{text}' is not a percentage.{suggestion(text, known)}")
    percent = read_whole(text.removesuffix("%"))
    if percent > 100:
        raise Malformed(f"{percent} % is past the limit of 100.")
    return percent


def _rate(value: Any) -> int | str:
    text = _GLYPHS.get(scalar(value), scalar(value)).replace(" ", "")
    if text in ("1/2", "1/3", "1/4"):
        return text
    if not re.fullmatch(r"[0-9]{1,6}(\.0)?", text) or not read_whole(text):
        raise Invalid(f"'{value}' is not a rate. Write 1/4, 1/3, 1/2, 1, 2, 3 and so on.")
    if read_whole(text) > MOST_RATE:
        raise Invalid(f"{text} is past the limit of {MOST_RATE}.")
    return read_whole(text)


def _share(value: Any) -> float:
    text = _GLYPHS.get(scalar(value), scalar(value))
    if fraction := _FRACTION.fullmatch(text):
        return int(fraction[1]) / int(fraction[2])
    return read_number(text[:-1]) / 100 if text.endswith("%") else read_number(text)


def _stand_in(value: Any) -> str:
    """The words that name the invented figures. A plain yes or no is allowed too."""
    label = scalar(value)
    if fold(label) in ("false", "no"):
        return ""
    return "all figures" if fold(label) in ("true", "yes") else label


def _rekeyed(spell: Callable[[str], str], value: Any) -> Any:
    """The mapping with its keys respelled, so that `Mental` and `mental` are one name."""
    if not isinstance(value, dict):
        return value
    if len({fold(str(key)) for key in value}) < len(value):
        raise Invalid("A name is given twice.")
    return {spell(str(key)): item for key, item in value.items()}


def rising(bounds: list[int]) -> list[int]:
    for row, (before, bound) in enumerate(pairwise(bounds), 2):
        if bound <= before:
            cause = f"Row {row} goes up to {bound}, which is no more than the row before it"
            raise invalid(f"{cause} ({before}).")
    return bounds


FOLDED_KEYS = reader(partial(_rekeyed, fold))
LOWER_KEYS = reader(partial(_rekeyed, str.lower))
Cover = Annotated[int, reader(lambda value: read_cover(scalar(value)))]
Rate = Annotated[int | str, reader(_rate)]
Share = Annotated[float, Field(gt=0, le=limits.SIDES), reader(_share)]
Negative = Annotated[int, reader(lambda value: -abs(read_whole(scalar(value))))]
Word = Annotated[Name, reader(lambda value: fold(scalar(value)))]
Figures = Annotated[dict[Name, Whole], Field(max_length=limits.SIDES), FOLDED_KEYS]
StandIn = Annotated[
    str,
    Field(max_length=200, description="Which figures are invented. The log repeats this."),
    reader(_stand_in),
]
