"""Rows in columns with no borders, for a terminal of any width or a pipe."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from rollunder.cli.output import plain

_GAP = 2
_LEAST_ROOM = 24


def styled(text: str, style: str = "") -> Text:
    return Text(plain(text), style)


class Grid:
    """Only the last cell of a row wraps. Unlike Rich's table, it never cuts a name short."""

    def __init__(self, rows: Iterable[Sequence[str | Text]], indent: int = 0) -> None:
        self._rows = [[c if isinstance(c, Text) else styled(c) for c in row] for row in rows]
        self._indent = indent

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = [max(cell.cell_len for cell in cells) for cells in zip(*self._rows, strict=True)]
        lines = []
        for *cells, last in self._rows:
            line = Text(" " * self._indent)
            for cell, width in zip(cells, widths, strict=False):
                if width:
                    line += cell + " " * (width - cell.cell_len + _GAP)
            margin = line.cell_len
            if options.max_width - margin < min(_LEAST_ROOM, last.cell_len):
                lines.append(line)
                margin = self._indent + 2 * _GAP
                line = Text(" " * margin)
            room = max(options.max_width - margin, 1)
            fits = last.cell_len <= room and "\n" not in last.plain
            for part in [last] if fits else last.wrap(console, room):
                lines.append(line + part)
                line = Text(" " * margin)
        for line in lines:
            line.rstrip()
            yield from line.render(console, end="\n")
