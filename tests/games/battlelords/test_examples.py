"""The worked examples of the combat summary, with its own figures."""

from pathlib import Path

import pytest

from tests.games.battlelords.kit import (
    before_start,
    chances,
    events,
    fire_blast,
    grenade,
    gun,
    idle,
    segments,
    slow_sword,
    started,
    sword,
    who,
)
from tests.support import encounter, table

SHOWDOWN = (Path(__file__).parents[2] / "data" / "showdown.script").read_text(encoding="utf-8")


def test_showdown_script_gives_what_its_comments_say():
    fight = table("showdown").play(SHOWDOWN)
    assert (chances(fight), segments(fight)) == ([42, 62], [1, 2])
    assert fight["Fredd"].body_points == 13
    assert fight["Fredd"].armor == {"threshold": 3, "absorption": 0, "integrity": None}
    assert fight["Fredd"].injuries == ["Throat wound"]
    assert fight["Fredd"].at == [2, 0]
    assert fight["Henry"].ammo == {"M-20 Blaster": 8, "grenade": 2}
    assert (fight.json()["round"], fight.json()["turn"]) == (1, None)


def test_without_a_map_the_showdown_stays_at_its_distance():
    sheets = [
        {key: value for key, value in side[0].items() if key != "at"}
        for side in encounter("showdown").sides.values()
    ]
    fight = before_start(*sheets, conditions=["dark"]).play(SHOWDOWN)
    assert chances(fight) == [42, 42]
    assert fight["Fredd"].body_points == 13


def test_pulse_cannon_at_bracket_3_on_a_python_in_the_dark_is_42():
    blaster = gun(accuracy=[60, 40, 20], rof=1, skill="pulse cannon")
    henry = who("Henry", blaster, dexterity=82, skills={"pulse cannon": 5})
    fight = started(henry, who("Fredd", race="Python"))
    fight.play("Henry shoot Fredd range 16 dark", "dice attack=43", "go")
    (roll,) = fight.rolls("attack")
    assert [part["value"] for part in roll["modifiers"]] == [20, 20, 2, 20, -20]
    assert roll["target"] == 42


def test_a_burst_of_7_over_two_pythons_2_m_apart_is_84_with_a_d3_and_64_with_a_d2():
    gus = who("Gus", gun(accuracy=[70, 60, 50, 40], rof=7), dexterity=52, skills={"rifle": 6})
    lizards = [who("Rex", race="Python", at=[30, 0]), who("Sal", race="Python", at=[30, 2])]
    fight = started(gus | {"at": [0, 0]}, lizards).play("Gus shoot Rex and Sal burst")
    assert "d3" in fight.refused("dice attack=84 hits=4", "go")
    assert "d2" in fight.refused("dice attack=85,64 hits=3", "go")
    fight.play("dice attack=84,64 hits=3,2 damage=1,1,1,2,2", "go")
    assert chances(fight) == [84, 64]
    assert (fight["Rex"].damage, fight["Sal"].damage, fight["Gus"].ammo["rifle"]) == (3, 4, 23)


@pytest.mark.parametrize(
    ("declaration", "when", "fired"),
    [
        ("shoot Bo", [1], 1),
        ("shoot Bo burst", [1], 4),
        ("shoot Bo burst then shoot Bo burst", [1, 2], 8),
        ("shoot Bo auto", [1, 2, 3], 12),
    ],
)
def test_bursts_go_off_in_segments_1_and_2_and_full_auto_in_all_three(declaration, when, fired):
    fight = started(who("Al", gun(rof=4)), who("Bo"))
    fight.play(f"Al {declaration}", "dice attack=" + ",".join(["99"] * len(when)), "go")
    assert segments(fight) == when
    assert fight["Al"].ammo["rifle"] == 30 - fired


def test_rof_4_rolls_a_d4_for_the_rounds_that_strike():
    fight = started(who("Al", gun(rof=4, damage=1)), who("Bo")).play("Al shoot Bo burst")
    assert "d4" in fight.refused("dice attack=5 hits=5", "go")
    assert fight.play("dice attack=5 hits=4", "go")["Bo"].damage == 4


