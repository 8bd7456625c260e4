"""What a layer of the map is drawn with. Places are in metres, with y up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from rollunder.web.ui.markup import Child, Node, el

Point: TypeAlias = Sequence[float]
Runs: TypeAlias = Iterable[Sequence[Point]]
FrozenRuns: TypeAlias = tuple[tuple[tuple[float, ...], ...], ...]
Plan: TypeAlias = Mapping[str, Sequence[dict[str, Any]]]
"""A map's `walls`, `doors`, `windows`, `obstacles` and `zones`, as JSON values. Never changed."""

_WORTH_KEEPING = 40  # points. A shorter path is as quick to write again


def frozen(runs: Runs) -> FrozenRuns:
    """As the key of a cache."""
    return tuple(tuple(map(tuple, run)) for run in runs)


def path_of(runs: Runs) -> str:
    """Any number of runs of points as the `d` of one SVG path, to the centimetre."""
    key = frozen(runs)
    return _kept(key) if sum(map(len, key)) > _WORTH_KEEPING else _written(key)


def _written(runs: FrozenRuns) -> str:
    return "".join(
        "M" + " ".join([f"{round(x, 2):.9g},{round(y, 2):.9g}" for x, y in run])
        for run in runs
        if run
    )


_kept = lru_cache(maxsize=32)(_written)


def pin(at: Point, *children: Child, look: str = "", **more: Any) -> Node:
    """What keeps its size at any zoom, such as a label or a handle.

    Its children are drawn in pixels from that place, with y down.
    """
    x, y = round(at[0], 2), round(at[1], 2)
    return el(f"g.{look}", el("g.upright", *children), transform=f"translate({x} {y})", **more)


def label(at: Point, words: str, above: int = 0, look: str = "") -> Node:
    """`above` is in pixels."""
    return pin(at, el("text", words, y=-above), look=look)


def middle(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
