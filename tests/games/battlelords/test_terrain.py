"""What walls, doors, windows, obstacles, zones and gravity do to a declared round."""

import pytest

from rollunder.core.fighter import NOBODY
from tests.games.battlelords.kit import (
    chances,
    events,
    fire_blast,
    grenade,
    gun,
    started,
    sword,
    who,
)
from tests.games.hold import (
    AT_THE_DOOR,
    INSIDE,
    OUTSIDE,
    WALLS,
    crates,
    damage_to,
    hatch,
    port,
    zone,
)

RIFLE = gun(damage="1d20")
MISS = ("dice attack=99", "go")


def on(drawn, ada=OUTSIDE, rex=INSIDE, sal=None, rexs=None, first=None, **keys):
    gear = {"matrices": [fire_blast()], "power_points": 9, "sprint": 8}
    attacker = who("Ada", RIFLE, sword(attacks=1), grenade(), at=ada, **gear)
    foes = [who("Rex", RIFLE, at=rex, sprint=8, **rexs or {})]
    foes += [who("Sal", at=sal)] if sal else []
    return started(attacker, foes, first, **({"map": drawn} if drawn else {}), **keys)


def chance(fight, shot="Ada shoot Rex"):
    return chances(fight.play(shot, *MISS))[-1]


@pytest.fixture(scope="module")
def usual():
    return chance(on(None))


@pytest.mark.parametrize(
    "attack", ["shoot Rex", "throw at Rex", "fight Rex with unarmed", "generate Fire Blast at Rex"]
)
def test_an_attack_on_someone_unseen_is_refused_naming_what_is_in_the_way(attack):
    assert on(hatch()).refused(f"Ada {attack}") == "Rex is not in sight: Hatch is in the way."


def test_anyway_waives_sight(usual):
    assert chance(on(hatch()), "Ada shoot Rex anyway") == usual


def test_a_door_is_a_half_action_and_the_next_one_is_judged_with_it_open():
    fight = on(hatch(), ada=AT_THE_DOOR)
    fight.play("Ada open Hatch then shoot Rex", *MISS)
    assert [event["segment"] for event in events(fight, "door") + events(fight, "shoot")] == [1, 2]
    fight = on(hatch(), ada=AT_THE_DOOR).play("Ada open Hatch then move to 7,0", "go")
    assert fight["Ada"].at == [7, 0]


def test_a_move_can_bring_a_door_within_reach():
    fight = on(hatch(), ada=[18, 0])
    assert "8 m away" in fight.refused("Ada open Hatch")
    assert events(fight.play("Ada move to 11,0 then open Hatch", "go"), "door")


def test_a_locked_door_refuses_and_is_found_locked_only_at_hand():
    assert on(hatch(state="locked"), ada=[12, 0]).refused("Ada open Hatch") == "Hatch is locked."
    fight = on(hatch(state="locked"), ada=[18, 0]).play("Ada move to 11,0 then open Hatch", "go")
    assert "Ada's action is dropped: Hatch is locked." in fight.text()


def test_the_legal_list_has_the_doors_in_reach():
    fight = on(hatch(), ada=AT_THE_DOOR).fight
    legal = fight.game.legal(fight.state, fight.state.fighters[0], NOBODY)
    [action] = [one for one in legal if "Hatch" in fight.line(one)]
    assert fight.read(fight.line(action))[1] == action


@pytest.mark.parametrize("deed", ["close Hatch", "move to 9,6"])
def test_a_shot_is_dropped_if_its_target_is_out_of_sight_when_its_segment_comes(deed):
    fight = on(hatch(state="open"), rex=[9, 0], first="5,1")
    fight.play("Ada shoot Rex", f"Rex {deed}", "go")
    assert "Ada's shot is dropped: Rex is not in sight" in fight.text()
    assert fight["Ada"].ammo["rifle"] == 30


def test_a_move_with_no_way_is_refused_or_dropped():
    assert "no way there" in on(hatch()).refused("Ada run to 5,3")
    fight = on(hatch(state="open"), rex=[9, 0], first="5,1")
    fight.play("Ada move to 5,3", "Rex close Hatch", "go")
    assert (fight["Ada"].at, len(events(fight, "hindered"))) == (OUTSIDE, 1)


