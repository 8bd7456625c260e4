"""The other value of each option. The tests of the quick rules cover the first."""

import pytest

from tests.games.eclipse_phase.arena import (
    KNIFE,
    LASER,
    MIND,
    STUNNER,
    arena,
    armed,
    dodging,
    hit,
    missing,
    needed,
    passes,
    sources,
    turn,
    unstarted,
)

EACH_ROUND = {"initiative": "each-round"}
STRICT = {"strict_tricks": "on"}


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("initiative", ["once", "each-round", "each-round"]),
        ("initiative_die", ["d100", "d100", "d10"]),
        ("margin", ["under", "under", "roll"]),
        ("opposed", ["higher-margin", "higher-roll", "higher-roll"]),
        ("modifier_cap", ["none", 60, 60]),
        ("critical_failure", ["99", "doubles", "doubles"]),
        ("wounds", ["single", "multiple", "multiple"]),
        ("wound_effects", [False, True, True]),
        ("full_defense", ["round", "action", "action"]),
        ("full_aim", ["last", "next-slot", "next-slot"]),
        ("suppression", ["round", "action", "action"]),
        ("shock", ["simple", "book", "book"]),
        ("switch_target", [0, -20, -20]),
        ("strict_tricks", [False, True, True]),
        ("full_auto", ["1d10+10", "1d10+10", "3d10"]),
        ("moxie", ["all", "all", "negative"]),
    ],
)
def test_each_preset_has_its_value_and_any_one_can_be_overruled(option, values):
    def chosen(rules):
        return unstarted(rules=rules).fight.state.rules.chosen[option]

    assert [chosen(preset) for preset in ("quick", "book", "revised")] == values
    assert chosen({"preset": "revised", option: values[0]}) == values[0]


def three():
    fight = unstarted(*({"initiative": stat} for stat in (80, 110, 60)), rules=EACH_ROUND)
    return fight.play("dice initiative=38,24,76", "start")


def test_the_books_order_example():
    fight = three()
    assert [fight[name].initiative for name in ("Ada", "Bo", "Cy")] == [118, 134, 136]


def test_wounds_reorder_those_who_have_not_acted():
    fight = three().play("Bo damage 21", "Bo damage 21")
    assert (fight["Bo"].initiative, passes(fight, 2), turn(fight)) == (114, "CA", "Bo")


def test_a_wound_never_gives_a_second_slot():
    fight = three().play("pass", "Cy damage 21", "Cy damage 21", "pass")
    assert fight.play("dice initiative=1,2,3", "Ada pass")["Cy"].initiative == 60 + 3 - 20


def test_each_round_only_those_standing_roll_and_a_double_goes_first():
    fight = three().play("Cy damage 500", "pass", "dice initiative=11,98", "pass")
    assert (fight.json()["order"], turn(fight)) == (["Ada", "Bo"], "Ada")


def test_one_who_comes_round_after_a_reroll_rolls_initiative():
    fight = three().play("Cy damage 100", "pass", "dice initiative=1,2", "pass")
    assert fight.play("dice initiative=5", "Cy heal 9").json()["order"] == ["Bo", "Ada", "Cy"]


def test_with_a_d10_the_stat_modifiers_and_wounds_count_a_tenth():
    ada = {"aptitudes": {"int": 15, "ref": 20}, "initiative_modifier": 30, "wounds": 1}
    fight = unstarted(ada, {"aptitudes": {"ref": 16}}, rules=EACH_ROUND | {"initiative_die": "d10"})
    fight.play("dice initiative=10,1", "start")
    assert (fight["Ada"].initiative_stat, fight["Bo"].initiative_stat) == (7, 7)
    assert fight["Ada"].initiative == 7 + 3 - 1 + 10


def test_the_books_derived_figures():
    ada = unstarted({"aptitudes": {"int": 15, "ref": 20, "wil": 16}, "durability": 30})["Ada"]
    assert (ada.initiative_stat, ada.wound_threshold, ada.death_rating) == (70, 6, 45)
    assert (ada.lucidity, ada.trauma_threshold, ada.insanity_rating) == (32, 7, 64)


