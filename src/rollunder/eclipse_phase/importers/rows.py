"""What people copy from the books into a roster's row."""

from __future__ import annotations

import re

from rollunder.core.names import fold
from rollunder.eclipse_phase.importers.damage import weapon_figures
from rollunder.eclipse_phase.importers.figures import aptitude_key, set_printed_initiative
from rollunder.eclipse_phase.importers.figures import skill_name as usual_spelling
from rollunder.eclipse_phase.rules.skills import LINKS
from rollunder.files.reading import Reading


def tidy_row(reading: Reading, *, initiative_is_printed: bool) -> None:
    sheet = reading.sheet
    if isinstance(sheet.get("skills"), dict):
        odd = [
            name
            for name in sheet["skills"]
            if usual_spelling(re.split("[:(]", name)[0]) not in LINKS
        ]
        if odd:
            reading.assumed.append(f"These are skills, though not the book's: {', '.join(odd)}.")
    weapons = sheet.get("weapons")
    for weapon in weapons if isinstance(weapons, list) else []:
        for key in ("damage", "dv") if isinstance(weapon, dict) else ():
            if isinstance(weapon.get(key), str) and re.search(r"(?i)som|shock|db", weapon[key]):
                text = weapon.pop(key)
                if "som" in text.lower():
                    weapon.setdefault("kind", "melee")
                weapon |= weapon_figures(text, is_melee=fold(str(weapon.get("kind"))) == "melee")
    aptitudes = sheet.get("aptitudes", {})
    if initiative_is_printed and isinstance(aptitudes, dict):
        figures = [sheet.get("initiative"), *aptitudes.values()]
        if all(isinstance(text, str) and re.fullmatch("[0-9]{1,4}", text) for text in figures):
            sheet["aptitudes"] = {aptitude_key(key): int(text) for key, text in aptitudes.items()}
            set_printed_initiative(reading, int(sheet.pop("initiative")))
