"""Who is unaware, and what wakes them."""

import pytest

from rollunder.analysis.odds import odds_of
from rollunder.fight.fight import Fight
from rollunder.fight.view import view
from tests.awareness.deck import (
    HALL,
    NOOK,
    ROOM,
    VAULT,
    carry_out,
    dozing,
    games,
    site,
    started,
)
from tests.support import everything, table
from tests.web.playing import agent, skirmish, trooper


def with_rex(fighter, guard, **more):
    """Rex is aware and in the hall, so there is no lull."""
    tough = {"durability": 500} if fighter is agent else {"body_points": 500}
    return started(fighter, {"Rex": {"at": HALL, **tough}, "Guard": guard}, tough, **more)


@games
def test_the_unaware_have_no_turns_and_no_place_in_the_order(fighter):
    fight = with_rex(fighter, dozing(VAULT), earshot=0).play("auto round")
    seen = fight.json()
    assert (seen["order"], seen["lull"], fight["Guard"].unaware) == (["Ada", "Rex"], False, True)
    assert "Guard" not in fight.text()
    assert "Guard is unaware" in fight.refused("Guard pass")


@games
def test_one_who_sees_a_foe_at_the_start_is_aware(fighter):
    fight = started(fighter, {"Guard": dozing(HALL)})
    assert (fight["Guard"].unaware, fight.json()["order"]) == (False, ["Ada", "Guard"])


@games
def test_a_hidden_foe_wakes_nobody_until_it_is_revealed(fighter):
    fight = started(fighter, {"Guard": dozing(HALL)}, {"hidden": True}).play("Ada move to 3,0")
    assert (fight["Guard"].unaware, fight["Ada"].at) == (True, [3, 0])
    assert not fight.play("Ada reveal")["Guard"].unaware


@games
def test_without_a_map_everyone_is_in_sight(fighter):
    scene = skirmish([fighter("Ada", hidden=True)], [fighter("Guard", unaware=True)])
    fight = table(scene, typed=False).play("start")
    assert (fight["Guard"].unaware, fight["Guard"].sees) == (True, ["Ada"])
    assert not fight.play("Ada reveal")["Guard"].unaware


@games
def test_an_alerted_fighter_joins_as_a_reinforcement_does(fighter):
    fight = with_rex(fighter, dozing(VAULT)).play("Guard alert")
    assert (fight.json()["order"], fight.json()["round"]) == (["Ada", "Rex", "Guard"], 1)
    assert "aware already" in fight.refused("Guard alert")
    assert fight.play("undo")["Guard"].unaware


@games
def test_the_referee_can_make_a_fighter_unaware_again(fighter):
    fight = started(fighter, {"Guard": {"at": VAULT}}).play("Guard set unaware on")
    assert (fight.json()["order"], fight.json()["lull"]) == (["Ada"], True)
    assert fight.play("Guard set unaware off").json()["order"] == ["Ada", "Guard"]


@games
@pytest.mark.parametrize(("earshot", "wakes"), [(29, True), (26, False)])
def test_a_shot_is_heard_by_the_way_a_walker_would_go_through_open_doors(fighter, earshot, wakes):
    """From the hatch, the vault is 20 m away as the crow flies, and 27.4 m on foot."""
    fight = with_rex(fighter, dozing(VAULT), earshot=earshot).play("set door Hatch locked")
    assert carry_out(fight, "Ada shoot Rex")["Guard"].unaware is not wakes


@games
def test_a_blow_makes_no_noise(fighter):
    fight = with_rex(fighter, dozing(ROOM)).play("Rex set at 8,0")
    blow = "strike Rex" if fighter is agent else "fight Rex"
    assert carry_out(fight, f"Ada {blow}")["Guard"].unaware
    assert fight.rolls("attack")


@games
def test_a_blast_is_heard_from_where_it_goes_off(fighter):
    fight = with_rex(fighter, dozing(NOOK), earshot=9).play("Ada set at 1,7")
    fight.play("dice attack=1", "Ada throw frag at 9,0", *["go"] * (fighter is trooper))
    assert not fight["Guard"].unaware


