"""One action tried on many throws of the dice, with everyone's own tactics playing on from it."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.analysis.search.dice import MatchedDice
from rollunder.core.fighter import DEAD, STUNNED, UP, Fighter
from rollunder.core.game import AnySearching
from rollunder.core.state import State

HORIZON: Final = 30  # rounds, after which a playout is not won
# Beside 1 for a win. They steady the score, and still choose when every choice wins or none does.
_WORTH_OF_STRENGTH: Final = 0.5
_COST_OF_A_ROUND: Final = 0.002


@final
class Record:
    """How one action has fared. Its playouts are numbered from 0, and are matched with others'."""

    def __init__(self, action: Any) -> None:
        self.action = action
        self.wins: list[float] = []
        self.scores: list[float] = []

    def mean(self) -> float:
        return _mean(self.scores)


def _mean(values: list[float]) -> float:
    """Added in order, since `sum` rounds differently from one Python to another."""
    total = 0.0
    for value in values:
        total += value
    return total / len(values)


@final
class Playouts:
    """From one position, for one team."""

    def __init__(self, game: AnySearching, state: State[Fighter], team: i64, seed: int) -> None:
        self.game = game
        self.state = state
        self.team = team
        self.seed = seed
        self.health = game.health
        standing = [one for one in state.fighters if one.standing()]
        self.friends: i64 = len([one for one in standing if state.team(one.side) == team])
        self.foes: i64 = len(standing) - self.friends

    def play(self, record: Record, count: i64) -> None:
        """Until it has that many."""
        settle, fight_out = self.game.settle, self.game.fight_out
        for number in range(len(record.wins), count):
            state = self._after(record.action, number)
            settle(state)
            if not state.decided():
                fight_out(state, self.state.round + HORIZON)
            won = 1.0 if state.prevailing() == self.team else 0.0
            delay = _COST_OF_A_ROUND * float(state.round - self.state.round) * won
            record.wins.append(won)
            record.scores.append(won + _WORTH_OF_STRENGTH * self._lead(state) - delay)

    def harm(self, action: Any, count: i64) -> float:
        """What the action gains by itself, on average. It is far quicker to learn than `play`."""
        leads: list[float] = []
        for number in range(count):
            state = self._after(action, number)
            self.game.see_through(state)
            leads.append(self._lead(state))
        return _mean(leads)

    def _after(self, action: Any, number: i64) -> State[Fighter]:
        state = self.state.copy()
        state.dice = MatchedDice(state, (self.seed << 32) + int(number))
        action.apply(state)
        return state

    def _lead(self, state: State[Fighter]) -> float:
        """The share of its strength that the team has left, less that of its foes."""
        lead = 0.0
        for fighter in state.fighters:
            if state.team(fighter.side) == self.team:
                lead += self._strength(fighter) / float(max(self.friends, 1))
                if fighter.status == DEAD:
                    lead -= 0.25 / float(max(self.friends, 1))
            else:
                lead -= self._strength(fighter) / float(max(self.foes, 1))
        return lead

    def _strength(self, fighter: Fighter) -> float:
        """Half is for being on its feet at all."""
        if fighter.status > STUNNED:
            return 0.0
        left, full = self.health(fighter)
        share: float = max(left, 0) / max(full, 1)
        return (0.5 if fighter.status == UP else 0.25) + share / 2
