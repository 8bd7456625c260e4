"""What a player is sent of a map under fog: the ground, its walls and doors, and the picture."""

import io
import random

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from rollunder.core.errors import Illegal, Malformed
from rollunder.core.voice import Voice
from rollunder.fight import picture
from rollunder.fight.fog.field_of_view import Screens
from rollunder.fight.fog.known_map import KnownMap
from rollunder.fight.opening import open_fight
from rollunder.fight.sender import Sender
from tests.awareness.deck import HALL, MAP, ROOM, VAULT, as_ada, dozing, games, site, started
from tests.support import table
from tests.web.playing import agent

SLEEPER = {"Cook": dozing(VAULT)}


def known(fight, seat=(0,)):
    return KnownMap(fight.fight.history, Voice(fight.fight.state, seat))


def holds(rings, point):
    return sum(shapely.Polygon(ring).contains(shapely.Point(point)) for ring in rings) % 2 == 1


def explored(fight, point, seat=(0,)):
    return holds(known(fight, seat).explored, point)


def doors(fight, seat=(0,)):
    return {door["name"]: door["state"] for door in known(fight, seat).plan["doors"]}


def all_sent(fight):
    shown = known(fight)
    return shown.plan, shown.explored, shown.in_view, [one.name for one in shown.features]


@pytest.mark.parametrize("count", [0, 12, 300])
def test_the_field_of_view_holds_just_the_points_that_a_straight_line_reaches(count):
    chance = np.random.default_rng(count)
    starts = chance.uniform(0, 40, (count, 2)).round(1)
    segments = np.stack([starts, starts + chance.uniform(-5, 5, (count, 2)).round(1)], axis=1)
    screens, walls = Screens(segments), shapely.MultiLineString(segments.tolist())
    for eye in chance.uniform(0, 40, (4, 2)):
        view = screens.seen_from(*eye)
        for point in eye + chance.uniform(-10, 10, (60, 2)):
            reached = not walls.intersects(shapely.LineString([eye, point]))
            assert view.contains(shapely.Point(point)) == reached


@games
def test_ground_once_seen_stays_explored_until_it_is_undone(fighter):
    fight = started(fighter, SLEEPER)
    assert explored(fight, HALL)
    assert not explored(fight, ROOM)
    fight.play("set door Hatch open", "set door Hatch closed")
    assert explored(fight, ROOM)
    assert explored(fight, ROOM, seat=())
    assert not holds(known(fight).in_view, ROOM)
    assert not explored(fight, VAULT)
    assert not explored(fight.play("undo", "undo"), ROOM)


@games
def test_a_walk_uncovers_what_is_seen_on_the_way(fighter):
    fight = started(fighter, SLEEPER, {"at": [9, -7]}).play("set door Hatch open")
    assert not explored(fight, ROOM)
    assert explored(fight.play("Ada move to 9,7"), ROOM)
    assert not holds(known(fight).in_view, ROOM)


def test_a_door_is_shown_as_it_was_last_seen_and_a_lock_does_not_show():
    fight = started(agent, SLEEPER).play("set door Hatch locked")
    assert (doors(fight), doors(fight, None)) == ({"Hatch": "closed"}, {"Hatch": "locked"})
    fight.play("Ada set at -5,0", "set door Hatch open")
    assert (doors(fight), doors(fight, None)) == ({"Hatch": "closed"}, {"Hatch": "open"})
    assert doors(fight.play("Ada set at 5,0")) == {"Hatch": "open"}


def test_maps_that_differ_only_behind_a_wall_send_the_same():
    chance = random.Random(3)

    def beyond():
        return [round(chance.uniform(10.5, 29), 2), round(chance.uniform(-7, 7), 2)]

    plain = all_sent(started(agent, SLEEPER))
    assert [len(plain[0][key]) for key in ("walls", "doors")] == [1, 1]
    for _ in range(5):
        more = {
            "walls": [[[10, chance.uniform(2, 7)], beyond()], [beyond(), beyond()], *MAP["walls"]],
            "doors": [{"name": "Safe", "from": beyond(), "to": beyond()}, *MAP["doors"]],
            "obstacles": [{"name": "Crates", "from": beyond(), "to": beyond()}],
            "zones": [{"name": "Lab", "outline": [[10, 8], [20, 8], [20, -8], [10, -8]]}],
        }
        assert all_sent(started(agent, SLEEPER, map=more)) == plain


