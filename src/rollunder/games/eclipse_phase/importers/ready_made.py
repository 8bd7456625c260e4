"""The core book's ready-made characters, which print the ego and the morph's bonus apart."""

from __future__ import annotations

import re

from rollunder.core.errors import Malformed
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.importers import Reading
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase.catalog import expand
from rollunder.games.eclipse_phase.gear_schema import ArmorSchema
from rollunder.games.eclipse_phase.importers import figures
from rollunder.games.eclipse_phase.importers.block_gear import read_gear
from rollunder.games.eclipse_phase.importers.character_page import CharacterPage, character_pages
from rollunder.games.eclipse_phase.importers.ego import Parts, bare_morph, set_apart
from rollunder.games.eclipse_phase.importers.equipment import Equipment
from rollunder.games.eclipse_phase.importers.page import first_row
from rollunder.games.eclipse_phase.importers.stat_blocks import (
    as_name,
    read_derived,
    read_stat_blocks,
)
from rollunder.games.eclipse_phase.importers.supplies import set_counters
from rollunder.games.eclipse_phase.rules.armor import Armor
from rollunder.games.eclipse_phase.rules.skills import APTITUDES

_AS_IN_A_BLOCK = {
    "primary weapon": "weapons",
    **dict.fromkeys(("implants", "enhancements"), "implants"),
    **dict.fromkeys(("ego traits", "morph traits", "advantages", "disadvantages"), "traits"),
    **dict.fromkeys(("psi-chi", "psi-gamma"), "sleights"),
    "gear": "gear",
}
_RATING = re.compile(r"[\[(]([0-9]{1,3}) ?/ ?([0-9]{1,3})([^\])]{0,40})[\])]")


def read_ready_made(text: str, catalog: Catalog) -> list[Reading]:
    """With any stat blocks that the text has besides, as a whole book does."""
    pages, rest = character_pages(text)
    readings = []
    for number, page in enumerate(pages, 1):
        reading = Reading(as_name(page.name) or f"Character {number}", line=page.line)
        if not page.name:
            reading.assumed.append("No heading was found above it, so it has no name of its own.")
        try:
            _read_page(reading, page, catalog)
        except Malformed as refusal:
            reading = Reading(reading.name, line=page.line, unused=[refusal.cause])
        readings.append(reading)
    return readings + (read_stat_blocks(rest, catalog) if first_row(rest) else [])


def _read_page(reading: Reading, page: CharacterPage, catalog: Catalog) -> None:
    keys = [heading.lower() for heading in page.headings]
    if sorted(keys) != sorted(APTITUDES) or not len(page.base) == len(page.total) == len(keys):
        raise Malformed("Its rows Base and Total must each have the seven aptitudes.")
    if "DUR" not in page.stats:
        raise Malformed("Its row of MOX, TT, LUC... was not found, or lacks a figure.")
    totals = dict(zip(keys, page.total, strict=True))
    parts = Parts(dict(zip(keys, page.base, strict=True)))
    parts.bonus = {key: totals[key] - parts.aptitudes[key] for key in keys}
    parts.totals_have_implants = parts.morph_raises_skills = False
    reading.sheet = {"name": reading.name, "player": True, "aptitudes": totals}
    # A second figure, in brackets, is the one in this morph.
    found = {heading: re.findall("[0-9]+", cell) for heading, cell in page.stats.items()}
    cells = {heading: int(digits[-1]) if digits else None for heading, digits in found.items()}
    morph = _read_morph(reading, page, parts, cells, catalog)
    read_derived(reading, cells | {"INIT": _initiative(found.get("INIT", []), parts, totals)})
    if len(found.get("SPD", [])) > 1:
        reading.assumed.append(
            f"SPD {page.stats['SPD']} is {cells['SPD']}, the figure in its morph."
        )
    _read_skills(reading, page, parts, morph)
    _read_belongings(reading, page, morph, catalog)
    set_apart(reading, parts, catalog)


def _initiative(printed: list[str], parts: Parts, totals: dict[str, int]) -> int | None:
    """A page may print the ego's figure alone, which the rules raise in the morph."""
    egos, morphs = ((one["int"] + one["ref"]) * 2 for one in (parts.aptitudes, totals))
    if not printed:
        return None
    return morphs if printed == [str(egos)] else int(printed[-1])


def _read_morph(
    reading: Reading,
    page: CharacterPage,
    parts: Parts,
    cells: dict[str, int | None],
    catalog: Catalog,
) -> Spec:
    """Gives the catalog's `bare_morph`, if it has one."""
    name, durability = page.paragraphs.get("morph", ""), cells["DUR"] or 0
    is_synth = cells.get("DR") == durability * 2
    known = bare_morph(name, catalog)
    if not name and durability:
        entries = (bare_morph(one["name"], catalog) for one in catalog["morphs"].values())
        fitting = [one for one in entries if _fits(one, parts.bonus, durability, is_synth)]
        known = fitting[0] if len(fitting) == 1 else {}
        reading.assumed.append(
            f"Its morph's name is missing. It is taken for the {known['morph']}, the only one in "
            "the catalog with its Durability and bonuses."
            if known
            else "Its morph's name is missing."
        )
    body = known.get("body") or ("synthmorph" if is_synth else "biomorph")
    if not known and durability:
        reading.assumed.append(f"It is a {body}, going by its DR and DUR.")
    figures.set_morph(reading, known.get("morph", name), body, durability, catalog)
    return known


