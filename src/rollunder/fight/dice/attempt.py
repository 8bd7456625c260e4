"""One command, with the dice thrown for it so far."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from rollunder.core.codec import Key, PlainRecord, keys
from rollunder.core.fighter import NOBODY
from rollunder.core.state import Event, State
from rollunder.core.throws import Need

TACTICS_TURN = "auto"

Turn = list[int]
"""The round, the phase or segment if there is one, and whose turn it is."""


def turn_of(state: State[Any]) -> Turn:
    return [state.round, *state.when().values(), state.turn]


@dataclass
class Throw:
    """A roll made, a choice taken or a pick by tactics."""

    need: Need
    value: int | str
    typed: bool = False
    offered: bool = False  # a choice that was passed over unasked, and may yet be taken

    def answers(self, need: Need) -> bool:
        """Whether this is the value for that need. The first release's throws have no address."""
        own = self.need
        if own.address and own.address != need.address:
            return False
        same = (own.name, own.who, own.dice) == (need.name, need.who, need.dice)
        return same and (self.value in need.options if need.options else not own.options)

    @property
    def declines(self) -> bool:
        return self.need.options[:1] == [self.value]


@dataclass
class Attempt:
    """A command is run from its start each time a die arrives, and reuses the `throws` so far.

    While `need` is set, the command is waiting for that die, and is the fight's pending action.
    """

    text: str
    seat: list[int] | None = None
    typed: bool = False  # it was given while everyone used real dice, which holds to its end
    throws: list[Throw] = field(default_factory=list)
    stream: list[int] = field(default_factory=list)  # the random stream's position afterwards
    need: Need | None = None
    events: list[Event] = field(default_factory=list)  # what happened before it had to wait
    lines: list[str] = field(default_factory=list)  # of an order for a group, which `text` sums up
    one_turn: bool = False  # the `lines` are one fighter's turn, so each needs those before it
    ahead: list[Throw] = field(default_factory=list)  # given for rolls that have not come up yet
    left_to_program: list[int] = field(default_factory=list)  # who chose to have the rest rolled
    offers: bool = False  # optional choices do not halt it, since a screen offers them afterwards
    remarks: list[Event] = field(default_factory=list)  # about its dice, to follow its events
    turn: Turn = field(default_factory=list)  # in which it was given
    turns_to_replay: list[Turn] = field(default_factory=list)  # automatic turns to play again
    corrects: int = 0  # for a correction: the latest step then, to which `cancel` returns

    @property
    def is_from_first_release(self) -> bool:
        """Told by its lack of a turn, which the first release did not record."""
        return not self.turn

    def saved(self) -> dict[str, Any]:
        saved: dict[str, Any] = ATTEMPT.encode(self)
        return saved

    @staticmethod
    def restored(saved: dict[str, Any]) -> Attempt:
        attempt: Attempt = ATTEMPT.decode(saved)
        return attempt


# The file format: see `core.codec`. The keys with a default came after the first release.
NEED = PlainRecord(
    "Need",
    Need,
    [
        Key("name", str),
        *keys(int, "who", "count", "sides", "lowest", "plus"),
        Key("target", int | None),
        *keys(list, "modifiers", "options"),
        Key("optional", bool, default=False),
        *keys(str, "about", "address", default=""),
        Key("number", int, default=0),
        Key("place", list, default=[]),
        *keys(int, "by", "whom", default=NOBODY),
        Key("others", list, default=[]),
        Key("times", int, default=1),
    ],
)
THROW = PlainRecord(
    "Throw",
    Throw,
    [
        Key("need", Need),
        Key("value", int | str),
        Key("typed", bool),
        Key("offered", bool, default=False),
    ],
    within={"need": NEED},
)
ATTEMPT = PlainRecord(
    "Attempt",
    Attempt,
    [
        Key("text", str),
        Key("seat", list | None),
        Key("typed", bool),
        *keys(list, "throws", "stream", "events"),
        Key("need", Need | None),
        *keys(list, "lines", "ahead", "left_to_program", "remarks", default=[]),
        *keys(list, "turn", "turns_to_replay", default=[]),
        *keys(bool, "offers", "one_turn", default=False),
        Key("corrects", int, default=0),
    ],
    within={"throws": THROW, "ahead": THROW, "need": NEED},
)