@games
def test_one_who_is_passed_in_a_fight_wakes_and_the_move_goes_on(fighter):
    foes = {"Rex": {"at": VAULT}, "Guard": dozing([19, 0])}
    fight = started(fighter, foes, {"at": [9, 2]}).play("set door Hatch open")
    assert fight["Guard"].unaware
    carry_out(fight, "Ada move to 9,-2")
    assert (fight["Ada"].at, fight["Guard"].unaware, fight["Guard"].sees) == ([9, -2], False, [])


def test_one_who_is_attacked_unawares_does_not_defend_in_that_phase():
    fight = started(agent, {"Guard": dozing(HALL, durability=500)}, {"hidden": True})
    fight.play("dice attack=10,10", "Ada shoot Guard with rifle semi")
    assert (len(fight.rolls("attack")), fight.rolls("defense")) == (2, [])
    assert "Guard is taken by surprise" in fight.text()
    assert not fight["Guard"].unaware
    assert fight.play("dice attack=10,10", "Ada shoot Guard with rifle semi").rolls("defense")


def test_one_surprised_in_a_fight_loses_the_rest_of_that_phase():
    foes = {"Rex": {"at": VAULT}, "Guard": dozing(HALL, durability=500)}
    fight = started(agent, foes, {"hidden": True}).play("Ada shoot Guard", "Rex pass")
    assert (fight.json()["round"], "Guard" in fight.json()["order"]) == (2, True)


def test_odds_against_the_unaware_leave_out_the_defense_and_wake_nobody():
    fight = started(agent, {"Guard": dozing(HALL)}, {"hidden": True})
    before = everything(fight.fight)
    odds = odds_of(fight.fight.game, *fight.fight.read("Ada shoot Guard with rifle once"))
    assert float(odds.targets["Guard"]["hit"]) == pytest.approx(0.66)  # 00 to 65
    assert everything(fight.fight) == before


def test_in_battlelords_the_surprised_first_act_in_the_next_round():
    fight = started(trooper, {"Guard": dozing(HALL, body_points=500)}, {"hidden": True})
    fight.play("Ada shoot Guard")
    assert (fight.json()["lull"], fight.json()["order"]) == (False, ["Ada"])
    assert fight.play("go", "round").json()["order"] == ["Ada", "Guard"]


@games
def test_a_copy_is_as_aware_as_its_model_is_now(fighter):
    fight = with_rex(fighter, dozing(VAULT)).play("add Guard at 27,0", "Guard alert")
    fight.play("add Guard named Sentry at 26,0", "add Rex named Cook at 25,0 unaware")
    unaware = [name for name, one in fight.json()["fighters"].items() if one["unaware"]]
    assert unaware == ["Guard 2", "Cook"]
    assert not {*unaware} & {*fight.json()["order"]}


@games
def test_a_side_remembers_where_it_last_saw_a_foe(fighter):
    fight = started(fighter, {"Guard": {"at": [12, 0]}, "Cook": {"at": VAULT}}, {"at": HALL})
    assert fight.fight.state.last_seen(0, 1) is None
    fight.play("set door Hatch open")
    carry_out(fight.play("Ada pass"), "Guard move to 12,4")
    state = fight.fight.state
    spot = state.last_seen(0, 1)
    assert (state.team_sees(0, 1), spot.x, state.last_seen(0, 2)) == (False, 12, None)
    assert 0.5 < spot.y <= 1.25  # where the hatch's frame hides it


@games
def test_what_everyone_knows_is_saved(fighter, tmp_path):
    fight = table(site(fighter, {"Guard": dozing(ROOM), "Cook": dozing(VAULT)}), typed=False)
    fight.play("start", "set earshot 7", "set door Hatch open", "Guard remove").fight.save_as(
        tmp_path / "a.fight"
    )
    before, seen = everything(fight.fight), fight.json([0])
    fight.fight.close()
    again = Fight.open(tmp_path / "a.fight")
    assert (everything(again), view(again, [0])) == (before, seen)
    assert (seen["lull"], again.state.earshot, len(again.state.sightings)) == (True, 7, 2)
    again.close()
