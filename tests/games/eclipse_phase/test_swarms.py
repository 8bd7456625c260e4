"""What a swarm takes from each kind of attack, in play, odds and simulation."""

import pytest

from rollunder.analysis.odds import odds_of
from rollunder.analysis.simulate import simulate
from rollunder.fight.dice.source import Manner
from tests.games.eclipse_phase.arena import RIFLE, arena, armed, unstarted

SWARM = {"morph": "Swarmanoid", "durability": None}


def against_a_swarm(weapon, swarm=None, **setup):
    return arena(armed(weapon), SWARM | (swarm or {}), **setup)


@pytest.mark.parametrize("attack", [50, 2, 11], ids=["plain", "excellent", "critical"])
@pytest.mark.parametrize("mode", ["single", "burst once", "auto"])
def test_a_bullet_does_one_point_and_no_damage_is_rolled(attack, mode):
    fight = against_a_swarm(RIFLE).play(f"dice attack={attack} defense=98", f"Ada shoot Bo {mode}")
    assert (fight["Bo"].damage, fight.rolls("damage")) == (1, [])


@pytest.mark.parametrize(
    "weapon", ["plasma rifle", "torch", "shredder", {"name": "Bertha", "like": "plasma rifle"}]
)
def test_plasma_rifles_fire_and_cones_do_one_die_and_no_wound(weapon):
    fight = against_a_swarm(weapon)
    fight.play("dice attack=10 defense=98 damage=10", "Ada shoot Bo once")
    assert (fight["Bo"].damage, fight["Bo"].wounds) == (10, 0)


def test_a_blast_that_reaches_it_does_one_die_of_its_own():
    fight = against_a_swarm("frag grenade")
    fight.play("dice attack=45 defense=98 damage=30,7", "Ada throw Bo range 5")
    assert fight["Bo"].damage == 7


@pytest.mark.parametrize(
    "grenade", ["plasmaburst grenade", {"name": "hellball", "like": "plasmaburst grenade"}]
)
def test_a_plasma_grenade_does_full_damage_and_no_wound(grenade):
    fight = against_a_swarm(grenade)
    fight.play("dice attack=45 defense=98 damage=12", "Ada throw Bo range 5")
    assert (fight["Bo"].damage, fight["Bo"].wounds) == (22, 0)


def test_emp_does_2d10_plus_5_and_minus_10_until_repaired():
    fight = against_a_swarm("EMP grenade", cy={})
    fight.play("dice attack=45 defense=98 damage=8", "Ada throw Bo catching Cy range 5")
    assert (fight["Bo"].damage, fight["Cy"].damage, fight["Cy"].effects) == (13, 0, [])
    fight.play("end", "Bo heal 13", "rest 1 day")
    assert fight["Bo"].effects == [{"name": "EMP", "modifier": -10, "rounds": None}]
    assert fight.play("dice hardware=1", "Ada repair Bo")["Bo"].effects == []


def test_burning_does_one_die_and_a_fall_one_point():
    fight = against_a_swarm(RIFLE).play("Bo fall 20", "Bo burn", "dice damage=9", "pass", "pass")
    assert (fight["Bo"].damage, fight["Bo"].wounds) == (10, 0)


def test_armor_on_a_swarms_sheet_is_said_not_to_count():
    fight = against_a_swarm(RIFLE, {"armor": "6/6"})
    fight.play("dice attack=50 defense=98", "Ada shoot Bo")
    assert fight["Bo"].damage == 1
    assert "the rule for swarms ignores armor" in fight.text()


def test_the_referees_damage_is_taken_in_full_without_wounds():
    fight = unstarted({}, SWARM).play("Bo damage 20")
    assert (fight["Bo"].damage, fight["Bo"].wounds) == (20, 0)


def test_the_odds_of_two_bursts_are_of_two_points_at_most():
    fight = against_a_swarm(RIFLE).fight
    state, action = fight.read("Ada shoot Bo burst")
    odds = odds_of(fight.game, state, action).as_json()["targets"]["Bo"]
    assert (float(odds["out"]), sorted(map(int, odds["damage"]))) == (0, [0, 1, 2])


def test_a_simulated_rifle_needs_a_hit_for_each_point_of_durability():
    sitting_duck = {"tactics": {"order": "pass"}}
    fight = arena({"tactics": {"order": "shoot single"}}, SWARM | sitting_duck).fight
    assert simulate(fight.snapshot(), 5, seed=1).as_json()["mean_rounds"] >= 30


def test_tactics_choose_fire_over_a_heavier_gun_against_a_swarm_only():
    for foe, chosen in ((SWARM, "torch"), ({"morph": "synthmorph"}, "machine gun")):
        fight = arena(armed("machine gun", "torch"), foe, distance=5)
        fight.fight.manner = Manner(typed=False)
        assert f"with the {chosen}" in fight.play("auto").text()


@pytest.mark.parametrize(
    ("name", "durability", "threshold", "armor", "speed"),
    [
        ("Automech", 30, 6, [4, 4], 1),
        ("Creepy", 25, 5, [2, 2], 1),
        ("Dr. Bot", 40, 8, [0, 0], 1),
        ("Dwarf", 150, 30, [16, 12], 1),
        ("Gnat", 25, 5, [2, 2], 1),
        ("Guardian angel", 40, 8, [14, 12], 2),
        ("Saucer", 25, 5, [2, 2], 1),
        ("Servitor", 30, 6, [4, 4], 1),
        ("Speck", 5, 1, [0, 0], 1),
    ],
)
def test_the_books_robots_are_stock_fighters(name, durability, threshold, armor, speed):
    bot = unstarted({}, {"stock": name, "durability": None})["Bo"]
    figures = bot.durability, bot.wound_threshold, list(bot.armor.values()), bot.speed
    assert figures == (durability, threshold, armor, speed)


@pytest.mark.parametrize(
    ("swarm", "target", "taken"),
    [
        ("disassemblers", {"armor": "2/2"}, 3),
        ("saboteurs", {"armor": "16/16", "morph": "synthmorph"}, 5),
        ("guardians", SWARM, 5),
        ("injectors", {"armor": "6/6"}, 1),
    ],
)
def test_a_hostile_swarm_has_durability_50_and_does_the_books_damage(swarm, target, taken):
    fight = arena({"stock": swarm, "durability": None, "weapons": None, "initiative": 90}, target)
    damage = "" if swarm == "injectors" else "damage=9"
    fight.play(f"dice attack=50 defense=98 {damage}", f"Ada strike Bo with {swarm}")
    assert (fight["Ada"].durability, fight["Bo"].damage) == (50, taken)
