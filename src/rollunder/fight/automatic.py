"""Lets tactics play turn after turn, until they are stopped or reach a stalemate."""

from __future__ import annotations

from collections import Counter
from typing import Any

from rollunder.analysis.batch import last_round
from rollunder.analysis.search import cunning
from rollunder.analysis.search.cunning import Think, think_here
from rollunder.core import limits
from rollunder.core.fighter import NOBODY, WAITING
from rollunder.core.game import AnyGame
from rollunder.core.state import State

# Why automatic fighters wait, in `State.tactics_held`. Each is also the kind of an event.
STOPPED = "stopped"
STALEMATE = "stalemate"

# A stalemate needs this many rounds and turns, so that a duel's run of misses is not taken for one.
_QUIET_ROUNDS = 5
_QUIET_TURNS = 100
_ENDLESS_ROUNDS = 2 * limits.ROUNDS


def is_automatic_turn(state: State[Any]) -> bool:
    """Whether a fighter marked `automatic` has yet to say what it does."""
    if state.turn == NOBODY or state.ended or state.decided():
        return False
    return bool(state.fighters[state.turn].card.automatic) and state.awaits_orders()


def stop(state: State[Any]) -> None:
    state.tactics_held = STOPPED
    state.tell(STOPPED, None)


def _standing(state: State[Any]) -> int:
    return sum(fighter.standing() for fighter in state.fighters)


def _is_long(rounds: int, state: State[Any]) -> bool:
    return rounds >= _QUIET_ROUNDS and rounds * _standing(state) >= _QUIET_TURNS


class _Watch:
    """Counts the rounds of one run, and judges whether they lead anywhere."""

    def __init__(self, game: AnyGame, state: State[Any]) -> None:
        self._game = game
        self.round = state.round
        self.last_round = last_round(state)
        self.rounds = 0
        self.quiet_rounds = 0  # the latest, in which nothing new has happened
        self._situations: set[object] = set()
        self._ground: object = None
        self._health: list[Counter[int]] = []  # by side, for each round on that ground

    def count_round(self, state: State[Any]) -> None:
        glances = [(one, self._game.glance(state, one)) for one in state.fighters]
        # Closing in, and wearing armor down, hurt nobody yet but are the way to it.
        ground = tuple((one.x, one.y, glance.armor) for one, glance in glances)
        situation = ground, tuple((one.status, one.damage) for one in state.fighters)
        expecting = any(one.status == WAITING for one in state.fighters)
        quiet = situation in self._situations and not expecting
        self.quiet_rounds = self.quiet_rounds + 1 if quiet else 0
        self._situations.add(situation)

        if ground != self._ground or expecting:
            self._ground, self._health = ground, []
        self._health.append(Counter())
        for one, glance in glances:
            if one.standing():
                self._health[-1][state.team(one.side)] += glance.health
        self.round = state.round
        self.rounds += 1

    def is_quiet(self, state: State[Any]) -> bool:
        return _is_long(self.quiet_rounds, state)

    def is_endless(self, state: State[Any]) -> bool:
        """Lucky hits do some harm, but at this pace no side would ever fall."""
        rounds = len(self._health) - 1
        if not _is_long(rounds // 2, state):  # a pace takes twice as long to judge
            return False
        before, now = self._health[0], self._health[-1]
        return all(
            (before[side] - now[side]) * _ENDLESS_ROUNDS < now[side] * rounds for side in now
        )

    def is_out_of_time(self, state: State[Any]) -> bool:
        return self.rounds >= limits.ROUNDS or state.round > self.last_round


class AutomaticPlay:
    """A run is all that tactics play before a person is needed. This follows one across steps."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._watch: _Watch | None = None
        # With a limit, a long 'auto fight' takes several steps, so that others get a word in.
        self.turns_in_a_step: int | None = None
        self.unfinished = ""  # the command that takes it up again

    def next_command(self, state: State[Any]) -> str:
        """The run's next step, or '' if a person is needed."""
        if state.tactics_held or state.ended or state.decided():
            return ""
        return self.unfinished or ("auto" if is_automatic_turn(state) else "")

    def end_run(self) -> None:
        self._watch, self.unfinished = None, ""

    def take_turn(self, state: State[Any], think: Think = think_here) -> None:
        watch = self._watching(state)
        if state.round != watch.round:
            watch.count_round(state)
        if not self._gives_up(state, watch, patient=False):
            cunning.take_turn(self._game, state, think)

    def fight_out(self, state: State[Any], patient: bool, think: Think = think_here) -> None:
        """`patient` tactics play on through a stalemate, as the simulator's do."""
        watch, turns = self._watching(state), 0
        # A round of thinking is long enough to wait for, and to lose by stopping.
        most_turns = self.turns_in_a_step
        if most_turns is not None and cunning.anyone_is_cunning(state):
            most_turns = 0
        for number in range(state.round, state.round + limits.ROUNDS):
            cunning.fight_out(self._game, state, number, think)
            self.unfinished = ""
            if state.decided():
                return
            watch.count_round(state)
            if self._gives_up(state, watch, patient):
                return
            turns += _standing(state)
            if most_turns is not None and turns >= most_turns:
                self.unfinished = "auto fight anyway" if patient else "auto fight"
                return

    def _watching(self, state: State[Any]) -> _Watch:
        if self._watch is None:
            self._watch = _Watch(self._game, state)
        return self._watch

    def _gives_up(self, state: State[Any], watch: _Watch, patient: bool) -> bool:
        if watch.is_quiet(state) and not patient:
            state.tell(STALEMATE, None, rounds=watch.quiet_rounds, quiet=True)
        elif watch.is_out_of_time(state) or (watch.is_endless(state) and not patient):
            state.tell(STALEMATE, None, rounds=watch.rounds, quiet=False)
        else:
            return False
        self.unfinished = ""
        if is_automatic_turn(state):
            state.tactics_held = STALEMATE
        return True
