"""The map widget: a drawing in metres, with y up. It knows nothing of fights.

The browser pans and zooms it (static/map_view.js), and reports gestures (static/map.js) through
these attributes. Each holds an act, which is sent with a `value` in metres.

| Attribute | On | Sent when | `value` |
|---|---|---|---|
| `act` | the map | the ground is clicked | 'x,y' |
| `drag` | anything in it | that is dragged, and dropped on the map | 'x,y' |
| `stroke` | the map | a line or a box is drawn on it, instead of panning | 'x,y x,y' |
| `hover` | either | the pointer rests there, or drags it | 'x,y', or '' over a thing or outside |
"""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from rollunder.web.ui import map_site
from rollunder.web.ui.initials import initials_of
from rollunder.web.ui.map_shapes import Plan, Point, Runs, path_of, pin
from rollunder.web.ui.markup import Act, Child, Node, el

_MARGIN = 2  # metres
_LEAST_SPAN = 16
_SURROUNDINGS = 12  # metres each way
_EVERYWHERE = "M-9999-9999H9999V9999H-9999Z"
_RADIUS = 10  # of a token as it is drawn here. The browser scales it


class Picture(Protocol):
    @property
    def href(self) -> str: ...
    @property
    def left(self) -> float: ...
    @property
    def bottom(self) -> float: ...
    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...


class Frame(NamedTuple):
    """The ground that 'Fit' shows."""

    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True)
class Token:
    name: str
    at: Point
    side: int = 0  # its colour
    looks: str = ""  # any of 'down', 'unseen', 'acting', 'target' and 'unaware', between dots
    title: str = ""
    portrait: str = ""  # a `data:` address
    act: Act | None = None
    drag: Act | None = None
    hover: Act | None = None
    team: int | None = None  # its shape, which allies share. If absent, that of its side


@dataclass(frozen=True)
class Fog:
    """Rings, filled even-odd. `thin` fog only shades the map, for one who may see all of it."""

    explored: Runs
    in_view: Runs
    thin: bool = False


def map_view(
    plan: Plan,
    tokens: Sequence[Token],
    pictures: Sequence[Picture],
    *layers: Child,
    name: str = "map",
    fog: Fog | None = None,
    on_feature: Callable[[str, dict[str, Any]], Act | None] | None = None,
    snap: float = 0.5,
    frame: Frame | None = None,
    near: Sequence[Point] = (),
    note: str = "",
    **gestures: Any,
) -> Node:
    """`layers` are drawn in metres, over the site and under the tokens.

    The browser keeps the pan and zoom under `name`. `on_feature` gives the act for a click on
    one of the plan's 'doors', 'windows' or 'obstacles'. Places are rounded to `snap` metres.
    With `near`, the view begins on the first place's surroundings, and holds the others too.
    `gestures` are the map's `act`, `hover` and `stroke`, and `data_stroke`: 'line' or 'box'.
    """
    partly_known = fog is not None and not fog.thin
    initials = initials_of(token.name for token in tokens)
    world = el(
        "g.world",
        None if pictures or partly_known else map_site.floor(plan),
        el("g", *map(_picture, pictures)),
        el("path.grid"),
        _fog(fog) if fog and fog.thin else None,
        map_site.zones(plan),
        _fog(fog) if fog and partly_known else None,
        map_site.barriers(plan),
        map_site.handles(plan, on_feature),
        el("g.layers", *layers),
        el("path.tethers"),
        el("g.tokens", *(_token(token, initials[token.name]) for token in tokens)),
        el("path.rubber-band"),
    )
    frame = frame or frame_of(plan, pictures, [token.at for token in tokens], partly_known)
    close = _close_up(frame, near) if near else frame
    drawing = el(
        "svg",
        el("defs", *map(_portrait, dict.fromkeys(t.portrait for t in tokens if t.portrait))),
        world,
        data_view=name,
        data_frame=_edges(frame),
        data_near=_edges(close) if close != frame else None,
        data_snap=snap,
        **gestures,
    )
    looks = f"{'.pictured' if pictures else ''}{'.fogged' if partly_known else ''}"
    scale = el("span.map-scale", f" · {note}" if note else None)
    return el(f".map-view{looks}", drawing, _zoom_buttons(close != frame), scale)


def _edges(frame: Frame) -> str:
    return " ".join(f"{edge:g}" for edge in frame)


