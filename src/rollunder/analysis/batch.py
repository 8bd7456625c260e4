"""The simulator's loop: numbered fights, each on its own stream of dice."""

from __future__ import annotations

from collections import Counter
from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.analysis.totals import Totals
from rollunder.core import limits
from rollunder.core.dice import SeededDice
from rollunder.core.fighter import DEAD, FLED, Fighter
from rollunder.core.game import AnyAnalysis
from rollunder.core.state import State
from rollunder.core.stream import seeded


def last_round(state: State[Any]) -> int:
    """The round after which a fight that tactics take over now is a draw."""
    return max(state.round, 1) + limits.ROUNDS - 1


COMPILED: Final = type(last_round).__name__ != "function"


def play_fight(game: AnyAnalysis, opening: State[Any], seed: int, number: i64) -> State[Any]:
    """How the numbered fight ends. `opening` is left as it was."""
    state = opening.copy()
    state.dice = SeededDice(seeded(seed, number))
    if not state.decided():
        if state.round:
            game.resume(state)
        else:
            game.start(state)
        game.fight_out(state, last_round(opening))
    return state


def _outcome(state: State[Fighter]) -> i64:
    """The winning team, or NO_SIDE or SEVERAL_SIDES. A lull is a win for whoever is aware."""
    return state.team_left(state.has_unaware and not state.won())


@final
class _Fate:
    """How often each thing befell one fighter."""

    def __init__(self) -> None:
        self.out: i64 = 0
        self.dead: i64 = 0
        self.fled: i64 = 0
        self.fired: i64 = 0


def play_batch(
    game: AnyAnalysis, opening: State[Fighter], seed: int, first: i64, count: i64
) -> Totals:
    """The fights numbered from `first`."""
    rounds_fired = game.rounds_fired
    fates = [_Fate() for _ in opening.fighters]
    outcomes: list[int] = []
    rounds: list[int] = []
    attacks: i64 = 0
    limit: i64 = last_round(opening)
    for number in range(first, first + count):
        state: State[Fighter] = play_fight(game, opening, seed, number)
        outcomes.append(_outcome(state))
        rounds.append(min(state.round, limit))
        attacks += state.attacks - opening.attacks
        for fighter in state.fighters:
            fate = fates[fighter.index]
            fate.fired += rounds_fired(fighter)
            if fighter.down():
                fate.out += 1
                if fighter.status == DEAD:
                    fate.dead += 1
            elif fighter.status == FLED:
                fate.fled += 1

    totals = Totals(count, attacks, Counter(outcomes), Counter(rounds))
    for outcome in totals.outcomes:
        totals.first[outcome] = first + outcomes.index(outcome)
    for index, fate in enumerate(fates):
        totals.out[index] = fate.out
        totals.dead[index] = fate.dead
        totals.fled[index] = fate.fled
        totals.fired[index] = fate.fired - count * rounds_fired(opening.fighters[index])
    return totals
