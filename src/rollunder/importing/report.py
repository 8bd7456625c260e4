"""What an import read, what it assumed and what it could not use."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rollunder.core.game import AnyGame, Spec
from rollunder.files.catalog import in_words


@dataclass(frozen=True)
class Account:
    """Of one fighter, or of something that was passed over."""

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
    """The sheet in words. `fighter` is that sheet resolved, for the totals that the rules make."""
    apart = ("name", "skills", "aptitudes", "armor", "weapons", "matrices", "notes")
    lines = ["; ".join(in_words(key, value) for key, value in sheet.items() if key not in apart)]
    lines += [in_words(key, sheet[key]) for key in ("aptitudes", "skills") if sheet.get(key)]
    if armor := sheet.get("armor"):
        pieces = armor if isinstance(armor, list) else []
        parts = " + ".join(f"{one['name']} {one['energy']}/{one['kinetic']}" for one in pieces)
        lines.append(
            f"armor {game.glance(state, fighter).armor}" + (f", from {parts}" if parts else "")
        )
    lines += [_attack(item) for key in ("weapons", "matrices") for item in sheet.get(key, [])]
    return [line for line in lines if line]


def _attack(item: Spec) -> str:
    shown = {
        key: value for key, value in item.items() if key not in ("name", "regular", "som_bonus")
    }
    if item.get("som_bonus", item.get("kind") == "melee"):
        shown["damage"] = f"{item['damage']} + the SOM bonus"
    return f"{item['name']}: " + "; ".join(in_words(key, value) for key, value in shown.items())
