"""The map: a grid in metres, the referee's picture, outlines and tokens."""

from __future__ import annotations

import math
from dataclasses import dataclass

from rollunder.core.state import Event
from rollunder.web.table.context import HABIT, Context, Outline, aim_at, opening
from rollunder.web.table.panels.roster import side_class
from rollunder.web.table.picture import Placement
from rollunder.web.table.sight import Seen
from rollunder.web.ui.markup import Act, Child, Node, button, el, pick, say

_SIZES = {"narrow": (330, 260), "small": (420, 290), "large": (820, 560)}
_ZOOM = f"{HABIT}zoom"
_ZOOMS = ("0", "-2", "-1", "1", "2", "3", "4")
_MARGIN = 4  # metres
_GRID_GAP = 28  # the least, in the picture's own units
_BURST = "M0-13L3-6L9-9L6-3L13 0L6 3L9 9L3 6L0 13L-3 6L-9 9L-6 3L-13 0L-6-3L-9-9L-3-6Z"


@dataclass(frozen=True)
class _Frame:
    """From metres, with y pointing up, to the picture's own units."""

    width: int
    height: int
    left: float
    top: float
    scale: float

    def __call__(self, x: float, y: float) -> tuple[float, float]:
        return round((x - self.left) * self.scale, 1), round((self.top - y) * self.scale, 1)


def battle_map(context: Context, placed: Placement | None) -> Child:
    sight = context.sight
    if not sight.mapped or not sight.fighters:
        return None
    large = bool(context.get(f"{HABIT}large map")) if sight.referee else context.actor is None
    size = "large" if large else "narrow" if context.game.columns else "small"
    frame = _frame(context, placed, *_SIZES[size])
    step = next(
        s * 10**p for p in range(9) for s in (1, 2, 5) if s * 10**p * frame.scale >= _GRID_GAP
    )
    landings = sight.chronicle.landings(since=sight.round - 1)
    drawing = el(
        "svg",
        _picture(frame, placed) if placed else None,
        _grid(frame, step),
        el("g", *(_landing(frame, landing, sight.round) for landing in landings)),
        el("g", *(_outline(frame, outline) for outline in context.game.outlines(context))),
        _line_of_fire(context, frame),
        el("g", *(_token(context, frame, seen) for seen in sight.fighters.values())),
        viewBox=f"0 0 {frame.width} {frame.height}",
        act=pick({"point": "{}"}) if context.acting else None,
        data_left=frame.left,
        data_top=frame.top,
        data_scale=frame.scale,
    )
    return el("section.panel.map", drawing, _tools(context, step, large), aria_label="Map")


def _frame(context: Context, placed: Placement | None, width: int, height: int) -> _Frame:
    """It holds the picture and everyone seen, and shifts only in steps."""
    xs, ys = zip(*(seen.fields["at"] for seen in context.sight.fighters.values()), strict=True)
    left, right = _widened(xs)
    bottom, top = _widened(ys)
    if placed:
        left, right = min(*xs, placed.left), max(*xs, placed.left + placed.width)
        bottom, top = min(*ys, placed.bottom), max(*ys, placed.bottom + placed.height)
    zoom = int(context.one_of(_ZOOM, _ZOOMS))
    scale = min(width / (right - left), height / (top - bottom)) * 2**zoom
    x, y = (left + right) / 2, (bottom + top) / 2
    if zoom > 0 and (focus := context.actor):
        x, y = focus.fields["at"]
    return _Frame(width, height, x - width / scale / 2, y + height / scale / 2, scale)


def _widened(values: tuple[float, ...]) -> tuple[float, float]:
    step = _MARGIN * max(1, round((max(values) - min(values)) / 50))
    return step * math.floor(min(values) / step - 0.5), step * math.ceil(max(values) / step + 0.5)


def _picture(frame: _Frame, placed: Placement) -> Node:
    x, y = frame(placed.left, placed.bottom + placed.height)
    width, height = placed.width * frame.scale, placed.height * frame.scale
    return el("image", href=f"/picture/{placed.digest}", x=x, y=y, width=width, height=height)


def _grid(frame: _Frame, step: int) -> Node:
    """It runs well past the frame, as the panel may be wider or taller than that."""
    gap, reach = step * frame.scale, 2 * frame.width
    x, y = frame(step * math.ceil(frame.left / step), step * math.floor(frame.top / step))
    lines = range(-int(frame.width / gap / 2), int(1.5 * frame.width / gap))
    path = (
        f"M{x + n * gap:.1f} {-reach}V{reach}M{-reach} {y + n * gap:.1f}H{reach}" for n in lines
    )
    return el("path.grid", d="".join(path))


