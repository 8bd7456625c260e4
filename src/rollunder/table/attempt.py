"""One command, with the dice thrown for it so far."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

from rollunder.core.state import Event
from rollunder.core.throws import Need


@dataclass
class Throw:
    """A roll made, a choice taken or a pick by tactics."""

    need: Need
    value: int | str
    typed: bool = False

    def answers(self, need: Need) -> bool:
        own = self.need
        same = (own.name, own.who, own.dice) == (need.name, need.who, need.dice)
        return same and (self.value in need.options if need.options else not own.options)


@dataclass
class Attempt:
    """Running it again gives the same dice. While `need` is set, it is the pending action."""

    text: str
    seat: list[int] | None = None
    typed: bool = False  # everyone used real dice when it was given, and so does to its end
    throws: list[Throw] = field(default_factory=list)
    stream: list[int] = field(default_factory=list)  # after the throws
    need: Need | None = None
    events: list[Event] = field(default_factory=list)  # before the need
    lines: list[str] = field(default_factory=list)  # of an order for a group, which `text` sums up

    def saved(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> Attempt:
        throws = [Throw(**{**throw, "need": Need(**throw["need"])}) for throw in saved["throws"]]
        need = saved["need"] and Need(**saved["need"])
        return cls(**{**saved, "throws": throws, "need": need})
