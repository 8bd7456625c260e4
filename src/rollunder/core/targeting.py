"""The ways of picking a target that tactics can be told to use."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import NEAREST, NOBODY, RANDOM, STUNNED, Fighter
from rollunder.core.state import F, State


def is_foe(state: State[F], fighter: Fighter, other: Fighter) -> bool:
    """An enemy who is still worth attacking. One who is hidden is unknown to the other sides."""
    return other.status <= STUNNED and state.are_foes(fighter, other) and not other.card.hidden


def is_target(state: State[F], fighter: Fighter, other: Fighter) -> bool:
    """A foe in the fighter's own sight."""
    return is_foe(state, fighter, other) and state.battlefield.sees(fighter, other)


def has_clear_line(state: State[F], one: Fighter, other: Fighter) -> bool:
    """Whether a throw, a blast or a rush could go straight from one to the other."""
    return state.battlefield.is_clear(one.x, one.y, other.x, other.y)


def is_known_foe(state: State[F], fighter: Fighter, other: Fighter) -> bool:
    """A foe whom the fighter's team sees."""
    if not is_foe(state, fighter, other):
        return False
    return not state.battlefield.walled or state.team_sees(state.team(fighter.side), other.index)


def pick_target(state: State[F], fighter: Fighter, way: i64) -> i64:
    """The weakest, nearest or a random foe in sight, or NOBODY. Ties go to the first."""
    if way == RANDOM:
        foes = [other for other in state.fighters if is_target(state, fighter, other)]
        return foes[state.dice.pick(len(foes))].index if foes else NOBODY
    return _nearest(state, fighter) if way == NEAREST else _weakest(state, fighter)


def _nearest(state: State[F], fighter: Fighter) -> i64:
    best: i64 = NOBODY
    least: i64 = 0
    for other in state.fighters:
        if is_target(state, fighter, other):
            metres = state.battlefield.metres(fighter, other)
            if best == NOBODY or metres < least:
                best, least = other.index, metres
    return best


def _weakest(state: State[F], fighter: Fighter) -> i64:
    best: i64 = NOBODY
    most: i64 = 0
    for other in state.fighters:
        if (best == NOBODY or other.damage > most) and is_target(state, fighter, other):
            best, most = other.index, other.damage
    return best
