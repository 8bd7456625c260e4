"""Taking a foe alive: what is too likely to kill it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.formula import Formula
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.weapon import Matrix, Weapon
from rollunder.games.battlelords.tactics.appraisal import MATRICES, is_layered, mean_over

_BEARABLE_RISK: Final = 0.05  # that a hit kills
_ROUGH: Final = 0.3  # what real damage counts for, against temporary


def fitness_to_capture(fighter: Fighter, weapon: Weapon, target: Fighter) -> float:
    """From 1 for temporary damage, to 0 for a weapon that must not be used."""
    if fighter.sheet.deals_temporary_damage(weapon):
        return 1.0
    impact = weapon.impact
    bonus = fighter.damage_bonus if weapon.is_for_hand_fighting() else 0
    armored = target.integrity != 0 and not (impact.is_special or is_layered(target))
    stopped = max(0, target.threshold + impact.ap) if armored else 0
    absorbed = target.absorption if armored and not impact.skips_absorption else 0
    kills = _may_kill(fighter, weapon.index, weapon.damage, stopped - bonus, absorbed, target)
    return 0.0 if kills or weapon.explodes else _ROUGH


def matrix_may_kill(fighter: Fighter, matrix: Matrix, target: Fighter) -> bool:
    dice = matrix.damage
    return dice is not None and _may_kill(fighter, MATRICES + matrix.index, dice, 0, 0, target)


def _may_kill(
    fighter: Fighter, slot: i64, dice: Formula, stopped: i64, absorbed: i64, target: Fighter
) -> bool:
    """For a hit that comes after what friends aim at it, and after one more of its own."""
    earlier = int(target.marked + mean_over(fighter, slot, dice, stopped))
    fatal = (
        max(1, target.body_points() + absorbed - earlier) + target.temporary - target.deaths_door
    )
    # Raising a threshold by 1 lowers the mean by the chance of passing it.
    above = mean_over(fighter, slot, dice, stopped + fatal)
    return mean_over(fighter, slot, dice, stopped + fatal - 1) - above > _BEARABLE_RISK
