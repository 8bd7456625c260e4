"""A sensible fighter's round: where it goes, and what is left over for attacking."""

from __future__ import annotations

from typing import Final

from rollunder.core.fighter import NOBODY, NON_COMBATANT
from rollunder.core.manoeuvres.plan import FREE, Manoeuvre, manoeuvre_for
from rollunder.core.priorities import is_quarry
from rollunder.games.battlelords.rules.acts import PASSING, Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.hand_fighting import HandFight
from rollunder.games.battlelords.rules.handling import Target
from rollunder.games.battlelords.rules.movement import Move
from rollunder.games.battlelords.rules.objections import objections_to
from rollunder.games.battlelords.rules.records import Injury
from rollunder.games.battlelords.rules.shooting import BURST, Shoot
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.tactics.judge import JUDGE
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook
from rollunder.games.battlelords.tactics.seeking import go_on, seek
from rollunder.games.battlelords.tactics.sensible import plan_sensibly

_ROOTED: Final = Injury({"name": "", "sprint": 0})  # only ever imagined, to plan with no move


def declare_sensibly(outlook: Outlook, fighter: Fighter) -> Choice:
    state, choice = outlook.state, Choice()
    plan_sensibly(outlook, fighter, choice)
    if choice.target != NOBODY and not state.are_foes(fighter, state.fighters[choice.target]):
        return choice  # for a friend in need, it leaves any place and puts off any errand
    manoeuvre = manoeuvre_for(state, fighter, JUDGE)
    if manoeuvre.waits or not (
        manoeuvre is FREE or _closes_with_its_quarry(state, fighter, choice)
    ):
        stays = manoeuvre.errand is None and not choice.first.is_move()
        if not stays or fighter.card.role == NON_COMBATANT:
            return _instead_of(outlook, fighter, choice, manoeuvre)
    if state.battlefield.walled and choice.is_idle() and not manoeuvre.waits:
        seek(state, fighter, choice)
    return choice


def _closes_with_its_quarry(state: State, fighter: Fighter, choice: Choice) -> bool:
    closes = choice.first.is_move() and choice.target != NOBODY
    return closes and is_quarry(state, fighter, state.fighters[choice.target])


def _instead_of(outlook: Outlook, fighter: Fighter, first: Choice, manoeuvre: Manoeuvre) -> Choice:
    """`first` is what its weapons alone call for, and still serves if nothing else does."""
    choice = Choice()
    _unmark(outlook, fighter, first, 1.0)
    if manoeuvre.errand is not None:
        go_on(outlook.state, fighter, manoeuvre.errand, choice)
        if isinstance(choice.first, Move) and choice.second is None:
            choice.second = _after_the_move(outlook, fighter, choice.first)
    if choice.is_idle():
        choice = _standing_at(outlook, fighter, fighter.x, fighter.y)
    if manoeuvre.waits or not choice.is_idle():
        return choice
    _unmark(outlook, fighter, first, -1.0)
    return first


def _unmark(outlook: Outlook, fighter: Fighter, choice: Choice, share: float) -> None:
    """Takes back that share of the harm that its friends were told to count on."""
    if choice.target != NOBODY and not fighter.card.hidden:
        outlook.state.fighters[choice.target].marked -= share * choice.harm
        for foe, harm in choice.others:
            foe.marked -= share * harm


def _standing_at(outlook: Outlook, fighter: Fighter, x: float, y: float) -> Choice:
    """What it would declare if it stood there and could not move."""
    choice = Choice()
    if fighter.card.role == NON_COMBATANT:
        return choice
    from_x, from_y, injuries = fighter.x, fighter.y, fighter.injuries
    fighter.x, fighter.y, fighter.injuries = x, y, (*injuries, _ROOTED)
    plan_sensibly(outlook, fighter, choice)
    fighter.x, fighter.y, fighter.injuries = from_x, from_y, injuries
    if not choice.first.is_move():
        return choice
    _unmark(outlook, fighter, choice, 1.0)
    return Choice()


def _arriving_at(outlook: Outlook, fighter: Fighter, x: float, y: float) -> Choice:
    """As `_standing_at`, but not at a foe who was heard to declare a move out of its sight."""
    state, choice = outlook.state, _standing_at(outlook, fighter, x, y)
    if not (state.battlefield.walled and isinstance(choice.first, Shoot)):
        return choice
    foe = state.fighters[choice.first.target]
    move = foe.first
    if not isinstance(move, Move) or foe.initiative < fighter.initiative:
        return choice
    to = move.details().point
    if not to or state.battlefield.in_sight(x, y, to[0], to[1]):
        return choice
    _unmark(outlook, fighter, choice, 1.0)
    from_x, from_y = foe.x, foe.y
    foe.x, foe.y = to[0], to[1]
    choice = _standing_at(outlook, fighter, x, y)
    foe.x, foe.y = from_x, from_y
    return choice


def _after_the_move(outlook: Outlook, fighter: Fighter, move: Act) -> Act | None:
    """As much of what it would do there as fits in the rest of the round."""
    state, point = outlook.state, move.details().point
    there = _arriving_at(outlook, fighter, point[0], point[1])
    act = there.first
    if isinstance(act, Shoot) and not act.is_half():
        act = Shoot(act.target, act.item, act.stated, BURST)
    fits = act is not PASSING and (act.is_half() or isinstance(act, HandFight))
    if fits and not objections_to(state, fighter, move, act):
        _unmark(outlook, fighter, there, 1 - JUDGE.walking.shots_kept if act.is_attack() else 1.0)
        return act
    _unmark(outlook, fighter, there, 1.0)
    return Target(act.target) if isinstance(act, Shoot) and act.target != fighter.target else None
