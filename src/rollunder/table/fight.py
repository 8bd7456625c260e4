"""A running fight. Every change is saved before the call that made it returns."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rollunder.core.errors import Illegal, Malformed, Refusal
from rollunder.core.game import Action, AnyGame, Catalog
from rollunder.core.names import suggestion
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import Event, State
from rollunder.core.stream import seeded
from rollunder.core.table_dice import TableDice
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.load import catalog_for
from rollunder.encounters.party import party_of
from rollunder.language.words import Words, split
from rollunder.table import runner
from rollunder.table.attempt import Attempt, Throw
from rollunder.table.automatic import AutomaticPlay
from rollunder.table.cup import BadValue, Cup, Manner, Missing, Reply, Values
from rollunder.table.history import History
from rollunder.table.narration import need_in_words
from rollunder.table.queueing import merged, read_values
from rollunder.table.sender import REFEREE, Sender
from rollunder.table.store import Store
from rollunder.table.table_command import TableCommand
from rollunder.table.verbs import HISTORY, verbs_of


class _LineRefused(Exception):
    """One line of an order for a group."""

    def __init__(self, position: int, refusal: Refusal) -> None:
        super().__init__(refusal.cause)
        self.position, self.refusal = position, refusal


def _play_automatic_turns(fight: Fight) -> None:
    try:
        while fight.tactics_due():
            fight.play_tactics_turn()
    finally:
        fight.automatic.end_run()


class Fight:
    """For one thread at a time. A `Refusal` from any method leaves the fight as it was."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.game: AnyGame = history.game
        self.verbs = verbs_of(self.game)
        self.manner = Manner()
        self.queue: Values = {}  # no part of the history, so undo brings no typed die back
        self.automatic = AutomaticPlay(self.game)
        self.after_command: Callable[[Fight], None] = _play_automatic_turns

    @classmethod
    def begin(cls, encounter: Encounter, seed: int | None = None) -> Fight:
        """In memory, until `save_as`."""
        about = {
            "system": encounter.game.name,
            "setup": encounter.setup(),
            "stated": encounter.stated,
            "title": encounter.title,
            "description": encounter.description,
            "catalogs": [str(path) for path in encounter.catalogs],
        }
        stream = seeded(secrets.randbits(64) if seed is None else seed)
        return cls(History.begin(about, encounter.muster(), stream.words()))

    @classmethod
    def open(cls, path: Path, *, writable: bool = True) -> Fight:
        return cls(History(Store(path, writable=writable)))

    @classmethod
    def replay(cls, snapshot: Snapshot, seed: int, number: int) -> Fight:
        """One simulated fight, played again with its log. The snapshot is already lined up."""
        about = {"system": snapshot.game.name, "setup": snapshot.setup, "title": f"Fight {number}"}
        fight = cls(History.begin(about, snapshot.restore(), seeded(seed, number).words()))
        if not runner.is_over(fight.state):
            fight.act("auto fight anyway")  # the simulator does not stop at a stalemate
        return fight

    def save_as(self, path: Path, *, overwrite: bool = False) -> None:
        """Go on in a new file."""
        earlier = self.history.store
        self.history.store = earlier.copy_to(path, overwrite=overwrite)
        earlier.close()

    def close(self) -> None:
        self.history.store.close()

    @property
    def state(self) -> State[Any]:
        """To be read, never changed."""
        return self.history.state

    @property
    def pending(self) -> Attempt | None:
        return self.history.pending

    @property
    def title(self) -> str:
        return str(self.history.about["title"])

    @property
    def path(self) -> Path | None:
        return self.history.store.path

    @cached_property
    def catalog(self) -> Catalog:
        files = map(Path, self.history.about.get("catalogs", ()))
        return catalog_for(self.game, [file for file in files if file.is_file()])

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.game, self.history.about["setup"], self.state)

    def party(self) -> Encounter:
        about = self.history.about
        return party_of(self.game, self.state, about.get("stated", about["setup"]))

    def events(self, after: int = 0) -> list[tuple[int, Event]]:
        """Those of the steps after that one, each with its step's number."""
        return self.history.store.events(after + 1, self.history.head)

    def command(self, text: str, seat: Collection[int] | None = None) -> TableCommand:
        """To be read against a copy of the present state."""
        return self._command(text, self.state.copy(), seat)

    def read(
        self, text: str, seat: Collection[int] | None = None
    ) -> tuple[State[Any], Action[Any]]:
        """An action that is not carried out, with the copy of the state that it refers to."""
        command = self.command(text, seat)
        with Sender(seat).discreet(self.state):
            return command.state, runner.read(command, resume=False)

    def act(self, text: str, sender: Sender = REFEREE) -> None:
        """One line of the command language. Afterwards it may be `pending`."""
        words = Words(split(text))
        if not words.more() or not sender.is_new(self.history):
            return
        word, length = words.ahead(verb.word for verb in HISTORY)
        if word and words.exact([fighter.name for fighter in self.state.fighters])[1] <= length:
            del words.tokens[:length]
            self._on_history(word, words, sender)
        else:
            self._begin(Attempt(text.strip(), sender.seat_list()), sender)

    def act_together(self, lines: Sequence[str], sender: Sender = REFEREE) -> list[str]:
        """An order for a group, as one step. Returns why any lines were left out.

        It is refused only if every line is.
        """
        if not lines or not sender.is_new(self.history):
            return []
        return self._begin(_for_group(list(lines), Attempt("", sender.seat_list())), sender)

    def tactics_due(self) -> bool:
        """Whether automatic play has another step to take."""
        return not self.pending and bool(self.automatic.next_command(self.state))

    def play_tactics_turn(self) -> None:
        """One turn, as one step. `after_command` is not called."""
        text = self.automatic.next_command(self.state)
        self._step(Attempt(text, stream=self.history.stream), self.history.head, Reply(), "")

    def answer(self, values: Values, roll_the_rest: bool = False, sender: Sender = REFEREE) -> None:
        """Dice or choices for the pending action, which may then wait for more."""
        if not sender.is_new(self.history):
            return
        if self.pending is None or self.pending.need is None:
            raise Illegal("Nothing is waiting for a die.")
        if sender.seat is not None and self.pending.need.who not in sender.seat:
            raise Illegal("That is not yours to roll or choose.")
        self._run(
            self.pending, self.history.head, Reply(values, roll_the_rest, sender.seat), sender
        )

    def last_attempt(self) -> Attempt | None:
        """What `undo` would reverse and `correct` would change."""
        return self.pending or self.history.attempt(self.history.head)

    def correct(self, position: int, typed: str, sender: Sender = REFEREE) -> None:
        """Run the last command again with one of its throws changed. The others stand."""
        sender.must_be_referee("correct")
        attempt = self.last_attempt()
        if attempt is None or not 0 <= position < len(attempt.throws):
            raise Illegal("The last command has no such die.")
        throws = list(attempt.throws)
        need = throws[position].need
        throws[position] = Throw(need, need.read(typed), typed=True)
        after = self.history.head - (0 if self.pending else 1)
        self._run(replace(attempt, throws=throws), after, Reply(), sender)

    def _on_history(self, word: str, words: Words, sender: Sender) -> None:
        if word == "dice":
            self._dice(words, sender)
            return
        sender.must_be_referee(word)
        if word == "correct":
            self.correct(*self._read_correction(words), sender)
        elif words.more():
            words.reject()
        else:
            self.history.move(self._step_after(word), None, sender.request)

    def _step_after(self, word: str) -> int:
        head = self.history.head
        if word == "redo":
            self._refuse_if_pending(REFEREE)
            if self.history.attempt(head + 1) is None:
                raise Illegal("There is nothing to redo.")
            return head + 1
        if self.pending is not None:
            return head
        if word == "cancel" or not head:
            raise Illegal(f"There is nothing to {word}.")
        return head - 1

    def _dice(self, words: Words, sender: Sender) -> None:
        if self.pending is not None and (self.manner.asking or sender.seat is not None):
            everything = bool(words.accept("auto"))
            self.answer({} if everything else read_values(words.rest()), everything, sender)
            return
        sender.must_be_referee("dice")
        if words.accept("clear") and not words.more():
            self.queue = {}
            return
        self.queue = merged(self.queue, read_values(words.rest()))
        if self.pending is not None:
            self.answer({}, sender=sender)

    def _read_correction(self, words: Words) -> tuple[int, str]:
        which = words.whole("which roll of that name", 1) if words.peek().isdigit() else 1
        (name, values), *others = read_values(words.rest()).items()
        if others or len(values) > 1:
            raise Malformed("Correct one die at a time. 'correct 2 attack=40' changes the second.")
        attempt = self.last_attempt()
        names = [throw.need.name for throw in attempt.throws] if attempt else []
        positions = [position for position, other in enumerate(names) if other == name]
        if len(positions) < which:
            raise Illegal(f"The last command has no such roll.{suggestion(name, names)}")
        return positions[which - 1], values[0]

    def _refuse_if_pending(self, sender: Sender) -> None:
        if self.pending is not None and self.pending.need is not None:
            waiting = need_in_words(self.pending.need, sender.voice(self.state))
            advice = " Answer it first, or cancel it." if sender.seat is None else ""
            raise Illegal(f"Another action is waiting: {waiting}{advice}")

    def _begin(self, attempt: Attempt, sender: Sender) -> list[str]:
        self._refuse_if_pending(sender)
        attempt = replace(attempt, stream=self.history.stream)
        return self._run(attempt, self.history.head, Reply(), sender)

    def _run(self, attempt: Attempt, after: int, reply: Reply, sender: Sender) -> list[str]:
        """Returns why any lines of an order for a group were left out."""
        causes: list[str] = []
        while True:
            try:
                with sender.discreet(self.state):
                    self._step(attempt, after, reply, sender.request)
                break
            except _LineRefused as line:
                try:
                    with sender.discreet(self.state):
                        raise line.refusal
                except Refusal as refusal:
                    causes = list(dict.fromkeys([*causes, refusal.cause]))
                kept = attempt.lines[: line.position] + attempt.lines[line.position + 1 :]
                if not kept:
                    raise Illegal(" ".join(causes)) from None
                attempt = _for_group(kept, attempt)
        self.after_command(self)
        return causes

    def _step(self, attempt: Attempt, after: int, reply: Reply, request: str) -> None:
        before = self.state if after == self.history.head else self.history.load(after)[0]
        state = before.copy()
        cup = Cup(state, attempt, self.queue, reply, self.manner)
        try:
            events, missing = self.perform(attempt, state, cup)
        except BadValue as bad:
            if self.manner.asking and any(self.queue.values()):
                bad.cause += " The queued dice are cleared."
            self.queue = {}  # or the same value would spoil the next try too
            raise
        except Refusal:
            if attempt is self.pending:  # its dice have shown that it can never be done
                self.history.move(after, None, request)
            raise
        runner.stamp_unseen(events, before, state)
        tried = replace(attempt, throws=cup.throws, stream=cup.stream.words(), need=None, events=[])
        tried.typed = cup.typed
        if missing is None:
            self.history.add(after, tried, state, events, request)
        elif self.manner.asking:
            self.history.move(after, replace(tried, need=missing.need, events=events), request)
        else:
            roll = need_in_words(missing.need, REFEREE.voice(state))
            raise Illegal(
                f"A real die is missing: {roll} Queue 'dice {missing.need.name}=N' first."
            )
        self.queue = cup.queue

    def perform(
        self, attempt: Attempt, state: State[Any], cup: Cup
    ) -> tuple[list[Event], Missing | None]:
        """Run a command on a copy of the state, as far as its dice go. Nothing is saved."""
        state.dice = TableDice(state, cup)
        events = state.keep_log()
        for position, line in enumerate(attempt.lines or [attempt.text]):
            try:
                command = self._command(line, state, attempt.seat)
                command.cup, command.automatic = cup, self.automatic
                command.setup = self.history.about["setup"]
                runner.run(command)
            except Missing as missing:
                return events, missing
            except Refusal as refusal:
                if attempt.lines and not isinstance(refusal, BadValue):
                    raise _LineRefused(position, refusal) from None
                raise
        return events, None

    def _command(self, text: str, state: State[Any], seat: Collection[int] | None) -> TableCommand:
        return TableCommand(text, self.game, self.verbs, state, seat, lambda: self.catalog)


def _for_group(lines: list[str], attempt: Attempt) -> Attempt:
    more = f" and {len(lines) - 1} more" if len(lines) > 1 else ""
    return replace(attempt, text=lines[0] + more, lines=lines)
