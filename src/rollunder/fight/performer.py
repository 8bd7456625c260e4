"""Runs a command on a copy of a fight's state, whether in earnest or only to see what happens."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from rollunder.commands.words import quoted
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Illegal, Refusal
from rollunder.core.game import Action, AnyGame, Catalog, FightersAction
from rollunder.core.state import State
from rollunder.core.stream import Stream
from rollunder.core.table_dice import TableDice
from rollunder.core.throws import Need
from rollunder.core.voice import Seat, Voice
from rollunder.encounters.load import catalog_for
from rollunder.fight import runner
from rollunder.fight.as_players_see_it import forget_secrets
from rollunder.fight.automatic import AutomaticPlay
from rollunder.fight.dice.attempt import Attempt
from rollunder.fight.dice.source import BadValue, DiceSource, Manner, Missing, Values
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.fog.known_map import KnownMap
from rollunder.fight.saving.history import History
from rollunder.fight.sender import Sender
from rollunder.fight.thoughts import Thoughts
from rollunder.fight.turn_plan import TurnPlan
from rollunder.fight.verbs.vocabulary import verbs_of

Proposal = str | FightersAction
"""Something that might be done: a command as it is typed, or one of the game's actions."""


class LineRefused(Refusal):
    """One line of an order for a group was refused."""

    def __init__(self, position: int, refusal: Refusal) -> None:
        super().__init__(refusal.cause)
        self.position, self.refusal = position, refusal


class Performer:
    """The half of a `Fight` that never changes its history."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.game: AnyGame = history.game
        self.verbs = verbs_of(self.game)
        self.manner = Manner()
        self.queue: Values = {}  # no part of the history, so undo brings no typed die back
        self.automatic = AutomaticPlay(self.game)
        self.thoughts = Thoughts(self.game, history.about["setup"])

    @property
    def state(self) -> State[Any]:
        """To be read, never changed."""
        return self.history.state

    def state_after(self, step: int) -> State[Any]:
        return self.state if step == self.history.head else self.history.load(step)[0]

    @property
    def pending(self) -> Attempt | None:
        """The command that is waiting for a die or a choice, if there is one."""
        return self.history.pending

    @property
    def need(self) -> Need | None:
        """The die or choice that the pending command is waiting for."""
        return self.pending.need if self.pending else None

    @cached_property
    def catalog(self) -> Catalog:
        files = map(Path, self.history.about.get("catalogs", ()))
        return catalog_for(self.game, [file for file in files if file.is_file()])

    def command(self, text: str, seat: Seat = None) -> FightCommand:
        """The text as a command, ready to be read against a copy of the present state."""
        return self._command(text, self.state.copy(), seat)

    def line(self, proposal: Proposal) -> str:
        """The whole command, as a button would send it."""
        if isinstance(proposal, str):
            return proposal
        name = self.state.fighters[proposal.actor].name
        return f"{quoted(name)} {self.game.written(self.state, proposal)}"

    def read(self, proposal: Proposal, seat: Seat = None) -> tuple[State[Any], Action[Any]]:
        """For previews and odds: a copy of the state as the viewer knows it, and the action."""
        with Sender(seat).discreet(self.state):
            if isinstance(proposal, str):
                command = self.command(proposal, seat)
                return command.state, runner.read(command, resume=False)
            voice = self.as_known(seat)
            runner.must_own(voice, proposal.actor)
            return voice.state, proposal

    def as_known(self, seat: Seat) -> Voice:
        """With a copy of the state that holds no secret from that viewer."""
        voice = Voice(self.state.copy(), seat)
        forget_secrets(self.game, voice)
        KnownMap(self.history, voice).hold_to_known_ways()
        return voice

    def objections(self, proposal: Proposal, seat: Seat = None) -> list[str]:
        """The sentences with which this viewer would be refused now, unless it said `anyway`.

        What cannot be waived is raised. A player's action is judged by its command, because
        it is the verbs that know what a player may ask for and may be told.
        """
        sender, command = Sender(seat), self.command(self.line(proposal), seat)
        command.state.dice = SeededDice(Stream(*self.history.stream))  # a round may have to begin
        with sender.discreet(command.state):
            if isinstance(proposal, str) or seat is not None:
                found = runner.objections_to(command)
            else:
                if command.find_verb().needs_turn:
                    self.game.resume(command.state)
                found = runner.objections_to_offering(command, proposal)
        return list(dict.fromkeys(sender.as_told(Illegal(each), self.state) for each in found))

    def perform(
        self, attempt: Attempt, state: State[Any], source: DiceSource, *, in_earnest: bool = False
    ) -> Need | None:
        """Run a command on a copy of the state, and say which die or choice stopped it, if any.

        Nothing is saved. The events are left in the state's log. Only a run in earnest counts
        toward a stalemate, or can raise `Undecided`.
        """
        automatic = self.automatic if in_earnest else AutomaticPlay(self.game)
        state.dice = TableDice(state, source)
        state.keep_log()
        plan = TurnPlan(state, attempt.seat) if attempt.one_turn else None
        for position, line in enumerate(attempt.lines or [attempt.text]):
            try:
                if plan is not None and position:
                    plan.must_still_hold()
                command = self._command(line, state, attempt.seat)
                command.source, command.automatic = source, automatic
                command.think = partial(self.thoughts.think, state, source, in_earnest)
                command.already_allowed = attempt.is_from_first_release
                runner.run(command)
            except Missing as missing:
                return missing.need
            except Refusal as refusal:
                if attempt.lines and not isinstance(refusal, BadValue):
                    raise LineRefused(position, refusal) from None
                raise
        return None

    def _command(self, text: str, state: State[Any], seat: Collection[int] | None) -> FightCommand:
        known = KnownMap(self.history, Voice(state, seat))
        known.hold_to_known_ways()
        command = FightCommand(
            text, self.game, self.verbs, state, seat, lambda: self.catalog, lambda: known.features
        )
        command.setup = self.history.about["setup"]
        return command
