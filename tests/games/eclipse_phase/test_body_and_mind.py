"""Psi, stress, drugs, implants, traits and healing."""

import pytest

from rollunder.games.eclipse_phase.game import GAME
from tests.games.eclipse_phase.arena import (
    MIND,
    RIFLE,
    arena,
    armed,
    dodging,
    hit,
    missing,
    needed,
    passes,
    sources,
    unstarted,
)

ASYNC = {"sleights": ["Psychic Stab"], "skills": {"psi assault": 57}, "aptitudes": {"wil": 25}}


def stabbed(attack, victim=None):
    fight = arena(ASYNC, victim or {"morph": "pod", "durability": 35, "aptitudes": {"wil": 16}})
    return fight.play(f"dice attack=70,{attack} defense=98,64 damage=7 strain=5", "Ada psi Bo")


def test_the_books_psychic_stab_follows_a_touch_and_costs_strain():
    fight = stabbed(32)
    assert (needed(fight, at=0), needed(fight), needed(fight, "defense")) == (80, 57, 62)
    assert (fight["Bo"].damage, fight["Bo"].wounds, fight["Ada"].damage) == (10, 1, 3)


def test_a_critical_doubles_a_stab_and_psi_shield_is_armor_against_it():
    assert stabbed(44)["Bo"].damage == 20
    assert stabbed(32, {"sleights": ["psi shield"], "aptitudes": {"wil": 16}})["Bo"].damage == 6


def test_a_stab_has_the_5_but_not_the_10():
    fight = arena(ASYNC).play("dice attack=70,1 defense=98,98 damage=7 strain=1", "Ada psi Bo +20")
    assert fight["Bo"].damage == 15


def test_if_the_touch_misses_the_sleight_is_not_used():
    assert arena(ASYNC).play("dice attack=90", "Ada psi Bo")["Ada"].damage == 0


def test_a_close_sleight_is_minus_10_a_metre_beyond_5_and_strains_even_on_a_miss():
    fight = arena(armed(MIND | {"sleight_range": "close", "strain": 2}, armor=10))
    fight.play("dice attack=99 strain=3", "Ada psi Bo range 7")
    assert (needed(fight), fight["Ada"].damage) == (40, 4)


def test_each_sustained_sleight_is_minus_10_until_released():
    fight = arena({"sleights": [{"name": "Downtime", "sustained": True}]})
    assert missing(fight.play("dice strain=1", "Ada sleight", "pass"), "Ada shoot Bo") == 50
    assert missing(fight.play("Ada release Downtime", "pass"), "Ada shoot Bo") == 60


def test_each_trauma_is_minus_10_and_a_failed_test_loses_the_next_action():
    fight = arena().play("Bo stress 5", "dice trauma=25,26", "Bo stress 13")
    assert (fight["Bo"].stress, fight["Bo"].traumas, needed(fight, "trauma")) == (18, 2, 25)
    assert (passes(fight, 2), missing(fight, "Bo shoot Ada")) == ("AA", 40)


def test_at_lucidity_a_fighter_is_catatonic_and_at_twice_that_insane():
    fight = arena().play("Bo stress 30")
    assert (fight["Bo"].status, "insanity" in fight.text()) == ("out", False)
    assert "insanity" in fight.play("Bo stress 30").text()


def test_an_aptitude_change_moves_its_skills_and_is_named_as_their_source():
    fight = arena({}, {"implants": ["Reflex Boosters"], "initiative_modifier": -20})
    assert (fight["Bo"].initiative_stat, fight["Bo"].speed, fight["Bo"].skills["fray"]) == (
        80,
        2,
        50,
    )
    assert dodging(fight, "Ada shoot Bo") == 25
    assert sources(fight, "defense") == {"Reflex Boosters": 5}


def test_an_implant_that_the_totals_include_is_not_added_again():
    ada = unstarted({"implants": [{"name": "reflex boosters", "included": True}]})["Ada"]
    assert (ada.speed, ada.skills["fray"]) == (1, 40)


