"""What firing a weapon uses up: its rounds, and the shots that it has before it must cool."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import UNLIMITED
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.magazines import draw
from rollunder.games.eclipse_phase.rules.records import WEAPON_COOLS, Timer
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.timers import start_until_end
from rollunder.games.eclipse_phase.rules.weapon import Weapon, rounds_for


def can_fire(fighter: Fighter, weapon: Weapon, mode: i64) -> bool:
    return fighter.has_rounds(weapon.index, rounds_for(mode)) and not overheated(fighter, weapon)


def overheated(fighter: Fighter, weapon: Weapon) -> bool:
    return weapon.cooling > 0 and fighter.heat.count(weapon.name) >= weapon.cooling


def use_rounds(state: State, fighter: Fighter, weapon: Weapon, rounds: i64) -> None:
    left: i64 = fighter.ammo[weapon.index]
    if left != UNLIMITED:
        rounds = min(rounds, left)
        fighter.ammo[weapon.index] = left - rounds
    if weapon.ranged:
        fighter.fired += rounds
    if weapon.linked:
        draw(fighter.sheet.weapons, fighter.ammo, weapon, rounds)
    if weapon.cooling:
        fighter.heat = (*fighter.heat, weapon.name)
        if fighter.heat.count(weapon.name) == weapon.cooling:
            start_until_end(state, Timer(WEAPON_COOLS, fighter.index, weapon.name), 1)
            state.tell("overheats", fighter, weapon=weapon.name)
