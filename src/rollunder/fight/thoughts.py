"""Cunning fighters' decisions in a running fight. Each is worked out once, here or by a worker."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rollunder.analysis.search import cunning
from rollunder.core.fighter import NOBODY
from rollunder.core.game import AnyGame, Spec
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import State
from rollunder.core.throws import Need
from rollunder.fight.dice.source import DiceSource, Missing

if TYPE_CHECKING:
    from rollunder.analysis.search.search import Search

_MOST_REMEMBERED = 10_000

Decisions = dict[str, int]
"""By `mark_of` a position, the index of the action that is chosen there."""


def mark_of(snapshot: Snapshot) -> str:
    """The same for two positions of one fight only if they are alike."""
    plain = json.dumps([snapshot.sheets, snapshot.saved], sort_keys=True)
    return hashlib.sha256(plain.encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Puzzle:
    """A decision to be made, as plain values for a worker."""

    thinker: str
    mark: str
    snapshot: Snapshot
    stream: list[int]  # lets a worker play on, and meet the decisions that come next
    whole_round: bool  # tactics play to the end of the round, and not just of the turn


class Undecided(Exception):
    """Stops a command at a decision that a worker must make."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.thinker)
        self.puzzle = puzzle


class Thoughts:
    """A decision is also kept with its attempt's throws, like any other pick by tactics."""

    def __init__(self, game: AnyGame, setup: Spec) -> None:
        self._game, self._setup = game, setup
        self._decisions: Decisions = {}
        self.by_workers = False  # or else a command waits while it thinks

    def learn(self, decisions: Decisions) -> None:
        if len(self._decisions) > _MOST_REMEMBERED:
            self._decisions.clear()
        self._decisions |= decisions

    def think(self, state: State[Any], source: DiceSource, in_earnest: bool, search: Search) -> int:
        """A run that is not in earnest stops at a new decision, as it would at a missing die."""
        if len(search.actions) == 1:
            return 0
        snapshot = Snapshot.of(self._game, self._setup, state)
        mark = mark_of(snapshot)
        need = Need("pick", NOBODY, 1, len(search.actions), 0)
        need.address = f"thought {mark}"

        def decide() -> int:
            if not in_earnest:
                raise Missing(need)
            if mark not in self._decisions:
                if self.by_workers:
                    name, stream = search.fighter.name, source.stream.words()
                    raise Undecided(Puzzle(name, mark, snapshot, stream, source.unattended))
                self.learn({mark: cunning.think_here(search)})
            return self._decisions[mark]

        return source.decision(need, decide)
