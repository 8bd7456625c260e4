"""The two or three characters on a token."""

from __future__ import annotations

from collections.abc import Iterable


def initials_of(names: Iterable[str]) -> dict[str, str]:
    """By name. Where two would read alike, each takes the first letter that tells it apart."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(_usual(name), []).append(name)
    return {
        name: usual if len(group) == 1 else _told_apart(name, group)
        for usual, group in alike.items()
        for name in group
    }


def _usual(name: str) -> str:
    first, *rest = name.split() or ["?"]
    return first[0] + (_number(name) or rest[-1][0]) if rest else first[:2]


def _number(name: str) -> str:
    *words, last = name.split()
    return last[-3:] if words and last.isdigit() else ""


def _told_apart(name: str, group: list[str]) -> str:
    for place, letter in enumerate(name[1:], 1):
        if letter.strip() and sum(other[place : place + 1] == letter for other in group) == 1:
            return name[0] + letter + _number(name)
    return _usual(name)
