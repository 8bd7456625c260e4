"""Finds the stat blocks in a page copied from a PDF: each one's name, cells and paragraphs."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import islice, pairwise

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.core.names import plain_dashes
from rollunder.games.eclipse_phase.importers.cards import card_in
from rollunder.games.eclipse_phase.importers.paragraphs import LABEL, Fields, fields_in, title_above

_HEADING = r"(?:COG|COO|INIT|INI|INT|REF|SAV|SOM|WIL|MOX|SPD|LUC|TT|IR|DUR|WT|DR)\b"
_VALUE = r"(?:(?:\+ ?|-)?[0-9]{1,6}\*?|-+|\+|N/?A\b)(?: ?\( ?[0-9]{1,6}(?: ?\))?)?"
_TOKEN = re.compile(rf"(?<![\w/])(?:(?P<heading>{_HEADING})|{_VALUE}(?![\w/%]))", re.IGNORECASE)
_BETWEEN = " :|,;*"
_START = re.compile(r"\bCOG\b[\s:|,;*()+\-0-9]{1,200}COO\b", re.IGNORECASE)
# Some readers drop a modifier's digits onto the next line: '+ (30)', then '10'.
_DROPPED_DIGITS = re.compile(r"\+ (\([0-9]+\)) *\n *[0-9]{1,2}(?![0-9]| ?\()")
_RULED_LINE = re.compile(r"\|?(?: ?:?-{3,}:? ?\|){2,}(?: ?:?-{3,}:?)?")
# In a page that was pasted as one line: a title, the start of a row, or a label.
_BREAKS = re.compile(
    r"(?<![A-Z]) (?=(?:[A-Z][A-Z'-]{1,30} ){0,4}[A-Z][A-Z'-]{3,30} "
    r"(?:\([A-Z]{3,12}\) )?(?:[A-Z] ?[a-z]|COG))"
    r"|(?:(?<=[A-Z'-]{4})|(?<=[A-Z]{3}\))) (?=[A-Z] ?[a-z])| (?=COG +COO|INIT +SPD|Skills:|Notes:)"
)
_STRAY_LINES = 12  # of another column, that may come between a block's rows
_LINES_IN_REACH = 150
_LONGEST_LINE = 5_000
_WIDEST_PAGE = 200
_MOST_TEXT = 3_000_000  # more than a whole rulebook


@dataclass
class Block:
    line: int
    name: str = ""
    groups: list[tuple[list[str], list[str]]] = field(default_factory=list)  # headings, values
    fields: Fields = field(default_factory=list)


def first_row(text: str) -> str | None:
    """The line on which the first row of aptitudes begins."""
    match = _START.search(plain_dashes(text))
    return match and text[text.rfind("\n", 0, match.start()) + 1 :].partition("\n")[0]


def blocks_in(text: str) -> list[Block]:
    numbered = _one_column(_lines(text))
    joined = "\n".join(line for _, line in numbered)
    starts = [match.start() for match in islice(_START.finditer(joined), limits.FIGHTERS + 1)]
    if len(starts) > limits.FIGHTERS:
        raise Malformed(f"It is past the limit of {limits.FIGHTERS} fighters.")
    edges = [*starts, len(joined)]
    before = joined[: edges[0]].split("\n")
    blocks, row = [], len(before) - 1
    for start, end in pairwise(edges):
        block = Block(numbered[row][0])
        row += joined.count("\n", start, end)
        block.name, head = title_above(before[-_LINES_IN_REACH:])
        block.fields = [pair for pair in fields_in(head)[0] if pair[0] == "morph"]
        after = _cells(block, _DROPPED_DIGITS.sub(r"+0 \1 ", joined[start:end]).split("\n"))
        is_near = end < len(joined) and len(after) <= _LINES_IN_REACH
        fields, used = fields_in(after[:_LINES_IN_REACH], block_follows=is_near)
        block.fields += fields
        if card := card_in(before[-_LINES_IN_REACH:], after[: _LINES_IN_REACH * 2]):
            block.name, block.fields, used = card[0] or block.name, card[1], card[2]
        blocks.append(block)
        before = after[used:]
    return blocks


def _lines(text: str) -> list[tuple[int, str]]:
    """The lines with their numbers. One that is too long to search is cut into several."""
    if len(text) > _MOST_TEXT:
        raise Malformed(f"It is past the limit of {_MOST_TEXT:,} characters of stat blocks.")
    tidy = plain_dashes(unicodedata.normalize("NFKC", text.replace("\u00ad\n", "-\n")))
    tidy = tidy.lower() if tidy.isupper() and re.search(r"[A-Z]\.\s", tidy) else tidy  # no titles
    lines = tidy.replace("\u00ad", "").replace("**", "").expandtabs(4).split("\n")
    is_double_spaced = not any(map(str.strip, lines[1::2]))
    return [
        (number, piece[start : start + _LONGEST_LINE])
        for number, line in enumerate(lines, 1)
        if number % 2 or not is_double_spaced
        for piece in (_BREAKS.split(line) if len(line) > _WIDEST_PAGE else [line])
        for start in range(0, len(piece) or 1, _LONGEST_LINE)
    ]


def _one_column(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Columns that were copied side by side are put one after the other."""
    rows = [line for _, line in lines if re.search(r"\bCOG +COO\b|\bINIT +SPD\b", line)]
    filled = [line for _, line in lines if line.strip()]
    if not rows or len(filled) > 2_000:
        return lines
    spans = [
        match.span()
        for row in rows
        for match in re.finditer(r"\b(?:COG|INIT)(?: +(?!COG|INIT)[A-Z]{2,3}\b)+", row)
    ]
    best, most = 0, 2
    for gutter in range(20, min(max(map(len, filled)), _WIDEST_PAGE)):
        crossing = sum(bool(line[gutter - 2 : gutter].strip()) for line in filled)
        if crossing * 20 <= len(filled) and not any(
            start < gutter <= end + 2 for start, end in spans
        ):
            both = sum(bool(line[:gutter].strip() and line[gutter:].strip()) for line in filled)
            if both - crossing >= most:
                best, most = gutter, both - crossing
    if not best:
        return lines
    cuts = [len(line) if line[best - 2 : best].strip() else best for _, line in lines]
    left = [(at, line[:cut].rstrip()) for (at, line), cut in zip(lines, cuts, strict=True)]
    right = [(at, line[cut:]) for (at, line), cut in zip(lines, cuts, strict=True)]
    return left + right


