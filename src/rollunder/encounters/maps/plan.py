"""A map's plan: its walls, doors, windows, obstacles and zones, with every figure filled in.

Each of those is a *part*. `Terrain` is made from a plan, and a saved fight keeps one.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any

from rollunder.core import limits
from rollunder.core.errors import Invalid
from rollunder.core.game import Spec
from rollunder.core.names import fold, suggestion
from rollunder.encounters.maps.materials import materials
from rollunder.encounters.maps.schema import (
    DoorSchema,
    MapSchema,
    ObstacleSchema,
    WallSchema,
    WindowSchema,
    ZoneSchema,
    read_run,
    written_gravity,
)
from rollunder.formats.schema import validate
from rollunder.formats.sheet_filling import under
from rollunder.formats.vtt import TOO_MANY_WALLS, Run, VttMap

Plan = dict[str, list[Spec]]

SCHEMAS: dict[str, type[WallSchema] | type[ZoneSchema]] = {
    "walls": WallSchema,
    "doors": DoorSchema,
    "windows": WindowSchema,
    "obstacles": ObstacleSchema,
    "zones": ZoneSchema,
}
KINDS = tuple(SCHEMAS)


def empty_plan() -> Plan:
    return {kind: [] for kind in KINDS}


def points_of(part: Spec) -> Run:
    points: Run = part["outline"] if "outline" in part else part["points"]
    return points


def plain_wall(points: Run, name: str = "") -> Spec:
    return {"name": name, "points": points, "armor": None}


def plan_of_file(file: VttMap) -> Plan:
    objects = [plain_wall(run, f"Object {at}") for at, run in enumerate(file.objects, 1)]
    doors = [
        plain_wall(portal.ends, f"Door {at}")
        | {"state": "closed" if portal.closed else "open", "durability": None}
        for at, portal in enumerate(file.portals, 1)
        if portal.ends[0] != portal.ends[1]
    ]
    plan = empty_plan() | {"walls": [*map(plain_wall, file.walls), *objects], "doors": doors}
    check_size(plan)
    return plan


def plan_of(stated: MapSchema, of_file: Plan) -> Plan:
    """The file's parts, and then those stated. `Invalid.path` leads to a fault."""
    unchanged = {fold(part["name"]): part for part in _named(of_file)}
    changed: set[int] = set()
    own = empty_plan()
    if len(stated.walls) > limits.WALL_SEGMENTS:
        raise Invalid(TOO_MANY_WALLS, ("walls",))
    for kind in KINDS:
        for position, given in enumerate(getattr(stated, kind)):
            with under(kind, position):
                part, replaced = _read(kind, given, unchanged)
            own[kind].append(part)
            changed.add(id(replaced))
    kept = {kind: [part for part in of_file[kind] if id(part) not in changed] for kind in KINDS}
    _name_apart(own, kept)
    plan = {kind: kept[kind] + own[kind] for kind in KINDS}
    check_size(plan)
    return plan


def read_part(kind: str, given: Any) -> Spec:
    """One part, from the keys that a file would give it."""
    return _read(kind, given, {})[0]


def _read(kind: str, given: Any, of_file: dict[str, Spec]) -> tuple[Spec, Spec | None]:
    """The part, and the one that it takes out of `of_file` by naming it and giving no points."""
    if kind == "walls" and not isinstance(given, dict):
        return plain_wall(_long_enough(read_run(given))), None
    stated = validate(SCHEMAS[kind], given)
    if isinstance(stated, ZoneSchema):
        return _zone(stated), None
    points, replaced = _points(stated), None
    if points is None:
        replaced = of_file.pop(fold(stated.name), None)
        if replaced is None:
            hint = suggestion(stated.name, [part["name"] for part in of_file.values()])
            of_the_file = f", or the name of a part of the map's file.{hint}" if of_file else "."
            raise Invalid(f"It needs 'from' and 'to', or 'points'{of_the_file}")
        points = replaced["points"]
    part = {"name": stated.name, "points": _long_enough(points), **_figures(stated)}
    if isinstance(stated, DoorSchema):
        if len(points) != 2:
            raise Invalid("A door is straight, so give it just 'from' and 'to'.")
        as_before = {} if "state" in stated.model_fields_set else replaced or {}
        part["state"] = as_before.get("state", stated.state)
    if isinstance(stated, ObstacleSchema):
        part["cover"] = stated.cover
    return part, replaced


