"""A few places that a search might try moving a fighter to."""

from __future__ import annotations

from typing import Final

from rollunder.core.battlefield import NO_WAY, UNLOCKED, Battlefield, Spot
from rollunder.core.fighter import Fighter
from rollunder.core.goal import REACH, SURVIVE
from rollunder.core.manoeuvres.bearings import AHEAD, BACK, ROUND, add_steps, view_from
from rollunder.core.manoeuvres.knowledge import Contact, contact_with, contacts_of
from rollunder.core.manoeuvres.survey import Place, ground_about
from rollunder.core.manoeuvres.zones import way_into
from rollunder.core.seeking import Errand
from rollunder.core.state import F, State
from rollunder.core.terrain.paths import Path
from rollunder.core.terrain.segments import length_of

_MOST: Final = 6
_DISTINCT: Final = 1.0  # metres between two places, or a place and a friend
_A_STEP: Final = 4.0
_A_DASH: Final = 8.0
_FARTHEST: Final = 24.0
_BESIDE: Final = 2.0
_METRES_A_LEVEL: Final = 4.0  # of walking, that a level of cover from one foe is worth


def places_worth_trying(state: State[F], fighter: Fighter) -> list[Spot]:
    """Toward its goal, in cover, on a flank, back, out of sight and ahead: those that there are.

    It has a way to each with the doors as they are, which may take more than one move. They
    follow only from what its team knows.
    """
    battlefield = state.battlefield
    if not battlefield.mapped:
        return []
    wanted = _toward_goals(state, fighter)
    taken = [
        Spot(one.x, one.y)
        for one in state.fighters
        if one.standing() and not state.are_foes(fighter, one)
        if one.index == fighter.index or not one.card.hidden
    ]
    contacts = contacts_of(state, fighter)
    if contacts:
        wanted += _against(battlefield, fighter, contacts, taken)
    found: list[Spot] = []
    for choices in wanted:
        for place in choices:
            is_free = all(length_of(at.x - place.x, at.y - place.y) >= _DISTINCT for at in taken)
            if is_free and place.metres(battlefield) != NO_WAY:
                found.append(Spot(place.x, place.y))
                taken.append(found[-1])
                break
    return found[:_MOST]


def _toward_goals(state: State[F], fighter: Fighter) -> list[list[Place]]:
    battlefield, wanted = state.battlefield, list[list[Place]]()
    for goal in state.goals:
        if state.team(goal.side) != state.team(fighter.side) or goal.kind == SURVIVE:
            continue
        if goal.kind == REACH:
            path, spared = way_into(battlefield, fighter, goal.zones(battlefield)), 0.0
        else:
            path, spared = _way_to_any(state, fighter, goal.fighters), _BESIDE
        if path is not None and path.length > spared:
            leg = Errand(path, path.length - spared).leg(battlefield, [])
            wanted.append([Place(leg.x, leg.y, fighter.x, fighter.y)])
    return wanted


def _way_to_any(state: State[F], fighter: Fighter, named: tuple[int, ...]) -> Path | None:
    for index in named:
        other = state.fighters[index]
        contact = contact_with(state, fighter, other)
        if contact is not None:
            return state.battlefield.path(fighter.x, fighter.y, contact.x, contact.y, UNLOCKED)
        if other.standing() and not (other.card.hidden or state.are_foes(fighter, other)):
            return state.battlefield.path(fighter.x, fighter.y, other.x, other.y, UNLOCKED)
    return None


def _against(
    battlefield: Battlefield, fighter: Fighter, contacts: list[Contact], taken: list[Spot]
) -> list[list[Place]]:
    """For each purpose, the places that would serve it, the best first."""
    nearest = contacts[0]
    flanks, back, ahead = list[Place](), list[Place](), list[Place]()
    add_steps(back, battlefield, fighter, nearest, BACK, _A_DASH)
    add_steps(ahead, battlefield, fighter, nearest, AHEAD, min(_A_DASH, nearest.metres - _BESIDE))
    if battlefield.plain:
        return [back, ahead]
    ground = ground_about(battlefield, fighter.x, fighter.y, nearest.x, nearest.y)
    covered = _safest_first(battlefield, ground.covered(taken), contacts)
    for metres in (_A_STEP, _A_DASH, 2 * _A_DASH):
        add_steps(flanks, battlefield, fighter, nearest, ROUND, metres)
    view = view_from(battlefield, fighter.x, fighter.y, nearest)
    flanks = [at for at in covered + flanks if view_from(battlefield, at.x, at.y, nearest) > view]
    hidden = _safest_first(battlefield, ground.hidden(), contacts)
    return [covered, flanks, hidden, back, ahead, covered]


def _safest_first(
    battlefield: Battlefield, places: list[Place], contacts: list[Contact]
) -> list[Place]:
    ranked: list[tuple[float, int]] = []
    for at, place in enumerate(places):
        there = Contact(contacts[0].foe, place.x, place.y, True, 0.0)
        views = sum([view_from(battlefield, foe.x, foe.y, there) for foe in contacts])
        metres = place.metres(battlefield)
        if metres <= _FARTHEST:
            ranked.append((metres + _METRES_A_LEVEL * float(views) / float(len(contacts)), at))
    return [places[at] for _, at in sorted(ranked)]
