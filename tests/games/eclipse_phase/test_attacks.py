import pytest

from tests.games.eclipse_phase.arena import (
    KNIFE,
    LASER,
    MIND,
    RIFLE,
    STUNNER,
    SWORD,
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


@pytest.mark.parametrize(
    ("modifier", "roll", "verdict"),
    [
        ("-12", "48", "a success by 0"),
        ("-12", "49", "a failure by 1"),
        ("-90", "00", "a critical success by 0"),
        ("+90", "99", "a critical failure,"),
        ("+90", "08", "a success by 142"),
        ("+0", "33", "a critical success by 27"),
        ("+0", "77", "a failure by 17"),
    ],
)
def test_a_roll_at_or_under_succeeds_0_always_does_and_99_never(modifier, roll, verdict):
    fight = arena().play(f"dice test={roll}", f"Ada test blades {modifier}")
    assert needed(fight, "test") == 60 + int(modifier)
    assert verdict in fight.rolls("test")[0]["text"]


def test_a_d100_cannot_show_100():
    assert "0 to 99" in arena().refused("dice attack=100", "Ada shoot Bo")


def test_a_missing_skill_falls_back_on_its_aptitude():
    lacking = dict.fromkeys(["fray", "blades", "kinetic weapons", "psi assault"])
    raw = armed(RIFLE, KNIFE, MIND, skills=lacking, aptitudes={"coo": 21, "som": 23, "ref": 18})
    assert missing(arena(raw), "Ada shoot Bo") == 21
    assert missing(arena(raw), "Ada strike Bo") == 23
    assert dodging(arena({}, raw), "Ada shoot Bo") == 9
    assert needed(arena(raw).play("dice test=5", "Ada test freerunning"), "test") == 23
    assert "no fallback" in arena(raw).refused("Ada psi Bo")


def test_an_opposed_stunt_goes_to_the_larger_margin_and_a_free_one_takes_no_slot():
    fight = arena().play("dice test=50 defense=20", "Ada test blades against Bo fray free")
    assert "Bo beats Ada" in fight.text()
    fight.play("dice test=30 defense=20", "Ada test blades against Bo fray")
    assert ("Ada beats Bo" in fight.text(), turn(fight)) == (True, "Bo")


def test_each_wound_is_minus_10_on_every_test_from_the_moment_it_is_dealt():
    assert missing(arena({"wounds": 2}), "Ada shoot Bo") == 40
    fight = arena().play("dice attack=50,50 defense=98,98 damage=20,2", "Ada shoot Bo semi")
    assert (needed(fight, "defense", 0), needed(fight, "defense", 1)) == (20, 10)


def test_after_a_failed_attack_the_defender_does_not_roll():
    assert arena().play("dice attack=61", "Ada shoot Bo").rolls("defense") == []


@pytest.mark.parametrize(
    ("command", "defender", "base"),
    [
        ("Ada shoot Bo", {"skills": {"fray": 45}}, 22),
        ("Ada strike Bo", {}, 40),
        ("Ada strike Bo", armed(KNIFE), 60),
        ("Ada strike Bo", armed(KNIFE, skills={"fray": 70}), 70),
        ("Ada strike Bo", armed(KNIFE, melee_defense="dodge"), 40),
        ("Ada strike Bo", armed(KNIFE, melee_defense="block", skills={"fray": 70}), 60),
        ("Ada psi Bo", {"aptitudes": {"wil": 18}}, 36),
        ("Ada psi Bo", {"morph": "pod"}, 60),
    ],
)
def test_the_defense_is_half_fray_or_fray_or_a_block_or_twice_wil(command, defender, base):
    assert dodging(arena(armed(RIFLE, KNIFE, MIND), defender), command) == base


@pytest.mark.parametrize("state", ["Bo set status stunned", "Bo damage 100"])
def test_a_defender_who_is_stunned_or_out_does_not_roll(state):
    fight = arena({}, {}, {}).play(state, "dice attack=50 damage=2", "Ada shoot Bo")
    assert fight["Bo"].damage % 100 == 8


@pytest.mark.parametrize(("attack", "defense", "hits"), [(50, 10, 0), (49, 10, 1), (55, 14, 0)])
def test_when_both_succeed_the_larger_margin_wins_and_a_tie_misses(attack, defense, hits):
    fight = arena().play(f"dice attack={attack} defense={defense}{' damage=2' * hits}\nshoot Bo")
    assert fight["Bo"].damage == 8 * hits


@pytest.mark.parametrize(("roll", "bonus"), [(41, 0), (40, 5), (12, 5), (10, 10)])
def test_a_margin_of_30_adds_5_and_one_of_60_adds_10_instead(roll, bonus):
    assert hit(arena(), "Ada shoot Bo +10", roll) == 16 + bonus


def test_the_som_bonus_is_added_once_to_a_blade_and_never_to_a_gun():
    strong = {"aptitudes": {"som": 29}}
    assert hit(arena(armed(KNIFE, **strong)), "Ada strike Bo") == 10 + 2 + 2
    assert hit(arena(armed(KNIFE | {"som_bonus": False}, **strong)), "Ada strike Bo") == 12
    assert hit(arena(strong), "Ada shoot Bo") == 16


@pytest.mark.parametrize(("morph", "damage"), [("biomorph", 11), ("synthmorph", 13)])
def test_anyone_can_strike_unarmed(morph, damage):
    assert hit(arena({"morph": morph}), "Ada strike Bo") == damage


def test_halved_dice_round_up_and_extra_dice_are_a_second_roll_that_is_not_halved():
    weak = RIFLE | {"damage": "1d10/2"}
    assert hit(arena(armed(weak)), "Ada shoot Bo burst once", damage="7,9") == 4 + 9


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        (RIFLE, 16 - 8),
        (RIFLE | {"ap": -3}, 16 - 5),
        (RIFLE | {"ap": -20}, 16),
        (RIFLE | {"against": "energy"}, 16 - 4),
        (LASER, 10 - 4),
        (RIFLE | {"damage": "2d10-5"}, 0),
    ],
)
def test_armor_less_penetration_is_taken_from_damage_neither_below_0(weapon, damage):
    assert hit(arena(armed(weapon), {"armor": "4/8"}), "Ada shoot Bo single") == damage


