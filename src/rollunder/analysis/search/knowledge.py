"""A fight as one team knows it, so that a search cannot act on a secret."""

from __future__ import annotations

from typing import Any

from rollunder.core.fighter import REMOVED, Fighter
from rollunder.core.state import State


def in_view_of(state: State[Any], fighter: Fighter) -> State[Any]:
    """A copy with only the foes whom its team sees now, and the declarations that it has heard."""
    view, team = state.copy(), state.team(fighter.side)
    for other in view.fighters:
        if not state.team_sees(team, other.index):
            other.status = REMOVED
    view.sightings = {}
    view.forget_plans_unknown_to(fighter.index)
    for other in view.fighters:
        if place := state.sighting(team, other.index):
            view.note_sighting(team, other.index, *place)
    return view


def as_remembered(state: State[Any], view: State[Any], fighter: Fighter) -> State[Any]:
    """That view, with each foe who has gone out of sight standing where it was last seen.

    Foes are taken to know where the team is, as they will if it does anything of note.
    """
    known, team = view.copy(), state.team(fighter.side)
    friends = [one for one in view.fighters if one.standing() and not view.are_foes(fighter, one)]
    for foe in known.fighters:
        true, place = state.fighters[foe.index], state.sighting(team, foe.index)
        if foe.status == REMOVED and place and true.standing() and not true.card.hidden:
            foe.status, (foe.x, foe.y) = true.status, place
    if known.battlefield.walled:
        for other in {known.team(side) for side in range(len(known.sides))} - {team}:
            for friend in friends:
                known.note_sighting(other, friend.index, friend.x, friend.y)
    return known