@pytest.mark.parametrize(("roll", "bonus"), [(1, 0), (30, 5), (60, 10)])
def test_the_margin_can_be_the_roll_itself(roll, bonus):
    assert hit(arena(rules={"margin": "roll"}), "Ada shoot Bo", roll) == 16 + bonus


@pytest.mark.parametrize(
    ("attack", "defense", "hits"), [(45, 39, 1), (54, 44, 0), (44, 54, 1), (45, 45, 0)]
)
def test_a_critical_or_else_the_higher_roll_wins(attack, defense, hits):
    fight = arena({}, {"skills": {"fray": 54}}, rules={"opposed": "higher-roll"})
    fight.play(f"dice attack={attack} defense={defense}{' damage=2' * hits}", "Ada strike Bo -3")
    assert fight["Bo"].damage == 3 * hits


@pytest.mark.parametrize(("words", "target", "cap"), [("unseen", 0, 20), ("+90", 120, -10)])
def test_the_cap_holds_the_modifiers_and_shows_as_one_more(words, target, cap):
    fight = arena({"wounds": 2}, rules={"modifier_cap": 60})
    assert missing(fight, f"Ada shoot Bo {words}") == target
    assert sources(fight)["modifier cap"] == cap


def test_every_failed_double_can_be_a_critical_failure():
    fight = arena(rules={"critical_failure": "doubles"}).play("dice attack=77", "Ada shoot Bo")
    assert "critical failure" in fight.text()


@pytest.mark.parametrize(("damage", "wounds"), [(19, 0), (20, 1), (61, 3)])
def test_each_multiple_of_the_threshold_can_be_a_wound(damage, wounds):
    assert arena(rules={"wounds": "multiple"}).play(f"Bo damage {damage}")["Bo"].wounds == wounds


def test_a_wound_knocks_down_and_two_knock_out_until_woken():
    fight = arena({}, {}, {}, rules={"wounds": "multiple", "wound_effects": True})
    fight.play("dice knockdown=36", "Bo damage 20")
    assert (needed(fight, "knockdown"), fight["Bo"].prone, fight["Bo"].status) == (35, True, "up")
    fight.play("dice knockdown=25 knockout=26", "Cy damage 40")
    assert (fight["Cy"].prone, fight["Cy"].status) == (False, "out")
    assert fight.play("pass", "Bo wake Cy")["Cy"].status == "up"


def test_a_wounded_biomorph_past_its_durability_bleeds_until_treated():
    fight = arena({}, {}, {"morph": "synthmorph"}, {}, rules={"wound_effects": True})
    fight.play("Bo damage 110", "Cy damage 110", "pass", "pass")
    assert (fight["Bo"].damage, fight["Cy"].damage) == (111, 110)
    fight.play("Bo damage 21", "dice medicine=1 healing=1", "Ada aid Bo", "pass")
    assert (fight["Bo"].damage, fight["Bo"].wounds) == (131, 1)


def test_a_synthmorph_ignores_one_wound_only_with_wound_effects():
    synth = {"morph": "synthmorph", "wounds": 2}
    assert missing(arena(synth, rules={"wound_effects": True}), "Ada shoot Bo") == 50
    assert missing(arena(synth), "Ada shoot Bo") == 40


def test_full_defense_as_an_action_helps_a_block_until_the_next_slot():
    fight = arena(armed(KNIFE, speed=2), {"speed": 2}, rules={"full_defense": "action"})
    assert "not Bo's turn" in fight.refused("Bo defend")
    assert "Only Freerunning" in fight.refused("Ada defend with climbing")
    assert dodging(fight.play("Ada defend"), "Bo strike Ada") == 90
    assert dodging(fight.play("Ada pass"), "Bo strike Ada") == 60


@pytest.mark.parametrize(("words", "target"), [("", 30), ("against psi", 60)])
def test_full_defense_against_psi_is_a_separate_action(words, target):
    fight = arena({}, armed(MIND), rules={"full_defense": "action"}).play(f"Ada defend {words}")
    assert dodging(fight, "Bo psi Ada") == target


