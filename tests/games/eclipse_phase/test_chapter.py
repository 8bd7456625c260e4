"""Delay, surprise, Moxie, and the book's ways of fighting hand to hand."""

import pytest

from tests.games.eclipse_phase.arena import (
    KNIFE,
    LASER,
    RIFLE,
    SWORD,
    arena,
    armed,
    dodging,
    hit,
    in_order,
    missing,
    needed,
    passes,
    turn,
    unstarted,
)


def test_one_who_delays_cuts_in_and_the_turn_goes_back():
    fight = arena({}, {}, {}).play("Ada delay", "Bo pass", "Cy aim", "Ada pass")
    assert missing(fight, "Cy shoot Ada") == 70
    assert (fight.json()["round"], turn(fight)) == (2, "Ada")


def test_a_delay_used_in_a_later_phase_costs_that_phases_slot():
    fight = arena({"speed": 2}, {"speed": 3}).play("pass", "Bo delay", "Bo pass")
    assert passes(fight, 3) == "ABA"


def test_a_delay_ends_at_the_next_slot():
    fight = arena().play("Ada delay", "Bo pass", "Ada pass")
    assert "not Ada's turn" in fight.refused("Ada pass")


def ambushed(perception, words=""):
    watchful = {"skills": {"perception": 50}, "speed": 2}
    fight = unstarted({"skills": {"infiltration": 60}}, watchful, watchful)
    fight.play(f"dice infiltration=50 perception={perception}", f"Ada ambush {words}")
    return fight.play(in_order(fight), "start")


def test_a_complete_surprise_gives_one_free_phase_with_no_defense():
    fight = ambushed("21,90").play("dice attack=50 damage=2", "Ada shoot Bo")
    assert (needed(fight, "perception"), fight["Bo"].initiative) == (30, 130)
    assert (fight.json()["round"], dodging(fight, "Ada shoot Bo")) == (1, 20)


@pytest.mark.parametrize(("perception", "times"), [("21,90", 1), ("90,1", 0)])
def test_the_free_phase_is_announced_only_after_a_complete_surprise(perception, times):
    assert ambushed(perception).text().count("The ambushers have a free phase.") == times


def test_those_who_notice_an_ambush_are_at_minus_30_initiative():
    fight = ambushed("40,40", "alert")
    assert (fight["Bo"].initiative, fight["Cy"].initiative, passes(fight, 3)) == (100, 80, "ABC")


def test_in_a_mixed_group_the_surprised_neither_act_nor_defend_in_the_first_phase():
    fight = ambushed("90,1").play("dice attack=50 damage=2", "Ada shoot Bo")
    assert (fight["Bo"].initiative, passes(fight, 3)) == (100, "CBC")


LUCKY = {"moxie": 2}


@pytest.mark.parametrize(("choice", "words"), [("moxie=swap", ""), ("", "moxie swap")])
def test_moxie_swaps_the_digits(choice, words):
    fight = arena(LUCKY).play(f"dice test=82 {choice}", f"Ada test blades -29 {words}")
    assert "read the dice as 28: a success" in fight.text()
    assert fight["Ada"].moxie == 1


def test_moxie_makes_a_success_critical_before_the_defender_chooses():
    fight = arena(LUCKY, LUCKY | {"armor": 50})
    fight.play("dice attack=50 defense=30 moxie=critical,swap", "Ada shoot Bo")
    assert (fight["Bo"].damage, fight["Ada"].moxie, fight["Bo"].moxie) == (0, 1, 1)
    assert hit(fight.play("undo"), "Ada shoot Bo moxie critical") == 16


def test_moxie_makes_a_critical_failure_plain():
    fight = arena(LUCKY).play("dice attack=99 moxie=plain", "Ada shoot Bo")
    assert "escape a critical failure: a miss" in fight.text()


@pytest.mark.parametrize(("ignored", "target"), [("all", 60), ("negative", 70)])
def test_moxie_ignores_modifiers_and_buys_nothing_more_on_that_roll(ignored, target):
    fight = arena(LUCKY | {"wounds": 1}, rules={"moxie": ignored})
    fight.play("dice ignore=yes attack=91", "Ada shoot Bo dark aim")
    assert (needed(fight), fight["Ada"].moxie) == (target, 1)


def test_moxie_named_in_advance_is_spent_once_and_only_if_it_helps():
    fight = arena(LUCKY).play("dice attack=98,89", "Ada shoot Bo semi moxie swap")
    assert fight["Ada"].moxie == 2
    assert hit(fight.play("pass"), "Ada shoot Bo semi moxie swap", attack="94,94") == 16
    assert fight["Ada"].moxie == 1


def test_moxie_is_not_offered_to_one_who_has_none():
    assert "moxie" in arena().play("dice attack=99", "shoot Bo").refused("Bo moxie first").lower()
    with pytest.raises(Exception, match="moxie"):
        arena().play("dice attack=82 moxie=swap", "Ada shoot Bo")


