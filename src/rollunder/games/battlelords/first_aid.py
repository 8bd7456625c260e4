"""Who is dying when a fight is over, and what their friends do about it."""

from __future__ import annotations

from collections.abc import Sequence

from rollunder.core.fighter import DEAD, UP
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import give_aid
from rollunder.games.battlelords.rules.state import State


def is_dying(state: State, fighter: Fighter) -> bool:
    return fighter.dies_in > 0 and fighter.status != DEAD


def give_first_aid(state: State, friends: Sequence[Fighter]) -> None:
    helper = next((one for one in friends if one.status == UP), None)
    for patient in friends:
        if helper is not None and is_dying(state, patient):
            give_aid(state, helper, patient)
