"""The keys `map`, `gravity` and `earshot`."""

import pickle
from contextlib import closing

import pytest

from rollunder.core.battlefield import UNLOCKED, Battlefield
from rollunder.core.errors import Invalid, Refusal
from rollunder.encounters.importing.detect import import_bytes
from rollunder.encounters.load import encounter_from, parse_encounter
from rollunder.encounters.party import with_party
from rollunder.fight.dice.attempt import Attempt
from rollunder.fight.fight import Fight
from rollunder.formats.yaml_file import dump_yaml
from tests.encounters.maps.sites import HATCH, ROOM, SHEETS, data, site

games = pytest.mark.parametrize("system", SHEETS)
HOLD = {"name": "Hold", "outline": [[0, -8], [10, -8], [10, 8], [0, 8]], "conditions": ["Dark"]}
DECK = {
    "walls": [ROOM, {"name": "Screen", "from": [30, 0], "to": [30, 2], "material": "Wood"}],
    "doors": [HATCH | {"state": "locked", "material": "airlock door"}],
    "windows": [{"from": [25, 3], "to": [25, 5], "durability": 4}],
    "obstacles": [{"name": "Crates", "points": [[15, -2], [15, 2], [16, 2]], "cover": "major"}],
    "zones": [HOLD | {"gravity": "micro"}],
}


@games
def test_a_map_is_resolved_with_every_figure_filled_in(system):
    plan = site(DECK, system=system).map.plan
    assert [(wall["name"], wall["armor"]) for wall in plan["walls"]] == [("", None), ("Screen", 10)]
    assert plan["doors"] == [
        {"name": "Hatch", "points": [[10, -1], [10, 1]], "state": "locked"}
        | {"material": "airlock door", "armor": 15, "durability": 100}
    ]
    assert plan["windows"] == [
        {"name": "Window 1", "points": [[25, 3], [25, 5]], "armor": 0, "durability": 4}
    ]
    assert (plan["obstacles"][0]["cover"], plan["obstacles"][0]["armor"]) == ("major", None)
    assert plan["zones"] == [HOLD | {"conditions": ["dark"], "hazard": "", "gravity": 0}]


@pytest.mark.parametrize(
    ("given", "figures"),
    [
        ({"material": "Polymer or wood (walls, doors, furniture etc)"}, (10, 40)),
        ({"material": "alloys"}, (30, 100)),
        ({"material": "armoured glass"}, (10, 50)),
        ({"material": "aerogel"}, (0, 50)),
        ({"material": "desk", "armor": 0}, (0, 50)),
        ({"material": "desk", "durability": 7}, (5, 7)),
    ],
)
def test_a_material_gives_the_books_figures_unless_others_are_stated(given, figures):
    encounter = site({"doors": [HATCH | given]})
    for read in encounter, parse_encounter(encounter.as_yaml(), "again.yaml"):
        [door] = read.map.plan["doors"]
        assert (door["armor"], door["durability"]) == figures


@pytest.mark.parametrize(
    ("drawn", "cause"),
    [
        ({"walls": [[[0, 0]]]}, "no length"),
        ({"walls": [[[0, 0], [0, 0]]]}, "no length"),
        ({"walls": [[0, 0], [5, 0]]}, "A point is x and y"),
        ({"walls": [[[0, 0], [1, 2, 3]]]}, "A point is x and y"),
        ({"walls": [[[0, 0], ["nan", 2]]]}, "not a number"),
        ({"walls": [[[0, 0], ["1,000", 2]]]}, "thousands"),
        ({"walls": [[[0, 0], [200_000, 2]]]}, "past the limit"),
        ({"walls": [[[at, at % 2] for at in range(20_002)]]}, "20,000 wall segments"),
        ({"doors": [{"name": "Hatch", "from": [0, 0]}]}, "'to' is missing"),
        ({"doors": [{"name": "Hatch"}]}, "needs 'from' and 'to'"),
        ({"doors": [{"points": ROOM}]}, "A door is straight"),
        ({"doors": [HATCH | {"state": "ajar"}]}, "closed, locked or open"),
        ({"doors": [HATCH | {"material": "airlok door"}]}, "Did you mean 'airlock door'"),
        ({"doors": [HATCH], "windows": [HATCH]}, "called 'Hatch' already"),
        ({"zones": [{"outline": [[0, 0], [1, 1], [2, 2]]}]}, "three corners"),
        ({"zones": [HOLD | {"conditions": ["drak"]}]}, "Did you mean 'dark'"),
        ({"zones": [HOLD | {"gravity": -1}]}, "from 0 to 10 g"),
        ({"width": 60}, "goes with a 'picture'"),
        ({"square": 2}, "Universal VTT"),
        ({"file": "deck.dd2vtt"}, "not opened from a folder"),
    ],
)
def test_a_fault_in_a_map_is_named(drawn, cause):
    with pytest.raises(Invalid, match=cause) as fault:
        site(drawn)
    assert fault.value.path[0] == "map"


