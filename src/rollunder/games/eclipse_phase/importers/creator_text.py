"""The character creator's text export, which holds final totals."""

from __future__ import annotations

import re
from itertools import pairwise

from rollunder.core.errors import Malformed
from rollunder.core.game import Catalog
from rollunder.core.names import fold, plain_dashes
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.catalog import body_named
from rollunder.games.eclipse_phase.importers import figures
from rollunder.games.eclipse_phase.importers.ego import Parts, set_apart
from rollunder.games.eclipse_phase.importers.equipment import Equipment
from rollunder.games.eclipse_phase.importers.supplies import carry, set_counters
from rollunder.games.eclipse_phase.rules.sheet import TOP_SPEED
from rollunder.games.eclipse_phase.rules.skills import APTITUDES

_BANNER = re.compile(r"===\s{0,99}(EGO|MORPH)(?: [0-9]{1,2})?\s{0,99}===+", re.IGNORECASE)
_PAGE = re.compile(r" ?\([A-Za-z]{0,12} p\. ?[^()]{0,12}\)")
_TITLES = re.compile(
    r"morph? (?:aptitudes|stats|skills|memo)|(?:morph|ego) (?:negative|positive) traits|weapons|"
    r"armor|gears|implants|psi sleights|soft gear|ego memo|ai|reputations"
)
# The creator prints a zero as a blank, so any figure may be absent.
_FIGURES = re.compile(r"([^0-9]*?[^\W\d]):?((?: -?[0-9]{1,9}){0,3})")
_SKILL = re.compile(
    r"[AK] (.+?) ?(\*)? ([A-Z]{3})((?: -?[0-9]{1,4}){0,2})(?: SPE ?\[(.*)\])?", re.IGNORECASE
)
_DERIVED = {
    "LUC": "lucidity",
    "TT": "trauma threshold",
    "IR": "insanity rating",
    "DB": "damage bonus",
}
_COUNT = r"(?:\(([0-9]{1,4})\) ?)?"
_WEAPON = re.compile(
    rf"\[(\w+)\.?\] ?{_COUNT}(.+?) DV ?: ?(.*?) ?AP ?: ?([+-]?[0-9]{{1,3}}|-?)", re.IGNORECASE
)
_ARMOR = re.compile(
    rf"{_COUNT}(.*?)( \(Implant\))? ?Kin ?: ?([0-9]{{0,3}}) ?Ene ?: ?([0-9]{{0,3}})", re.IGNORECASE
)
_KINDS = {"energy": "beam", "explos": "grenade"}
_LISTS = ("positive traits", "negative traits", "psi sleights", "gears", "soft gear", "implants")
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
    parts = Parts(bonus_has_implants=True)
    _read_figures(reading, chosen, parts, catalog)
    _read_skills(reading, chosen, parts)
    _read_gear(Equipment(reading, catalog), reading, ego, chosen)
    credits = re.fullmatch("-?[0-9]{1,12}", _labelled(ego, "credit"))
    scores = _figures(reading, ego.get("reputations", [])[:20])
    counters = {name[:40]: row[-1] for name, row in scores.items()}
    set_counters(reading, {"credits": int(credits[0]) if credits else 0} | counters)
    set_apart(reading, parts, catalog)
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


def _figures(reading: Reading, lines: list[str]) -> dict[str, list[int]]:
    found = {}
    for line in lines:
        if match := _FIGURES.fullmatch(line):
            found[match[1].lower()] = [int(figure) for figure in match[2].split()] or [0]
        else:
            reading.unused.append(f"This line could not be read: {line}")
    return found


def _aptitude(key: str, row: list[int], parts: Parts) -> int:
    """From the base, the morph's bonus and the total, less any of them that is blank."""
    if len(row) < 3:
        has_no_total = len(row) == 2 and row[1] < 0
        row = [*row, 0] if has_no_total else [row[0], row[-1] - row[0], row[-1]]
    base, parts.bonus[key], total = row[0], row[1], max(0, row[2])
    parts.aptitudes[key] = max(base, row[2] - row[1])  # the base leaves out the ego's own bonuses
    if total < base + row[1]:
        parts.maximum[key], parts.uncapped[key] = total, base + row[1]
    return total