def test_speed_stops_at_4_an_aptitude_at_40_and_ignored_wounds_at_3():
    implants = ["Neurachem 2", "Reflex Boosters", "Medichines", "Endocrine Control"]
    ada = {"speed": 2, "aptitudes": {"ref": 35}, "implants": implants, "wounds": 5}
    fight = arena(ada | {"traits": ["Pain Tolerance 2"]})
    assert (fight["Ada"].speed, fight["Ada"].aptitudes["ref"]) == (4, 40)
    assert missing(fight, "Ada shoot Bo") == 40


@pytest.mark.parametrize(
    ("changes", "target"),
    [
        ({"drugs": ["Grin"], "traits": ["High Pain Threshold"]}, 50),
        ({"drugs": ["MRDR"], "traits": ["High Pain Threshold"]}, 50),
        ({"traits": ["Low Pain Tolerance"]}, 0),
        ({"drugs": ["Phlo"]}, 35),
        ({"implants": ["Adrenal Boost"]}, 30),
    ],
)
def test_what_three_wounds_come_to(changes, target):
    assert missing(arena({"wounds": 3} | changes), "Ada shoot Bo") == target


@pytest.mark.parametrize(
    ("boost", "figures"),
    [
        ("Hardened Skeleton", (35, 7, 150)),
        ("Structural Enhancement", (40, 8, 150)),
        ("Tough 3", (45, 9, 150)),
        ("Frail 2", (20, 4, 150)),
        ("Mental Speed", (30, 6, 180)),
        ("Predictive Boost", (30, 6, 160)),
        ("Klar", (30, 6, 160)),
    ],
)
def test_boosts_change_durability_and_initiative(boost, figures):
    ada = arena({"durability": 30, "implants": [boost]})["Ada"]
    assert (ada.durability, ada.wound_threshold, ada.initiative) == figures


def test_pneumatic_limbs_add_a_d10_unarmed_and_psi_defense_helps_against_psi():
    ada = {"implants": ["Pneumatic Limbs", "Muscle Augmentation"]}
    assert hit(arena(ada), "Ada strike Bo", damage=18) == 20
    assert dodging(arena(armed(MIND), {"traits": ["Psi Defense 2"]}), "Ada psi Bo") == 50


def test_an_unknown_implant_is_refused_with_the_nearest_name():
    with pytest.raises(Exception, match="Mental Speed"):
        unstarted({"implants": ["mentl speed"]})


def test_an_adrenal_boost_works_while_triggered():
    fight = arena({"implants": ["Adrenal Boost"], "wounds": 1}).play("Ada trigger")
    assert (missing(fight, "Ada shoot Bo"), fight["Ada"].initiative) == (60, 170)
    assert fight.play("Ada trigger adrenal boost off")["Ada"].initiative == 150


def test_kick_sets_in_after_3_rounds_and_wears_off_after_2_hours():
    fight = arena().play("pass", "Bo take kick")
    assert (passes(fight, 5), fight["Bo"].speed) == ("BABAB", 1)
    assert fight.play("pass")["Bo"].speed == 2
    assert fight.play("end", "rest 119 minutes")["Bo"].speed == 2
    assert fight.play("rest 1 minute")["Bo"].speed == 1


def test_a_fighter_can_go_out_when_mrdr_wears_off():
    fight = unstarted({"drugs": ["MRDR"], "damage": 105})
    assert (fight["Ada"].status, fight.play("rest 1 hour")["Ada"].status) == ("up", "out")


def test_an_effect_laid_before_the_fight_runs_out_with_time():
    fight = unstarted().play("Ada effect dizzy -10 for 3 rounds", "rest 2 rounds")
    assert fight["Ada"].effects
    assert fight.play("rest 1 round")["Ada"].effects == []


@pytest.mark.parametrize(
    ("body", "per_die", "per_wound"),
    [
        ({"healing": "none"}, 24, 168),
        ({}, 12, 72),
        ({"healing": "nanobandage"}, 2, 24),
        ({"implants": ["medichines"], "morph": "synthmorph"}, 1, 12),
    ],
)
def test_all_damage_heals_before_any_wound_at_the_bodys_rate(body, per_die, per_wound):
    fight = unstarted(body | {"damage": 12, "wounds": 2})
    fight.play("dice healing=9,9", f"rest {2 * per_die + per_wound - 1} hours")
    assert (fight["Ada"].damage, fight["Ada"].wounds) == (0, 2)
    assert fight.play("rest 1 hour")["Ada"].wounds == 1


