"""Sensible use of grenades and matrices."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import DEAD, NOBODY
from rollunder.core.priorities import wants_alive
from rollunder.core.targeting import has_clear_line, is_known_foe
from rollunder.games.battlelords.rules.attack import accuracy_from
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw, is_exposed, metres_off, throw_chance
from rollunder.games.battlelords.rules.impact import OF_A_MATRIX
from rollunder.games.battlelords.rules.matrices import Generate, enemy_in_reach, save_chance
from rollunder.games.battlelords.rules.movement import Run
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import OUT_OF_RANGE, Matrix, Weapon
from rollunder.games.battlelords.tactics import appraisal
from rollunder.games.battlelords.tactics.appraisal import LATER, MATRICES, likelihood, share_of
from rollunder.games.battlelords.tactics.capturing import matrix_may_kill
from rollunder.games.battlelords.tactics.outlook import Choice

_BAD_THROW: Final = 85  # friends must be clear of where such a roll could land
_WILD_THROW: Final = 15  # with less chance, a sensible fighter keeps its grenade until it is nearer
_UNBROKEN: Final = 0.8  # a guess at the chance that no hit breaks a one-round matrix
_UNBROKEN_IN_REACH: Final = 0.25
_UNBROKEN_UNDER_FIRE: Final = 0.4  # once it has heard a foe declare an attack on it


def weigh_grenade(
    state: State, fighter: Fighter, grenade: Weapon, target: Fighter, metres: i64, choice: Choice
) -> None:
    """Consider a throw at the target, unless a bad one could catch a friend or the thrower."""
    left: i64 = fighter.ammo[grenade.index]
    accuracy = accuracy_from(state, fighter, grenade, metres)
    if left == 0 or accuracy == OUT_OF_RANGE:
        return
    throw = Throw(target.index, grenade.index)
    chance = throw_chance(state, fighter, throw, accuracy).total
    if chance < _WILD_THROW and fighter.card.sensible and state.battlefield.mapped:
        return
    danger: i64 = grenade.blast_radius() + metres_off(_BAD_THROW, chance) // 2
    odds, worth = likelihood(chance), 0.0
    throws = 1.0 if left == 1 else 2.0
    for other in state.fighters:
        if (
            other.status == DEAD
            or not is_exposed(other)
            or not has_clear_line(state, target, other)
        ):
            continue
        if not state.battlefield.mapped and other is not target:
            continue
        away = state.battlefield.apart(target, other, 0)
        if away <= danger and _is_spared(state, fighter, other):
            return
        if is_known_foe(state, fighter, other):
            worth += share_of(throws * odds * _blast_harm(fighter, grenade, other, away), other)
    harm = throws * odds * _blast_harm(fighter, grenade, target, 0)
    if choice.improves_to(worth + LATER * share_of(harm / 2, target), target, harm):
        choice.take(throw, throw if left != 1 else None)


def harm_of_a_burst(state: State, fighter: Fighter, gun: Weapon, target: Fighter) -> float:
    """What a gun's `blast` adds to one hit, or -1 if it would catch a friend or the shooter."""
    harm = _blast_harm(fighter, gun, target, 0)
    for other in state.fighters if state.battlefield.mapped else []:
        away = state.battlefield.metres(target, other)
        if other is target or other.status == DEAD or not is_exposed(other):
            continue
        if not has_clear_line(state, target, other):
            continue
        if away <= gun.blast_radius() and _is_spared(state, fighter, other):
            return -1.0
        if is_known_foe(state, fighter, other):
            harm += _blast_harm(fighter, gun, other, away)
    return harm


def _is_spared(state: State, fighter: Fighter, other: Fighter) -> bool:
    """A friend, or a foe in sight who is wanted alive."""
    if not state.are_foes(fighter, other):
        return True
    wanted = wants_alive(state, fighter, other)
    return wanted and state.team_sees(state.team(fighter.side), other.index)


def _blast_harm(fighter: Fighter, grenade: Weapon, victim: Fighter, metres: i64) -> float:
    ring = grenade.ring_at(metres)
    if ring is None:
        return 0.0
    concussion = ring.concussion.mean() * _past_all_armor(victim)
    return float(ring.fragments) * appraisal.harm_of_a_hit(fighter, grenade, victim) + concussion


def _past_all_armor(victim: Fighter) -> float:
    """How much more a point of damage is worth for ignoring the victim's absorption."""
    return appraisal.staying_power(victim) / float(max(victim.body_points(), 1))


def weigh_matrices(
    state: State, fighter: Fighter, target: Fighter, metres: i64, choice: Choice
) -> None:
    can_run = state.battlefield.mapped and has_clear_line(state, fighter, target)
    for matrix in fighter.sheet.matrices:
        if not matrix.harms() or not fighter.can_pay_for(matrix.index):
            continue
        if choice.alive and matrix_may_kill(fighter, matrix, target):
            continue
        harm = _matrix_harm(fighter, matrix, target)
        hindrance = 0.0 if target.effects else float(-matrix.penalty * min(matrix.rounds, 3)) / 400
        worth = (share_of(harm, target) + hindrance) * gets_through(state, fighter, matrix)
        if matrix.save and worth:
            saves = likelihood(save_chance(state, matrix, target).total)
            worth *= 1 - (saves if matrix.save_negates else saves / 2)
        if matrix.reaches(metres):
            if choice.improves_to(worth * (1 + LATER), target, harm):
                choice.take(Generate(target.index, matrix.index), None)
        elif can_run and choice.improves_to(worth * LATER / 2, target, 0.0):
            choice.take(Run(target.index), None)


def _matrix_harm(fighter: Fighter, matrix: Matrix, target: Fighter) -> float:
    damage = matrix.damage
    if damage is None:
        return 0.0
    if matrix.ignores_armor:
        return damage.mean() * _past_all_armor(target)
    if appraisal.is_layered(target):
        slot = MATRICES + matrix.index
        return appraisal.harm_through_layers(fighter, slot, damage, 0, OF_A_MATRIX, target)
    return appraisal.mean_past(fighter, MATRICES + matrix.index, damage, 0, target)


def gets_through(state: State, fighter: Fighter, matrix: Matrix) -> float:
    """A guess at the chance that no hit breaks its concentration first."""
    rounds = float(matrix.seconds // SEGMENTS + 1)
    chance = _UNBROKEN / (rounds * rounds)
    if enemy_in_reach(state, fighter) != NOBODY:
        return chance * _UNBROKEN_IN_REACH
    return chance * _UNBROKEN_UNDER_FIRE if fighter.marked > 0 else chance
