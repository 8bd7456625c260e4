"""A finished simulation, with what is needed to ask more of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rollunder.analysis.aims import Aim, Part, party_side, usual_aims
from rollunder.analysis.chances import interval
from rollunder.analysis.simulate import Simulation
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import State

SEED = 1  # always the same, so that a figure moves only when the encounter does
_MOST_NAMED = 40


@dataclass(frozen=True)
class Outcome:
    snapshot: Snapshot  # as it was simulated
    result: Simulation

    @cached_property
    def state(self) -> State[Any]:
        return self.snapshot.restore()

    @property
    def side(self) -> str:
        return party_side(self.state)

    def is_victory(self, aim: Aim) -> bool:
        return aim.parts == (Part("wins", "side", self.side),)

    def chance(self, aim: Aim) -> float:
        return self.result.aims[aim.words] / self.result.fights

    def interval(self, aim: Aim) -> tuple[float, float]:
        return interval(self.result.aims[aim.words], self.result.fights)


def aims_on_offer(state: State[Any]) -> tuple[list[Aim], list[Aim]]:
    """The usual ones, which every simulation counts, and then the life of anyone else."""
    usual = usual_aims(state, party_side(state))
    named = (Aim((Part("lives", "fighter", one.name),)) for one in state.present()[:_MOST_NAMED])
    return usual, [aim for aim in named if aim not in usual]


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]
