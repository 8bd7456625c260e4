"""Tactics play on with nobody at the controls, until they are stopped or get nowhere."""

from __future__ import annotations

from typing import Any

from rollunder.analysis.batch import last_round
from rollunder.core import limits
from rollunder.core.fighter import NOBODY, WAITING
from rollunder.core.game import AnyGame
from rollunder.core.state import State

# Why automatic fighters wait, in `State.tactics_held`. Each is also the kind of an event.
STOPPED = "stopped"
STALEMATE = "stalemate"

# A stalemate takes both, so that a duel's run of misses is not taken for one.
_QUIET_ROUNDS = 5
_QUIET_TURNS = 100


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


class _Watch:
    """Counts the rounds of one run, and how many of the latest have brought nothing new."""

    def __init__(self, game: AnyGame, state: State[Any]) -> None:
        self._game = game
        self.round = state.round
        self.last_round = last_round(state)
        self.rounds = self.quiet_rounds = 0
        self._seen: set[tuple[object, ...]] = set()

    def _situation(self, state: State[Any]) -> tuple[object, ...]:
        """Armor counts, since wearing it down is the way to hurt its wearer."""
        return tuple(
            (one.status, one.damage, one.x, one.y, self._game.glance(state, one).armor)
            for one in state.fighters
        )

    def count_round(self, state: State[Any]) -> None:
        situation = self._situation(state)
        expecting = any(fighter.status == WAITING for fighter in state.fighters)
        quiet = situation in self._seen and not expecting
        self.quiet_rounds = self.quiet_rounds + 1 if quiet else 0
        self._seen.add(situation)
        self.round = state.round
        self.rounds += 1

    def is_quiet(self, state: State[Any]) -> bool:
        quiet = self.quiet_rounds
        return quiet >= _QUIET_ROUNDS and quiet * _standing(state) >= _QUIET_TURNS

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

    def take_turn(self, state: State[Any]) -> None:
        watch = self._watching(state)
        if state.round != watch.round:
            watch.count_round(state)
        if not self._gives_up(state, watch, patient=False):
            self._game.tactics_turn(state)

    def fight_out(self, state: State[Any], patient: bool) -> None:
        """`patient` tactics play on through a stalemate, as the simulator's do."""
        watch, turns = self._watching(state), 0
        self.unfinished = ""
        for number in range(state.round, state.round + limits.ROUNDS):
            self._game.fight_out(state, number)
            if state.decided():
                return
            watch.count_round(state)
            if self._gives_up(state, watch, patient):
                return
            turns += _standing(state)
            if self.turns_in_a_step is not None and turns >= self.turns_in_a_step:
                self.unfinished = "auto fight anyway" if patient else "auto fight"
                return

    def _watching(self, state: State[Any]) -> _Watch:
        if self._watch is None:
            self._watch = _Watch(self._game, state)
        return self._watch

    def _gives_up(self, state: State[Any], watch: _Watch, patient: bool) -> bool:
        if watch.is_quiet(state) and not patient:
            state.tell(STALEMATE, None, rounds=watch.quiet_rounds, quiet=True)
        elif watch.is_out_of_time(state):
            state.tell(STALEMATE, None, rounds=limits.ROUNDS, quiet=False)
        else:
            return False
        self.unfinished = ""
        if is_automatic_turn(state):
            state.tactics_held = STALEMATE
        return True
