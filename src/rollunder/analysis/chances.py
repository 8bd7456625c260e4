"""Chances that were counted rather than worked out, and chances in words."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction

Z95 = 1.959964
_TAIL = 0.1


def interval(count: int, out_of: int) -> tuple[float, float]:
    """Wilson's 95 % interval, which stays honest at 0 and at 100 %."""
    widened = out_of + Z95**2
    middle = (count + Z95**2 / 2) / widened
    reach = Z95 * math.sqrt(count * (out_of - count) / out_of + Z95**2 / 4) / widened
    return (middle - reach if count else 0.0), (middle + reach if count < out_of else 1.0)


def percent(chance: float | Fraction) -> str:
    """Rounding never turns the possible into the certain or the impossible."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    if chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if chance >= 0.9995 else f"{float(chance):.1%}"


def span(bounds: tuple[float, float]) -> str:
    return f"{percent(bounds[0])} to {percent(bounds[1])}"


def binned(chances: Mapping[int, float | Fraction], most: int) -> list[tuple[str, float]]:
    """A distribution as at most so many labelled bars of equal width, gaps included."""
    low, high = min(chances), max(chances)
    width = math.ceil((high - low + 1) / most)
    shares = dict.fromkeys(range(low, high + 1, width), 0.0)
    for value, chance in chances.items():
        shares[value - (value - low) % width] += float(chance)
    return [
        (str(start) if width == 1 else f"{start}-{start + width - 1}", share)
        for start, share in shares.items()
    ]


def with_tail(counts: Mapping[int, int], most: int) -> list[tuple[str, float]]:
    """As `binned`, but the few highest values share the last bar instead of widening them all."""
    total, values = sum(counts.values()), sorted(counts)
    tail = 0
    while values[-1] - values[0] >= most and tail + counts[values[-1]] <= _TAIL * total:
        tail += counts[values.pop()]
    bars = binned({value: counts[value] / total for value in values}, most)
    return [*bars, ("later", tail / total)] if tail else bars
