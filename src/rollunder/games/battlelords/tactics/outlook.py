"""What tactics see while declarations are made, and the choice that they fill in."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY, RANDOM, WEAKEST
from rollunder.core.targeting import is_foe, is_target, pick_target
from rollunder.games.battlelords.rules.acts import PASSING, Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.tactics import danger

_NOT_YET: Final = -2
_NO_OTHERS: Final[list[tuple[Fighter, float]]] = []


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Choice:
    """A declaration, and how much sensible tactics expect of it. It begins as a pass."""

    def __init__(self) -> None:
        self.first: Act = PASSING
        self.second: Act | None = None
        self.worth = 0.0
        self.target: i64 = NOBODY
        self.harm = 0.0  # to the target, in this round
        self.long_shot = False  # it is gunfire that will hardly hit
        self.others = _NO_OTHERS  # further foes, each with the harm to it
        # Of the foe that is being weighed: how much harm to it counts, and whether it must live.
        self.weight = 1.0
        self.alive = False
        self.outmatched = False  # it has passed over an attack as futile

    def improves_to(self, worth: float, target: Fighter, harm: float) -> bool:
        """Whether that worth is the best so far. If so it is noted, and the caller calls `take`."""
        worth *= self.weight
        if worth <= self.worth:
            return False
        self.worth = worth
        self.target = target.index
        self.harm = harm
        self.long_shot = False
        return True

    def mark(self, state: State, share: float) -> None:
        """Lets those who declare later count on that share of its harm."""
        state.fighters[self.target].marked += share * self.harm
        for foe, harm in self.others:
            foe.marked += share * harm

    def is_idle(self) -> bool:
        """One who holds back from a foe that it cannot hurt is not."""
        passes = self.first is PASSING and self.second is None and self.target == NOBODY
        return passes and not self.outmatched

    def take(self, first: Act, second: Act | None) -> None:
        self.first = first
        self.second = second


@final
class Side:
    """What has been looked up for one side in this round."""

    def __init__(self) -> None:
        self.foes: list[Fighter] | None = None
        self.weakest: i64 = _NOT_YET
        self.weights: list[float] | None = None  # of its foes, by index


@final
class Outlook:
    """Nobody is hurt while declarations are made, so each side's foes are looked for once."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.sides = [Side() for _ in state.sides]

    def look_again(self) -> None:
        for side in self.sides:
            side.foes = None
            side.weakest = _NOT_YET
            side.weights = None

    def foes_of(self, fighter: Fighter) -> list[Fighter]:
        """Those whom it sees."""
        if self.state.battlefield.walled:
            return [other for other in self.state.fighters if is_target(self.state, fighter, other)]
        side = self.sides[fighter.side]
        foes = side.foes
        if foes is None:
            foes = side.foes = [
                other for other in self.state.fighters if is_foe(self.state, fighter, other)
            ]
        return foes

    def weight_of(self, fighter: Fighter, foe: Fighter) -> float:
        """How much harm to that foe counts. To simple tactics all are alike."""
        return self.size_up(fighter)[foe.index] if fighter.card.sensible else 1.0

    def size_up(self, fighter: Fighter) -> list[float]:
        """All of a side's weights at once, before any of it imagines itself somewhere else."""
        state, side = self.state, self.sides[fighter.side]
        weights = side.weights
        if weights is None:
            weights = side.weights = [
                danger.weight_of(state, fighter, foe) if is_foe(state, fighter, foe) else 0.0
                for foe in state.fighters
            ]
        return weights

    def target_for(self, fighter: Fighter, way: i64) -> i64:
        """The weakest, the nearest or a random foe, or NOBODY."""
        if way == RANDOM:
            foes = self.foes_of(fighter)
            return foes[self.state.dice.pick(len(foes))].index if foes else NOBODY
        if way != WEAKEST or self.state.battlefield.walled:
            return pick_target(self.state, fighter, way)
        side = self.sides[fighter.side]
        if side.weakest == _NOT_YET:
            side.weakest = pick_target(self.state, fighter, WEAKEST)
        return side.weakest
