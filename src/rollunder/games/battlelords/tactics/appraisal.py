"""Rough figures for comparing attacks. Chances and armor come from the rules themselves."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.analysis.enumerator import ways_to_roll
from rollunder.core.formula import Formula
from rollunder.games.battlelords.rules.armor import over_threshold, plate_met, shield_against
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.impact import Impact
from rollunder.games.battlelords.rules.weapon import LASER, Weapon

_MOST_SUMS: Final = 400  # dice that can total more than this are judged by their mean alone
MATRICES: Final = 64  # a sheet's `notes` have a slot for each weapon, and from here for each matrix
_UNKNOWN: Final = -1.0
_HITS_AHEAD: Final = 2  # a weapon that reduces threshold is judged as after this many hits
LATER: Final = 0.5  # what harm in the next round is worth, against harm in this one


def likelihood(chance: i64) -> float:
    return float(min(max(chance, 1), 99)) / 100


def mean_past(attacker: Fighter, slot: i64, dice: Formula, bonus: i64, target: Fighter) -> float:
    """The mean damage over the target's threshold, worked out once for each threshold."""
    threshold = target.threshold - bonus if target.integrity else -bonus
    return mean_over(attacker, slot, dice, threshold)


def mean_over(attacker: Fighter, slot: i64, dice: Formula, threshold: i64) -> float:
    if not -_MOST_SUMS < threshold < _MOST_SUMS:
        return _worked_out(dice, threshold)
    notes = attacker.sheet.notes
    while len(notes) <= slot:
        notes.append([])
    means = notes[slot]
    at: i64 = 2 * threshold if threshold >= 0 else -2 * threshold - 1
    while len(means) <= at:
        means.append(_UNKNOWN)
    mean = means[at]
    if mean == _UNKNOWN:
        mean = means[at] = _worked_out(dice, threshold)
    return mean


def _worked_out(dice: Formula, threshold: i64) -> float:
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
    if is_layered(target):
        soaked = sum([share * absorption for share, _, absorption in _layers(target)])
        return float(points + target.shield) + soaked
    return float(points + target.absorption if target.integrity else points)


def harm_of_a_hit(attacker: Fighter, weapon: Weapon, target: Fighter, glass: i64 = 0) -> float:
    """Mean damage over the threshold. A laser's is scaled up for the absorption that it skips.

    `glass` is the armor of the windows in the way.
    """
    bonus = attacker.damage_bonus if weapon.is_for_hand_fighting() else -glass
    if weapon.impact.is_special or is_layered(target):
        return harm_through_layers(
            attacker, weapon.index, weapon.damage, bonus, weapon.impact, target
        )
    harm = mean_past(attacker, weapon.index, weapon.damage, bonus, target)
    if weapon.kind == LASER:
        return harm * staying_power(target) / float(max(target.body_points(), 1))
    return harm


def is_layered(target: Fighter) -> bool:
    return target.shield > 0 or len(target.plates) > 0


def _layers(target: Fighter) -> list[tuple[float, int, int]]:
    """For each place that a hit may land: its chance, and the threshold and absorption there."""
    rules = target.sheet.rules
    parts = rules.locations if rules.hit_locations else [""]
    bounds = [0, *rules.location_bounds] if rules.hit_locations else [0, 1]
    found: list[tuple[float, int, int]] = []
    for at, part in enumerate(parts):
        suit = (int(target.threshold), int(target.absorption), int(target.integrity))
        threshold, absorption, integrity = target.plates.get(plate_met(target, part), suit)
        share = (bounds[at + 1] - bounds[at]) / bounds[-1]
        found.append((share, threshold, absorption) if integrity else (share, 0, 0))
    return found


def harm_through_layers(
    attacker: Fighter, slot: i64, dice: Formula, bonus: i64, impact: Impact, target: Fighter
) -> float:
    """The target's staying power, divided by the number of such hits that would put it out."""
    whole = mean_over(attacker, slot, dice, -bonus)
    over = soaked = 0.0
    for share, threshold, absorption in _layers(target):
        left = max(threshold - _HITS_AHEAD * impact.threshold_reduction, 0)
        met = 0 if impact.skips_threshold else left
        over += share * mean_over(attacker, slot, dice, met - bonus)
        soaked += 0.0 if impact.skips_absorption else share * absorption
    points = float(max(target.body_points(), 1))
    passing = whole * float(impact.passing_parts) / float(impact.passing_whole)
    a_hit = max(over / (points + soaked), passing / points)  # as a share of the way to falling
    if a_hit <= 0:
        return 0.0
    return staying_power(target) / (1 / a_hit + float(shield_against(target, impact)) / whole)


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
