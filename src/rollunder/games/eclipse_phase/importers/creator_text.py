"""The character creator's text export, which holds final totals."""

from __future__ import annotations

import re
from itertools import chain, pairwise

from rollunder.core.errors import Malformed
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold, plain_dashes
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.catalog import body_named
from rollunder.games.eclipse_phase.importers import figures
from rollunder.games.eclipse_phase.importers.equipment import Equipment
from rollunder.games.eclipse_phase.rules.sheet import TOP_SPEED
from rollunder.games.eclipse_phase.rules.skills import APTITUDES

_BANNER = re.compile(r"===\s{0,99}(EGO|MORPH)(?: [0-9]{1,2})?\s{0,99}===+", re.IGNORECASE)
_PAGE = re.compile(r" ?\([A-Za-z]{1,12} p\. ?[^()]{0,12}\)")
_TITLES = re.compile(
    r"morph? (?:aptitudes|stats|skills|memo)|(?:morph|ego) (?:negative|positive) traits|weapons|"
    r"armor|gears|implants|psi sleights|soft gear|ego memo|ai"
)
_FIGURES = re.compile(r"([^0-9]+?):? ((?:-?[0-9]{1,5} )*[0-9]{1,5})")
_SKILL = re.compile(
    r"[AK] (.+?) ?\*? ([A-Z]{3}) [0-9]{1,4} ([0-9]{1,4})(?: SPE ?\[(.*)\])?", re.IGNORECASE
)
_COUNT = r"(?:\(([0-9]{1,4})\) ?)?"
_WEAPON = re.compile(
    rf"\[(\w+)\.?\] ?{_COUNT}(.+?) DV ?: ?(.*?) ?AP ?: ?([+-]?[0-9]{{1,3}}|-?)", re.IGNORECASE
)
_ARMOR = re.compile(
    rf"{_COUNT}(.*?)( \(Implant\))? ?Kin ?: ?([0-9]{{0,3}}) ?Ene ?: ?([0-9]{{0,3}})", re.IGNORECASE
)
_KINDS = {"energy": "beam", "explos": "grenade"}
_LISTS = ("positive traits", "negative traits", "psi sleights", "gears", "implants")
_MOST_LINES = 20_000

Sections = dict[str, list[str]]


def is_creator_text(text: str) -> bool:
    return _BANNER.search(text) is not None


def read_creator_text(
    text: str, catalog: Catalog, morph: str | None, fallback_name: str
) -> Reading:
    if text.count("\n") > _MOST_LINES:
        raise Malformed(f"It is past the limit of {_MOST_LINES:,} lines for a text export.")
    lines = (" ".join(_PAGE.sub("", line[:300]).split()) for line in plain_dashes(text).split("\n"))
    _, *pieces = _BANNER.split("\n".join(lines))
    chapters = list(zip(map(str.upper, pieces[::2]), map(_sections, pieces[1::2]), strict=True))
    ego = next((sections for kind, sections in chapters if kind == "EGO"), {})
    morphs = [sections for kind, sections in chapters if kind == "MORPH"]
    if not morphs:
        raise Malformed(
            "This character has no morph, and so no body to fight in. Give it one in the creator."
        )
    reading = Reading(_labelled(ego, "name", "character", "character name") or fallback_name)
    reading.sheet = {"name": reading.name, "player": True}
    chosen = morphs[figures.choose_morph(reading, list(map(_morph_label, morphs)), None, morph)]
    _read_figures(reading, chosen, catalog)
    _read_skills(reading, chosen)
    _read_gear(Equipment(reading, catalog), reading, ego, chosen)
    return reading


def _sections(chapter: str) -> Sections:
    """Lines before any title, and under titles that are not needed, are kept under ''."""
    sections: Sections = {"": []}
    title: str | None = None
    for above, line in pairwise(["", *chapter.split("\n")]):
        if not line.strip("="):
            continue
        if re.fullmatch("-{5,}", line):
            is_underline = _TITLES.fullmatch(fold(above)) and not sections.get(title or "")
            title = title if is_underline else None
        elif _TITLES.fullmatch(fold(line)) and not (title or "").endswith("memo"):
            title = fold(line).replace("morp ", "morph ")
            sections[title] = []
        else:
            sections[title or ""].append(line)
    return sections


def _labelled(sections: Sections, *labels: str) -> str:
    pairs = (line.partition(":") for line in sections.get("", []))
    return next((value.strip() for key, _, value in pairs if fold(key) in labels), "")


def _morph_label(sections: Sections) -> str:
    name = _labelled(sections, "morph name").partition("[")[0].strip()
    return figures.morph_label(name, _labelled(sections, "nickname"))