def test_a_critical_ignores_armor():
    assert hit(arena({}, {"armor": 30}), "Ada shoot Bo", attack=44) == 16


@pytest.mark.parametrize(("damage", "wounds"), [(7, 0), (8, 1), (30, 1)])
def test_damage_above_the_threshold_gives_one_wound(damage, wounds):
    assert arena({}, {"durability": 31}).play(f"Bo damage {damage}")["Bo"].wounds == wounds


@pytest.mark.parametrize(("morph", "lethal"), [("biomorph", 53), ("pod", 53), ("synthmorph", 70)])
def test_out_at_durability_and_dead_at_the_death_rating(morph, lethal):
    fight = arena({}, {"morph": morph, "durability": 35})
    steps = [34, 1, lethal - 36, 1, 500]
    statuses = [fight.play(f"Bo damage {step}")["Bo"].status for step in steps]
    assert statuses == ["up", "out", "out", "dead", "dead"]
    assert fight["Bo"].damage == lethal + 500


def test_the_second_attack_is_not_made_at_one_who_went_out_during_the_action():
    fight = arena({}, {"durability": 10}, {})
    hit(fight, "Ada shoot Bo semi")
    assert fight["Ada"].ammo == {"rifle": 29}


def test_that_attack_is_offered_at_another_target():
    fight = arena({}, {"durability": 10}, {})
    fight.play("dice attack=50,50 defense=98,98 damage=10,2 retarget=Cy", "Ada shoot Bo semi")
    assert (fight["Cy"].damage, fight["Ada"].ammo) == (8, {"rifle": 28})


def test_one_who_was_out_before_the_action_takes_every_attack():
    fight = arena({}, {"durability": 10}, {}).play("Bo damage 10")
    assert fight.play("dice attack=50,50 damage=4,4", "Ada shoot Bo semi")["Bo"].damage == 30


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        *[("range 2", 10), ("range 2.5", 0), ("range 20.4", 0), ("range 20.5", -10)],
        *[("range 40", -10), ("range 60", -20), ("range 80", -30)],
        *[("dim", -10), ("dark dark", -20), ("blind", -30), ("superior", 20), ("touch", 20)],
        *[("offhand", -20), ("onehanded", -20), ("engaged", -30), ("indirect", -30)],
        *[("unseen", -60), ("+7 -2", 5), ("running", -20), ("unseen blind engaged", -120)],
    ],
)
def test_each_situation_has_its_modifier_and_nothing_is_clamped(words, modifier):
    assert missing(arena(), f"Ada shoot Bo {words}") == 60 + modifier


def test_a_shot_beyond_extreme_range_is_refused():
    assert "beyond" in arena().refused("Ada shoot Bo range 81")


def test_conditions_hold_for_every_attack_and_their_table_can_be_replaced():
    fight = arena(conditions=["dark"], tables={"modifiers": {"dark": -25}})
    assert missing(fight, "Ada strike Bo") == 35
    assert "cannot both hold" in fight.refused("Bo shoot Ada dim")


