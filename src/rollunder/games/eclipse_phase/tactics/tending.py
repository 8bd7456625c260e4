"""Helping a friend who is down: waking it, first aid, and putting out its fire."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY, NON_COMBATANT, OUT, STUNNED
from rollunder.core.targeting import is_target
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.damage import bleeding
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import Aid, Wake, aid_helps
from rollunder.games.eclipse_phase.rules.movement import Move, toward
from rollunder.games.eclipse_phase.rules.reach import can_close, in_reach
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.stunts import Extinguish
from rollunder.games.eclipse_phase.tactics.choice import TEND, Choice
from rollunder.games.eclipse_phase.tactics.danger import pace_at
from rollunder.games.eclipse_phase.tactics.estimates import health_of

# Against 1 for taking all of an ordinary foe's health.
_A_LIFE: Final = 2.0
_A_FIGHTER: Final = 1.0  # back on its feet unhurt
_BARELY_UP: Final = 0.1
_PAST_ROUSING: Final = 10  # damage beyond Durability, after which aid is not tried for that
_SOON: Final = 3  # rounds; a friend with more to live can wait for a pause in the fight
_IN_A_PAUSE: Final = 0.002
_A_FAIR_HAND: Final = 0.3  # with less chance, aid that can wait would take round after round
_AT_HAND: Final = 5  # metres
_FAR: Final = 0.5  # what is left of help that takes a move first


def weigh_tending(state: State, fighter: Fighter, choice: Choice) -> None:
    for friend in state.fighters:
        helpless = friend.status == OUT or (friend.status == STUNNED and friend.burning > 0)
        if helpless and choice.worth < _A_LIFE and not state.are_foes(fighter, friend):
            _weigh_friend(state, fighter, friend, choice)


def _weigh_friend(state: State, fighter: Fighter, friend: Fighter, choice: Choice) -> None:
    if friend.burning:
        worth = _A_LIFE if friend.status == OUT else _A_FIGHTER / 2
        _offer(state, fighter, friend, worth, Extinguish(fighter.index, friend.index), choice)
    elif friend.damage < friend.sheet.durability:
        if friend.knocked_out:
            worth = _A_FIGHTER * health_of(friend) / float(friend.sheet.durability)
            _offer(state, fighter, friend, worth, Wake(fighter.index, friend.index), choice)
    elif aid_helps(friend) and not friend.sheet.synth:
        worth = _worth_of_aid(state, friend)
        if worth > choice.worth:
            aid = Aid(fighter.index, friend.index)
            medicine = plain_check(state, fighter, fighter.sheet.abilities.skill("medicine"))
            chance = float(max(0, min(medicine.total, 98))) / 100
            tries_anyway = worth >= _A_LIFE or fighter.card.role == NON_COMBATANT
            if tries_anyway or chance >= _A_FAIR_HAND:
                _offer(state, fighter, friend, chance * worth, aid, choice)


def _worth_of_aid(state: State, friend: Fighter) -> float:
    """If it succeeds. It stops bleeding, and may heal enough to bring the friend round."""
    beyond: i64 = friend.damage - friend.sheet.durability
    worth = _BARELY_UP * float(max(0, _PAST_ROUSING - beyond)) / _PAST_ROUSING
    if bleeding(state, friend):
        soon = friend.sheet.death_rating - friend.damage <= _SOON
        worth += _A_LIFE if soon else _IN_A_PAUSE
    return worth


def _offer(
    state: State, fighter: Fighter, friend: Fighter, worth: float, deed: Action, choice: Choice
) -> None:
    """Only help that it can give in this slot."""
    if worth <= choice.worth or not state.battlefield.sees(fighter, friend):
        return
    if not in_reach(state, fighter, friend):
        deed, worth = Move(fighter.index, toward(friend.index)), worth * _FAR
        if fighter.quick_used or worth <= choice.worth or not can_close(state, fighter, friend):
            return
    if not _is_deadly(state, fighter, friend) and choice.offer(TEND, worth, None, NOBODY):
        choice.action = deed


def _is_deadly(state: State, fighter: Fighter, friend: Fighter) -> bool:
    """Whether a foe who stands over the friend could drop the helper within the round."""
    left = health_of(fighter) / float(fighter.sheet.durability)
    for foe in state.fighters:
        near = is_target(state, fighter, foe) and state.battlefield.metres(friend, foe) <= _AT_HAND
        if near and foe.status != STUNNED and pace_at(state, foe, fighter, _AT_HAND) >= left:
            return True
    return False
