"""A declared action that has become impossible is dropped, and costs nothing."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY, SURRENDERED
from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.objects import object_of
from rollunder.games.battlelords.rules.state import State

TARGET_GONE: Final = "the target is out of the fight"
TOO_FAR: Final = "the target is out of range"


def drop(state: State, fighter: Fighter, act: Act, why: str) -> bool:
    """Log why. It returns False, which the caller passes on as "not carried out"."""
    if state.logging:
        state.tell("dropped", fighter, what=act.noun, why=why, targets=act.targets())
    return False


def drop_for(state: State, fighter: Fighter, act: Act, objection: Objection) -> bool:
    """The same, for something on the map that has changed since the act was declared."""
    if state.logging:
        facts = objection.details()
        named = [facts.pop("whom")] if "whom" in facts else act.targets()
        facts.pop("who", None)
        state.tell(
            "hindered", fighter, what=act.noun, code=objection.code, facts=facts, targets=named
        )
    return False


def is_there(state: State, act: Act, target: i64) -> bool:
    """Whether the act can still be aimed at that target.

    It must be standing, unless it had already fallen when the act was declared.
    """
    fighter = state.fighters[target]
    if fighter.standing():
        return True
    fallen = act.details().fallen
    return len(fallen) > 0 and fighter.status <= SURRENDERED and target in fallen


def has_a_target(state: State, act: Act) -> bool:
    if act.target == NOBODY:
        return not act.details().feature or object_of(state, act) is not None
    if is_there(state, act, act.target):
        return True
    return bool(act.details().others) and _has_another_target(state, act)


def _has_another_target(state: State, act: Act) -> bool:
    return any(is_there(state, act, other) for other in act.details().others)
