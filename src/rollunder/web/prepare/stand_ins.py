"""Keeps a `stand_in` label true while its invented figures are typed over, one by one."""

from __future__ import annotations

import re
from typing import Any

from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.formats.fighter_schema import FighterSchema
from rollunder.web.prepare.shapes import ASIDE

_NO_FIGURES = {
    *FighterSchema.model_fields, ASIDE, "stand_in", "kind", "skill", "race",
    "weapons", "armor", "matrices",  # these have labels of their own
}  # fmt: skip
_OTHER_WORDS = {
    "accuracy": "chance to hit",
    "attack": "chance to hit",
    "up_to": "bracket",
    "days": "rate",
    "seconds": "time",
}


def is_stand_in(entry: Spec) -> bool:
    """Whether some of its figures are invented, and from no rulebook."""
    words = str(entry.get("about") or entry.get("notes"))
    return bool(entry.get("stand_in")) or words.startswith("Stand-in")


def invented(holder: Spec) -> list[str]:
    """The keys that its label covers. A label that names none of them covers all."""
    label = fold(str(holder.get("stand_in") or ""))
    figures = holder.get(ASIDE, {}) | holder
    keys = [key for key, figure in figures.items() if key not in _NO_FIGURES]
    named = [key for key in keys if _names(label, key)]
    if named and not label.startswith("all but"):
        return named
    return [key for key in keys if label and key not in named and figures[key]]


def _names(label: str, key: str) -> bool:
    """Whether the label names the whole key, which 'accuracy at bracket 3' does not."""
    words = _OTHER_WORDS.get(key, fold(key))
    return re.search(rf"\b({fold(key)}|{words})\b(?! at )", label) is not None


def relabel(holder: Spec, keys: list[str]) -> None:
    holder.pop("stand_in", None)
    if keys:
        holder["stand_in"] = ", ".join(key.replace("_", " ") for key in keys)


def typed_over(holder: Spec, key: str) -> None:
    if key in (keys := invented(holder)):
        relabel(holder, [other for other in keys if other != key])


def labelled(value: Any) -> list[Spec]:
    """Everything in it that has a label."""
    if isinstance(value, list):
        return [found for item in value for found in labelled(item)]
    if not isinstance(value, dict):
        return []
    return [*([value] if value.get("stand_in") else []), *labelled([*value.values()])]
