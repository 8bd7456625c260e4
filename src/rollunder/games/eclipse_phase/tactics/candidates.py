"""What a search tries in a slot: the legal actions, less those that another plainly betters."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.candidate import Candidate, foes_to_try, friends_to_tend
from rollunder.core.fighter import NOBODY, UP
from rollunder.core.manoeuvres.places import places_worth_trying
from rollunder.core.objection import is_legal
from rollunder.games.eclipse_phase.rules import actions, declared, stunts
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.doors import WorkDoor
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import Aid, Wake
from rollunder.games.eclipse_phase.rules.legal import legal, worth_ranking
from rollunder.games.eclipse_phase.rules.movement import UNCHANGED, Move, Route, Stand
from rollunder.games.eclipse_phase.rules.reach import metres_left
from rollunder.games.eclipse_phase.rules.state import State


def candidates(state: State, fighter: Fighter, may_move: bool) -> list[Candidate]:
    found: list[Candidate] = []
    for rank, foe in enumerate(foes_to_try(state, fighter)):
        for action in legal(state, fighter, foe.index):
            if isinstance(action, Attack) and _is_harmful(state, fighter, action):
                if may_move or not action.charge:
                    found.append(Candidate(action, foe.index, action.weapon))
            elif rank == 0 and _is_worth_it_on_the_nearest(fighter, action, may_move):
                found.append(Candidate(action))
    for friend in friends_to_tend(state, fighter):
        for action in legal(state, fighter, friend.index):
            if isinstance(action, (Aid, Wake)):
                found.append(Candidate(action))
    for action in legal(state, fighter, NOBODY):
        if _is_worth_it_alone(fighter, action):
            found.append(Candidate(action))
    return found + _moves(state, fighter) if may_move else found


def _is_harmful(state: State, fighter: Fighter, attack: Attack) -> bool:
    """Aiming costs nothing while the quick action is free, so the same unaimed is left out."""
    can_aim = not (attack.aim or attack.charge or fighter.quick_used)
    return worth_ranking(state, attack) and not can_aim


def _is_worth_it_on_the_nearest(fighter: Fighter, action: Action, may_move: bool) -> bool:
    if isinstance(action, Attack):
        return action.purpose == declared.GRAPPLE and action.aim != fighter.quick_used
    if isinstance(action, Move):
        return may_move and not fighter.prone
    return isinstance(action, (actions.FullAim, actions.Suppress, stunts.ThrowBack))


def _is_worth_it_alone(fighter: Fighter, action: Action) -> bool:
    if isinstance(action, actions.Reload):
        return fighter.ammo[action.weapon] * 2 < fighter.sheet.weapons[action.weapon].capacity
    if isinstance(action, actions.Defend):
        return not (action.skill or action.against_psi)
    if isinstance(action, Move):  # declared cover is the referee's to give
        return action.cover == UNCHANGED and not fighter.prone
    return isinstance(action, (Stand, WorkDoor, stunts.Escape, stunts.Recover, stunts.UseSleight))


def _moves(state: State, fighter: Fighter) -> list[Candidate]:
    found: list[Candidate] = []
    if fighter.quick_used or metres_left(state, fighter) < 1:
        return found
    for spot in places_worth_trying(state, fighter):
        route = Route()
        route.x, route.y, route.partway = spot.x, spot.y, True
        move = Move(fighter.index, route)
        if is_legal(state, move):
            found.append(Candidate(move))
    return found


def has_a_say(state: State, fighter: Fighter) -> bool:
    return state.turn == fighter.index and not state.spent and fighter.status == UP


def see_through(state: State) -> None:
    """An action has had its effect as soon as it is taken."""


def health(fighter: Fighter) -> tuple[i64, i64]:
    return fighter.sheet.durability - fighter.damage, fighter.sheet.durability
