"""Sight, cover and paths on seeded random maps, against an independent library."""

import heapq
import math
import random
from itertools import pairwise

import pytest
import shapely
from shapely import LineString, MultiLineString, Point

from rollunder.core.battlefield import ALL, SHUT, UNLOCKED
from rollunder.core.terrain.enclosure import Enclosures
from tests.core.maps import at, field

SIZE = 14
seeds = pytest.mark.parametrize("seed", range(6))


def lattice(rng):
    """Whole metres make many shared ends, junctions, grazes and collinear lines."""
    return [rng.randint(0, SIZE), rng.randint(0, SIZE)]


def anywhere(rng):
    return [round(rng.uniform(-1, SIZE + 1), 2), round(rng.uniform(-1, SIZE + 1), 2)]


def random_runs(rng, count):
    """No two leave a crack, which Rollunder would seal and Shapely would not."""
    pieces, runs = [], []
    while len(runs) < count:
        run = [lattice(rng)]
        for _ in range(rng.randint(1, 3)):
            dx, dy = rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-2, 1), (1, -2)])
            metres = rng.randint(1, 4)
            run.append([run[-1][0] + dx * metres, run[-1][1] + dy * metres])
        both = pieces + [LineString(pair) for pair in pairwise(run)]
        ends = shapely.points(shapely.get_coordinates(both))
        gaps = shapely.distance(ends[:, None], both)
        if not ((gaps > 1e-9) & (gaps < 0.15)).any():
            pieces, runs = both, [*runs, run]
    return runs


def random_map(seed):
    """A battlefield, and as Shapely's lines what stops sight and what stops movement."""
    rng = random.Random(seed)
    runs = random_runs(rng, 18)
    walls, shut, ajar, glass = runs[:12], runs[12:14], runs[14:16], runs[16:]
    doors = [{"points": run, "state": "closed"} for run in shut]
    doors += [{"points": run, "state": "open"} for run in ajar]
    battlefield = field(*walls, doors=doors, windows=[{"points": run} for run in glass])
    return rng, battlefield, MultiLineString(walls + shut), MultiLineString(walls + shut + glass)


def off_the_walls(rng, walls, place, metres=0.01):
    while walls.distance(Point(point := place(rng))) < metres:
        pass
    return [float(figure) for figure in point]


def random_lines(rng, walls, count):
    for number in range(count):
        place = lattice if number % 2 else anywhere
        one, other = off_the_walls(rng, walls, place), off_the_walls(rng, walls, place)
        if one != other:
            yield one, other


@seeds
def test_sight_is_mutual_and_stopped_by_whatever_the_line_touches(seed):
    rng, battlefield, opaque, solid = random_map(seed)
    grazes = 0
    for one, other in random_lines(rng, solid, 500):
        line = LineString([one, other])
        seen = opaque.distance(line) > 1e-9
        assert battlefield.in_sight(*one, *other) == battlefield.in_sight(*other, *one) == seen
        assert battlefield.is_clear(*one, *other) == (solid.distance(line) > 1e-9)
        assert bool(battlefield.in_the_way(*one, *other)) == (solid.distance(line) <= 1e-9)
        grazes += line.touches(opaque)
    assert grazes


@seeds
def test_an_obstacle_covers_where_the_line_crosses_it_near_the_target(seed):
    rng = random.Random(seed)
    levels = {"minor": 1, "moderate": 2, "major": 3}
    things = [{"points": run, "cover": rng.choice([*levels])} for run in random_runs(rng, 12)]
    battlefield, seen = field(obstacles=things), set()
    for one, other in random_lines(rng, MultiLineString([t["points"] for t in things]), 150):
        line, best = LineString([one, other]), 0
        for thing in things:
            if line.intersection(LineString(thing["points"])).distance(Point(other)) <= 2 + 1e-9:
                best = max(best, levels[thing["cover"]])
        assert battlefield.cover(*one, *other).level == best
        seen.add(best)
    assert len(seen) > 2


