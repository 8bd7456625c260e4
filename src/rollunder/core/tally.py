"""A target number and the reasons for it."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64, mypyc_attr


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Tally:
    """A base figure plus modifiers. Their sources are kept only when someone will read them."""

    def __init__(self, source: str, base: i64, explained: bool) -> None:
        self.base = base
        self.total = base
        self.parts: list[tuple[str, int]] | None = [(source, base)] if explained else None

    def add(self, source: str, value: i64) -> None:
        self.total += value
        if self.parts is not None and value:
            self.parts.append((source, value))

    def modifiers(self) -> list[dict[str, object]]:
        """The parts as an event holds them, base first."""
        return [{"source": source, "value": value} for source, value in self.parts or []]
