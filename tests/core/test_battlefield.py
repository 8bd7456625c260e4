"""What walls, doors, windows and obstacles do, case by case."""

import math

import pytest

from rollunder.core.battlefield import ALL, NO_WAY, UNLOCKED, Spot
from rollunder.core.terrain.terrain import OPEN_GROUND, terrain_of
from tests.core.maps import HATCH, ROOM, at, field, opened

PORT = {"name": "Port", "points": [[10, -1], [10, 1]], "durability": 20}
CRATES = {"name": "Crates", "points": [[15, -2], [15, 2]], "cover": "major", "durability": 5}


def passes(battlefield):
    """Whether sight, a blast and a walker get out of the room."""
    way = battlefield.way_to(at(5, 0), 15.0, 0.0, 0.0)
    return battlefield.in_sight(5, 0, 15, 0), battlefield.is_clear(5, 0, 15, 0), way != NO_WAY


def test_each_kind_of_thing_stops_what_the_table_says():
    shut, glazed = field(ROOM, doors=[HATCH]), field(ROOM, windows=[PORT])
    assert passes(shut) == passes(opened(shut, state="locked")) == (False, False, False)
    assert passes(glazed) == (True, False, False)
    assert passes(opened(shut)) == (True, True, True)
    assert passes(field(ROOM, obstacles=[{**PORT, "cover": "major"}])) == (True, True, True)


def test_a_thing_stops_nothing_once_its_damage_reaches_its_durability():
    shut = field(ROOM, doors=[HATCH])
    hatch = shut.terrain.feature_named("hatch")
    assert passes(shut.with_damage(hatch, 49)) == (False, False, False)
    assert passes(shut.with_damage(hatch, 50)) == (True, True, True)
    assert shut.with_damage(hatch, 50).door_state(hatch) == "open"


def test_a_door_put_back_as_the_plan_has_it_leaves_nothing_to_save():
    assert opened(opened(field(ROOM, doors=[HATCH])), state="closed").doors == ()


def test_a_path_passes_closed_or_locked_doors_only_when_asked_to():
    closed = field(ROOM, doors=[HATCH])
    locked = opened(closed, state="locked")
    path = closed.path(5, 0, 15, 0, UNLOCKED)
    assert ([door.name for door in path.doors], path.door_metres) == (["Hatch"], [5])
    assert locked.path(5, 0, 15, 0, UNLOCKED) is None
    assert locked.path(5, 0, 15, 0, ALL).length == 10
    assert field(ROOM, windows=[PORT]).path(5, 0, 15, 0, ALL) is None


def test_without_a_map_the_terrain_is_in_nobodys_way():
    off = field(ROOM, doors=[HATCH]).with_map(False, 20.0)
    assert off.plain
    assert off.sees(at(5, 0), at(15, 0))
    assert not off.with_map(True, 20.0).sees(at(5, 0), at(15, 0))


@pytest.mark.parametrize("gap", [0, 1e-12, 0.001, 0.03, 0.08])
def test_a_crack_beside_a_door_or_at_a_junction_lets_nothing_through(gap):
    door = {**HATCH, "points": [[10, -1 + gap], [10, 1 - gap]]}
    ajar = field(ROOM, doors=[door])
    assert ajar.path(5, 0, 15, 0) is None
    assert [one.name for one in ajar.in_the_way(5, 1 - gap / 2, 15, 1 - gap / 2)] in (
        ["Hatch"],
        [""],
    )
    assert opened(ajar).in_sight(5, 0.999 - gap / 2, 15, 0.999 - gap / 2)
    halved = field([[0, 0], [9, 0], [9, 9], [0, 9], [0, 0]], [[4, gap], [4, 9 - gap]])
    assert halved.path(1, 1, 8, 1) is None


def test_a_walker_fits_through_any_gap_wider_than_a_crack():
    slit = field([[10, 0.05], *ROOM[1:-1], [10, -0.05]])
    assert slit.path(5, 5, 15, 5).length == pytest.approx(2 * math.hypot(5, 5), abs=0.3)


def test_a_line_that_grazes_a_wall_or_runs_along_it_is_stopped():
    wall = field([[0, 0], [10, 0]])
    assert not wall.in_sight(9, -1, 11, 1)
    assert not wall.in_sight(-1, 0, 11, 0)
    assert wall.in_sight(9.01, -1, 11.01, 1)
    assert wall.in_sight(11, 0, 12, 0)


def test_one_who_stands_in_a_closed_doorway_sees_and_can_step_to_both_sides():
    shut = field(ROOM, doors=[HATCH])
    for x in (5, 15):
        assert shut.sees(at(10, 0), at(x, 0))
        assert shut.path(10, 0, x, 0).length == 5
    assert shut.sees(at(10, 0), at(10, 0.5))


@pytest.mark.parametrize("y", [0.0, 1.0, 5.0, 8.0])
def test_nobody_gets_through_a_wall_by_stopping_on_it(y):
    shut, walker = field(ROOM, doors=[HATCH]), at(5, 0)
    for metres in (4.996, 0.003, 99.0, 99.0):
        shut.advance(walker, 10.0, y, metres)
        assert shut.way_to(walker, 15.0, 0.0, 0.0) == NO_WAY
    assert math.dist((walker.x, walker.y), (10, y)) < 0.11


