"""A fight that is being made anew from what one player may know, for a game to fill in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rollunder.core.fighter import NOBODY
from rollunder.core.state import State
from rollunder.core.voice import Voice


@dataclass(frozen=True)
class Guess:
    """It has only the fighters who are seen, numbered afresh, as a gap would change its dice.

    Those whose figures are known are copies. The rest are stand-ins, with only what all games
    have: side, place, status and awareness.
    """

    voice: Voice  # with the true state
    state: State[Any]
    indexes: dict[int, int]  # in `state`, by the true index

    def index(self, true: int) -> int:
        """NOBODY for one who is not seen. Marks such as NOBODY itself stay as they are."""
        return true if true < 0 else self.indexes.get(true, NOBODY)

    def seen(self, true: Iterable[int]) -> list[int]:
        return [self.indexes[index] for index in true if index in self.indexes]

    def knows(self, true: int) -> bool:
        return true in self.indexes and self.voice.knows(true)

    def pairs(self) -> list[tuple[Any, Any]]:
        """Each true fighter, with its copy or stand-in."""
        true, guessed = self.voice.state.fighters, self.state.fighters
        return [(true[before], guessed[after]) for before, after in self.indexes.items()]
