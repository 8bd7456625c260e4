"""A target number and the reasons for it."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64, mypyc_attr

Part = dict[str, Any]


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Tally:
    """A base figure plus modifiers. Their sources are kept only when someone will read them."""

    def __init__(self, source: str, base: i64, explained: bool) -> None:
        self.base = base
        self.total = base
        self.parts: list[Part] | None = [{"source": source, "value": base}] if explained else None

    def add(self, source: str, value: i64) -> None:
        self.total += value
        if self.parts is not None and value:
            self.parts.append({"source": source, "value": value})

    def add_figure_of(self, owner: i64, source: str, value: i64) -> None:
        """Another fighter's figure, which only those who know its sheet are shown.

        A 0 is kept too, or players could tell that it is 0 from its absence.
        """
        self.total += value
        if self.parts is not None:
            self.parts.append({"source": source, "value": value, "of": owner})

    def add_declared_by(self, owner: i64, heard_by: list[int], source: str, value: i64) -> None:
        """What follows from another's declaration, which only those who heard it are shown."""
        self.total += value
        if self.parts is not None:
            self.parts.append({"source": source, "value": value, "of": owner, "heard_by": heard_by})

    def modifiers(self) -> list[Part]:
        """The parts as an event holds them, base first."""
        return list(self.parts or [])
