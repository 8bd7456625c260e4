"""The geometry of drawing: the nearest point of a run, and the stretch of one under a line."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from rollunder.formats.vtt import Run, without_repeats

Point = list[float]

TOUCHING = 0.02  # metres. The browser draws, and so snaps, to the centimetre


def tidy(x: float, y: float) -> Point:
    return [round(x, 4) + 0.0, round(y, 4) + 0.0]


def between(start: Point, end: Point, share: float) -> Point:
    if share in (0, 1):
        return end if share else start
    return tidy(start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def _share_along(start: Point, end: Point, at: Point) -> float:
    """Where a point is abreast of the line: 0 at its start and 1 at its end."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return ((at[0] - start[0]) * dx + (at[1] - start[1]) * dy) / (dx * dx + dy * dy)


@dataclass(frozen=True)
class Foot:
    """The point of a run that is nearest to another."""

    gap: float
    at: Point
    segment: int


def _segments_near(run: Run, low: Point, high: Point, margin: float) -> Iterator[int]:
    """A quick first sieve, by the box between those two corners."""
    left, bottom, right, top = low[0] - margin, low[1] - margin, high[0] + margin, high[1] + margin
    for number, ((x1, y1), (x2, y2)) in enumerate(pairwise(run)):
        aside = (x1 < left and x2 < left) or (x1 > right and x2 > right)
        if not (aside or (y1 < bottom and y2 < bottom) or (y1 > top and y2 > top)):
            yield number


def foot_on(run: Run, point: Point, within: float) -> Foot | None:
    feet = []
    for number in _segments_near(run, point, point, within):
        start, end = run[number : number + 2]
        at = between(start, end, min(max(_share_along(start, end, point), 0), 1))
        feet.append(Foot(math.dist(at, point), at, number))
    return min((foot for foot in feet if foot.gap <= within), key=lambda it: it.gap, default=None)


def aside(run: Run, foot: Foot, towards: Point, metres: float) -> Point:
    """So far from that point of a run: towards another, or to its left if that is on the run."""
    (x1, y1), (x2, y2) = run[foot.segment : foot.segment + 2]
    x, y = foot.at
    dx, dy = (towards[0] - x, towards[1] - y) if foot.gap else (y1 - y2, x2 - x1)
    share = metres / math.hypot(dx, dy)
    return [round(x + dx * share, 2), round(y + dy * share, 2)]


def welded(point: Point, runs: Iterable[Run]) -> Point:
    """Exactly on the corner or the line that it all but touches, so that no sight leaks between."""
    touched = [(foot, run) for run in runs if (foot := foot_on(run, point, TOUCHING))]
    corners = [at for foot, run in touched for at in run[foot.segment : foot.segment + 2]]
    near = [at for at in corners if math.dist(at, point) <= TOUCHING]
    choices = near or [foot.at for foot, _ in touched] or [point]
    return min(choices, key=lambda at: math.dist(at, point))


def _under(start: Point, end: Point, line: Run, depth: float) -> tuple[float, float] | None:
    """The shares of a segment between which it runs along a line, no more than `depth` from it."""
    one, other = line
    first, last = _share_along(one, other, start), _share_along(one, other, end)
    if abs(last - first) * math.dist(*line) < 0.7 * math.dist(start, end):
        return None  # it crosses the line
    entering, leaving = sorted([-first / (last - first), (1 - first) / (last - first)])
    low, high = max(entering, 0.0), min(leaving, 1.0)
    ends = between(start, end, low), between(start, end, high)
    if high <= low or math.dist(*ends) < 1e-3:
        return None
    gaps = (math.dist(at, between(one, other, _share_along(one, other, at))) for at in ends)
    return (low, high) if max(gaps) <= depth else None


def cut(run: Run, line: Run, depth: float = TOUCHING) -> list[Run]:
    """What is left of a run without its stretch along a line. If it has none, the run itself."""
    low, high = [min(pair) for pair in zip(*line, strict=True)], [*map(max, *line)]
    stretches = {
        number: stretch
        for number in _segments_near(run, low, high, depth)
        if (stretch := _under(run[number], run[number + 1], line, depth))
    }
    if not stretches:
        return [run]
    pieces = [[run[0]]]
    for number, (start, end) in enumerate(pairwise(run)):
        if number in stretches:
            leaves, returns = (welded(between(start, end, at), [line]) for at in stretches[number])
            pieces[-1].append(start if math.dist(start, leaves) <= TOUCHING else leaves)
            pieces.append([end if math.dist(end, returns) <= TOUCHING else returns])
        pieces[-1].append(end)
    if run[0] == run[-1]:  # a loop's last piece goes on into its first
        pieces[0] = pieces.pop() + pieces[0]
    return [piece for piece in map(without_repeats, pieces) if len(piece) > 1]


def not_along(run: Run, others: Iterable[Run]) -> list[Run]:
    """What is left of a short run without its stretches along any of the others."""
    xs, ys = zip(*run, strict=True)
    low, high, pieces = [min(xs), min(ys)], [max(xs), max(ys)], [run]
    for other in others:
        for number in _segments_near(other, low, high, TOUCHING):
            pieces = [rest for piece in pieces for rest in cut(piece, other[number : number + 2])]
    return pieces


def stretch_around(run: Run, foot: Foot, length: float) -> Run:
    """The ends of that length of a run, around a point of it, and round no corner of a room."""
    segment = run[foot.segment : foot.segment + 2]
    if math.dist(*segment) >= length / 2:
        run, foot = segment, Foot(foot.gap, foot.at, 0)
    lengths = [math.dist(start, end) for start, end in pairwise(run)]
    middle = sum(lengths[: foot.segment]) + math.dist(run[foot.segment], foot.at)
    first = max(min(middle - length / 2, sum(lengths) - length), 0)
    return [_walked(run, lengths, first), _walked(run, lengths, first + length)]


def _walked(run: Run, lengths: list[float], metres: float) -> Point:
    for number, length in enumerate(lengths):
        if metres <= length:
            return between(run[number], run[number + 1], metres / length)
        metres -= length
    return run[-1]


def box(one: Point, other: Point) -> Run:
    """The corners of the rectangle that has those two opposite."""
    return [one, [other[0], one[1]], other, [one[0], other[1]]]


def holds(outline: Run, point: Point) -> bool:
    from shapely import Polygon, contains_xy

    return bool(contains_xy(Polygon(outline), *point))


def room_around(point: Point, runs: list[Run]) -> Run | None:
    """The corners of the space that those runs enclose there, if they do."""
    import shapely

    joined = shapely.union_all(shapely.MultiLineString(runs), grid_size=0.01)
    rooms = shapely.get_parts(shapely.polygonize(shapely.get_parts(joined)))
    for room in rooms[shapely.contains_xy(rooms, *point)]:
        return [tidy(x, y) for x, y in room.exterior.simplify(0.01).coords[:-1]]
    return None
