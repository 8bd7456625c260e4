"""Goals win and lose fights alike in every game, in play and in simulation."""

import pytest

from rollunder.analysis.simulate import simulate
from rollunder.core.errors import Illegal, Invalid
from rollunder.encounters.load import encounter_from, parse_encounter
from rollunder.encounters.party import with_party
from rollunder.fight.fight import Fight
from rollunder.fight.view import view
from rollunder.games.registry import SYSTEMS

pytestmark = pytest.mark.parametrize("system", SYSTEMS)

ZONE = {"name": "Airlock", "outline": [[-3, 8], [3, 8], [3, 12], [-3, 12]]}


def encounter(system, goals, **more):
    def fighter(name, x, y, **keys):
        return {"stock": "security guard", "name": name, "at": [x, y], **keys}

    sides = {
        "Crew": [fighter("Ada", 0, 0, player=True), fighter("Witness", 1, 0)],
        "Raiders": [fighter("Thug", 20, 0, count=2)],
    }
    if more.pop("third", False):
        sides["Police"] = [fighter("Officer", 0, -20)]
    data = {"system": system, "sides": sides, "map": {"zones": [ZONE]}, "goals": goals}
    return encounter_from(data | more)


def begun(system, goals, *commands, **more):
    fight = Fight.begin(encounter(system, goals, **more), 1)
    for command in ("start", *commands):
        fight.act(command)
    return fight


def result(fight):
    seen = view(fight)
    return seen["over"], seen["winner"]


def test_a_side_reaches_a_zone_when_all_who_stand_are_in_it(system):
    fight = begun(system, {"crew": {"reach": "airlock"}}, "Ada set at 0,10")
    assert result(fight) == (False, None)
    fight.act("Witness damage 500")
    assert result(fight) == (True, "Crew")
    assert [entry["text"] for entry in view(fight)["log"] if entry["kind"] == "goal"] == [
        "Crew has reached Airlock."
    ]


def test_a_win_by_goal_stands_until_it_is_undone(system):
    goals = {"Crew": {"reach": "Airlock"}}
    fight = begun(system, goals, "Ada set at 0,10", "Witness set at 1,10", "Ada set at 0,0")
    assert result(fight) == (True, "Crew")
    fight.act("undo")
    fight.act("undo")
    assert result(fight) == (False, None)


def test_defeating_a_fighter_with_copies_takes_them_all(system):
    fight = begun(system, {"Crew": {"defeat": "Thug"}}, "Thug 1 damage 500", third=True)
    assert result(fight) == (False, None)
    fight.act("Thug 2 damage 500")
    assert result(fight) == (True, "Crew")


@pytest.mark.parametrize(
    ("command", "expected"),
    [("Witness surrender", (True, "Raiders")), ("Witness damage 500", (False, None))],
)
def test_a_captive_must_be_alive(system, command, expected):
    assert result(begun(system, {"Raiders": {"capture": "Witness"}}, command)) == expected


def test_a_side_whose_charge_goes_down_loses(system):
    fight = begun(system, {"Crew": {"protect": "Witness"}}, "Witness damage 500")
    assert result(fight) == (True, "Raiders")


def test_the_others_fight_on_when_one_of_three_sides_has_lost(system):
    goals = {"Crew": {"protect": "Witness", "defeat": "Officer"}}
    fight = begun(system, goals, "Witness damage 500", third=True)
    assert result(fight) == (False, None)
    fight.act("Officer damage 500")
    assert result(fight) == (True, "Raiders")


def test_a_side_survives_when_the_round_ends_and_not_before(system):
    idle = {side: {"order": "pass"} for side in ("Crew", "Raiders")}
    fight = begun(system, {"Crew": {"survive": 2}}, "auto round", tactics=idle)
    assert result(fight) == (False, None)
    fight.act("auto fight")
    assert (result(fight), view(fight)["round"]) == ((True, "Crew"), 2)


def test_simulation_counts_wins_by_goal(system):
    idle = {side: {"order": "pass"} for side in ("Crew", "Raiders")}
    snapshot = encounter(system, {"Raiders": {"survive": 3}}, tactics=idle).snapshot()
    played = simulate(snapshot, 5, seed=1, workers=1)
    assert (played.wins, played.rounds) == ({"Crew": 0, "Raiders": 5}, {3: 5})


def test_goals_are_kept_in_a_downloaded_encounter(system):
    goals = {"Crew": {"reach": "Airlock", "protect": "Witness"}}
    assert parse_encounter(encounter(system, goals).as_yaml(), "again.yaml").goals == goals


@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ({"Crow": {"survive": 2}}, "no side called 'Crow'"),
        ({"Crew": {"reach": "Bridge"}}, "no zone called 'Bridge'"),
        ({"Crew": {"defeat": "Thugg"}}, "no fighter called 'Thugg'"),
        ({"Crew": {"capture": "Witness"}}, "on the same team"),
        ({"Crew": {"survive": 101}}, "100"),
    ],
)
def test_a_goal_that_could_never_be_judged_is_refused(system, goals, cause):
    with pytest.raises(Invalid, match=cause):
        encounter(system, goals)


def test_a_party_that_replaces_the_fighter_of_a_goal_is_refused(system):
    party = {"system": system, "sides": {"Us": [{"stock": "security guard", "name": "Zed"}]}}
    with pytest.raises(Illegal, match="'defeat' of Raiders does not fit this party"):
        with_party(encounter(system, {"Raiders": {"defeat": "Ada"}}), encounter_from(party))


def test_a_goal_stays_with_a_fighter_who_gives_up_its_name_to_one_of_the_party(system):
    witness = {"stock": "security guard", "name": "Witness"}
    party = encounter_from({"system": system, "sides": {"Us": [witness]}})
    joined = with_party(encounter(system, {"Crew": {"protect": "Witness"}}), party).new_state()
    [charge] = joined.goals[0].fighters
    assert (joined.fighters[charge].name, joined.fighters[charge].x) == ("Witness 2", 1)


def test_a_party_leaves_its_posts_behind_and_takes_on_the_goals_of_an_empty_side(system):
    party = begun(system, {}, "Ada set post Airlock").party()
    sides = {"Party": [], "Foes": [{"stock": "security guard", "name": "Rex"}]}
    waiting = {"system": system, "sides": sides, "goals": {"Party": {"survive": 2}}}
    joined = with_party(encounter_from(waiting), party)
    assert [(ada["name"], ada.get("tactics", {})) for ada in joined.sides["Party"]] == [("Ada", {})]
