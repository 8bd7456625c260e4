"""Tactics go round walls, open doors, and use only what their side knows, in every game."""

import pytest

from rollunder.analysis.batch import play_fight
from rollunder.analysis.opening import opening_of
from rollunder.core.codec import encode
from rollunder.core.dice import SeededDice
from rollunder.core.stream import seeded
from rollunder.core.terrain.terrain import Terrain
from rollunder.encounters.load import encounter_from
from rollunder.games.registry import SYSTEMS

every_game = pytest.mark.parametrize("system", SYSTEMS)

BODIES = {
    "eclipse-phase": {
        "durability": 30,
        "skills": {"kinetic weapons": 70, "blades": 70, "throwing weapons": 70},
    },
    "battlelords": {"body_points": 10},
}
ARMS = {
    "eclipse-phase": {"gun": "medium pistol", "blade": "knife", "grenade": "frag grenade"},
    "battlelords": {"gun": "Thompson", "blade": "Sword", "grenade": "frag grenade"},
}
# Three rooms in a row, with a door between each two, and a closet off the last.
HULL = [[0, 0], [30, 0], [30, 10], [0, 10], [0, 0]]
BULKHEADS = [[[10, 0], [10, 7]], [[10, 9], [10, 10]], [[20, 0], [20, 1]], [[20, 3], [20, 10]]]
CLOSET = [[28.5, 10], [28.5, 8.5], [29, 8.5]]
DOORS = {"Fore": ([10, 7], [10, 9]), "Aft": ([20, 1], [20, 3]), "Closet": ([29, 8.5], [30, 8.5])}


def ship(**states):
    doors = [
        {"name": name, "from": one, "to": other, "state": states.get(name, "closed")}
        for name, (one, other) in DOORS.items()
    ]
    return {"walls": [HULL, *BULKHEADS, CLOSET], "doors": doors}


def glazed(**window):
    """The first two rooms have a window between them too."""
    drawn = ship()
    drawn["walls"][1] = [[10, 4], [10, 7]]
    return drawn | {"windows": [{"name": "Port", "from": [10, 0], "to": [10, 4], **window}]}


def sheet(system, name, at, arm=None, **more):
    weapons = [ARMS[system][arm]] if arm else []
    return {"name": name, "at": at, "weapons": weapons, **BODIES[system], **more}


def dummy(system, at, name="Dummy"):
    return sheet(system, name, at, tactics={"order": "pass"})


def opening(system, drawn, hunters, quarry):
    data = {"system": system, "map": drawn, "sides": {"Hunters": hunters, "Quarry": quarry}}
    encounter = encounter_from(data, None)
    return encounter.game, opening_of(encounter.snapshot()).restore()


def logged(game, state, rounds, seed=1):
    """With a log kept, any choice that the rules object to is an error."""
    state = state.copy()
    state.dice, events = SeededDice(seeded(seed, 1)), state.keep_log()
    game.start(state)
    game.fight_out(state, rounds)
    return state, events


def doors_opened(events):
    return [event["thing"] for event in events if event["kind"] == "door"]


@every_game
@pytest.mark.parametrize("arm", ["gun", "blade"])
def test_a_search_opens_doors_until_it_finds_a_foe_even_in_a_closet(system, arm):
    hunter = sheet(system, "Ada", [2, 2], arm)
    state, events = logged(*opening(system, ship(), [hunter], [dummy(system, [29.3, 9.3])]), 60)
    assert doors_opened(events) == ["Fore", "Aft", "Closet"]
    assert state.side_left() == 0


@every_game
def test_friends_on_one_errand_do_not_stop_on_one_spot(system):
    hunters = [sheet(system, f"Ada{n}", [2, 2 + n], "gun") for n in range(3)]
    game, state = opening(system, ship(Aft="locked"), hunters, [dummy(system, [21, 2])])
    for rounds in range(1, 6):
        assert len({(one.x, one.y) for one in logged(game, state, rounds)[0].fighters}) == 4


