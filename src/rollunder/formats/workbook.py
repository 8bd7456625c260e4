"""Workbooks (xlsx and ods), read and written."""

from __future__ import annotations

import datetime
import io
import re
import zipfile
from collections.abc import Sequence

from rollunder.core.errors import Malformed

MOST_CELLS = 1_000_000
_MOST_UNPACKED = 60_000_000
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DAMAGED = (
    "This is not a spreadsheet that can be read. It may be cut short, or another kind of file."
)
_XLSX_CELL = re.compile(
    rb"""[<:]c\s[^<>]{0,200}?\br=["']([A-Za-z]+)([0-9]+)["'][^<>]{0,200}(?<!/)>"""
)
_ODS_TAG = re.compile(rb"<table:(table-row|table-cell|covered-table-cell)\b([^<>]*)>")
_ODS_REPEAT = re.compile(rb"""number-(?:rows|columns)-repeated=["']([0-9]+)""")

Grid = list[tuple[int, list[str]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_OFFICE))


def workbook_pages(data: bytes) -> dict[str, Grid]:
    """Each page's rows with their numbers. A date is given as year-month-day."""
    from python_calamine import CalamineWorkbook

    if data.startswith(_OLD_OFFICE):
        raise Malformed("This is an old or password-protected Office file. Save it as xlsx or CSV.")
    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        pages = {
            title: book.get_sheet_by_name(title).to_python(skip_empty_area=False)
            for title in book.sheet_names
        }
    except (Malformed, KeyboardInterrupt):
        raise
    except BaseException:  # a damaged file can raise anything, a Rust panic included
        raise Malformed(_DAMAGED) from None
    return {
        title: [(line, [_text(cell) for cell in row]) for line, row in enumerate(rows, 1)]
        for title, rows in pages.items()
    }


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.10g}"
    if isinstance(cell, datetime.date):
        return cell.isoformat()[:10]
    return str(cell).replace("\r\n", "\n")


def _check_size(data: bytes) -> None:
    """The reader fills the whole rectangle in memory, so one far cell could exhaust it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > _MOST_UNPACKED:
            raise Malformed(f"Unpacked, it is past the limit of {_MOST_UNPACKED // 10**6} MB.")
        area = 0
        for part in parts:
            content = archive.read(part)
            area += _ods_area(content) if part.filename == "content.xml" else _xlsx_area(content)
    if area > MOST_CELLS:
        raise Malformed(f"It is past the limit of {MOST_CELLS:,} cells. Is there a stray far one?")


def _xlsx_area(content: bytes) -> int:
    cells = _XLSX_CELL.findall(content)
    columns, width = {column.upper() for column, _ in cells}, 0
    for letter in max(columns, key=lambda letters: (len(letters), letters), default=b""):
        width = width * 26 + letter - ord("A") + 1
    return width * max((int(row) for _, row in cells), default=0)


def _ods_area(content: bytes) -> int:
    row = column = height = width = 0
    for tag in _ODS_TAG.finditer(content):
        repeat = _ODS_REPEAT.search(tag[2])
        times = int(repeat[1]) if repeat else 1
        if tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value-type" in tag[2]:
                height, width = row, max(width, column)
    return height * width


def xlsx_bytes(title: str, rows: Sequence[Sequence[str | int]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    page = book.worksheets[0]
    page.title, page.freeze_panes = title, "A2"
    for column, heading in enumerate(rows[0], 1):
        dimension = page.column_dimensions[get_column_letter(column)]
        dimension.width = min(40, 3 + max(len(str(row[column - 1])) for row in rows))
        dimension.number_format = "@"  # so that 6/6, typed in later, stays 6/6
        for line, row in enumerate(rows, 1):
            value = row[column - 1]
            cell = page.cell(line, column, None if value == "" else value)
            cell.number_format = "@"
            if isinstance(value, str) and value:
                cell.data_type = "s"
        page.cell(1, column, heading).font = Font(bold=True)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def ods_bytes(title: str, rows: Sequence[Sequence[str | int]]) -> bytes:
    from odfdo import Document, Table

    page = Table(title)
    page.set_values([[None if value == "" else value for value in row] for row in rows])
    book, file = Document("spreadsheet"), io.BytesIO()
    book.body.clear()
    book.body.append(page)
    book.save(file)
    return file.getvalue()