def corner_covers(walls, corner, line):
    """A corner is a point round which the line's side has over half a turn of free floor."""
    along = line.project(corner)
    if not 1e-6 < along < line.length - 1e-6 or line.distance(corner) > 0.5 + 1e-9:
        return False
    if corner.distance(Point(line.coords[1])) > 2 + 1e-9:
        return False
    toward = LineString([corner, line.interpolate(along)])
    if toward.difference(corner.buffer(1e-4)).intersects(walls):
        return False
    disc = corner.buffer(0.01)
    sectors = shapely.get_parts(disc.difference(walls.intersection(corner.buffer(1)).buffer(1e-6)))
    return min(sectors, key=toward.interpolate(0.005).distance).area > 0.505 * disc.area


@seeds
def test_a_corner_covers_where_it_juts_out_beside_the_line_near_the_target(seed):
    rng = random.Random(seed)
    runs = random_runs(rng, 12)
    battlefield, walls = field(*runs), MultiLineString(runs)
    corners, answers = [Point(point) for run in runs for point in run], []
    for one, other in random_lines(rng, walls, 400):
        line = LineString([one, other])
        if walls.distance(line) > 1e-9:
            answers.append(any(corner_covers(walls, corner, line) for corner in corners))
            assert battlefield.cover(*one, *other).level == 2 * answers[-1], (one, other)
    assert set(answers) == {True, False}


class Oracle:
    """Dijkstra's search over every pair of vertices of the walls, thickened by `clear` metres."""

    def __init__(self, walls, clear):
        pieces = [LineString(pair) for run in walls.geoms for pair in pairwise(run.coords)]
        thick = shapely.union_all(shapely.buffer(pieces, clear, cap_style="square"))
        self.inside = thick.buffer(-clear / 100, join_style="mitre")
        shapely.prepare(self.inside)
        self.points = sorted({tuple(point) for point in shapely.get_coordinates(thick)})
        self.in_view = {}

    def neighbours(self, point):
        if point not in self.in_view:
            lines = shapely.linestrings([[point, other] for other in self.points])
            barred = shapely.intersects(self.inside, lines)
            self.in_view[point] = [p for p, bar in zip(self.points, barred, strict=True) if not bar]
        return self.in_view[point]

    def metres(self, start, goal):
        if not self.inside.intersects(LineString([start, goal])):
            return math.dist(start, goal)
        waiting, done, last = [(0.0, start)], set(), set(self.neighbours(goal))
        while waiting:
            metres, point = heapq.heappop(waiting)
            if point == goal:
                return metres
            if point not in done:
                done.add(point)
                for other in self.neighbours(point) + [goal] * (point in last):
                    heapq.heappush(waiting, (metres + math.dist(point, other), other))
        return math.inf


def check_paths(rng, battlefield, solid, count):
    tight, roomy, bent = Oracle(solid, 1e-4), Oracle(solid, 0.05), 0
    for _ in range(count):
        start, goal = (tuple(off_the_walls(rng, solid, anywhere, 0.08)) for _ in range(2))
        path, longest = battlefield.path(*start, *goal), roomy.metres(start, goal)
        if path is None:
            assert longest == math.inf
            continue
        line = LineString([(spot.x, spot.y) for spot in path.points])
        bends = path.points[1:-1]
        assert not line.intersects(solid)
        assert line.length == pytest.approx(path.length)
        assert all(solid.distance(Point(bend.x, bend.y)) <= 0.3 for bend in bends)
        assert tight.metres(start, goal) - 0.01 <= path.length <= longest + 0.35 * len(bends) + 1e-9
        bent += bool(bends)
    assert bent


@pytest.mark.slow
@seeds
def test_a_path_is_the_shortest_way_but_for_its_clearance(seed):
    rng, battlefield, _, solid = random_map(seed)
    check_paths(rng, battlefield, solid, 25)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0])
