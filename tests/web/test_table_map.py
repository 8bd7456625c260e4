"""The map at the table: what each viewer is shown, and what dragging and pointing do."""

import json
import math
from itertools import combinations

import pytest

from rollunder.fight.view import view
from rollunder.web.server.keys import REFEREE, TV, seat_of
from rollunder.web.table.forecast import Forecast
from tests.web.playing import agent, skirmish, trooper
from tests.web.tapping import Viewer, begin, marked, quiet_host, text_of, walk

GAMES = pytest.mark.parametrize("fighter", [agent, trooper])
ADA = seat_of("Ada")
host = pytest.fixture(quiet_host)


def ship(fighter=agent, hatch="open", beyond=(), **rex):
    """Two rooms, with a hatch between them at x = 10 and crates in the second."""
    hull = [[10, 1], [10, 8], [0, 8], [0, -8], [10, -8], [10, -1]]
    site = {
        "walls": [hull, [[10, 8], [30, 8], [30, -8], [10, -8]], *beyond],
        "doors": [{"name": "Hatch", "from": [10, -1], "to": [10, 1], "state": hatch}],
        "obstacles": [{"name": "Crates", "from": [19, -2], "to": [19, 2], "cover": "moderate"}],
    }
    party = [fighter("Ada", 9 if fighter is trooper else 0, at=[9, 0]), fighter("Bo", 1, at=[2, 6])]
    return skirmish(party, [fighter("Rex", 2, **{"at": [20, 0]} | rex)], map=site)


def part(viewer, attribute, name):
    return next((n[1] for n in walk(viewer.look()) if n[1].get(attribute) == name), {})


def ground(viewer):
    return part(viewer, "data-stroke", "box")


def drag(viewer, name, place):
    viewer.use(part(viewer, "data-name", name)["drag"], value=place)


def click_the_hatch(viewer):
    viewer.use(part(viewer, "data-feature", "Hatch")["act"])


def readout(viewer):
    return text_of(marked(viewer.look(), "readout")[0])


def place_of(fight, name):
    return view(fight)["fighters"][name]["at"]


@pytest.mark.parametrize("holder", [REFEREE, ADA, TV])
def test_a_map_with_walls_is_the_main_thing_until_it_is_made_smaller(host, holder):
    begin(host, skirmish([agent("Ada", at=[0, 0])], [agent("Rex", at=[5, 0])]))
    assert not marked(Viewer(host, holder).look(), "main-map")
    begin(host, ship())
    viewer = Viewer(host, holder)
    assert marked(viewer.look(), "main-map")
    viewer.press("Smaller")
    assert not marked(viewer.look(), "main-map")


def test_a_player_s_laptop_shows_everything_at_once_and_the_same_seat_s_phone_keeps_its_tabs(host):
    fight = begin(host, ship(), "start")
    laptop, phone = Viewer(host, ADA), Viewer(host, ADA)
    laptop.use(laptop.look()[1]["widens"]["act"], value="on")
    laptop.press("Pass")
    assert view(fight)["turn"] == "Bo"
    for panel in ("map", "own-sheet", "action", "log", "roster"):
        assert marked(laptop.look(), panel)
    assert "Sheet" in phone.buttons().keys() - laptop.buttons().keys()


@pytest.mark.parametrize("holder", [REFEREE, ADA])
def test_pointing_at_a_spot_gives_the_way_who_is_in_sight_and_the_cover_each_way(host, holder):
    begin(host, ship(), "start")
    viewer = Viewer(host, holder)
    viewer.use(ground(viewer)["hover"], value="13,0")
    assert "4 m for Ada" in readout(viewer)
    assert "Rex, 7 m, has moderate cover (Crates), and Ada has none" in readout(viewer)
    viewer.use(ground(viewer)["hover"], value="9,6")
    assert "No foe is in sight" in readout(viewer)
    viewer.use(ground(viewer)["hover"], value="")
    viewer.click_the_map("50,0")
    assert "no way there" in readout(viewer)


