"""What a morph has built in counts once, however often its sheet lists it."""

from __future__ import annotations

from typing import Any

from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.catalog_index import loose
from rollunder.formats.schema import as_list, scalar
from rollunder.formats.sheet_filling import SheetFilling, items_of
from rollunder.games.eclipse_phase.gear_schema import known_boost

_FIGURES = ("speed", "durability")  # those of a morph's that an implant may be part of


def names_an_implant(sheet: SheetFilling) -> bool:
    """Whether any implant lacks its known figures. None does on a saved sheet: no catalog then."""
    return any(
        not isinstance(item, dict) or len(_row_for_bare_name(SheetFilling(item)) or {}) > 1
        for item in as_list(sheet["implants"] or [])
    )


def _row_for_bare_name(entry: SheetFilling) -> Spec | None:
    """The known implant of that name, unless the entry states any of its figures."""
    row = known_boost(scalar(entry["name"] or ""))
    return None if row and any(entry[key] is not None for key in row if key != "name") else row


def count_once(sheet: SheetFilling, morph: Spec, catalog: Catalog) -> None:
    """An implant adds only what the morph's figures lack, so a higher level adds the difference.

    An implant that states its own figures is left alone. On a saved sheet, all of them do.
    """
    included, fitted = (_known(morph.get(key) or [], catalog) for key in ("includes", "implants"))
    own_names = [row["name"] for row in included + fitted]
    seen, implants = set(), []
    for item in items_of(sheet["implants"], catalog, "morphs"):
        entry = SheetFilling(item if isinstance(item, dict) else {"name": item})
        if (row := _row_for_bare_name(entry)) is None:
            implants.append(item)
        elif row["name"] not in seen or row["name"] not in own_names:
            seen.add(row["name"])
            for own in included:
                if _unlevelled(own) == _unlevelled(row):
                    entry.fill(_left_to_add(row, own, sheet, morph))
            implants.append(entry.data)
    sheet["implants"] = implants


def _name(item: Any) -> str:
    return str(SheetFilling(item)["name"] if isinstance(item, dict) else item)


def _known(names: Any, catalog: Catalog) -> list[Spec]:
    return [row for item in items_of(names, catalog, "morphs") if (row := known_boost(_name(item)))]


def _unlevelled(row: Spec) -> str:
    return fold(row["name"]).rstrip("0123456789 ")


def _left_to_add(row: Spec, own: Spec, sheet: SheetFilling, morph: Spec) -> Spec:
    """A sheet that states less than its morph's figure has left the implant out of it."""
    return {
        key: max(0, _whole(row.get(key)) - _whole(own[key]))
        for key in _FIGURES
        if key in own and _whole(sheet[key]) >= _whole(morph.get(key))
    }


def _whole(figure: Any) -> int:
    """The sheet is checked later, which refuses what is no number."""
    text = str(figure).strip()
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def joined(stated: list[Any] | None, built_in: list[Any]) -> list[Any]:
    """The stated items, and those built into the morph that are not among them."""

    def key(item: Any) -> str:
        return loose((known_boost(_name(item)) or {"name": _name(item)})["name"])

    listed = {key(item) for item in stated or []}
    return [*(stated or []), *(item for item in built_in if key(item) not in listed)]
