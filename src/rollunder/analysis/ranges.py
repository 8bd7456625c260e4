"""A result as a range, from a party that plays sensibly to one that plays cunningly."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Range:
    """How often each aim was met by the same party in each of its styles, on the same seeds."""

    counts: dict[str, dict[str, int]]  # an aim's words, then a style
    out_of: int

    @classmethod
    def of(cls, by_style: Mapping[str, Mapping[str, int]], out_of: int) -> Range:
        aims = next(iter(by_style.values()))
        return cls({aim: {s: met[aim] for s, met in by_style.items()} for aim in aims}, out_of)
