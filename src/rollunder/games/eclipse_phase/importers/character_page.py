"""Finds the core book's ready-made characters in text that has kept a page's columns."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import islice

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.core.names import fold, plain_dashes
from rollunder.games.eclipse_phase.importers.paragraphs import continued

MARK = r"Morph\s{1,9}Bonus"
_ROW = r"((?:\s{1,99}[+-]?[0-9]{1,2}\b){0,9})"
_APTITUDES = re.compile(
    rf"\bCOG((?:\s{{1,99}}[A-Z]{{3}}){{6}})\s{{1,400}}Base{_ROW}"
    rf"\s{{1,400}}{MARK}{_ROW}\s{{1,400}}Total{_ROW}",
    re.IGNORECASE,
)
_HEADING = re.compile(r"\b(?:MOX|TT|LUC|IR|WT|DUR|DR|INIT|SPD)\b")
_CELL = re.compile(r"[0-9]{1,3}(?: ?\([0-9]{1,3}\))?|-+")
_FIGURE = r"([0-9]{1,3})(?: ?\(([0-9]{1,3})\))?"
_SKILL_CELLS = rf"(?:COG|COO|INT|REF|SAV|SOM|WIL) +{_FIGURE}(?: +[+-]?[0-9]{{1,2}})? +{_FIGURE}"
_SKILL = re.compile(rf"(?<= ){_SKILL_CELLS}(?![\w/,]| [a-z])")
_ONE_TO_A_LINE = re.compile(r"\n(?=(?:COG|COO|INT|REF|SAV|SOM|WIL|[0-9() +]{1,12})\n)")
_LINKED = re.compile(r"\b(?:COG|COO|INT|REF|SAV|SOM|WIL) +[0-9]")
_RUN = re.compile(r"[^\s■]+(?: [^\s■]+)*(?: ?■)?|■")
_LABEL = re.compile(
    r"(Background|Faction|Morph|Motivations|Ego|Armou?r|Primary Weapon|Starting Credit|Implants|"
    r"Enhancements|Gear|Advantages|Disadvantages|Psi-Chi|Psi-Gamma): ?(.*)"
)
_TITLE = re.compile(r"TRAITS|REP|EQUIPMENT|SLEIGHTS")
_REP = re.compile(r"(?<!\S)([@a-z]-rep): +([0-9]{1,3})\b")
_ONE_LINE = ("background", "faction", "morph", "starting credit")
_PAGE_LINES = 400
_WIDEST = 600
_HANGING = range(-1, 7)  # how far a paragraph's later lines are from its label's column
_LONGEST_GAP = 5  # lines, which the other columns have to themselves


@dataclass
class SkillRow:
    name: str
    base: int
    total: int
    second: int | None  # in brackets after the total


@dataclass
class CharacterPage:
    name: str
    line: int
    headings: list[str]
    base: list[int]
    total: list[int]
    stats: dict[str, str] = field(default_factory=dict)
    skills: list[SkillRow] = field(default_factory=list)
    paragraphs: dict[str, str] = field(default_factory=dict)
    cut_off: dict[str, str] = field(default_factory=dict)  # those that lack their end
    scraps: list[str] = field(
        default_factory=list
    )  # at the left edge, of lines that lack their start
    unread: list[str] = field(default_factory=list)  # rows among the skills
    has_stops: bool = True  # a square ends each paragraph
    reputations: dict[str, int] = field(default_factory=dict)


def has_character_page(text: str) -> bool:
    return _APTITUDES.search(text) is not None


def character_pages(text: str) -> tuple[list[CharacterPage], str]:
    """The characters, and the text with their lines left empty."""
    text = plain_dashes(unicodedata.normalize("NFKC", text)).expandtabs(4)
    text = re.sub("[•▪◼∎\ue000-\uf8ff]", "■", text)  # readers differ over the font's square
    tables = list(islice(_APTITUDES.finditer(text), limits.FIGHTERS + 1))
    if len(tables) > limits.FIGHTERS:
        raise Malformed(f"It is past the limit of {limits.FIGHTERS} fighters.")
    lines, pages, row, place = text.split("\n"), [], 0, 0
    for table in tables:
        row, place = row + text.count("\n", place, table.start()), table.start()
        lead = text[max(0, place - _WIDEST) : place].rpartition("\n")[2]
        first, name = _title(lines, row, lead)
        base, total = ([int(word) for word in table[at].split()] for at in (2, 4))
        page = CharacterPage(name, row + 1, ["COG", *table[1].upper().split()], base, total)
        below = row + table[0].count("\n") + 1
        end = below + _read_below(page, _rest_of_page(lines[below : below + _PAGE_LINES]))
        lines[first:end] = [""] * len(lines[first:end])
        pages.append(page)
    return pages, "\n".join(lines)


def _title(lines: list[str], row: int, lead: str) -> tuple[int, str]:
    """The capitals above the table, and the line on which they begin."""
    words, first = lead.replace("APTITUDES", " ").split(), row
    for at in range(row - 1, max(-1, row - 7), -1):
        line = lines[at][:_WIDEST]
        if line.strip() and not line.isupper():
            break
        more = line.replace("APTITUDES", " ").split()
        if words and (not line.strip() or len(words) > 1):
            break
        words, first = more + words, at
    return first, " ".join(words)[: limits.NAME_LENGTH]


def _rest_of_page(lines: list[str]) -> list[str]:
    text = "\n".join(line[:_WIDEST] for line in lines)
    return re.split(r"\f|\bCOG\s+COO\b", text, maxsplit=1)[0].split("\n")


def _read_below(page: CharacterPage, lines: list[str]) -> int:
    """Gives how many of the lines are the character's."""
    used = max((at + 1 for at, line in enumerate(lines) if _is_of_a_sheet(line)), default=0)
    page.stats = _stats(lines)
    if not any(map(_SKILL.search, lines)):
        lines = _ONE_TO_A_LINE.sub("  ", "\n".join([*lines, ""])).split("\n")
    beside = [_without_skill(page, line) for line in lines]
    page.reputations = {name: int(score) for name, score in _REP.findall("\n".join(beside))}
    _read_paragraphs(page, beside)
    return used


