"""The ways in which input is refused. A refusal never changes anything."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class Refusal(Exception):
    """Input that cannot be used. `cause` says why; `file` and `line` say where, if known."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file: str | None = None
        self.line: int | None = None

    def at(self, file: str, line: int | None = None) -> Self:
        """Name the place, unless a more exact one is known already."""
        if self.file is None:
            self.file, self.line = file, line
        return self

    def __str__(self) -> str:
        if self.file is None:
            return self.cause
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.cause}"


@contextmanager
def located(file: str, line: int | None = None) -> Iterator[None]:
    """Names this place in any refusal raised inside, unless it names a more exact one."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(file, line) from None


class Malformed(Refusal):
    """A command or file that cannot be read."""


class Ambiguous(Refusal):
    """A name that fits more than one thing."""


class Illegal(Refusal):
    """A command that reads well but cannot be done."""


class Waivable(Illegal):
    """A rule's refusal, which the referee may overrule with `anyway`."""


class Invalid(Malformed):
    """A bad value in nested data. `path` holds the keys and list positions that lead to it."""

    def __init__(self, cause: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(cause)
        self.path = path
