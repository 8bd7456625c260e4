"""The process that `pdf.py` starts: a PDF in, and as JSON its pages' text or a fault's name out."""

from __future__ import annotations

import json
import re
import sys
from contextlib import closing, suppress
from ctypes import c_double
from dataclasses import dataclass

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from rollunder.core import limits

_MOST_MEMORY = 1_500_000_000
_SAME_LINE = 2.0  # points between baselines
_GUTTER = 0.7  # of a letter's height: any wider gap is no space between words
_WIDEST = 600  # characters
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)


@dataclass
class _Run:
    """Words that stand together on a line."""

    left: float
    right: float
    baseline: float
    text: str


def pages_of(data: bytes, laid_out: str) -> list[str] | str:
    pages: list[str] = []
    room = limits.PDF_TEXT
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            if len(document) > limits.PDF_PAGES:
                return "long"
            for page in document:
                with closing(page), closing(page.get_textpage()) as letters:
                    text = letters.get_text_range()
                    if laid_out and re.search(laid_out, text):
                        text = _in_columns(_runs(letters))
                if (room := room - len(text)) < 0:
                    return "long"
                pages.append(text)
    except pdfium.PdfiumError as error:
        return "locked" if error.err_code in _LOCKED else "damaged"
    return pages


def _runs(letters: pdfium.PdfTextPage) -> list[_Run]:
    runs: list[_Run] = []
    space, x, y = "", c_double(), c_double()
    for at in range(letters.count_chars()):
        letter = chr(min(pdfium.raw.FPDFText_GetUnicode(letters, at), sys.maxunicode))
        if letter.isspace():
            space = " "
            continue
        letter = "-" if letter in "\x02\ufffe" else letter
        left, bottom, right, top = letters.get_charbox(at, loose=True)
        pdfium.raw.FPDFText_GetCharOrigin(letters, at, x, y)
        last, height = runs[-1] if runs else None, top - bottom
        if (
            last
            and abs(y.value - last.baseline) < _SAME_LINE
            and -height < left - last.right < height * _GUTTER
        ):
            last.text, last.right = last.text + space + letter, right
        else:
            runs.append(_Run(left, right, y.value, letter))
        space = ""
    return runs


def _in_columns(runs: list[_Run]) -> str:
    """The page as a typewriter would set it, with letters so narrow that every run fits."""
    widths = [(run.right - run.left) / len(run.text) for run in runs if len(run.text) > 7]
    narrowest = max(min(widths, default=4), 1.5)
    lines: list[list[_Run]] = []
    for run in sorted(runs, key=lambda run: -run.baseline):
        if not lines or lines[-1][0].baseline - run.baseline >= _SAME_LINE:
            lines.append([])
        lines[-1].append(run)
    typed = []
    for line in lines:
        text = ""
        for run in sorted(line, key=lambda run: run.left):
            column = round(min(_WIDEST, max(0, run.left / narrowest)))
            text = (text + "  " if text else "").ljust(column) + run.text
        typed.append(text)
    return "\n".join(typed)


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    json.dump(pages_of(sys.stdin.buffer.read(), sys.argv[1]), sys.stdout)
