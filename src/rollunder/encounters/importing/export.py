"""An encounter's fighters as a roster that reads back unchanged."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from rollunder.core.errors import Malformed, Refusal
from rollunder.core.game import AnyGame, Spec
from rollunder.core.names import listed
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.importing.columns import meaning, rows_of
from rollunder.formats.spreadsheet import heading_key, text_spreadsheet, typed_cells
from rollunder.formats.workbook import ods_bytes, xlsx_bytes
from rollunder.formats.yaml_file import inline_yaml

FORMATS = ("csv", "tsv", "xlsx", "ods")
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff\ud800-\udfff]")


def export_roster(encounter: Encounter, format: str) -> bytes:
    game = encounter.game
    spellings: dict[str, str] = {}
    rows = [
        {"system": game.name, "side": side, "name": sheet["name"]} | _cells(game, sheet, spellings)
        for side, sheets in encounter.sides.items()
        for sheet in sheets
    ]
    headings = list(dict.fromkeys(key for row in rows for key in row))
    headings.sort(key=lambda heading: _numbered_columns_last(game, heading))
    cells = [[row.get(key, "") for key in headings] for row in rows]
    return _spreadsheet([headings, *cells], format)


def export_template(system: str, format: str) -> bytes:
    """The usual columns, with a few rows to type over."""
    headings, *rows = (line.split("|") for line in rows_of(system).template.split("\n"))
    padded = [[system, *row] + [""] * (len(headings) - len(row)) for row in rows]
    return _spreadsheet([["system", *headings], *padded], format)


def _spreadsheet(rows: list[list[str]], format: str) -> bytes:
    rows = [[_UNWRITABLE.sub(" ", cell) for cell in row] for row in rows]
    if format not in FORMATS:
        raise Malformed(f"A roster is saved as {listed(FORMATS, 'or')}, not '{format}'.")
    if format in ("csv", "tsv"):
        return text_spreadsheet(rows, "," if format == "csv" else "\t")
    return (xlsx_bytes if format == "xlsx" else ods_bytes)("Roster", typed_cells(rows))


def _numbered_columns_last(game: AnyGame, heading: str) -> tuple[str, int]:
    numbered = re.match(f"({'|'.join(rows_of(game.name).lists)}) ([0-9]+)", heading)
    return (numbered[1], int(numbered[2])) if numbered else ("", 0)


def _cells(game: AnyGame, sheet: Spec, spellings: dict[str, str]) -> dict[str, str]:
    """`spellings` holds the skills' headings so far, by the form in which headings are compared."""
    rows = rows_of(game.name)
    cells: dict[str, Any] = {}
    for key, value in sheet.items():
        skills = value if key == "skills" else None
        if skills and all(spellings.setdefault(heading_key(name), name) == name for name in skills):
            cells |= {_skill_heading(game, name): total for name, total in value.items()}
        elif own := rows.write_cells(key, value):
            cells |= own
        elif key in rows.tables and isinstance(value, dict) and value:
            cells |= _parts(key, value)
        elif key in rows.lists.values() and value:
            word = next(word for word in rows.lists if rows.lists[word] == key)
            for number, item in enumerate(value, 1):
                cells |= _parts(f"{word} {number}", item)
        else:
            cells[key.replace("_", " ")] = value
    return {
        key: value if isinstance(value, str) else inline_yaml(value) for key, value in cells.items()
    }


def _parts(heading: str, table: Spec) -> Spec:
    return {f"{heading} {part}".replace("_", " "): stated for part, stated in table.items()}


def _skill_heading(game: AnyGame, name: str) -> str:
    with suppress(Refusal):
        if meaning(game, name) == ("skills", name):
            return name
    return f"skill: {name}"
