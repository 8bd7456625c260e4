"""An action that a search may try."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.core.state import F, State
from rollunder.core.targeting import is_target

_MOST_FOES: Final = 4
_MOST_PATIENTS: Final = 2


@final
class Candidate:
    """An attack has a `target` and a `weapon`. Of those alike in both, only the best is raced."""

    def __init__(self, action: Any, target: i64 = NOBODY, weapon: i64 = 0) -> None:
        self.action = action
        self.target = target
        self.weapon = weapon


def foes_to_try(state: State[F], fighter: F) -> list[F]:
    """The nearest in sight, and any whom a goal names. Nearest first."""
    foes = _by_distance(state, fighter, [f for f in state.fighters if is_target(state, fighter, f)])
    named = [index for goal in state.goals for index in goal.fighters]
    further = foes[_MOST_FOES:]
    notable = [foe for foe in further if foe.index in named] + [f for f in further if f.damage]
    return foes[:_MOST_FOES] + notable[:1]


def friends_to_tend(state: State[F], fighter: F) -> list[F]:
    """The nearest who are hurt, itself included."""
    hurt = [one for one in state.present() if one.damage and not state.are_foes(fighter, one)]
    return _by_distance(state, fighter, hurt)[:_MOST_PATIENTS]


def _by_distance(state: State[F], fighter: F, others: list[F]) -> list[F]:
    ranked = sorted([(int(state.battlefield.metres(fighter, f)), int(f.index)) for f in others])
    return [state.fighters[index] for _, index in ranked]
