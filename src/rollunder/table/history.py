"""The states that a fight has been in, and the pointer that undo moves. Nothing is replayed."""

from __future__ import annotations

import secrets
from typing import Any

from rollunder.core.errors import Illegal, Invalid, Malformed
from rollunder.core.fighter import Card
from rollunder.core.game import AnyGame, Spec
from rollunder.core.snapshot import decode, encode
from rollunder.core.state import Event, State
from rollunder.encounters.games import game_named
from rollunder.table.attempt import Attempt
from rollunder.table.store import DAMAGED, Store


class History:
    """Each method saves first and only then changes what is in memory."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._models: dict[tuple[int, int], Any] = {}  # a newly made fighter, by index and sheet
        self._sheets: dict[Card, int] = {}
        try:
            self.about: dict[str, Any] = store.get("about")
            self.game: AnyGame = game_named(self.about["system"])
            self._blank = self.game.new_state(self.about["setup"])
            self.revision: int = store.get("revision")  # rises with every change, undo included
            self.head: int = store.get("head")
            self.state, self.stream = self.load(self.head)
            pending = store.get("pending")
            self.pending = Attempt.restored(pending) if pending else None
        except (LookupError, TypeError, ValueError, AttributeError, Invalid):
            store.close()
            raise Malformed(DAMAGED).at(str(store.path)) from None
        except BaseException:
            store.close()
            raise

    @classmethod
    def begin(cls, about: Spec, state: State[Any], stream: list[int]) -> History:
        store = Store()
        with store.transaction():
            store.put(about=about | {"salt": secrets.token_hex(8)}, revision=0, head=0)
            sheets = [store.add_sheet(fighter.card.spec) for fighter in state.fighters]
            saved = {"state": encode(state), "sheets": sheets, "stream": stream}
            store.add_step(0, None, [], saved)
        return cls(store)

    def load(self, step: int) -> tuple[State[Any], list[int]]:
        """The state after a step, and the dice stream."""
        saved = self.store.state(step)
        sheets = saved["sheets"]
        state = decode(
            self.game, self._blank, saved["state"], lambda at: self._model(at, sheets[at])
        )
        return state, saved["stream"]

    def _model(self, index: int, sheet: int) -> Any:
        if (index, sheet) not in self._models:
            model = self.game.new_fighter(self._blank, index, self.store.sheet(sheet))
            self._models[index, sheet] = model
            self._sheets[model.card] = sheet
        return self._models[index, sheet]

    def attempt(self, step: int) -> Attempt | None:
        saved = self.store.attempt(step)
        return Attempt.restored(saved) if saved else None

    def add(
        self, after: int, attempt: Attempt, state: State[Any], events: list[Event], request: str
    ) -> None:
        """A finished command becomes the step that follows `after`."""
        cards = [fighter.card for fighter in state.fighters]
        with self.store.transaction():
            new = {c: self.store.add_sheet(c.spec) for c in cards if c not in self._sheets}
            sheets = [self._sheets.get(card) or new[card] for card in cards]
            saved = {"state": encode(state), "sheets": sheets, "stream": attempt.stream}
            self.store.add_step(after + 1, attempt.saved(), events, saved)
            self._point(after + 1, None, request)
        self._sheets |= new
        self._adopt(after + 1, state, attempt.stream, None)

    def move(self, head: int, pending: Attempt | None, request: str) -> None:
        """Undo, redo, and holding or dropping an action that waits for a die."""
        state, stream = (self.state, self.stream) if head == self.head else self.load(head)
        with self.store.transaction():
            self._point(head, pending, request)
        self._adopt(head, state, stream, pending)

    def _point(self, head: int, pending: Attempt | None, request: str) -> None:
        if self.store.get("revision") != self.revision:
            raise Illegal("Another program has changed this fight. Open it again.")
        self.store.put(head=head, revision=self.revision + 1, pending=pending and pending.saved())
        if request:
            self.store.add_request(request)

    def _adopt(
        self, head: int, state: State[Any], stream: list[int], pending: Attempt | None
    ) -> None:
        self.head, self.state, self.stream, self.pending = head, state, stream, pending
        self.revision += 1
