"""The books' stat blocks. A printed figure wins over any formula."""

from __future__ import annotations

import re

from rollunder.core.errors import Malformed
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.catalog_index import find
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.catalog import body_named
from rollunder.games.eclipse_phase.importers import figures
from rollunder.games.eclipse_phase.importers.block_gear import GEAR_LABELS, items_in, read_gear
from rollunder.games.eclipse_phase.importers.page import Block, blocks_in
from rollunder.games.eclipse_phase.importers.paragraphs import BODY_TAG
from rollunder.games.eclipse_phase.rules.sheet import TOP_SPEED
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, LINKS

_CELL = re.compile(r"(?P<sign>[^0-9(]*)(?P<plain>[0-9]*)[* ]*(?:\( ?(?P<bracket>[0-9]+).*)?")
_SKILL = re.compile(
    r"(?P<name>[^\W\d][^()]{0,80}?)(?: ?\((?P<field>[^()]{1,60})\))?"
    r":? (?P<total>[0-9]{1,3})(?![0-9/])%?"
    r"(?: ?\((?:(?P<special>[^()0-9]{1,60}) )?(?P<second>[0-9]{1,3})(?P<when> [^()]{1,60})?\))?"
)
_MIND = ("LUC", "TT", "IR")
_HAVE_FIELDS = (
    "academics", "art", "hardware", "interest", "language", "medicine", "networking", "pilot",
    "profession",
)  # fmt: skip


def read_stat_blocks(text: str, catalog: Catalog) -> list[Reading]:
    readings = []
    for number, block in enumerate(blocks_in(text), 1):
        reading = Reading(as_name(block.name) or f"Fighter {number}", line=block.line)
        if not block.name:
            reading.assumed.append("No heading was found above it, so it has no name of its own.")
        try:
            _read_block(reading, block, catalog)
        except Malformed as refusal:
            reading = Reading(reading.name, line=block.line, unused=[refusal.cause])
        readings.append(reading)
    return readings


def as_name(title: str) -> str:
    name = BODY_TAG.sub("", title).strip()
    if not (name.isupper() or name.islower()):
        return name
    return re.sub(r"(?<![\w'’])[^\W\d]", lambda letter: letter[0].upper(), name.lower())


def _read_block(reading: Reading, block: Block, catalog: Catalog) -> None:
    cells = {key: _value(reading, key, cell) for key, cell in _paired(reading, block).items()}
    if missing := [key.upper() for key in APTITUDES if key.upper() not in cells]:
        raise Malformed(f"Its row of aptitudes lacks {', '.join(missing)}.")
    sheet = reading.sheet
    sheet["name"] = reading.name
    _read_movement(reading, block)
    _read_body(reading, block, cells, catalog)
    sheet["aptitudes"] = {key: cells[key.upper()] or 0 for key in APTITUDES}
    if dashes := [key.upper() for key in APTITUDES if cells[key.upper()] is None]:
        reading.assumed.append(f"{', '.join(dashes)}: a dash is taken as 0.")
    read_derived(reading, cells)
    _read_skills(reading, ", ".join(text for label, text in block.fields if "skills" in label))
    read_gear(reading, block.fields, catalog)
    spent = (*GEAR_LABELS, "morph", "movement", "mobility", "skills")
    for label, text in block.fields:
        if not any(word in label for word in spent):
            reading.unused.append(f"{label.capitalize()}: {text[:200]}")


def _paired(reading: Reading, block: Block) -> dict[str, str]:
    cells: dict[str, str] = {}
    for headings, values in block.groups:
        kept = headings if len(values) == len(headings) else _with_values(headings, values)
        if blank := [heading for heading in headings if heading not in kept]:
            reading.assumed.append(f"The row is short, so {', '.join(blank)} is taken to be blank.")
        cells |= zip(kept, values, strict=True)
    return cells


def _with_values(headings: list[str], values: list[str]) -> list[str]:
    """For a row with too few figures: the headings that have one.

    Each set of headings that the books leave blank is tried. Exactly one must make sense.
    """
    fitting = []
    for blank in (("MOX",), ("DR",), ("WT",), ("WT", "DR"), _MIND, (*_MIND, "DR")):
        kept = [heading for heading in headings if heading not in blank]
        is_new_fit = len(kept) == len(values) and kept not in fitting
        if is_new_fit and _makes_sense(dict(zip(kept, values, strict=True))):
            fitting.append(kept)
    if len(fitting) != 1:
        raise Malformed(
            f"There are {len(values)} figures ({' '.join(values[:20])}) "
            f"under the {len(headings)} headings {' '.join(headings)}."
        )
    return fitting[0]


def _makes_sense(cells: dict[str, str]) -> bool:
    known = {key: int(digits[-1]) for key in cells if (digits := re.findall("[0-9]+", cells[key]))}
    if "WIL" in cells:
        return "WIL" in known
    durability = known.get("DUR", 0)
    is_sane = known.get("IR", 0) == known.get("LUC", 0) * 2
    return is_sane and known.get("WT", -1) < durability < known.get("DR", durability + 1)


def _value(reading: Reading, heading: str, cell: str) -> int | None:
    """'+5 (20)' is a modifier and the total. '35 (45)' is without and with implants."""
    match = _CELL.fullmatch(cell)
    if match is None or (match["sign"].strip() and match["plain"] and not match["bracket"]):
        raise Malformed(f"{heading} is '{cell}', which is a modifier and no figure.")
    if match["bracket"] and not match["sign"].strip():
        reading.assumed.append(f"{heading} {cell} is {match['bracket']}, the figure with implants.")
    figure = match["bracket"] or match["plain"]
    return int(figure) if figure else None