@pytest.mark.parametrize(
    ("ada", "bo", "shot", "blow"),
    [
        ({}, {"cover": "minor"}, -10, 0),
        ({}, {"cover": "moderate"}, -20, 0),
        ({}, {"cover": "major"}, -30, 0),
        ({"cover": "major"}, {}, -10, 0),
        ({}, {"prone": True}, -10, 0),
        ({}, {"size": "very small"}, -30, -30),
        ({}, {"size": "small"}, -10, -10),
        ({}, {"size": "large"}, 10, 10),
        ({}, {"size": "very large"}, 30, 30),
        (armed(RIFLE | {"smartlink": True}), {}, 10, 0),
    ],
)
def test_cover_and_posture_touch_only_ranged_attacks_and_size_touches_all(ada, bo, shot, blow):
    assert missing(arena(ada, bo), "Ada shoot Bo") == 60 + shot
    assert missing(arena(ada, bo), "Ada strike Bo") == 60 + blow


def test_lying_prone_is_no_help_under_10_m():
    assert missing(arena({}, {"prone": True}), "Ada shoot Bo range 9") == 60


@pytest.mark.parametrize(
    ("used", "carried", "attack", "defense"),
    [("sword", KNIFE, 70, 60), ("knife", SWORD, 60, 70), ("sword", SWORD, 60, 60)],
)
def test_reach_helps_the_only_one_who_has_it(used, carried, attack, defense):
    long = SWORD | {"reach": True}
    fight = arena(armed(KNIFE, long), armed(long if carried is SWORD else carried))
    assert dodging(fight, f"Ada strike Bo with {used}") == defense
    assert needed(fight) == attack


def test_melee_reaches_2_m_on_a_map():
    assert missing(arena({"at": [0, 0]}, {"at": [2.4, 0]}), "Ada strike Bo") == 60
    assert "3 m away" in arena({"at": [0, 0]}, {"at": [2.5, 0]}).refused("Ada strike Bo")


def test_moving_beyond_a_walk_is_running_for_the_rest_of_the_round():
    fight = arena({"at": [0, 0], "speed": 3}, {"at": [9, 0]})
    assert missing(fight.play("Ada move to 4,0"), "Ada shoot Bo") == 60
    assert missing(fight.play("pass", "Ada move to 5,0"), "Ada shoot Bo") == 40
    assert "15 m more" in fight.refused("Ada move to 5,16")
    assert missing(fight.play("Ada move to Bo"), "Ada strike Bo") == 50
    assert missing(fight, "Ada strike Bo") == 60


def test_a_move_leaves_cover_unless_it_ends_in_some():
    fight = arena({"cover": "major", "speed": 2}).play("Ada move 3")
    assert fight["Ada"].cover == "none"
    assert fight.play("pass", "pass", "Ada move 1 cover minor")["Ada"].cover == "minor"


@pytest.mark.parametrize(("roll", "rounds"), [(40, 0), (49, 0), (50, 1), (69, 2)])
def test_a_shock_stuns_for_a_round_for_each_10_by_which_the_test_fails(roll, rounds):
    victim = {"durability": 40, "damage": 6, "wounds": 2, "armor": "6/0"}
    fight = arena(armed(STUNNER | {"ap": -5}), victim)
    assert hit(fight, "Ada shoot Bo", damage=4, more=f"shock={roll}") == 6 + 3
    assert needed(fight, "shock") == 40 - 6 + 6
    assert passes(fight, rounds + 1) == "A" * rounds + "B"


def test_of_two_stuns_the_one_that_ends_later_holds():
    fight = arena(armed(STUNNER | {"modes": "sa"}), {"durability": 40})
    fight.play("dice attack=50,50 defense=98 shock=70,50 damage=1,1", "Ada shoot Bo")
    assert passes(fight, 4) == "AAAB"


def test_a_synthmorph_makes_no_shock_test():
    assert hit(arena(armed(STUNNER), {"morph": "synthmorph"}), "Ada shoot Bo") == 10


def test_psi_ignores_range_cover_and_armor_and_has_the_margin_bonus():
    fight = arena(armed(MIND), {"armor": 20, "cover": "major"}, distance=500)
    assert hit(fight, "Ada psi Bo", attack=30) == 15
    assert sources(fight) == {}


def test_psi_cannot_target_a_synthmorph():
    assert "synthmorph" in arena(armed(MIND), {"morph": "synthmorph"}).refused("Ada psi Bo")


def test_the_weapon_must_be_named_when_several_fit():
    fight = arena(armed(RIFLE, LASER))
    assert "rifle or laser" in fight.refused("Ada shoot Bo")
    assert missing(fight, "Ada shoot Bo auto") == 60


def test_one_who_is_out_does_not_resist_a_stunt():
    fight = arena({}, {"damage": 100}, {}).play("dice test=50", "Ada test blades against Bo fray")
    assert "Ada beats Bo." in fight.text()
