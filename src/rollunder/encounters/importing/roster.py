"""A spreadsheet with a row for each fighter."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from rollunder.core import limits
from rollunder.core.errors import Invalid, Malformed, Refusal, located
from rollunder.core.game import AnyGame, Catalog, KeyPath, Spec
from rollunder.core.names import fold, listed
from rollunder.encounters.importing.columns import meaning, rows_of, system_of
from rollunder.formats.cells import cell_value, is_blank
from rollunder.formats.importers import DERIVED, UNUSED, Reading, Rows
from rollunder.formats.schema import FLAGS
from rollunder.formats.sheet_filling import SEPARATOR, items_of
from rollunder.formats.spreadsheet import Page, Row, heading_key
from rollunder.games.registry import game_named

_WORDS_ONLY = re.compile(r"[^0-9]*|.*[^\W\d]{3}.*", re.DOTALL)
_PAIR = re.compile(r"(.+?)[ :=]+([0-9]+)|(.+?) ?[:=] ?(.+)")
_SUM = re.compile(
    r"(?:(?:grand|sub|party|side)[ -]?)?(?:totals?|sum|averages?|avg\.?|mean)"
    r"(?: ?\(.*\)| (?:for|of) .+| party| side| all)?:?|.+ totals?:?"
)
_EXAMPLES = {"skills": "fray 50", "aptitudes": "REF 20", "tactics": "target: nearest"}


def roster_game(pages: list[Page], system: str | None) -> AnyGame:
    """The game that `system` or a column names, or else the one that the headings suggest."""
    stated = {
        game_named(cell).name
        for page in pages
        for row in page.rows[: limits.FIGHTERS]
        for heading, cell in row.cells.items()
        if heading_key(heading) in ("system", "game")
    } | ({system} if system else set())
    if len(stated) > 1:
        raise Malformed(
            f"It is asked to be of {listed(sorted(stated))}. An encounter is of one game."
        )
    headings = [heading for page in pages for heading in page.headings]
    return game_named(stated.pop() if stated else system_of(headings))


def read_roster(pages: list[Page], game: AnyGame, file: str, catalog: Catalog) -> list[Reading]:
    if sum(len(page.rows) for page in pages) > limits.FIGHTERS * 2:
        raise Malformed(f"It is past the limit of {limits.FIGHTERS} fighters.")
    readings = []
    for page in pages:
        with located(file, page.line):
            columns = _columns(page, game)
        side = page.title if len(pages) > 1 else None
        for row in page.rows:
            with located(file, row.line):
                readings.append(reading := _read_row(row, columns, rows_of(game.name)))
            _drop_unknown_weapons(reading, game, catalog)
            if reading.sheet and reading.side is None and side and ("side",) in columns.values():
                reading.assumed.append(f"It names no side, so it is on {side}, like the row above.")
            side = reading.side = reading.side or side
        if page.skipped:
            readings.append(Reading(page.title or "The sheet", unused=page.skipped))
    return readings


def _columns(page: Page, game: AnyGame) -> dict[str, KeyPath]:
    columns: dict[str, KeyPath] = {}
    for heading in page.headings:
        path = meaning(game, heading)
        twin = next((other for other in columns if columns[other] == path), None)
        if twin and path not in (DERIVED, UNUSED):
            raise Malformed(f"The columns '{twin}' and '{heading}' mean the same. Keep one.")
        columns[heading] = path
    rows_of(game.name).settle_columns(columns)
    return columns


def _read_row(row: Row, columns: dict[str, KeyPath], rows: Rows) -> Reading:
    cells = {columns[heading]: cell for heading, cell in row.cells.items()}
    name = cells.get(("name",)) or cells.get(("stock",), "")
    if not name or (cells.keys() == {("name",)} and len(columns) > 1):
        text, lacking = ", ".join(row.cells.values())[:100], "figures" if name else "name"
        return Reading(f"Line {row.line}", unused=[f"'{text}' is no fighter: it has no {lacking}."])
    if _SUM.fullmatch(fold(name)) and not cells.keys() & {("stock",), ("morph",), ("race",)}:
        return Reading(f"Line {row.line}", unused=[f"'{name}' is taken for a sum, not a fighter."])
    reading = Reading(name, line=row.line, side=cells.get(("side",)))
    values: dict[KeyPath, Any] = {}
    for heading, cell in row.cells.items():
        path = columns[heading]
        blank = is_blank(cell) and path[-1] not in ("name", "notes")
        if blank or path in (("side",), ("system",)):
            continue
        if path in (DERIVED, UNUSED):
            reading.unused.append(f"{heading} {cell}: {path[0]}.")
        elif (value := rows.read_cell(reading, path, cell)) is not None:
            values[path] = value
        elif len(path) == 2 and path[0] == "skills" and _WORDS_ONLY.fullmatch(cell):
            reading.unused.append(
                f"{heading}: '{cell[:100]}' is under no key, and is no skill's figure."
            )
        else:
            values[_placed(path, cell)] = _value(reading, path, cell)
    reading.sheet = _nested(values, rows)
    rows.tidy(reading, list(row.cells))
    return reading


def _drop_unknown_weapons(reading: Reading, game: AnyGame, catalog: Catalog) -> None:
    """The fighter comes without them. Any other fault is left for the check of its sheet."""
    if "weapons" not in reading.sheet:
        return
    with suppress(Refusal):
        known = []
        weapons = items_of(reading.sheet["weapons"], catalog, "weapons")
        for weapon in weapons:
            try:
                game.expand(reading.sheet | {"weapons": [weapon]}, catalog)
                known.append(weapon)
            except Invalid as fault:
                if "is not in the catalog's weapons" not in fault.cause:
                    known.append(weapon)
                else:
                    reading.unused.append(f"A weapon is left out: {fault.cause}")
        if known != weapons:
            reading.sheet["weapons"] = known


def _placed(path: KeyPath, cell: str) -> KeyPath:
    """Under `damage`, a number is damage taken, and dice are the weapon's."""
    is_dice = re.search(r"(?i)d[0-9]|[0-9][-–—][0-9]", cell)
    return ("weapons", 0, "damage") if path == ("damage",) and is_dice else path