def test_a_run_of_wall_is_in_the_way_each_time_it_is_crossed_and_a_joint_once():
    shut = field(ROOM, doors=[HATCH])
    assert [one.name for one in shut.in_the_way(15, 0, -5, 0)] == ["Hatch", ""]
    assert [one.name for one in shut.in_the_way(15, 5, -5, 5)] == ["", ""]
    assert [one.name for one in shut.in_the_way(15, 1, 5, 1)] == [""]


def test_an_obstacle_covers_one_within_two_metres_behind_it_until_it_is_destroyed():
    yard = field(obstacles=[CRATES])
    cover = yard.cover(0, 0, 17, 0)
    assert (cover.level, cover.source) == (3, "Crates")
    assert yard.cover(0, 0, 17.1, 0).level == yard.cover(17, 9, 17, 0).level == 0
    assert yard.with_damage(yard.terrain.features[0], 5).cover(0, 0, 17, 0).level == 0


def test_a_corner_covers_only_within_half_a_metre_of_the_line_and_two_of_the_target():
    door = opened(field(ROOM, doors=[HATCH]))
    assert door.cover(20, 0.5, 9, 0.5).level == 2
    assert door.cover(20, 0.4, 9, 0.4).level == door.cover(20, 0.7, 8, 0.7).level == 0
    assert door.cover(9, 0.5, 20, 0.5).level == 0


def test_no_cover_comes_from_a_flat_joint_an_inside_corner_or_a_corner_behind_the_target():
    assert field([[0, 0], [5, 0]], [[5, 0], [9, 0]]).cover(1, 0.3, 6, 0.3).level == 0
    assert field([[0, 0], [9, 0]], [[5, 0], [5, -4]]).cover(1, 0.3, 6, 0.3).level == 0
    assert field([[0, 0], [9, 0]], [[5, -0.15], [5, -4]]).cover(1, 0.3, 6, 0.3).level == 0
    assert field(ROOM).cover(5, 7, 0.2, 7.8).level == 0
    assert field([[6.2, 0], [6.2, -4]]).cover(1, 0.3, 6, 0.3).level == 0
    assert field(ROOM, doors=[HATCH]).cover(9.7, -7, 9.7, 2).level == 0


def test_a_blow_does_not_go_through_a_wall_so_the_way_into_reach_goes_round():
    wall, one, other = field([[0, -5], [0, 0.5]]), at(-0.5, 0), at(0.5, 0)
    assert not wall.in_reach(one, other, 2)
    wall.advance(one, other.x, other.y, wall.way_into_reach(one, other, 2, 0.0))
    assert wall.in_reach(one, other, 2)


def test_height_counts_in_range_and_reach():
    ground = field()
    assert ground.metres(at(0, 0), at(3, 0, 4.0)) == ground.metres_to(at(3, 0, 4.0), 0, 0) == 5
    assert not ground.in_reach(at(0, 0), at(0, 0, 3.0), 2)
    assert ground.way_into_reach(at(0, 0), at(9, 0, 1.2), 2, 0.0) == pytest.approx(7.4)


def test_a_wall_stops_a_throw_a_scatter_a_push_a_blast_and_a_cone():
    room, thrower, pushed = field(ROOM, windows=[PORT]), at(5, 0), at(8, 0)
    assert room.landing(thrower, Spot(15.0, 0.0), 0.0, 0.0).x == 9.9
    assert room.landing(thrower, Spot(8.0, 0.0), 90.0, 30.0).y == -7.9
    assert room.push(pushed, thrower, 5)
    assert pushed.x == 9.9
    assert room.around(Spot(9.0, 0.0), [at(11, 0), at(5, 0, index=1)]) == [[1, 4]]
    assert [room.is_in_cone(at(x, 0), [5.0, 0.0, 20.0, 0.0], 9.0) for x in (9, 11)] == [True, False]


def test_a_zone_holds_its_outline_and_the_last_with_a_gravity_sets_it():
    bent = [[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]]
    zones = [{"outline": bent, "gravity": 0.0}, {"outline": bent[:3], "gravity": 2}]
    deck = field(zones=zones)
    places = [(1, 3), (1, 2), (2, 3), (3, 1), (3, 3), (-1, 2)]
    assert [deck.gravity_at(x, y) for x, y in places] == [0, 0, 0, 2, 1, 1]
    assert deck.zones_at(3, 1) == deck.terrain.zones


def test_newcomers_stand_apart_and_in_the_same_room():
    closet, taken = field([[0, 0], [3, 0], [3, 3], [0, 3], [0, 0]]), []
    for _ in range(12):
        taken.append(closet.free_spot_near(0.5, 0.5, taken))
    assert len({(spot.x, spot.y) for spot in taken}) == 12
    assert all(0 < spot.x < 3 and 0 < spot.y < 3 for spot in taken)


def test_equal_plans_share_one_terrain():
    assert terrain_of({"walls": [{"points": ROOM}]}) is terrain_of({"walls": [{"points": ROOM}]})
    assert terrain_of({"walls": [], "doors": []}) is OPEN_GROUND
