"""The small values that a fighter's state holds. None is changed once it is in use."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

UNSTATED: Final = -1  # in place of a figure that was not given


@final
class Injury:
    """A row of the critical table."""

    def __init__(self, spec: dict[str, Any] | None = None) -> None:
        row = spec or {}
        sprint = row.get("sprint")
        self.name: str = row.get("name", "")
        self.part: str = row.get("part") or ""
        self.days: i64 = row.get("days", 1)
        self.penalty: i64 = row.get("penalty", 0)
        self.dies_after: i64 = row.get("dies_after", 0)
        self.sprint: i64 = UNSTATED if sprint is None else sprint
        self.halves_sprint: bool = row.get("halves_sprint", False)
        self.stand_in: str = row.get("stand_in", "")


@final
class Effect:
    """A named modifier on all of a fighter's chances, or `on` one skill or kind of roll."""

    def __init__(
        self, name: str = "", modifier: i64 = 0, last_round: i64 = UNSTATED, on: str = ""
    ) -> None:
        self.name = name
        self.modifier = modifier
        self.last_round = last_round
        self.on = on