def test_poor_conditions_double_the_time_and_harsh_ones_triple_it_and_heal_no_wound():
    hurt = {"damage": 9, "wounds": 1}
    fight = unstarted(hurt, hurt).play("Ada care poor", "Bo care harsh")
    fight.play("dice healing=9", "rest 35 hours", "dice healing=9", "rest 9 weeks")
    assert (fight["Ada"].wounds, fight["Bo"].damage, fight["Bo"].wounds) == (0, 0, 1)


def test_a_nanobandage_speeds_healing():
    fight = unstarted({"damage": 9}).play("Ada bandage", "dice healing=4", "rest 2 hours")
    assert fight["Ada"].damage == 5


def test_a_synthmorph_does_not_heal_but_is_repaired_at_minus_10_a_wound():
    synth = {"morph": "synthmorph", "damage": 25, "wounds": 2}
    fight = unstarted({"skills": {"hardware: robotics": 70}}, synth).play("rest 9 weeks")
    assert fight["Bo"].damage == 25
    fight.play("dice hardware=50", "Ada repair Bo")
    assert (needed(fight, "hardware"), fight["Bo"].damage, fight["Bo"].wounds) == (50, 0, 0)
    assert "22 hours" in fight.text()


def test_first_aid_helps_once_an_injury_within_a_day_and_surgery_after_that():
    fight = unstarted({"skills": {"medicine": 50}}, {"damage": 30, "wounds": 3, "healing": "none"})
    fight.play("dice medicine=50 healing=6", "Ada aid Bo")
    assert "once an injury" in fight.refused("Ada aid Bo")
    fight.play("dice medicine=50 healing=4", "Ada surgery on Bo")
    assert (fight["Bo"].damage, fight["Bo"].wounds) == (20, 1)
    fight.play("Bo damage 1", "dice healing=1", "rest 25 hours")
    assert "24 hours" in fight.refused("Ada aid Bo")


def test_spray_armor_wears_off_and_restocking_renews_gear():
    fight = unstarted(armed(RIFLE | {"loaded": 1}, armor=["spray armor"], moxie=2, moxie_spent=2))
    assert fight.play("rest 13 hours")["Ada"].armor == {"energy": 1, "kinetic": 1}
    ada = fight.play("Ada restock", "Ada refresh")["Ada"]
    assert (ada.armor["energy"], ada.ammo, ada.moxie) == (2, {"rifle": 30}, 2)


def test_injuries_spent_rounds_worn_armor_and_drugs_carry_over():
    fight = arena({}, {"armor": ["ablative patches"], "moxie": 2, "drugs": ["kick"]}, {})
    hit(fight.play("Bo moxie first", "dice attack=99", "Bo shoot Ada"), "Ada shoot Bo", damage=20)
    sheet = GAME.carry_over(fight.fight.state, fight["Bo"].raw)
    bo = unstarted({}, sheet)["Bo"]
    assert (bo.damage, bo.wounds, bo.ammo, bo.moxie) == (24, 1, {"rifle": 29}, 1)
    assert (bo.armor["energy"], bo.speed) == (3, 2)


def test_resleeving_keeps_the_mind_and_the_gear_and_changes_the_body():
    ego = {"morph": "Fury", "durability": None, "armor": ["armor vest"], "stress": 4}
    fight = arena(ego | {"damage": 10}).play("Ada damage 90", "Ada resleeve into Synth")
    ada = fight["Ada"]
    assert (ada.status, ada.damage, ada.wounds, ada.durability, ada.speed) == ("up", 0, 0, 40, 1)
    assert (ada.armor["energy"], ada.stress, ada.ammo) == (12, 4, {"rifle": 30})


def test_changing_a_sheet_keeps_what_has_happened():
    fight = arena().play("Ada set ammo 7", "Ada set wounds 1", "Ada set rifle damage 3d10")
    assert (fight["Ada"].ammo, hit(fight, "Ada shoot Bo", damage=30)) == ({"rifle": 7}, 30)
    assert sources(fight) == {"wound": -10}
