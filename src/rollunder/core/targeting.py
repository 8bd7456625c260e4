"""The ways of picking a target that tactics can be told to use."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import NEAREST, NOBODY, RANDOM, STUNNED, Fighter
from rollunder.core.state import F, State


def is_foe(state: State[F], fighter: Fighter, other: Fighter) -> bool:
    """An enemy who is still worth attacking. One who is hidden is unknown to the other sides."""
    return other.status <= STUNNED and state.are_foes(fighter, other) and not other.card.hidden


def pick_target(state: State[F], fighter: Fighter, way: i64) -> i64:
    """The index of the weakest, the nearest or a random foe, or NOBODY. Ties go to the first."""
    if way == RANDOM:
        foes = [other for other in state.fighters if is_foe(state, fighter, other)]
        return foes[state.dice.pick(len(foes))].index if foes else NOBODY
    best: i64 = NOBODY
    best_score: i64 = 0
    for other in state.fighters:
        if is_foe(state, fighter, other):
            score = -state.battlefield.metres(fighter, other) if way == NEAREST else other.damage
            if best == NOBODY or score > best_score:
                best = other.index
                best_score = score
    return best