def _outline(frame: _Frame, outline: Outline) -> Node:
    corners = [frame(*point) for point in outline.points]
    x, y = corners[-1]
    if len(corners) > 1:
        shape = el("polygon", points=" ".join(f"{x},{y}" for x, y in corners))
    else:
        radius = round(outline.radius * frame.scale, 1)
        shape = el("circle", cx=x, cy=y, r=radius)
        x, y = (x + radius, y - 14) if outline.style == "band" else (x, y - radius)
    return el(f"g.{outline.style}", shape, el("text", outline.label, x=x, y=y - 3))


def _landing(frame: _Frame, landing: Event, present: int) -> Node:
    """A star where it went off. One of this round has a ring as wide as it could hurt."""
    x, y = frame(*landing["at"])
    fresh = landing["round"] >= present
    return el(
        "g.landed" if fresh else "g.landed.earlier",
        el("title", "A blast went off at {:g},{:g}".format(*landing["at"])),
        el("circle", r=round(landing["radius"] * frame.scale, 1)) if fresh else None,
        el("path", d=_BURST),
        el("text", "landed", y=24) if fresh else None,
        transform=f"translate({x} {y})",
    )


def _line_of_fire(context: Context, frame: _Frame) -> Child:
    actor, target = context.actor, context.target
    end = context.point or (target.fields["at"] if target else None)
    if actor is None or not actor.standing or end is None:
        return None
    (x1, y1), (x2, y2) = frame(*actor.fields["at"]), frame(*end)
    metres = context.sight.metres_to(actor, *end)
    return el(
        "g.fire",
        el("line", x1=x1, y1=y1, x2=x2, y2=y2),
        el("path", d=f"M{x2 - 5} {y2 - 5}l10 10m0-10l-10 10") if context.point else None,
        el("text", f"{metres} m", x=(x1 + x2) / 2, y=(y1 + y2) / 2 - 5),
    )


def _token(context: Context, frame: _Frame, seen: Seen) -> Node:
    sight = context.sight
    x, y = frame(*seen.fields["at"])
    size = round(min(max(frame.scale * 0.6, 9), frame.width / 34))
    # Sides differ in shape as well as in colour.
    corner = (size, 3, size // 2)[sight.sides.index(seen.side) % 3]
    styles = [
        side_class(sight, seen.side),
        "down" if seen.gone else "",
        "unseen" if seen.fields.get("hidden") or seen.status == "waiting" else "",
        "acting" if seen is sight.turn else "",
    ]
    return el(
        f"g.token.{'.'.join(styles)}",
        el("title", f"{seen.name} ({seen.status})"),
        el("rect", x=-size, y=-size, width=2 * size, height=2 * size, rx=corner),
        el("text", "✕" if seen.gone else _initials(seen.name), font_size=size),
        transform=f"translate({x} {y})",
        act=aim_at(seen) if context.acting else None,
        drag=_dragging(context, seen),
        data_name=seen.name,
    )


def _dragging(context: Context, seen: Seen) -> Act | None:
    if context.sight.pending:
        return None
    if context.game.moves_by_drag and seen.own and seen is context.sight.turn:
        x, y = seen.fields["at"]
        stuck = context.objections(f"{seen.quoted} move toward {x + 1:g},{y:g}")
        if not stuck or stuck.waivable:
            return say(seen.quoted, ("value", "move to {}"))
    return say(seen.quoted, ("value", "set at {}")) if context.sight.referee else None


def _initials(name: str) -> str:
    first, *rest = name.split()
    return first[0] + (rest[-1][:2] if rest[-1].isdigit() else rest[-1][0]) if rest else first[:2]


def _tools(context: Context, step: int, large: bool) -> Node:
    zoom = int(context.one_of(_ZOOM, _ZOOMS))

    def zooming(sign: str, label: str, level: int) -> Node:
        act, possible = pick({_ZOOM: str(level)}), str(level) in _ZOOMS
        return button(
            sign, act, "quiet.small", aria_label=label, disabled=not possible, data_repeats=""
        )

    referees = [
        button("Picture…", opening("picture"), "quiet.small"),
        button(
            "Smaller" if large else "Larger", context.toggle(f"{HABIT}large map"), "quiet.small"
        ),
    ]
    return el(
        ".line.tools",
        el("span.muted.grow", f"A square is {step} m"),
        zooming("−", "Zoom out", zoom - 1),
        zooming("+", "Zoom in", zoom + 1),
        *(referees if context.sight.referee else []),
    )
