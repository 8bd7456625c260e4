"""Taking a foe alive: holds, and keeping off it whatever is likely to kill."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import STUNNED, UP
from rollunder.core.priorities import wants_alive
from rollunder.core.targeting import is_target
from rollunder.games.eclipse_phase.rules.areas import lost_over
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import armor_against
from rollunder.games.eclipse_phase.rules.outcome import EXCELLENT
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon
from rollunder.games.eclipse_phase.tactics.arsenal import CLOSING, IN_RANGE, Arm, Prospect
from rollunder.games.eclipse_phase.tactics.biding import keeps_its_aim
from rollunder.games.eclipse_phase.tactics.choice import ATTACK, CLOSE_IN, Choice

_BEARABLE_RISK: Final = 0.05  # that a hit kills
_FOAM_SETS: Final = 0.5  # a guess at the chance that a freezer's hit traps


def weigh_holds(
    state: State, fighter: Fighter, arms: list[Arm], foe: Fighter, weight: float, choice: Choice
) -> None:
    """A hold meets the goal at once."""
    for arm in arms:
        hold = arm.hold
        if hold is None or not arm.in_hand(state, fighter):
            continue
        reach = arm.reach(state, fighter, foe)
        if reach == IN_RANGE:
            chance = _chance_to_hold(arm.prospects(state, arm.stance(fighter), foe))
            choice.offer(ATTACK, chance * weight, hold, foe.index)
        elif reach == CLOSING and not keeps_its_aim(fighter):
            chance = _chance_to_hold(arm.prospects(state, arm.close_up, foe))
            choice.offer(
                CLOSE_IN, chance * weight / arm.delay(state, fighter, foe), hold, foe.index
            )


def _chance_to_hold(prospects: list[Prospect]) -> float:
    """That of an excellent hit with a plain blow."""
    best = 0.0
    for prospect in prospects:
        excellent = [blow.chance for blow in prospect.blows if blow.outcome.margin >= EXCELLENT]
        best = max(best, sum(excellent, 0.0))
    return best


def subdues(weapon: Weapon, foe: Fighter) -> bool:
    return weapon.special == "freeze" or (bool(weapon.shock) and not foe.sheet.synth)


def needs_no_gun(state: State, fighter: Fighter, arms: list[Arm], foe: Fighter) -> bool:
    """Whether the foe is stunned while others fight on, or it has a gentler way to shoot."""
    for other in state.fighters if foe.status == STUNNED else []:
        if other.status == UP and is_target(state, fighter, other):
            return True
    for arm in arms:
        weapon = arm.weapon
        loaded = weapon.ranged and not weapon.explodes and fighter.has_rounds(weapon.index, 1)
        if loaded and subdues(weapon, foe) and arm.in_hand(state, fighter):
            return True
    return False


def chance_to_trap(prospect: Prospect) -> float:
    freezes = prospect.way.weapon.special == "freeze"
    return min(1.0, _FOAM_SETS * prospect.hits) if freezes else 0.0


def may_kill(state: State, prospect: Prospect, foe: Fighter) -> bool:
    """Whether too many of the attack's hits would take the foe past its death rating."""
    health, life = foe.sheet.durability - foe.damage, foe.sheet.death_rating - foe.damage
    return prospect.risk_of_killing(state, health, life) > _BEARABLE_RISK


def blast_may_kill(state: State, fighter: Fighter, arm: Arm, other: Fighter, metres: i64) -> bool:
    """Whether a good roll so far off would kill someone in sight who is wanted alive."""
    if not wants_alive(state, fighter, other):
        return False
    dealt = arm.high_value - lost_over(arm.weapon, metres) - armor_against(other, arm.weapon, False)
    kills = other.damage + dealt >= other.sheet.death_rating
    return kills and state.team_sees(state.team(fighter.side), other.index)