def test_without_fog_a_player_has_the_whole_map_but_no_figures():
    armored = MAP | {"doors": [MAP["doors"][0] | {"armor": 15, "durability": 100}]}
    fight = started(agent, SLEEPER, map=armored).play("set fog off")
    shown = known(fight)
    assert (shown.explored, len(shown.plan["walls"])) == (None, 3)
    assert shown.plan["doors"][0]["armor"] is None
    assert known(fight, None).plan["doors"][0]["armor"] == 15


def test_the_referee_uncovers_ground_but_not_who_is_on_it():
    fight = started(agent, SLEEPER).play("uncover 30,-8 to 20,8")
    assert explored(fight, VAULT)
    assert not explored(fight, ROOM)
    assert "Cook" not in fight.json([0])["fighters"]
    assert "uncover" not in fight.text([0])


def test_covered_ground_stays_dark_until_it_is_walked_into():
    fight = started(agent, SLEEPER).play("fog 0,-8 to 4,8", "Ada move to 8,0")
    assert not explored(fight, HALL)
    assert not holds(known(fight).in_view, HALL)
    assert explored(fight.play("Ada move to 3,0"), HALL)


def test_an_area_needs_two_corners_some_fog_and_the_referee():
    fight = started(agent, SLEEPER)
    for line, cause in (("uncover 1,1", "two opposite corners"), ("fog 1,1 to 1,5", "no width")):
        with pytest.raises(Malformed, match=cause):
            fight.play(line)
    with pytest.raises(Illegal, match="Only the referee"):
        as_ada(fight, "uncover 0,0 to 30,8")
    with pytest.raises(Illegal, match="There is no fog"):
        fight.play("set fog off", "uncover 0,0 to 30,8")


@games
def test_a_player_finds_no_way_over_ground_that_it_has_not_seen(fighter):
    fight = started(fighter, {"Cook": dozing([40, 0])}).play("set door Hatch open")

    def refusal(point):
        with pytest.raises(Illegal) as refused:
            as_ada(fight, f"Ada move to {point}")
        return refused.value.cause.replace(point, "")

    assert refusal("28,-6") == refusal("35,5")  # the vault has a way in, and the outside none
    as_ada(fight, "Ada move to 19,7", "Ada move to 28,7")
    assert fight["Ada"].at == [28, 7]
    assert fight.fight.state.battlefield.path(28, 7, 1, -7) is not None


def test_a_player_cannot_name_a_door_that_it_has_not_seen():
    safe = {"name": "Safe", "from": [20, 6], "to": [20, 8]}
    with_safe = started(agent, SLEEPER, map=MAP | {"doors": [*MAP["doors"], safe]})
    causes = []
    for fight in (with_safe, started(agent, SLEEPER)):
        with pytest.raises(Malformed) as refused:
            fight.fight.act("Ada open Safe", Sender([0]))
        causes.append(refused.value.cause)
    assert causes[0] == causes[1]


def tiles_with_the_room_in(colour):
    """The picture is 10 pixels to a metre, and the hall is its left third."""
    image, file = Image.new("RGB", (300, 160), "teal"), io.BytesIO()
    ImageDraw.Draw(image).rectangle((100, 0, 300, 160), colour)
    image.save(file, "PNG")
    fight = table(site(agent, SLEEPER), typed=False)
    picture.keep(fight.fight.history, file.getvalue(), 160 / 300)
    picture.rescale(fight.fight.history, "30", "0", "-8")
    assert [tile.cut_from for tile in known(fight, None).pictures] == [None]
    return [tile.cut_from(file.getvalue()) for tile in known(fight).pictures]


def test_no_pixel_from_behind_a_wall_is_sent():
    tiles = tiles_with_the_room_in("red")
    assert tiles == tiles_with_the_room_in("yellow")
    opaque = [
        np.asarray(Image.open(io.BytesIO(tile)).convert("RGBA"))[..., 3] > 0 for tile in tiles
    ]
    assert 0.9 < sum(map(np.count_nonzero, opaque)) / (100 * 160) < 1.05


def test_explored_ground_is_in_the_saved_fight(tmp_path):
    fight = started(agent, SLEEPER).play("set door Hatch open", "set door Hatch closed")
    fight.fight.save_as(tmp_path / "deck.fight")
    before = all_sent(fight)
    fight.fight.close()
    fight.fight = open_fight(tmp_path / "deck.fight")
    assert all_sent(fight) == before
    assert explored(fight, ROOM)
    fight.fight.close()
