"""The referee changes doors and features at the table, and each viewer is shown the doors."""

import pytest

from rollunder.cli.completion import completions
from rollunder.core.voice import Voice
from rollunder.fight.dice.source import Manner
from rollunder.fight.sight_lines import from_spot, why_seen
from tests.conformance.games import every_game
from tests.games.hold import AT_THE_DOOR, INSIDE, OUTSIDE, WALLS, crates, damage_to, doors, hatch
from tests.support import table

VAULT = {"name": "Vault", "from": [2, 4], "to": [2, 6], "state": "locked", "durability": 30}
_HEALTH = {"eclipse-phase": "durability", "battlelords": "body_points"}


def site(system, drawn, ada=OUTSIDE):
    health = {_HEALTH[system]: 30}
    sides = {
        "Party": [{"name": "Ada", "player": True, "at": ada} | health],
        "Foes": [{"name": "Bo", "at": INSIDE} | health],
    }
    return table({"system": system, "map": drawn, "sides": sides})


def with_a_vault(system, **keys):
    return site(system, {"walls": WALLS, "doors": [*hatch()["doors"], VAULT]}, **keys)


@every_game
def test_the_referee_sets_a_door_as_an_undoable_step(system):
    fight = with_a_vault(system).play("set door Hatch open")
    assert doors(fight) == {"Hatch": "open", "Vault": "locked"}
    assert fight["Ada"].sees == ["Bo"]
    assert "The referee sets Hatch to open." in fight.text()
    assert doors(fight.play("undo"))["Hatch"] == "closed"
    assert "Did you mean 'Hatch'" in fight.refused("set door Hach open")


@every_game
def test_a_seat_learns_nothing_of_a_door_that_it_has_not_seen(system):
    told = []
    for fight in (with_a_vault(system), site(system, hatch())):
        seat = fight.seat("Ada")
        told.append([fight.json(seat)["map"]])
        for line in ("open Vault", "open Vaul", "close Nothing"):
            with pytest.raises(Exception, match="no door called") as refusal:
                fight.fight.objections(line, seat)
            told[-1].append(refusal.value.cause)
    assert told[0] == told[1]
    assert told[0][0]["doors"] == {"Hatch": "closed"}


@every_game
def test_doors_are_free_in_a_lull_and_opening_one_wakes_whoever_it_shows(system):
    fight = site(system, hatch(), AT_THE_DOOR).play("Bo set unaware on", "Bo set at 5,6")
    fight.fight.manner = Manner(typed=False)
    fight.play("start", "Ada open Hatch", "Ada close Hatch", "Bo set at 5,0")
    assert fight.json()["lull"]
    assert not fight.play("Ada open Hatch").json()["lull"]


@every_game
def test_a_door_becomes_a_window_and_the_others_stay_as_they_are(system):
    fight = with_a_vault(system).play("set door Vault open", "set feature Vault damage 7")
    fight.play("set feature Hatch window material armored glass")
    assert (doors(fight), damage_to(fight, "Vault")) == ({"Vault": "open"}, 7)
    assert fight.json()["map"]["objects"]["Hatch"]["armor"] == 10
    assert fight["Ada"].sees == ["Bo"]
    assert doors(fight.play("undo")) == {"Hatch": "closed", "Vault": "open"}


@every_game
def test_an_outline_with_no_name_is_picked_by_a_point_and_becomes_an_obstacle(system):
    fight = site(system, {"walls": [[[6, -2], [7, -2], [7, 2], [6, 2], [6, -2]]]})
    assert "nothing within 1 m" in fight.refused("set feature 12,0 obstacle")
    state = fight.play("set feature 7.5,0 obstacle major").fight.state
    sentence = why_seen(Voice(state), *state.fighters)
    assert sentence == "Bo is in sight, 15 m away, with major cover (Obstacle 1)."


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("Hatch major", "Only an obstacle"),
        ("Hatch damage 5", "Hatch has none"),
        ("Hatch material cheese", "not a material"),
        ("0,0 door", "A door is straight"),
        ("Hatch", "should follow"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(change, cause):
    assert cause in with_a_vault("battlelords").refused(f"set feature {change}")


def test_the_referee_can_destroy_and_mend_an_object():
    fight = with_a_vault("battlelords").play("set feature Vault destroyed")
    assert doors(fight)["Vault"] == "open"
    assert "mends it" in fight.refused("set door Vault closed")
    assert doors(fight.play("set feature Vault damage 0"))["Vault"] == "locked"


@every_game
def test_a_spot_shows_who_could_be_shot_and_the_cover_each_way(system):
    state = site(system, hatch() | crates(x=3)).fight.state
    ada, bo = state.fighters
    assert from_spot(Voice(state), ada, 20, 0) == []
    [found] = from_spot(Voice(state), ada, 0.5, 0)
    assert (found.index, found.their_cover, found.own_cover) == (1, "moderate cover (Crates)", "")
    assert from_spot(Voice(state, [0]), ada, 0.5, 0) == []
    assert why_seen(Voice(state), ada, bo) == "Bo is not in sight: Hatch is in the way."


@every_game
def test_the_prompt_completes_doors_and_objects(system):
    fight = with_a_vault(system).fight

    def offered(text):
        return [word for word, _, _ in completions(fight, text)]

    assert offered("Ada open ") == offered("set door ") == ["Hatch", "Vault"]
    assert offered("Ada shoot ") == ["Bo", "Vault"]
    assert offered("set door Hatch l") == ["locked"]
