"""Tactics take a turn, or play a fight out."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.battlelords.rules import rounds
from rollunder.battlelords.rules.battle import ACTION, BETWEEN_ROUNDS, DECLARATION, Battle
from rollunder.battlelords.rules.legality import objections_to
from rollunder.battlelords.rules.warrior import Warrior
from rollunder.battlelords.tactics.field import Field, Plan
from rollunder.battlelords.tactics.haphazard import plan_at_random
from rollunder.battlelords.tactics.orders import follow_order
from rollunder.battlelords.tactics.sensible import plan_sensibly
from rollunder.battlelords.wording import announce
from rollunder.core.errors import Illegal
from rollunder.core.fighter import FLED, NOBODY


def take_turn(state: Battle) -> None:
    if state.phase == DECLARATION and state.turn != NOBODY:
        _declare_for(Field(state), state.fighters[state.turn])
    elif state.phase != BETWEEN_ROUNDS:
        rounds.resolve_round(state)


def declare_for_automatic(state: Battle) -> None:
    field = Field(state)
    for index in reversed(state.order):
        fighter = state.fighters[index]
        if fighter.card.automatic and rounds.must_declare(fighter):
            _declare_for(field, fighter)


def fight_out(state: Battle, last_round: i64) -> None:
    field = Field(state)
    while not state.decided():
        if state.phase == BETWEEN_ROUNDS:
            if state.round >= last_round:
                return
            rounds.begin_round(state)
        if state.phase == ACTION or _declare_for_all(field):
            rounds.resolve_round(state)
    rounds.settle(state)


def _declare_for_all(field: Field) -> bool:
    """False if someone's flight decides the fight first."""
    state = field.state
    field.look_again()
    if state.turn != NOBODY and not _stays_undecided(field, state.fighters[state.turn]):
        return False
    for index in reversed(state.order):  # noqa: SIM110 (no generator on a hot path)
        if not _stays_undecided(field, state.fighters[index]):
            return False
    return True


def _stays_undecided(field: Field, fighter: Warrior) -> bool:
    if not rounds.must_declare(fighter):
        return True
    _declare_for(field, fighter)
    return fighter.status != FLED or not field.state.decided()


def _declare_for(field: Field, fighter: Warrior) -> None:
    state, card = field.state, fighter.card
    if fighter.body_points() * 100 <= card.flee_at * fighter.sheet.body_points and card.flee_at:
        state.tell("flee", fighter)
        fighter.status = FLED
        field.look_again()
        return
    plan = Plan()
    order = fighter.sheet.order
    if order is not None:
        follow_order(field, fighter, order, plan)
    elif card.at_random:
        plan_at_random(field, fighter, plan)
    else:
        plan_sensibly(field, fighter, plan)
    if state.logging:
        for objection in objections_to(state, fighter, plan.first, plan.second):
            raise Illegal(objection)
    rounds.declare(state, fighter, plan.first, plan.second)
    if state.logging:
        announce(state, fighter)