def _read_figures(reading: Reading, morph: Sections, parts: Parts, catalog: Catalog) -> None:
    rows = _figures(reading, morph.get("morph aptitudes", []))
    aptitudes = {figures.aptitude_key(name): row for name, row in rows.items()}
    stats = {name: row[-1] for name, row in _figures(reading, morph.get("morph stats", [])).items()}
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
    reading.sheet["aptitudes"] = {key: _aptitude(key, aptitudes[key], parts) for key in APTITUDES}
    figures.check_printed(reading, {short: stats.get(name) for short, name in _DERIVED.items()})
    if stats.get("moxie", 0) > 0:
        reading.sheet["moxie"] = stats["moxie"]
    figures.set_printed_limits(reading, stats.get("wound threshold"), stats.get("death rating"))
    reading.sheet["speed"] = max(1, min(stats.get("speed", 1), TOP_SPEED))
    if "initiative" in stats:
        figures.set_printed_initiative(reading, stats["initiative"])
    if "armor" not in morph:
        reading.unused.append("It ends before its weapons and armor do. It may be cut short.")


def _read_skills(reading: Reading, morph: Sections, parts: Parts) -> None:
    skills: dict[str, int] = {}
    reading.sheet["skills"] = skills
    for line in morph["morph skills"]:
        match = _SKILL.fullmatch(line)
        if match and (link := match[3].lower()) in APTITUDES:
            name = figures.skill_name(match[1].replace(" :", ":").strip("* "))[:100]
            own, total, *_ = (*(max(0, int(figure)) for figure in match[4].split()), 0, 0)
            usual = parts.uncapped.get(link, reading.sheet["aptitudes"][link])
            if match[2] and not total:
                figures.set_untrained(skills, name)
            elif name and (name in figures.FIGHTING_SKILLS or total != usual or match[5]):
                skills[name], parts.skills[name] = total, own
            if match[5]:
                skills[f"{name} ({match[5].lower()})"[:100]] = total + 10
        elif fold(line) != "apt ego morph":
            reading.unused.append(f"This skill could not be read: {line}")


def _read_gear(equipment: Equipment, reading: Reading, ego: Sections, morph: Sections) -> None:
    implants = {fold(_counted(line)[0]) for line in morph.get("implants", [])}
    taken = {_read_weapon(equipment, reading, line, implants) for line in morph.get("weapons", [])}
    taken |= {_read_armor(equipment, reading, line) for line in morph.get("armor", [])}
    for title, lines in (ego | morph).items():
        for name, count in map(_counted, lines if title.endswith(_LISTS) else ()):
            if fold(name) in taken:
                equipment.add_boost(name)
            elif "grenade" in name.lower():
                equipment.add_weapon(name, "", {"ammo": count})
            elif equipment.add_missiles(name, count) or equipment.add_by_name(name):
                continue
            elif "gear" in title:
                carry(reading, name, count)
            else:
                equipment.pass_over(name)
    equipment.finish()
    reading.unused.append(
        "A text export omits grenades and missiles. Add any by hand, or import the creator's save."
    )


def _counted(line: str) -> tuple[str, int]:
    count, name = re.findall(rf"^(?:\([AP]\) )?{_COUNT}(.*)", line)[0]
    return name, int(count or 1)


def _read_weapon(equipment: Equipment, reading: Reading, line: str, implants: set[str]) -> str:
    """Gives its folded name."""
    match = _WEAPON.fullmatch(line)
    if match is None:
        reading.unused.append(f"This weapon could not be read: {line}")
        return ""
    kind, name = _KINDS.get(match[1].lower(), match[1].lower()), match[3]
    count, ap = int(match[2] or 1), -int(match[5].strip("+-") or 0)
    if kind == "ammo":
        carry(reading, name, count)
        reading.unused.append(f"{name} is gear: the export does not say which weapon it is for.")
    elif kind == "kinetic" and (fold(name) in implants or "som" in match[4].lower()):
        equipment.add_natural_weapon(name, match[4], ap)  # it calls every implant kinetic
    elif not equipment.add_missiles(name, count):
        carried = {"ammo": count} if kind == "grenade" else {}
        equipment.add_weapon(name, match[4], {"kind": kind, "ap": ap} | carried)
    return fold(name)


def _read_armor(equipment: Equipment, reading: Reading, line: str) -> str:
    """Gives its folded name."""
    match = _ARMOR.fullmatch(line)
    if match is None:
        name = re.sub(r"(?i)^\([0-9]+\) ?| \(implant\)| ?see memo$", "", line)
        if not equipment.add_by_name(name):
            reading.unused.append(f"This armor has no figures: {line}")
        return fold(name)
    if "limb" in match[2].lower():
        reading.unused.append(f"{line}: it covers a limb only.")
    elif match[2]:  # the nameless last row only adds up the others
        kinetic, energy = int(match[4] or 0), int(match[5] or 0)
        equipment.add_listed_armor(match[2], energy, kinetic, is_worn=not match[3])
    return fold(match[2])
