"""Keys, faults and encounters in the words that these screens use."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rollunder.core.errors import Invalid
from rollunder.core.game import Spec
from rollunder.encounters.encounter import Encounter
from rollunder.formats.catalog_index import WHERE_LISTED
from rollunder.formats.schema import key_in_words
from rollunder.web.prepare.shapes import Path

_LABELS = {
    "at": "Place on the map",
    "arrives": "Arrives in round",
    "automatic": "Played by tactics",
    "count": "How many",
    "player": "Player's character",
    "stand_in": "Stand-in figures",
}


def label_of(word: str, words: Mapping[str, str]) -> str:
    """A key is spelled out. A name, such as 'Gen-Human', has capitals and is left alone."""
    plain = word.replace("_", " ").replace("-", " ") if word.islower() else word
    return words.get(word) or _LABELS.get(word) or plain[:1].upper() + plain[1:]


def cause_of(fault: Invalid) -> str:
    """For showing under its own box, so without the name of the key."""
    key = key_in_words(next((step for step in reversed(fault.path) if isinstance(step, str)), ""))
    cause = fault.cause.removeprefix(f"{key}: ")
    if cause.startswith((f"'{key}' is missing", "'' is not")):
        return "This is needed."
    return cause.replace(WHERE_LISTED, "")  # a box lists its own choices


def place_of(path: Path, data: Any, words: Mapping[str, str]) -> str:
    """Such as 'Party, Bo, Weapons, Knife, Damage' or 'Tables, Cover, row 3'."""
    steps = []
    for step in path:
        try:
            data = data[step]
        except (LookupError, TypeError):
            data = None
        if isinstance(step, int):
            name = data.get("name") if isinstance(data, dict) else None
            steps.append(str(name or f"row {step + 1}"))
        else:
            steps.append(label_of(step, words))
    return ", ".join(steps[1:] if path[:1] == ("sides",) else steps)


def who_fights(encounter: Encounter) -> str:
    """Such as 'Ada, Bo against Guard × 3'."""
    sides = [
        ", ".join(map(_counted, sheets[:4])) + (" and others" if sheets[4:] else "")
        for sheets in encounter.sides.values()
        if sheets
    ]
    return " against ".join(sides)


def _counted(sheet: Spec) -> str:
    count = sheet.get("count", 1)
    return f"{sheet['name']} × {count}" if count > 1 else str(sheet["name"])
