"""CSV, TSV, xlsx and ods as rows of text under a header that has a `name` column."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rollunder.core.errors import Malformed, located
from rollunder.core.names import fold
from rollunder.formats.text import decode
from rollunder.formats.workbook import MOST_CELLS, Grid, is_workbook, workbook_pages

NAME_HEADINGS = ("name", "names", "fighter", "character", "character name", "fighter name")
_DELIMITERS = "\t;,|"
_HEADER_WITHIN = 50  # rows
_LONGEST_HEADING = 200
_MOST_COLUMNS = 2_000
# A spreadsheet would run a cell that begins so. An apostrophe before it marks it as text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_SLASHED = re.compile(r"[0-9]+/[0-9]+")  # an apostrophe keeps this from becoming a date
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")


@dataclass
class Row:
    line: int
    cells: dict[str, str]  # heading to text, without the empty ones


@dataclass
class Page:
    title: str
    line: int  # the header's
    headings: list[str]
    rows: list[Row] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # what was passed over, in words


def read_pages(data: bytes, file: str, names: Sequence[str] = NAME_HEADINGS) -> list[Page]:
    """Each page whose header has one of `names`. Raises `Malformed` if none has."""
    with located(file):
        grids = workbook_pages(data) if is_workbook(data) else {"": _text_grid(decode(data), names)}
        pages = {title: _page(title, grid, file, names) for title, grid in grids.items() if grid}
    found = [page for page in pages.values() if page is not None]
    if not found:
        raise Malformed("No row of headings was found. It needs a column headed 'name'.").at(file)
    found[0].skipped += [
        f"The page '{title}' has no column headed 'name'." for title in pages if not pages[title]
    ]
    return found


def has_header(text: str) -> bool:
    return _delimiter(text, NAME_HEADINGS)[1] > 1


def _delimiter(text: str, names: Sequence[str]) -> tuple[str, int]:
    """The delimiter that parts the header into the most headings, and how many those are."""
    best = (",", 0)
    for line in text.lstrip().split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]:
        for delimiter in _DELIMITERS:
            cells = [cell.strip(' "') for cell in line[:50_000].split(delimiter)]
            if _is_header(cells, names) and (filled := sum(map(bool, cells))) > best[1]:
                best = (delimiter, filled)
        if best[1] > 1:
            break
    return best


def _is_header(cells: list[str], names: Sequence[str]) -> bool:
    return any(len(cell) < 40 and bare_heading(cell) in names for cell in cells)


def heading_key(heading: str) -> str:
    return fold(heading[:_LONGEST_HEADING].strip('“”"*:# ').replace(".", " "))


def bare_heading(heading: str) -> str:
    """Without the unit or abbreviation that may follow it, as in 'Damage Value (DV)'."""
    return re.sub(r"(?<=.) ?[(\[].*[)\]]$", "", heading_key(heading)).strip()


def _text_grid(text: str, names: Sequence[str]) -> Grid:
    delimiter = _delimiter(text, names)[0]
    if '"' not in text:  # a word processor has curled the quotes round its cells
        gap = re.escape(delimiter)
        text = re.sub(rf"(?m)(^|{gap}) ?“([^“”\n]{{0,2000}})”(?={gap}|$)", r'\1"\2"', text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    grid, line, size = [], 1, 0
    try:
        for cells in reader:
            size += len(cells) + 1
            if size > MOST_CELLS:
                raise Malformed(f"It is past the limit of {MOST_CELLS:,} cells.")
            grid.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Malformed(f"A quote on line {line} is not closed, or a cell is too long.") from None
    return grid


def _page(title: str, grid: Grid, file: str, names: Sequence[str]) -> Page | None:
    rows = [(line, [_plain(cell) for cell in cells]) for line, cells in grid]
    rows = [(line, cells) for line, cells in rows if any(cells)]
    headers = [
        at for at, (_, cells) in enumerate(rows[:_HEADER_WITHIN]) if _is_header(cells, names)
    ]
    if not headers:
        return None
    # A title may itself be 'Name' or 'Character'; a header has other headings beside it.
    first = next((at for at in headers if sum(map(bool, rows[at][1])) > 1), headers[0])
    line, headings = rows[first]
    page = Page(title, line, [heading for heading in headings if heading])
    _check_headings(page, file)
    for line, cells in islice(rows, first + 1, None):
        if cells != headings:  # a long table may repeat them
            page.rows.append(Row(line, dict(_headed(page, headings, line, cells, file))))
    return page


def _check_headings(page: Page, file: str) -> None:
    if len(page.headings) > _MOST_COLUMNS:
        raise Malformed(f"It is past the limit of {_MOST_COLUMNS:,} columns.").at(file, page.line)
    seen = set()
    for heading in page.headings:
        if heading_key(heading) in seen:
            raise Malformed(f"Two columns are headed '{heading}'.").at(file, page.line)
        seen.add(heading_key(heading))


def _headed(
    page: Page, headings: list[str], line: int, cells: list[str], file: str
) -> Iterator[tuple[str, str]]:
    """A row's filled cells, each with its heading."""
    for column, cell in enumerate(cells):
        if cell and column >= len(headings):
            cause = (
                f"'{cell[:40]}' is past the last heading. Put a cell that holds a comma in quotes."
            )
            raise Malformed(cause).at(file, line)
        if cell and headings[column]:
            yield headings[column], cell
        elif cell:
            page.skipped.append(f"Line {line}: '{cell[:40]}' is in a column with no heading.")


def _plain(cell: str) -> str:
    """A cell without the marks by which a spreadsheet keeps it as text."""
    text = cell.replace("\u200b", "").strip()
    if text.startswith("'") and (_FORMULA.match(text) or _SLASHED.fullmatch(text, 1)):
        return text[1:]
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _not_a_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _WHOLE.fullmatch(cell) else cell


def text_spreadsheet(rows: list[list[str]], delimiter: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([map(_not_a_formula, row) for row in rows])
    return text.getvalue().encode("utf-8-sig")  # Excel knows UTF-8 only by the mark


def typed_cells(rows: list[list[str]]) -> list[list[str | int]]:
    """For a workbook: whole numbers as numbers, all else as text that no editing will run."""
    return [
        [int(cell) if _WHOLE.fullmatch(cell) else _not_a_formula(cell) for cell in row]
        for row in rows
    ]