def _fits(morph: Spec, bonus: dict[str, int], durability: int, is_synth: bool) -> bool:
    fixed, free = morph.get("morph_bonus", {}), morph.get("free_bonus", {"choices": 0})
    beyond = [extra for key in APTITUDES if (extra := bonus[key] - fixed.get(key, 0))]
    is_alike = (morph.get("durability"), morph.get("body") == "synthmorph") == (
        durability,
        is_synth,
    )
    return is_alike and beyond == [free.get("worth", 5)] * free.get("choices", 1)


def _read_skills(reading: Reading, page: CharacterPage, parts: Parts, morph: Spec) -> None:
    skills = reading.sheet["skills"] = {}
    for row in page.skills:
        plain, _, special = row.name[:90].partition("(")
        name = figures.skill_name(plain if row.second else row.name[:90])
        skills[name], parts.skills[name] = row.total, row.base
        if row.second and special:
            skills[f"{name} ({special.lower().strip(') ')})"] = row.second
        elif row.second:
            reading.unused.append(f"{row.name} ({row.second}): the page does not say when.")
    reading.unused += [f"This skill could not be read: {row}" for row in page.unread]
    if not skills:
        reading.unused.append(
            "Its table of skills was not found, so each falls back on its aptitude."
        )
    if knacks := morph.get("morph_skills"):
        left_out = ", ".join(f"{name} {figure:+d}" for name, figure in knacks.items())
        reading.assumed.append(f"Skills are as printed, without the {morph['morph']}'s {left_out}.")


def _read_belongings(reading: Reading, page: CharacterPage, morph: Spec, catalog: Catalog) -> None:
    fields = [
        (label, text)
        for printed, label in _AS_IN_A_BLOCK.items()
        if fold(text := page.paragraphs.get(printed, "none")) != "none"
    ]
    read_gear(reading, fields, catalog, is_stat_block=False)
    _read_armor(reading, page.paragraphs.get("armor", ""), morph, catalog)
    credits = re.fullmatch(r"[0-9][0-9,]{0,12}", page.paragraphs.get("starting credit", ""))
    money = {"credits": int(credits[0].replace(",", ""))} if credits else {}
    set_counters(reading, money | page.reputations)
    for label, text in page.cut_off.items():
        if label != "motivations":
            reading.unused.append(f"{label.capitalize()} is cut off, and is left out: {text[:200]}")
    if fields and not page.has_stops:
        reading.assumed.append("Nothing marks where its lists end, so check its gear and implants.")
    printed = page.paragraphs | page.cut_off
    if missing := [key for key in ("armor", "primary weapon") if key not in printed]:
        scraps = f" Its edge has: {'; '.join(page.scraps[-5:])}" if page.scraps else ""
        reading.unused.append(
            f"Not found, as the page may be cut off: its {' and '.join(missing)}.{scraps}"
        )


def _read_armor(reading: Reading, text: str, morph: Spec, catalog: Catalog) -> None:
    """The pieces, if the catalog's add up to the printed rating. Otherwise that rating."""
    equipment, rating = Equipment(Reading(""), catalog), _RATING.search(text)
    names = re.split(r"\+|\bwith\b|\band\b", _RATING.sub("", text))
    names = [re.sub(r"(?i)\b(?:mods?|smartfabric|none)\b|[()]", "", name).strip() for name in names]
    entries = {name: equipment.entry("armor", name) for name in names if name}
    worn = [*filter(None, entries.values()), *reading.sheet.get("armor", [])]
    pieces = list({piece["name"]: piece for piece in worn}.values())
    if "armor" in morph:
        pieces = expand({"morph": morph["morph"], "armor": pieces}, catalog)["armor"]
    pieces = [validate(ArmorSchema, piece).spec() for piece in pieces]
    armor = Armor(pieces)
    total = f"{armor.energy}/{armor.kinetic}"
    printed = f"{int(rating[1])}/{int(rating[2])}" if rating else total
    reading.sheet["armor"] = pieces if printed == total else printed
    if rating is None:
        reading.assumed.append(f"No rating of armor was found, so it has the catalog's {total}.")
    elif rating[3] or printed != total:
        reading.assumed.append(f"Armor is {printed} in all, with no rule for its parts: {text}")
    unknown = [name for name, entry in entries.items() if entry is None]
    if unknown and printed == total:
        reading.unused.append(f"No rule for these parts of its armor: {'; '.join(unknown)}")
