"""The words round a stat block: its title, and its labelled paragraphs."""

from __future__ import annotations

import re
from itertools import pairwise

from rollunder.core import limits
from rollunder.core.names import fold

_LABELS = (
    "movement rate|mobility systems?|movement|(?:active |knowledge |typical )?skills|"
    "(?:additional )?implants|ware|enhancements|augmentations|(?:common |ego |morph )?traits|"
    "notes?|(?:typical )?weapons|attacks?|armou?r|gear|equipment|morph|software|"
    "(?:suggested |psi )?sleights|psi-(?:chi|gamma|epsilon)|speed modifier|reputation|rep|"
    "roleplaying|appearance|motivations?|faction|background|stress test|numbers|tactics|"
    "aptitude maximum|(?:dis)?advantages"
)
LABEL = re.compile(rf"(?<![\w(])({_LABELS}) ?:", re.IGNORECASE)
_LABEL_ALONE = re.compile(_LABELS, re.IGNORECASE)
_WEAPON_LINE = re.compile(r"(?<![\w-])(?:melee|ranged) (?=[A-Z])|^(?:Melee|Ranged|MELEE|RANGED):")
# 'Exotic Ranged Attack: Spit 40' and 'Light Body Armor: 10/10' begin no new field.
_NAME_BEFORE_LABEL = re.compile(r"\b(?:ranged|melee|body|combat|carapace) $", re.IGNORECASE)
BODY_TAG = re.compile(r" ?[(\[](?:(?:bio|synth|info)morph|pod)s?[)\]]$", re.IGNORECASE)
_NOT_IN_A_TITLE = re.compile(r"[.,;!?-]$|[,:/+]|\b(?:DV|AP)\b|^\(|^GAME INFORMATION$")
_SMALL_WORDS = ("of", "the", "and", "a", "de", "van", "von", "in")
_LONGEST_PARAGRAPH = 20_000

Fields = list[tuple[str, str]]
"""Each folded label, and its text."""


def _could_be_title(line: str) -> bool:
    return (
        len(line) <= limits.NAME_LENGTH - 10
        and 0 < len(line.split()) <= 7
        and any(map(str.isalpha, line))
        and line.count("(") == line.count(")")
        and not _NOT_IN_A_TITLE.search(line)
        and not _LABEL_ALONE.fullmatch(line)
    )


def _is_capitals(line: str) -> bool:
    words = line.partition("(")[0]
    return _could_be_title(line) and words.isupper() and sum(map(str.isalpha, words)) > 1


def _is_title_case(line: str) -> bool:
    words = (word for word in line.partition("(")[0].split() if word not in _SMALL_WORDS)
    return _could_be_title(line) and not any(word.lstrip("“\"'‘")[:1].islower() for word in words)


def _is_open(text: str) -> bool:
    """Whether it breaks off where more must follow."""
    return text.endswith((",", "-", ":", "+", ";")) or text.count("(") > text.count(")")


def _is_listing(line: str) -> bool:
    """'Fray 40, Free Fall 50', as against a sentence."""
    words = line.split()
    small = sum(word[0].islower() for word in words)
    return "," in line and small * 3 <= len(words) and not line.endswith(".")


def title_above(before: list[str]) -> tuple[str, list[str]]:
    """The nearest heading above a block, and the lines between them."""
    lines = [re.sub(r"(?i)^name ?: ?", "", " ".join(line.split()).strip("#| ")) for line in before]
    for at, line in reversed(list(enumerate(lines))):
        above = lines[at - 1] if at else ""
        if _is_capitals(line):
            return line, lines[at + 1 :]
        if _is_title_case(line) and not _is_open(above):
            is_subtitle = _is_capitals(above) and not BODY_TAG.search(line)
            return (above if is_subtitle else line), lines[at + 1 :]
    heads = [line for above, line in pairwise(["", *lines]) if not above and _could_be_title(line)]
    return next((line for line in reversed(heads) if len(line.split()) <= 4), ""), lines


def fields_in(lines: list[str], *, block_follows: bool = False) -> tuple[Fields, int]:
    """The labelled paragraphs at the head of these lines, and how many lines they take."""
    paragraphs = _Paragraphs()
    plain = [" ".join(line.split()) for line in lines]
    used = 0
    for at, line in enumerate(plain):
        following = next(filter(None, plain[at + 1 : at + 4]), "")
        is_last = block_follows and not any(plain[at + 1 :])
        if paragraphs.ends_at(line, following, is_last):
            break
        if paragraphs.take(line, len(lines[at]) - len(lines[at].lstrip())):
            used = at + 1
    return [pair for text in paragraphs.texts for pair in _split(text)], used


class _Paragraphs:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self._running = False  # the next line may continue the last paragraph
        self._hanging = False  # their later lines are indented, so an unindented one is other text
        self._indent = 0

    @property
    def _is_open(self) -> bool:
        return self._running and _is_open(self.texts[-1])

    def ends_at(self, line: str, following: str, is_last: bool) -> bool:
        """Whether this line is the next block's title, and not the last words of a list."""
        if self._is_open or not _is_title_case(line):
            return False
        if _is_capitals(line) or is_last or BODY_TAG.search(line):
            return not (self._running and re.search(r"\b[0-9]{2}$", line))
        if not self._running:
            return bool(self.texts) and not _is_listing(line)
        is_prose = len(re.findall(r" [a-z]+", following)) > 4 and not LABEL.match(following)
        return not line[-1].isdigit() and (is_prose or following.lower().startswith("morph"))

    def take(self, line: str, indent: int) -> bool:
        """Add a line to the paragraphs. False if it is no part of them."""
        if _LABEL_ALONE.fullmatch(line) and not self._is_open:
            line += ":"
        if LABEL.match(line) or _WEAPON_LINE.match(line):
            self.texts.append(line)
            self._running, self._indent = True, indent
            return True
        is_page_number = bool(re.fullmatch("[1-4][0-9]{2}", line)) and not self._is_open
        if not line or is_page_number:
            self._running = self._is_open
            return False
        is_indented = indent > self._indent
        goes_on = self._running and (self._is_open or is_indented or not self._hanging)
        # A page break or a neighbouring column may have cut a list in two.
        self._running = goes_on or (bool(self.texts) and _is_listing(line))
        if not self._running:
            return False
        self._hanging = self._hanging or is_indented
        self.texts[-1] = continued(self.texts[-1], line)[:_LONGEST_PARAGRAPH]
        return True


def continued(text: str, line: str) -> str:
    if not text.endswith("-"):
        return f"{text} {line}".lstrip()
    is_broken_word = text[-2:-1].isalpha() and line[0].islower()
    return text[:-1] + line if is_broken_word else text + line


def _split(paragraph: str) -> Fields:
    """One paragraph may hold several fields. A label inside brackets begins none."""
    text = _WEAPON_LINE.sub("Attacks: ", re.sub(r"(?<=[a-z])- (?=[a-z])", "", paragraph))
    labels: list[re.Match[str]] = []
    depth = last = 0
    for label in LABEL.finditer(text):
        between, last = text[last : label.start()], label.start()
        depth = max(0, depth + between.count("(") - between.count(")"))
        begins = label[1][0].isupper() and not _NAME_BEFORE_LABEL.search(between[-10:])
        if (begins or not labels) and not depth:
            labels.append(label)
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return [
        (fold(label[1]), text[label.end() : end].strip(" .■"))
        for label, end in zip(labels, ends, strict=False)
    ]