def _is_of_a_sheet(line: str) -> bool:
    return "■" in line or bool(_SKILL.search(line) or _HEADING.search(line))


def _stats(lines: list[str]) -> dict[str, str]:
    """The headings may be staggered over several lines, so their columns give the order."""
    headings: list[tuple[int, str]] = []
    cells: list[tuple[int, str]] = []
    for line in lines:
        if re.search(r"\b(?:SKILLS|APT)\b", line) or (cells and len(cells) >= len(headings)):
            break
        headings += [(match.start(), match[0]) for match in _HEADING.finditer(line)]
        cells += [(match.start(), match[0]) for match in _CELL.finditer(line) if headings]
    if len(cells) != len(headings):
        return {}
    if sum(column == 0 for column, _ in headings) < 2:
        headings, cells = sorted(headings), sorted(cells)
    return {heading: cell for (_, heading), (_, cell) in zip(headings, cells, strict=True)}


def _without_skill(page: CharacterPage, line: str) -> str:
    """Takes a line's row of the table of skills, and leaves what stands beside it in place."""
    row = _SKILL.search(line)
    names = list(_RUN.finditer(line[: row.start()])) if row else []
    if not (row and names):
        if _LINKED.search(line):
            page.unread.append(" ".join(line.split())[:100])
        return line
    second = int(row[4]) if row[4] else None
    page.skills.append(SkillRow(names[-1][0], int(row[1]), int(row[3]), second))
    return line[: names[-1].start()].ljust(row.end()) + line[row.end() :]


def _read_paragraphs(page: CharacterPage, lines: list[str]) -> None:
    rows = [{run.start(): run[0] for run in _RUN.finditer(line)} for line in lines]
    page.has_stops = any("■" in line for line in lines)
    in_traits = False
    for at, runs in enumerate(rows):
        for column, run in list(runs.items()):
            in_traits = in_traits or run == "TRAITS"
            if match := _LABEL.fullmatch(run):
                label = fold(match[1]).replace("armour", "armor")
                label = f"{label} traits" if in_traits and label in ("ego", "morph") else label
                text = match[2] if label in _ONE_LINE else _run_on(match[2], column, rows[at + 1 :])
                is_whole = "■" in text or not page.has_stops or label in _ONE_LINE[:3]
                (page.paragraphs if is_whole else page.cut_off).setdefault(label, text.strip(" ■"))
            elif column < 2 and run.strip("■ ") and len(run) < 20:
                page.scraps.append(run.strip("■ "))


def _run_on(text: str, column: int, rows: list[dict[int, str]]) -> str:
    """A paragraph, down to the square that ends it. Its lines are taken out of `rows`."""
    gap = 0
    for runs in rows:
        place = next((start for start in runs if start - column in _HANGING), None)
        gap = gap + 1 if place is None else 0
        # The next paragraph may begin a little to the left, and hang into this one's column.
        near = (run for start, run in runs.items() if abs(start - column) < _HANGING.stop)
        has_ended = any(_LABEL.match(run) or _TITLE.fullmatch(run) for run in near)
        if "■" in text or gap > _LONGEST_GAP or has_ended:
            break
        if place is not None:
            text = continued(text, runs.pop(place))
    return text
