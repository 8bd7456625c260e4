"""Among walls, with nothing to attack: a move or a door, as the slot's quick action."""

from __future__ import annotations

from rollunder.core.battlefield import Spot
from rollunder.core.manoeuvres.doorways import behind_the_opener
from rollunder.core.manoeuvres.hazards import round_hazards
from rollunder.core.seeking import Errand, errand_for, friends_of
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.actions import Pass
from rollunder.games.eclipse_phase.rules.doors import WorkDoor
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.movement import Move, Route, Stand
from rollunder.games.eclipse_phase.rules.reach import metres_left
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.tactics.arsenal import Arm


def seek(state: State, fighter: Fighter, arms: list[Arm]) -> Action:
    errand = None if fighter.quick_used else errand_for(state, fighter, _shoots(fighter, arms))
    if errand is not None:
        errand = round_hazards(state, fighter, errand)
        if errand.path.doors:
            errand = behind_the_opener(state, fighter, errand, _places_of_friends(state, fighter))
    step = None if errand is None else next_step(state, fighter, errand)
    return Pass(fighter.index) if step is None else step


def next_step(state: State, fighter: Fighter, errand: Errand) -> Action | None:
    """The quick action that takes it farthest on that errand, if any does."""
    actor = fighter.index
    leg = errand.leg(state.battlefield, _places_of_friends(state, fighter))
    door = leg.door_at_hand(state.battlefield, fighter)
    if door is not None:
        return WorkDoor(actor, door.index, True)
    left = metres_left(state, fighter)
    if fighter.prone and not (fighter.card.sensible and 0 < leg.metres <= left):
        return Stand(actor)
    if left < 1 or not leg.metres:
        return None
    route = Route()
    route.x, route.y, route.partway = leg.x, leg.y, True
    return Move(actor, route)


def _places_of_friends(state: State, fighter: Fighter) -> list[Spot]:
    return [Spot(one.x, one.y) for one in friends_of(state, fighter)]


def _shoots(fighter: Fighter, arms: list[Arm]) -> bool:
    for arm in arms:
        weapon = arm.weapon
        if weapon.ranged and fighter.has_rounds(weapon.index, 1):
            return True
    return False
