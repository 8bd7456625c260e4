"""The referee's say in goals, what each viewer is told of them, and what follows a win by one."""

import pytest
from rich.console import Console

from rollunder.analysis.simulate import simulate
from rollunder.cli.board import Board
from rollunder.cli.completion import completions
from rollunder.encounters.party import with_party
from rollunder.fight.fight import Fight
from rollunder.games.registry import SYSTEMS
from tests.conformance.test_goals import ZONE, begun, encounter
from tests.support import Table, everything

games = pytest.mark.parametrize("system", SYSTEMS)
ADA = [0]
IDLE = {side: {"order": "pass"} for side in ("Crew", "Raiders")}
WINS = {
    "reach": ("Airlock", ["Ada set at 0,10", "Witness set at 1,10"], "Crew has reached Airlock."),
    "defeat": ("Thug 1", ["Thug 1 damage 500"], "Crew has defeated Thug 1."),
    "capture": ("Thug 1", ["Thug 1 surrender"], "Crew has taken Thug 1 alive."),
    "survive": (1, ["auto round"], "Crew has held out to the end of round 1."),
    "protect": ("Witness", ["Witness damage 500"], "Crew has failed to protect Witness."),
}


def table(system, goals, *commands, **more):
    return Table(begun(system, goals, *commands, tactics=IDLE, **more))


def standing(played, seat=None):
    return {goal["text"]: goal["progress"] for goal in played.json(seat)["goals"]}


def won(system, kind):
    subject, commands, _ = WINS[kind]
    return table(system, {"Crew": {kind: subject}}, *commands)


@games
@pytest.mark.parametrize("kind", WINS)
def test_everyone_is_told_how_it_was_won_and_clearing_the_goal_lets_it_go_on(system, kind):
    played, words = won(system, kind), WINS[kind][2]
    for seat in None, ADA, []:
        assert (played.json(seat)["won_by"], words in played.text(seat)) == (words, True)
    assert played.json()["goals"][0]["status"] == ("failed" if kind == "protect" else "met")
    decided = everything(played.fight)
    seen = played.play(f"set goal Crew {kind} none").json()
    assert (seen["over"], seen["won_by"], seen["goals"]) == (False, None, [])
    assert played.play("auto round", "auto round").json()["round"] > 1
    played.play("undo", "undo", "undo")
    assert everything(played.fight) == decided


@games
@pytest.mark.parametrize("kind", WINS)
def test_a_win_by_goal_outlasts_playing_on_ending_and_resting(system, kind, tmp_path):
    played = won(system, kind)
    outcome = {key: played.json()[key] for key in ("over", "winner", "won_by")}
    assert outcome["winner"] == ("Raiders" if kind == "protect" else "Crew")
    for command in "Ada pass anyway", "end", "undo", "rest 1 hour anyway":
        assert played.play(command).json().items() >= outcome.items()
    assert "has ended" in played.refused("set goal none")
    played.fight.save_as(tmp_path / "won.fight")
    played.fight.close()
    reopened = Table(Fight.open(tmp_path / "won.fight"))
    assert reopened.json()["won_by"] == outcome["won_by"]
    onward = with_party(encounter(system, {"Crew": {"survive": 9}}), reopened.fight.party())
    reopened.fight.close()
    assert standing(Table(Fight.begin(onward, 1))) == {"survive to the end of round 9": ""}


@games
def test_the_fallen_can_be_looted_after_a_win_but_not_those_who_still_stand(system):
    fighters = won(system, "defeat").json()["fighters"]
    assert ("loot" in fighters["Thug 1"], "loot" in fighters["Thug 2"]) == (True, False)


@games
def test_a_new_goal_replaces_only_that_sides_of_that_kind(system):
    played = table(system, {"Crew": {"defeat": "Thug 1", "survive": 5}, "Raiders": {"survive": 7}})
    played.play("set goal crew defeat thug", "set goal Crew reach air", "Ada set at 0,10")
    assert standing(played) == {
        "survive to the end of round 5": "round 1 of 5",
        "survive to the end of round 7": "round 1 of 7",
        "defeat Thug": "0 of 2 down",
        "reach Airlock": "1 of 2 there",
    }
    assert "The referee sets a goal for Crew: defeat Thug." in played.text()
    assert "goal" not in played.text(ADA)
    assert list(standing(played.play("set goal Crew none"))) == ["survive to the end of round 7"]
    assert standing(played.play("set goal none")) == {}


@games
def test_clearing_another_goal_leaves_the_win_standing(system):
    goals = {"Raiders": {"survive": 7}, "Crew": {"defeat": "Thug 1"}}
    played = table(system, goals, "Thug 1 damage 500", "set goal Raiders none")
    assert played.json()["won_by"] == "Crew has defeated Thug 1."