@pytest.mark.parametrize(("face", "rounds"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_rof_3_reads_a_d6_in_pairs(face, rounds):
    fight = started(who("Al", gun(rof=3, damage=1)), who("Bo"))
    fight.play("Al shoot Bo burst", f"dice attack=5 hits=d6:{face}", "go")
    assert fight["Bo"].damage == rounds


def test_1_point_off_the_last_4_of_18_is_a_critical():
    fredd = who("Fredd", body_points=18, damage=14)
    fight = started(who("Henry", gun(kind="laser")), fredd)
    fight.play("Henry shoot Fredd", "dice attack=5 damage=1 critical=9", "go")
    assert (fight["Fredd"].body_points, fight["Fredd"].injuries) == (3, ["Deep wound"])


def test_a_grenade_at_78_that_rolls_98_and_6_lands_4_m_behind_for_6_fragments():
    henry = who("Henry", grenade(), at=[0, 0], skills={"throwing": 2}, dexterity=82)
    fight = started(henry, who("Fredd", race="Python", at=[10, 0]))
    fight.play("Henry throw grenade at Fredd", "dice attack=98 scatter=6 damage=1,1,1,1,1,1", "go")
    assert chances(fight) == [78]
    assert "4 m directly behind Fredd, at 14,0" in fight.text()
    assert "6 fragments and no concussion" in fight.text()
    assert fight["Fredd"].damage == 6


@pytest.mark.parametrize(
    ("race", "level", "rof", "attacks"), [("Eridani", 8, "1/4", 1), ("Human", 3, 2, 3)]
)
def test_skill_and_eridani_blood_raise_attacks_a_round(race, level, rof, attacks):
    fighter = who("Ed", slow_sword(rof=rof), race=race, skills={"sword": level})
    fight, misses = started(fighter, who("Bo")), ",".join(["100"] * attacks)
    fight.play("Ed fight Bo", f"dice attack={misses}", "go")
    fight.play(f"dice initiative=1,2 attack={misses}", "Ed fight Bo", "go")
    assert len(fight.rolls("attack")) == 2 * attacks


def test_parry_parry_strike_strike_parries_in_1_and_2_and_strikes_twice_in_3():
    fight = started(who("Al", sword()), who("Bo", sword()))
    fight.play("Bo fight Al parry parry strike strike", "Al fight Bo")
    fight.play("dice attack=99,99,99,99,99,99", "go")
    made = [(roll["who"], roll["segment"], roll["target"]) for roll in fight.rolls("attack")]
    assert made == [("Al", 1, 45), ("Al", 2, 45), *[("Al", 3, 60)] * 2, *[("Bo", 3, 60)] * 2]


def test_a_1_second_matrix_on_5_lands_before_a_2_second_one_on_3():
    pain = {"name": "Pain", "seconds": 2, "cost": 1, "penalty": -30}
    ernie = who("Ernie", body_points=5, matrices=[pain], power_points=5)
    fight = started(ernie, who("Henry", matrices=[fire_blast()], power_points=6), "3,5")
    fight.play("Henry generate Fire Blast at Ernie", "Ernie generate Pain at Henry")
    fight.play("dice damage=20", "go")
    assert segments(fight, "damage") == [2]
    assert (fight["Ernie"].status, fight["Henry"].effects) == ("dead", [])


def test_a_sword_that_only_damages_armor_in_segment_1_breaks_a_faster_matrix():
    armor = {"threshold": 2, "absorption": 10}
    henry = who("Henry", matrices=[fire_blast()], power_points=6, armor=armor, at=[0, 0])
    fight = started(henry, who("Fredd", sword(), at=[1, 0]), "3,7")
    fight.play("Fredd fight Henry", "Henry generate Fire Blast at Fredd")
    assert "within reach" in events(fight, "warning")[0]["text"]
    fight.play("dice attack=10,99,99,99 damage=6", "go")
    assert [event["segment"] for event in events(fight, "broken")] == [1]
    assert (fight["Henry"].damage, fight["Henry"].power_points, fight["Fredd"].damage) == (0, 4, 0)


@pytest.mark.parametrize(
    ("left", "status", "revivable"),
    [(-14, "out", None), (-15, "dead", True), (-45, "dead", True), (-46, "dead", False),
     (-52, "dead", False)],
)  # fmt: skip
def test_constitution_116_dies_at_minus_15_and_is_revivable_to_minus_45(left, status, revivable):
    fight = started(who("Al"), who("Fredd", constitution=116, body_points=18))
    fight.play("dice critical=9" if status == "out" else "", f"Fredd damage {18 - left}")
    assert (fight["Fredd"].status, fight["Fredd"].revivable) == (status, revivable)


def throat_wound():
    fight = started([who("Henry", body_points=5), who("Ernie")], who("Fredd"))
    return fight.play("dice critical=1", "Henry damage 2")


def test_a_throat_wound_suffocates_after_20_rounds_without_aid():
    fight = idle(throat_wound().play("go"), 18)
    assert fight["Henry"].status == "up"
    assert (idle(fight, 1)["Henry"].status, fight["Henry"].revivable) == ("dead", True)


def test_with_aid_a_throat_wound_heals_1_point_in_8_full_days():
    fight = throat_wound().play("Ernie aid Henry", "go", "end", "rest 7 days")
    assert (fight["Henry"].status, fight["Henry"].body_points) == ("up", 3)
    assert fight.play("rest 1 day")["Henry"].body_points == 4


def fracture():
    fight = started(who("Henry", body_points=5), who("Fredd"))
    return fight.play("dice critical=2", "Henry damage 2", "end")


def test_a_fracture_that_cost_2_of_5_leaves_60_percent_and_mends_2_percent_a_day():
    fight = fracture()
    seen = [(fight["Henry"].fitness, fight["Henry"].body_points)]
    for days in (1, 8, 1, 10):
        fight.play(f"rest {days} days")
        seen.append((fight["Henry"].fitness, fight["Henry"].body_points))
    assert seen == [(60, 3), (62, 3), (78, 3), (80, 4), (100, 5)]
    assert fight["Henry"].injuries == []


def test_a_bri_heals_the_fracture_in_minutes_but_fitness_takes_2_days():
    fight = fracture().play("Henry bri", "rest 2 minutes")
    assert fight["Henry"].body_points == 3
    henry = fight.play("rest 1 minute")["Henry"]
    assert (henry.body_points, henry.injuries, henry.fitness) == (5, [], 60)
    assert fight.play("rest 1 day")["Henry"].fitness == 80
    assert fight.play("rest 1 day")["Henry"].fitness == 100