def _points(stated: WallSchema) -> Run | None:
    if stated.start is None and stated.to is None:
        return stated.points
    if stated.points is not None:
        raise Invalid("Give 'from' and 'to', or 'points', but not both.", ("points",))
    if stated.start is None or stated.to is None:
        raise Invalid(f"'{'to' if stated.to is None else 'from'}' is missing.")
    return [stated.start, stated.to]


def _long_enough(points: Run) -> Run:
    if len(points) < 2 or points[0] == points[1]:
        raise Invalid("It has no length. Give it two different points.")
    return points


def _figures(stated: WallSchema) -> Spec:
    armor, durability = materials().get(stated.material, (None, None))
    figures: Spec = {"armor": armor if stated.armor is None else stated.armor}
    if isinstance(stated, WindowSchema):
        figures["durability"] = stated.durability or durability
        if figures["durability"] and figures["armor"] is None:
            figures["armor"] = 0
    return figures | ({"material": stated.material} if stated.material else {})


def _zone(stated: ZoneSchema) -> Spec:
    corners = stated.outline
    if corners[1:] and corners[0] == corners[-1]:
        corners = corners[:-1]
    if len(corners) < 3 or _in_one_line(corners):
        raise Invalid("A zone needs three corners or more, not all in a line.", ("outline",))
    return stated.model_dump() | {"outline": corners}


def _in_one_line(points: Run) -> bool:
    (x0, y0), (x1, y1) = points[:2]
    return all(abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) < 1e-9 for x, y in points)


def _named(plan: Plan) -> Iterator[Spec]:
    return (part for parts in plan.values() for part in parts if part["name"])


def _name_apart(own: Plan, kept: Plan) -> None:
    """Commands go by name, so no two parts share one, and only a wall may go without.

    Zones are never attacked or opened, so a room may be named after its door.
    """
    taken = {(False, fold(part["name"])) for part in _named(kept)}
    for kind, parts in own.items():
        for position, part in enumerate(parts):
            if part["name"] and (kind == "zones", fold(part["name"])) in taken:
                raise Invalid(name_is_taken(part["name"]), (kind, position, "name"))
            taken.add((kind == "zones", fold(part["name"])))
    for kind in KINDS[1:]:
        names = free_names(kind, {name for _, name in taken})
        for part in own[kind]:
            part["name"] = part["name"] or next(names)


def name_is_taken(name: str) -> str:
    return f"The map has something called '{name}' already."


def free_names(kind: str, taken: set[str]) -> Iterator[str]:
    """'Door 1' and so on, but for those among the folded names `taken`."""
    names = (f"{kind[:-1].title()} {number}" for number in count(1))
    return (name for name in names if fold(name) not in taken)


def segments(plan: Plan, *kinds: str) -> int:
    return sum(len(points_of(part)) - 1 for kind in kinds for part in plan[kind])


def check_size(plan: Plan) -> None:
    if segments(plan, "walls") > limits.WALL_SEGMENTS:
        raise Invalid(TOO_MANY_WALLS, ("walls",))
    for kind in KINDS[1:]:
        most = limits.ZONES if kind == "zones" else limits.MAP_PARTS
        if len(plan[kind]) > most:
            raise Invalid(f"The map is past the limit of {most:,} {kind}.", (kind,))
    if segments(plan, *KINDS[1:]) > limits.WALL_SEGMENTS:
        parts = "doors, windows, obstacles and zones"
        raise Invalid(f"The map's {parts} are past the limit of {limits.WALL_SEGMENTS:,} segments.")


def as_stated(kind: str, part: Spec) -> Spec:
    """The fewest keys that `read_part` reads back as that part."""
    armor, durability = materials().get(part.get("material", ""), (None, None))
    usual = {"armor": armor, "durability": durability, "state": "closed"}
    stated = {k: v for k, v in part.items() if v not in ("", [], None) and v != usual.get(k)}
    if "gravity" in stated:
        stated["gravity"] = written_gravity(stated["gravity"])
    return stated


def written(plan: Plan) -> Spec:
    """The plan as an encounter file has it."""
    return {kind: [_written(kind, part) for part in plan[kind]] for kind in KINDS if plan[kind]}


def _written(kind: str, part: Spec) -> Spec | Run:
    if kind == "walls" and not part["name"] and part["armor"] is None:
        return points_of(part)
    stated = as_stated(kind, part)
    if len(stated.get("points", ())) != 2:
        return stated
    start, end = stated.pop("points")
    return {key: stated.pop(key) for key in stated.keys() & {"name"}} | {
        "from": start,
        "to": end,
        **stated,
    }
