"""What `balance` may vary in an encounter, and the encounter for each value."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from rollunder.commands.words import Words, split
from rollunder.core import limits
from rollunder.core.errors import Malformed, Refusal
from rollunder.core.game import KeyPath, Spec
from rollunder.core.names import fold, listed, suggestion
from rollunder.core.notation import read_number
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.enlisting import checked_sheet
from rollunder.encounters.load import catalog_for
from rollunder.encounters.sheet_edit import sheet_keys, with_value

_COUNT: KeyPath = ("count",)
_USUAL_MOST_COPIES = 40
_USUAL_MOST = 200

Place = tuple[str, int]  # a side, and a position in its list


@dataclass(frozen=True)
class Knob:
    """One count or figure, on one sheet or on all those of a side that have it."""

    encounter: Encounter
    label: str
    paths: dict[Place, KeyPath]

    def set_to(self, value: int) -> Encounter:
        game, sides = self.encounter.game, self.encounter.sides
        catalog = catalog_for(game, self.encounter.catalogs)
        changed = {side: list(sheets) for side, sheets in sides.items()}
        try:
            for (side, at), path in self.paths.items():
                edited = with_value(sides[side][at], path, value)
                changed[side][at] = checked_sheet(game, edited, catalog)
            varied = replace(self.encounter, sides=changed)
            varied.new_state()
        except Refusal as refusal:
            raise Malformed(f"{self.label} cannot be {value}. {refusal.cause}") from None
        return varied

    def bounds(self, low: int | None, high: int | None) -> tuple[int, int]:
        """The range to search. A missing end has a default, within what the sheet allows."""
        if low is None:
            low = 0 if self._allows(0) else 1
        self.set_to(low)
        if high is not None:
            self.set_to(high)
            return low, high
        usual = _USUAL_MOST_COPIES if _COUNT in self.paths.values() else _USUAL_MOST
        allowed, refused = low, min(max(usual, 2 * low), limits.FIGURE) + 1
        while refused - allowed > 1:
            middle = (allowed + refused) // 2
            allowed, refused = (middle, refused) if self._allows(middle) else (allowed, middle)
        return low, allowed

    def _allows(self, value: int) -> bool:
        with suppress(Refusal):
            self.set_to(value)
            return True
        return False


def knob_in(encounter: Encounter, text: str) -> Knob:
    """'Guard count' or just 'Guard', 'Ada rifle ammo', 'Raiders fray'."""
    sides = encounter.sides
    groups = {side: [(side, at) for at in range(len(sides[side]))] for side in sides}
    for side, sheets in sides.items():
        groups |= {sheet["name"]: [(side, at)] for at, sheet in enumerate(sheets)}
    words = Words(split(text))
    name = list(groups)[words.name(list(groups), "fighter or side")]
    figure = fold(words.rest()) or "count"
    keys = {(side, at): _keys(encounter, sides[side][at]) for side, at in groups[name]}
    known = sorted({key for phrases in keys.values() for key in phrases})
    paths = {place: phrases[figure] for place, phrases in keys.items() if figure in phrases}
    if not paths:
        raise Malformed(f"{name} has no figure called '{figure}'.{suggestion(figure, known)}")
    for side, at in paths:
        held = sides[side][at].get(figure)
        if isinstance(held, dict):
            parts = [f"'{figure} {fold(key)}'" for key, part in held.items() if type(part) is int]
            raise Malformed(f"'{figure}' is not one figure. Vary {listed(parts, 'or')}.")
    return Knob(encounter, f"{name} {figure}", paths)


def _keys(encounter: Encounter, sheet: Spec) -> dict[str, KeyPath]:
    return sheet_keys(encounter.game, sheet) | {"count": _COUNT}


def side_in(encounter: Encounter, name: str | None) -> str:
    sides = list(encounter.sides)
    if name is not None:
        return sides[Words(split(name)).name(sides, "side")]
    players = (s for s in sides if any(sheet.get("player") for sheet in encounter.sides[s]))
    return next(players, sides[0])


def read_chance(text: str) -> float:
    """'75', '75%' or '0.75'."""
    number = read_number(text.strip().removesuffix("%"))
    return number if 0 < number < 1 and "%" not in text else number / 100
