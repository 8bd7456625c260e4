"""Swarms: most of any attack passes between the bugs."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.core.formula import Formula
from rollunder.games.eclipse_phase.rules.damage import hurt
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.timers import lay_effect
from rollunder.games.eclipse_phase.rules.weapon import Weapon

EMP: Final = "EMP"  # the effect that a pulse leaves until the swarm is repaired
EMP_MODIFIER: Final = -10
EMP_DAMAGE: Final = Formula(2, 10, 5)
ONE_POINT: Final = Formula(0, 0, 1)
ONE_DIE: Final = Formula(1, 10)


def swarm_dice(weapon: Weapon, in_blast: bool) -> Formula | None:
    """What a swarm takes in place of the weapon's damage, or None if it takes that in full."""
    if weapon.against_swarms == "full":
        return None
    if weapon.against_swarms == "emp":
        return EMP_DAMAGE
    if weapon.harmless:
        return None
    return ONE_DIE if in_blast or weapon.against_swarms == "1d10" else ONE_POINT


def thin_swarm(state: State, swarm: Fighter, dice: Formula, by: i64, cause: str = "") -> None:
    """No armor, margin or critical changes it. A hazard is `by` NOBODY, and the swarm rolls."""
    lost = state.dice.throw("damage", swarm if by == NOBODY else state.fighters[by], dice)
    if state.logging:
        source = f"{cause} against a swarm{f', {dice} =' if dice.count else ':'}".strip()
        armored = swarm.armor(True) or swarm.armor(False)
        state.tell(
            "hit",
            swarm,
            dv=lost,
            parts=[{"source": source, "value": lost}],
            armor=None if armored else 0,
            why="the rule for swarms" if armored else "",
            **({} if by == NOBODY else {"whom": by}),
        )
    hurt(state, swarm, lost)


def pulse(state: State, swarm: Fighter) -> None:
    """A second pulse does damage again, but the modifier does not grow."""
    thin_swarm(state, swarm, EMP_DAMAGE, NOBODY, EMP)
    lay_effect(state, swarm, EMP, EMP_MODIFIER, "until repaired")


def is_scrambled(fighter: Fighter) -> bool:
    return fighter.sheet.swarm and any(effect.name == EMP for effect in fighter.effects)
