"""The cost of sleights, and stress."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY, UP
from rollunder.core.formula import Formula
from rollunder.core.tally import Tally
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.damage import restate
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import IGNORED, suffer
from rollunder.games.eclipse_phase.rules.rolls import passes
from rollunder.games.eclipse_phase.rules.specials import daze, leave_to_referee
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon

STRAIN: Final = Formula(1, 10, 0, True)


def take_strain(state: State, user: Fighter, modifier: i64) -> None:
    value = Tally("strain 1d10/2 =", state.dice.throw("strain", user, STRAIN), state.logging)
    value.add("the sleight", modifier)
    suffer(state, user, value, IGNORED, NOBODY, "strain")


def sustain(state: State, user: Fighter, sleight: str) -> None:
    if sleight not in user.sustained:
        user.sustained = (*user.sustained, sleight)
    state.tell("sustains", user, sleight=sleight)


def finish_sleight(state: State, user: Fighter, sleight: Weapon, hit: bool) -> None:
    """After a psi attack. It strains its user whether or not it hit."""
    if sleight.sustained and hit:
        sustain(state, user, sleight.name)
    if sleight.strains:
        take_strain(state, user, sleight.strain)


def roll_stress(state: State, fighter: Fighter, dice: Formula) -> None:
    stress = max(state.dice.throw("stress", fighter, dice), 0)
    take_stress(state, fighter, stress)
    if state.logging and dice.count:
        state.amend_last("stress", dice=dice.in_words())


def take_stress(state: State, fighter: Fighter, stress: i64) -> None:
    """From one event. Each trauma forces a test, until one is failed."""
    sheet = fighter.sheet
    traumas = stress // sheet.trauma_threshold
    was_sane = fighter.stress < sheet.insanity_rating
    fighter.stress += stress
    fighter.traumas += traumas
    if stress:
        fighter.calm = 0
    total, lucidity = fighter.stress, sheet.lucidity
    state.tell("stress", fighter, stress=stress, traumas=traumas, total=total, lucidity=lucidity)
    restate(state, fighter)
    if was_sane and fighter.stress >= sheet.insanity_rating:
        leave_to_referee(state, fighter, "stress has reached insanity")
    if fighter.status != UP:
        return
    check = plain_check(state, fighter, sheet.abilities.times("wil", 3))
    for _ in range(traumas):
        if not passes(state, "trauma", fighter, check):
            daze(state, fighter)
            return
