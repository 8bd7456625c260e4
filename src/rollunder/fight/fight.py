"""A running fight. Every change is saved before the call that made it returns."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rollunder.commands.words import Words, split
from rollunder.core.errors import Illegal
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import Event, State
from rollunder.core.stream import seeded
from rollunder.core.throws import Need
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.party import party_of
from rollunder.fight import picture, runner, steps
from rollunder.fight.dice.attempt import TACTICS_TURN, Attempt, Throw, turn_of
from rollunder.fight.dice.queue import merged, read_values
from rollunder.fight.dice.source import ROLL_IT, Reply, Values
from rollunder.fight.narration import need_in_words
from rollunder.fight.performer import Performer
from rollunder.fight.saving.history import History
from rollunder.fight.saving.store import Store
from rollunder.fight.sender import REFEREE, Sender
from rollunder.fight.thoughts import Puzzle, Undecided
from rollunder.fight.verbs.vocabulary import HISTORY
from rollunder.fight.what_if import corrections
from rollunder.fight.what_if.corrections import Die
from rollunder.fight.what_if.rehearsal import rehearse

_NOT_WAITING = "Nothing is waiting for a die."
_NOT_YOURS = "That is not yours to roll or choose."


def _play_automatic_turns(fight: Fight) -> None:
    try:
        while fight.tactics_due():
            fight.play_tactics_turn()
    finally:
        fight.automatic.end_run()


@dataclass(frozen=True)
class Deferred:
    """A command that waits for a worker's decision. Nothing of it has been saved or shown."""

    puzzle: Puzzle
    revision: int  # of the history. Any change drops it
    attempt: Attempt
    after: int
    reply: Reply
    sender: Sender


