"""Stress and trauma heal with time."""

from __future__ import annotations

from typing import Final

from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.damage import rejoin
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.rolls import passes
from rollunder.games.eclipse_phase.rules.state import State

MONTH: Final = 30 * 86400


def is_troubled(fighter: Fighter) -> bool:
    return fighter.stress > 0 or fighter.traumas > 0


def ease(state: State, fighter: Fighter, stress: int, traumas: int) -> None:
    stress, traumas = min(stress, int(fighter.stress)), min(traumas, int(fighter.traumas))
    fighter.stress -= stress
    fighter.traumas -= traumas
    state.tell("eased", fighter, stress=stress, traumas=traumas, total=fighter.stress)
    rejoin(state, fighter)


def heal_naturally(state: State, fighter: Fighter, seconds: int) -> None:
    """Each month without new stress, WIL x 3 heals 1d10 stress, or with none left, a trauma."""
    fighter.calm += seconds
    while is_troubled(fighter) and fighter.calm >= MONTH:
        fighter.calm -= MONTH
        check = plain_check(state, fighter, fighter.sheet.abilities.times("wil", 3))
        if not passes(state, "recovery", fighter, check):
            continue
        if fighter.stress:
            ease(state, fighter, state.dice.roll("healing", fighter, 1, 10, 0), 0)
        else:
            ease(state, fighter, 0, 1)
    if not is_troubled(fighter):
        fighter.calm = 0
