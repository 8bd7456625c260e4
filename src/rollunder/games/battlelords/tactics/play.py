"""Tactics take a turn, or play a fight out."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core import goals
from rollunder.core.errors import Illegal
from rollunder.core.fighter import FLED, NOBODY, NON_COMBATANT, SURRENDERED
from rollunder.core.manoeuvres.duty import gives_up
from rollunder.games.battlelords.refusals import in_words
from rollunder.games.battlelords.rules import turns
from rollunder.games.battlelords.rules.actions import Action, action_of
from rollunder.games.battlelords.rules.announcing import announce
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.objections import objections_to
from rollunder.games.battlelords.rules.state import ACTION, BETWEEN_ROUNDS, DECLARATION, State
from rollunder.games.battlelords.tactics.at_random import plan_at_random
from rollunder.games.battlelords.tactics.manoeuvring import declare_sensibly
from rollunder.games.battlelords.tactics.orders import follow_order
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook
from rollunder.games.battlelords.tactics.seeking import seek
from rollunder.games.battlelords.tactics.sensible import plan_sensibly


def tactics_turn(state: State) -> None:
    if state.phase == DECLARATION and state.turn != NOBODY:
        _declare_among_players(Outlook(state), state.fighters[state.turn])
    elif state.phase != BETWEEN_ROUNDS:
        turns.resolve_round(state)


def declare_for_automatic(state: State) -> None:
    outlook = Outlook(state)
    for index in reversed(state.order):
        fighter = state.fighters[index]
        if fighter.card.automatic and turns.must_declare(fighter):
            _declare_among_players(outlook, fighter)


def _declare_among_players(outlook: Outlook, fighter: Fighter) -> None:
    """Players may still want to change a declaration, which they cannot do in `fight_out`."""
    _declare_for(outlook, fighter)
    if fighter.has_declared():
        outlook.state.note_declaration(fighter)


def next_action(state: State, fighter: Fighter) -> Action:
    """What tactics would declare for it now, if it does not flee. It may roll the state's dice."""
    choice = _choose(Outlook(state), fighter)
    acts = [choice.first] if choice.second is None else [choice.first, choice.second]
    return action_of(state, fighter, acts)


def fight_out(state: State, last_round: i64) -> None:
    outlook = Outlook(state)
    while not state.decided():
        if state.phase == BETWEEN_ROUNDS:
            if state.round >= last_round:
                return
            turns.begin_round(state)
            if state.goals and state.won():
                break
        if state.phase == ACTION or _declare_for_all(outlook):
            turns.resolve_round(state)
    turns.settle(state)


def _declare_for_all(outlook: Outlook) -> bool:
    """False if someone's flight decides the fight first."""
    state = outlook.state
    outlook.look_again()
    if state.turn != NOBODY and not _stays_undecided(outlook, state.fighters[state.turn]):
        return False
    for index in reversed(state.order):  # noqa: SIM110 (no generator on a hot path)
        if not _stays_undecided(outlook, state.fighters[index]):
            return False
    return True


def _stays_undecided(outlook: Outlook, fighter: Fighter) -> bool:
    if not turns.must_declare(fighter):
        return True
    _declare_for(outlook, fighter)
    if fighter.standing():
        return True
    if outlook.state.goals:
        goals.review(outlook.state)  # those who are left may all be where they were going
    return not outlook.state.decided()


def _declare_for(outlook: Outlook, fighter: Fighter) -> None:
    state = outlook.state
    flees = fighter.card.loses_heart(fighter.body_points(), fighter.sheet.body_points)
    if flees or (fighter.card.role == NON_COMBATANT and gives_up(state, fighter)):
        state.tell("flee" if flees else "surrender", fighter)
        fighter.status = FLED if flees else SURRENDERED
        outlook.look_again()
        return
    choice = _choose(outlook, fighter)
    if state.logging:  # in play, a mistake of the tactics must not reach the saved fight
        for objection in objections_to(state, fighter, choice.first, choice.second):
            raise Illegal(in_words(state, objection))
    turns.declare(state, fighter, choice.first, choice.second)
    if state.logging:
        announce(state, fighter)


def _choose(outlook: Outlook, fighter: Fighter) -> Choice:
    if fighter.card.sensible:
        return declare_sensibly(outlook, fighter)
    choice = Choice()
    order = fighter.sheet.order
    if order is not None:
        follow_order(outlook, fighter, order, choice)
    elif fighter.card.at_random:
        plan_at_random(outlook, fighter, choice)
    else:
        plan_sensibly(outlook, fighter, choice)
    if outlook.state.battlefield.walled and order is None and choice.is_idle():
        seek(outlook.state, fighter, choice)
    return choice