class Fight(Performer):
    """Takes commands and dice. A `Refusal` from any method leaves the fight as it was.

    It is for one thread at a time.
    """

    def __init__(self, history: History) -> None:
        super().__init__(history)
        self._queued_by: set[str] = set()  # the ids of requests that have queued dice
        self._so_far: tuple[Attempt, State[Any]] | None = None
        self._deferred: Deferred | None = None
        self.after_command: Callable[[Fight], None] = _play_automatic_turns

    @classmethod
    def begin(cls, encounter: Encounter, seed: int | None = None) -> Fight:
        """A new fight, which is kept only in memory until `save_as`."""
        about = {
            "system": encounter.game.name,
            "setup": encounter.setup(),
            "stated": encounter.stated,
            "title": encounter.title,
            "description": encounter.description,
            "catalogs": [str(path) for path in encounter.catalogs],
        }
        stream = seeded(secrets.randbits(64) if seed is None else seed)
        backdrop = encounter.map.backdrop
        scenery = picture.scenery_of(backdrop)
        fight = cls(History.begin(about, encounter.new_state(), stream.words(), scenery))
        if backdrop is not None:
            picture.attach(fight.history, backdrop.picture.kept.content)
        return fight

    @classmethod
    def open(cls, path: Path, *, writable: bool = True) -> Fight:
        return cls(History(Store(path, writable=writable)))

    @classmethod
    def replay(cls, snapshot: Snapshot, seed: int, number: int) -> Fight:
        """One simulated fight, played again with its log. The snapshot is already lined up."""
        about = {"system": snapshot.game.name, "setup": snapshot.setup, "title": f"Fight {number}"}
        fight = cls(History.begin(about, snapshot.restore(), seeded(seed, number).words()))
        if not (runner.is_over(fight.state) or fight.state.lull()):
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
    def state_so_far(self) -> State[Any]:
        """As far as the pending action has gone. To be read, never changed or saved."""
        if self.pending is None:
            return self.state
        if self._so_far is None or self._so_far[0] is not self.pending:
            self._so_far = (self.pending, rehearse(self, self.pending, self.state).state)
        return self._so_far[1]

    @property
    def title(self) -> str:
        return str(self.history.about["title"])

    @property
    def path(self) -> Path | None:
        return self.history.store.path

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.game, self.history.about["setup"], self.state)

    def party(self) -> Encounter:
        about = self.history.about
        return party_of(self.game, self.state, about.get("stated", about["setup"]))

    def events(self, after: int = 0) -> list[tuple[int, Event]]:
        """The events of every step after that one, each with its step's number."""
        return self.history.store.events(after + 1, self.history.head)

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
            self._begin(Attempt(text.strip()), sender)

    def act_together(self, lines: Sequence[str], sender: Sender = REFEREE) -> list[str]:
        """An order for a group, as one step. Returns why any lines were left out.

        It is refused only if every line is.
        """
        if not lines or not sender.is_new(self.history):
            return []
        return self._begin(steps.for_group(Attempt(""), list(lines)), sender)

    def play_turn(self, lines: Sequence[str], sender: Sender = REFEREE) -> list[str]:
        """One fighter's commands, as one step. Returns why it stopped short, if it did."""
        if not sender.is_new(self.history):
            return []
        return self._begin(steps.for_group(Attempt("", one_turn=True), list(lines)), sender)

    @property
    def deferred(self) -> Deferred | None:
        """Only where `thoughts.by_workers` is set."""
        deferred = self._deferred
        return deferred if deferred and deferred.revision == self.history.revision else None

    def drop_deferred(self) -> None:
        self._deferred = None

    def run_deferred(self) -> None:
        """Once `thoughts` has learnt its decision. `after_command` is not called."""
        if (deferred := self.deferred) is not None:
            self._deferred = None
            self._take_steps(deferred.attempt, deferred.after, deferred.reply, deferred.sender)

    def tactics_due(self) -> bool:
        """Whether automatic play has another step to take."""
        return not self.pending and bool(self.automatic.next_command(self.state))

    def play_tactics_turn(self) -> None:
        """Tactics take one turn, as one step of the history. `after_command` is not called."""
        self._play_tactics(Attempt(self.automatic.next_command(self.state)))

    def _play_tactics(self, attempt: Attempt) -> None:
        last = self.last_attempt()
        attempt.offers = last is not None and last.offers
        attempt.stream, attempt.turn = self.history.stream, turn_of(self.state)
        self._take_step(attempt, self.history.head, Reply(), REFEREE)

    def answer(self, values: Values, roll_the_rest: bool = False, sender: Sender = REFEREE) -> None:
        """Dice or choices for the pending action, by name. It may then wait for more."""
        if sender.is_new(self.history):
            pending, need = self._waiting_for(sender)
            if roll_the_rest and need.options:
                values = {need.name: need.options[:1]} | values
            self._go_on(pending, Reply(values, sender.seat), roll_the_rest, sender)

    def fill(
        self,
        rows: Sequence[tuple[Need, str]],
        roll_the_rest: bool = False,
        sender: Sender = REFEREE,
    ) -> None:
        """Values for the pending action, by address. Each is kept until its roll comes up.

        An empty value takes back one that was typed ahead. One bad value refuses them all.
        """
        if not sender.is_new(self.history):
            return
        pending, _ = self._waiting_for(REFEREE if rows else sender)  # a player may roll ahead
        if sender.seat is not None and any(need.who not in sender.seat for need, _ in rows):
            raise Illegal(_NOT_YOURS)
        typed = [Throw(need, need.read(text), typed=True) for need, text in rows if text]
        filled = {need.address for need, _ in rows}
        kept = [throw for throw in pending.ahead if throw.need.address not in filled]
        self._go_on(replace(pending, ahead=kept + typed), Reply(), roll_the_rest, sender)

    def last_attempt(self) -> Attempt | None:
        """What `undo` would reverse."""
        return self.pending or self.history.attempt(self.history.head)

    def correct(self, die: Die, typed: str, sender: Sender = REFEREE) -> None:
        """Run a recent command again with one die changed, and the tactics' turns since.

        Every other die stands, on its own roll.
        """
        if sender.is_new(self.history):
            attempt = corrections.corrected(self, die, typed, sender.seat)
            self._run(attempt, die.after, Reply(), sender)

    def _waiting_for(self, sender: Sender) -> tuple[Attempt, Need]:
        if self.pending is None or self.pending.need is None:
            raise Illegal(_NOT_WAITING)
        if sender.seat is not None and self.pending.need.who not in sender.seat:
            raise Illegal(_NOT_YOURS)
        return self.pending, self.pending.need

    def _go_on(self, pending: Attempt, reply: Reply, roll_the_rest: bool, sender: Sender) -> None:
        if roll_the_rest:
            everyone = range(len(self.state_so_far.fighters))
            rollers = {*pending.left_to_program, *(sender.seat or everyone)}
            pending = replace(pending, left_to_program=sorted(rollers))
        self._run(pending, self.history.head, reply, sender)

    def _on_history(self, word: str, words: Words, sender: Sender) -> None:
        if word == "dice":
            self._dice(words, sender)
            return
        if word == "correct":
            self.correct(*corrections.read_correction(self, words, sender.seat), sender)
            return
        sender.must_be_referee(word)
        if words.more():
            words.reject()
        self.history.move(self._step_after(word), None, sender.request)

    def _step_after(self, word: str) -> int:
        head = self.history.head
        if word == "redo":
            self._refuse_if_pending(REFEREE)
            if self.history.attempt(head + 1) is None:
                raise Illegal("There is nothing to redo.")
            return head + 1
        if self.pending is not None:
            return self.history.settled_head
        if word == "cancel" or not head:
            raise Illegal(f"There is nothing to {word}.")
        return head - 1

    def _dice(self, words: Words, sender: Sender) -> None:
        if self.pending is not None and (self.manner.asking or sender.seat is not None):
            everything = bool(words.accept("auto"))
            self.answer({} if everything else read_values(words.rest()), everything, sender)
            return
        sender.must_be_referee("dice")
        if sender.request in self._queued_by:
            return
        if words.peek().lower() == ROLL_IT:
            raise Illegal(_NOT_WAITING)
        if words.accept("clear") and not words.more():
            self.queue = {}
        else:
            self.queue = merged(self.queue, read_values(words.rest()))
            if self.pending is not None:
                self.answer({}, sender=sender)
        if sender.request:
            self._queued_by.add(sender.request)

    def _refuse_if_pending(self, sender: Sender) -> None:
        if self.need is not None:
            waiting = need_in_words(self.need, sender.voice(self.state))
            advice = " Answer it first, or cancel it." if sender.seat is None else ""
            raise Illegal(f"Another action is waiting: {waiting}{advice}")

    def _begin(self, attempt: Attempt, sender: Sender) -> list[str]:
        self._refuse_if_pending(sender)
        attempt.seat = None if sender.seat is None else sorted(sender.seat)
        attempt.offers = sender.at_screen
        attempt.stream, attempt.turn = self.history.stream, turn_of(self.state)
        return self._run(attempt, self.history.head, Reply(), sender)

    def _run(self, attempt: Attempt, after: int, reply: Reply, sender: Sender) -> list[str]:
        causes = self._take_steps(attempt, after, reply, sender)
        self.after_command(self)
        return causes

    def _take_steps(self, attempt: Attempt, after: int, reply: Reply, sender: Sender) -> list[str]:
        causes = self._take_step(attempt, after, reply, sender)
        if attempt.turns_to_replay:
            self._replay_tactics()
        return causes

    def _take_step(self, attempt: Attempt, after: int, reply: Reply, sender: Sender) -> list[str]:
        try:
            return steps.take_step(self, attempt, after, reply, sender)
        except Undecided as undecided:
            revision = self.history.revision
            self._deferred = Deferred(undecided.puzzle, revision, attempt, after, reply, sender)
            return []

    def _replay_tactics(self) -> None:
        """The turns that a correction undid are played again, on the dice that they had."""
        while (last := self.last_attempt()) and last.turns_to_replay:
            if self.pending or self.deferred:
                return
            turns = [turn for turn in last.turns_to_replay if turn != turn_of(self.state)]
            self._play_tactics(Attempt(TACTICS_TURN, ahead=last.ahead, turns_to_replay=turns))
