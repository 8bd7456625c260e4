"""A fight as plain values, for worker processes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rollunder.core.codec import encode
from rollunder.core.game import AnyGame, Spec
from rollunder.core.saved import plan_as_text, restore_terrain
from rollunder.core.state import State

__all__ = ["Snapshot", "encode"]


@dataclass(frozen=True)
class Snapshot:
    """All that it takes to go on with a fight elsewhere. It can be pickled."""

    game: AnyGame
    setup: Spec
    sheets: list[Spec]
    saved: dict[str, Any]
    plan: str = ""  # of its terrain, as JSON

    @classmethod
    def of(cls, game: AnyGame, setup: Spec, state: State[Any]) -> Snapshot:
        sheets = [fighter.card.spec for fighter in state.fighters]
        return cls(game, setup, sheets, encode(state), plan_as_text(state.battlefield.terrain))

    def restore(self) -> State[Any]:
        game, blank = self.game, self.game.new_state(self.setup)
        fighters = [
            game.saved.decode_fighter(fields, game.new_fighter(blank, index, self.sheets[index]))
            for index, fields in enumerate(self.saved["fighters"])
        ]
        state: State[Any] = game.saved.decode_state(self.saved, blank, fighters)
        restore_terrain(state, lambda _: self.plan)
        return state
