"""What people copy from the books into a roster's row."""

from __future__ import annotations

import re

from rollunder.core.game import Spec
from rollunder.core.names import fold, suggestion
from rollunder.formats.catalog_index import find
from rollunder.formats.reading import Reading
from rollunder.games.eclipse_phase.catalog import bundled, kind_for_skill
from rollunder.games.eclipse_phase.importers.damage import weapon_figures
from rollunder.games.eclipse_phase.importers.equipment import (
    hand_skill_suggested_by,
    kind_suggested_by,
)
from rollunder.games.eclipse_phase.importers.figures import (
    aptitude_key,
    is_later_scale,
    set_printed_initiative,
    skill_name,
)
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, LINKS

_LINKED_APTITUDE = re.compile(rf" ?[(\[](?:{'|'.join(APTITUDES)})[)\]]$", re.IGNORECASE)


def skill_headed(heading: str) -> str:
    """'Unarmed' and 'Fray (REF)' head the book's skills. Any other name is kept as it is."""
    usual = skill_name(_LINKED_APTITUDE.sub("", heading))
    return usual if usual in LINKS else heading


def tidy_row(reading: Reading, *, initiative_is_printed: bool) -> None:
    skills, weapons = reading.sheet.get("skills"), reading.sheet.get("weapons")
    for name in skills if isinstance(skills, dict) else ():
        if skill_name(re.split("[:(]", name)[0]) not in LINKS:
            hint = suggestion(name, LINKS)
            reading.assumed.append(f"{name} is a skill, though not one of the book's.{hint}")
    for weapon in weapons if isinstance(weapons, list) else ():
        if isinstance(weapon, dict):
            _tidy_weapon(reading, weapon)
    _tidy_initiative(reading, initiative_is_printed)


def _tidy_weapon(reading: Reading, weapon: Spec) -> None:
    key = "dv" if "dv" in weapon else "damage"
    name, damage = weapon.get("name"), weapon.get(key)
    if not (isinstance(name, str) and isinstance(damage, str)):
        return
    known = find(bundled(), "weapons", str(weapon.get("like", name))) or {}
    kind = weapon.get("kind") or known.get("kind") or kind_for_skill(str(weapon.get("skill")))
    if kind is None and "like" not in weapon:
        is_melee = "som" in damage.lower() or hand_skill_suggested_by(name)
        kind = weapon["kind"] = kind_suggested_by(name) or ("melee" if is_melee else "kinetic")
        reading.assumed.append(f"{name} is a {kind} weapon, as it has no 'kind' or 'skill'.")
    if re.search(r"(?i)som|shock|db", damage):
        weapon |= weapon_figures(weapon.pop(key), is_melee=fold(str(kind)) == "melee")


def _tidy_initiative(reading: Reading, is_printed: bool) -> None:
    sheet = reading.sheet
    aptitudes = sheet.get("aptitudes", {})
    if not isinstance(aptitudes, dict):
        return
    figures = [sheet.get("initiative"), *aptitudes.values()]
    if not all(isinstance(text, str) and re.fullmatch("[0-9]{1,4}", text) for text in figures):
        return
    if aptitudes:
        sheet["aptitudes"] = {aptitude_key(key): int(text) for key, text in aptitudes.items()}
    if is_printed:
        set_printed_initiative(reading, int(sheet.pop("initiative")))
    elif is_later_scale(sheet, int(sheet["initiative"])):
        reading.assumed.append(
            f"Initiative {sheet['initiative']} is kept, though it looks like (INT + REF) / 5, "
            "which suits only the revised rules. Head the column INIT to have it converted."
        )
