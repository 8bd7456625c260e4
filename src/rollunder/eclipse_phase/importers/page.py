"""Finds the stat blocks in a page copied from a PDF: each one's name, cells and paragraphs."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.core.names import fold, plain_dashes

_HEADING = r"(?:COG|COO|INIT|INI|INT|REF|SAV|SOM|WIL|MOX|SPD|LUC|TT|IR|DUR|WT|DR)\b"
_VALUE = r"(?:(?:\+ ?|-)?[0-9]{1,6}\*?|-+|\+|N/?A\b)(?: ?\( ?[0-9]{1,6}(?: ?\))?)?"
_TOKEN = re.compile(rf"(?<![\w/])(?:(?P<heading>{_HEADING})|{_VALUE}(?![\w/%]))", re.IGNORECASE)
_BETWEEN = " :|,;*"
_START = re.compile(r"\bCOG\b[\s:|,;*()+\-0-9]{1,200}COO\b", re.IGNORECASE)
# Some readers drop a modifier's digits onto the next line: '+ (30)', then '10'.
_DROPPED_DIGITS = re.compile(r"\+ (\([0-9]+\)) *\n *[0-9]{1,2}(?![0-9]| ?\()")
_RULED_LINE = re.compile(r"\|?(?: ?:?-{3,}:? ?\|){2,}(?: ?:?-{3,}:?)?")
_LABELS = (
    "movement rate|mobility systems?|movement|(?:active |knowledge |typical )?skills|"
    "(?:additional )?implants|ware|enhancements|augmentations|(?:common |ego |morph )?traits|"
    "notes?|(?:typical )?weapons|attacks?|armou?r|gear|equipment|morph|software|"
    "(?:suggested |psi )?sleights|psi-(?:chi|gamma|epsilon)|speed modifier|reputation|rep|"
    "roleplaying|appearance|motivations?|faction|background|stress test|numbers|tactics|"
    "aptitude maximum|(?:dis)?advantages"
)
_LABEL = re.compile(rf"(?<![\w(])({_LABELS}) ?:", re.IGNORECASE)
_LABEL_ALONE = re.compile(rf"({_LABELS})", re.IGNORECASE)
_WEAPON_LINE = re.compile(r"(?<![\w-])(?:melee|ranged) (?=[A-Z])|^(?:Melee|Ranged|MELEE|RANGED):")
_SMALL_WORDS = ("of", "the", "and", "a", "de", "van", "von", "in")
_NEXT_BLOCK = "COG"
_STRAY_LINES = 12  # of another column, that may come between a block's rows
_LINES_IN_REACH = 150
_LONGEST_LINE = 5_000
_WIDEST_PAGE = 200


@dataclass
class Block:
    line: int
    name: str = ""
    groups: list[tuple[list[str], list[str]]] = field(default_factory=list)  # headings, values
    fields: list[tuple[str, str]] = field(default_factory=list)  # folded label, text


def has_blocks(text: str) -> bool:
    return _START.search(plain_dashes(text)) is not None


def blocks_in(text: str) -> list[Block]:
    tidy = plain_dashes(unicodedata.normalize("NFKC", text.replace("\u00ad\n", "-\n")))
    tidy = tidy.replace("\u00ad", "").replace("**", "")
    numbered = [
        (at, line[:_LONGEST_LINE].expandtabs(4)) for at, line in enumerate(tidy.split("\n"), 1)
    ]
    if any(len(line) > _LONGEST_LINE for line in tidy.split("\n")):
        numbered = _rewrapped(tidy)
    numbered = _one_column(numbered)
    joined = "\n".join(line for _, line in numbered)
    starts = [
        match.start()
        for match, _ in zip(_START.finditer(joined), range(limits.FIGHTERS + 1), strict=False)
    ]
    if len(starts) > limits.FIGHTERS:
        raise Malformed(f"It is past the limit of {limits.FIGHTERS} fighters.")
    edges = [0, *starts, len(joined)]
    before = joined[: edges[1]].split("\n")
    blocks, row = [], len(before) - 1
    for start, end in zip(starts, edges[2:], strict=True):
        block = Block(numbered[row][0])
        block.name, head = _title(before[-_LINES_IN_REACH:])
        block.fields = [pair for pair in _fields(head)[0] if pair[0] == "morph"]
        row += joined.count("\n", start, end)
        lines = _DROPPED_DIGITS.sub(r"+0 \1 ", joined[start:end]).split("\n")
        after = _cells(block, lines)
        fields, used = _fields([*after, _NEXT_BLOCK] if end < len(joined) else after)
        before = after[used:]
        block.fields += fields
        blocks.append(block)
    return blocks


def _rewrapped(text: str) -> list[tuple[int, str]]:
    """A page pasted as one line is broken at its labels, so that no line is too long to search."""
    return [
        (at, piece[start : start + _LONGEST_LINE])
        for at, line in enumerate(text.split("\n"), 1)
        for piece in re.split(r" (?=COG |INIT |[A-Z][a-z]{2,12}: )", line)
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
        elif (
            "DUR" in seen and (not waiting or _LABEL.match(line.strip()))
        ) or strays > _STRAY_LINES:
            break
        else:
            strays += 1
            continue
        rest = [tail, *lines[at + 1 :]]
        if _LABEL.search(tail) and "DUR" in seen:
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
        if _LABEL.search(lead):
            break
        alone = not lead.strip(_BETWEEN) and (
            not tail.strip(_BETWEEN + ".") or _LABEL.match(tail.strip())
        )
        if alone or len(run) >= 4:
            return run, tail.strip(_BETWEEN)
    return [], line


def _take(block: Block, tokens: list[re.Match[str]]) -> None:
    for token in tokens:
        if token["heading"]:
            if not block.groups or block.groups[-1][1]:
                block.groups.append(([], []))
            block.groups[-1][0].append(_heading(token[0]))
        elif block.groups:
            block.groups[-1][1].append(token[0])


def _is_capitals(line: str) -> bool:
    return (
        _could_be_title(line)
        and line.partition("(")[0].isupper()
        and sum(map(str.isalpha, line)) > 1
    )


def _is_title_case(line: str) -> bool:
    words = [word for word in line.partition("(")[0].split() if word not in _SMALL_WORDS]
    return _could_be_title(line) and all(not word.lstrip("“\"'‘")[:1].islower() for word in words)


def _could_be_title(line: str) -> bool:
    return (
        0 < len(line.split()) <= 7
        and len(line) <= limits.NAME_LENGTH - 10
        and any(map(str.isalpha, line))
        and line.count("(") == line.count(")")
        and not re.search(r"[.,;!?-]$|[,:/+]|\b(?:DV|AP)\b|^\(|^GAME INFORMATION$", line)
        and not _LABEL_ALONE.fullmatch(line)
    )


def _title(before: list[str]) -> tuple[str, list[str]]:
    """The nearest heading above a block, and the lines between them."""
    lines = [" ".join(line.split()).strip("#| ") for line in before]
    for at in reversed(range(len(lines))):
        line = re.sub(r"(?i)^name ?: ?", "", lines[at])
        above = lines[at - 1] if at else ""
        if _is_capitals(line) or (_is_title_case(line) and not _is_open(above)):
            is_subtitle = (
                not _is_capitals(line) and _is_capitals(above) and "morph" not in line.lower()
            )
            return (above if is_subtitle else line), lines[at + 1 :]
        run_in = re.match(r"([A-Z][A-Z' -]{3,60}(?: \([A-Z]+\))?) [A-Z][a-z]+ ", line)
        if run_in and (not above or len(line) > 120):
            return run_in[1], lines[at:]
    first = next((line for line in lines if line), "")
    return (first if _could_be_title(first) else ""), lines


def _is_open(text: str) -> bool:
    return text.endswith((",", "-", ":", "+", ";")) or text.count("(") > text.count(")")


def _fields(lines: list[str]) -> tuple[list[tuple[str, str]], int]:
    """The labelled paragraphs at the head of these lines, and how many lines they take."""
    paragraphs: list[str] = []
    used, indent, running, hanging = 0, 0, False, False
    for at, raw in enumerate(lines[:_LINES_IN_REACH]):
        line = " ".join(raw.split())
        line = (
            f"{line}:"
            if _LABEL_ALONE.fullmatch(line) and not (running and _is_open(paragraphs[-1]))
            else line
        )
        is_open = bool(paragraphs) and running and _is_open(paragraphs[-1])
        if line == _NEXT_BLOCK:
            break
        if not line or (
            line.isdigit()
            and len(line) == 3
            and not is_open
            and paragraphs[-1:]
            and paragraphs[-1][-1] in "0123456789)."
        ):
            running = is_open
        elif (
            _LABEL.match(line)
            or _WEAPON_LINE.match(line)
            or (not running and _LABEL.search(line) and at == 0)
        ):
            if line.lower().startswith("morph") and any(
                _is_title_case(above.strip()) for above in lines[used:at]
            ):
                break
            paragraphs.append(line)
            used, running, indent = at + 1, True, len(raw) - len(raw.lstrip())
        elif not is_open and (
            _is_capitals(line)
            or (paragraphs and _begins_next(line, lines[at + 1 : at + 4], running))
        ):
            break
        elif running and (is_open or not hanging or len(raw) - len(raw.lstrip()) > indent):
            hanging = hanging or len(raw) - len(raw.lstrip()) > indent
            paragraphs[-1] = _continued(paragraphs[-1], line)
            used = at + 1
        else:
            running = False
    return [pair for paragraph in paragraphs for pair in _split(paragraph)], used


def _begins_next(line: str, following: list[str], running: bool) -> bool:
    """A title in ordinary capitals, as against the last words of a list."""
    if not _is_title_case(line) or (running and line[-1].isdigit()):
        return False
    if not running or re.search(r"(?i)\((?:bio|synth|info)morphs?\)$", line):
        return True
    after = next((text.strip() for text in following if text.strip()), "")
    return (
        after == _NEXT_BLOCK
        or after.lower().startswith("morph")
        or len(re.findall(r" [a-z]+", after)) > 4
    )


def _continued(text: str, line: str) -> str:
    if not text.endswith("-"):
        return f"{text} {line}"
    is_broken_word = text[-2:-1].isalpha() and line[0].islower()
    return text[:-1] + line if is_broken_word else text + line


def _split(paragraph: str) -> list[tuple[str, str]]:
    """One paragraph may hold several fields. A label inside brackets begins none."""
    text = _WEAPON_LINE.sub("Attacks: ", re.sub(r"(?<=[a-z])- (?=[a-z])", "", paragraph[:20_000]))
    labels: list[re.Match[str]] = []
    depth = last = 0
    for label in _LABEL.finditer(text):
        depth = max(
            0, depth + text.count("(", last, label.start()) - text.count(")", last, label.start())
        )
        last = label.start()
        if not depth and (not labels or label[1][0].isupper()) and not _ends_a_name(text, label):
            labels.append(label)
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return [
        (fold(label[1]), text[label.end() : end].strip(" .■"))
        for label, end in zip(labels, ends, strict=False)
    ]


def _ends_a_name(text: str, label: re.Match[str]) -> bool:
    """As in 'Exotic Ranged Attack: Spit 40' and 'Light Body Armor: 10/10'."""
    return (
        re.search(
            r"(?i)\b(?:ranged|melee|body|combat|carapace) $",
            text[max(0, label.start() - 10) : label.start()],
        )
        is not None
    )
