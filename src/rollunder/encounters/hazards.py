"""An encounter's `hazards`, and the names by which its zones and weapons call on them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rollunder.core.errors import Invalid
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold, matching
from rollunder.core.state import State
from rollunder.formats.catalog_index import LISTING_KEYS, CatalogIndex, find, require
from rollunder.formats.schema import as_key, scalar
from rollunder.formats.sheet_filling import SheetFilling, under


def stated_hazards(given: Any, catalog: Catalog) -> Any:
    """With figures for those that are `like` one in the catalog. The game checks the rest."""
    if not isinstance(given, dict):
        return given
    hazards: Spec = {}
    for name, hazard in given.items():
        with under("hazards", name):
            if matching(str(name), map(str, hazards)):
                raise Invalid(f"There are two hazards called '{name}'.")
            hazards[name] = _filled(hazard, catalog) if isinstance(hazard, dict) else hazard
    return hazards


def _filled(hazard: Spec, catalog: Catalog) -> Spec:
    filling = SheetFilling(hazard)
    if (like := filling.pop("like")) is not None:
        with under("like"):
            filling.fill(_figures(require(catalog, "hazards", scalar(like))))
    return filling.data


def _figures(entry: Spec) -> Spec:
    return {key: value for key, value in entry.items() if key not in ("name", *LISTING_KEYS)}


def from_own_catalogs(catalog: Catalog, *callers: Any) -> Spec:
    """The hazards of the user's catalogs that zones, sheets or the user's own gear call on.

    They are written into the encounter, so that a fight stands alone, as its sheets do.
    """
    if isinstance(catalog, CatalogIndex) and catalog.is_bundled:
        return {}  # without reading it, which an encounter that states its own figures never needs
    own = [entry for section in catalog.values() for entry in section.values() if "file" in entry]
    found: Spec = {}
    for name in _names_called([*callers, own]) if own else ():
        entry = find(catalog, "hazards", name)
        if entry is not None and "file" in catalog["hazards"][fold(entry["name"])]:
            found[name] = _figures(entry)
    return found


def _names_called(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _names_called(item)
    elif isinstance(value, dict):
        for key, part in value.items():
            if as_key(key) in ("payload", "hazard") and isinstance(part, str) and part:
                yield part
            elif as_key(key) == "spare" and isinstance(part, dict):  # like 'venom capsule'
                yield from (str(kind).rpartition(" ")[0] for kind in part)
            else:
                yield from _names_called(part)


def called_by(sheets: list[Spec], hazards: Spec) -> Spec:
    """Those of the hazards that are the payloads of these sheets' weapons."""
    called = list(_names_called(sheets))
    return {name: hazard for name, hazard in hazards.items() if matching(name, called)}


def joined(first: Spec, second: Spec) -> Spec:
    """Two sets of hazards. Of two with one name, the first is kept."""
    return first | {name: one for name, one in second.items() if not matching(name, first)}


def check_zones(state: State[Any]) -> None:
    for zone in state.battlefield.terrain.zones:
        if zone.hazard:
            state.hazards.check_name(zone.hazard, ("map", "zones", zone.index, "hazard"))