def _read_body(
    reading: Reading, block: Block, cells: dict[str, int | None], catalog: Catalog
) -> None:
    stated = next((text for label, text in block.fields if label == "morph"), "")
    name = re.split(r"[(,.;]", stated)[0].strip()[:60]
    words = name.split()
    beginnings = (" ".join(words[:count]) for count in (len(words), 2, 1))
    known = next(filter(None, (find(catalog, "morphs", text) for text in beginnings)), {})
    tag = BODY_TAG.search(block.name)
    body = body_named(tag[0] if tag else "") or known.get("body") or body_named(stated[:80])
    durability = cells.get("DUR") or 0
    if "DUR" not in cells and body != "infomorph":
        if "durability" not in known:
            raise Malformed("Its second row, with DUR, was not found.")
        durability = int(known["durability"])
        reading.assumed.append(f"Durability {durability}, from the catalog's {known['name']}.")
    if body is None and durability:
        body = _likely_body(reading, block, durability, cells.get("DR"))
    figures.set_morph(reading, known.get("name", name), body or "infomorph", durability, catalog)
    _borrow_armor(reading, block, known)


def _borrow_armor(reading: Reading, block: Block, morph: Spec) -> None:
    is_printed = any(re.search(r"(?i)armou?r", " ".join(pair)) for pair in block.fields)
    if (armor := morph.get("armor")) and not is_printed:
        pieces = armor if isinstance(armor, list) else [armor]
        block.fields.append(("armor", ", ".join(map(str, pieces))))
        reading.assumed.append(f"No armor is printed, so it has the catalog {morph['name']}'s.")


def _likely_body(reading: Reading, block: Block, durability: int, death_rating: int | None) -> str:
    has_mobility = any("mobility" in label for label, _ in block.fields)
    if death_rating == durability * 2:
        body, why = "synthmorph", "its DR is twice its DUR"
    elif death_rating is None and has_mobility:
        body, why = "synthmorph", "it has a mobility system"
    else:
        body, why = "biomorph", "nothing says otherwise"
    reading.assumed.append(f"It is a {body}, as {why}.")
    return body


def read_derived(reading: Reading, cells: dict[str, int | None]) -> None:
    sheet = reading.sheet
    if (initiative := cells.get("INIT")) is not None:
        figures.set_printed_initiative(reading, initiative)
    keys = {"SPD": "speed", "MOX": "moxie"}
    sheet |= {key: cells[heading] for heading, key in keys.items() if cells.get(heading)}
    figures.set_printed_limits(reading, cells.get("WT"), cells.get("DR"))
    if sheet.get("speed", 1) > TOP_SPEED:
        reading.assumed.append(f"Speed {sheet['speed']} is held to {TOP_SPEED}, the most there is.")
        sheet["speed"] = TOP_SPEED
    expected = ("INIT", "SPD", "WT", "DR") if "durability" in sheet else ("INIT", "SPD")
    if absent := [key for key in expected if not cells.get(key)]:
        reading.assumed.append(f"{', '.join(absent)}: not printed, so as the rules derive it.")
    figures.check_printed(reading, cells)


def _read_movement(reading: Reading, block: Block) -> None:
    for label, text in block.fields:
        if label.startswith(("movement", "mobility")):
            rates = re.findall(r"\b([0-9]{1,4}) ?/ ?([0-9]{1,4})\b", text)
            is_first = "movement" not in reading.sheet
            if not (rates and is_first and int(rates[0][0]) <= int(rates[0][1])):
                reading.unused.append(f"Movement: {text[:200]}")
                continue
            reading.sheet["movement"] = list(rates[0])
            if len(rates) > 1:
                reading.unused.append(f"Movement, but for its first rate: {text[:200]}")


def _read_skills(reading: Reading, text: str) -> None:
    skills: dict[str, int] = {}
    for item in items_in(text):
        found = list(_SKILL.finditer(item[:500]))
        for match in found:
            skills |= _skill(reading, match)
        if left := _SKILL.sub("", item[:500]).strip(" ."):
            reading.unused.append(f"Among the skills: '{left[:200]}'")
    if skills:
        reading.sheet["skills"] = skills
    else:
        reading.assumed.append("It lists no skills, so each falls back on its aptitude.")


def _skill(reading: Reading, match: re.Match[str]) -> dict[str, int]:
    name, total = _known_ending(reading, match["name"]), int(match["total"])
    special = (match["field"] or match["special"] or "").lower().strip()
    if match["second"] is None:
        if special and name in _HAVE_FIELDS:  # each field is a skill of its own
            return {f"{name}: {special}": total}
        is_field = special and (name not in LINKS or name.startswith("exotic"))
        return {f"{name} ({special})"[:100] if is_field else name: total}
    second = int(match["second"])
    if special or match["when"]:
        return {name: total, f"{name} ({special or match['when'].strip().lower()})"[:100]: second}
    reading.assumed.append(f"{match[0]} is {second}, the figure with implants.")
    return {name: second}


def _known_ending(reading: Reading, written: str) -> str:
    """Words from a neighbouring column may have been run in before a skill's name."""
    name, words = figures.skill_name(written.strip(": ")), fold(written).split()
    if name in LINKS or ":" in name or len(words) < 4:
        return name
    for count in (2, 1):
        if (ending := figures.skill_name(" ".join(words[-count:]))) in LINKS:
            reading.unused.append(f"Among the skills: '{' '.join(words[:-count])}'")
            return ending
    return name
