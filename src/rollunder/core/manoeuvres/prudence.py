"""Moves that look best for one round, and that the next round would show to be foolish."""

from __future__ import annotations

from typing import Final

from rollunder.core.manoeuvres.bearings import BACK, add_steps, is_too_far_back
from rollunder.core.manoeuvres.duty import Duty
from rollunder.core.manoeuvres.firefight import Firefight, Prospect
from rollunder.core.manoeuvres.footing import BADLY_HURT, HOPELESS_CHANCE
from rollunder.core.manoeuvres.hazards import crosses_a_hazard, is_hazardous
from rollunder.core.manoeuvres.survey import Place

_A_FEW_STEPS: Final = 4.0  # metres
_SOME_HOPE: Final = 0.05


def is_foolish(fight: Firefight, duty: Duty, hides: bool, there: Prospect) -> bool:
    fighter, here = fight.fighter, fight.here
    gained = here.nearest - there.nearest
    if abs(gained) <= _A_FEW_STEPS or is_hazardous(fight.state, fighter, fighter.x, fighter.y):
        return False
    if hides:  # cover that lies toward the foe is soon overrun
        return gained > 0 and there.sheltered
    if gained < 0:  # with no hope of a hit from there, it would only have to come back
        return there.chance < HOPELESS_CHANCE and not (duty.waits or duty.keeps_away)
    return keeps_its_head_down(fight) and not there.sheltered


def keeps_its_head_down(fight: Firefight) -> bool:
    """Whether it is badly hurt, and has cover and some hope of a hit from there."""
    here = fight.here
    is_hurt = fight.judge.health(fight.fighter) <= BADLY_HURT
    return is_hurt and here.sheltered and here.chance >= _SOME_HOPE


def way_back(fight: Firefight, duty: Duty) -> Place | None:
    """A walk away from the nearest foe, if there is room for one."""
    state, fighter, station = fight.state, fight.fighter, duty.station
    steps: list[Place] = []
    walk = fight.judge.walk(state, fighter)
    add_steps(steps, state.battlefield, fighter, fight.contacts[0], BACK, walk)
    for step in steps:
        if station is None:
            allowed = not is_too_far_back(state.battlefield, fighter, step.x, step.y)
        else:
            allowed = station.holds(step.x, step.y)
        safer = allowed and fight.at(step.x, step.y).danger < fight.here.danger
        if safer and not crosses_a_hazard(state, fighter, step.x, step.y):
            return step
    return None
