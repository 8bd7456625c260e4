"""The verbs that both games share."""

import json

import pytest

from rollunder.core.errors import Refusal
from rollunder.encounters.party import with_party
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender
from tests.support import Table, encounter, table

GUARDS = {
    "eclipse-phase": {"durability": 30, "weapons": ["medium pistol"]},
    "battlelords": {"body_points": 30},
}


@pytest.fixture(params=GUARDS)
def guards(request):
    sheet = GUARDS[request.param]
    sides = {
        "Party": [{"name": "Fredd", "player": True, **sheet}],
        "Watch": [{"name": "Guard", "count": 3, **sheet}],
    }
    return table({"system": request.param, "sides": sides}, typed=False)


@pytest.fixture
def airlock():
    return table("airlock").play("dice initiative=40,55,10,20", "start")


def test_nobody_is_renumbered_and_a_shared_name_lists_the_choices(guards):
    assert list(guards.json()["fighters"]) == ["Fredd", "Guard 1", "Guard 2", "Guard 3"]
    guards.play("start", "Guard 2 remove")
    assert "could be Guard 1 or Guard 3" in guards.refused("Guard damage 1")
    guards.play("add Guard")
    assert list(guards.json()["fighters"]) == ["Fredd", "Guard 1", "Guard 3", "Guard 4"]
    assert guards["Guard 4"].initiative is not None


def test_one_of_three_copies_is_hurt_or_changed_alone(guards):
    guards.play("Guard 2 damage 2", "Guard 2 set skill swimming 5")
    assert [guards[f"Guard {n}"].damage for n in (1, 2, 3)] == [0, 2, 0]
    assert ["swimming" in guards[f"Guard {n}"].skills for n in (1, 2, 3)] == [False, True, False]


def test_everyone_can_be_removed(guards):
    guards.play("start", "remove Fredd", "remove Guard 1", "remove Guard 2", "remove Guard 3")
    state = guards.json()
    assert (state["fighters"], state["turn"], state["over"], state["winner"]) == (
        {},
        None,
        True,
        None,
    )
    assert guards.refused("pass")


def test_fleeing_and_surrender_decide_a_fight(guards):
    guards.play("start", "Guard 1 flee", "Guard 2 surrender")
    assert not guards.json()["over"]
    guards.play("Guard 3 set side Party")
    assert (guards["Guard 1"].status, guards["Guard 2"].status) == ("fled", "surrendered")
    assert guards.json()["winner"] == "Party"


def test_the_referee_swaps_two_in_the_order(guards):
    first, second, *rest = guards.play("start").json()["order"]
    assert guards.play(f"{first} swap with {second}").json()["order"] == [second, first, *rest]


def test_a_late_arrival_keeps_the_fight_open_and_joins_in_its_round(guards):
    guards.play("Guard 3 set arrives 2", "start", "Guard 1 flee", "Guard 2 flee")
    assert (guards.json()["over"], guards.json()["order"].count("Guard 3")) == (False, 0)
    assert "Guard 3" not in json.dumps(guards.json(guards.seat("Fredd")))
    while guards.json()["round"] < 2:
        guards.play("auto")
    assert "Guard 3" in guards.json()["order"]


def test_automatic_fighters_take_their_own_turns(guards):
    guards.play(
        *(f"Guard {n} set automatic true" for n in (1, 2, 3)), "Fredd set damage 0", "start"
    )
    assert guards.json()["turn"] in ("Fredd", None)


def test_time_passes_only_outside_a_fight(guards):
    guards.play("start", "Fredd damage 1")
    assert "end this one first" in guards.refused("rest 10 days")
    assert guards.play("end", "rest 10 days")["Fredd"].damage == 0


def test_start_needs_two_sides(guards):
    guards.play("Fredd set side Watch")
    assert "two sides" in guards.refused("start")


def test_a_new_sheet_or_a_stock_opponent_can_be_added(airlock):
    stock = next(iter(airlock.fight.catalog["stock"]))
    airlock.play(
        "dice initiative=1,2,3",
        "add {name: Cy, durability: 20} to Firewall",
        f"add 2 {stock} named Thug",
    )
    assert (airlock["Cy"].side, airlock["Thug 2"].side) == ("Firewall", "Raiders")


def test_a_newcomers_real_initiative_is_asked_for(airlock):
    airlock.fight.act("add Drone")
    assert "newcomer rolls d100" in airlock.json()["pending"]["text"]
    airlock.fight.act("dice initiative=5")
    assert airlock["Drone 3"].initiative == 65


@pytest.mark.parametrize(
    ("change", "field", "value"),
    [
        ("durability 60", "wound_threshold", 12),
        ("wound-threshold to 3", "wound_threshold", 3),
        ("armor 1/2", "armor", {"energy": 1, "kinetic": 2}),
        ("ref 30", "initiative_stat", 90),
        ("initiative_stat 5", "initiative_stat", 5),
        ("initiative 5", "initiative", 5),
        ("skills.fray 70", "skills", {"fray": 70, "beam weapons": 50}),
        ("beam weapons 70", "skills", {"fray": 45, "beam weapons": 70}),
        ("damage 35", "status", "out"),
        ("status out", "status", "out"),
        ("wounds 2", "wounds", 2),
    ],
)
def test_any_figure_can_be_set(airlock, change, field, value):
    assert getattr(airlock.play(f"Bo set {change}")["Bo"], field) == value


