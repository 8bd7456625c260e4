"""What the fight draws on the map: range bands, areas and blasts."""

from __future__ import annotations

from rollunder.core.state import Event
from rollunder.web.table.context import Context, Outline
from rollunder.web.ui.map_shapes import Point, label, path_of, pin
from rollunder.web.ui.markup import Child, Node, el

_BURST = "M0-13L3-6L9-9L6-3L13 0L6 3L9 9L3 6L0 13L-3 6L-9 9L-6 3L-13 0L-6-3L-9-9L-3-6Z"


def marks(context: Context) -> list[Child]:
    sight = context.sight
    landings = sight.chronicle.landings(since=sight.round - 1)
    return [
        el("g", *(_landing(landing, sight.round) for landing in landings)),
        el("g", *map(_outline, context.game.outlines(context))),
    ]


def _outline(outline: Outline) -> Node:
    x, y = outline.points[-1]
    if len(outline.points) > 1:
        shape = el("polygon", points=path_of([outline.points]).removeprefix("M"))
        words = label((x, y), outline.label, 3)
    else:
        shape = el("circle", cx=x, cy=y, r=outline.radius)
        beside = outline.style == "band"
        at = (x + outline.radius, y) if beside else (x, y + outline.radius)
        words = label(at, outline.label, 17 if beside else 3)
    return el(f"g.{outline.style}", shape, words)


def _landing(landing: Event, present: int) -> Node:
    """A star where it went off. One of this round has a ring as wide as it could hurt."""
    (x, y), fresh = landing["at"], landing["round"] >= present
    return el(
        "g.landed" if fresh else "g.landed.earlier",
        el("title", f"A blast went off at {x:g},{y:g}"),
        el("circle", cx=x, cy=y, r=landing["radius"]) if fresh else None,
        pin((x, y), el("path", d=_BURST), el("text", "landed", y=24) if fresh else None),
    )


def cross(at: Point) -> Node:
    return pin(at, el("path", d="M-5-5l10 10m0-10l-10 10"), look="cross")
