"""The chart of a balance: the chance at each value tried, with its interval and the wanted line."""

from __future__ import annotations

from collections.abc import Iterator

from rollunder.analysis.balance import Balance, Point
from rollunder.analysis.chances import percent
from rollunder.web.ui.markup import Node, el

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 424, 12, 172
_LABEL_GAP = 26


def curve(found: Balance, what: str) -> Node:
    points, best = found.curve, found.best
    low, spread = points[0].value, max(points[-1].value - points[0].value, 1)

    def x(point: Point) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (point.value - low) / spread, 1)

    def line(ends: Iterator[tuple[Point, float]]) -> str:
        return " ".join(f"{x(point)},{_y(chance)}" for point, chance in ends)

    labelled = [best]
    for point in points:
        if all(abs(x(point) - x(other)) >= _LABEL_GAP for other in labelled):
            labelled.append(point)
    upper = line((point, point.interval[1]) for point in points)
    lower = line((point, point.interval[0]) for point in reversed(points))
    dots = (
        el(
            "circle.best" if point is best else "circle",
            el("title", f"{point.value}: {percent(point.chance)}"),
            cx=x(point),
            cy=_y(point.chance),
            r=6 if point is best else 3.5,
        )
        for point in points
    )
    words = ", ".join(f"{point.value} gives {percent(point.chance)}" for point in points)
    return el(
        "svg.prep-curve",
        *(_level(chance, "") for chance in (0, 1)),
        _level(found.wanted, "wanted"),
        el("polygon", points=f"{upper} {lower}"),
        el("polyline", points=line((point, point.chance) for point in points)),
        *dots,
        *(el("text", str(point.value), x=x(point), y=_BOTTOM + 20) for point in labelled),
        viewBox="0 0 440 200",
        role="img",
        aria_label=f"{what}: {words}",
    )


def _y(chance: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * chance, 1)


def _level(chance: float, look: str) -> Node:
    y = _y(chance)
    label = el("text", f"{chance:.0%}", x=_LEFT - 8, y=y + 4)
    return el(f"g.level.{look}", el("path", d=f"M{_LEFT} {y}H{_RIGHT}"), label)
