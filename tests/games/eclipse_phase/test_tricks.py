import pytest

from tests.games.eclipse_phase.arena import (
    KNIFE,
    LASER,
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
    turn,
)


def both(fight):
    return [roll["target"] for roll in fight.rolls("attack")[-2:]]


@pytest.mark.parametrize("lines", [["Ada shoot Bo semi aim"], ["Ada aim", "Ada shoot Bo semi"]])
def test_aiming_gives_10_on_every_attack_of_this_slot_only(lines):
    fight = arena().play("dice attack=99,99", *lines)
    assert both(fight) == [70, 70]
    assert missing(fight.play("pass"), "Ada shoot Bo") == 60


def test_full_aim_gives_one_action_after_everyone_at_30_which_does_not_add_to_aim():
    fight = arena({"speed": 3}, {"speed": 2}, {}).play(
        "Ada full-aim", "pass", "Cy full-aim", "pass"
    )
    assert both(fight.play("dice attack=99,99", "Ada shoot Bo semi aim")) == [90, 90]
    assert missing(fight, "Cy shoot Ada") == 90
    assert (fight.json()["round"], missing(fight, "Ada shoot Bo")) == (2, 60)


@pytest.mark.parametrize("trick", ["full-aim", "defend"])
def test_a_whole_round_cannot_be_given_up_once_a_slot_is_used(trick):
    assert "already acted" in arena({"speed": 2}).play("pass", "pass").refused(f"Ada {trick}")


def test_full_defense_out_of_turn_adds_30_after_halving_and_costs_every_slot():
    fight = arena({}, {"speed": 3}).play("Bo defend")
    assert dodging(fight, "Ada shoot Bo") == 20 + 30
    assert (fight.json()["round"], dodging(fight, "Ada strike Bo")) == (2, 40 + 30)
    passes(fight, 3)
    assert dodging(fight, "Ada shoot Bo") == 20


def test_full_defense_helps_neither_a_block_nor_against_psi():
    blocker = armed(KNIFE, skills={"blades": 75})
    assert dodging(arena({}, blocker).play("Bo defend"), "Ada strike Bo") == 75
    assert dodging(arena(armed(MIND)).play("Bo defend"), "Ada psi Bo") == 30


@pytest.mark.parametrize("skill", ["freerunning", "climbing"])
def test_a_movement_skill_may_stand_in_for_fray(skill):
    fight = arena({}, {"skills": {skill: 71}})
    assert "stand in" in fight.refused("Bo defend with blades")
    assert dodging(fight.play(f"Bo defend with {skill}"), "Ada shoot Bo") == 35 + 30


@pytest.mark.parametrize(("roll", "damage"), [(20, 16 + 5), (21, 16 - 10)])
def test_a_called_shot_is_minus_10_and_ignores_armor_at_a_margin_of_30(roll, damage):
    fight = arena({}, {"armor": 10})
    assert (hit(fight, "Ada shoot Bo called", roll), needed(fight)) == (damage, 50)


@pytest.mark.parametrize(
    ("weapon", "dice", "second"),
    [
        (LASER, "attack=99,99", 70),
        (LASER, "attack=50,99 defense=1", 70),
        (LASER, "attack=50,99 defense=98 damage=2", 60),
        (RIFLE, "attack=99,99", 60),
    ],
)
def test_a_beam_that_misses_sweeps_on_to_the_target(weapon, dice, second):
    assert needed(arena(armed(weapon)).play(f"dice {dice}", "Ada shoot Bo semi")) == second


@pytest.mark.parametrize(("word", "choice"), [("concentrate", ""), ("", "concentrate=yes")])
def test_concentrated_fire_gives_up_a_shot_for_half_again_before_the_margin_bonus(word, choice):
    fight = arena(armed(LASER))
    assert hit(fight, f"Ada shoot Bo {word}", attack=30, damage=9, more=choice) == 14 + 5
    assert fight["Ada"].ammo == {"laser": 9}


def test_after_a_miss_the_second_shot_sweeps_and_is_never_multiplied():
    assert hit(arena(armed(LASER)), "Ada shoot Bo concentrate", attack="99,65") == 10


def test_concentrating_needs_a_beam_on_semi_auto_with_a_shot_to_give_up():
    assert "beam" in arena().refused("Ada shoot Bo semi concentrate")
    assert "semi-auto" in arena(armed(LASER)).refused("Ada shoot Bo single concentrate")
    assert hit(arena(armed(LASER | {"loaded": 1})), "Ada shoot Bo concentrate") == 10


def test_a_charge_is_minus_10_once_adds_a_d10_and_leaves_the_charger_open():
    fight = arena(armed(KNIFE, at=[0, 0]), {"at": [15, 0]})
    assert (hit(fight, "Ada charge Bo", damage=17), needed(fight)) == (17 + 2 + 1, 50)
    assert missing(fight, "Bo strike Ada") == 80
    assert missing(fight.play("pass"), "Bo strike Ada") == 60


def test_a_charge_goes_no_further_than_the_running_distance():
    assert "charge of 20 m" in arena({"at": [0, 0]}, {"at": [23, 0]}).refused("Ada charge Bo")


