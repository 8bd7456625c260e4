"""NPC cards: a stat block with its morph above it, and below it columns of skills and gear."""

from __future__ import annotations

import re

from rollunder.games.eclipse_phase.importers.figures import skill_name
from rollunder.games.eclipse_phase.importers.paragraphs import Fields
from rollunder.games.eclipse_phase.rules.skills import LINKS, family_of

_COLUMNS = re.compile(r"\s*skills\s+rank(?:\s+gear)?\s", re.IGNORECASE)
_MORPH = re.compile(r"morph\b(?!:)", re.IGNORECASE)
_HEAD = re.compile(r"morph\b ?(.*?) ?(?:\bmovement\b ?(.*))?", re.IGNORECASE)
_BODY = re.compile(r"(.*?) ?\b(bio|synth|pod|info)(?:morph)?", re.IGNORECASE)
_RANK = r"[0-9]{1,3}%?(?: ?\([0-9]{1,3}\))?"
_SKILL = re.compile(rf"(\D{{2,80}}?) ({_RANK})(?: (.*))?")
_DETAIL = re.compile(r"[0-9+(]|(?:DV|AP|SS|SA|BF|FA)\b", re.IGNORECASE)
_FIGURES = re.compile(
    r"(.+?) ((?:[0-9]+ (?:ammo|rounds|shots)|[0-9]*d10|DV|AP)\b.*)", re.IGNORECASE
)
_LIKE_A_SKILL = re.compile(
    r"(?!.*\b(?:ammo|rounds|shots|doses?|dv|ap)\b)\D{2,80} [1-9][0-9]%?(?: \D.*)?", re.IGNORECASE
)
_HEAD_LINES = 12


def card_in(before: list[str], after: list[str]) -> tuple[str, Fields, int] | None:
    """A card's name, its fields, and how many of the lines `after` its figures it takes."""
    text = "\n".join(after) + "\n"
    columns = _COLUMNS.match(text)
    if columns is None:
        return None
    start, fields = _head(before)
    end, following = _head(after)
    end = end if following else len(after)
    body = "\n".join(after[:end])[columns.end() :].partition("\f")[0]
    name = " ".join(before[start].split()) if fields else ""
    return name, fields + _columns(body), end


def _head(lines: list[str]) -> tuple[int, Fields]:
    """Of the card whose figures follow these lines: its title's place, its morph and movement."""
    filled = [at for at, line in enumerate(lines) if line.strip()][-_HEAD_LINES:]
    for title, at in zip(filled[-2::-1], filled[::-1], strict=False):
        if _MORPH.match(lines[at].strip()):
            head = _HEAD.fullmatch(" ".join(" ".join(lines[at:]).split())[:300])
            if head:
                body = _BODY.fullmatch(head[1])
                morph = f"{body[1].title()} ({body[2]})" if body else head[1].title()
                return title, [("morph", morph), *([("movement", head[2])] if head[2] else [])]
    return 0, []


def _is_skill(name: str) -> bool:
    return skill_name(family_of(skill_name(name))) in LINKS


def _columns(body: str) -> Fields:
    """A PDF gives the two columns row by row, and a row's cells on one line or on several."""
    lines: list[str] = []
    for line in filter(None, (" ".join(line.split())[:300] for line in body.split("\n"))):
        if lines and _continues_skill(lines[-1], line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    skills: list[str] = []
    gear: list[list[str]] = []
    for line in lines:
        if skill := _ranked(line):
            skills.append(f"{skill[1]} {skill[2]}")
            line = skill[3] or ""
        if (
            gear
            and _DETAIL.match(line)
            and not re.match(r"[0-9]+ ?x? (?!ammo|rounds|shots|dv|ap\b|dose)\w", line.lower())
        ):
            gear[-1].append(line)
        elif line:
            figures = _FIGURES.fullmatch(line)
            gear.append(list(figures.groups()) if figures else [line])
    items = [name.title() + (f" ({', '.join(more)})" if more else "") for name, *more in gear]
    doubts = [text for cells in gear if _LIKE_A_SKILL.fullmatch(text := " ".join(cells))]
    return [
        ("skills", ", ".join(skills)),
        *(("gear", item) for item in items),
        *(("no skill has this name, so it is taken for an item", text) for text in doubts),
    ]


def _continues_skill(above: str, line: str) -> bool:
    """With its rank, or with the rest of a name that was too long for its cell."""
    if re.fullmatch(_RANK, line):
        return _is_skill(above) and not _ranked(above)
    rest = re.split(r" [0-9]", line)[0]
    return skill_name(f"{above} {rest}") in LINKS


def _ranked(line: str) -> re.Match[str] | None:
    match = _SKILL.fullmatch(line)
    return match if match and _is_skill(match[1]) else None
