"""How one kind of hit treats a shield and armor."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Final, final

from mypy_extensions import i64

_FINEST_SHARE: Final = 10_000


@final
class Impact:
    """`kind` is what a shield's `stops` would list. `spec` has a weapon's keys."""

    def __init__(self, kind: str, spec: dict[str, Any]) -> None:
        skips: list[str] = spec.get("skips", [])
        self.kind = kind
        self.skips_shield = "shield" in skips
        self.skips_threshold = "threshold" in skips
        self.skips_absorption = kind == "laser" or "absorption" in skips
        self.ap: i64 = spec.get("ap", 0)  # 0 or less, on the threshold for this one hit
        self.integrity_reduction: i64 = spec.get("integrity_reduction", 0)
        self.threshold_reduction: i64 = spec.get("threshold_reduction", 0)
        self.passing_parts: i64 = 0
        self.passing_whole: i64 = 1
        if spec.get("passes"):
            share = Fraction(spec["passes"]).limit_denominator(_FINEST_SHARE)
            self.passing_parts, self.passing_whole = share.numerator, share.denominator
        self.is_special = bool(skips or self.passing_parts or self.threshold_reduction)

    def passing(self, damage: i64) -> i64:
        """The share that reaches the body whatever the armor, rounded down."""
        if not self.passing_parts:
            return 0
        return damage * self.passing_parts // self.passing_whole


OF_A_MATRIX: Final = Impact("matrix", {})
