"""A fight as plain values, for worker processes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, cast

from rollunder.core.codec import encode, record_of
from rollunder.core.game import AnyGame, Spec
from rollunder.core.state import State

__all__ = ["Snapshot", "encode", "saved_fields"]


def saved_fields(record: object) -> list[str]:
    """The attributes that are saved."""
    return [key.path for key in record_of(record).keys]


@dataclass(frozen=True)
class Snapshot:
    """All that it takes to go on with a fight elsewhere. It can be pickled."""

    game: AnyGame
    setup: Spec
    sheets: list[Spec]
    saved: dict[str, Any]

    @classmethod
    def of(cls, game: AnyGame, setup: Spec, state: State[Any]) -> Snapshot:
        return cls(game, setup, [fighter.card.spec for fighter in state.fighters], encode(state))

    def restore(self) -> State[Any]:
        game, blank = self.game, self.game.new_state(self.setup)
        fighters = [
            cast(Any, game).saved.decode_fighter(
                fields, game.new_fighter(blank, index, self.sheets[index])
            )
            for index, fields in enumerate(self.saved["fighters"])
        ]
        state: State[Any] = cast(Any, game).saved.decode_state(self.saved, blank, fighters)
        return state