def test_a_fault_in_a_wall_has_its_own_line():
    text = dump_yaml(data(None)) + "Map:\n  walls:\n    - [[0, 0], [1, 1]]\n    - [[0, 0], [x, 1]]"
    with pytest.raises(Refusal, match="'x' is not a number") as fault:
        parse_encounter(text.replace("map: null\n", ""), "deck.yaml")
    assert fault.value.line == text.count("\n")


def test_on_a_map_everyone_needs_a_place():
    sides = {"Foes": [{"name": "Guard", "durability": 30}]}
    with pytest.raises(Invalid, match="Guard needs a place"):
        site({"walls": [ROOM]}, sides=sides)


@pytest.mark.parametrize(
    ("drawn", "fog"),
    [(DECK, True), (DECK | {"fog": "off"}, False), ({"zones": [HOLD]}, False), (None, False)],
)
def test_fog_is_on_when_a_map_has_walls(drawn, fog):
    assert site(drawn).new_state().fog is fog


@pytest.mark.parametrize(("typed", "g"), [("Micro", 0), (0, 0), ("0.38 g", 0.38), (None, 1)])
def test_gravity_and_earshot_reach_the_fight_and_are_written_again(typed, g):
    encounter = site(DECK | {"fog": False}, gravity=typed, earshot=0)
    again = parse_encounter(encounter.as_yaml(), "again.yaml")
    assert again.map == encounter.map
    assert (again.new_state().battlefield.gravity, again.new_state().earshot) == (g, 0)


def how_it_stands(state):
    ground = state.battlefield
    hatch = ground.terrain.feature_named("Hatch")
    return ground.terrain.plan, ground.gravity, ground.door_state(hatch), ground.damage_to(hatch)


@games
def test_a_saved_fight_and_a_snapshot_keep_the_map_as_it_stands(system, tmp_path):
    fight = Fight.begin(site(DECK, system=system, gravity=0.5))
    first, changed, replaced = fight.state, fight.state.copy(), fight.state.copy()
    hatch = first.battlefield.terrain.feature_named("Hatch")
    changed.battlefield = first.battlefield.with_door(hatch, "open").with_damage(hatch, 12)
    replaced.battlefield = Battlefield(True, 20.0, site({"doors": [HATCH]}).map.terrain)
    for state in changed, replaced:
        attempt = Attempt("change", stream=fight.history.stream)
        fight.history.add(fight.history.head, attempt, state, [], "")
    fight.save_as(tmp_path / "deck.fight")
    fight.close()
    with closing(Fight.open(tmp_path / "deck.fight")) as fight:
        for state in replaced, changed, first:
            packed = pickle.dumps(fight.snapshot())
            assert how_it_stands(pickle.loads(packed).restore()) == how_it_stands(state)
            assert how_it_stands(fight.state) == how_it_stands(state)
            assert not fight.state.battlefield.plain
            if state is not first:
                fight.act("undo")
    assert how_it_stands(changed)[1:] == (0.5, "open", 12)


def in_the_room(fighter):
    return 0 < fighter.x < 10 and -8 < fighter.y < 8


def test_copies_and_reinforcements_never_stand_across_a_wall():
    fight = Fight.begin(site(DECK, guard={"at": [5, 6], "count": 6}))
    fight.act("add Guard")
    fight.act("add 3 Guard at 1,7.5")
    guards = fight.state.fighters[1:]
    assert [(guard.x, guard.y) for guard in guards[:2]] == [(5, 6), (5, 7)]
    assert all(map(in_the_room, guards))
    assert len({(guard.x, guard.y) for guard in guards}) == 10


def party_of_four():
    sheets = [{"name": name, "player": True, "durability": 30} for name in "ABCD"]
    return encounter_from({"system": "eclipse-phase", "sides": {"Party": sheets}})


def test_a_party_keeps_no_map():
    party = Fight.begin(site(DECK, gravity="micro", earshot=5)).party()
    assert not party.as_data().keys() & {"map", "gravity", "earshot"}


def test_a_larger_party_stays_in_the_room_of_the_players_whom_it_replaces():
    given = data(DECK)
    given["sides"]["Party"][0]["at"] = [2, 7]
    party = with_party(encounter_from(given), party_of_four()).new_state().fighters[:4]
    assert all(map(in_the_room, party))
    assert len({(member.x, member.y) for member in party}) == 4


def test_a_party_that_replaces_nobody_begins_unseen_with_a_way_to_the_enemy():
    hull = [[-1, -9], [14, -9], [14, 9], [-1, 9], [-1, -9]]
    given = data({"walls": [ROOM, hull], "doors": [HATCH]})
    del given["sides"]["Party"]
    state = with_party(encounter_from(given), party_of_four()).new_state()
    *party, guard = state.fighters
    for member in party:
        assert not state.battlefield.sees(member, guard)
        assert state.battlefield.path(member.x, member.y, guard.x, guard.y, UNLOCKED)


def test_importing_an_encounter_keeps_its_map():
    encounter = site(DECK)
    imported = import_bytes(encounter.as_yaml().encode(), "deck.yaml", "eclipse-phase", None)
    assert imported.encounter.map == encounter.map