@pytest.mark.parametrize(
    ("mode", "attacks", "rounds", "best"),
    [("single", 1, 1, 26), ("semi", 2, 2, 26), ("burst", 2, 6, 36), ("auto", 1, 10, 46)],
)
def test_each_fire_mode_has_its_attacks_its_rounds_and_its_damage(mode, attacks, rounds, best):
    fight = arena()
    rolls, highest = ",".join(["50", "99"][:attacks]), 20 if best == 26 else 30
    assert hit(fight, f"Ada shoot Bo {mode}", rolls, highest) == best
    assert fight["Ada"].ammo == {"rifle": 30 - rounds}


def test_the_second_attack_may_go_to_another_target_at_no_penalty():
    fight = arena({}, {}, {}).play("dice attack=99,50 defense=98 damage=2", "shoot Bo then Cy semi")
    assert (both(fight), fight["Cy"].damage) == ([60, 60], 8)


def test_a_spread_compares_one_roll_with_each_target_and_adds_no_damage():
    fight = arena({}, {"cover": "major"}, {}, {"cover": "minor"})
    fight.play("dice attack=30 defense=98,98,98 damage=2,3,4", "Ada shoot Bo and Cy and Di auto")
    assert [fight[name].damage for name in ("Bo", "Cy", "Di")] == [8, 9 + 5, 10]


def test_a_spread_that_misses_the_first_target_can_hit_the_second():
    fight = arena({}, {"cover": "major"}, {})
    fight.play("dice attack=50 defense=98 damage=2", "Ada shoot Bo and Cy burst once")
    assert (fight["Bo"].damage, fight["Cy"].damage) == (0, 8)


def test_a_burst_spreads_over_two_within_2_m_and_full_auto_over_three_anywhere():
    fight = arena({"at": [0, 0]}, {"at": [9, 0]}, {"at": [9, 2]}, {"at": [9, 9]})
    assert "within 2 m" in fight.refused("Ada shoot Bo and Di burst")
    assert "2 targets" in fight.refused("Ada shoot Bo and Cy and Di burst")
    assert "1 target" in fight.refused("Ada shoot Bo and Cy semi")
    assert missing(fight, "Ada shoot Bo and Cy burst once") == 60
    assert missing(fight.play("undo"), "Ada shoot Bo and Cy and Di auto") == 60


def test_a_mode_that_the_weapon_lacks_is_refused():
    assert "no 'burst' mode" in arena(armed(LASER)).refused("Ada shoot Bo burst")


def test_an_attack_needs_its_rounds_and_reloading_takes_the_slot():
    fight = arena(armed(RIFLE | {"loaded": 5}))
    missing(fight, "Ada shoot Bo burst")
    assert "2 rounds left" in fight.play("pass").refused("Ada shoot Bo burst")
    assert (fight.play("Ada reload")["Ada"].ammo, turn(fight)) == ({"rifle": 30}, "Bo")


def test_suppression_needs_full_auto_and_20_rounds():
    assert "'auto'" in arena(armed(LASER)).refused("Ada suppress Bo")
    assert "needs 20" in arena(armed(RIFLE | {"loaded": 19})).refused("Ada suppress Bo")


def test_suppression_gives_one_free_unaimed_shot_at_each_who_acts_without_cover():
    fight = arena({"speed": 2}, {"speed": 2}, {}).play("Ada aim", "Ada suppress Bo and Cy")
    assert (hit(fight, "Bo pass"), needed(fight), needed(fight, "defense")) == (16, 60, 20)
    fight.play("Cy cover minor", "Cy pass", "Bo pass")
    assert (fight.json()["round"], fight["Ada"].ammo) == (2, {"rifle": 10})


@pytest.mark.parametrize("ending", [["Bo cover minor", "pass", "pass"], ["Ada set status stunned"]])
def test_suppression_ends_next_round_or_when_the_suppressor_is_not_up(ending):
    fight = arena().play("Ada suppress Bo", *ending, "Bo set cover none", "Bo pass")
    assert fight.rolls("attack") == []


def test_a_free_attack_that_puts_its_target_out_costs_it_the_action():
    fight = arena({}, {"durability": 10}, {}).play("Ada suppress Bo")
    hit(fight, "Bo shoot Ada")
    assert (fight["Bo"].ammo, turn(fight)) == ({"rifle": 30}, "Cy")


def test_on_a_map_suppression_covers_a_cone_20_m_wide_at_the_point():
    fight = arena({"at": [0, 0]}, {"at": [10, 6]}, {"at": [10, 5]}, {"at": [-5, 0]})
    fight.play("Cy set side Firewall", "Ada suppress toward 20,0", "Bo pass")
    assert missing(fight, "Cy pass") == 60
    assert len(fight.play("Di pass").rolls("attack")) == 1


def test_suppressive_fire_meets_a_charger_before_it_sets_off():
    fight = arena({"at": [0, 0]}, armed(KNIFE, at=[21, 0], damage=99)).play("Ada suppress Bo")
    fight.play("dice attack=45 defense=90 damage=2", "Bo charge Ada")
    assert sources(fight) == {"range": -10}
    assert (fight["Bo"].status, fight["Bo"].at) == ("out", [21, 0])


@pytest.mark.parametrize(("rule", "rolls"), [("round", [90]), ("action", [90, 91])])
def test_a_charge_from_cover_draws_suppressive_fire_only_where_leaving_cover_does(rule, rolls):
    fight = arena({}, armed(KNIFE, cover="minor"), rules={"suppression": rule})
    fight.play("Ada suppress Bo", f"dice attack={','.join(map(str, rolls))}", "Bo charge Ada")
    assert [roll["value"] for roll in fight.rolls("attack")] == rolls
