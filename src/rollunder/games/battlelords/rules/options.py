"""A fight's options and tables, resolved for quick look-up."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.games.battlelords.rules.records import Injury

SEGMENTS: Final = 3  # in a round, of one second each
REACH: Final = 2  # metres


def row_of(bounds: list[int], score: i64) -> i64:
    """The index of the first row whose bound is at least the score, or else `len(bounds)`."""
    row: i64 = 0
    count: i64 = len(bounds)
    while row < count:
        bound: i64 = bounds[row]
        if score <= bound:
            break
        row += 1
    return row


def bounds_of(rows: list[dict[str, Any]]) -> list[int]:
    return [row["up_to"] for row in rows]


@final
class Column:
    """Figures by score. A score past the last bound takes the last figure."""

    def __init__(self, table: dict[str, list[int]], key: str) -> None:
        self.bounds = table["up_to"]
        self.figures = table[key]

    def at(self, score: i64) -> i64:
        return self.figures[min(row_of(self.bounds, score), len(self.bounds) - 1)]


@final
class Rules:
    def __init__(self, setup: dict[str, Any]) -> None:
        options, tables = setup["rules"], setup["tables"]
        self.tables: dict[str, Any] = tables  # for what only sheets and slow rules read

        self.free_target_change: bool = options["change_target"] == "free"
        self.burst_modifier: i64 = options["burst_modifier"]
        self.full_auto_modifier: i64 = options["full_auto_modifier"]
        self.hit_locations: bool = options["hit_locations"]
        share = Fraction(options["critical_share"]).limit_denominator(10_000)
        self.critical_parts: i64 = share.numerator
        self.critical_whole: i64 = share.denominator
        self.revival_multiple = float(options["revival_multiple"])

        self.range_brackets: list[int] = tables["range_brackets"]
        self.size_modifiers: list[int] = tables["size_modifiers"]
        self.situations: dict[str, int] = tables["situations"]
        self.called_shots: dict[str, int] = tables["called_shots"]
        self.target_speed = Column(tables["target_speed"], "modifier")
        self.cover = Column(tables["cover"], "modifier")
        self.concealment = Column(tables["concealment"], "modifier")
        self.grenade_bounds = bounds_of(tables["grenade_ranges"])
        self.grenade_chances: list[int] = [row["chance"] for row in tables["grenade_ranges"]]
        self.location_bounds = bounds_of(tables["hit_locations"])
        self.locations: list[str] = [row["part"] for row in tables["hit_locations"]]
        self.criticals = [Injury(row) for row in tables["criticals"]]
        self.critical_by_roll: list[Injury] = []  # from a roll of 1
        for injury, bound in zip(self.criticals, bounds_of(tables["criticals"]), strict=True):
            self.critical_by_roll += [injury] * (bound - len(self.critical_by_roll))

    def size_modifier(self, size: i64) -> i64:
        return self.size_modifiers[min(size, len(self.size_modifiers)) - 1]
