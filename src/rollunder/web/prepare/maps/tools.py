"""The editor's tools, and the gestures that static/map_editor.js reports for them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

from rollunder.core.errors import Illegal, Malformed
from rollunder.core.notation import read_number
from rollunder.encounters.maps.plan import points_of
from rollunder.encounters.maps.schema import read_point
from rollunder.web.prepare.maps import backdrops, lines
from rollunder.web.prepare.maps.canvas import Canvas
from rollunder.web.prepare.maps.drawing import OPENINGS, Drawing
from rollunder.web.prepare.maps.lines import Point


@dataclass(frozen=True)
class Tool:
    key: str  # its shortcut
    shape: str  # what a drag draws: a 'line', a 'box', or a 'run' that clicks can carry on
    hint: str
    kind: str = ""  # the plan's list that it adds to


_CORNERS = "Click each corner and double-click the last, or drag a line."
_IN_A_WALL = "Click a wall to put one there, or drag along a wall for another width."
TOOLS = {
    "Select": Tool("v", "", "Click anything to change it, and then drag it or its corners."),
    "Room": Tool("r", "box", "Drag from corner to corner. Rooms that touch share a wall.", "walls"),
    "Wall": Tool("w", "run", _CORNERS, "walls"),
    "Door": Tool("d", "line", _IN_A_WALL, "doors"),
    "Window": Tool("n", "line", _IN_A_WALL, "windows"),
    "Obstacle": Tool("o", "run", f"It gives cover. {_CORNERS}", "obstacles"),
    "Zone": Tool("z", "box", "Click inside a room to make it a zone, or drag a box.", "zones"),
    "Erase": Tool("e", "line", "Click something to erase it, or drag along a wall to open a gap."),
    "Scale": Tool("s", "line", "Drag across something whose length you know."),
}


def use_tool(canvas: Canvas, name: str, fields: Mapping[str, str]) -> None:
    """`fields` has the `gesture`, its `points`, how `near` a click must be, and a `corner`."""
    points = [read_point(pair) for pair in fields.get("points", "").split(" ", 2)]
    near = min(max(read_number(fields.get("near", "0")), lines.TOUCHING), 50)
    match fields.get("gesture"), points:
        case "click", [at]:
            _click(canvas, name, at, near)
        case "drag", [start, end] if start != end:
            _drag(canvas, name, start, end)
        case "go on", [start, end] if start != end and TOOLS[name].shape == "run":
            with canvas.drawing(f"drawing the {name.lower()}") as drawing:
                ends = drawing.welded(start), drawing.welded(end)
                canvas.select(drawing.go_on(TOOLS[name].kind, *ends))
        case "move" | "corner" | "new corner" as gesture, [start, end]:
            _reshape(canvas, str(gesture), fields.get("corner", ""), start, end, near)
        case _:
            raise Malformed("That drew nothing. Try again.")


def _click(canvas: Canvas, name: str, at: Point, near: float) -> None:
    kind, present = TOOLS[name].kind, Drawing(canvas.draft.map.plan)
    if name == "Select":
        canvas.select(present.part_at(at, near))
    elif kind in OPENINGS:
        if found := present.nearest(at, lines.TOUCHING, *OPENINGS):
            canvas.select(found[0])
        elif line := present.opening_at(at, near):
            _drag(canvas, name, *line)
        else:
            raise Illegal(f"Click on a wall, or drag from end to end of the {name.lower()}.")
    elif kind == "zones":
        if (room := present.room_at(at)) is None:
            raise Illegal("No walls enclose that spot. Drag a box for the zone.")
        with canvas.drawing("drawing the zone") as drawing:
            canvas.select(drawing.add(kind, room))
    elif name == "Erase" and (picked := present.part_at(at, near)):
        with canvas.drawing(f"erasing {picked.words}") as drawing:
            drawing.erase(picked, lines.foot_on(picked.run, at, near))


def _drag(canvas: Canvas, name: str, start: Point, end: Point) -> None:
    tool = TOOLS[name]
    if name == "Scale":
        backdrops.ask_length(canvas, math.dist(start, end))
        return
    if tool.shape == "box" and (start[0] == end[0] or start[1] == end[1]):
        raise Illegal(f"Drag from one corner of the {name.lower()} to the opposite one.")
    with canvas.drawing(f"drawing the {name.lower()}" if tool.kind else "opening a gap") as drawing:
        line = [drawing.welded(start), drawing.welded(end)]
        canvas.select()
        if name == "Erase":
            drawing.cut_walls(line)
        elif name == "Room":
            corners = [drawing.welded(corner) for corner in lines.box(*line)]
            drawing.add_walls([*corners, corners[0]])
        elif name == "Wall":
            drawing.add_walls(line)
        elif tool.kind in OPENINGS:
            canvas.select(drawing.add_opening(tool.kind, line))
        elif tool.kind:
            canvas.select(drawing.add(tool.kind, lines.box(*line) if name == "Zone" else line))


def _reshape(canvas: Canvas, how: str, corner: str, start: Point, end: Point, near: float) -> None:
    picked = canvas.part
    known = map(str, range(len(points_of(picked.part)))) if picked else ()
    if picked is None or (how != "move" and corner not in known):
        raise Illegal("The map had just changed, so that was not done. Try again.")
    with canvas.drawing(f"moving {picked.words}") as drawing:
        if how == "move":
            canvas.select(drawing.shift(picked, end[0] - start[0], end[1] - start[1], near))
        elif how == "corner":
            canvas.select(drawing.move_corner(picked, int(corner), drawing.welded(end)))
        else:
            canvas.select(drawing.add_corner(picked, int(corner), drawing.welded(end)))
