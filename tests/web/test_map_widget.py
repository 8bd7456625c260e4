"""The map widget's markup. It is drawn from a plan, and knows nothing of fights."""

import json
from typing import NamedTuple

from rollunder.web.ui.initials import initials_of
from rollunder.web.ui.map import Fog, Token, frame_of, map_view
from rollunder.web.ui.markup import differences
from tests.web.tapping import marked, walk


class Tile(NamedTuple):
    href: str
    left: float
    bottom: float
    width: float
    height: float


def wall(*points):
    return {"name": "", "points": [list(point) for point in points]}


def door(name, y, state="closed", **more):
    return {"name": name, "points": [[0, y], [0, y + 1]], "state": state, **more}


def cave(segments):
    return [wall((n % 70, n // 70), (n % 70 + 0.5, n // 70 + 0.25)) for n in range(segments)]


def path_in(node):
    return next(part[1]["d"] for part in walk(node) if part[0] == "path")


def test_thousands_of_walls_take_no_more_elements_than_one():
    few, many = (map_view({"walls": cave(count)}, [], []) for count in (1, 5000))
    assert len(list(walk(many))) == len(list(walk(few)))
    assert path_in(marked(many, "wall")[0]).count("M") == 5000


def test_walls_are_not_sent_again_when_a_door_opens_and_a_token_arrives():
    ada, bo = Token("Ada", (1, 1)), Token("Bo", (2, 1))
    before = map_view({"walls": cave(1000), "doors": [door("Hatch", -5)]}, [ada], [])
    after = map_view({"walls": cave(1000), "doors": [door("Hatch", -5, "open")]}, [ada, bo], [])
    assert len(json.dumps(differences(before, after))) < 2000 < len(json.dumps(before)) / 5


def test_each_state_of_a_door_is_drawn_in_its_own_style():
    states = {"closed": 0, "open": 2, "locked": 4}
    doors = [door(state, y, state) for state, y in states.items()]
    view = map_view({"doors": [*doors, door("Gone", 6, "locked", destroyed=True)]}, [], [])
    for style, y in (states | {"destroyed": 6}).items():
        assert [path_in(node) for node in marked(view, style)] == [f"M0,{y} 0,{y + 1}"]


def test_only_enclosed_ground_is_drawn_as_floor():
    room, fence = wall((0, 1), (0, 5), (5, 5), (5, 0), (0, 0)), wall((20, 0), (20, 9), (29, 9))
    view = map_view({"walls": [room, fence], "doors": [door("Hatch", 0)]}, [], [])
    corners = set(path_in(marked(view, "floor")[0]).removeprefix("M").split())
    assert corners == {"0,0", "0,1", "0,5", "5,5", "5,0"}


def test_a_cropped_picture_is_framed_without_the_walls_far_outside_it():
    frame = frame_of({"walls": [wall((-500, 0), (500, 0))]}, [Tile("a", 0, 0, 30, 20)], [(5, 5)])
    assert frame == (-2, -2, 32, 22)


def test_fog_that_reaches_the_horizon_does_not_widen_the_frame():
    horizon = [[[-2000, -2000], [2000, -2000], [2000, 2000], [-2000, 2000]]]
    view = map_view({}, [Token("Ada", (0, 0))], [], fog=Fog(horizon, horizon))
    assert view[2][0][1]["data-frame"] == "-8 -8 8 8"


def test_a_portrait_that_many_tokens_carry_is_sent_once():
    face = "data:image/png;base64,AAAA"
    guards = [Token(f"Guard {n}", (n, 0), portrait=face) for n in range(9)]
    view = map_view({}, guards, [])
    assert json.dumps(view).count(face) == 1
    assert len(marked(view, "face")) == 9


def test_tokens_whose_names_begin_alike_read_differently():
    names = ["Ada", "Adi", "Dealer 1", "Deserter 1", "Guard 12", "Guard 120", "Boss Queth"]
    assert list(initials_of(names).values()) == ["Aa", "Ai", "Da1", "Ds1", "G12", "G120", "BQ"]


def test_an_l_shaped_zone_has_its_name_inside_it():
    yard = {"name": "Yard", "outline": [[0, 0], [14, 0], [14, 5], [6, 5], [6, 12], [0, 12]]}
    zone = marked(map_view({"zones": [yard]}, [], []), "zone")[0]
    places = {part[1].get("transform") for part in walk(zone)}
    assert places == {None, "translate(3.0 12.0)"}
