"""What every fight has, in any game."""

from __future__ import annotations

from typing import Any, Final, Generic, TypeVar

from mypy_extensions import i64

from rollunder.core.battlefield import Battlefield
from rollunder.core.dice import Dice
from rollunder.core.fighter import NOBODY, REMOVED, STUNNED, WAITING, Fighter

F = TypeVar("F", bound=Fighter)

Event = dict[str, Any]

NO_SIDE: Final = -1
SEVERAL_SIDES: Final = -2
_NO_DICE: Final = Dice()
_NO_MAP: Final = Battlefield()


class State(Generic[F]):
    """A game's state adds its own `rules`, which copies share, and its own changing fields.

    What is saved is declared in `core/saved.py` and each game's `saved.py`. Fields refer to
    fighters by index.
    """

    def __init__(self) -> None:
        self.fighters: list[F] = []
        self.sides: tuple[str, ...] = ()
        self.order: list[int] = []  # whoever has rolled initiative, first to act first
        self.round: i64 = 0
        self.turn: i64 = NOBODY
        self.moment: i64 = 0  # rises whenever a command that a player had in mind goes stale
        self.ended = False  # by the referee
        self.side_at_end: i64 = NO_SIDE  # what `side_left` was then
        self.tactics_held = ""  # why automatic fighters wait for the referee, if they do
        self.battlefield = _NO_MAP
        self.conditions: tuple[str, ...] = ()
        self.attacks: i64 = 0  # attack rolls made
        self.dice = _NO_DICE
        self.logging = False
        self.events: list[Event] | None = None

    def copy_common(self, source: State[F]) -> None:
        """For a game's `copy`, which copies the fighters itself. A copy keeps no log."""
        self.sides = source.sides
        self.order = source.order.copy()
        self.round = source.round
        self.turn = source.turn
        self.moment = source.moment
        self.ended = source.ended
        self.side_at_end = source.side_at_end
        self.tactics_held = source.tactics_held
        self.battlefield = source.battlefield
        self.conditions = source.conditions
        self.attacks = source.attacks
        self.dice = source.dice

    def copy(self) -> State[F]:
        raise NotImplementedError

    def when(self) -> dict[str, int]:
        """What events carry beside the round, such as the segment."""
        raise NotImplementedError

    def awaits_orders(self) -> bool:
        """Whether the one whose turn it is has yet to say what it does."""
        return self.turn != NOBODY

    def under_way(self) -> bool:
        return self.round > 0 and not self.ended

    def present(self) -> list[F]:
        """Everyone who has not been taken off the table."""
        return [fighter for fighter in self.fighters if fighter.status != REMOVED]

    def side_left(self) -> i64:
        """The one side with anyone standing or on the way, or NO_SIDE, or SEVERAL_SIDES."""
        left: i64 = NO_SIDE
        for fighter in self.fighters:
            if fighter.side != left and (fighter.status <= STUNNED or fighter.status == WAITING):
                if left != NO_SIDE:
                    return SEVERAL_SIDES
                left = fighter.side
        return left

    def decided(self) -> bool:
        return self.side_left() != SEVERAL_SIDES

    def concealed(self, index: int) -> bool:
        """Whether players must not know of that fighter: it is hidden, or has yet to arrive."""
        fighter = self.fighters[index]
        return fighter.card.hidden or fighter.status == WAITING

    def forget_unheard(self, seat: list[int]) -> None:
        """On a copy for a player's odds: drop the effects of declarations that it did not hear."""

    def keep_log(self) -> list[Event]:
        """Start logging, into the list returned."""
        events: list[Event] = []
        self.events = events
        self.logging = True
        return events

    def tell(self, kind: str, who: Fighter | None, **facts: Any) -> None:
        """Log an event. Hot rules test `logging` first, so as not to gather facts for nobody.

        Facts are JSON values. Other fighters are named only by index, in `whom` or `targets`,
        so that words made for a player can leave out the hidden ones.
        """
        if self.events is None:
            return
        event: Event = {"kind": kind, "round": self.round, **self.when(), **facts}
        if who is not None:
            event["who"] = who.index
        self.events.append(event)

    def amend(self, **facts: Any) -> None:
        """Add facts, such as whether it succeeded, to the last roll in the log."""
        self.amend_last("roll", **facts)

    def amend_last(self, kind: str, **facts: Any) -> None:
        for event in reversed(self.events or []):
            if event["kind"] == kind:
                event.update(facts)
                return
