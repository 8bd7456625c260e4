"""Areas, armor and the special effects of the gear tables."""

import pytest

from tests.games.eclipse_phase.arena import (
    STUNNER,
    arena,
    armed,
    hit,
    missing,
    needed,
    passes,
    sources,
)

FRAG = {"name": "frag", "kind": "grenade", "damage": "3d10+6", "ammo": 2}


def field(grenade=FRAG, cy=(10, 3), di=(10, 40)):
    return arena(armed(grenade, at=[0, 0]), {"at": [10, 0]}, {"at": list(cy)}, {"at": list(di)})


def damage(fight):
    return [fight[name].damage for name in ("Ada", "Bo", "Cy", "Di")]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [({}, [0, 21, 10, 0]), ({"falloff": 4}, [0, 21, 4, 0]), ({"radius": 5}, [6, 21, 16, 0])],
)
def test_a_blast_fades_with_distance_and_only_its_target_suffers_the_margin(changes, expected):
    fight = field(FRAG | changes)
    hit(fight, "Ada throw frag at Bo", attack=30)
    assert (damage(fight), fight["Ada"].ammo) == (expected, {"frag": 1})


@pytest.mark.parametrize(
    ("attack", "die", "landing"),
    [
        *[(10, 2, (12, 0)), (10, 4, (10, -4)), (10, 7, (3, 0)), (10, 9, (10, 9))],
        *[(10, 10, (17, 7)), (10, 3, (12, -2)), (10, 5, (6.5, -3.5)), (10, 8, (4.3, 5.7))],
        *[(35, 4, (10, -4)), (36, 4, (10, -8)), (65, 4, (10, -8)), (67, 4, (10, -12))],
    ],
)
def test_a_miss_scatters_by_one_die_and_further_for_a_bad_failure(attack, die, landing):
    fight = field(cy=landing)
    fight.play(f"dice attack={attack} scatter={die} damage=3", "Ada throw at 10,0 -55")
    assert fight["Cy"].damage == 9


def test_a_dodged_grenade_scatters():
    fight = field().play("dice attack=50 defense=1 scatter=2 damage=3", "Ada throw frag at Bo")
    assert fight["Bo"].damage == 9 - 4


def test_without_a_map_a_blast_catches_those_named():
    fight = arena(armed(FRAG), {}, {}, {})
    hit(fight, "Ada throw frag at Bo catching Cy and Di apart 2")
    assert damage(fight) == [0, 16, 12, 8]
    fight.play("undo", "dice attack=70 scatter=4 damage=10", "Ada throw at Bo and Cy apart 4")
    assert damage(fight) == [0, 8, 16, 0]


def test_grenades_run_out_and_their_ranges_come_from_som():
    fight = arena(armed("frag grenade"), distance=8)
    assert fight["Ada"].weapons[0]["ranges"] == [3, 8, 15, 45]
    hit(fight, "Ada throw at Bo", attack=45)
    assert "no frag grenade left" in fight.play("pass").refused("Ada throw at Bo").lower()


def test_a_seeker_needs_5_m_and_a_standard_missile_doubles_its_dv():
    fight = arena(armed("disposable launcher"))
    assert "needs 5 m" in fight.refused("Ada shoot Bo range 4")
    assert hit(fight, "Ada shoot Bo") == 2 * (10 + 10)


def live(**where):
    return field(**where).play("dice attack=50", "Ada throw frag at Bo timer 1")


def test_a_timed_grenade_goes_off_a_phase_later_for_each_second():
    fight = live().play("Bo move to 10,-4", "pass", "pass")
    assert damage(fight) == [0, 0, 0, 0]
    assert damage(fight.play("dice damage=10", "pass")) == [0, 8, 10, 0]


def test_a_live_grenade_can_be_thrown_back_by_one_who_can_reach_it():
    fight = live().play("dice throwback=45", "Bo throw back")
    assert "out of reach" in fight.refused("Cy throw back")
    assert damage(fight.play("pass", "dice damage=10", "pass")) == [16, 0, 0, 0]


def test_smothering_costs_a_d10_and_spares_others_ones_armor_and_10():
    fight = live(cy=(10, 1)).play("Bo set armor 3", "dice smother=45", "Bo smother", "pass")
    assert damage(fight.play("dice damage=20,7", "pass")) == [0, 26 + 7 - 3, 26 - 2 - 13, 0]


