"""What a search tries in a round: the legal declarations, and those that move to a point."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.candidate import Candidate, foes_to_try, friends_to_tend
from rollunder.core.fighter import NOBODY
from rollunder.core.manoeuvres.places import places_worth_trying
from rollunder.core.objection import is_legal
from rollunder.core.targeting import is_target
from rollunder.games.battlelords.rules import turns
from rollunder.games.battlelords.rules.actions import action_of
from rollunder.games.battlelords.rules.acts import Act, Details
from rollunder.games.battlelords.rules.care import Care
from rollunder.games.battlelords.rules.doors import DoorAct
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.handling import Clear, Reload
from rollunder.games.battlelords.rules.legal import legal, worth_ranking
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.movement import Move, Run, stride
from rollunder.games.battlelords.rules.shooting import BURST, SINGLE, Shoot
from rollunder.games.battlelords.rules.state import DECLARATION, State


def candidates(state: State, fighter: Fighter, may_move: bool) -> list[Candidate]:
    found: list[Candidate] = []
    foes = foes_to_try(state, fighter)
    for rank, foe in enumerate(foes):
        for action in legal(state, fighter, foe.index):
            first, last = action.acts[0], action.acts[-1]
            if first.is_move() and not may_move:
                continue
            if worth_ranking(state, action) and not isinstance(last, Generate):
                found.append(Candidate(action, foe.index, last.item))
            elif rank == 0 and isinstance(last, (Run, Generate)):
                found.append(Candidate(action))
    for friend in friends_to_tend(state, fighter):
        for action in legal(state, fighter, friend.index):
            if isinstance(action.acts[0], Generate) or _saves_a_life(action.acts[0], friend):
                found.append(Candidate(action))
    for action in legal(state, fighter, NOBODY):
        if _is_worth_it_alone(fighter, action.acts[0]):
            found.append(Candidate(action))
    return found + _moves(state, fighter, foes) if may_move else found


def _saves_a_life(act: Act, friend: Fighter) -> bool:
    return isinstance(act, Care) and bool(friend.dies_in or friend.down())


def _is_worth_it_alone(fighter: Fighter, act: Act) -> bool:
    if isinstance(act, Reload):
        return fighter.ammo[act.item] * 2 < fighter.sheet.weapons[act.item].capacity
    return isinstance(act, (Clear, DoorAct))


def _moves(state: State, fighter: Fighter, foes: list[Fighter]) -> list[Candidate]:
    """To each place: with a shot after or before the move, and with all haste."""
    found: list[Candidate] = []
    step = stride(state, fighter)
    if not step:
        return found
    shot = _ready_shot(state, fighter, foes)
    for spot in places_worth_trying(state, fighter):
        there = Details()
        there.point = [spot.x, spot.y]
        move = Move(stated=there)
        rounds: list[list[Act]] = [] if shot is None else [[move, shot], [shot, move]]
        is_far = state.battlefield.way_to(fighter, spot.x, spot.y, 0.0) > step
        if is_far or shot is None:
            rounds.append([Run(stated=there) if is_far else move])
        for acts in rounds:
            action = action_of(state, fighter, acts)
            if is_legal(state, action):
                found.append(Candidate(action))
    return found


def _ready_shot(state: State, fighter: Fighter, foes: list[Fighter]) -> Act | None:
    """With the gun in hand, at its present target or else the nearest."""
    weapons = fighter.sheet.weapons
    if not (foes and 0 <= fighter.held < len(weapons) and weapons[fighter.held].is_gun()):
        return None
    present = fighter.target
    stays = present != NOBODY and is_target(state, fighter, state.fighters[present])
    mode: i64 = BURST if weapons[fighter.held].rof > 1 else SINGLE
    return Shoot(present if stays else foes[0].index, fighter.held, None, mode)


def has_a_say(state: State, fighter: Fighter) -> bool:
    declaring = state.phase == DECLARATION and fighter.index in state.order
    return declaring and turns.must_declare(fighter)


def see_through(state: State) -> None:
    turns.resolve_round(state)


def health(fighter: Fighter) -> tuple[i64, i64]:
    return fighter.body_points(), fighter.sheet.body_points