def test_a_weapons_figure_can_be_set(airlock):
    airlock.play("Ada set rifle damage 1d6+20", "Ada set rifle ap -5")
    airlock.play("dice attack=60 defense=90 damage=1", "Ada shoot Bo with rifle semi once")
    assert airlock["Bo"].damage == 21 - 3


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("Bo set durabilty 5", "Did you mean 'durability'"),
        ("Bo set speed 9", "limit of 4"),
        ("Bo set name Ada", "called 'Ada' already"),
        ("Ada shot Bo", "Did you mean 'shoot'"),
        ("Adda shoot Bo", "Did you mean 'Ada'"),
        ("Bo set speed \udc80", "not text"),
        ("Bo set stacking free", "not a figure of Bo's"),
        ("attack Bo", "Did you mean 'shoot' or 'strike'"),
        ("Bo damage lots", "'lots' is not dice"),
        ("Bo damage 3 4", "'3 4' is not dice"),
        ("Bo undo", "no name"),
        ("dice 34", "attack=34"),
        ("set conditions dim dark", "dark"),
    ],
)
@pytest.mark.slow
def test_a_bad_command_gets_its_cause(airlock, command, cause):
    assert cause in airlock.refused(command)


def test_anyway_waives_a_refusal_and_the_log_says_so(airlock):
    assert "turn" in airlock.refused("Bo shoot Ada once")
    airlock.play("dice attack=90", "Bo shoot Ada once anyway")
    assert "allows it anyway" in airlock.text()


def test_the_fights_distance_and_conditions_can_be_set(airlock):
    airlock.play("set distance 200", "set conditions dark")
    airlock.play("dice attack=90", "Ada shoot Bo with rifle semi once")
    assert airlock.rolls("attack")[0]["target"] == 65 - 10 - 20


def test_a_player_is_told_nothing_of_a_hidden_fighter_even_once_it_is_revealed():
    fight = table("airlock").play("Bo set name Sniper", "Sniper hide")
    fight.play("dice initiative=40,99,10,20", "start")
    ada = fight.seat("Ada")
    with pytest.raises(Refusal) as refusal:
        fight.fight.act("pass", Sender(ada))
    assert "Sniper" not in str(refusal.value)
    assert (fight.json(ada)["turn"], len(fight.json(ada)["order"])) == ("Ada", 3)
    fight.play("dice attack=25 defense=70 shock=5 damage=7", "Sniper shoot Ada once")
    assert "Sniper" not in json.dumps(fight.json(ada))
    assert fight.play("Sniper reveal").text(ada).count("Sniper") == 1


def test_a_player_sees_an_enemys_figures_only_on_an_open_sheet(airlock):
    airlock.play("dice attack=30 defense=50 damage=12", "Ada shoot Bo with rifle semi once")
    seen = airlock.json(airlock.seat("Ada"))
    plain_to_see = {"side", "status", "player", "at", "height", "unaware", "sees"}
    assert set(seen["fighters"]["Bo"]) == plain_to_see
    assert [event["name"] for event in seen["log"] if "target" in event] == ["attack"]
    assert "Fray" not in json.dumps(seen["log"])
    airlock.play("Bo set open_sheet true")
    assert airlock.json(airlock.seat("Ada"))["fighters"]["Bo"]["damage"] == 21


def test_a_party_keeps_its_injuries_and_leaves_its_enemies_behind(airlock):
    party = airlock.play("Ada damage 14", "end").fight.party()
    party = encounter(party.as_yaml())
    following = Table(Fight.begin(with_party(encounter("bench-4v4"), party)))
    assert (following["Ada"].damage, following["Ada"].wounds) == (14, 1)
    assert "Bo" not in following.json()["fighters"]


def test_a_party_takes_the_places_of_an_encounters_own_players():
    party = table("showdown").play("Henry set name Hank", "Hank set damage 2").fight.party()
    following = Table(Fight.begin(with_party(encounter("showdown"), party)))
    assert list(following.json()["fighters"]) == ["Hank", "Fredd"]
    assert (following["Hank"].body_points, following["Hank"].at) == (3, [0, 0])
    with pytest.raises(Refusal, match="The party plays"):
        with_party(encounter("airlock"), party)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("Bo set wounds 1", "Bo's wounds to 1."),
        ("Bo set side to Red Team", "Bo's side to Red Team."),
        ("Bo set skill deep diving to 40", "Bo's skill deep diving to 40."),
        ("set distance 5", "distance to 5."),
    ],
)
def test_the_log_says_what_was_set(airlock, command, said):
    assert f"The referee sets {said}" in airlock.play(command).text()


def test_the_winner_stands_when_the_losers_recover(guards):
    guards.play("start", "Fredd set damage 30", "rest 40 days")
    assert (guards["Fredd"].status, guards.json()["winner"]) == ("up", "Watch")
