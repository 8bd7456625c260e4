"""What its side's goals make of each foe, for a sensible fighter. It does not know the foes'."""

from __future__ import annotations

from typing import Final

from rollunder.core.fighter import NON_COMBATANT, Fighter
from rollunder.core.goal import CAPTURE, DEFEAT, PROTECT, REACH, Goal
from rollunder.core.state import F, State

# Weights of foes, against about 1 for an ordinary soldier.
_QUARRY: Final = 8.0
_BYSTANDER: Final = 0.001
_HARMLESS: Final = 0.1
_AT_THE_WARD: Final = 3.0  # how many times more a danger to someone protected counts

_SLOW: Final = 0.1  # an attack that takes less of a foe's health in a round may be futile
_OUTPACED: Final = 6.0  # and is, if the foe takes the attacker's so many times faster


def _is_ours(state: State[F], fighter: Fighter, goal: Goal, kind: str) -> bool:
    return goal.kind == kind and state.team(goal.side) == state.team(fighter.side)


def _is_named(state: State[F], fighter: Fighter, kind: str, foe: Fighter) -> bool:
    for goal in state.goals:
        if _is_ours(state, fighter, goal, kind) and foe.index in goal.fighters:
            return fighter.card.sensible
    return False


def wants_alive(state: State[F], fighter: Fighter, foe: Fighter) -> bool:
    return _is_named(state, fighter, CAPTURE, foe)


def is_quarry(state: State[F], fighter: Fighter, foe: Fighter) -> bool:
    """Whether it is to be defeated or captured."""
    return _is_named(state, fighter, DEFEAT, foe) or wants_alive(state, fighter, foe)


def is_spared(state: State[F], fighter: Fighter, foe: Fighter) -> bool:
    """Whether it is a mere bystander, to a sensible fighter who has come to capture another."""
    if foe.card.role != NON_COMBATANT or not fighter.card.sensible:
        return False
    for goal in state.goals:
        if _is_ours(state, fighter, goal, CAPTURE):
            return not is_quarry(state, fighter, foe)
    return False


def is_making_a_run(state: State[F], fighter: Fighter) -> bool:
    """Whether a friend has yet to get to where its side must go."""
    for goal in state.goals:
        if _is_ours(state, fighter, goal, REACH):
            for one in state.fighters:
                runs = one is not fighter and one.side == goal.side and one.standing()
                if runs and not goal.holds(state.battlefield, one.x, one.y):
                    return True
    return False


def ward_near(state: State[F], fighter: Fighter, foe: Fighter) -> F | None:
    """Of those whom the fighter's team protects, the nearest that the foe can see."""
    battlefield = state.battlefield
    nearest: F | None = None
    for goal in state.goals:
        if not _is_ours(state, fighter, goal, PROTECT):
            continue
        for index in goal.fighters:
            ward = state.fighters[index]
            if not ward.standing() or ward.card.hidden or not state.are_foes(foe, ward):
                continue
            if battlefield.sees(foe, ward) and (
                nearest is None or battlefield.metres(foe, ward) < battlefield.metres(foe, nearest)
            ):
                nearest = ward
    return nearest


def weight_from(
    state: State[F], fighter: Fighter, foe: Fighter, danger: float, danger_to_ward: float
) -> float:
    """How much harm to the foe counts. Dangers are against 1 for an ordinary soldier's."""
    weight = _HARMLESS + (1 - _HARMLESS) * danger + _AT_THE_WARD * danger_to_ward
    if state.goals and is_quarry(state, fighter, foe):
        return _QUARRY + weight
    return _BYSTANDER if foe.card.role == NON_COMBATANT else weight


def may_be_futile(pace: float) -> bool:
    """`pace` is the share of a foe's health that an attack takes in a round."""
    return pace < _SLOW


def is_futile(state: State[F], fighter: Fighter, pace: float, foes_pace: float) -> bool:
    """Whether so slow an attack loses the exchange by far. A crowd adds up its small harms."""
    friends = foes = 0
    for other in state.fighters:
        if other.standing() and not state.are_foes(fighter, other):
            friends += 1
        elif other.standing() and not other.card.hidden:
            foes += 1
    pace *= max(1.0, friends / max(1, foes))
    return may_be_futile(pace) and foes_pace > _OUTPACED * pace