def _value(reading: Reading, path: KeyPath, cell: str) -> Any:
    is_skill = len(path) > 1 and path[0] == "skills"
    key = "skill" if is_skill else "at" if path[0] == "at" else str(path[-1])
    value, assumed = cell_value(key, cell)
    if assumed:
        reading.assumed.append(f"{assumed.rstrip('.')}.")
    if path == ("player",) and fold(cell) not in FLAGS:
        reading.assumed.append(
            f"'{cell}' under 'player' is its player's name, so it is a player's."
        )
        return True
    if path == ("tactics",) and fold(cell) in ("best", "weakest", "nearest"):
        return {"target": cell}
    if len(path) == 1 and key in _EXAMPLES and isinstance(value, str):
        return dict(_pair(key, part) for part in re.split(r"[,;\n]", value) if part.strip())
    return value


def _pair(key: str, text: str) -> tuple[str, str]:
    match = _PAIR.fullmatch(text.strip()[:200])
    if match is None:
        cause = f"'{text.strip()[:50]}' should be a name and a value, like {_EXAMPLES[key]}."
        raise Malformed(f"{key}: {cause}")
    return match[1] or match[3], match[2] or match[4]


def _nested(values: dict[KeyPath, Any], rows: Rows) -> Spec:
    """A sheet, from values that are keyed by their paths in it."""
    sheet: Spec = {str(path[0]): value for path, value in values.items() if len(path) == 1}
    parts: dict[str, dict[Any, Any]] = {}
    for path, value in values.items():
        if len(path) == 2:
            parts.setdefault(str(path[0]), {})[path[1]] = value
        elif len(path) == 3:
            parts.setdefault(str(path[0]), {}).setdefault(path[1], {})[path[2]] = value
    for key, stated in parts.items():
        sheet[key] = _combined(key, sheet.get(key), stated, rows)
    return sheet


def _combined(key: str, whole: Any, parts: dict[Any, Any], rows: Rows) -> Any:
    """Join the column for a whole key, such as `armor`, with those for its parts."""
    if key in rows.lists.values():
        items = [
            item if len(item) > 1 else item.get("name", item) for _, item in sorted(parts.items())
        ]
        if isinstance(whole, str) and isinstance(items[0], dict) and "name" not in items[0]:
            return [{"name": whole} | items[0], *items[1:]]
        names = SEPARATOR.split(whole) if isinstance(whole, str) else whole
        return [*(name.strip() if isinstance(name, str) else name for name in names or []), *items]
    if key == "at" and whole is None:
        if len(parts) < 2:
            raise Malformed("A place needs both x and y.")
        return [parts[0], parts[1]]
    if key in rows.tables and isinstance(whole, str):
        whole = {"name": whole}
    if not isinstance(whole, dict | None):
        raise Malformed(f"'{key}' is given both whole and in parts. Keep one.")
    return (whole or {}) | parts
