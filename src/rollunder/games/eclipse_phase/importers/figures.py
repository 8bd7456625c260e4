"""Figures that every source states in its own way: skills, initiative and bodies."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold, listed, suggestion
from rollunder.formats.catalog_index import find, loose
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.ego_schema import AptitudesSchema
from rollunder.games.eclipse_phase.rules.sheet import (
    initiative_stat,
    limits_of_body,
    limits_of_mind,
)
from rollunder.games.eclipse_phase.rules.skills import LINKS, Abilities, has_fallback, skill_key
from rollunder.games.eclipse_phase.rules.weapon import Weapon

FIGHTING_SKILLS = (
    "fray", "beam weapons", "kinetic weapons", "seeker weapons", "spray weapons",
    "throwing weapons", "blades", "clubs", "unarmed combat", "freerunning", "perception",
)  # fmt: skip
_SPELLINGS = {skill.replace(" ", "").removesuffix("s"): skill for skill in LINKS} | {
    "thrownweapon": "throwing weapons",
    "exoticmelee": "exotic melee weapon",
    "exoticranged": "exotic ranged weapon",
}
MOST_APTITUDE = 40
_NOT_IN_SOURCES = ("movement", "size", "swarm", "flies", "healing")


def skill_name(text: str) -> str:
    """'Freefall', 'freeFall' and a PDF's 'Infi ltration' are given their usual spelling."""
    family, colon, special = " ".join(text.lower().split()).partition(":")
    usual = _SPELLINGS.get(skill_key(family).replace(" ", "").removesuffix("s"))
    return (usual or family.strip()) + colon + special


def set_untrained(skills: dict[str, int], name: str) -> None:
    """The source allows no test of it. It is listed at 0 if it would fall back on an aptitude."""
    if has_fallback(skill_key(name)) and ":" not in name:
        skills[name] = 0


def skill_at(reading: Reading, usual: str, weapon: str, rating: int) -> str:
    """The skill that gives a weapon its own rating. It is made if the usual one does not."""
    skills = reading.sheet["skills"]
    usual = usual if usual in LINKS else "exotic ranged weapon"
    if usual not in skills:  # or other weapons would borrow this one's
        skills[usual] = reading.sheet["aptitudes"][LINKS[usual]]
    skill = usual if skills[usual] == rating else f"{usual} ({fold(weapon)[:60]})"
    skills[skill] = rating
    return skill


def usual_limits(sheet: Spec) -> dict[str, int]:
    """What the rules derive from the sheet's Durability."""
    synth = sheet.get("body", fold(sheet["morph"])) == "synthmorph"
    threshold, rating = limits_of_body(sheet["durability"], synth)
    return {"wound_threshold": threshold, "death_rating": rating}


def set_printed_limits(reading: Reading, threshold: int | None, rating: int | None) -> None:
    """One that the rules derive alike is left unstated, so that it follows Durability."""
    if "durability" not in reading.sheet:
        return
    usual = usual_limits(reading.sheet)
    for key, printed in (("wound_threshold", threshold), ("death_rating", rating)):
        if printed and printed > 0 and printed != usual[key]:
            reading.sheet[key] = printed


def check_printed(reading: Reading, printed: Mapping[str, int | None]) -> None:
    """The rules always derive LUC, TT, IR and DB. Only one that comes out otherwise is told."""
    abilities = Abilities({"aptitudes": reading.sheet["aptitudes"]}, [])
    derived = dict(
        zip(("LUC", "TT", "IR"), limits_of_mind(abilities.aptitudes["wil"]), strict=True)
    )
    derived["DB"] = Weapon(0, {"name": "unarmed", "kind": "melee"}, abilities, []).som_bonus
    for heading, figure in derived.items():
        if printed.get(heading) not in (None, figure):
            reading.unused.append(f"{heading} {printed[heading]}: the rules make it {figure}.")


def aptitude_key(text: str) -> str:
    """The character creator writes 'Reflex' and 'Somatic'."""
    names = AptitudesSchema.synonyms | {"reflex": "ref", "somatic": "som"}
    return names.get(fold(text), fold(text))