def _cells(block: Block, lines: list[str]) -> list[str]:
    """Reads the rows of headings and values. Gives the lines that follow them."""
    seen: set[str] = set()
    rest, strays = lines, 0
    for at, line in enumerate(lines[:_LINES_IN_REACH]):
        tokens, tail = _run_in(" ".join(line.split()))
        headings = {_heading(token[0]) for token in tokens if token["heading"]}
        waiting = bool(block.groups) and len(block.groups[-1][0]) > len(block.groups[-1][1])
        if re.fullmatch(r"\( ?[0-9]+ ?\)", line.strip()) and block.groups and block.groups[-1][1]:
            block.groups[-1][1][-1] += line.strip()
        elif tokens and not headings & seen and (headings or waiting or "DUR" not in seen):
            seen |= headings
            _take(block, tokens)
        elif not line.strip() or _RULED_LINE.fullmatch(line.strip()):
            continue
        elif strays > _STRAY_LINES or (
            "DUR" in seen and (not waiting or LABEL.match(line.strip()))
        ):
            break
        else:
            strays += 1
            continue
        rest = [tail, *lines[at + 1 :]]
        if LABEL.search(tail) and "DUR" in seen:
            break
    return rest


def _heading(text: str) -> str:
    return "INIT" if text.upper() == "INI" else text.upper()


def _run_in(line: str) -> tuple[list[re.Match[str]], str]:
    """A line's unbroken run of headings and values, and the words after it."""
    if _RULED_LINE.fullmatch(line):
        return [], line
    runs: list[list[re.Match[str]]] = []
    for token in _TOKEN.finditer(line):
        if runs and not line[runs[-1][-1].end() : token.start()].strip(_BETWEEN):
            runs[-1].append(token)
        else:
            runs.append([token])
    for run in runs:
        lead, tail = line[: run[0].start()], line[run[-1].end() :]
        if LABEL.search(lead):
            break
        ends_line = not tail.strip(_BETWEEN + ".") or LABEL.match(tail.strip())
        if (ends_line and not lead.strip(_BETWEEN)) or len(run) >= 4:
            return run, tail.strip(_BETWEEN)
    return [], line


def _take(block: Block, tokens: list[re.Match[str]]) -> None:
    """Add to the block's groups. A heading that follows a value begins a new group."""
    for token in tokens:
        if token["heading"]:
            if not block.groups or block.groups[-1][1]:
                block.groups.append(([], []))
            block.groups[-1][0].append(_heading(token[0]))
        elif block.groups:
            block.groups[-1][1].append(token[0])
