"""Whom a hazard would kill during a rest, however the dice fell."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from rollunder.core import exposure
from rollunder.core.dice import LuckiestDice
from rollunder.core.errors import Illegal
from rollunder.core.fighter import DEAD
from rollunder.core.names import listed
from rollunder.core.state import State


def hazard_objection(state: State[Any], seconds: int) -> str:
    """No player's character dies of one without a warning. '' if none is sure to."""
    exposed = [one for one in state.fighters if one.card.player and one.afflictions]
    if not exposed:
        return ""
    trial = state.copy()
    trial.dice, trial.ended = LuckiestDice(), True
    warnings = []
    for fighter in filter(exposure.is_there, exposed):
        with suppress(Illegal):  # the rest itself will say that it is too long
            exposure.pass_time(trial, trial.fighters[fighter.index], seconds)
        if trial.fighters[fighter.index].status == DEAD:
            causes = listed(one.name for one in fighter.afflictions if one.will_strike())
            warnings.append(f"{fighter.name} would die of {causes} during this rest.")
    return " ".join(warnings)
