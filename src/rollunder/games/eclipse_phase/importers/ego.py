"""Sets an imported character's ego apart from its morph, with the source's totals kept."""

from __future__ import annotations

from dataclasses import dataclass, field

from rollunder.core.game import Catalog, Spec
from rollunder.formats.catalog_index import find
from rollunder.formats.importers import Reading
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase.gear_schema import BoostSchema
from rollunder.games.eclipse_phase.resleeving import checked
from rollunder.games.eclipse_phase.rules.boosts import Boost
from rollunder.games.eclipse_phase.rules.skills import (
    APTITUDES,
    HIGHEST_APTITUDE,
    LINKS,
    Abilities,
    family_of,
    skill_key,
)
from rollunder.games.eclipse_phase.rules.weapon import usual_aptitude

_MOST_MORPH_SKILLS = 50


@dataclass
class Parts:
    """What a source says that its totals are made of."""

    aptitudes: dict[str, int] = field(default_factory=dict)  # the ego's
    skills: dict[str, int] = field(default_factory=dict)  # the ego's. Any other is worked back
    bonus: dict[str, int] = field(default_factory=dict)
    maximum: dict[str, int] = field(default_factory=dict)  # the catalog's where absent
    uncapped: dict[str, int] = field(default_factory=dict)  # if its skills ignore the maximum
    bonus_has_implants: bool = False
    totals_have_implants: bool = True
    morph_raises_skills: bool = True  # otherwise a skill that does not add up is a misprint


def bare_morph(name: str, catalog: Catalog) -> Spec:
    """The checked sheet of an ego in the catalog's morph of that name. Empty if there is none."""
    entry = find(catalog, "morphs", name)
    return checked({"name": "Ego", "morph": entry["name"], "ego": {}}, catalog) if entry else {}


def set_apart(reading: Reading, parts: Parts, catalog: Catalog) -> None:
    """The last step, for a sheet that holds final totals and its implants."""
    sheet = reading.sheet
    totals, skills = sheet.pop("aptitudes"), sheet.pop("skills", {})
    boosts = _put_on_top(sheet)
    counted = boosts if parts.totals_have_implants else []
    known = bare_morph(sheet["morph"], catalog)
    ego = {key: max(0, parts.aptitudes[key]) for key in APTITUDES}
    sheet["ego"] = {"aptitudes": ego, "skills": {}}
    _set_morphs_parts(sheet, parts, known, counted)
    abilities = Abilities(sheet, counted)
    drift = {}
    for key in APTITUDES:
        here = abilities.aptitudes[key]
        drift[key] = here - parts.uncapped.get(key, totals[key])
        if here != totals[key]:
            reading.assumed.append(
                f"{key.upper()} is {here}, where the source has {totals[key]}: the morph's "
                "maximum holds the ego and its bonus, and implants add to that. Its skills follow."
            )
        elif drift[key]:
            reading.assumed.append(
                f"{key.upper()} is held to {here}, and so are its skills, though not in the source."
            )
    _set_skills(reading, parts, skills, counted, drift)
    if "initiative" in sheet:  # the rules add what implants give
        gain = sum(abilities.aptitudes[key] - abilities.natural[key] for key in ("int", "ref"))
        sheet["initiative"] = max(0, sheet["initiative"] - 2 * gain)


def _put_on_top(sheet: Spec) -> list[Boost]:
    """An ego has no implant in it, though the body's Speed and Durability still have."""
    boosts = []
    for entry in (*sheet.get("implants", []), *sheet.get("traits", [])):
        figures = validate(BoostSchema, entry).spec()
        if entry.get("included") and figures.keys() & {"aptitudes", "skills"}:
            del entry["included"]
            entry |= {key: 0 for key in ("speed", "durability") if key in figures}
            boosts.append(Boost(figures | {"included": False}))
    return boosts


def _set_morphs_parts(sheet: Spec, parts: Parts, known: Spec, boosts: list[Boost]) -> None:
    bonus, maximum = {}, {}
    for key in APTITUDES:
        bonus[key] = parts.bonus.get(key, 0)
        if parts.bonus_has_implants:
            bonus[key] -= sum(boost.aptitudes.get(key, 0) for boost in boosts)
        most = known.get("aptitude_maximum", {}).get(key, HIGHEST_APTITUDE)
        reached = sheet["ego"]["aptitudes"][key] + bonus[key]
        maximum[key] = parts.maximum.get(key, max(most, reached))
    sheet["morph_bonus"] = {key: figure for key, figure in bonus.items() if figure}
    sheet["aptitude_maximum"] = maximum
    if sheet.get("player") and "free_bonus" in known:
        sheet["free_bonus"] = known["free_bonus"]


def _set_skills(
    reading: Reading,
    parts: Parts,
    totals: dict[str, int],
    boosts: list[Boost],
    drift: dict[str, int],
) -> None:
    """`drift` is how far each aptitude is from the one that the source's skills rest on."""
    sheet, own = reading.sheet, reading.sheet["ego"]["skills"]
    knacks: dict[str, int] = {}
    # A skill that is none of the book's rises with the aptitude of the weapon that uses it.
    usual = {one.get("skill"): usual_aptitude(one["kind"]) for one in sheet.get("weapons", [])}

    def total_with(name: str, figure: int) -> int:
        ego = {"aptitudes": sheet["ego"]["aptitudes"], "skills": {name: figure}}
        abilities = Abilities(sheet | {"ego": ego, "morph_skills": knacks}, boosts)
        return abilities.skill(name, usual.get(name, "")).total

    for name, total in totals.items():
        own[name] = max(0, parts.skills.get(name, total))
        link = LINKS.get(family_of(skill_key(name)), "")
        if not (gap := total - total_with(name, own[name])) or not (
            gap := gap + drift.get(link, 0)
        ):
            continue
        is_stated = name in parts.skills
        if is_stated and total and parts.morph_raises_skills and len(knacks) < _MOST_MORPH_SKILLS:
            knacks[name] = gap
            continue
        own[name] = max(0, own[name] + gap)
        if (here := total_with(name, own[name])) != total + drift.get(link, 0):
            reading.assumed.append(f"{name.title()} is {here} in this morph, and not {total}.")
        elif is_stated:
            reading.assumed.append(
                f"{name.title()} {total} is not the ego's {parts.skills[name]} plus the morph's "
                f"bonus. The total is kept, so the ego has {own[name]}."
            )
    if knacks:
        sheet["morph_skills"] = knacks