@every_game
def test_a_locked_door_stays_shut_and_nobody_behind_it_is_attacked(system):
    hunter = sheet(system, "Ada", [2, 2], "gun")
    game, state = opening(system, ship(Aft="locked"), [hunter], [dummy(system, [21, 2])])
    state, events = logged(game, state, 12)
    assert (doors_opened(events), state.attacks, state.decided()) == (["Fore"], 0, False)


@every_game
def test_where_an_unseen_foe_stands_makes_no_difference(system):
    def walk(at):
        hunter = sheet(system, "Ada", [2, 2], "gun")
        game, state = opening(system, ship(Aft="locked"), [hunter], [dummy(system, at)])
        return [encode(logged(game, state, rounds)[0].fighters[0]) for rounds in (1, 3, 6)]

    assert walk([21, 9]) == walk([-1, 2])


@every_game
def test_a_fighter_goes_to_where_its_side_last_saw_a_foe_and_then_gives_that_up(system):
    hunter = sheet(system, "Ada", [15, 5], "gun")
    for x, door in ((2.0, "Fore"), (26.0, "Aft")):
        game, state = opening(system, ship(), [hunter], [dummy(system, [50, 50])])
        state.note_sighting(0, 1, x, 5.0)
        state, events = logged(game, state, 8)
        assert doors_opened(events)[0] == door
        assert state.sighting(0, 1) is None


@every_game
def test_a_shooter_goes_to_a_foe_that_a_friend_sees_and_stops_once_it_has_a_shot(system):
    hunters = [sheet(system, "Ada", [8, 1], "gun"), dummy(system, [18, 2], "Scout")]
    game, state = opening(system, ship(Fore="open"), hunters, [dummy(system, [19, 9])])
    state, _ = logged(game, state, 20)
    assert state.side_left() == 0
    assert state.fighters[0].x < 11


@every_game
@pytest.mark.parametrize("tactics", [{}, {"style": "random"}])
def test_no_grenade_is_thrown_at_a_window(system, tactics):
    hunter = sheet(system, "Ada", [1, 2], "grenade", tactics=tactics)
    drawn = glazed()
    drawn["doors"][0]["state"] = "locked"
    game, state = opening(system, drawn, [hunter], [dummy(system, [19, 2])])
    assert logged(game, state, 6)[0].fighters[0].ammo == state.fighters[0].ammo


@every_game
@pytest.mark.parametrize(("armor", "doors"), [(0, []), (90, ["Fore"])])
def test_a_shooter_fires_through_thin_glass_and_goes_round_thick(system, armor, doors):
    hunter, drawn = sheet(system, "Ada", [7, 2], "gun"), glazed(armor=armor, durability=50)
    state, events = logged(*opening(system, drawn, [hunter], [dummy(system, [13, 2])]), 30)
    assert (state.side_left(), doors_opened(events)) == (0, doors)


@every_game
@pytest.mark.slow
@pytest.mark.parametrize("tactics", [{}, {"style": "random"}, {"target": "nearest"}])
def test_fights_among_walls_are_lawful_and_end_whatever_was_worked_out_before(system, tactics):
    def side(name, x):
        arms = enumerate(["gun", "blade", "gun"])
        return [
            sheet(system, f"{name}{n}", [x, 2 + 2 * n], arm, tactics=tactics) for n, arm in arms
        ]

    game, state = opening(system, glazed(), side("A", 2), side("B", 27))
    ends = [play_fight(game, state, 1, number) for number in range(6)]
    assert all(end.decided() for end in ends)
    field = state.battlefield
    state.battlefield = type(field)(True, field.distance, Terrain(field.terrain.plan))
    assert encode(play_fight(game, state, 1, 5)) == encode(ends[5])
    assert all(logged(game, state, 100, seed)[0].decided() for seed in range(3))
