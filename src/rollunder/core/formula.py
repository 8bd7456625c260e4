"""Damage and other figures that are written as dice."""

from typing import final

from mypy_extensions import i64


@final
class Formula:
    """`count` dice of `sides`, their sum halved and rounded up if `halved`, plus `constant`.

    Sheets share formulas, so one is never changed.
    """

    def __init__(
        self, count: i64 = 0, sides: i64 = 0, constant: i64 = 0, halved: bool = False
    ) -> None:
        self.count = count
        self.sides = sides
        self.constant = constant
        self.halved = halved

    def mean(self) -> float:
        """Near enough for tactics: rounding is left out."""
        dice = float(self.count * (self.sides + 1)) / 2
        return (dice / 2 if self.halved else dice) + float(self.constant)

    def __str__(self) -> str:
        if not self.count:
            return str(self.constant)
        dice = f"{self.count}d{self.sides}{'/2' if self.halved else ''}"
        return f"{dice}{self.constant:+d}" if self.constant else dice
