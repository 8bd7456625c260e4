"""What walls, doors, windows, obstacles and zones do to attacks and moves."""

import pytest

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from tests.games.eclipse_phase.arena import (
    KNIFE,
    MIND,
    RIFLE,
    STUNNER,
    arena,
    hit,
    missing,
    sources,
    turn,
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

FRAG = {"name": "frag", "kind": "grenade", "damage": "3d10", "ranges": [30, 40, 50, 60]}
SEEKER = FRAG | {"name": "seeker", "kind": "seeker"}
SPRAYER = {"name": "sprayer", "kind": "spray", "damage": "2d10", "ranges": [30, 40, 50, 60]}
ARSENAL = [RIFLE, KNIFE, FRAG, SEEKER, SPRAYER, MIND, STUNNER]
SHOT = "shoot Bo with rifle single"


def on(drawn, ada=OUTSIDE, bo=INSIDE, cy=None, bos=None, **setup):
    others = [] if cy is None else [{"at": cy}]
    attacker = {"at": ada, "weapons": ARSENAL}
    return arena(attacker, {"at": bo} | (bos or {}), *others, map=drawn, **setup)


def state_of(fight, name="Hatch"):
    battlefield = fight.fight.state.battlefield
    return battlefield.door_state(battlefield.terrain.feature_named(name))


@pytest.mark.parametrize(
    "attack",
    [SHOT, "strike Bo", "charge Bo", "throw frag at Bo", "psi Bo", "suppress Bo with rifle"],
)
def test_an_attack_on_someone_unseen_is_refused_naming_what_is_in_the_way(attack):
    assert on(hatch()).refused(attack) == "Bo is not in sight: Hatch is in the way."


def test_a_wall_with_no_name_is_called_a_wall():
    assert on(hatch(), bo=[5, 6]).refused(SHOT) == "Bo is not in sight: a wall is in the way."


def test_anyway_waives_sight_and_adds_no_armor():
    assert hit(on(hatch(armor=10)), f"{SHOT} anyway") == 16


def test_indirect_fire_needs_an_ally_who_sees_the_target():
    fight = on(hatch(), cy=[3, 3])
    assert "needs an ally" in fight.refused(f"{SHOT} indirect")
    assert missing(fight.play("Cy set side Firewall"), f"{SHOT} indirect") == 30


def test_a_spotter_guides_a_seeker_past_a_wall_but_not_a_grenade():
    for attack, damage in (("shoot Bo with seeker", 10), ("throw frag at Bo", 0)):
        fight = on(hatch(), cy=[1, 7]).play("Cy set side Firewall")
        assert hit(fight, f"{attack} indirect", attack=21) == damage


def test_a_shot_through_a_door_is_at_minus_30_and_meets_twice_its_armor():
    fight = on(hatch(armor=3), bos={"armor": "2/2"})
    assert hit(fight, f"{SHOT} through Hatch", attack=21) == 16 - 2 - 6
    assert sources(fight) == {"firing blind": -30}
    assert "through Hatch +6" in fight.text()


def test_a_shot_goes_only_through_one_thing_that_has_armor():
    assert "no material or armor" in on(hatch()).refused(f"{SHOT} through")
    fight = on(hatch(armor=3), bo=[-5, 0])
    assert "more than Hatch" in fight.refused(f"{SHOT} through")
    assert "Only a shot" in on(hatch(armor=3)).refused("shoot Bo with sprayer through")
    assert "not between" in on(hatch(armor=3), bo=[25, 0]).refused(f"{SHOT} through Hatch")


@pytest.mark.parametrize("word", ["", "through"])
def test_a_shot_at_someone_seen_through_a_window_meets_its_armor_at_no_penalty(word):
    fight = on(port(armor=3))
    assert hit(fight, f"{SHOT} {word}") == 10
    assert sources(fight) == {}


def test_a_window_stops_blows_and_cones_but_not_psi():
    fight = on(port(armor=3), ada=AT_THE_DOOR, bo=[9.5, 0])
    for attack in ("strike Bo", "grapple Bo", "shoot Bo with sprayer"):
        assert fight.refused(attack) == "Bo is out of reach behind Port."
    assert "no way there" in fight.refused("charge Bo")
    assert "out of reach" in fight.play("Bo damage 5").refused("aid Bo")
    assert hit(fight, "psi Bo") == 15


def test_an_obstacle_covers_from_one_side_and_the_log_names_it():
    fight = on(crates())
    assert missing(fight, SHOT) == 40
    assert sources(fight) == {"target's cover (Crates)": -20}
    assert missing(on(crates(), ada=[5, 15]), SHOT) == 60


def test_the_best_cover_counts_whether_stated_or_the_terrains():
    assert missing(on(crates(), bos={"cover": "major"}), SHOT) == 30
    assert missing(on(crates(), bos={"cover": "minor"}), SHOT) == 40


def test_an_attacker_who_would_have_cover_from_its_target_is_behind_cover():
    fight = on(crates(x=19))
    missing(fight, SHOT)
    assert sources(fight) == {"behind cover": -10}


def test_a_move_goes_round_a_wall_and_spends_that_length():
    fight = on({"walls": WALLS}, ada=[11, 6], bo=[1, -7]).play("move to 9,6")
    assert fight["Ada"].at == [9, 6]
    assert 10.2 <= 20 - fight["Ada"].movement_left <= 11.05  # touching the corner, or 0.3 m clear


def test_a_charge_counts_the_way_round():
    glass = {"windows": [{"name": "Pane", "from": [10, -12], "to": [10, 12]}]}
    assert "out of reach of a charge" in on(glass, ada=[12, 0], bo=[8, 0]).refused("charge Bo")
    fight = on(glass, ada=[12, 10], bo=[8, 8])
    missing(fight, "charge Bo")
    assert fight["Ada"].at[0] < 10


@pytest.mark.parametrize("move", ["move to 5,3", "move toward Bo", "sprint to 5,3"])
def test_a_move_with_no_way_is_refused_but_set_at_is_not(move):
    fight = on(hatch())
    assert "no way there" in fight.refused(move)
    assert "set at" in fight.refused("dice sprint=50", f"{move} anyway")
    assert fight.play("Ada set at 5,3")["Ada"].at == [5, 3]


def test_opening_a_door_is_the_quick_action():
    fight = on(hatch(), ada=AT_THE_DOOR).play("open Hatch")
    assert (state_of(fight), turn(fight)) == ("open", "Ada")
    assert "one quick action" in fight.refused("close Hatch")
    assert "Ada opens Hatch." in fight.text()
    missing(fight, SHOT)
    assert state_of(fight.play("undo", "undo")) == "closed"


def test_a_door_refuses_if_it_is_far_locked_or_as_wanted_already():
    assert on(hatch(state="locked")).refused("open Hatch").startswith("Hatch is 10 m away")
    fight = on(hatch(state="locked"), ada=[12, 0])
    assert fight.refused("open Hatch") == "Hatch is locked."
    assert fight.refused("close Hatch") == "Hatch is shut already."
    assert state_of(fight.play("set door Hatch closed", "open Hatch")) == "open"


def test_a_door_is_not_reached_through_a_wall_or_closed_on_someone():
    drawn = hatch() | {"walls": [*WALLS, [[10, 1], [14, 1]]]}
    assert on(drawn, ada=[10.5, 1.5]).refused("open Hatch") == "Hatch is behind a wall."
    assert "doorway" in on(hatch(state="open"), ada=AT_THE_DOOR, bo=[10, 0]).refused("close Hatch")


def test_the_legal_list_has_the_doors_in_reach():
    for place, listed in ((AT_THE_DOOR, ['open "Hatch"']), (OUTSIDE, [])):
        fight = on(hatch(), ada=place).fight
        legal = fight.game.legal(fight.state, fight.state.fighters[0], NOBODY)
        lines = [fight.game.written(fight.state, action) for action in legal]
        assert [line for line in lines if "Hatch" in line] == listed


def test_a_grenade_stops_at_a_window_and_its_blast_stays_on_that_side():
    fight = on(port(), bo=[9, 0], cy=[12, 0])
    fight.play("dice attack=50 damage=20", "throw frag at 5,0")
    assert (fight["Bo"].damage, fight["Cy"].damage) == (0, 16)


def test_a_wall_stops_a_knockback():
    fight = on(hatch(), ada=[12, 0], bo=AT_THE_DOOR)
    fight.play("dice attack=50 defense=98", "strike Bo knockback")
    assert 10 < fight["Bo"].at[0] < 10.3
    assert "knocked back 1 m" in fight.text()


def test_suppressive_fire_spares_whoever_the_terrain_hides_or_covers():
    for drawn in (hatch(), crates()):
        fight = on(drawn).play("suppress toward 0,0 with rifle", "Bo pass")
        assert not fight.rolls("attack")
    fight = on(hatch(state="open")).play("suppress toward 0,0 with rifle")
    assert missing(fight, "Bo pass")


def test_a_shot_does_a_third_of_its_damage_to_an_object_and_a_blow_all():
    fight = on(hatch(armor=4, durability=40), ada=AT_THE_DOOR)
    fight.play("dice attack=50 damage=10", "shoot Hatch with rifle single")
    assert damage_to(fight, "Hatch") == (16 - 4) // 3
    assert "Ada fires a shot at Hatch with the rifle." in fight.text()
    fight.play("undo", "dice attack=50 damage=10", "strike Hatch with knife")
    assert damage_to(fight, "Hatch") == 10 + 2 + 1 - 4
    assert "Hatch" not in fight.json()["order"]


def test_what_is_destroyed_stops_nothing_and_takes_no_second_shot():
    fight = on(hatch(armor=0, durability=5, state="locked"))
    fight.play("dice attack=50 damage=10", "shoot Hatch with rifle semi")
    assert "Hatch is destroyed." in fight.text()
    assert fight["Ada"].ammo["rifle"] == 29
    assert missing(fight, "Bo shoot Ada single") == 60


def test_a_grenade_harms_the_object_that_it_is_thrown_at():
    fight = on(hatch(armor=5, durability=40))
    fight.play("dice attack=50 damage=20", "throw frag at Hatch")
    assert (damage_to(fight, "Hatch"), fight["Bo"].damage) == (15, 0)


def test_only_a_weapon_that_can_reach_and_harm_an_object_attacks_it():
    assert "no material or durability" in on(hatch()).refused("shoot Hatch with rifle")
    fight = on(hatch(material="airlock door"))
    assert "no effect" in fight.refused("shoot Hatch with stunner")
    assert "10 m away" in fight.refused("strike Hatch")
    assert "no trick" in fight.refused("shoot Hatch with rifle disarm")
    assert "behind a wall" in fight.play("Ada set at -5,0").refused("shoot Hatch with rifle")


def test_a_zones_conditions_hold_for_attacks_on_whoever_is_in_it():
    fight = on(zone(conditions=["dark"]))
    assert missing(fight, SHOT) == 40
    assert missing(fight, "Bo shoot Ada single") == 60


@pytest.mark.parametrize(
    ("conditions", "words", "needed"),
    [([], "without dark", 60), ([], "dim", 50), (["dim"], "", 40), (["dark"], "", 40)],
)
def test_a_commands_word_beats_a_zones_and_a_zones_beats_the_fights(conditions, words, needed):
    fight = on(zone(conditions=["dark"]), conditions=conditions)
    assert missing(fight, f"{SHOT} {words}") == needed


def test_height_counts_in_range_and_reach():
    fight = on(crates(x=40), bos={"height": 20})
    assert missing(fight, SHOT) == 50
    fight.play("undo", "Ada set at 6,0")
    assert "melee reaches" in fight.refused("strike Bo")
    assert "out of reach of a charge" in fight.refused("charge Bo")
    assert missing(fight.play("Bo set height 1"), "strike Bo")


def test_a_shot_at_an_object_behind_a_window_meets_the_windows_armor_too():
    fight = on(port(armor=2) | crates(armor=0, durability=40))
    fight.play("dice attack=50 damage=10", "shoot Crates with rifle single")
    assert damage_to(fight, "Crates") == (16 - 4) // 3


def test_a_player_is_not_told_that_an_object_out_of_sight_is_destroyed():
    fight = on(hatch() | crates(durability=9)).play("set fog off")
    before = fight.fight.objections("shoot Crates with rifle", [0])
    fight.play("set feature Crates destroyed")
    with pytest.raises(Illegal) as refusal:
        fight.fight.objections("shoot Crates with rifle", [0])
    assert [refusal.value.cause] == before == ["Crates is behind Hatch."]


def test_a_fire_is_not_put_out_through_a_wall():
    fight = on(port())
    fight.fight.state.fighters[1].burning = 1
    assert fight.refused("extinguish Bo") == "Bo is out of reach behind Port."
