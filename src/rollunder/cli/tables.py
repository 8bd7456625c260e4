"""Lines and tables of figures. Rich is slow to load, so a file or a pipe mostly does without."""

from __future__ import annotations

import os
import re
import sys
from typing import NamedTuple

from rollunder.cli.output import console, plain

_GAP = "  "
_ONE_COLUMN_EACH = re.compile("[ -~█-▏]{0,1000}")  # ASCII and the blocks that bars are made of


class Text(NamedTuple):
    words: str
    style: str = ""


def _may_be_styled() -> bool:
    return sys.stdout.isatty() or "FORCE_COLOR" in os.environ or "TTY_COMPATIBLE" in os.environ


def has_blocks() -> bool:
    """Whether the output can carry the characters of a bar."""
    return (sys.stdout.encoding or "utf-8").lower().startswith("utf")


def show_line(text: str = "", style: str | None = None) -> None:
    if _may_be_styled() or "\t" in text:
        console().print(plain(text), style=style, soft_wrap=True)
    else:
        print(plain(text), flush=True)


class Table:
    """Columns hold figures, but for those at the positions in `words`."""

    def __init__(self, *headings: str, words: tuple[int, ...] = (0,), head: bool = True) -> None:
        self._headings, self._words, self._head = headings, words, head
        self._rows: list[tuple[list[Text], str | None]] = []

    def add_row(self, *cells: str | Text, style: str | None = None) -> None:
        texts = [Text(cell) if isinstance(cell, str) else cell for cell in cells]
        self._rows.append((texts + [Text("")] * (len(self._headings) - len(texts)), style))

    def show(self) -> None:
        """With an empty line after it."""
        rows = [list(self._headings)] if self._head else []
        rows += [[cell.words for cell in cells] for cells, _ in self._rows]
        cells = [cell for row in rows for cell in row]
        if _may_be_styled() or not all(map(_ONE_COLUMN_EACH.fullmatch, cells)):
            self._show_with_rich()
            return
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            padded = (
                cell.ljust(widths[at]) if at in self._words else cell.rstrip().rjust(widths[at])
                for at, cell in enumerate(row)
            )
            print(_GAP.join(padded))
        print(flush=True)

    def _show_with_rich(self) -> None:
        from rich import table, text

        drawn = table.Table(box=None, pad_edge=False, show_header=self._head, header_style="dim")
        for at, heading in enumerate(self._headings):
            wordy = at in self._words
            drawn.add_column(
                heading, justify="left" if wordy else "right", no_wrap=not wordy, overflow="fold"
            )
        for cells, style in self._rows:
            drawn.add_row(*(text.Text(*cell) for cell in cells), style=style)
        console().print(drawn, "")
