"""Armor, criticals, death and recovery."""

import pytest

from tests.games.battlelords.kit import (
    before_start,
    chances,
    gun,
    idle,
    next_round,
    sides,
    started,
    who,
)
from tests.support import table

ARMOR = {"threshold": 3, "absorption": 4, "integrity": 5}


def shot(*damages, weapon=None, words="", dice="", rules=None, **target):
    rifle = gun(rof=len(damages) + 1, damage="1d20", integrity_reduction=3) | (weapon or {})
    fight = started(who("Al", rifle), who("Bo", gun(), **target), rules=rules)
    rolls = f"dice attack=1 hits={len(damages)} damage={','.join(map(str, damages))} {dice}"
    return fight.play(f"Al shoot Bo burst {words}", rolls, "go")


@pytest.mark.parametrize(
    ("damages", "lost", "absorption", "integrity"),
    [((3,), 0, 4, 5), ((5,), 0, 2, 2), ((9,), 2, 0, 2), ((4, 4), 0, 2, 0), ((4, 4, 2), 2, 2, 0)],
)
def test_armor_stops_soaks_wears_and_once_broken_stops_nothing(
    damages, lost, absorption, integrity
):
    bo = shot(*damages, armor=ARMOR)["Bo"]
    assert (bo.damage, bo.armor["absorption"], bo.armor["integrity"]) == (
        lost,
        absorption,
        integrity,
    )


def test_a_laser_skips_absorption_but_not_the_threshold():
    bo = shot(9, weapon={"kind": "laser"}, armor=ARMOR)["Bo"]
    assert (bo.damage, bo.armor["absorption"]) == (6, 4)


def test_armor_with_no_integrity_never_breaks():
    assert shot(4, 4, 4, 4, armor={"threshold": 3})["Bo"].damage == 4


def test_with_hit_locations_integrity_is_kept_by_section():
    fight = shot(4, 4, 3, 3, dice="location=2,3,1,4", rules={"hit_locations": True}, armor=ARMOR)
    assert (fight["Bo"].damage, fight["Bo"].armor_sections) == (3, {"chest": 0})
    assert "Stand-in" in fight.rolls("location")[0]["text"]


def test_a_called_shot_settles_the_location_and_the_critical_without_a_roll():
    fight = shot(9, words="called leg", rules={"hit_locations": True}, armor=ARMOR, body_points=8)
    assert fight["Bo"].armor_sections == {"leg": 2}
    assert fight["Bo"].injuries == ["Compound leg fracture"]


def test_a_called_part_with_no_row_rolls_its_critical():
    fight = shot(9, words="called groin", dice="critical=3", body_points=20)
    assert fight["Bo"].injuries == ["Concussion"]


@pytest.mark.parametrize(
    ("damage", "share", "critical"),
    [(4, None, False), (5, None, True), (9, "1/2", False), (10, 0.5, True)],
)
def test_a_quarter_of_the_body_points_left_is_a_critical(damage, share, critical):
    dice = "critical=9" if critical else ""
    fight = shot(damage, dice=dice, rules={"critical_share": share}, damage=80)
    assert bool(fight["Bo"].injuries) == critical


def test_no_critical_is_rolled_for_the_killed_or_for_one_already_at_0():
    assert shot(20, body_points=5)["Bo"].status == "dead"
    assert shot(5, 2, dice="critical=9", body_points=5)["Bo"].injuries == ["Deep wound"]


@pytest.mark.parametrize(
    ("roll", "name", "days", "chance", "sprint"),
    [
        (1, "Throat wound", 8, 50, 8),
        (2, "Compound leg fracture", 10, 50, 1),
        (3, "Concussion", 3, 30, 8),
        (4, "Broken arm", 6, 30, 8),
        (5, "Mangled hand", 6, 40, 8),
        (6, "Cracked ribs", 4, 40, 8),
        (7, "Internal bleeding", 7, 50, 8),
        (8, "Smashed foot", 5, 50, 4),
        (10, "Deep wound", 2, 50, 8),
    ],
)
def test_each_row_of_the_critical_table_has_its_effect(roll, name, days, chance, sprint):
    fight = shot(10, dice=f"critical={roll}", body_points=20)
    next_round(fight).play("Bo shoot Al", "dice attack=100", "go", "end", "Al aid Bo")
    assert (fight["Bo"].injuries, chances(fight)[-1], fight["Bo"].sprint) == (
        [name],
        chance,
        sprint,
    )
    assert fight.play(f"rest {days * 24 - 1} hours")["Bo"].damage == 10
    assert fight.play("rest 1 hour")["Bo"].damage == 9
    assert "Stand-in" in fight.text()


def test_penalties_count_from_the_next_round_and_add():
    fight = started(who("Al", gun(damage=30)), who("Bo", gun()))
    fight.play("Bo shoot Al", "Al shoot Bo burst", "dice attack=1,99 hits=2 critical=3,5", "go")
    assert chances(next_round(fight).play("Bo again", "dice attack=99", "go"))[1:] == [50, 20]


def test_internal_bleeding_kills_after_100_rounds_even_of_rest():
    fight = shot(10, dice="critical=7", body_points=20).play("end", "rest 99 rounds")
    assert fight["Bo"].status == "up"
    assert fight.play("rest 1 round")["Bo"].status == "dead"


