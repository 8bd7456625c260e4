"""Areas of ground: joining and cutting them, and writing them for a file or a screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

import shapely
from shapely.geometry.base import BaseGeometry

from rollunder.fight.fog.scene import Points

Ground = BaseGeometry

NOWHERE: Final[Ground] = shapely.Polygon()
_GRID: Final = 0.001  # metres. Corners are kept this coarse, so that joins leave no slivers


def joined(areas: Iterable[Ground]) -> Ground:
    whole = shapely.union_all([NOWHERE, *areas], grid_size=_GRID)
    return _areas_only(shapely.simplify(whole, _GRID))


def without(area: Ground, cut: Ground) -> Ground:
    return area if cut.is_empty else _areas_only(shapely.difference(area, cut, grid_size=_GRID))


def _areas_only(shape: Ground) -> Ground:
    return shapely.MultiPolygon(polygons(shape))


def polygons(shape: Ground) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shape)
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def as_text(area: Ground) -> str:
    """Well-known text, the same for the same corners."""
    return str(shapely.to_wkt(shapely.normalize(area), rounding_precision=3))


@lru_cache(maxsize=32)
def from_text(text: str) -> Ground:
    try:
        return shapely.from_wkt(text)
    except shapely.errors.GEOSException as fault:
        raise ValueError(f"The explored ground cannot be read: {fault}") from None


def rounded(points: Iterable[Sequence[float]]) -> Points:
    return [[round(float(x), 2) + 0.0, round(float(y), 2) + 0.0] for x, y in points]


def rings(area: Ground) -> list[Points]:
    """Outlines and holes alike, to be filled by the even-odd rule."""
    return [
        rounded(ring.coords[:-1])
        for polygon in polygons(shapely.normalize(area))
        for ring in (polygon.exterior, *polygon.interiors)
    ]
