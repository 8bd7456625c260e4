"""The options that any attack may carry: a distance, modifier words, the referee's modifier."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rollunder.commands.command import Command
from rollunder.core import limits
from rollunder.core.battlefield import rounded
from rollunder.core.errors import Malformed

KEYWORDS = ("range", "without")

Rivals = Sequence[Collection[str]]
"""Groups of modifier words of which only one can hold, such as dim and dark."""


def refuse_rivals(words: Iterable[str], rivals: Rivals) -> None:
    given = list(dict.fromkeys(words))
    for group in rivals:
        clash = [word for word in given if word in group]
        if len(clash) > 1:
            raise Malformed(f"'{clash[0]}' and '{clash[1]}' cannot both hold. Give one.")


def favours_among(modifiers: Mapping[str, int]) -> list[str]:
    """The words that make a roll easier. A player may only own up to those that make it harder."""
    return [word for word, value in modifiers.items() if value > 0]


@dataclass
class Situation:
    known: Collection[str]
    rivals: Rivals
    favours: Collection[str] = ()  # those of the known words that only the referee can give
    metres: int | None = None
    bonus: int = 0
    given: list[str] = field(default_factory=list)
    lifted: list[str] = field(default_factory=list)

    def read_option(self, command: Command[Any, Any]) -> bool:
        """Take one option if one comes next."""
        if command.accept("range"):
            command.referee_only("a range")
            self.metres = rounded(command.metres())
        elif command.accept("without"):
            command.referee_only("'without'")
            self.lifted.append(command.expect(*self.known))
        elif word := command.accept(*self.known):
            if word in self.favours:
                command.referee_only(f"'{word}'")
            self.given.append(word)
            refuse_rivals(self.given, self.rivals)
        elif (bonus := command.signed()) is not None:
            command.referee_only("a modifier as a number")
            self.bonus += bonus
            if abs(self.bonus) > limits.FIGURE:
                raise Malformed(f"The modifiers are past the limit of {limits.FIGURE:,}.")
        else:
            return False
        return True

    def words(self, conditions: Iterable[str]) -> tuple[str, ...]:
        """The words that hold, each once: the fight's conditions and the command's own."""
        holding = [word for word in conditions if word not in self.lifted] + self.given
        try:
            refuse_rivals(holding, self.rivals)
        except Malformed as clash:
            hint = "One is a condition of the fight, which 'without' lifts for one attack."
            raise Malformed(f"{clash.cause} {hint}") from None
        return tuple(dict.fromkeys(holding))
