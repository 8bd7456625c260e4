"""The best use of a slot that tactics have found so far."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.tactics.arsenal import Prospect, Way

# What a choice calls for.
NOTHING: Final = 0
ATTACK: Final = 1
RELOAD: Final = 2
CLOSE_IN: Final = 3
TEND: Final = 4  # a friend, or go to one
HOLD_BACK: Final = 5  # from a foe that it cannot hurt


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Choice:
    """Of equals, the first stays. Its `worth` is a share of a foe's health, times its weight."""

    def __init__(self) -> None:
        self.kind: i64 = NOTHING
        self.worth = 0.0
        self.way: Way | None = None
        self.target: i64 = NOBODY
        self.prospect: Prospect | None = None  # of a plain attack
        self.action: Action | None = None  # if it is not simply the way at the target
        self.outmatched = False  # it has passed over an attack as futile

    def offer(self, kind: i64, worth: float, way: Way | None, target: i64) -> bool:
        """Says whether that is now the choice."""
        if worth <= self.worth:
            return False
        self.kind = kind
        self.worth = worth
        self.way = way
        self.target = target
        self.prospect = None
        self.action = None
        return True
