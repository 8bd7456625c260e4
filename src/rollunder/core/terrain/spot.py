"""A place on the battlefield."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

_NOBODY: Final[list[list[int]]] = []


@final
@mypyc_attr(acyclic=True)
class Spot:
    """A point in metres. Without a map, `near` has each fighter around it, with its metres."""

    def __init__(self, x: float = 0.0, y: float = 0.0, near: list[list[int]] | None = None) -> None:
        self.x = x
        self.y = y
        self.near: list[list[int]] = near or _NOBODY  # shared, so never change it
