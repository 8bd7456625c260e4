"""How dangerous a foe is, and so how much it counts as a target."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.priorities import is_futile, may_be_futile, ward_near, weight_from
from rollunder.games.battlelords.rules.attack import accuracy_from
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.options import REACH, SEGMENTS
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import OUT_OF_RANGE, Weapon
from rollunder.games.battlelords.tactics.appraisal import harm_of_a_hit, likelihood, staying_power

_SOLDIER: Final = 0.5  # the share of a victim's strength that an ordinary one takes in a round
_MOST: Final = 4.0  # more is overkill
_NOT_YET: Final = 0.4  # what is left of a danger that must come nearer first
_A_MATRIX: Final = 1.2  # a guess at the pace of one who can generate


def pace_of(state: State, foe: Fighter, victim: Fighter) -> float:
    return pace_at(state, foe, victim, state.battlefield.metres(foe, victim))


def pace_at(state: State, foe: Fighter, victim: Fighter, metres: i64) -> float:
    """Roughly the share of the victim's staying power that the foe would take in a round.

    It goes by the weapon in hand, and by nothing that anyone has declared.
    """
    weapon = weapon_in_hand(foe)
    harm = (
        most_hits(weapon) * _chance(state, foe, weapon, metres) * harm_of_a_hit(foe, weapon, victim)
    )
    pace = harm / (staying_power(victim) + float(victim.damage))
    for matrix in foe.sheet.matrices:
        if matrix.harms() and foe.can_pay_for(matrix.index):
            pace = max(pace, _A_MATRIX)
    return min(pace, _MOST)


def weapon_in_hand(fighter: Fighter) -> Weapon:
    return fighter.sheet.weapons[max(0, fighter.held)]


def most_hits(weapon: Weapon) -> float:
    """In a round, if every attack succeeds."""
    if weapon.is_for_hand_fighting():
        return float(weapon.attacks) / float(weapon.rounds_an_attack)
    return float(SEGMENTS * (weapon.rof + 1)) / 2 if weapon.rof > 1 else 2.0


def _chance(state: State, foe: Fighter, weapon: Weapon, metres: i64) -> float:
    if weapon.is_for_hand_fighting():
        far = state.battlefield.mapped and metres - REACH > foe.sheet.sprint
        return likelihood(weapon.attack + weapon.skill_bonus) * (_NOT_YET if far else 1.0)
    accuracy = accuracy_from(state, foe, weapon, metres)
    return _NOT_YET / 2 if accuracy == OUT_OF_RANGE else likelihood(accuracy + weapon.skill_bonus)


def weight_of(state: State, fighter: Fighter, foe: Fighter) -> float:
    """By its danger to the nearest of the fighter's side, so the whole side agrees on it."""
    victim: Fighter | None = None
    least = 0.0
    for friend in state.fighters:
        if friend.side == fighter.side and friend.standing() and not friend.card.hidden:
            dx, dy = foe.x - friend.x, foe.y - friend.y
            if victim is None or dx * dx + dy * dy < least:
                victim, least = friend, dx * dx + dy * dy
    danger = 1.0 if victim is None else pace_of(state, foe, victim) / _SOLDIER
    ward = ward_near(state, fighter, foe) if state.goals else None
    to_ward = 0.0 if ward is None else pace_of(state, foe, ward) / _SOLDIER
    return weight_from(state, fighter, foe, danger, to_ward)


def is_in_vain(state: State, fighter: Fighter, a_round: float, foe: Fighter) -> bool:
    """Whether so much harm in a round can hardly hurt a foe who can do far worse."""
    pace = a_round / max(staying_power(foe), 1.0)
    return may_be_futile(pace) and is_futile(state, fighter, pace, pace_of(state, foe, fighter))
