"""Choosing what to do with a slot. Sensible tactics weigh what simple ones do, and then more."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.fighter import BEST, NEAREST, NOBODY, NON_COMBATANT, WEAKEST
from rollunder.core.priorities import is_quarry
from rollunder.core.targeting import is_target
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.tactics.arsenal import Arm
from rollunder.games.eclipse_phase.tactics.automatic_fire import weigh_automatic_fire
from rollunder.games.eclipse_phase.tactics.biding import bide_time
from rollunder.games.eclipse_phase.tactics.choice import ATTACK, NOTHING, Choice
from rollunder.games.eclipse_phase.tactics.danger import weight_of
from rollunder.games.eclipse_phase.tactics.estimates import health_of
from rollunder.games.eclipse_phase.tactics.pointing import target_for
from rollunder.games.eclipse_phase.tactics.tending import weigh_tending
from rollunder.games.eclipse_phase.tactics.weighing import weigh

_CROWD: Final = 16  # fighters; with more, it looks first at only the weakest and the nearest foe


@final
class _Foe:
    def __init__(self, fighter: Fighter, weight: float) -> None:
        self.fighter = fighter
        self.weight = weight
        self.promise = weight / health_of(fighter)


def choose(state: State, fighter: Fighter, arms: list[Arm]) -> Choice:
    choice = _best_attack(state, fighter, arms)
    if fighter.card.sensible:
        if choice.kind == ATTACK and fighter.card.target == BEST:
            weigh_automatic_fire(state, fighter, arms, state.fighters[choice.target], choice)
        weigh_tending(state, fighter, choice)
        bide_time(state, fighter, choice)
    return choice


def _best_attack(state: State, fighter: Fighter, arms: list[Arm]) -> Choice:
    choice = Choice()
    if fighter.card.target != BEST:
        _weigh_pick(state, fighter, arms, fighter.card.target, choice)
    elif len(state.fighters) > _CROWD and _is_crowded(state, fighter):
        _weigh_pick(state, fighter, arms, WEAKEST, choice)
        _weigh_pick(state, fighter, arms, NEAREST, choice)
        for foe in state.fighters if state.goals else []:
            if is_quarry(state, fighter, foe) and is_target(state, fighter, foe):
                weigh(state, fighter, arms, foe, weight_of(state, fighter, foe), choice)
    if choice.kind == NOTHING or _is_at_a_bystander(state, fighter, choice):
        _weigh_everyone(state, fighter, arms, choice)
    return choice


def _weigh_everyone(state: State, fighter: Fighter, arms: list[Arm], choice: Choice) -> None:
    """Sensible tactics begin with the likeliest foe, since that rules out most of the rest."""
    foes = [
        _Foe(foe, weight_of(state, fighter, foe))
        for foe in state.fighters
        if is_target(state, fighter, foe)
    ]
    if fighter.card.sensible:
        for at in range(1, len(foes)):
            if foes[at].promise > foes[0].promise:
                foes[0], foes[at] = foes[at], foes[0]
    for foe in foes:
        weigh(state, fighter, arms, foe.fighter, foe.weight, choice)


def _is_at_a_bystander(state: State, fighter: Fighter, choice: Choice) -> bool:
    return fighter.card.sensible and state.fighters[choice.target].card.role == NON_COMBATANT


def _weigh_pick(state: State, fighter: Fighter, arms: list[Arm], way: i64, choice: Choice) -> None:
    target = target_for(state, fighter, way)
    if target != NOBODY:
        foe = state.fighters[target]
        weigh(state, fighter, arms, foe, weight_of(state, fighter, foe), choice)


def _is_crowded(state: State, chooser: Fighter) -> bool:
    """The hidden and the unseen are not counted, or the others' choices could give them away."""
    count: i64 = 0
    for fighter in state.fighters:
        if not state.concealed(fighter.index) and state.battlefield.sees(chooser, fighter):
            count += 1
            if count > _CROWD:
                return True
    return False
