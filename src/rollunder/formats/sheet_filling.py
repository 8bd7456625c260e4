"""Filling in an unchecked sheet from the catalog: the part that every game shares."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rollunder.core import limits
from rollunder.core.errors import Invalid, Refusal
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.catalog_index import find, require
from rollunder.formats.schema import as_key, scalar

SEPARATOR = re.compile(r"[,;\n](?![^()]{0,200}\))")  # of a list's items, outside brackets
_QUANTITY = re.compile(r"([0-9]{1,5}) ?[x×]? (.+)|(.+?) \(?[x×] ?([0-9]{1,5})\)?", re.IGNORECASE)


class SheetFilling:
    """A copy of a sheet or an item, to fill in. Keys are found however they were spelled.

    `data` keeps the author's spelling, so that an error can point to the right line.
    """

    def __init__(self, given: Mapping[str, Any], synonyms: Mapping[str, str] | None = None) -> None:
        self.data = dict(given)
        self._synonyms = synonyms or {}
        self._written = {self._folded(key): key for key in given}

    def _folded(self, key: str) -> str:
        return self._synonyms.get(as_key(key), as_key(key))

    def __getitem__(self, key: str) -> Any:
        """None if it is absent or empty."""
        value = self.data.get(self._written.get(key, key))
        return None if value == "" else value

    def __setitem__(self, key: str, value: Any) -> None:
        self.data[self._written.setdefault(key, key)] = value

    def pop(self, key: str) -> Any:
        value = self[key]
        self.data.pop(self._written.pop(key, key), None)
        return value

    def fill(self, defaults: Mapping[str, Any]) -> None:
        """Set those keys that the author left out."""
        for key, value in defaults.items():
            if self[self._folded(key)] is None:
                self[self._folded(key)] = value


@contextmanager
def under(*path: str | int) -> Iterator[None]:
    """Turn any refusal raised inside into an `Invalid` about the data at this path."""
    try:
        yield
    except Refusal as refusal:
        inner = refusal.path if isinstance(refusal, Invalid) else ()
        raise Invalid(refusal.cause, path + inner) from None


def fill_from_stock(sheet: SheetFilling, catalog: Catalog) -> None:
    """What the sheet states replaces the stock's; skills and the like are replaced one by one."""
    name = sheet.pop("stock")
    if name is None:
        return
    with under("stock"):
        stock = require(catalog, "stock", scalar(name))
    for key, theirs in stock.items():
        if isinstance(theirs, dict) and isinstance(sheet[key], dict):
            merged = SheetFilling(sheet[key])
            if merged["name"] is None and merged["like"] is None:
                stated = {as_key(part) for part in merged.data}
                kept = {part: value for part, value in theirs.items() if as_key(part) not in stated}
                sheet[key] = kept | sheet[key]
    sheet.fill(stock)


def items_of(given: Any, catalog: Catalog, section: str) -> list[Any]:
    """A list, one item, or names parted by commas."""
    if isinstance(given, str) and not find(catalog, section, given):
        given = [part.strip() for part in SEPARATOR.split(given) if part.strip()]
    items = list(given) if isinstance(given, list | tuple) else [given]
    if len(items) > limits.WEAPONS:
        raise Invalid(f"{len(items)} entries are past the limit of {limits.WEAPONS}.")
    return [item for item in items if item is not None]


def each(items: list[Any], expand: Callable[[Any], Any]) -> list[Any]:
    """Expand every item. A refusal says which one it is about."""
    expanded = []
    for at, item in enumerate(items):
        with under(at):
            expanded.append(expand(item))
    return expanded


def counted_weapon(text: str, catalog: Catalog) -> Spec:
    """'3 frag grenades' and 'frag grenade x3' are one weapon with that much `ammo`."""
    match = _QUANTITY.fullmatch(text) if len(text) <= limits.NAME_LENGTH else None
    entry = match and not find(catalog, "weapons", text) and (match[2] or match[3])
    found = entry and find(catalog, "weapons", entry)
    if match and found and fold(found.get("kind", "")) in ("grenade", "thrown"):
        return {"name": found["name"], "ammo": match[1] or match[4]}
    return {"name": text}


def fill_from_entry(
    item: SheetFilling,
    catalog: Catalog,
    section: str,
    defining: tuple[str, ...],
    own: tuple[str, ...] = (),
) -> None:
    """Fill an item from the catalog entry of its name, or from the one that it is `like`.

    An item that states all the `defining` keys takes nothing from the catalog. One that states
    any of them, or any key of `own`, is allowed to have no entry.
    """
    if (like := item.pop("like")) is not None:
        with under("like"):
            item.fill(require(catalog, section, scalar(like)))
        return
    if item["name"] is None or (defining and all(item[key] is not None for key in defining)):
        return
    name = scalar(item["name"])
    if any(item[key] is not None for key in defining + own):
        item.fill(find(catalog, section, name) or {})
    else:
        item.fill(require(catalog, section, name, " Or state its figures."))
