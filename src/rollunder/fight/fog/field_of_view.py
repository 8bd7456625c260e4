"""The ground that can be seen from one point, as a polygon.

Its corners depend only on the walls that are in sight, so it can be sent to a player.
"""

from __future__ import annotations

import math
from typing import Any, Final

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Numbers = NDArray[Any]

HORIZON: Final = 2_000.0  # metres. Open ground is uncovered this far each way
_NEAREST: Final = 48  # segments looked at first, as the nearest usually hide most of the rest
_SAME_ANGLE: Final = 1e-9
_AT_ONCE: Final = 2_000_000  # pairs of ray and segment, to bound memory
_SKY: Final = HORIZON * np.array(
    [[[-1, -1], [1, -1]], [[1, -1], [1, 1]], [[1, 1], [-1, 1]], [[-1, 1], [-1, -1]]], dtype=float
)


class Screens:
    """The segments that stop sight, each as [[x, y], [x, y]]."""

    def __init__(self, segments: Numbers) -> None:
        self._segments = segments.reshape(-1, 2, 2)
        self._lines: Numbers = np.asarray(shapely.linestrings(self._segments))
        self._tree = shapely.STRtree(self._lines)

    def seen_from(self, x: float, y: float) -> BaseGeometry:
        """Takes in more segments, nearest first, until none of the rest reaches into the view."""
        eye = np.array([x, y])
        distance = shapely.distance(self._lines, shapely.Point(x, y))
        taken = np.zeros(len(self._lines), dtype=bool)
        intruders, batch = np.arange(len(self._lines)), _NEAREST
        while True:
            taken[intruders[np.argsort(distance[intruders])[:batch]]] = True
            view = shapely.Polygon(_outline(self._segments[taken] - eye) + eye)
            touching = self._tree.query(view, predicate="intersects")
            intruders, batch = touching[~taken[touching]], 2 * batch
            if not len(intruders):
                return shapely.make_valid(view, method="structure", keep_collapsed=False)


def _cross(one: Numbers, other: Numbers) -> Numbers:
    product: Numbers = one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
    return product


def _outline(segments: Numbers) -> Numbers:
    """Around an eye at 0,0. Between two neighbouring corners' angles, one segment is nearest."""
    edge_on = np.abs(_cross(segments[:, 0], segments[:, 1])) < _SAME_ANGLE
    segments = np.concatenate([segments[~edge_on], _SKY])
    corners = shapely.get_coordinates(shapely.node(shapely.multilinestrings(segments)))
    angles = np.unique(np.arctan2(corners[:, 1], corners[:, 0]))
    angles = angles[np.diff(angles, append=angles[0] + math.tau) > _SAME_ANGLE]
    middles = angles + np.diff(angles, append=angles[0] + math.tau) / 2
    nearest = _nearest_hit(segments, middles)
    before = np.roll(nearest, 1)
    changes = nearest != before
    rays = _rays(angles[changes])
    ends = [
        rays * _distance_along(rays, segments[hit[changes]])[:, None] for hit in (before, nearest)
    ]
    return np.stack(ends, axis=1).reshape(-1, 2)


def _rays(angles: Numbers) -> Numbers:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def _distance_along(rays: Numbers, segments: Numbers) -> Numbers:
    """To the endless line through each segment."""
    start, end = segments[..., 0, :], segments[..., 1, :]
    with np.errstate(divide="ignore", invalid="ignore"):
        distance: Numbers = _cross(start, end) / _cross(rays, end - start)
    return distance


def _angles_spanned(segments: Numbers, angles: Numbers) -> tuple[Numbers, Numbers]:
    """Of the rising angles, the first that each segment lies across, and how many it does."""
    ends = np.searchsorted(angles, np.arctan2(segments[..., 1], segments[..., 0]))
    clockwise = _cross(segments[:, 0], segments[:, 1]) < 0
    first, after = np.where(clockwise[:, None], ends[:, ::-1], ends).T
    return first, (after - first) % len(angles)


def _nearest_hit(segments: Numbers, angles: Numbers) -> Numbers:
    """A segment is tried only against the rays that meet it, which in a cave are a few."""
    rays, (first, spanned) = _rays(angles), _angles_spanned(segments, angles)
    least, nearest = np.full(len(angles), np.inf), np.zeros(len(angles), dtype=int)
    last_first = np.arange(len(segments))[::-1]  # so that of equals, the first is kept
    for batch in np.array_split(last_first, 1 + spanned.sum() // _AT_ONCE):
        counts = spanned[batch]
        hit = np.repeat(batch, counts)
        onward = np.arange(len(hit)) - np.repeat(np.cumsum(counts) - counts, counts)
        ray = (first[hit] + onward) % len(angles)
        distance = _distance_along(rays[ray], segments[hit])
        np.minimum.at(least, ray, np.where(distance > 0, distance, np.inf))
        is_nearest = distance == least[ray]
        nearest[ray[is_nearest]] = hit[is_nearest]
    return nearest
