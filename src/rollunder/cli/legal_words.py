"""Narrows completion to what the rules allow a fighter to do."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from rollunder.commands.words import split
from rollunder.core.errors import Illegal, Refusal
from rollunder.core.fighter import NEAREST, NOBODY
from rollunder.core.names import fold
from rollunder.core.targeting import pick_target
from rollunder.fight.fight import Fight


def legal_verbs(fight: Fight, actor: Any) -> set[str]:
    """The verbs that begin a legal action, on no one or on the nearest foe."""
    return {words[0] for words in _commands(fight, actor, fight.game.legal, None)}


def usable(fight: Fight, actor: Any, verb: str, target: Any, names: list[str]) -> list[str]:
    """The weapons that go with the verb in a legal action.

    If there are none, as when it is another's turn, those that ever go with it. Failing that, all.
    """
    for listing in (fight.game.legal, fight.game.conceivable):
        used = {
            word
            for words in _commands(fight, actor, listing, target)
            if verb in words
            for word in words[words.index(verb) :]
        }
        if fitting := [name for name in names if fold(name) in used]:
            return fitting
    return names


def allowed_after(fight: Fight, line: str, keywords: Iterable[str]) -> list[str]:
    """Leaves out a keyword, such as a firing mode, that would raise a new objection."""
    already = _objections(fight, line)
    return [word for word in keywords if _objections(fight, f"{line} {word}") <= already]


def _commands(fight: Fight, actor: Any, listing: Any, target: Any) -> list[list[str]]:
    """The words of each listed action. With no target yet, the nearest foe stands in."""
    state = fight.state
    aimed_at = target.index if target else pick_target(state, actor, NEAREST)
    return [
        [fold(token.text) for token in split(fight.game.written(state, action))]
        for index in {aimed_at, NOBODY}
        for action in listing(state, actor, index)
    ]


def _objections(fight: Fight, line: str) -> set[str]:
    try:
        return set(fight.objections(line))
    except Illegal as refusal:
        return {refusal.cause}
    except Refusal:
        return set()  # the line is not finished
