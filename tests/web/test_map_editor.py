"""The builder's map, with its gestures reported as the browser would."""

import json
import math
import random

import pytest
from shapely import MultiLineString

from rollunder.core.battlefield import ALL, SHUT
from rollunder.encounters.load import encounter_from, load_encounter, parse_encounter
from rollunder.web.prepare import draft_map
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.folders import ENCOUNTERS
from rollunder.web.prepare.maps.tokens import standing
from rollunder.web.prepare.maps.tools import TOOLS
from tests.encounters.maps.sites import HATCH, ROOM, SHEETS, data, picture, site, vtt
from tests.web.building import build, new_fighter  # noqa: F401
from tests.web.driving import nodes


class Editor:
    def __init__(self, page):
        self.page = page
        page.press("Map")

    def gesture(self, gesture, *points, corner=""):
        written = " ".join(f"{x:.3f},{y:.3f}" for x, y in points)
        self.page.submit(gesture=gesture, points=written, near="0.4", corner=str(corner))

    def use(self, tool, *points):
        self.page.press(tool, "Tools")
        self.gesture("click" if len(points) == 1 else "drag", *points)

    def drop(self, name, place):
        [token] = [node for node in nodes(self.page.tree) if node[1].get("data-name") == name]
        self.page.use(token[1]["drag"], {"value": place})

    @property
    def stored(self):
        """The draft as another run of the program would find it."""
        draft_map._remembered.clear()
        return Draft.load(self.page.query["key"])

    @property
    def state(self):
        return self.stored.encounter().new_state()

    def runs(self, kind="walls"):
        return [part["points"] for part in self.stored.map.plan[kind]]

    def length(self):
        return MultiLineString(self.runs()).length

    def alert(self):
        alerts = (node for node in nodes(self.page.tree) if node[1].get("role") == "alert")
        return " ".join(json.dumps(node[2]) for node in alerts)


@pytest.fixture
def edit(build):  # noqa: F811
    return lambda drawn=None, **more: Editor(build(Draft.of(site(drawn, **more))))


def test_a_door_drawn_on_a_wall_cuts_its_gap_and_undo_closes_it(edit):
    editor = edit()
    editor.use("Room", (0, -5), (10, 5))
    editor.use("Door", (10, 0))
    assert editor.runs("doors") == [[[10, -0.75], [10, 0.75]]]
    assert editor.runs() == [[[10, 0.75], [10, 5], [0, 5], [0, -5], [10, -5], [10, -0.75]]]
    ground = editor.state.battlefield
    assert ground.path(5.0, 0.0, 20.0, 0.0, SHUT) is None
    assert ground.path(5.0, 0.0, 20.0, 0.0, ALL).length == 15
    editor.page.press("Undo")
    assert (editor.length(), editor.runs("doors")) == (40, [])


def test_a_room_shares_its_neighbours_wall_and_leaves_the_door_in_it(edit):
    editor = edit({"walls": [ROOM], "doors": [HATCH]})
    editor.use("Room", (10, -4), (22, 4))
    assert editor.length() == 50 + 32
    assert editor.state.battlefield.path(5.0, 0.0, 20.0, 0.0, ALL).length == 15


@pytest.mark.parametrize("seed", range(4))
def test_a_door_in_a_round_wall_is_the_only_way_through(edit, seed):
    turns = [2 * math.pi * step / 90 for step in range(90)]
    ring = [[round(5 + 4 * math.cos(turn), 3), round(4 * math.sin(turn), 3)] for turn in turns]
    editor = edit({"walls": [[*ring, ring[0]]]})
    editor.use("Door", random.Random(seed).choice(ring[4:-4]))
    ground = editor.state.battlefield
    assert ground.path(5.0, 0.0, 20.0, 0.0, SHUT) is None
    assert len(ground.path(5.0, 0.0, 20.0, 0.0, ALL).doors) == 1


def test_a_point_that_all_but_touches_a_corner_is_put_exactly_on_it(edit):
    editor = edit({"walls": [[[0.1234, 0.5678], [3, 3]]]})
    editor.use("Wall", (0.12, 0.57), (0, 9))
    editor.gesture("go on", (0, 9), (4, 9))
    assert editor.runs()[1:] == [[[0.1234, 0.5678], [0, 9], [4, 9]]]


def test_a_moved_door_closes_its_old_gap_and_cuts_a_new_one(edit):
    editor = edit({"walls": [ROOM], "doors": [HATCH | {"state": "locked"}]})
    editor.use("Select", (10, 0))
    editor.gesture("move", (0, 0), (-5, 8.2))
    assert editor.runs() == [[[4, 8], [0, 8], [0, -8], [10, -8], [10, 8], [6, 8]]]
    [door] = editor.stored.map.plan["doors"]
    assert (door["name"], door["state"], door["points"]) == ("Hatch", "locked", [[6, 8], [4, 8]])


