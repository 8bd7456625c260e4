"""A character's sheet from one body to the next."""

from __future__ import annotations

from rollunder.core import limits
from rollunder.core.belongings import name_among
from rollunder.core.errors import Illegal
from rollunder.core.game import Catalog, Spec
from rollunder.core.handing_over import name_apart
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase.catalog import armor_in_pieces, expand
from rollunder.games.eclipse_phase.rules.resleeving import INTEGRATION
from rollunder.games.eclipse_phase.schema import OF_THE_BODY, SheetSchema

_BUILT_IN_ARMOR = ("natural", "frame", "replaces-frame", "carapace")
_CARRIED = ("weapons", "armor", "gear")
_OF_THE_EGO = ("seconds_calm", "extra_moxie")  # in `carried_over`


def checked(sheet: Spec, catalog: Catalog) -> Spec:
    return validate(SheetSchema, expand(sheet, catalog)).spec()


def resleeved(sheet: Spec, morph: str, catalog: Catalog, keeping: bool = False) -> Spec:
    """The same character in a new body, with all its gear that is not built in.

    With `keeping`, the old body joins the morphs that it owns.
    """
    ego = _ego_of(sheet) | _loose_gear(sheet, catalog) | {"morph": morph}
    if keeping:
        body = _body_of(sheet, catalog, with_gear=False)
        ego["morphs"] = _with_another(sheet.get("morphs", []), body)
    return checked(ego, catalog)


def in_owned_morph(
    sheet: Spec, position: int, catalog: Catalog, *, keeping: bool, bringing_gear: bool
) -> Spec:
    """The same character in one of its own morphs, as that was left."""
    others = list(sheet["morphs"])
    body = dict(others.pop(position))
    if keeping:
        others = _with_another(others, _body_of(sheet, catalog, with_gear=not bringing_gear))
    name, traits = body.pop("name"), body.pop("traits", [])
    sleeved: Spec = _ego_of(sheet) | body | {"morphs": others or None}
    sleeved["morph_name"] = name if name != body["morph"] else None
    sleeved["traits"] = sleeved.get("traits", []) + [one | {"of_morph": True} for one in traits]
    if bringing_gear:
        sleeved |= _together(body, _loose_gear(sheet, catalog), catalog)
    return checked(sleeved, catalog)


def _is_morphs_trait(trait: Spec) -> bool:
    return bool(trait.get("of_morph") or trait.get("durability"))


def _ego_of(sheet: Spec) -> Spec:
    """A sheet of final totals keeps all its traits, as it keeps its totals."""
    left_behind = (*OF_THE_BODY, *_CARRIED, "morph_name", "prone")
    ego = {key: value for key, value in sheet.items() if key not in left_behind}
    if "ego" in sheet and "traits" in sheet:
        ego["traits"] = [trait for trait in sheet["traits"] if not _is_morphs_trait(trait)]
    return ego


def _loose_gear(sheet: Spec, catalog: Catalog) -> Spec:
    pieces = armor_in_pieces(sheet, catalog)
    return {
        "weapons": [weapon for weapon in sheet.get("weapons", []) if not weapon.get("built_in")],
        "armor": [one for one in pieces if one.get("stacking") not in _BUILT_IN_ARMOR],
        "gear": sheet.get("gear"),
    }


def _body_of(sheet: Spec, catalog: Catalog, with_gear: bool) -> Spec:
    """Its entry among the owned morphs."""
    body = {key: value for key, value in sheet.items() if key in (*OF_THE_BODY, *_CARRIED)}
    body.setdefault("morph", "biomorph")
    body["name"] = sheet.get("morph_name", body["morph"])
    body["traits"] = [trait for trait in sheet.get("traits", []) if _is_morphs_trait(trait)]
    if not with_gear:
        loose, pieces = _loose_gear(sheet, catalog), armor_in_pieces(sheet, catalog)
        body["weapons"] = [one for one in sheet.get("weapons", []) if one not in loose["weapons"]]
        body["armor"] = [one for one in pieces if one not in loose["armor"]]
        body["gear"] = None
    carried = {k: v for k, v in sheet.get("carried_over", {}).items() if k not in _OF_THE_EGO}
    carried["hazards"] = [one for one in carried.get("hazards", ()) if one["name"] != INTEGRATION]
    body["carried_over"] = {key: value for key, value in carried.items() if value}
    # Empty bonuses and armor stay, or the catalog would fill them in again.
    return {key: v for key, v in body.items() if v or key in ("morph_bonus", "armor", "first_aid")}


def unused_name(name: str, entries: list[Spec]) -> str:
    return name_apart(name, [entry["name"] for entry in entries])


def _with_another(morphs: list[Spec], body: Spec) -> list[Spec]:
    if len(morphs) >= limits.MORPHS:
        raise Illegal(f"A character may own {limits.MORPHS} spare morphs. Discard one first.")
    return [*morphs, body | {"name": unused_name(body["name"], morphs)}]


def _together(own: Spec, brought: Spec, catalog: Catalog) -> Spec:
    """A body's own gear, and what the ego brings. A second weapon of one name gets a number."""
    weapons = list(own.get("weapons", []))
    renamed: dict[str, str] = {}
    for weapon in brought["weapons"]:
        renamed[weapon["name"]] = unused_name(weapon["name"], weapons)
        weapons.append(weapon | {"name": renamed[weapon["name"]]})
    for weapon in weapons[len(own.get("weapons", [])) :]:
        if weapon.get("setting_of") in renamed:
            weapon["setting_of"] = renamed[weapon["setting_of"]]
    gear = dict(own.get("gear", {}))
    for name, count in (brought["gear"] or {}).items():
        same = name_among(name, gear) or name
        gear[same] = gear.get(same, 0) + count
    armor = armor_in_pieces(own, catalog) + brought["armor"]
    return {"weapons": weapons, "armor": armor, "gear": gear or None}