def test_the_length_shown_round_a_corner_is_the_length_that_the_move_spends(host):
    fight = begin(host, ship(), "start", "Ada set at 7,5")
    referee, before = Viewer(host, REFEREE), view(fight)["fighters"]["Ada"]["movement_left"]
    referee.click_the_map("13,5")
    shown = float(readout(referee).split()[0])
    drag(referee, "Ada", "13,5")
    assert 10 <= shown < 11
    spent = before - view(fight)["fighters"]["Ada"]["movement_left"]
    assert spent == pytest.approx(shown, abs=0.1)


def test_pointing_at_a_fighter_says_why_it_is_or_is_not_in_sight(host):
    fight = begin(host, ship(), "start")
    referee = Viewer(host, REFEREE)
    referee.use(part(referee, "data-name", "Rex")["hover"], value="")
    assert "Rex is in sight, 11 m away, with moderate cover (Crates)" in readout(referee)
    fight.act("set door Hatch closed")
    assert "Hatch" in readout(referee)
    assert marked(referee.look(), "blocked")


def test_a_passing_pointer_does_not_dismiss_a_refusal(host):
    begin(host, ship(), "start")
    referee = Viewer(host, REFEREE)
    drag(referee, "Ada", "50,0")
    referee.use(ground(referee)["hover"], value="5,5")
    assert "no way" in " ".join(map(text_of, marked(referee.look(), "notice")))


def test_a_click_on_a_door_is_the_actor_s_action_if_it_can_be_and_else_the_referee_s(host):
    fight = begin(host, ship(hatch="closed"), "start")
    referee = Viewer(host, REFEREE)
    click_the_hatch(referee)
    assert fight.last_attempt().text == '"Ada" open "Hatch"'
    fight.act("Ada pass")
    click_the_hatch(referee)
    assert fight.last_attempt().text == 'set door "Hatch" closed'
    assert "Hatch: closed" in referee.text()


def test_a_player_s_click_on_a_locked_door_is_refused_and_the_tv_has_none(host):
    fight = begin(host, ship(hatch="locked"), "start")
    phone = Viewer(host, ADA)
    click_the_hatch(phone)
    assert "locked" in phone.refusals()[0]
    assert fight.last_attempt().text == "start"
    assert "act" not in part(Viewer(host, TV), "data-feature", "Hatch")


@GAMES
def test_in_a_lull_a_player_drags_only_its_own_token_as_often_as_it_likes(host, fighter):
    fight = begin(host, ship(fighter, "closed", unaware=True), "start")
    phone = Viewer(host, ADA)
    for place in ("1,-7", "9,7", "1,-7", "9,0"):
        drag(phone, "Ada", place)
        assert "{:g},{:g}".format(*place_of(fight, "Ada")) == place
    assert "drag" not in part(phone, "data-name", "Bo")
    click_the_hatch(phone)
    assert part(phone, "data-name", "Rex")
    assert not view(fight)["lull"]


@pytest.mark.parametrize(("place", "verb"), [("11,0", "move"), ("29,7", "run")])
def test_in_battlelords_a_drag_declares_a_move_or_if_that_falls_short_a_run(host, place, verb):
    fight = begin(host, ship(trooper), "start")
    drag(Viewer(host, REFEREE), "Ada", place)
    assert view(fight)["declarations"]["Ada"].startswith(verb)
    fight.act("go")
    assert "{:g},{:g}".format(*place_of(fight, "Ada")) == place


def test_with_the_place_tool_even_the_acting_fighter_is_put_anywhere(host):
    fight = begin(host, ship(), "start")
    referee = Viewer(host, REFEREE)
    referee.press("Place")
    drag(referee, "Ada", "50,0")
    assert place_of(fight, "Ada") == [50, 0]


def test_the_referee_uncovers_and_covers_ground_by_dragging_a_box(host):
    begin(host, ship(hatch="closed"), "start")
    referee, tv = Viewer(host, REFEREE), Viewer(host, TV)
    for tool, shown in (("Uncover", True), ("Cover", False)):
        referee.press(tool)
        referee.use(ground(referee)["stroke"], value="22,5 15,-5")
        assert bool(part(tv, "data-feature", "Crates")) == shown


