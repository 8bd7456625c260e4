"""Draws a plan. All the lines of one style are one path, however many there are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, wraps
from itertools import pairwise
from typing import Any, TypeVar

from rollunder.web.ui.map_shapes import FrozenRuns, Plan, Point, frozen, label, middle, path_of, pin
from rollunder.web.ui.markup import Act, Child, Node, el

Feature = dict[str, Any]
T = TypeVar("T")

_THINGS = ("doors", "windows", "obstacles")
_STYLES = (  # in the order of painting
    "destroyed",
    "obstacle.minor",
    "obstacle.moderate",
    "obstacle.major",
    "wall",
    "window",
    "door.open",
    "door.closed",
    "door.locked",
)
_PLANS_KEPT = 8
_MOST_HANDLES = 1_000  # of each kind
_AJAR = (0.35, 0.6)  # an open door's leaf: along its frame and away from it, in widths
_PADLOCK = "M-4.5-1h9v7h-9zM-2.7-1v-2.2a2.7 2.7 0 0 1 5.4 0v2.2"
_GAP = 0.1  # metres. Walls that come this near each other enclose a floor


def _once_for_a_plan(draw: Callable[[Plan], T]) -> Callable[[Plan], T]:
    """A plan is replaced and never changed, and a page is drawn many times from the same one."""
    kept: dict[int, tuple[Plan, T]] = {}  # holding the plan stops its id from being used again

    @wraps(draw)
    def remembering(plan: Plan) -> T:
        if id(plan) not in kept:
            if len(kept) >= _PLANS_KEPT:
                del kept[next(iter(kept))]
            kept[id(plan)] = plan, draw(plan)
        return kept[id(plan)][1]

    return remembering


def _style(kind: str, feature: Feature) -> str:
    if feature.get("destroyed"):
        return "destroyed"
    if kind == "doors":
        return f"door.{feature['state']}"
    return f"obstacle.{feature['cover']}" if kind == "obstacles" else kind.removesuffix("s")


@_once_for_a_plan
def barriers(plan: Plan) -> Node:
    """Each style is a line over a wider casing, so that it shows against any picture."""
    runs: dict[str, list[Sequence[Point]]] = {style: [] for style in _STYLES}
    for kind in ("walls", *_THINGS):
        for feature in plan.get(kind, ()):
            runs[_style(kind, feature)].append(feature["points"])
    leaves = path_of(map(_leaf, runs["door.open"]))
    locks = (pin(middle(door[0], door[-1]), el("path", d=_PADLOCK)) for door in runs["door.locked"])
    return el(
        "g.site",
        *(_cased(style, path_of(lines)) for style, lines in runs.items()),
        _cased("door.leaf", leaves),
        el("g.padlocks", *locks),
    )


def _cased(style: str, path: str) -> Child:
    if not path:
        return None
    name = f"map-{style.replace('.', '-')}"
    shape = el("defs", el("path", id=name, d=path))
    return el(f"g.{style}", shape, el("use.casing", href=f"#{name}"), el("use", href=f"#{name}"))


def _leaf(door: Sequence[Point]) -> list[Point]:
    (x, y), (along, away) = door[0], _AJAR
    dx, dy = door[-1][0] - x, door[-1][1] - y
    return [(x, y), (x + along * dx - away * dy, y + along * dy + away * dx)]


def handles(plan: Plan, on_feature: Callable[[str, Feature], Act | None] | None) -> Node:
    """Unseen wide lines, by which a door, window or obstacle is pointed at and clicked."""

    def handle(kind: str, feature: Feature) -> Node:
        act = on_feature(kind, feature) if on_feature else None
        return el(
            "path.clickable" if act else "path",
            el("title", _title(kind, feature)),
            d=path_of([feature["points"]]),
            act=act,
            data_feature=feature["name"],
        )

    kinds = (
        el("g", *(handle(kind, feature) for feature in plan.get(kind, ())[:_MOST_HANDLES]))
        for kind in reversed(_THINGS)
    )
    return el("g.handles", *kinds)


def _title(kind: str, feature: Feature) -> str:
    about = {"doors": feature.get("state"), "obstacles": f"{feature.get('cover')} cover"}
    words = "destroyed" if feature.get("destroyed") else about.get(kind, "window")
    return f"{feature['name']}: {words}" if feature["name"] else str(words).capitalize()


def zones(plan: Plan) -> Node:
    return el("g", *map(_zone, plan.get("zones", ())))


def _zone(zone: Feature) -> Node:
    gravity = zone.get("gravity")
    weight = "" if gravity is None else gravity_in_words(gravity)
    about = ", ".join(filter(None, [*zone.get("conditions", ()), zone.get("hazard"), weight]))
    top = _top_of(zone["outline"])
    return el(
        "g.zone.hazard" if zone.get("hazard") else "g.zone",
        el("path", d=f"{path_of([zone['outline']])}Z"),
        label(top, zone["name"], -17),
        label(top, about, -29, "about"),
    )


def _top_of(outline: Sequence[Point]) -> Point:
    """The middle of its topmost edge or corner, which is its own even if the zone is L-shaped."""
    top = max(y for _, y in outline)
    edges = pairwise([*outline, outline[0]])
    level = (middle(one, other) for one, other in edges if one[1] == other[1] == top)
    return next(level, None) or next(corner for corner in outline if corner[1] == top)


def _lines(plan: Plan, kinds: Iterable[str]) -> FrozenRuns:
    return frozen(feature["points"] for kind in kinds for feature in plan.get(kind, ()))


@_once_for_a_plan
def floor(plan: Plan) -> Node:
    """The ground that walls enclose, so that a site with no picture shows as rooms."""
    return el("path.floor", d=_enclosed(_lines(plan, ("walls", "doors", "windows"))))


@lru_cache(maxsize=4)
def _enclosed(runs: FrozenRuns) -> str:
    if not runs:
        return ""
    import shapely  # slow to import, and most fights have no walls

    lines = shapely.MultiLineString([run for run in runs if len(run) > 1])
    joined = shapely.union_all(lines, grid_size=_GAP)
    rooms = shapely.get_parts(shapely.polygonize(shapely.get_parts(joined)))
    outlines = shapely.get_exterior_ring(rooms)
    return path_of(shapely.get_coordinates(outline).tolist() for outline in outlines)


@_once_for_a_plan
def corners(plan: Plan) -> list[Point]:
    """Two that hold all of the plan between them, or none if it is empty."""
    points = [at for zone in plan.get("zones", ()) for at in zone["outline"]]
    for kind in ("walls", *_THINGS):
        for feature in plan.get(kind, ()):
            points += feature["points"]
    if not points:
        return []
    xs, ys = zip(*points, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def gravity_in_words(gravity: float) -> str:
    return f"{gravity:g} g" if gravity else "microgravity"