@pytest.mark.parametrize(("target", "needs"), [("Bo", 90), ("Cy", 60)])
def test_full_aim_as_an_action_helps_the_next_slot_at_the_target_named(target, needs):
    fight = arena({"speed": 3}, {}, {}, rules={"full_aim": "next-slot"})
    assert "Name the target" in fight.refused("Ada full-aim")
    assert missing(fight.play("Ada full-aim Bo", "pass", "pass"), f"Ada shoot {target}") == needs
    assert missing(fight, "Ada shoot Bo") == 60


def test_suppression_as_an_action_lasts_one_slot_and_only_range_and_wounds_count():
    ada = {"speed": 2, "wounds": 1, "cover": "minor"}
    setup = {"rules": {"suppression": "action"}, "conditions": "dark", "distance": 30}
    fight = arena(ada, {"cover": "major"}, {"cover": "major", "speed": 2}, **setup)
    assert missing(fight.play("Ada suppress Bo and Cy"), "Bo move 3") == 40
    assert len(fight.play("pass", "pass", "Ada pass", "Cy move 3", "Cy pass").rolls("attack")) == 1


def shocked(roll):
    fight = arena(armed(STUNNER), {"durability": 50}, rules={"shock": "book"})
    hit(fight, "Ada shoot Bo", damage=7, more=f"shock={roll}")
    return fight


def test_the_books_shock_fells_for_3_rounds_and_then_eases_by_the_minute():
    fight = shocked(51)
    assert (fight["Bo"].damage, fight["Bo"].prone, passes(fight, 3)) == (7, True, "AAA")
    assert missing(fight, "Bo shoot Ada") == 30
    fight.play(*["pass"] * 39)
    assert missing(fight, "Bo shoot Ada") == 40


def test_resisting_the_books_shock_halves_it_and_leaves_a_penalty_that_eases_by_the_round():
    fight = shocked(50)
    targets = []
    for _ in range(5):
        targets.append(missing(fight, "Bo shoot Ada"))
        fight.play("pass")
    assert (fight["Bo"].damage, targets) == (4, [30, 30, 40, 50, 60])


@pytest.mark.parametrize(("words", "second"), [("then Cy", 40), ("", 60)])
def test_switching_targets_can_cost_the_second_attack(words, second):
    fight = arena({}, {}, {}, rules={"switch_target": -20})
    assert needed(fight.play("dice attack=99,99", f"Ada shoot Bo {words} semi")) == second


def test_strict_spreads_need_each_target_within_1_m_of_another():
    fight = arena({"at": [0, 0]}, {"at": [9, 0]}, {"at": [9, 1]}, {"at": [9, 2]}, rules=STRICT)
    assert "within 1 m" in fight.refused("Ada shoot Bo and Di auto")
    assert missing(fight, "Ada shoot Bo and Cy and Di auto") == 60


def test_strict_aiming_is_for_ranged_attacks():
    assert "ranged" in arena(rules=STRICT).refused("Ada strike Bo aim")
    assert missing(arena(), "Ada strike Bo aim") == 70


@pytest.mark.parametrize(
    ("pulse", "words", "second"), [(False, "", 70), (False, "then Cy", 60), (True, "", 60)]
)
def test_strict_sweeping_needs_the_same_target_and_no_pulse(pulse, words, second):
    for rules, expected in ((STRICT, second), ("quick", 70)):
        fight = arena(armed(LASER | {"pulse": pulse}), {}, {}, rules=rules)
        assert needed(fight.play("dice attack=99,99", f"Ada shoot Bo {words}")) == expected


def test_a_strict_pulse_weapon_cannot_concentrate():
    fight = arena(armed(LASER | {"pulse": True}), rules=STRICT)
    assert "pulse" in fight.refused("Ada shoot Bo concentrate")


def test_only_a_delayed_melee_attack_gains_on_a_strict_charger():
    fight = arena({}, {}, {}, rules=STRICT).play("Ada delay")
    missing(fight, "Bo charge Ada")
    assert missing(fight, "Ada shoot Bo") == 60
    assert missing(fight.play("undo"), "Ada strike Bo") == 80
    assert missing(fight, "Cy strike Bo") == 60


def test_full_auto_can_add_3d10():
    assert hit(arena(rules={"full_auto": "3d10"}), "Ada shoot Bo auto", damage=50) == 56