@pytest.mark.parametrize(("metres", "most", "room"), [(10, 30, 1), (40, 20, 2), (70, 10, 3)])
def test_a_cone_is_stronger_near_and_wider_far(metres, most, room):
    fight = arena(armed("shredder"), {}, {}, {}, distance=metres)
    too_much = f"dice attack=39 defense=98 damage={most + 1}"
    assert f"to {most}," in fight.refused(too_much, "Ada shoot Bo once")
    if room < 3:
        fight = arena(armed("shredder"), {}, {}, {}, distance=metres)
        assert f"only {room}" in fight.refused("Ada shoot Bo and Cy and Di")


def test_only_the_target_of_a_cone_defends_and_suffers_the_critical():
    fight = arena(armed("shredder"), {"armor": 12}, {"armor": 12}, {}, distance=40)
    hit(fight, "Ada shoot Bo and Cy once", attack=11, damage="10,10")
    assert damage(fight) == [0, 15 + 5, 15 - 2, 0]


@pytest.mark.parametrize(
    ("pieces", "energy", "kinetic", "penalty"),
    [
        (["armor vest", "armor clothing", "second skin", "light helmet"], 12, 15, 0),
        (["light body armor", "light vacsuit"], 15, 15, -20),
        (["light body armor", "light vacsuit", "armor vest"], 21, 21, -40),
        (["light bioweave", "armor vest"], 8, 9, 0),
        (["carapace", "armor vest"], 11, 11, 0),
        (["battle suit", "full helmet"], 18, 18, 0),
    ],
)
def test_layers_add_at_minus_20_each_after_the_first(pieces, energy, kinetic, penalty):
    fight = arena({"armor": pieces})
    assert fight["Ada"].armor == {"energy": energy, "kinetic": kinetic}
    assert missing(fight, "Ada shoot Bo") == 60 + penalty


def test_a_synths_combat_armor_replaces_its_frame():
    fight = arena({"morph": "Synth", "armor": ["light combat armor"]})
    assert fight["Ada"].armor == {"energy": 14, "kinetic": 12}


def test_ablative_patches_wear_and_a_reactive_coating_has_five_painful_uses():
    fight = arena({}, {"armor": ["ablative patches"]})
    assert (hit(fight, "Ada shoot Bo"), fight["Bo"].armor) == (14, {"energy": 3, "kinetic": 1})
    fight = arena({}, {"armor": ["reactive coating"]})
    totals = [hit(fight, "Ada shoot Bo anyway", damage=2) for _ in range(6)]
    assert totals == [4, 8, 12, 16, 20, 28]


def test_shock_proofing_adds_10_to_the_shock_test():
    fight = arena(armed(STUNNER), {"armor": ["shock proof"]})
    hit(fight, "Ada shoot Bo", more="shock=1")
    assert needed(fight, "shock") == 110


@pytest.mark.parametrize(
    ("rounds", "armor", "expected"),
    [("plastic", 4, 8 - 4), ("hollow-point", 10, 15 - 8), ("armor-piercing", 10, 13 - 1)],
)
def test_ammunition_changes_damage_and_armor(rounds, armor, expected):
    fight = arena(armed(f"heavy pistol ({rounds})"), {"armor": armor}, distance=5)
    assert hit(fight, "Ada shoot Bo once", damage=11) == expected


def test_a_positive_ap_gives_no_armor_to_the_unarmored():
    assert hit(arena(armed("light pistol (hollow-point)"), distance=5), "Ada shoot Bo once") == 10


def test_smart_rounds_help_the_aim():
    assert missing(arena(armed("light pistol (accushot)")), "Ada shoot Bo once range 60") == 60
    assert missing(arena(armed("SMG (homing, smartlink)")), "Ada shoot Bo once") == 80
    fight = arena(armed("SMG (zero)")).play("dice attack=99,99", "Ada shoot Bo")
    assert (sources(fight, at=0), sources(fight)) == ({}, {"zeroed in": 10})
    assert missing(fight.play("pass"), "Ada shoot Bo once") == 60


def test_a_proximity_round_that_misses_by_10_or_less_bursts_nearby():
    fight = arena(armed("SMG (proximity)"))
    assert fight.play("dice attack=70,71 scatter=2 damage=9", "Ada shoot Bo")["Bo"].damage == 5


def test_a_payload_does_no_damage_and_is_left_to_the_referee():
    fight = arena(armed("SMG (splash)")).play("dice attack=1 defense=98", "Ada shoot Bo once")
    assert (fight["Bo"].damage, "referee to judge" in fight.text()) == (0, True)


