"""The simulator's loop: numbered fights, each on its own stream of dice."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.analysis.search import cunning
from rollunder.analysis.totals import Totals
from rollunder.core import limits
from rollunder.core.dice import SeededDice
from rollunder.core.fighter import DEAD, FLED, Fighter
from rollunder.core.game import AnySearching
from rollunder.core.goal import PROTECT
from rollunder.core.state import State
from rollunder.core.stream import seeded

Terms = tuple[int, tuple[int, ...], tuple[int, ...]]
"""An aim in one fight: the team that must win, those who must live, those who must stay up."""

NO_TEAM: Final = -9  # in `Terms`, if it does not matter who wins
_SQUARES: Final = 1 << 24  # along each side of the grid on which falls are counted


def last_round(state: State[Any]) -> int:
    """The round after which a fight that tactics take over now is a draw."""
    return max(state.round, 1) + limits.ROUNDS - 1


COMPILED: Final = type(last_round).__name__ != "function"


def play_fight(game: AnySearching, opening: State[Any], seed: int, number: i64) -> State[Any]:
    """How the numbered fight ends. `opening` is left as it was."""
    state = opening.copy()
    _play(game, state, seed, number)
    return state


def _play(game: AnySearching, state: State[Any], seed: int, number: i64) -> None:
    limit = last_round(state)
    state.dice = SeededDice(seeded(seed, number))
    if not state.decided():
        if state.round:
            game.resume(state)
        else:
            game.start(state)
        cunning.fight_out(game, state, limit)


def is_lost(game: AnySearching, state: State[Fighter], fighter: Fighter) -> bool:
    """Dead, or dying with no friend standing to give aid."""
    if fighter.status == DEAD:
        return True
    if not game.is_dying(state, fighter):
        return False
    for other in state.fighters:
        if other.standing() and not state.are_foes(fighter, other):
            return False
    return True


def is_met(game: AnySearching, state: State[Fighter], outcome: i64, terms: Terms) -> bool:
    team, living, standing = terms
    if team != NO_TEAM and team != outcome:
        return False
    for index in standing:
        if state.fighters[index].down():
            return False
    for index in living:  # noqa: SIM110 (no generator on a hot path)
        if is_lost(game, state, state.fighters[index]):
            return False
    return True


def _count_goal(totals: Totals, state: State[Fighter], outcome: i64) -> None:
    """Goals are settled in order, so the last is the one that may have decided the fight."""
    index = state.settled_goals[-1]
    # A failure to protect decides nothing while other teams fight on.
    if state.goals[index].kind != PROTECT or _is_left_by_default(state, outcome):
        totals.by_goal[outcome, index] += 1


def _is_left_by_default(state: State[Fighter], outcome: i64) -> bool:
    for fighter in state.fighters:
        if state.keeps_side_in(fighter) and state.team(fighter.side) != outcome:
            return True
    return False


def square_of(key: int) -> tuple[int, int, int]:
    """The side, column and row in a key of `Totals.falls`. Square 0,0 has its middle at 0,0."""
    rest, row = divmod(key, _SQUARES)
    side, column = divmod(rest, _SQUARES)
    return side, column - _SQUARES // 2, row - _SQUARES // 2


def _square_under(fighter: Fighter, width: float) -> i64:
    column: i64 = math.floor(fighter.x / width + 0.5) + _SQUARES // 2
    row: i64 = math.floor(fighter.y / width + 0.5) + _SQUARES // 2
    return (fighter.side * _SQUARES + column) * _SQUARES + row


def _count_zone(totals: Totals, state: State[Fighter], fighter: Fighter, square: int) -> None:
    for zone in state.battlefield.terrain.zones:
        if zone.name and zone.holds(fighter.x, fighter.y):
            totals.zones[square, zone.name] += 1
            return


@final
class _Fate:
    """How often each thing befell one fighter."""

    def __init__(self) -> None:
        self.out: i64 = 0
        self.dead: i64 = 0
        self.fled: i64 = 0
        self.fired: i64 = 0


def play_batch(
    game: AnySearching,
    opening: State[Fighter],
    seed: int,
    first: i64,
    count: i64,
    aims: tuple[Terms, ...] = (),
    square: int = 0,
) -> Totals:
    """The fights numbered from `first`. Falls are counted if `square` gives a width for them."""
    totals = Totals(count)
    fates = [_Fate() for _ in opening.fighters]
    outcomes: list[int] = []
    rounds: list[int] = []
    falls: list[int] = []
    attacks: i64 = 0
    limit: i64 = last_round(opening)
    state = opening.copy()
    for number in range(first, first + count):
        state.reset_to(opening)
        _play(game, state, seed, number)
        outcome = state.prevailing()
        outcomes.append(outcome)
        rounds.append(min(state.round, limit))
        attacks += state.attacks - opening.attacks
        if state.settled_goals:
            _count_goal(totals, state, outcome)
        for position in range(len(aims)):
            if is_met(game, state, outcome, aims[position]):
                totals.aims[position] += 1
            else:
                totals.first_failure.setdefault(position, number)
        for fighter in state.fighters:
            fate = fates[fighter.index]
            fate.fired += fighter.fired
            if fighter.down():
                fate.out += 1
                if fighter.status == DEAD:
                    fate.dead += 1
                if square and not opening.fighters[fighter.index].down():
                    falls.append(_square_under(fighter, float(square)))
                    _count_zone(totals, state, fighter, falls[-1])
            elif fighter.status == FLED:
                fate.fled += 1

    totals.attacks, totals.outcomes, totals.rounds = attacks, Counter(outcomes), Counter(rounds)
    totals.falls = Counter(falls)
    for seen in totals.outcomes:
        totals.first[seen] = first + outcomes.index(seen)
    for index, fate in enumerate(fates):
        totals.out[index] = fate.out
        totals.dead[index] = fate.dead
        totals.fled[index] = fate.fled
        totals.fired[index] = fate.fired - count * opening.fighters[index].fired
    return totals
