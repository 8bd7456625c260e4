"""Universal VTT files, as Dungeondraft, Dungeon Fog and Arkenforge export them."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from rollunder.core import limits
from rollunder.core.errors import Malformed
from rollunder.formats.picture import Picture
from rollunder.formats.text import too_big

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
USUAL_SQUARE = 1.5  # metres
TOO_MANY_WALLS = f"The map is past the limit of {limits.WALL_SEGMENTS:,} wall segments."
_NOT_VTT = "This is not a Universal VTT file"
# A point takes two commas, and a picture none. This many would take long to parse, and cannot fit.
_MOST_COMMAS = 50 * limits.WALL_SEGMENTS

Run = list[list[float]]


class Portal(NamedTuple):
    ends: Run
    closed: bool


class VttMap(NamedTuple):
    """In metres, with y up and the picture's bottom left corner at 0,0."""

    width: float
    height: float
    walls: list[Run]
    objects: list[Run]  # the outlines of pillars and furniture
    portals: list[Portal]
    picture: Picture | None


def read_vtt(content: bytes, square: float) -> VttMap:
    """`square` is the metres to one of the file's squares."""
    data = _parsed(content)
    frame = _Frame(data["resolution"], square)
    image = data.get("image") or ""
    if not isinstance(image, str):
        raise Malformed("Its 'image' should be a picture in Base64.")
    return VttMap(
        frame.width,
        frame.height,
        _runs(data, "line_of_sight", frame),
        _runs(data, "objects_line_of_sight", frame),
        [_portal(one, at, frame) for at, one in enumerate(_list(data, "portals"), 1)],
        Picture.of_text(image) if image else None,
    )


def _parsed(content: bytes) -> dict[str, Any]:
    if len(content) > limits.MAP_BYTES:
        raise too_big(limits.MAP_BYTES)
    if not content.strip():
        raise Malformed("It is empty.")
    if b"{" not in content[:64] or content.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF", b"GIF8")):
        raise Malformed(f"{_NOT_VTT}, which is JSON text.")
    if content.count(b",") > _MOST_COMMAS:
        raise Malformed(TOO_MANY_WALLS)
    try:
        data = json.loads(content, strict=False)
    except json.JSONDecodeError as error:
        is_short = not error.doc.rstrip().endswith("}") or error.pos >= len(error.doc.rstrip())
        damage = (
            "cut off before its end"
            if is_short and error.pos
            else f"damaged on line {error.lineno}"
        )
        raise Malformed(f"This Universal VTT file is {damage}. Export it again.") from None
    except (ValueError, RecursionError):
        raise Malformed(f"{_NOT_VTT}, which is JSON text.") from None
    if not isinstance(data, dict) or not isinstance(data.get("resolution"), dict):
        raise Malformed(f"{_NOT_VTT}: it has no 'resolution'.")
    return data


class _Frame:
    """From the file's squares, with y down, to metres."""

    def __init__(self, resolution: dict[str, Any], square: float) -> None:
        self._square = square
        self._left, top = _pair(resolution.get("map_origin", {"x": 0, "y": 0}), "'map_origin'")
        across, down = _pair(resolution.get("map_size"), "'map_size'")
        self._bottom = top + down
        self.width, self.height = self._metres(across, "It"), self._metres(down, "It")
        if min(self.width, self.height) <= 0:
            raise Malformed(f"Its 'map_size' is {across:g} by {down:g}, so it has no area.")

    def _metres(self, squares: float, where: str) -> float:
        metres = round(squares * self._square, 4) + 0.0
        if abs(metres) > limits.FIGURE:
            raise Malformed(f"{where} reaches past the limit of {limits.FIGURE:,} m.")
        return metres

    def run(self, points: Any, where: str) -> Run:
        if not isinstance(points, list):
            raise Malformed(f"{where} should be a list of points.")
        pairs = (_pair(point, f"A point of {where[0].lower()}{where[1:]}") for point in points)
        return [
            [self._metres(x - self._left, where), self._metres(self._bottom - y, where)]
            for x, y in pairs
        ]


def _pair(point: Any, where: str) -> tuple[float, float]:
    try:
        x, y = float(point["x"]), float(point["y"])
        if abs(x) + abs(y) < 1e12:  # which no infinity is, and no NaN
            return x, y
    except (TypeError, LookupError, ValueError, OverflowError):
        pass
    raise Malformed(f"{where} should have a number for 'x' and one for 'y'.")


def _list(data: dict[str, Any], key: str) -> list[Any]:
    found = data.get(key) or []
    if not isinstance(found, list):
        raise Malformed(f"Its '{key}' should be a list.")
    return found


def without_repeats(points: Run) -> Run:
    """A point that follows itself adds no segment."""
    return [point for at, point in enumerate(points) if not at or point != points[at - 1]]


def _runs(data: dict[str, Any], key: str, frame: _Frame) -> list[Run]:
    runs, segments = [], 0
    for number, points in enumerate(_list(data, key), 1):
        run = without_repeats(frame.run(points, f"Run {number} of '{key}'"))
        if len(run) > 1:
            runs.append(run)
            segments += len(run) - 1
        if segments > limits.WALL_SEGMENTS:
            raise Malformed(TOO_MANY_WALLS)
    return runs


def _portal(portal: Any, number: int, frame: _Frame) -> Portal:
    bounds = portal.get("bounds") if isinstance(portal, dict) else None
    if not isinstance(bounds, list) or len(bounds) != 2:
        raise Malformed(f"Portal {number} should have two points in its 'bounds'.")
    closed = portal.get("closed", True)
    if closed not in (True, False):
        raise Malformed(f"Portal {number} should have true or false for 'closed'.")
    return Portal(frame.run(bounds, f"Portal {number}"), bool(closed))