def test_aid_must_be_given_beside_the_victim():
    fight = started(
        [who("Al", at=[0, 0]), who("Cy", at=[5, 0], body_points=4)], who("Bo", at=[9, 9])
    )
    fight.play("dice critical=1", "Cy damage 1", "Al aid Cy", "go")
    assert fight["Cy"].dies_in == 19
    next_round(fight).play("Al move to Cy", "go")
    assert next_round(fight).play("Al aid Cy", "go")["Cy"].dies_in is None


def test_at_0_a_fighter_is_out_and_healing_brings_it_up_but_not_from_death():
    fight = started(who("Al"), [who("Bo"), who("Cy")]).play("dice critical=9", "Bo damage 100")
    assert fight["Bo"].status == "out"
    assert "is out" in fight.refused("Bo pass")
    assert fight.play("Bo heal 1")["Bo"].status == "up"
    assert fight.play("Cy damage 110", "Cy heal 50", "Cy set cover 25")["Cy"].status == "dead"


def test_revival_is_a_roll_against_the_resurrection_figure():
    fight = started(who("Al"), who("Bo")).play("Bo damage 130", "dice revival=56", "Bo revive")
    assert (chances(fight, "revival"), fight["Bo"].status) == ([55], "dead")
    bo = fight.play("dice revival=55", "revive Bo")["Bo"]
    assert (bo.status, bo.body_points, bo.revivable) == ("out", -9, None)


def test_catastrophic_damage_is_past_revival_by_a_multiple_that_is_an_option():
    assert "catastrophic" in started(who("Al"), who("Bo")).play("Bo damage 131").refused(
        "Bo revive"
    )
    fight = started(who("Al"), who("Bo"), rules={"revival_multiple": 4})
    assert fight.play("Bo damage 140")["Bo"].revivable


def test_rest_heals_1_a_day_without_an_injury_and_by_the_slowest_injury_with_any():
    hurt = who("Bo", damage=9, injuries=[{"name": "Cut", "days": 2}, {"name": "Burn", "days": 5}])
    fight = before_start(who("Al", damage=20), hurt).play("rest 11 days")
    assert (fight["Al"].damage, fight["Bo"].damage) == (9, 7)
    assert "Stand-in" in fight.text()


def test_fitness_is_never_below_0():
    assert before_start(who("Al", damage=105), who("Bo"))["Al"].fitness == 0


def test_figures_from_strength_and_constitution_are_fixed_as_they_stand_at_the_start():
    al = who("Al", strength=110, constitution=116)
    fight = before_start(al, al | {"name": "Bo"}).play("Al set damage 50")
    fight.play("dice initiative=1,2", "start", "Bo set damage 50")
    assert (fight["Al"].damage_bonus, fight["Al"].deaths_door) == (0, -10)
    assert (fight["Bo"].damage_bonus, fight["Bo"].deaths_door) == (3, -15)


def test_one_who_starts_a_fight_out_is_not_killed_by_starting_it():
    assert started([who("Al", damage=108), who("Cy")], who("Bo"))["Al"].status == "out"


def test_bris_are_counted_if_the_sheet_counts_them_and_do_not_raise_the_dead():
    fight = before_start(
        who("Al", bris=1, damage=5), [who("Bo", damage=104), who("Cy", damage=150)]
    )
    assert "dead" in fight.refused("Al bri Cy")
    assert fight.play("Al bri Bo", "rest 3 minutes")["Bo"].body_points == 100
    assert "no BRI left" in fight.refused("Al bri")


def test_a_bri_in_a_fight_is_a_full_action_and_works_60_rounds_later():
    fight = idle(started(who("Al", damage=5), who("Bo")).play("Al bri", "go"), 58)
    assert fight["Al"].damage == 5
    assert idle(fight, 1)["Al"].damage == 0


def worn():
    fight = shot(
        12, 9, dice="critical=3,1", armor=ARMOR | {"integrity": 9}, body_points=18, power_points=5
    )
    next_round(fight).play("Bo shoot Al burst", "dice attack=100", "go", "Bo set power points 1")
    return fight.play("end", "Al aid Bo", "rest 3 days")


def test_a_fighter_carries_its_wounds_armor_and_rounds_into_the_next_fight():
    fight = worn()
    sheet = fight.fight.game.carry_over(fight.fight.state, fight["Bo"].raw)
    later = table(sides(who("Al"), sheet))
    for key in ("body_points", "armor", "injuries", "ammo", "fitness", "power_points", "dies_in"):
        assert getattr(later["Bo"], key) == getattr(fight["Bo"], key)
    assert later.play("rest 5 days")["Bo"].body_points == fight["Bo"].body_points + 1


def test_armor_rounds_and_power_are_restored_only_between_fights():
    assert "between fights" in started(who("Al"), who("Bo")).refused("Al repair")
    bo = worn().play("Bo repair armor", "Bo restock", "recharge Bo")["Bo"]
    assert (bo.armor, bo.ammo, bo.power_points) == (ARMOR | {"integrity": 9}, {"rifle": 30}, 5)


def test_editing_a_sheet_keeps_what_has_happened_to_the_other_figures():
    bo = worn().play("Bo set armor threshold 7", "Bo set rifle damage 2d6")["Bo"]
    assert (bo.armor, bo.ammo) == ({"threshold": 7, "absorption": 0, "integrity": 3}, {"rifle": 27})
