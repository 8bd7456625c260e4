"""What people copy from the books into a roster's row."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rollunder.core.game import KeyPath, Spec
from rollunder.core.names import fold, suggestion
from rollunder.formats.catalog_index import find
from rollunder.formats.importers import DERIVED, Reading, Rows
from rollunder.formats.spreadsheet import heading_key
from rollunder.games.eclipse_phase.catalog import bundled, kind_for_skill
from rollunder.games.eclipse_phase.ego_schema import AptitudesSchema, aptitude_named
from rollunder.games.eclipse_phase.importers import equipment, figures
from rollunder.games.eclipse_phase.importers.figures import aptitude_key, skill_name
from rollunder.games.eclipse_phase.printed_damage import weapon_figures
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, LINKS

_LINKED_APTITUDE = re.compile(rf" ?[(\[](?:{'|'.join(APTITUDES)})[)\]]$", re.IGNORECASE)
_PRINTED_INITIATIVE = ("init", "ini")  # copied from a book, on either scale
_FIGHTING_APTITUDES = ("coo", "int", "ref", "som", "wil")


class _Rows(Rows):
    template = """\
side|name|count|player|stock|morph|COO|INT|REF|SOM|WIL|DUR|SPD|energy|kinetic|armor|weapons|\
fray|kinetic weapons|beam weapons|blades|unarmed combat|perception|notes
Party|Ada||yes||Fury|20|20|20|25|15|||||armor vest, light helmet|heavy pistol, knife|\
60|65||55|40|50
Enemies|Smuggler|||||15|15|20|15|15|35|1|6|8||laser pulser|45||50|||40
Enemies|Guard|2||security guard"""
    columns: ClassVar[Mapping[str, KeyPath]] = {
        **{word: ("aptitudes", key) for word, key in AptitudesSchema.synonyms.items()},
        "spd": ("speed",),
        "mox": ("moxie",),
        "move": ("movement",),
        **dict.fromkeys(_PRINTED_INITIATIVE, ("initiative",)),
        **dict.fromkeys(("luc", "tt", "ir", "db"), DERIVED),
        **{
            heading: ("armor", part)
            for part in ("energy", "kinetic")
            for word in ("armor", "armour")
            for heading in (part, f"{word} {part}", f"{word} {part[0]}", f"{part} {word}")
        },
    }
    tables = (*Rows.tables, "aptitudes")

    def skill_headed(self, heading: str) -> str:
        """'Unarmed' and 'Fray (REF)' head the book's skills. Any other name is kept as it is."""
        usual = skill_name(_LINKED_APTITUDE.sub("", heading))
        return usual if usual in LINKS else heading

    def settle_columns(self, columns: dict[str, KeyPath]) -> None:
        """With no column for energy armor, 'Kinetic' is short for the skill."""
        if ("armor", "energy") not in columns.values():
            for heading in columns:
                if heading_key(heading) == "kinetic":
                    columns[heading] = ("skills", "kinetic weapons")

    def tidy(self, reading: Reading, headings: Sequence[str]) -> None:
        skills, weapons = reading.sheet.get("skills"), reading.sheet.get("weapons")
        for name in skills if isinstance(skills, dict) else ():
            if skill_name(re.split("[:(]", name)[0]) not in LINKS:
                hint = suggestion(name, LINKS)
                reading.assumed.append(f"{name} is a skill, though not one of the book's.{hint}")
        for weapon in weapons if isinstance(weapons, list) else ():
            if isinstance(weapon, dict):
                _tidy_weapon(reading, weapon)
        is_printed = any(heading_key(heading) in _PRINTED_INITIATIVE for heading in headings)
        _tidy_initiative(reading, is_printed)
        _tell_absent_aptitudes(reading)

    def write_cells(self, key: str, value: Any) -> dict[str, Any]:
        if key == "aptitudes":
            return {name.upper(): total for name, total in value.items()}
        if key == "armor" and isinstance(value, str):  # a spreadsheet would make 6/6 a date
            return dict(zip(("armor energy", "armor kinetic"), value.split("/"), strict=True))
        return {}


ROWS = _Rows()


def _tidy_weapon(reading: Reading, weapon: Spec) -> None:
    key = "dv" if "dv" in weapon else "damage"
    name, damage = weapon.get("name"), weapon.get(key)
    if not (isinstance(name, str) and isinstance(damage, str)):
        return
    known = find(bundled(), "weapons", str(weapon.get("like", name))) or {}
    kind = weapon.get("kind") or known.get("kind") or kind_for_skill(str(weapon.get("skill")))
    if kind is None and "like" not in weapon:
        is_melee = "som" in damage.lower() or equipment.hand_skill_suggested_by(name)
        usual = "melee" if is_melee else "kinetic"
        kind = weapon["kind"] = equipment.kind_suggested_by(name) or usual
        reading.assumed.append(f"{name} is a {kind} weapon, as it has no 'kind' or 'skill'.")
    if re.search(r"(?i)som|shock|db", damage):
        weapon |= weapon_figures(weapon.pop(key), is_melee=fold(str(kind)) == "melee")


def _tell_absent_aptitudes(reading: Reading) -> None:
    given = reading.sheet.get("aptitudes", {})
    if isinstance(given, dict) and not reading.sheet.keys() & {"stock", "ego"}:
        named = {aptitude_named(name) for name in given}
        if absent := [name.upper() for name in _FIGHTING_APTITUDES if name not in named]:
            usual = AptitudesSchema().ref
            reading.assumed.append(f"{', '.join(absent)}: not given, so the usual {usual}.")


def _tidy_initiative(reading: Reading, is_printed: bool) -> None:
    sheet = reading.sheet
    aptitudes = sheet.get("aptitudes", {})
    if not isinstance(aptitudes, dict):
        return
    cells = [sheet.get("initiative"), *aptitudes.values()]
    if not all(isinstance(text, str) and re.fullmatch("[0-9]{1,4}", text) for text in cells):
        return
    if aptitudes:
        sheet["aptitudes"] = {aptitude_key(key): int(text) for key, text in aptitudes.items()}
    if is_printed:
        figures.set_printed_initiative(reading, int(sheet.pop("initiative")))
    elif figures.is_later_scale(sheet, int(sheet["initiative"])):
        reading.assumed.append(
            f"Initiative {sheet['initiative']} is kept, though it looks like (INT + REF) / 5, "
            "which suits only the revised rules. Head the column INIT to have it converted."
        )