def test_paths_are_found_among_rough_rocks_made_of_tiny_walls(seed):
    rng, walls = random.Random(seed), []
    for x, y in [(3, 3), (7, 8), (11, 4)]:
        turns = [(step * math.tau / 40, rng.uniform(1, 1.3)) for step in range(40)]
        ring = [[x + r * math.cos(turn), y + r * math.sin(turn)] for turn, r in turns]
        walls += pairwise(ring + ring[:1])
    check_paths(rng, field(*walls), MultiLineString(walls), 25)


@seeds
def test_two_points_are_parted_just_when_they_lie_in_different_pieces_of_floor(seed):
    rng, battlefield, _, solid = random_map(seed)
    floors = shapely.get_parts(shapely.box(-50, -50, 50, 50).difference(solid.buffer(1e-4)))
    layout, answers = battlefield.layout(), set()
    for one, other in random_lines(rng, solid, 120):
        joined = any(
            floor.contains(Point(one)) and floor.contains(Point(other)) for floor in floors
        )
        assert Enclosures(layout.barriers).part(*one, *other, layout.solid) != joined
        answers.add(joined)
    assert answers == {True, False}


def shakily_drawn(rng):
    """Nine rooms, each of whose walls and doors misses its mark by some centimetres."""
    runs = []
    for one in range(0, 13, 4):
        for other in range(0, 12, 2):
            for ends in ([[one, other], [one, other + 2]], [[other, one], [other + 2, one]]):
                runs.append([[figure + rng.gauss(0, 0.025) for figure in end] for end in ends])
    rng.shuffle(runs)
    return runs


@pytest.mark.parametrize("seed", range(45, 51))
def test_on_a_shakily_drawn_map_only_gaps_wider_than_a_crack_are_ways(seed):
    rng = random.Random(seed)
    runs = shakily_drawn(rng)
    doors = [
        {"points": run, "state": "closed" if n % 4 else "open"} for n, run in enumerate(runs[:12])
    ]
    battlefield = field(*runs[12:], doors=doors)
    solid = MultiLineString(
        runs[12:] + [one["points"] for one in doors if one["state"] == "closed"]
    )
    ground = shapely.box(-50, -50, 50, 50)
    floors = [shapely.get_parts(ground.difference(solid.buffer(half))) for half in (0.04, 0.05)]
    for _ in range(20):
        one, other = (off_the_walls(rng, solid, anywhere, 0.2) for _ in range(2))
        possible, certain = (
            any(part.contains(Point(one)) and part.contains(Point(other)) for part in parts)
            for parts in floors
        )
        assert certain <= (battlefield.path(*one, *other) is not None) <= possible, (one, other)


@seeds
def test_a_walker_arrives_step_by_step_and_never_crosses_a_wall(seed):
    rng, battlefield, _, solid = random_map(seed)
    for start, goal in random_lines(rng, solid, 16):
        if (path := battlefield.path(*start, *goal)) is not None:
            walker = at(*start)
            for _ in range(math.ceil(path.length) + 2):
                before = walker.x, walker.y
                battlefield.advance(walker, *goal, 1.0)
                assert battlefield.path(*before, walker.x, walker.y).length < 1.5
            assert [walker.x, walker.y] == goal


@seeds
def test_a_path_does_not_depend_on_what_was_asked_before(seed):
    def answer(battlefield, start, goal, doors):
        path = battlefield.path(*start, *goal, doors)
        return path and [(spot.x, spot.y) for spot in path.points]

    rng, one, _, solid = random_map(seed)
    other = random_map(seed)[1]
    asked = [
        (*line, doors) for line in random_lines(rng, solid, 20) for doors in (SHUT, UNLOCKED, ALL)
    ]
    backward = [answer(other, *question) for question in reversed(asked)]
    assert [answer(one, *question) for question in asked] == backward[::-1]