@GAMES
def test_a_player_s_map_and_its_answers_do_not_depend_on_what_is_behind_a_wall(host, fighter):
    def sent(**differences):
        begin(host, ship(fighter, "closed", unaware=True, **differences), "start")
        phone, pictures = Viewer(host, ADA), []
        for place in ("5,5", "15,0", "300,0"):
            phone.use(ground(phone)["hover"], value=place)
            pictures.append(json.dumps(marked(phone.look(), "map")))
        return pictures

    assert sent() == sent(at=[200, 0], beyond=[[[14, -8], [14, 8]], [[90, 0], [400, 90]]])


def test_pointing_at_a_friend_says_that_it_is_one(host):
    begin(host, ship(), "start")
    phone = Viewer(host, ADA)
    for name in ("Bo", "Rex"):
        phone.use(part(phone, "data-name", name)["act"])
        assert ("A friend" in readout(phone)) == (name == "Bo")


@GAMES
def test_a_player_who_taps_a_far_door_in_a_lull_walks_there_and_opens_it(host, fighter):
    fight = begin(host, ship(fighter, "closed", unaware=True), "start", "Ada set at 2,-6")
    click_the_hatch(Viewer(host, ADA))
    assert (place_of(fight, "Ada"), view(fight)["map"]["doors"]) == ([9.4, 0], {"Hatch": "open"})


@GAMES
def test_a_walk_to_a_door_that_wakes_someone_goes_no_further(host, fighter):
    scene = ship(fighter, at=[20, 6], unaware=True)
    fight = begin(host, scene, "Ada set at 7,7", "start")
    phone = Viewer(host, ADA)
    click_the_hatch(phone)
    assert (view(fight)["lull"], view(fight)["map"]["doors"]) == (False, {"Hatch": "open"})
    assert not (view(fight).get("declarations") or phone.refusals())


@GAMES
def test_the_referee_brings_up_those_of_the_team_who_have_a_way(host, fighter):
    scene = ship(fighter, "closed", unaware=True)
    scene["sides"]["Party"] += [fighter("Cy", 3, at=[2, 5]), fighter("Di", 4, at=[-5, 0])]
    fight, referee = begin(host, scene, "start"), Viewer(host, REFEREE)
    referee.use(part(referee, "data-name", "Ada")["act"])
    referee.press("Bring the others")
    places = [place_of(fight, name) for name in ("Ada", "Bo", "Cy")]
    assert all(0.7 < math.dist(*pair) < 3 for pair in combinations(places, 2))
    assert (place_of(fight, "Di"), place_of(fight, "Rex")) == ([-5, 0], [20, 0])
    assert "Bring the others" not in referee.buttons()
    referee.use({"do": "gather", "with": ["Ada"]})
    assert "there already" in referee.refusals()[0]
    phone = Viewer(host, ADA)
    phone.use({"do": "gather", "with": ["Ada"]})
    assert "Only the referee" in phone.refusals()[0]


def test_allies_share_a_token_s_shape_and_one_chance_of_winning(host, monkeypatch):
    def simulated(forecast, _):
        forecast.wins = {"Party": 75, "Foes": 25, "Crew": 75}, 100

    monkeypatch.setattr(Forecast, "simulate", simulated)
    scene = ship() | {"allies": [["Party", "Crew"]]}
    scene["sides"]["Crew"] = [agent("Cy", 3, at=[2, 2])]
    begin(host, scene, "start")
    tree = Viewer(host, REFEREE).look()
    corners = {body[1]["data-name"]: body[2][1][1]["rx"] for body in marked(tree, "body")}
    assert corners["Ada"] == corners["Cy"] != corners["Rex"]
    assert list(map(text_of, marked(tree, "chance"))) == ["Party 75%", "Foes 25%"]


def test_everyone_is_shown_the_gravity_and_only_the_referee_the_description(host):
    begin(host, ship() | {"gravity": "micro", "description": "Rex has the key."})
    for holder in (REFEREE, ADA, TV):
        shown = Viewer(host, holder).text()
        assert "microgravity" in shown
        assert ("Rex has the key." in shown) == (holder == REFEREE)


@GAMES
def test_redo_names_a_reinforcement_who_is_not_there_yet(host, fighter):
    begin(host, ship(fighter), "start", "add Rex named Newt at 25,5", "undo")
    assert "Newt" in Viewer(host, REFEREE).buttons()["Redo"][1]["title"]
