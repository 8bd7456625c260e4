"""What a simulation covers when some fighters are unaware.

A simulated fight is won at its first lull. One that began in a lull would be won before it began,
so the nearest foes are alerted instead.
"""

from __future__ import annotations

import math
from typing import Any

from rollunder.core import awareness
from rollunder.core.battlefield import NO_WAY, UNLOCKED
from rollunder.core.fighter import Fighter
from rollunder.core.names import counted, listed
from rollunder.core.state import State

_MOST_NAMED = 4
_NO_CLASH = (
    "Every foe is unaware and no way leads to any, so there is no fight to simulate."
    " Alert someone, or unlock a door."
)


def set_the_scene(state: State[Any]) -> str:
    """Make sure that there is a clash to play, and say in words what the figures will mean."""
    awareness.look_around(state)
    if not state.has_unaware or state.won():
        return ""
    words = []
    if state.is_quiet():
        alerted = _alert_the_nearest(state)
        if not alerted:
            return _NO_CLASH
        words.append(
            f"Every foe is unaware, so this is the next clash: {_named(alerted)}, the nearest,"
            f" {'is' if len(alerted) == 1 else 'are'} alerted,"
            " and each side knows where the other stands."
        )
    if left := sum(map(awareness.is_dozing, state.fighters)):
        words.append(
            "A fight counts as won at its first lull,"
            f" so it may leave out {counted(left, 'unaware fighter')}."
        )
    return " ".join(words)


def _named(fighters: list[Fighter]) -> str:
    names = [fighter.name for fighter in fighters]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return listed(names)


def _alert_the_nearest(state: State[Any]) -> list[Fighter]:
    """The unaware foe whom it is the shortest walk to reach, and its friends who can see it."""
    explorers = [one for one in state.fighters if one.standing() and not one.unaware]
    dozing = list(filter(awareness.is_dozing, state.fighters))
    nearest = _nearest(state, explorers, dozing)
    if nearest is None:
        return []
    friends = (one for one in dozing if not state.are_foes(one, nearest))
    alerted = [one for one in friends if state.battlefield.sees(one, nearest)]
    for fighter in alerted:
        awareness.wake(state, fighter)
        for explorer in explorers:
            awareness.notice(state, fighter, explorer)
            awareness.notice(state, explorer, fighter)
    return alerted


def _nearest(state: State[Any], explorers: list[Fighter], dozing: list[Fighter]) -> Fighter | None:
    def straight(pair: tuple[Fighter, Fighter]) -> float:
        return math.hypot(pair[0].x - pair[1].x, pair[0].y - pair[1].y)

    pairs = [(one, foe) for one in explorers for foe in dozing if state.are_foes(one, foe)]
    nearest, shortest = None, NO_WAY
    for one, foe in sorted(pairs, key=straight):
        if straight((one, foe)) >= shortest:  # no walk is shorter than that
            break
        way = state.battlefield.path(one.x, one.y, foe.x, foe.y, UNLOCKED)
        if way is not None and way.length < shortest:
            nearest, shortest = foe, way.length
    return nearest