def test_a_move_goes_round_a_wall():
    fight = on({"walls": WALLS}, ada=[11, 6], rex=[1, -7]).play("Ada move to 9,6", "go")
    x, y = fight["Ada"].at
    assert x < 10 and 3 < y < 4


def test_what_a_shot_goes_through_is_one_more_armor_met_first(usual):
    armored = {"armor": {"threshold": 2, "absorption": 0}}
    for drawn, word, penalty in ((hatch(armor=5), "through", -30), (port(armor=5), "", 0)):
        fight = on(drawn, rexs=armored).play(f"Ada shoot Rex {word}")
        assert fight.play("dice attack=1 damage=12", "go")["Rex"].damage == 12 - 5 - 2
        assert chances(fight) == [usual + penalty]


def test_a_window_stops_a_blow_and_a_grenade():
    fight = on(port(), ada=AT_THE_DOOR, rex=[9.5, 0]).play("Ada fight Rex with unarmed", "go")
    assert not fight.rolls("attack")
    fight = on(port(), ada=[40, 0], rex=[9.5, 0]).play("Ada throw at Rex", "dice attack=1", "go")
    assert (fight["Rex"].damage, events(fight, "blast")) == (0, [])
    assert "stopped on its way" in fight.text()


def test_a_spray_passes_over_whoever_has_got_out_of_sight():
    fight = on(hatch(state="open"), rex=[9, 0], sal=[9, 0.5], first="5,1,2")
    fight.play("Ada shoot Rex and Sal burst apart 0", "Rex move to 9,6", *MISS)
    assert (len(fight.rolls("attack")), len(events(fight, "hindered"))) == (1, 1)


def test_the_best_cover_counts_and_the_log_names_its_source(usual):
    fight = on(crates())
    assert chance(fight) == usual - 25
    assert "cover (Crates) -25" in fight.text()
    assert chance(on(crates(), rexs={"cover": 75})) == usual - 40
    assert chance(on(crates(), ada=[5, 15])) == usual


def test_a_zones_conditions_hold_for_attacks_on_whoever_is_in_it(usual):
    dark = zone(conditions=["dark"])
    assert chance(on(dark)) == chance(on(None), "Ada shoot Rex dark") < usual
    assert chance(on(dark), "Ada shoot Rex without dark") == usual
    assert chance(on(dark), "Rex shoot Ada") == usual


def test_a_shot_does_a_third_to_an_object_and_a_blow_all():
    fight = on(hatch(armor=2, durability=10), ada=AT_THE_DOOR)
    fight.play("Ada shoot Hatch", "dice attack=1 damage=12", "go")
    assert damage_to(fight, "Hatch") == 3
    assert "at Hatch (1 m" in fight.text()
    fight = on(hatch(armor=2, durability=10), ada=AT_THE_DOOR)
    fight.play("Ada draw sword then fight Hatch", "dice attack=1 damage=12", "go")
    assert "Hatch is destroyed." in fight.text()


def test_a_grenade_harms_the_object_that_it_is_thrown_at():
    fight = on(hatch(armor=0, durability=1), ada=[30, 0])
    fight.play("Ada throw at Hatch", "dice attack=1 damage=4", "go")
    assert (damage_to(fight, "Hatch"), fight["Rex"].damage) == (4, 0)


def test_an_attack_on_an_object_reads_back_as_itself():
    fight = on(hatch(armor=2, durability=10)).fight
    action = fight.read("Ada shoot Hatch burst then throw at Hatch")[1]
    assert fight.read(fight.line(action))[1] == action


@pytest.mark.parametrize(("gravity", "metres"), [("micro", 4), (0.5, 12), (0.9, 8)])
def test_gravity_changes_the_metres_in_a_segment(gravity, metres):
    fight = on(None, gravity=gravity).play("Ada move to 20,50", "go")
    assert fight["Ada"].at == [20, metres]


def test_gravity_changes_range_and_weighs_on_the_chance():
    assert "out of range" in on(None, ada=[90, 0]).refused("Ada throw at Rex")
    assert on(None, ada=[90, 0], gravity="micro").play("Ada throw at Rex").json()["declarations"]
    fight = on(None, gravity=1.4)
    chance(fight)
    assert "gravity -20" in fight.text()