def set_morph(reading: Reading, name: str, body: str, durability: int, catalog: Catalog) -> None:
    """The source's figures stand. The catalog adds only what no source holds, such as size."""
    known = find(catalog, "morphs", name) or {}
    if body == "infomorph" or durability <= 0:
        reading.sheet |= {"morph": "infomorph", "body": "infomorph"}
        reading.assumed.append(
            "It has no Durability, so it is an infomorph, which has no body. "
            "The health shown for it is a placeholder."
        )
        return
    reading.sheet["morph"] = known.get("name") or name[: limits.NAME_LENGTH].strip() or body
    if fold(reading.sheet["morph"]) != body:
        reading.sheet["body"] = body
    reading.sheet["durability"] = durability
    gaps = [key for key in _NOT_IN_SOURCES if key not in reading.sheet]
    if borrowed := {key: known[key] for key in gaps if key in known}:
        reading.sheet |= borrowed
        words = ("flight" if key == "flies" else key for key in borrowed)
        reading.assumed.append(f"Its {listed(words)}, from the catalog's {known['name']}.")


def morph_label(name: str, nickname: str) -> str:
    return f"{name} ({nickname})" if nickname else name


def choose_morph(
    reading: Reading, names: Sequence[str], current: int | None, wanted: str | None
) -> int:
    """The position of the morph to use."""
    for at, name in enumerate(names):
        reading.morphs.append(f"{name} {at + 1}" if names.count(name) > 1 else name)
    if wanted is not None:
        exact = [at for at, name in enumerate(reading.morphs) if loose(name) == loose(wanted)]
        partial = [at for at, name in enumerate(reading.morphs) if fold(wanted) in fold(name)]
        if len(exact or partial) != 1:
            hint = suggestion(wanted, reading.morphs)
            raise Malformed(f"'{wanted}' is not one of {reading.name}'s morphs.{hint}")
        return (exact or partial)[0]
    if len(names) > 1:
        which = "the first" if current is None else "the one in use"
        reading.assumed.append(
            f"The morph is {reading.morphs[current or 0]}, {which} of {listed(reading.morphs)}. "
            "Choose another with --morph."
        )
    return current or 0


def _usual_initiative(sheet: Spec) -> tuple[int, int]:
    """On the early scale, which sheets use, and on the later one."""
    aptitudes = AptitudesSchema.model_construct(**sheet.get("aptitudes", {}))
    total = aptitudes.int + aptitudes.ref
    return initiative_stat(False, total), initiative_stat(True, total)


def is_later_scale(sheet: Spec, initiative: int) -> bool:
    """Whether, by ratio, it is nearer (INT + REF) / 5 than (INT + REF) x 2."""
    early, late = _usual_initiative(sheet)
    return initiative * initiative < early * late


def set_printed_initiative(reading: Reading, printed: int) -> None:
    early, late = _usual_initiative(reading.sheet)
    stat = printed
    if is_later_scale(reading.sheet, printed):
        stat = early if printed in (late, early // 10) else early + (printed - late) * 10
        reading.assumed.append(
            f"Initiative {printed} is on the scale (INT + REF) / 5. "
            f"It is converted to {stat}, on the scale (INT + REF) x 2."
        )
    if stat != early:  # otherwise each set of rules derives its own
        _state_initiative(reading, stat)


def _state_initiative(reading: Reading, stat: int) -> None:
    reading.sheet["initiative"] = max(stat, 0)
    reading.assumed.append(f"Initiative {stat} is for a d100. With the revised rules, restate it.")


def add_to_initiative(reading: Reading, bonus: int) -> None:
    """For a source on the scale (INT + REF) x 2."""
    if bonus:
        _state_initiative(reading, _usual_initiative(reading.sheet)[0] + bonus)


def set_initiative_bonus(reading: Reading, bonus: int) -> None:
    """For a source that keeps only the bonuses. One under 10 is on the later scale."""
    early, _ = _usual_initiative(reading.sheet)
    scaled = bonus * 10 if abs(bonus) < 10 else bonus
    sum_of = f"(INT + REF) x 2 = {early}" + (f", {scaled:+d} = {early + scaled}" if bonus else "")
    reading.assumed.append(f"Initiative is converted from the scale (INT + REF) / 5: {sum_of}.")
    if bonus:
        _state_initiative(reading, early + scaled)


def total_of(
    reading: Reading, label: str, parts: Sequence[tuple[str, int]], most: int = limits.FIGURE
) -> int:
    """The sum, held to `most`. Where it has several parts, the report shows them."""
    shown = [(source, value) for source, value in parts if value]
    whole = sum(value for _, value in shown)
    total = max(0, min(whole, most))
    if len(shown) > 1 or total != whole:
        terms = " + ".join(f"{value} ({source})" for source, value in shown).replace("+ -", "- ")
        reading.read.append(f"{label} {total} = {terms}{', capped' if total != whole else ''}")
    return total
