"""What tactics work out once from a fighter's sheet."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules import modifiers
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import extra_dice
from rollunder.games.eclipse_phase.rules.skills import skill_key
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.volley import attacks_planned
from rollunder.games.eclipse_phase.rules.weapon import BURST, SEMI, Weapon
from rollunder.games.eclipse_phase.tactics.arsenal import Arm, arms_of
from rollunder.games.eclipse_phase.tactics.estimates import steady_value
from rollunder.games.eclipse_phase.tactics.orders import Order

_SPREAD: Final = 1.0  # standard deviations of luck, for a low roll and a high one


@final
class Heft:
    """A weapon's damage values and attacks in its usual mode, against nobody in particular."""

    def __init__(self, state: State, fighter: Fighter, weapon: Weapon) -> None:
        self.weapon = weapon
        mode = BURST if weapon.fires(BURST) else SEMI if weapon.fires(SEMI) else weapon.modes[0]
        attack = Attack(fighter.index, weapon.index, mode, [NOBODY])
        attack.metres = weapon.short_range
        tens = 0 if weapon.injects_gas else extra_dice(state, attack, weapon, True, NOBODY)
        self.low = float(steady_value(state, fighter.index, weapon, tens, False, -_SPREAD))
        self.high = float(steady_value(state, fighter.index, weapon, tens, False, _SPREAD))
        self.usual = (self.low + self.high) / 2
        self.attacks = float(attacks_planned(attack, weapon))
        self.bonus: i64 = weapon.modifier + modifiers.QUICK_AIM
        trained = "unarmed combat" in map(skill_key, fighter.sheet.abilities.listed)
        self.bare_handed: bool = weapon.implicit and not trained


def _hefts_of(state: State, fighter: Fighter) -> list[Heft]:
    """Grenades count only for one who has no gun, as they are few and often cannot be used."""
    weapons = [] if fighter.sheet.bodiless else fighter.sheet.weapons
    has_gun = any(weapon.ranged and not weapon.explodes for weapon in weapons)
    return [
        Heft(state, fighter, weapon)
        for weapon in weapons
        if not (weapon.untrained or (has_gun and weapon.explodes))
    ]


@final
class Mind:
    """Every fight that shares the sheet shares this."""

    def __init__(self, state: State, fighter: Fighter) -> None:
        self.conditions = state.conditions
        self.order = Order(state, fighter) if fighter.card.order else None
        self.arms: list[Arm] = [] if fighter.card.order else arms_of(state, fighter)
        self.hefts = _hefts_of(state, fighter)


def mind_of(state: State, fighter: Fighter) -> Mind:
    mind = fighter.sheet.tactics
    if isinstance(mind, Mind) and mind.conditions is state.conditions:
        return mind
    fresh = Mind(state, fighter)
    fighter.sheet.tactics = fresh
    return fresh
