"""Damage and other figures that are written as dice."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

Kinds = list[tuple[int, int]]
"""Dice that are thrown together, as the count and the sides of each kind."""


@final
class Formula:
    """`count` dice of `sides` and any `others`, which are one roll. Their sum is halved and
    rounded up if `halved`, then multiplied by `times`, and then `constant` is added.

    Dice that are halved or multiplied differently cannot share a sum, so they are a further roll,
    `then`, which has no constant. Sheets share formulas, so one is never changed.
    """

    def __init__(
        self,
        count: i64 = 0,
        sides: i64 = 0,
        constant: i64 = 0,
        halved: bool = False,
        times: i64 = 1,
        others: Kinds | None = None,
        then: Formula | None = None,
        span: str = "",
    ) -> None:
        self.count = count
        self.sides = sides
        self.constant = constant
        self.halved = halved
        self.times = times
        self.others: Kinds = others or []
        self.then = then
        self.span = span  # such as '3-12', if that is how it was written
        # One kind of die plus a number, as nearly all are.
        self.plain: bool = count > 0 and times == 1 and then is None and not (halved or others)

    @property
    def read_as(self) -> str:
        """'3-12, read as 3d4' for a span, and otherwise ''."""
        return f"{self.span}, read as {self}" if self.span else ""

    def in_words(self) -> str:
        """For a sheet or a log: the dice, after the span that they were read from."""
        return self.read_as or str(self)

    def kinds(self) -> Kinds:
        """The dice of its first roll."""
        return [(int(self.count), int(self.sides)), *self.others] if self.count else []

    def rolls(self) -> list[Formula]:
        """Each of its rolls alone, without the constant."""
        if not self.count:
            return []
        first = Formula(self.count, self.sides, 0, self.halved, self.times, self.others)
        return [first] if self.then is None else [first, *self.then.rolls()]

    def scaled(self, thrown: i64) -> i64:
        """What its first roll is worth, with the constant, if the dice add up to `thrown`."""
        return ((thrown + 1) // 2 if self.halved else thrown) * self.times + self.constant

    def least(self) -> i64:
        first = self.scaled(sum([count for count, _ in self.kinds()]))
        return first if self.then is None else first + self.then.least()

    def most(self) -> i64:
        first = self.scaled(sum([count * sides for count, sides in self.kinds()]))
        return first if self.then is None else first + self.then.most()

    def mean(self) -> float:
        """Near enough for tactics: rounding is left out."""
        dice = float(self.count * (self.sides + 1)) / 2
        if self.plain:
            return dice + float(self.constant)
        for count, sides in self.others:
            dice += count * (sides + 1) / 2
        first = (dice / 2 if self.halved else dice) * float(self.times) + float(self.constant)
        return first if self.then is None else first + self.then.mean()

    def plus(self, other: Formula) -> Formula:
        """Both added up, in as few rolls as will do."""
        rolls: list[Formula] = []
        for roll in self.rolls() + other.rolls():
            for at, earlier in enumerate(rolls):
                if earlier.times == roll.times and not (earlier.halved or roll.halved):
                    rolls[at] = earlier.on(earlier.kinds() + roll.kinds())
                    break
            else:
                rolls.append(roll)
        return of_rolls(rolls, self.constant + other.constant)

    def fewer(self, dice: int, sides: int) -> Formula:
        """With some dice taken from its first roll: those of `sides`, or else of its first kind."""
        rolls, kinds = self.rolls(), {faces: count for count, faces in self.kinds()}
        if not rolls:
            return self
        kinds[sides if sides in kinds else int(self.sides)] -= dice
        left = [(count, faces) for faces, count in kinds.items() if count > 0]
        return of_rolls(([rolls[0].on(left)] if left else []) + rolls[1:], self.constant)

    def on(self, kinds: Kinds) -> Formula:
        """A roll of these dice, halved and multiplied as this one is."""
        counts: dict[int, int] = {}
        for count, sides in kinds:
            counts[sides] = counts.get(sides, 0) + count
        merged = [(count, sides) for sides, count in counts.items()]
        return Formula(merged[0][0], merged[0][1], 0, self.halved, self.times, merged[1:])

    def __str__(self) -> str:
        if not self.count:
            return str(self.constant)
        dice = "+".join([f"{count}d{sides}" for count, sides in self.kinds()])
        scale = ("/2" if self.halved else "") + (f"x{self.times}" if self.times != 1 else "")
        if scale:
            dice = f"({dice}){scale}" if self.others else dice + scale
        if self.then is not None:
            dice = f"{dice}+{self.then}"
        return f"{dice}{self.constant:+d}" if self.constant else dice


def of_rolls(rolls: list[Formula], constant: int, span: str = "") -> Formula:
    """The sum of single rolls, such as `Formula.rolls` gives, and a constant."""
    if not rolls:
        return Formula(0, 0, constant)
    first = rolls[0]
    then = of_rolls(rolls[1:], 0) if len(rolls) > 1 else None
    return Formula(
        first.count, first.sides, constant, first.halved, first.times, first.others, then, span
    )
