"""Rough figures for comparing attacks. Chances and armor come from the rules themselves."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.analysis.enumerator import ways_to_roll
from rollunder.core.formula import Formula
from rollunder.games.battlelords.rules.damage import over_threshold
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.weapon import LASER, Weapon

_MOST_SUMS: Final = 400  # dice that can total more than this are judged by their mean alone
# A sheet's `notes` have this many slots for each threshold. Weapons come first, then matrices.
_SLOTS: Final = 128
MATRICES: Final = 64
LATER: Final = 0.5  # what harm in the next round is worth, against harm in this one


def likelihood(chance: i64) -> float:
    return float(min(max(chance, 1), 99)) / 100


def mean_past(attacker: Fighter, slot: i64, dice: Formula, bonus: i64, target: Fighter) -> float:
    """The mean damage over the target's threshold, worked out once for each threshold."""
    threshold = target.threshold - bonus if target.integrity else -bonus
    notes, key = attacker.sheet.notes, threshold * _SLOTS + slot
    mean = notes.get(key)
    if mean is None:
        mean = notes[key] = _mean_over(dice, threshold)
    return mean


def _mean_over(dice: Formula, threshold: i64) -> float:
    if not dice.plain or dice.count * dice.sides > _MOST_SUMS:
        return float(over_threshold(int(dice.mean() + 0.5), threshold))
    ways = ways_to_roll(dice.count, dice.sides)
    least, total = dice.count + dice.constant, 0
    for extra, count in enumerate(ways):
        total += count * int(over_threshold(least + extra, threshold))
    return total / sum(ways)


def staying_power(target: Fighter) -> float:
    """The damage over its threshold that would put it out."""
    points = target.body_points()
    return float(points + target.absorption if target.integrity else points)


def harm_of_a_hit(attacker: Fighter, weapon: Weapon, target: Fighter, glass: i64 = 0) -> float:
    """Mean damage over the threshold. A laser's is scaled up for the absorption that it skips.

    `glass` is the armor of the windows in the way.
    """
    bonus = attacker.damage_bonus if weapon.is_for_hand_fighting() else -glass
    harm = mean_past(attacker, weapon.index, weapon.damage, bonus, target)
    if weapon.kind == LASER:
        return harm * staying_power(target) / float(max(target.body_points(), 1))
    return harm


def share_of(harm: float, target: Fighter) -> float:
    """How much nearer to falling the harm brings the target, on top of what friends aim at it.

    The curve flattens toward 1, so overkill is worth little, and finishing off the weak much.
    """
    power = max(staying_power(target), 1.0)
    marked = target.marked
    return _progress((marked + harm) / power) - _progress(marked / power)


def _progress(part: float) -> float:
    bent = part * (1 + part)
    return bent / (1 + bent)
