"""Sides in one list of `allies` are one team."""

import pytest

from rollunder.analysis.simulate import simulate
from rollunder.core.errors import Refusal
from rollunder.encounters.load import encounter_from
from rollunder.encounters.party import with_party
from tests.awareness.deck import ROOM, VAULT, games, site
from tests.support import encounter, table
from tests.web.playing import agent, skirmish, trooper


def three_sides(fighter, allies=(("Crew", "Party"),), **more):
    scene = skirmish([fighter("Ada", 1)], [fighter("Rex", 3)], allies=[*map(list, allies)], **more)
    scene["sides"]["Crew"] = [fighter("Cy", 2, damage=30)]
    return scene


@games
def test_allies_never_attack_each_other(fighter):
    fight = table(three_sides(fighter), typed=False).play("auto fight")
    attacks = [event for _, event in fight.fight.events() if event["kind"] in ("attack", "shoot")]
    pairs = {(event["who"], target) for event in attacks for target in event["targets"]}
    assert (0, 1) in pairs
    assert not pairs & {(0, 2), (2, 0)}


@games
def test_the_winner_is_the_first_listed_ally_with_anyone_standing(fighter):
    fight = table(three_sides(fighter), typed=False).play("start", "Rex surrender")
    assert (fight.json()["over"], fight.json()["winner"]) == (True, "Crew")
    assert fight.play("Cy damage 500").json()["winner"] == "Party"


@games
def test_allies_win_simulated_fights_together(fighter):
    result = simulate(encounter(three_sides(fighter)).snapshot(), 20, 1, workers=1)
    assert result.wins["Party"] == result.wins["Crew"] == 20 - result.wins["Foes"] - result.draws
    assert result.wins["Party"] > 10
    assert result.first_loss["Party"] == result.first_loss["Crew"]
    assert result.remarks == ["Crew and Party are allies, and win together."]


@games
def test_allies_share_what_they_see(fighter):
    scene = site(fighter, {"Guard": {"at": ROOM}, "Cook": {"at": VAULT}})
    scene["sides"]["Crew"] = [fighter("Cy", at=[12, 0])]
    assert list(table(scene).json([0])["fighters"]) == ["Ada"]
    allied = table(scene | {"allies": [["Party", "Crew"]]})
    assert list(allied.json([0])["fighters"]) == ["Ada", "Guard", "Cy"]
    assert allied.fight.state.team_sees(0, 1)


@games
def test_allies_alone_make_no_fight(fighter):
    fight = table(three_sides(fighter, [["Party", "Foes", "Crew"]]))
    assert "two sides that are not allies" in fight.refused("start")


@games
def test_the_referee_can_make_and_break_alliances(fighter):
    fight = table(three_sides(fighter), typed=False).play("start", "set allies Crew and Foes")
    assert fight.fight.state.allies == ((2, 1),)
    assert fight.play("Ada surrender").json()["winner"] == "Crew"
    assert not fight.play("set allies none").json()["over"]


def test_an_ambush_is_not_laid_for_allies():
    fight = table(three_sides(agent), typed=False)
    assert "another side" in fight.refused("Ada ambush Cy")
    assert [roll["who"] for roll in fight.play("Ada ambush").rolls("perception")] == ["Rex"]


def test_a_thrower_is_warned_of_an_ally_in_the_blast():
    scene = site(trooper, {"Rex": {"at": [2, 0]}}, allies=[["Party", "Crew"]])
    scene["sides"]["Crew"] = [trooper("Cy", at=[2, 1])]
    assert "would catch Cy" in table(scene, typed=False).play("start", "Ada throw at Rex").text()


@pytest.mark.parametrize(
    ("allies", "cause"),
    [
        ([["Party", "Crw"]], "no side called 'Crw'. Did you mean 'Crew'?"),
        ([["Party"]], "at least two sides"),
        ([["Party", "Crew"], ["Crew", "Foes"]], "Crew is listed twice"),
    ],
)
def test_a_bad_list_of_allies_is_refused(allies, cause):
    with pytest.raises(Refusal) as refusal:
        encounter(three_sides(agent, allies))
    assert cause in refusal.value.cause


def test_allies_last_through_a_download_and_a_change_of_party():
    scene = encounter(three_sides(agent) | {"allies": ["crew", "party"]})
    assert encounter_from(scene.as_data()).new_state().allies == ((2, 0),)
    party = encounter({"system": "eclipse-phase", "sides": {"Us": [agent("Zed", player=True)]}})
    assert with_party(scene, party).new_state().allies == ((2, 0),)
