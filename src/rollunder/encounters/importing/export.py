"""An encounter's fighters as a roster that reads back unchanged."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from rollunder.core.errors import Malformed, Refusal
from rollunder.core.game import AnyGame, Spec
from rollunder.core.names import listed
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.importing.columns import meaning
from rollunder.formats.spreadsheet import heading_key, text_spreadsheet, typed_cells
from rollunder.formats.workbook import ods_bytes, xlsx_bytes
from rollunder.formats.yaml_file import inline_yaml

FORMATS = ("csv", "tsv", "xlsx", "ods")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff\ud800-\udfff]")
_TEMPLATES = {
    "eclipse-phase": """\
system|side|name|count|player|stock|morph|COO|INT|REF|SOM|WIL|DUR|SPD|energy|kinetic|armor|weapons|\
fray|kinetic weapons|beam weapons|blades|unarmed combat|perception|notes
eclipse-phase|Party|Ada||yes||Fury|20|20|20|25|15|||||armor vest, light helmet|heavy pistol, knife|\
60|65||55|40|50|
eclipse-phase|Enemies|Smuggler|||||15|15|20|15|15|35|1|6|8||laser pulser|45||50|||40|
eclipse-phase|Enemies|Guard|2||security guard|||||||||||||||||||""",
    "battlelords": """\
system|side|name|count|player|stock|race|strength|dexterity|agility|constitution|BP|threshold|\
absorption|integrity|weapons|matrices|power points|pulse cannon|archaic powder|sword|notes
battlelords|Party|Henry||yes||Mutzachan|40|82|55|55|5|2|10|12|M-20 Blaster|Fire Blast|6|5|||
battlelords|Enemies|Fredd||||Python|110|55|55|116|18|3|4||sword, pistol||||2|4|
battlelords|Enemies|Guard|2||security guard||||||||||||||||""",
}


def export_roster(encounter: Encounter, format: str) -> bytes:
    game = encounter.game
    spellings: dict[str, str] = {}
    rows = [
        {"system": game.name, "side": side, "name": sheet["name"]} | _cells(game, sheet, spellings)
        for side, sheets in encounter.sides.items()
        for sheet in sheets
    ]
    headings = sorted(dict.fromkeys(key for row in rows for key in row), key=_wide_columns_last)
    return _spreadsheet(
        [headings, *([row.get(key, "") for key in headings] for row in rows)], format
    )


def export_template(system: str, format: str) -> bytes:
    """The usual columns, with a few rows to type over."""
    headings, *rows = (line.split("|") for line in _TEMPLATES[system].split("\n"))
    return _spreadsheet(
        [headings, *((row + [""] * len(headings))[: len(headings)] for row in rows)], format
    )


def _spreadsheet(rows: list[list[str]], format: str) -> bytes:
    rows = [[_UNWRITABLE.sub(" ", cell) for cell in row] for row in rows]
    if format not in FORMATS:
        raise Malformed(f"A roster is saved as {listed(FORMATS, 'or')}, not '{format}'.")
    if format in ("csv", "tsv"):
        return text_spreadsheet(rows, "," if format == "csv" else "\t")
    return (xlsx_bytes if format == "xlsx" else ods_bytes)("Roster", typed_cells(rows))


def _wide_columns_last(heading: str) -> tuple[str, int]:
    numbered = re.match(r"(weapon|matrix) ([0-9]+)", heading)
    return (numbered[1], int(numbered[2])) if numbered else ("", 0)


def _cells(game: AnyGame, sheet: Spec, spellings: dict[str, str]) -> dict[str, str]:
    """`spellings` holds the skills' headings so far, by the form in which headings are compared."""
    cells: dict[str, Any] = {}
    for key, value in sheet.items():
        if (
            key == "skills"
            and value
            and all(spellings.setdefault(heading_key(name), name) == name for name in value)
        ):
            cells |= {_skill_heading(game, name): total for name, total in value.items()}
        elif key == "aptitudes" and value:
            cells |= {name.upper(): total for name, total in value.items()}
        elif key == "armor" and isinstance(value, str):  # a spreadsheet would make 6/6 a date
            cells |= zip(("armor energy", "armor kinetic"), value.split("/"), strict=True)
        elif key in ("armor", "tactics") and isinstance(value, dict) and value:
            cells |= {f"{key} {part}".replace("_", " "): stated for part, stated in value.items()}
        elif key in ("weapons", "matrices") and value:
            for number, item in enumerate(value, 1):
                prefix = f"{'weapon' if key == 'weapons' else 'matrix'} {number}"
                cells |= {
                    f"{prefix} {part}".replace("_", " "): stated for part, stated in item.items()
                }
        else:
            cells[key.replace("_", " ")] = value
    return {
        key: value if isinstance(value, str) else inline_yaml(value) for key, value in cells.items()
    }


def _skill_heading(game: AnyGame, name: str) -> str:
    with suppress(Refusal):
        if meaning(game, name) == ("skills", name):
            return name
    return f"skill: {name}"
