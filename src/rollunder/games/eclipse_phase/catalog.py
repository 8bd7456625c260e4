"""The bundled gear, morphs and stock fighters, and how a sheet draws on them."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import zip_longest
from typing import Any

from rollunder.core.errors import Invalid
from rollunder.core.game import Catalog, Spec
from rollunder.core.hazard_rules import Hazard
from rollunder.core.names import fold, suggestion
from rollunder.core.notation import without_som
from rollunder.formats import sheet_filling
from rollunder.formats.catalog_index import CatalogIndex, bundled_data, find, loose, require
from rollunder.formats.hazard_schema import checked_entry, in_catalog
from rollunder.formats.schema import scalar, validate
from rollunder.formats.sheet_filling import SheetFilling, each, items_of, under
from rollunder.games.eclipse_phase import ammunition
from rollunder.games.eclipse_phase.built_in import count_once, joined, names_an_implant
from rollunder.games.eclipse_phase.gear_schema import ArmorSchema, BoostSchema, WeaponSchema
from rollunder.games.eclipse_phase.hazard_schema import HazardSchema
from rollunder.games.eclipse_phase.printed_damage import weapon_figures
from rollunder.games.eclipse_phase.rules.skills import skill_key
from rollunder.games.eclipse_phase.schema import SheetSchema
from rollunder.games.eclipse_phase.specializations import specialize
from rollunder.games.eclipse_phase.split_sheets import (
    MORPHS_PARTS,
    fill_morphs_parts,
    fit_morphs_boosters,
    owned_morphs,
    skills_of,
)

_PLAIN_BODIES = ("biomorph", "pod", "synthmorph")
_MORPH_KEYS = (
    "name", "body", "durability", "wound_threshold", "death_rating", "speed", "movement", "size",
    "swarm", "flies", "healing", "armor", "weapons", "implants", "traits", "includes",
    *MORPHS_PARTS,
)  # fmt: skip
_WITH = re.compile(r"(.+?)(?: with (.+)| ?\((.+)\))", re.IGNORECASE)
_SIGHTS = ("smartlink", "smartlinked", "laser sight")
_LETTER = re.compile(r"[^\W\d_]")
_BODIES = {"synth": "synthmorph", "pod": "pod", "info": "infomorph", "bio": "biomorph"}
_KINDS = {
    "beam weapons": "beam",
    "kinetic weapons": "kinetic",
    "spray weapons": "spray",
    "seeker weapons": "seeker",
    "psi assault": "psi",
} | dict.fromkeys(("blades", "clubs", "unarmed combat", "exotic melee weapon"), "melee")
_HEADINGS = {
    "type": "kind",
    "armor penetration": "ap",
    "magazine": "ammo",
    "range": "ranges",
    "dur": "durability",
    "spd": "speed",
    **dict.fromkeys(("dv", "damage value"), "damage"),
    **dict.fromkeys(("mode", "firing mode", "firing modes"), "modes"),
    **{band: f"ranges {at}" for at, band in enumerate(("short", "medium", "long", "extreme"), 1)},
}


@cache
def bundled() -> Catalog:
    return CatalogIndex("eclipse-phase", _read, _check, _HEADINGS)


@lru_cache(maxsize=256)
def bundled_hazard(name: str) -> Hazard | None:
    return in_catalog(HazardSchema, bundled(), name)


def kind_for_skill(skill: str) -> str | None:
    """The kind of weapon that is used with it."""
    return _KINDS.get(skill_key(re.split("[:(]", skill)[0]))


def body_named(text: str) -> str | None:
    match = re.search(r"\b(synth|pod|info|bio)(?:morph)?s?\b", text.lower())
    return _BODIES[match[1]] if match else None


def _read() -> dict[str, list[Spec]]:
    gear, morphs, stock, bots = (
        bundled_data("rollunder.games.eclipse_phase", f"{name}.yaml")
        for name in ("gear", "morphs", "stock", "bots")
    )
    return {
        "weapons": gear["weapons"] + ammunition.grenades(gear["ammunition"]),
        "armor": gear["armor"],
        "ammunition": gear["ammunition"],
        "hazards": bundled_data("rollunder.games.eclipse_phase", "hazards.yaml"),
        "morphs": morphs,
        "stock": stock + bots,
    }


def expand(sheet: Spec, catalog: Catalog) -> Spec:
    filling = SheetFilling(sheet, SheetSchema.synonyms)
    sheet_filling.fill_from_stock(filling, catalog)
    written: list[Any] = []
    if filling["weapons"] is not None:
        with under("weapons"):
            written = items_of(filling["weapons"], catalog, "weapons")
            carried = each(written, lambda item: expand_weapon(item, catalog))
            filling["weapons"] = [_linked_to_main_weapon(one, carried, catalog) for one in carried]
    if _is_pieces(filling["armor"]):
        with under("armor"):
            filling["armor"] = _pieces(filling["armor"], catalog)
    with under("morph"):
        _sleeve(filling, catalog)
        if filling["ego"] is not None and not _has_morphs_parts(filling):
            fill_morphs_parts(filling, _known_morph(filling, catalog) or {}, catalog)
    with under("implants"):
        if names_an_implant(filling) and (morph := _known_morph(filling, catalog)):
            count_once(filling, morph, catalog)
    if filling["morphs"] is not None:
        with under("morphs"):
            filling["morphs"] = owned_morphs(filling, lambda body: expand(body, catalog))
    if filling["weapons"] and (skills := skills_of(filling)):
        with under("weapons"):
            pairs = zip_longest(filling["weapons"], written)  # the morph's own come last
            filling["weapons"] = [specialize(one, given, skills, catalog) for one, given in pairs]
    return filling.data


def with_morphs_own(spec: Spec, key: str, catalog: Catalog) -> Spec:
    """After `set` has replaced one key of a sheet, add again what its morph gives there."""
    sheet = SheetFilling(spec)
    morph = _known_morph(sheet, catalog)
    if key == "morph":  # its other figures stay, but a synthmorph is never left a biomorph
        name = fold(sheet["morph"] or "biomorph")
        sheet["body"] = morph["body"] if morph else name if name in _PLAIN_BODIES else sheet["body"]
    elif morph and key in morph and key != "name":
        _fill_from_morph(sheet, {"body": morph["body"], key: morph[key]}, catalog)
    if morph and key == "implants" and sheet["ego"] is not None:
        fit_morphs_boosters(sheet, morph, catalog)
    return expand(sheet.data, catalog)


def _has_morphs_parts(sheet: SheetFilling) -> bool:
    """A saved sheet states both, so it never draws on a catalog that may since have changed."""
    return sheet["morph_bonus"] is not None and sheet["aptitude_maximum"] is not None


def _known_morph(sheet: SheetFilling, catalog: Catalog) -> Spec | None:
    name = str(sheet["morph"] or "biomorph")
    return None if fold(name) in _PLAIN_BODIES else find(catalog, "morphs", name)


def expand_weapon(item: Any, catalog: Catalog) -> Spec:
    given = item if isinstance(item, dict) else _named_weapon(scalar(item), catalog)
    weapon = SheetFilling(given, WeaponSchema.synonyms | {"ammo_type": "ammunition"})
    ammo = weapon["ammo"]
    if isinstance(ammo, str) and _LETTER.match(ammo) and ammunition.is_type(ammo, catalog):
        weapon["ammunition"] = weapon.pop("ammo")
    if (loaded_with := weapon.pop("ammunition")) is not None:
        weapon["ammunition"] = loaded_with
    sheet_filling.fill_from_entry(weapon, catalog, "weapons", ("kind", "damage"))
    _sign_penetration(weapon)
    with under("damage"):
        _take_out_som(weapon)
    with under("ammunition"):
        ammunition.load(weapon, catalog)
    with under("spare"):
        ammunition.name_spare_rounds(weapon, catalog)
    if weapon["name"] is not None:
        weapon.fill({"kind": _usual_kind(weapon["skill"]), "damage": "0"})
    return weapon.data


def _linked_to_main_weapon(weapon: Spec, carried: list[Spec], catalog: Catalog) -> Spec:
    """Point a second setting, such as a laser's stun, at its weapon's name on this sheet.

    If it is a setting of a catalog weapon that is not carried, it becomes a weapon of its own.
    """
    setting = SheetFilling(weapon)
    if setting["setting_of"] is None:
        return weapon

    def entry(name: str) -> str:
        return fold((find(catalog, "weapons", name) or {"name": name})["name"])

    wanted = scalar(setting.pop("setting_of"))
    names = [scalar(SheetFilling(other)["name"] or "") for other in carried if other is not weapon]
    same = [name for name in names if fold(name) == fold(wanted)]
    same += [name for name in names if entry(name) == entry(wanted)]
    if same or not find(catalog, "weapons", wanted):
        setting["setting_of"] = same[0] if same else wanted
    return setting.data


def _usual_kind(skill: Any) -> str:
    return kind_for_skill(str(skill)) or "kinetic"


def _take_out_som(weapon: SheetFilling) -> None:
    """Books print the bonus in the damage. The rules add it, so it must not count twice."""
    if isinstance(weapon["damage"], str):
        dice, adds_som = without_som(weapon["damage"])
        if adds_som:
            weapon["damage"], weapon["som_bonus"] = dice, True


def _sign_penetration(weapon: SheetFilling) -> None:
    """Many write AP without its minus. Only a plus sign, or ammunition, makes it raise armor."""
    written = str(weapon["ap"] or "").strip()
    if weapon["regular"] is not None or not written.strip("+0"):
        return
    if written[0].isdigit():
        weapon["ap"] = f"-{written}"
    elif written[0] == "+" and weapon["ammunition"] is None:
        weapon["regular"] = {"ap": written}


def _named_weapon(text: str, catalog: Catalog) -> Spec:
    """A name, with any ammunition and sights after it: 'heavy pistol (zap, smartlink)'."""
    match = _WITH.fullmatch(text[:200])
    if match is None or find(catalog, "weapons", text):
        return sheet_filling.counted_weapon(text, catalog)
    extras = [fold(part) for part in re.split(r",|\+| and ", match[2] or match[3])]
    types = [extra for extra in extras if extra not in _SIGHTS]
    sights = {"smartlink": True} if len(types) < len(extras) else {}
    return {"name": match[1], "ammunition": " + ".join(types) or None} | sights


def _is_pieces(armor: Any) -> bool:
    """Whether it names pieces of armor, and is no rating like `6/6` or `{energy: 6}`."""
    if isinstance(armor, dict):
        return any(fold(key) in ("name", "like") for key in armor)
    if isinstance(armor, list | tuple):
        return not armor or any(isinstance(part, dict) or _is_pieces(part) for part in armor)
    return isinstance(armor, str) and _LETTER.search(armor) is not None


def _pieces(armor: Any, catalog: Catalog) -> list[Spec]:
    def piece(item: Any) -> Spec:
        filling = SheetFilling(item if isinstance(item, dict) else {"name": scalar(item)})
        sheet_filling.fill_from_entry(filling, catalog, "armor", ("energy", "kinetic"))
        filling.fill({"energy": 0, "kinetic": 0})
        if filling["name"] is not None and not isinstance(item, dict):
            filling["name"] = require(catalog, "armor", item)["name"]  # as `free_with` knows it
        return filling.data

    if isinstance(armor, str):
        armor = [] if fold(armor) == "none" else armor.replace(" + ", ", ")
    return each(items_of(armor, catalog, "armor"), piece)


def _sleeve(sheet: SheetFilling, catalog: Catalog) -> None:
    """The morph gives what the sheet leaves out. An armor rating on the sheet is the total."""
    name = scalar(sheet["morph"] or "biomorph")
    if fold(name) in _PLAIN_BODIES:
        return
    if sheet["body"] is not None and (sheet["durability"] or fold(name) == "infomorph"):
        return
    if sheet["body"] is not None and not find(catalog, "morphs", name):
        return
    advice = " For a morph of your own, state its 'body' and 'durability'."
    if not find(catalog, "morphs", name) and "Did" in (near := suggestion(name, _PLAIN_BODIES)):
        advice = near.replace(" Did you mean", " Or") + advice
    morph = require(catalog, "morphs", name, advice)
    sheet["morph"] = morph.pop("name")
    _fill_from_morph(sheet, morph, catalog)


def _fill_from_morph(sheet: SheetFilling, morph: Spec, catalog: Catalog) -> None:
    for key in ("includes", *MORPHS_PARTS):
        morph.pop(key, None)
    natural = morph.pop("armor", None)
    if natural and (sheet["armor"] is None or _is_pieces(sheet["armor"])):
        pieces = _morph_armor(natural, morph, catalog)
        sheet["armor"] = _with_own_armor(sheet["armor"], pieces, catalog)
    if attacks := morph.pop("weapons", None):
        own = [expand_weapon(item, catalog) for item in items_of(attacks, catalog, "weapons")]
        sheet["weapons"] = joined(sheet["weapons"], [one | {"built_in": True} for one in own])
    for key in ("implants", "traits"):
        if boosts := morph.pop(key, None):
            stated = sheet[key] and items_of(sheet[key], catalog, "morphs")
            sheet[key] = joined(stated, items_of(boosts, catalog, "morphs"))
    sheet.fill(morph)


def _with_own_armor(worn: list[Spec] | None, own: list[Spec], catalog: Catalog) -> list[Spec]:
    """A piece that is built in counts once, under whichever of its names it is listed."""

    def name(piece: Spec) -> str:
        written = str(SheetFilling(piece)["name"])
        return loose((find(catalog, "armor", written) or {"name": written})["name"])

    own_names = [name(piece) for piece in own]
    pieces: list[Spec] = []
    for piece in [*(worn or []), *own]:
        if name(piece) not in own_names or name(piece) not in map(name, pieces):
            pieces.append(piece)
    return pieces


def _morph_armor(armor: Any, morph: Spec, catalog: Catalog) -> list[Spec]:
    if _is_pieces(armor):
        return _pieces(armor, catalog)
    rating = validate(SheetSchema, {"name": "morph", "durability": 1, "armor": armor}).armor
    energy, kinetic = str(rating).split("/")
    return [own_armor(morph["body"], int(energy), int(kinetic))]


def armor_in_pieces(sheet: Spec, catalog: Catalog) -> list[Spec]:
    """A rating is a total, so it comes apart into what is worn, if anything, and the morph's own.

    All of a synthmorph's rating is its frame.
    """
    stated = sheet.get("armor", "0/0")
    if not isinstance(stated, str):
        return list(stated)
    energy, kinetic = map(int, stated.split("/"))
    if not (energy or kinetic):
        return []
    if (body := sheet.get("body") or sheet.get("morph", "biomorph")).lower() == "synthmorph":
        return [own_armor(body, energy, kinetic)]
    morph = _known_morph(SheetFilling(sheet), catalog) or {}
    own = []
    for listed in _morph_armor(morph["armor"], morph, catalog) if morph.get("armor") else ():
        piece = validate(ArmorSchema, listed).spec()
        piece["energy"] = min(piece.get("energy", 0), energy)
        piece["kinetic"] = min(piece.get("kinetic", 0), kinetic)
        energy, kinetic = energy - piece["energy"], kinetic - piece["kinetic"]
        own.append(piece)
    worn = {"name": "armor", "energy": energy, "kinetic": kinetic}
    if any(piece.get("stacking") == "carapace" for piece in own):
        worn["stacking"] = "free"  # as a layer it would not add to the total
    return [worn, *own] if energy or kinetic else own


def own_armor(body: str, energy: int, kinetic: int) -> Spec:
    """A morph's rating, as a piece that others can be added to."""
    is_synth = fold(body) == "synthmorph"
    name, stacking = ("Frame", "frame") if is_synth else ("Natural armor", "natural")
    return {"name": name, "energy": energy, "kinetic": kinetic, "stacking": stacking}