def test_moxie_goes_first_in_one_phase():
    fight = arena({"speed": 2}, {"speed": 2} | LUCKY)
    assert passes(fight.play("Bo moxie first"), 4) == "BAAB"
    assert passes(fight.play("pass", "Bo moxie first"), 3) == "BBA"


@pytest.mark.parametrize(("roll", "dropped"), [(15, False), (16, True)])
def test_disarming_does_half_damage_and_forces_a_test_to_hold_on(roll, dropped):
    fight = arena()
    assert hit(fight, "Ada shoot Bo disarm", attack=20, more=f"disarm={roll}") == 11
    if dropped:
        assert "dropped" in fight.refused("Bo shoot Ada")
        fight.play("Bo recover")
    assert (needed(fight, "disarm"), missing(fight, "Bo shoot Ada")) == (15, 60)


def test_a_hit_to_a_named_location_is_the_referees_to_judge():
    fight = arena({}, {"armor": 10})
    assert hit(fight, "Ada shoot Bo location left knee single", attack=20) == 11
    assert "referee to judge, on Bo: the effect of a hit to the left knee" in fight.text()


def test_each_extra_melee_weapon_adds_a_d10_and_10_to_block():
    fight = arena(armed(KNIFE, SWORD))
    assert hit(fight, "Ada strike Bo with knife and sword", damage=17) == 17 + 2 + 1
    assert dodging(fight, "Bo strike Ada") == 70


def test_extra_melee_weapons_count_at_most_three_times():
    fight = arena(armed(*(KNIFE | {"name": name} for name in "vwxyz")))
    assert "4 to 40" in fight.refused(
        "dice attack=50 defense=98 damage=41", "Ada strike Bo with v and w and x and y and z"
    )
    fight = arena(armed(*(KNIFE | {"name": name} for name in "vwxyz")))
    fight.play("Ada wield v and w and x and y and z", "pass")
    assert dodging(fight, "Bo strike Ada") == 90


def test_several_guns_attack_once_each_at_a_growing_penalty():
    fight = arena(armed(RIFLE, LASER, LASER | {"name": "spare"}))
    fight.play("dice attack=99,99,99", "Ada shoot Bo with rifle and laser and spare semi")
    assert [roll["target"] for roll in fight.rolls("attack")] == [60, 40, 20]
    assert fight["Ada"].ammo == {"rifle": 29, "laser": 9, "spare": 9}


def test_each_extra_melee_target_costs_every_attack_20():
    fight = arena({}, {}, {}).play("dice attack=99,35 defense=98 damage=5", "Ada strike Bo and Cy")
    assert ([roll["target"] for roll in fight.rolls("attack")], fight["Cy"].damage) == ([40, 40], 6)
    apart = arena({"at": [0, 0]}, {"at": [1, 0]}, {"at": [-1, 0]})
    assert "within 1 m" in apart.refused("Ada strike Bo and Cy")


def test_knockback_moves_a_metre_for_each_10_of_margin_and_hurts_only_if_critical():
    fight = arena({"at": [0, 0]}, {"at": [1, 0]})
    fight.play("dice attack=15 defense=98", "Ada strike Bo knockback")
    assert (fight["Bo"].at, fight["Bo"].damage) == ([5, 0], 0)
    assert hit(fight.play("undo"), "Ada strike Bo knockback", attack=44) == 11


@pytest.mark.parametrize(("roll", "prone"), [(30, True), (31, False)])
def test_tripping_needs_a_margin_of_30(roll, prone):
    fight = arena().play(f"dice attack={roll} defense=98", "Ada strike Bo trip")
    assert fight["Bo"].prone is prone


def test_a_grapple_holds_until_an_opposed_escape_at_minus_30():
    fight = arena().play("dice attack=30 defense=98", "Ada grapple Bo")
    assert "held" in fight.refused("Bo shoot Ada")
    fight.play("dice escape=20 hold=50", "Bo escape", "pass")
    assert (needed(fight, "escape"), fight["Bo"].held) == (30, True)
    assert not fight.play("dice escape=20 hold=51", "Bo escape")["Bo"].held


@pytest.mark.parametrize("ending", ["Ada release", "Ada set status stunned"])
def test_a_hold_ends_when_the_holder_lets_go_or_is_not_up(ending):
    assert not arena().play("dice attack=30 defense=98", "Ada grapple Bo", ending)["Bo"].held


@pytest.mark.parametrize(("roll", "reached"), [(95, 20), (55, 23), (1, 25)])
def test_a_sprint_adds_a_metre_for_each_10_of_margin_at_most_5(roll, reached):
    fight = arena({"at": [0, 0], "skills": {"freerunning": 90}}, {"at": [0, 9]})
    assert fight.play(f"dice sprint={roll}", "Ada sprint to 50,0")["Ada"].at == [reached, 0]


def test_one_who_is_prone_crawls_or_stands_up():
    fight = arena({"prone": True})
    assert "crawl 4 m" in fight.refused("Ada move 5")
    assert not fight.play("Ada stand")["Ada"].prone
