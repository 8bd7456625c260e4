"""Plays numbered runs: each fight, the rest after it, and the party's way into the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rollunder.analysis.batch import play_fight
from rollunder.analysis.opening import take_over
from rollunder.core.resting import let_time_pass, stand_down
from rollunder.core.roster import members
from rollunder.core.state import State
from rollunder.encounters.party import carried_sheet
from rollunder.encounters.runs.plan import Rest, Stage

_OF_THE_PLACE = ("name", "at", "tactics")  # keys of a sheet that each encounter has its own say in
_SEEDS_APART = 0x1_9E37_79B9  # in both words of a seed, as a fight's first roll goes by the low one


def seed_for(seed: int, stage: int) -> int:
    """The first encounter has the dice that it would have alone, and each other has its own."""
    return seed + stage * _SEEDS_APART


@dataclass(frozen=True)
class Leg:
    """One fight of one run."""

    stage: int
    opening: State[Any]
    end: State[Any]
    outcome: int
    won: bool


class Course:
    """The stages of a run, made ready to be played many times."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = stages
        self.game = stages[0].snapshot.game
        self._as_written = [stage.snapshot.restore() for stage in stages]
        self.fresh = [state.copy() for state in self._as_written]  # openings, for a fresh party
        self.scopes = [take_over(self.game, state) for state in self.fresh]
        # Each list has the same characters in the same order.
        self.parties = [[one.index for one in members(state)] for state in self.fresh]
        self.teams = [state.team(members(state)[0].side) for state in self.fresh]

    def legs(self, seed: int, number: int) -> Iterator[Leg]:
        """Up to the first fight that the party does not win.

        Asking for the next has the party rest, which changes the last one's `end`.
        """
        leg = self._fought(0, self.fresh[0], seed, number)
        yield leg
        for stage in range(1, len(self.stages)):
            if not leg.won:
                return
            self._rest(leg, self.stages[stage].rest_before or Rest())
            leg = self._fought(stage, self._arrival(leg), seed, number)
            yield leg

    def wins_fresh(self, stage: int, seed: int, number: int) -> bool:
        return self._fought(stage, self.fresh[stage], seed, number).won

    def party_in(self, state: State[Any], stage: int) -> list[Any]:
        return [state.fighters[index] for index in self.parties[stage]]

    def _fought(self, stage: int, opening: State[Any], seed: int, number: int) -> Leg:
        end = play_fight(self.game, opening, seed_for(seed, stage), number)
        outcome = end.prevailing()
        return Leg(stage, opening, end, outcome, outcome == self.teams[stage])

    def _rest(self, leg: Leg, rest: Rest) -> None:
        stand_down(self.game, leg.end)
        if rest.amount:
            self.game.give_first_aid(leg.end, self.party_in(leg.end, leg.stage))
            let_time_pass(self.game, leg.end, rest.amount, rest.unit)

    def _arrival(self, leg: Leg) -> State[Any]:
        """What `with_party` would give, without checking and placing everyone all over again."""
        game, state = self.game, self._as_written[leg.stage + 1].copy()
        fresh = self.party_in(state, leg.stage + 1)
        for worn, place in zip(self.party_in(leg.end, leg.stage), fresh, strict=True):
            own = {key: place.card.spec[key] for key in _OF_THE_PLACE if key in place.card.spec}
            fighter = game.new_fighter(state, place.index, carried_sheet(game, leg.end, worn) | own)
            fighter.side, fighter.x, fighter.y = place.side, place.x, place.y
            state.fighters[place.index] = fighter
        take_over(game, state)
        return state