def _check(section: str, entry: Spec, catalog: Catalog) -> Spec:
    """A user's entry must work on a sheet."""
    if section == "weapons":
        return _checked_weapon(entry, catalog)
    if section == "armor":
        if "/" in (rating := str(entry.get("armor", ""))):
            energy, _, kinetic = rating.partition("/")
            entry = {key: entry[key] for key in entry if key != "armor"}
            entry |= {"energy": energy, "kinetic": kinetic}
        return validate(ArmorSchema, entry).spec()
    if section == "hazards":
        return checked_entry(HazardSchema, entry)
    if section == "ammunition":
        return validate(ammunition.AmmunitionSchema, entry).spec()
    entry = {SheetSchema.synonyms.get(key, key): value for key, value in entry.items()}
    if section == "morphs":
        body = str(entry.pop("kind", None) or entry.get("body", "biomorph"))
        entry = entry | {"body": body_named(body) or body}
        for key in entry.keys() - _MORPH_KEYS:
            raise Invalid(f"'{key}' is not a key of a morph.{suggestion(key, _MORPH_KEYS)}", (key,))
    sheet = dict(entry)
    if section == "morphs":
        sheet["ego"] = {}
        with under("includes"):
            for name in items_of(sheet.pop("includes", []), catalog, "morphs"):
                validate(BoostSchema, name)
    validate(SheetSchema, expand(sheet, catalog))
    if "stock" in entry:
        filling = SheetFilling(entry)
        sheet_filling.fill_from_stock(filling, catalog)
        return filling.data
    return entry


def _checked_weapon(entry: Spec, catalog: Catalog) -> Spec:
    entry = {WeaponSchema.synonyms.get(key, key): value for key, value in entry.items()}
    if not entry.keys() & {"damage", "fires", "judged", "special", "shock", "payload"}:
        raise Invalid("'damage' is missing. To change part of an entry, add 'like: ITS NAME'.")
    entry = {"name": entry["name"], "kind": _usual_kind(entry.get("skill"))} | entry
    if isinstance(entry.get("damage"), str):
        with under("damage"):
            entry |= weapon_figures(entry["damage"], is_melee=fold(str(entry["kind"])) == "melee")
    if isinstance(entry.get("ranges"), list):  # the books print each band as 11-35
        entry["ranges"] = [re.split("(?<=[0-9]) ?[-–—] ?", str(b))[-1] for b in entry["ranges"]]
    unlisted = {"damage": "0"} if "damage" not in entry else {}
    validate(WeaponSchema, expand_weapon(unlisted | entry, catalog))
    return entry
