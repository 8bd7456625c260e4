"""A rule's reason against an action, as a code. A game's `refusals.py` has the words for it."""

from __future__ import annotations

from typing import Any, final

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY


@final
class Objection:
    """`who` and `whom` are fighters' indexes. `facts` fill in the rest of the sentence.

    Never put a fighter's name among the facts: the viewer may not know that it is there.
    """

    def __init__(self, code: str, who: int = NOBODY, whom: int = NOBODY, **facts: Any) -> None:
        self.code = code
        self.who = who
        self.whom = whom
        self.facts = facts

    def details(self) -> dict[str, Any]:
        """The facts, with `who` and `whom` if it has them, as an event would hold them."""
        named = {"who": self.who, "whom": self.whom}
        return self.facts | {key: index for key, index in named.items() if index != NOBODY}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Objection):
            return False
        return self.code == other.code and self.details() == other.details()

    def __repr__(self) -> str:
        return f"Objection({self.code!r}, {self.details()})"


def is_legal(state: Any, action: Any) -> bool:
    """Whether no rule objects to a `core.game.Action`, waivably or not."""
    try:
        return not action.objections(state)
    except Illegal:
        return False
