"""How a kind of event is declared: its words, and who may read them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from rollunder.core.state import Event
from rollunder.core.voice import Voice


class Audience(Enum):
    """Who may read an event about the fighter `who`. The referee is in every audience."""

    EVERYONE = auto()  # who can see that fighter
    KNOWING = auto()  # whoever may know its figures
    OWNER = auto()  # its own player
    REFEREE = auto()


EVERYONE: Final = Audience.EVERYONE
KNOWING: Final = Audience.KNOWING
OWNER: Final = Audience.OWNER
REFEREE: Final = Audience.REFEREE


@dataclass(frozen=True)
class Told:
    """One kind of event.

    `words` is a template for `Voice.fill`, or a function, which may return '' to tell a viewer
    nothing. A `working` is a step on the way to a result: screens fold it under the line before.
    """

    words: str | Callable[[Event, Voice], str]
    seen_by: Audience = EVERYONE
    working: bool | Callable[[Event], bool] = False

    def reaches(self, event: Event, voice: Voice) -> bool:
        if voice.referee or self.seen_by is REFEREE:
            return voice.referee
        if "who" not in event:
            witnessed = "witnesses" not in event or voice.team in event["witnesses"]
            return self.seen_by is EVERYONE and witnessed
        may_read = {EVERYONE: voice.sees, KNOWING: voice.knows, OWNER: voice.owns}[self.seen_by]
        return may_read(event["who"])

    def text(self, event: Event, voice: Voice) -> str:
        """The caller has checked that it `reaches` this viewer."""
        words = self.words
        return voice.fill(words, event) if isinstance(words, str) else words(event, voice)

    def is_working(self, event: Event) -> bool:
        return self.working if isinstance(self.working, bool) else self.working(event)
