"""A roll or choice that an action needs, and how a typed value for it is read."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Protocol

from rollunder.core.errors import Malformed
from rollunder.core.fighter import NOBODY
from rollunder.core.names import fold, suggestion

_FACE = re.compile(r"d([0-9]{1,4}):([0-9]{1,4})")
_TOTAL = re.compile(r"(total:)?(-?[0-9]{1,7})")


@dataclass
class Need:
    """Who must roll what against which number, or choose among which `options`."""

    name: str
    who: int
    count: int = 0
    sides: int = 0
    lowest: int = 1  # what the lowest face reads
    plus: int = 0
    target: int | None = None
    modifiers: list[dict[str, Any]] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    optional: bool = False  # play need not halt for it
    about: str = ""  # the name of the roll that an offer goes with
    address: str = ""  # the same each time its command is run, and no other need's. Never shown
    number: int = 0  # among the rolls of its name and roller in the same part of the action
    place: list[str] = field(default_factory=list)  # such as 'segment 2' and 'hit 1'
    by: int = NOBODY  # whose attack it is a part of
    whom: int = NOBODY  # at whom that part is aimed
    others: list[list[int]] = field(default_factory=list)  # more kinds of dice: count and sides
    times: int = 1  # the sum is multiplied by this, before `plus`

    @property
    def kinds(self) -> list[list[int]]:
        return [[self.count, self.sides], *self.others]

    @property
    def dice(self) -> str:
        return "+".join(f"{count if count > 1 else ''}d{sides}" for count, sides in self.kinds)

    @property
    def least(self) -> int:
        return sum(count for count, _ in self.kinds) * self.lowest

    @property
    def most(self) -> int:
        return sum(count * (sides + self.lowest - 1) for count, sides in self.kinds)

    @property
    def afterwards(self) -> str:
        """What is done to the sum, such as 'x3+18', or ''."""
        times = f"x{self.times}" if self.times != 1 else ""
        return f"{times}{self.plus:+d}" if self.plus else times

    @property
    def _rolled_on(self) -> str:
        return f"The {self.name} roll is made on {self.dice}"

    def in_scope_of(self, other: Need) -> bool:
        """Whether both belong to the same part of an action, such as one shot."""
        return (self.place, self.by) == (other.place, other.by)

    def read(self, typed: str) -> int | str:
        return self._read_choice(typed) if self.options else self._read_roll(typed)

    def _read_roll(self, typed: str) -> int:
        """A sum such as `08`, a bigger die's face such as `d6:4`, or `total:18` with `plus` in."""
        text = typed.strip().lower()
        if face := _FACE.fullmatch(text):
            return self._read_face(typed, int(face[1]), int(face[2]))
        total = _TOTAL.fullmatch(text)
        if total is None:
            raise Malformed(f"'{typed}' is not a roll. Give the sum of the dice for {self.name}.")
        value = self._sum_for(int(total[2])) if total[1] else int(total[2])
        if text == "00" and (self.kinds, self.lowest) == ([[1, 100]], 1):
            return 100
        least, most = self.least, self.most
        if not least <= value <= most:
            raise Malformed(f"{self._rolled_on}, which shows {least} to {most}, not {value}.")
        return value

    def _sum_for(self, total: int) -> int:
        value, left_over = divmod(total - self.plus, self.times)
        if left_over:
            raise Malformed(f"{self._rolled_on}, then {self.afterwards}, which cannot be {total}.")
        return value

    def _read_face(self, typed: str, sides: int, face: int) -> int:
        if self.count != 1 or self.others or not 1 <= face <= sides or sides % self.sides:
            raise Malformed(f"{self._rolled_on}, which '{typed}' cannot give.")
        return (face - 1) // (sides // self.sides) + self.lowest

    def _read_choice(self, typed: str) -> str:
        """The option typed in full, or the only one that begins with what was typed."""
        wanted = fold(typed)
        fits = [option for option in self.options if fold(option) == wanted] or [
            option for option in self.options if wanted and fold(option).startswith(wanted)
        ]
        if len(fits) != 1:
            hint = suggestion(typed, self.options)
            raise Malformed(f"'{typed}' is not a choice for {self.name}.{hint}")
        return fits[0]


class Source(Protocol):
    """Supplies the dice of play."""

    def roll(self, need: Need) -> tuple[int, bool]:
        """The sum of the dice, and whether it was typed."""

    def choice(self, need: Need, advised: str) -> str: ...

    def pick(self, need: Need) -> int: ...
