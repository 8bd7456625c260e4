"""What every action has in common."""

from __future__ import annotations

from mypy_extensions import i64, mypyc_attr

from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.state import State


@mypyc_attr(acyclic=True)
class Action:
    """It fulfils `core.game.Action`. `actor` is the index of the fighter who takes it."""

    def __init__(self, actor: i64) -> None:
        self.actor = actor

    def objections(self, state: State) -> list[Objection]:
        return []

    def apply(self, state: State) -> None:
        raise NotImplementedError