def _last_figures(reading: Reading, lines: list[str]) -> dict[str, int]:
    found = {}
    for line in lines:
        if match := _FIGURES.fullmatch(line):
            found[fold(match[1])] = int(match[2].split()[-1])
        elif fold(line) != "base morph total":
            reading.unused.append(f"This line could not be read: {line}")
    return found


def _read_figures(reading: Reading, morph: Sections, catalog: Catalog) -> None:
    totals = _last_figures(reading, morph.get("morph aptitudes", []))
    aptitudes = {figures.aptitude_key(name): total for name, total in totals.items()}
    stats = _last_figures(reading, morph.get("morph stats", []))
    missing = [key.upper() for key in APTITUDES if key not in aptitudes]
    missing += [] if "durability" in stats else ["Durability"]
    missing += [] if "morph skills" in morph else ["skills"]
    if missing:
        raise Malformed(
            f"This text export lacks the morph's {', '.join(missing)}. It may be cut short."
        )
    name, _, tag = _labelled(morph, "morph name").partition("[")
    body = body_named(tag) or "biomorph"
    figures.set_morph(reading, name.strip(), body, stats["durability"], catalog)
    reading.sheet["aptitudes"] = {key: aptitudes[key] for key in APTITUDES}
    has_body = "durability" in reading.sheet
    keys = ["moxie", "wound threshold", "death rating"] if has_body else ["moxie"]
    reading.sheet |= {key.replace(" ", "_"): stats[key] for key in keys if stats.get(key)}
    reading.sheet["speed"] = max(1, min(stats.get("speed", 1), TOP_SPEED))
    if "initiative" in stats:
        figures.set_printed_initiative(reading, stats["initiative"])
    if "armor" not in morph:
        reading.unused.append("It ends before its weapons and armor do. It may be cut short.")


def _read_skills(reading: Reading, morph: Sections) -> None:
    skills = reading.sheet["skills"] = {}
    for line in morph["morph skills"]:
        if match := _SKILL.fullmatch(line):
            name = figures.skill_name(match[1].replace(" :", ":").strip("* "))[:100]
            total = int(match[3])
            untrained = total in (0, reading.sheet["aptitudes"].get(match[2].lower()))
            if name and (name in figures.FIGHTING_SKILLS or not untrained):
                skills[name] = total
            if match[4]:
                skills[f"{name} ({match[4].lower()})"[:100]] = total + 10
        elif fold(line) != "apt ego morph":
            reading.unused.append(f"This skill could not be read: {line}")


def _read_gear(equipment: Equipment, reading: Reading, ego: Sections, morph: Sections) -> None:
    for line in morph.get("weapons", []):
        match = _WEAPON.fullmatch(line)
        if match is None or match[1].lower() == "ammo":
            reading.unused.append(
                f"Not a weapon that can be read, or ammunition not loaded: {line}"
            )
            continue
        kind = _KINDS.get(match[1].lower(), match[1].lower())
        if kind == "kinetic" and "som" in match[4].lower():  # it calls every implant kinetic
            kind = "melee"
        stated: Spec = {"kind": kind, "ap": -int(match[5].strip("+-") or 0)}
        if kind == "grenade":
            stated["ammo"] = match[2] or 1
        equipment.add_weapon(match[3], match[4], stated)
    for line in morph.get("armor", []):
        _read_armor(equipment, reading, line)
    taken = [*(fold(one["name"]) for one in equipment.weapons), *map(fold, morph.get("armor", []))]
    lists = (lines for title, lines in (ego | morph).items() if title.endswith(_LISTS))
    for line in chain.from_iterable(lists):
        count, name = re.findall(rf"^(?:\([AP]\) )?{_COUNT}(.*)", line)[0]
        if "grenade" in name.lower():
            equipment.add_weapon(name, "", {"ammo": count or 1})
        elif not any(fold(name) in one for one in taken) and not equipment.add_by_name(name):
            equipment.pass_over(name)
    equipment.finish()


def _read_armor(equipment: Equipment, reading: Reading, line: str) -> None:
    match = _ARMOR.fullmatch(line)
    if match is None:
        name = re.sub(r"(?i)^\([0-9]+\) ?| \(implant\)| ?see memo$", "", line)
        if not equipment.add_by_name(name):
            reading.unused.append(f"This armor has no figures: {line}")
    elif "limb" in match[2].lower():
        reading.unused.append(f"{line}: it covers a limb only.")
    elif match[2]:  # the nameless last row only adds up the others
        kinetic, energy = int(match[4] or 0), int(match[5] or 0)
        equipment.add_armor(match[2], energy, kinetic, "natural" if match[3] else "layer")