@games
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("set goal", "name of a side"),
        ("set goal Crow survive 3", "no side called 'Crow'"),
        ("set goal Crew rech Airlock", "reach"),
        ("set goal Crew reach Bridge", "no zone called 'Bridge'"),
        ("set goal Crew defeat Witness", "same team"),
        ("set goal Crew survive 1", "Round 1 has ended"),
        ("set goal Crew survive 101", "from 1 to 100"),
        ("set goal Crew capture none", "Crew has no 'capture' goal"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(system, command, cause):
    assert cause in table(system, {}, "auto round").refused(command)


@games
def test_a_goal_follows_a_new_name_and_goes_by_those_left_on_the_table(system):
    played = table(system, {"Crew": {"defeat": "Thug", "protect": "Witness"}}, third=True)
    played.play("Witness set name Vera", "Thug 1 remove")
    assert standing(played) == {"defeat Thug": "0 of 1 down", "protect Vera": "safe so far"}
    assert standing(played.play("Vera remove"))["protect Vera"] == "taken off the table"
    assert not played.play("Thug 2 remove").json()["over"]
    assert played.play("undo", "Thug 2 damage 500").json()["winner"] == "Crew"


def test_a_goal_stays_with_an_ego_in_its_new_body():
    played = table("eclipse-phase", {"Crew": {"protect": "Witness"}})
    assert not played.play("Witness resleeve splicer anyway").json()["over"]
    assert played.play("Witness damage 500").json()["winner"] == "Raiders"


@games
def test_a_zone_cannot_be_reached_while_the_map_is_off(system):
    everywhere = ZONE | {"outline": [[-50, -50], [50, -50], [50, 50], [-50, 50]]}
    played = table(system, {}, "set goal Crew survive 2", map={"zones": [everywhere]})
    played.play("Ada set at 60,0", "set goal Crew reach Airlock", "set map off", "Ada flee")
    assert standing(played)["reach Airlock"] == "waits until the map is on"
    assert simulate(played.fight.snapshot(), 3, seed=1, workers=1).rounds == {2: 3}
    assert "The map is off" in played.refused("set goal Raiders reach Airlock")
    assert played.play("set map on").json()["won_by"] == "Crew has reached Airlock."


@games
def test_players_see_only_their_own_teams_goals(system):
    goals = {"Crew": {"protect": "Witness"}, "Raiders": {"survive": 4}, "Police": {"survive": 5}}
    played = table(system, goals, third=True)
    assert list(standing(played, ADA)) == list(standing(played, [])) == ["protect Witness"]
    played.play("set allies Crew and Police")
    assert list(standing(played, ADA)) == ["protect Witness", "survive to the end of round 5"]


@games
def test_a_hidden_fighter_is_neither_named_nor_counted(system):
    played = table(system, {"Crew": {"defeat": "Thug", "capture": "Thug 2"}}, "Thug 2 hide")
    assert standing(played, ADA) == {"defeat Thug 1": "0 of 1 down"}
    seen = played.play("Thug 2 surrender").json(ADA)
    assert (seen["winner"], seen["won_by"]) == ("Crew", None)
    assert "Thug 2" not in str(seen)
    assert "alive" not in played.play("Thug 2 reveal").text(ADA)


@games
def test_a_zone_behind_a_wall_is_not_named_until_it_is_seen(system):
    site = {"zones": [ZONE], "walls": [[[-99, 6], [99, 6]]]}
    goals = {"Crew": {"reach": "Airlock"}, "Raiders": {"reach": "Airlock"}}
    played = table(system, goals, "Thug 1 set at 0,10", "Thug 2 set at 1,10", map=site)
    assert played.json(ADA)["winner"] == "Raiders"
    assert "Airlock" not in str(played.json(ADA))
    assert standing(played.play("Ada set at 0,9"), ADA) == {"reach Airlock": "1 of 2 there"}


@games
def test_another_teams_loss_is_kept_from_players_while_the_fight_goes_on(system):
    played = table(system, {"Police": {"protect": "Witness"}}, "Witness damage 500", third=True)
    assert ("protect" in played.text(), "protect" in played.text(ADA)) == (True, False)


@games
def test_the_prompt_shows_goals_and_completes_them(system):
    fight = won(system, "reach").fight
    console = Console(width=100)
    with console.capture() as shown:
        console.print(Board(fight).whole())
    assert "won by Crew. Crew has reached Airlock." in shown.get()
    assert "Goal of Crew: reach Airlock (met)" in shown.get()

    def offered(text):
        return [word for word, *_ in completions(fight, text)]

    assert offered("set goal ") == ["Crew", "Raiders", "none"]
    assert offered("set goal Crew ca") == ["capture"]
    assert offered("set goal Crew defeat ") == ["Thug 1", "Thug 2", "Thug", "none"]
    assert offered("set goal Crew reach A") == ["Airlock"]
