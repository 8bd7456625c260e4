"""How dangerous a foe is, and so how much it counts as a target."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.fighter import STUNNED
from rollunder.core.priorities import is_futile, may_be_futile, ward_near, weight_from
from rollunder.games.eclipse_phase.rules import hit
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.check import EACH_WOUND
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.reach import REACH, band_at
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import AUTO, BEYOND_RANGE, Weapon, attacks_in
from rollunder.games.eclipse_phase.tactics.arsenal import Prospect
from rollunder.games.eclipse_phase.tactics.estimates import LUCKS, health_of, steady_value

_SOLDIER: Final = 0.5  # the share of a victim's Durability that an ordinary one takes in a round
_MOST: Final = 1.5  # of it in one action; more is overkill
_PAST_ARMOR: Final = 0.15  # the share of hits that armor does not meet
_A_SHOCK: Final = 8.0  # damage that is as bad
_NOT_YET: Final = 0.4  # what is left of a danger that must come nearer first


@final
class _Punch:
    """A weapon in the mode that does most."""

    def __init__(self, state: State, fighter: Fighter, weapon: Weapon, mode: i64) -> None:
        attack = Attack(fighter.index, weapon.index, mode, [fighter.index])
        attack.metres = weapon.min_range
        tens = hit.extra_dice(state, attack, weapon, True, fighter.index) if weapon.ranged else 0
        self.weapon = weapon
        self.value = float(steady_value(state, fighter.index, weapon, tens, mode == AUTO, LUCKS[1]))
        self.attacks = 0.5 if weapon.verb == "throw" else float(attacks_in(mode))  # few are carried
        self.promise = self.attacks * (self.value - float(weapon.ap)) * float(weapon.skill.total)

    def pace(self, fighter: Fighter, victim: Fighter) -> float:
        weapon = self.weapon
        wounds = max(0, fighter.wounds - fighter.sheet.ignored_wounds)
        chance = float(max(5, min(weapon.skill.total + EACH_WOUND * wounds, 95))) / 100
        armor = float(hit.armor_against(victim, weapon, False))
        dealt = max(self.value - armor, _PAST_ARMOR * self.value)
        if weapon.shock and not victim.sheet.synth:
            dealt += _A_SHOCK
        share = self.attacks * dealt / float(victim.sheet.durability)
        return chance * min(share, _MOST) * float(fighter.sheet.speed)


@final
class _Menace:
    """A sheet's best weapon for a distance, and its best for arm's length."""

    def __init__(self, state: State, fighter: Fighter) -> None:
        self.far: _Punch | None = None
        self.near: _Punch | None = None
        for weapon in fighter.sheet.weapons:
            for mode in weapon.modes:
                punch = _Punch(state, fighter, weapon, mode)
                if weapon.melee or weapon.by_touch:
                    self.near = _better(self.near, punch)
                else:
                    self.far = _better(self.far, punch)
        if self.far is not None and _better(self.far, self.near) is self.far:
            self.near = None


def _better(best: _Punch | None, other: _Punch | None) -> _Punch | None:
    return other if best is None or (other is not None and other.promise > best.promise) else best


def _menace_of(state: State, fighter: Fighter) -> _Menace:
    menace = fighter.sheet.menace
    if isinstance(menace, _Menace):
        return menace
    fresh = _Menace(state, fighter)
    fighter.sheet.menace = fresh
    return fresh


def pace_of(state: State, foe: Fighter, victim: Fighter) -> float:
    return pace_at(state, foe, victim, state.battlefield.metres(foe, victim))


def pace_at(state: State, foe: Fighter, victim: Fighter, metres: i64) -> float:
    """Roughly the share of the victim's Durability that the foe would take in a round."""
    menace = _menace_of(state, foe)
    far, near = menace.far, menace.near
    pace = 0.0
    if far is not None:
        pace = far.pace(foe, victim)
        if band_at(state, foe, far.weapon, metres) == BEYOND_RANGE:
            pace *= _NOT_YET
    if near is not None:
        reaches = float(metres - REACH) <= (foe.sheet.run if state.battlefield.mapped else 0.0)
        pace = max(pace, near.pace(foe, victim) * (1.0 if reaches else _NOT_YET))
    return pace


def weight_of(state: State, fighter: Fighter, foe: Fighter) -> float:
    """Simple tactics go by its Speed alone."""
    if not fighter.card.sensible:
        return float(foe.sheet.speed)
    ward = ward_near(state, fighter, foe) if state.goals else None
    to_ward = 0.0 if ward is None else pace_of(state, foe, ward) / _SOLDIER
    return weight_from(state, fighter, foe, pace_of(state, foe, fighter) / _SOLDIER, to_ward)


def is_in_vain(state: State, fighter: Fighter, prospect: Prospect, foe: Fighter) -> bool:
    """Whether the attack can hardly hurt a foe who can do far worse."""
    pace = prospect.damage * float(fighter.sheet.speed) / health_of(foe)
    if not may_be_futile(pace) or foe.status == STUNNED:
        return False
    weapon = prospect.way.weapon
    if weapon.special or ((weapon.shock or weapon.payload) and not foe.sheet.synth):
        return False
    return is_futile(state, fighter, pace, pace_of(state, foe, fighter))
