"""Suppressive fire, and the free attack that it gives."""

from __future__ import annotations

from typing import Final

from rollunder.core.fighter import UP
from rollunder.core.geometry import length, rounded
from rollunder.eclipse_phase.rules.fighter import Fighter
from rollunder.eclipse_phase.rules.plan import Plan, distance
from rollunder.eclipse_phase.rules.records import Suppression
from rollunder.eclipse_phase.rules.slots import spend, take_turn
from rollunder.eclipse_phase.rules.state import State
from rollunder.eclipse_phase.rules.volley import begin_volley
from rollunder.eclipse_phase.rules.weapon import BEYOND_RANGE, SINGLE

SUPPRESSION_ROUNDS: Final = 20
CONE_WIDTH: Final = 20.0


def covers(fire: Suppression, fighter: Fighter) -> bool:
    """A cone covers whoever stands in it now, friend or foe, as far as the point aimed at."""
    if not fire.cone:
        return fighter.index in fire.named
    dx, dy = fire.cone[2] - fire.cone[0], fire.cone[3] - fire.cone[1]
    x, y = fighter.x - fire.cone[0], fighter.y - fire.cone[1]
    depth = length(dx, dy)
    if fighter.index == fire.who or not depth:
        return False
    along, aside = (x * dx + y * dy) / depth, abs(x * dy - y * dx) / depth
    inside = aside <= CONE_WIDTH / 2 * along / depth + 1e-9
    return along > 0 and rounded(along) <= rounded(depth) and inside


def corners(fire: Suppression) -> list[list[float]]:
    """Of its cone."""
    x, y, far_x, far_y = fire.cone
    scale = CONE_WIDTH / 2 / (length(far_x - x, far_y - y) or 1.0)
    dx, dy = (far_y - y) * scale, (x - far_x) * scale
    return [[x, y], [far_x + dx, far_y + dy], [far_x - dx, far_y - dy]]


def _threatens(fire: Suppression, fighter: Fighter) -> bool:
    return fighter.index not in fire.attacked and covers(fire, fighter)


def draw_fire(state: State, fighter: Fighter) -> bool:
    """One free attack from each suppression, once. Says whether the fighter can go on."""
    status = fighter.status
    for fire in state.suppressions:
        if fighter.status == status and fire in state.suppressions and _threatens(fire, fighter):
            _free_attack(state, fire, fighter)
    return fighter.status == status


def _free_attack(state: State, fire: Suppression, fighter: Fighter) -> None:
    suppressor = state.fighters[fire.who]
    weapon = suppressor.sheet.weapon_called(fire.weapon)
    if weapon is None or suppressor.status != UP or fighter.sheet.bodiless:
        return
    plan = Plan(fire.who, weapon.index, SINGLE, [fighter.index])
    plan.free = True
    plan.metres = fire.metres
    plan.bonus = fire.bonus
    plan.words = fire.words
    if weapon.band(distance(state, plan, suppressor, fighter.index)) == BEYOND_RANGE:
        return
    state.suppressions = tuple(
        [f.after_attacking(fighter.index) if f is fire else f for f in state.suppressions]
    )
    volley = begin_volley(state, plan)
    while volley.step(state):
        pass


def declare_main(state: State, fighter: Fighter) -> bool:
    """Every main action begins here. Says whether it goes ahead; if not, the slot is spent."""
    take_turn(state, fighter)
    if not state.suppressions or fighter.cover or draw_fire(state, fighter):
        return True
    state.tell("action-lost", fighter)
    spend(state, fighter)
    return False