def test_a_moved_corner_takes_along_what_meets_it(edit):
    editor = edit({"walls": [ROOM], "doors": [HATCH]})
    editor.use("Select", (10, 0))
    editor.gesture("corner", (10, 1), (10, 3), corner=1)
    assert (editor.runs("doors"), editor.runs()[0][0]) == ([[[10, -1], [10, 3]]], [10, 3])
    editor.use("Select", (5, 8))
    editor.gesture("new corner", (10, 8), (5, 11), corner=1)
    assert editor.runs()[0][1:4] == [[10, 8], [5, 11], [0, 8]]


def test_erasing_takes_one_segment_or_opens_a_gap(edit):
    editor = edit({"walls": [{"points": ROOM, "name": "Hull", "material": "wood"}]})
    editor.use("Erase", (5, 8))
    editor.use("Erase", (0, -1), (0, 1))
    assert editor.length() == 50 - 10 - 2
    walls = editor.stored.map.plan["walls"]
    assert [(wall["name"], wall["armor"]) for wall in walls] == [("Hull", 10), ("", 10), ("", 10)]


def test_a_files_door_becomes_a_window_and_its_outline_an_obstacle(edit):
    editor = edit()
    editor.page.upload("Open a map or picture", "deck.dd2vtt", vtt())
    editor.use("Select", (10.5, 4))
    editor.page.fill("Kind", "windows")
    editor.page.fill("Material", "armored glass")
    editor.use("Select", (3.7, 6))
    editor.page.fill("Kind", "obstacles")
    editor.page.fill("Cover", "major")
    editor.page.fill("Name", "Pillar")
    editor.page.fill("Name", "door 1")
    assert "called 'door 1' already" in editor.alert()
    plan = editor.stored.map.plan
    assert [(it["name"], it["durability"]) for it in plan["windows"]] == [("Window 1", 50)]
    assert [(it["name"], it["cover"]) for it in plan["obstacles"]] == [("Pillar", "major")]
    editor.page.press("Delete")
    editor.page.unfold()
    editor.page.press("Erase what is off the picture")
    assert [len(parts) for parts in editor.stored.map.plan.values()] == [1, 1, 1, 0, 0]
    assert all(editor.stored.map.backdrop.holds(f.x, f.y) for f in editor.state.fighters)


@pytest.mark.parametrize("system", SHEETS)
def test_a_click_makes_a_room_a_zone(edit, system):
    editor = edit({"walls": [ROOM], "doors": [HATCH]}, system=system)
    editor.use("Zone", (30, 0))
    assert "No walls enclose" in editor.alert()
    editor.use("Zone", (3, 3))
    editor.page.fill("Dark", True)
    editor.page.fill("Gravity in g", "micro")
    [zone] = editor.state.battlefield.terrain.plan["zones"]
    assert sorted(zone["outline"]) == [[0, -8], [0, 8], [10, -8], [10, 8]]
    assert (zone["conditions"], zone["gravity"]) == (["dark"], 0)


@pytest.mark.parametrize(
    ("name", "content"),
    [("deck.dd2vtt", vtt()[:-50]), ("deck.jpg", picture(kind="JPEG", noisy=True)[:-400])],
    ids=["vtt", "picture"],
)
def test_a_bad_file_is_named_and_changes_nothing(edit, name, content):
    editor = edit({"walls": [ROOM]})
    before = editor.stored.data
    editor.page.upload("Open a map or picture", name, content)
    assert name in editor.alert()
    assert "cut off" in editor.alert()
    assert editor.stored.data == before


def test_the_scale_moves_the_picture_the_walls_and_the_places_together(edit):
    editor = edit({"walls": [ROOM]})
    editor.page.upload("Open a map or picture", "deck.png", picture(20, 32))
    editor.use("Scale", (0, 0), (3, 4))
    editor.page.submit(metres="0")
    assert "more than 0" in editor.alert()
    editor.page.submit(metres="10 m")
    assert editor.stored.map.backdrop.place_as_data() == {"width": 20, "height": 32, "bottom": -16}
    assert (editor.runs()[0][1], editor.state.fighters[1].x) == ([20, 16], 10)