def _close_up(whole: Frame, near: Sequence[Point]) -> Frame:
    """It shifts only in steps, and keeps within the whole."""

    def span(axis: int, least: float, most: float) -> tuple[float, float]:
        middle = 2 * _MARGIN * round(near[0][axis] / (2 * _MARGIN))
        middle_at = max(least + _SURROUNDINGS, min(middle, most - _SURROUNDINGS))
        low, high = _widened(min(at[axis] for at in near), max(at[axis] for at in near))
        low, high = min(low, middle_at - _SURROUNDINGS), max(high, middle_at + _SURROUNDINGS)
        return max(low, least), min(high, most)

    left, right = span(0, whole.left, whole.right)
    bottom, top = span(1, whole.bottom, whole.top)
    return Frame(left, bottom, right, top)


def _zoom_buttons(has_close_up: bool) -> Node:
    labels = {"in": ("+", "Zoom in"), "out": ("−", "Zoom out"), "fit": ("Fit", "Fit the map")}
    if has_close_up:
        labels["near"] = ("Me", "Follow my character")
    buttons = (
        el("button.button", sign, data_zoom=how, aria_label=label, title=label)
        for how, (sign, label) in labels.items()
    )
    return el(".map-zoom", *buttons)


def frame_of(
    plan: Plan, pictures: Sequence[Picture], places: Sequence[Point], partly_known: bool = False
) -> Frame:
    """It holds the places, and the picture or else the walls. It shifts only in steps.

    A cropped picture keeps walls far outside it. Under fog, most of a picture may be black.
    """
    site = map_site.corners(plan)
    if pictures:
        edges = _around(
            [(p.left, p.bottom) for p in pictures]
            + [(p.left + p.width, p.bottom + p.height) for p in pictures]
        )
        site = [_within(edges, at) for at in site] if partly_known else [edges[:2], edges[2:]]
    held = _around([*site, *places] or [(0, 0)])
    left, right = _widened(held.left, held.right)
    bottom, top = _widened(held.bottom, held.top)
    return Frame(left, bottom, right, top)


def _around(points: Iterable[Point]) -> Frame:
    xs, ys = zip(*points, strict=True)
    return Frame(min(xs), min(ys), max(xs), max(ys))


def _within(frame: Frame, at: Point) -> Point:
    return min(max(at[0], frame.left), frame.right), min(max(at[1], frame.bottom), frame.top)


def _widened(low: float, high: float) -> tuple[float, float]:
    step = _MARGIN * max(1, round((high - low) / 50))
    spare = max(step, _LEAST_SPAN - (high - low)) / 2
    return step * math.floor((low - spare) / step), step * math.ceil((high + spare) / step)


def _picture(picture: Picture) -> Node:
    return el(
        "image",
        href=picture.href,
        x=picture.left,
        y=-picture.bottom - picture.height,
        width=picture.width,
        height=picture.height,
        preserveAspectRatio="none",
        key=f"{picture.left} {picture.bottom}",  # a tile is replaced where it lies
    )


def _fog(fog: Fog) -> Node:
    """Each shade covers all but its rings."""
    return el(
        "g.fog.thin" if fog.thin else "g.fog",
        el("path.out-of-view", d=_EVERYWHERE + path_of(fog.in_view)),
        el("path.unexplored", d=_EVERYWHERE + path_of(fog.explored)),
    )


@lru_cache(maxsize=256)
def _portrait_id(portrait: str) -> str:
    return f"portrait-{hashlib.sha256(portrait.encode()).hexdigest()[:12]}"


def _portrait(portrait: str) -> Node:
    """It is sent once, however many tokens carry it."""
    image = el("image", href=portrait, width=1, height=1, preserveAspectRatio="xMidYMid slice")
    units = "objectBoundingBox"
    return el(
        "pattern", image, id=_portrait_id(portrait), width=1, height=1, patternContentUnits=units
    )


def _token(token: Token, initials: str) -> Node:
    """The browser moves its body aside if another is in the way, and tethers it to its place."""
    face = f"url(#{_portrait_id(token.portrait)})" if token.portrait else None
    team = token.side if token.team is None else token.team
    corner = (_RADIUS, 3, _RADIUS // 2 + 1)[team % 3]
    square = {"x": -_RADIUS, "y": -_RADIUS, "width": 2 * _RADIUS, "height": 2 * _RADIUS}
    body = el(
        "g.body",
        el("title", token.title or token.name),
        el("rect", **square, rx=corner),
        el("rect.face", **square, rx=corner, fill=face) if face else None,
        el("text", "✕" if "down" in token.looks else initials),
        act=token.act,
        drag=token.drag,
        hover=token.hover,
        data_name=token.name,
    )
    looks = f"token.side-{token.side % 4}.{token.looks}{'.portrayed' if face else ''}"
    return pin(token.at, body, look=looks)
