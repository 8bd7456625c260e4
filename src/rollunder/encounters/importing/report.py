"""What an import read, what it assumed and what it could not use."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rollunder.core.game import AnyGame, Spec
from rollunder.formats.catalog import in_words
from rollunder.formats.schema import as_key

# The workings show these, as the parts of each total.
_PARTS = ("ego", "morph_bonus", "aptitude_maximum", "morph_skills", "free_bonus")


@dataclass(frozen=True)
class Account:
    """The part of the report on one fighter, or on something that was passed over."""

    name: str
    read: list[str]
    assumed: list[str]
    unused: list[str]

    def lines(self) -> list[str]:
        kinds = {"Read": self.read, "Assumed": self.assumed, "Could not use": self.unused}
        return [
            self.name,
            *(f"  {kind}: {text}" for kind, texts in kinds.items() for text in texts),
        ]


def figures_read(game: AnyGame, sheet: Spec, state: Any, fighter: Any) -> list[str]:
    """The sheet in words, with the totals that the rules give the `fighter` made from it."""
    workings = game.workings(state, fighter)
    told = {"name", "notes", "body", "weapons", *_PARTS, *(as_key(label) for label, _ in workings)}
    rest = {key: value for key, value in sheet.items() if key not in told and value != []}
    tables = [in_words(key, rest.pop(key)) for key in ("aptitudes", "skills") if rest.get(key)]
    if skills := sheet.get("ego", {}).get("skills"):
        tables.append(in_words("ego's skills", skills))
    lines = [*tables, "; ".join(in_words(key, value) for key, value in rest.items())]
    return [*filter(None, lines), *(f"{label} {words}" for label, words in workings)]