def test_a_saved_encounter_opens_for_editing_with_its_map_and_picture(edit):
    editor = edit(title="Deck")
    editor.page.upload("Open a map or picture", "deck.uvtt", vtt(picture(99, 50, noisy=True)))
    editor.page.press("Save")
    [path] = ENCOUNTERS.files()
    again = Draft.of_file(path)
    assert again.map == editor.stored.map == load_encounter(path).map
    assert again.is_own_file(path)
    assert editor.stored.path.stat().st_size < 5_000, "the picture is in the draft's own file"


def test_the_first_copy_takes_its_group_along_and_another_leaves_it(edit):
    editor = edit({"walls": [ROOM]}, guard={"count": 3})
    editor.drop("Guard 1", "2,7")
    shown = [(one.name, one.at) for one in standing(editor.stored)]
    assert shown == [(f.name, [f.x, f.y]) for f in editor.state.fighters]
    editor.drop("Guard 3", "9.9,5")
    editor.page.fill("Unaware", True)
    editor.page.fill("Height", "3")
    assert [f.height for f in editor.state.fighters] == [0, 0, 0, 3]
    after = [(f.name, [f.x, f.y]) for f in editor.state.fighters]
    assert after == [*shown[:3], ("Guard 3", [9.7, 5])]
    assert [f.unaware for f in editor.state.fighters] == [False, False, False, True]


def test_a_wall_drawn_through_a_fighter_leaves_it_on_one_side(edit):
    editor = edit()
    editor.use("Room", (5, 0), (15, 10))
    guard = editor.state.fighters[1]
    assert (guard.x, guard.y) == (5.3, 0.3)


def test_a_new_fighter_stands_in_the_room_of_its_side(edit):
    editor = edit({"walls": [ROOM]}, guard={"at": [9, 7.5]})
    editor.page.press("Fighters")
    new_fighter(editor.page, side="Foes").press("Done")
    _, guard, newcomer = editor.state.fighters
    assert editor.state.battlefield.sees(guard, newcomer)
    assert (guard.x, guard.y) != (newcomer.x, newcomer.y)


@pytest.mark.parametrize("system", SHEETS)
def test_every_hazard_that_a_zone_is_offered_reaches_the_fight(edit, system):
    zone = {"outline": [[0, 0], [4, 0], [4, 4]]}
    editor = edit({"zones": [zone]}, system=system, hazards={"Spikes": {"damage": "1d6"}})
    editor.use("Select", (3, 1))
    offered = [option[1]["value"] for option in editor.page.find(["select"], "Hazard")[2]]
    assert "Spikes" in offered
    for hazard in offered:
        editor.page.fill("Hazard", hazard)
        assert editor.state.battlefield.terrain.plan["zones"][0]["hazard"] == hazard


def test_the_sites_own_figures_reach_the_fight(edit):
    editor = edit({"walls": [ROOM]})
    editor.page.fill("Gravity in g", "0.38")
    editor.page.fill("Earshot in metres", "12")
    editor.page.fill("Fog: players see only what their side does", False)
    state = editor.state
    assert (state.battlefield.gravity, state.earshot, state.fog) == (0.38, 12, False)


def test_allies_follow_their_sides_through_renaming_and_removal(build):  # noqa: F811
    given = data(None)
    given["sides"]["Crew"] = [{"name": "Bo", "at": [1, 1], "durability": 30}]
    editor = Editor(build(Draft.of(encounter_from(given))))
    editor.page.fill("Party and Crew are allies", True)
    draft = editor.stored
    draft.name_side("Hands", "Crew")
    state = parse_encounter(draft.encounter().as_yaml(), "again.yaml").new_state()
    assert state.team(0) == state.team(2) != state.team(1)
    draft.sides["Hands"].clear()
    assert not draft.encounter().new_state().allies
    draft.remove_side("Hands")
    assert "allies" not in draft.data


def test_a_draft_whose_map_is_damaged_opens_without_it_and_says_so(edit):
    draft = edit({"walls": [ROOM]}).stored
    draft.data["map"] = draft.data["map"][:-5]
    draft.store()
    assert Draft.load(draft.key).unreadable == ["Map"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_gestures_leave_a_map_that_is_stored_as_it_is_shown(edit, seed):
    editor, chance = edit(), random.Random(seed)
    for _ in range(60):
        points = [(chance.randint(0, 4) * 2, chance.randint(0, 4) * 2) for _ in range(2)]
        editor.use(chance.choice([*TOOLS][:-1]), *points[: chance.randint(1, 2)])
        how = chance.choice(["move", "corner", "new corner", "go on"])
        editor.gesture(how, *points, corner=chance.randint(0, 2))
        shown = editor.page.page.draft.map.plan
        assert editor.stored.map.plan == shown
    assert parse_encounter(editor.stored.encounter().as_yaml(), "again.yaml").map.plan == shown
