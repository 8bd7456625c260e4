"""The bundled weapons, armor, matrices and stock fighters, and how a sheet draws on them."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from rollunder.core.belongings import REGULAR
from rollunder.core.errors import Invalid
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.belongings_schema import spare_rounds
from rollunder.formats.catalog_index import CatalogIndex, bundled_data
from rollunder.formats.hazard_schema import checked_entry
from rollunder.formats.schema import Schema, as_list, scalar, validate
from rollunder.formats.sheet_filling import (
    SheetFilling,
    counted_weapon,
    each,
    fill_from_entry,
    fill_from_stock,
    items_of,
    under,
)
from rollunder.games.battlelords.hazard_schema import HazardSchema
from rollunder.games.battlelords.protection_schema import ARMOR_FIGURES, ArmorSchema
from rollunder.games.battlelords.schema import MatrixSchema, SheetSchema, WeaponSchema
from rollunder.games.battlelords.tables import default_tables

_SCHEMAS: dict[str, type[Schema]] = {
    "weapons": WeaponSchema,
    "armor": ArmorSchema,
    "matrices": MatrixSchema,
}
_EFFECTS = ("cost", "damage", "penalty", "healing")
# A weapon that gives no kind is known by these keys.
_KINDS = {"accuracy": "gun", "attack": "hand", "blast": "grenade"}
_HEADINGS = {  # short column headings of a user's spreadsheet, and the keys that they stand for
    "type": "kind",
    "thr": "threshold",
    "abs": "absorption",
    "ai": "integrity",
    "ir": "integrity reduction",
    "bp": "body points",
    **{
        f"{word}{bracket}": f"accuracy {bracket}"
        for word in ("", "rb ", "bracket ")
        for bracket in range(1, 10)
    },
}


@cache
def bundled() -> Catalog:
    return CatalogIndex("battlelords", _read, _check, _HEADINGS)


def _read() -> dict[str, list[Spec]]:
    gear = bundled_data("rollunder.games.battlelords", "gear.yaml")
    races = [{"name": name} | race for name, race in default_tables()["races"].items()]
    return {
        **gear,
        "hazards": [],
        "races": races,
        "stock": bundled_data("rollunder.games.battlelords", "stock.yaml"),
    }


def expand(sheet: Spec, catalog: Catalog) -> Spec:
    """The sheet with the catalog's figures filled in for the stock fighter and gear it names."""
    draft = SheetFilling(sheet, SheetSchema.synonyms | {"armour": "armor"})
    fill_from_stock(draft, catalog)
    for key, expand_one in (("weapons", _weapon), ("matrices", _matrix)):
        if draft[key] is not None:
            with under(key):
                items = items_of(draft[key], catalog, key)
                draft[key] = each(items, partial(expand_one, catalog=catalog))
    if draft["armor"] is not None:
        with under("armor"):
            draft["armor"] = _armor(draft.pop("armor"), catalog)
    return draft.data


def _weapon(item: Any, catalog: Catalog) -> Spec:
    weapon = SheetFilling(item if isinstance(item, dict) else counted_weapon(scalar(item), catalog))
    fill_from_entry(weapon, catalog, "weapons", ("kind", "damage"))
    if weapon["damage"] is None and fold(str(weapon["kind"])) == "unarmed":
        weapon.fill(default_tables()["unarmed"])
    if weapon["damage"] is None and _only_concusses(weapon["blast"]):
        weapon.fill({"damage": "0"})
    if weapon["spare"] is not None:
        with under("spare"):
            weapon["spare"] = spare_rounds(weapon["spare"], scalar(weapon["ammunition"] or REGULAR))
    return _with_kind(weapon)


def _only_concusses(blast: Any) -> bool:
    """A grenade without fragments needs no damage for them."""
    if not isinstance(blast, list):
        return False
    return all(isinstance(row, dict) and not SheetFilling(row)["fragments"] for row in blast)


def _with_kind(weapon: SheetFilling) -> Spec:
    for key, kind in _KINDS.items():
        if weapon[key] is not None:
            weapon.fill({"kind": kind})
    return weapon.data


def _matrix(item: Any, catalog: Catalog) -> Spec:
    """A matrix that gives its own seconds and a cost or an effect is complete as it stands.

    It takes nothing from a catalog entry of the same name, unless it asks to with `like`.
    """
    matrix = SheetFilling(item if isinstance(item, dict) else {"name": scalar(item)})
    is_own = matrix["seconds"] is not None and any(matrix[key] is not None for key in _EFFECTS)
    if not is_own or matrix["like"] is not None:
        fill_from_entry(matrix, catalog, "matrices", (), ("seconds", *_EFFECTS))
        matrix.fill({"seconds": 1, "cost": 0})
    return matrix.data


def _armor(given: Any, catalog: Catalog) -> Spec | None:
    """From a catalog name, `none`, a mapping, or threshold, absorption and integrity in a row."""
    if isinstance(given, list) and len(given) == 1:
        given = given[0]
    if not isinstance(given, dict):
        if isinstance(given, list):
            raise Invalid("A fighter wears one suit: a name, or threshold, absorption, integrity.")
        if fold(scalar(given)) == "none":
            return None
        parts = as_list(scalar(given))
        if len(parts) <= len(ARMOR_FIGURES) and all(part.isdigit() for part in parts):
            return dict(zip(ARMOR_FIGURES, parts, strict=False))
        given = {"name": scalar(given)}
    armor = SheetFilling(given)
    fill_from_entry(armor, catalog, "armor", ("threshold", "absorption"), ("integrity", "sections"))
    if armor["name"] is not None:
        armor.fill({"threshold": 0, "absorption": 0})
    return armor.data


def _check(section: str, entry: Spec, catalog: Catalog) -> Spec:
    """An entry of a user's own catalog, refused unless it would be valid on a sheet."""
    if section == "races":
        raise Invalid("Races are added under an encounter's 'tables', since the rules read them.")
    if section == "hazards":
        return checked_entry(HazardSchema, entry)
    if section == "weapons":
        entry = _with_kind(SheetFilling(entry))
    if section in _SCHEMAS:
        return validate(_SCHEMAS[section], entry).spec()
    return validate(SheetSchema, expand(entry, catalog)).spec()
