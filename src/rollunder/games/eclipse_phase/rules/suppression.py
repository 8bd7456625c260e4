"""Suppressive fire, and the free attack that it gives."""

from __future__ import annotations

from typing import Final

from rollunder.core.fighter import UP
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack, distance
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.reach import band_at
from rollunder.games.eclipse_phase.rules.records import Suppression
from rollunder.games.eclipse_phase.rules.resolution import resolve
from rollunder.games.eclipse_phase.rules.slots import spend, take_turn
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import BEYOND_RANGE, SINGLE

SUPPRESSION_ROUNDS: Final = 20
CONE_WIDTH: Final = 20.0


def covers(state: State, fire: Suppression, fighter: Fighter) -> bool:
    """A cone covers whoever stands in it now, friend or foe, as far as the point aimed at."""
    if not fire.cone:
        return fighter.index in fire.named
    return fighter.index != fire.who and state.battlefield.is_in_cone(
        fighter, fire.cone, CONE_WIDTH
    )


def draw_fire(state: State, fighter: Fighter) -> bool:
    """One free attack from each suppression, once.

    Says whether the fighter can go on. If not, it has lost the action and its slot is spent.
    """
    status = fighter.status
    for fire in state.suppressions:
        still_due = fire in state.suppressions and fighter.index not in fire.attacked
        if fighter.status == status and still_due and covers(state, fire, fighter):
            _free_attack(state, fire, fighter)
    if fighter.status == status:
        return True
    state.tell("action-lost", fighter)
    spend(state, fighter)
    return False


def is_sheltered(state: State, suppressor: Fighter, fighter: Fighter) -> bool:
    """It is out of the suppressor's sight, or the terrain gives it cover."""
    battlefield = state.battlefield
    cover = battlefield.cover(suppressor.x, suppressor.y, fighter.x, fighter.y)
    return cover.level > 0 or not battlefield.sees(suppressor, fighter)


def _free_attack(state: State, fire: Suppression, fighter: Fighter) -> None:
    suppressor = state.fighters[fire.who]
    weapon = suppressor.sheet.weapon_called(fire.weapon)
    if weapon is None or suppressor.status != UP or fighter.sheet.bodiless:
        return
    if is_sheltered(state, suppressor, fighter):
        return
    attack = DeclaredAttack(fire.who, weapon.index, SINGLE, [fighter.index])
    attack.free = True
    attack.metres = fire.metres
    attack.bonus = fire.bonus
    attack.words = fire.words
    attack.lifted = fire.lifted
    metres = distance(state, attack, suppressor, fighter.index)
    if band_at(state, suppressor, weapon, metres) == BEYOND_RANGE:
        return
    state.suppressions = tuple(
        [f.after_attacking(fighter.index) if f is fire else f for f in state.suppressions]
    )
    resolve(state, attack)


def declare_main(state: State, fighter: Fighter) -> bool:
    """Every main action begins here. Says whether it goes ahead; if not, the slot is spent."""
    take_turn(state, fighter)
    return not state.suppressions or fighter.cover != 0 or draw_fire(state, fighter)