def test_a_plasma_rifle_cools_for_a_round_after_two_shots():
    fight = arena(armed("plasma rifle"))
    fight.play("dice attack=99,99", "Ada shoot Bo", "pass", "Ada shoot Bo", "pass")
    assert "cooling" in fight.refused("Ada shoot Bo")
    assert missing(fight.play("pass", "pass"), "Ada shoot Bo") == 60


def test_some_weapons_care_about_their_surroundings_or_their_use():
    assert "vacuum" in arena(armed("stunner"), conditions="vacuum").refused("Ada shoot Bo")
    assert hit(arena(armed("wasp knife")), "Ada strike Bo underwater", damage=30) == 33
    fight = arena(armed("vibroblade"), {"armor": 10})
    assert hit(fight, "Ada strike Bo sawing", damage=40) == 40 + 1 - 5


@pytest.mark.parametrize(("morph", "target"), [("biomorph", 30), ("synthmorph", 45)])
def test_a_pulsers_stun_costs_the_next_action(morph, target):
    fight = arena(armed("laser pulser stun"), {"morph": morph})
    hit(fight, "Ada shoot Bo", more="resist=50")
    assert (needed(fight, "resist"), passes(fight, 2)) == (target, "AB")


def test_an_agonizer_gives_minus_20_to_all_but_synthmorphs():
    fight = arena(armed("agonizer"), distance=5)
    fight.play("dice attack=50 defense=98 resist=90", "Ada shoot Bo once")
    assert ("must retreat" in fight.text(), missing(fight, "Bo shoot Ada")) == (True, 40)
    fight = arena(armed("agonizer"), {"morph": "synthmorph"}, distance=5)
    assert fight.play("dice attack=50 defense=98", "Ada shoot Bo once")["Bo"].effects == []


def test_a_freezer_traps_until_its_target_breaks_out():
    fight = arena(armed("freezer"), distance=5)
    fight.play("dice attack=30 defense=98 resist=16", "Ada shoot Bo once")
    assert (needed(fight, "resist"), fight["Bo"].held) == (15, True)
    assert not fight.play("dice escape=30", "Bo escape")["Bo"].held


def test_an_excellent_hit_with_a_torch_burns_for_2d10_a_round():
    fight = arena(armed("torch"), distance=5)
    assert hit(fight, "Ada shoot Bo", attack=30) == 15
    assert fight.play("dice damage=20", "pass")["Bo"].damage == 35
    assert fight.play("pass", "Bo extinguish")["Bo"].damage == 35


def test_a_concussion_grenade_fells_and_a_bad_failure_stuns_to_the_end_of_next_round():
    fight = arena(armed("concussion grenade"), {}, {}, distance=3)
    hit(fight, "Ada throw at Bo and Cy", more="resist=60,31")
    assert (fight["Cy"].prone, missing(fight, "Cy shoot Ada")) == (True, 50)
    assert passes(fight, 4) == "ACAB"


def test_an_overload_grenade_gives_minus_30_and_a_bad_failure_stuns_for_3_rounds():
    fight = arena(armed("overload grenade"), distance=3)
    hit(fight, "Ada throw at Bo", more="resist=60")
    assert (passes(fight, 3), missing(fight, "Bo shoot Ada")) == ("AAA", 30)


@pytest.mark.parametrize(
    ("metres", "most"), [(2, 10), (3, 20), (5, 20), (6, 30), (8, 30), (12, 34)]
)
def test_a_fall_hurts_by_its_height_against_half_kinetic_armor(metres, most):
    fight = arena({"armor": "0/9"}).play(f"dice damage={most // 10 * 10}", f"Ada fall {metres}")
    assert fight["Ada"].damage == most - 4


def test_a_fire_grows_every_5_rounds_against_energy_armor():
    fight = arena({"armor": "2/0", "durability": 900}).play("Ada burn")
    taken = []
    for roll in [10] * 10 + [20] * 5 + [30]:
        before = fight["Ada"].damage
        taken.append(fight.play("pass", f"dice damage={roll}", "pass")["Ada"].damage - before)
    assert taken == [3] * 5 + [8] * 5 + [18] * 5 + [28]


def test_fireproofing_adds_10_against_fire():
    fight = arena(armed("torch"), {"armor": ["fireproofing"]}, distance=5)
    assert hit(fight, "Ada shoot Bo") == 10 - (2 + 10 - 4)
