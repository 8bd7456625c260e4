"""Hand fighting and matrices."""

import pytest

from tests.games.battlelords.kit import (
    before_start,
    chances,
    events,
    fire_blast,
    gun,
    idle,
    next_round,
    segments,
    slow_sword,
    started,
    sword,
    who,
)


def misses(count):
    return "dice attack=" + ",".join(["100"] * count)


@pytest.mark.parametrize(
    ("rof", "level", "attacks"), [(1, 2, 1), (1, 3, 2), (1, 8, 3), ("1/2", 3, 1), ("1/4", 12, 2)]
)
def test_attacks_climb_a_rung_for_three_full_levels(rof, level, attacks):
    fight = before_start(who("Al", slow_sword(rof=rof), skills={"sword": level}), who("Bo"))
    assert fight["Al"].attacks["sword"] == attacks


def test_attacks_stated_outright_do_not_climb():
    al = who("Al", sword(attacks=2), race="Eridani", skills={"sword": 9})
    assert before_start(al, who("Bo"))["Al"].attacks["sword"] == 2


@pytest.mark.parametrize("blow", ["strike", "parry"])
def test_at_one_third_a_strike_or_parry_is_followed_by_2_rounds_of_neither(blow):
    fight = started(who("Al", slow_sword(rof="1/3")), who("Bo"))
    fight.play(f"Al fight Bo {blow}", misses(1) if blow == "strike" else "", "go")
    for _ in range(2):
        assert "until round 4" in next_round(fight).refused("Al fight Bo parry")
        fight.play("go")
    assert next_round(fight).play("Al fight Bo", misses(1), "go").rolls("attack")[-1]["round"] == 4


@pytest.mark.parametrize(
    "split",
    [(0, 0, 1), (0, 1, 1), (0, 1, 2), (1, 1, 2), (1, 2, 2), (2, 2, 2), (2, 2, 3), (2, 3, 3),
     (3, 3, 3), (3, 3, 4)],
)  # fmt: skip
def test_attacks_fall_in_the_segments_of_the_attack_matrix(split):
    fight = started(who("Al", sword(attacks=sum(split))), who("Bo"))
    when = segments(fight.play("Al fight Bo", misses(sum(split)), "go"))
    assert tuple(when.count(segment) for segment in (1, 2, 3)) == split
    assert ("Stand-in" in events(fight, "strike")[0]["text"]) == (sum(split) != 4)


@pytest.mark.parametrize(("first", "metres"), [("move to Bo", 10), ("draw sword", 2)])
def test_moving_or_drawing_first_gives_up_the_attacks_of_segment_1(first, metres):
    weapons = [sword(), gun()][:: 1 if metres == 10 else -1]
    fight = started(who("Al", *weapons, at=[0, 0]), who("Bo", at=[metres, 0]))
    assert "3 attacks" in fight.refused(f"Al {first} then fight Bo strike strike strike strike")
    assert segments(fight.play(f"Al {first} then fight Bo", misses(3), "go")) == [2, 3, 3]


def test_strikes_are_dropped_while_the_target_is_past_2_m_unless_waived():
    fight = started(who("Al", sword(), at=[0, 0]), who("Bo", at=[2.5, 0]))
    fight.play("Al fight Bo", "go")
    assert "out of reach" in events(fight, "dropped")[0]["text"]
    assert len(next_round(fight).play("Al fight Bo anyway", misses(4), "go").rolls("attack")) == 4


def test_a_blow_adds_skill_agility_defense_darkness_smoke_and_a_called_part_only():
    al = who("Al", sword(attacks=1), skills={"sword": 2}, agility=94, dexterity=150)
    fight = started(al, who("Bo", agility=102, size=8, cover=90), conditions=["dark", "gale"])
    fight.play("Al fight Bo smoke called chest braced +4", misses(1), "go")
    assert chances(fight) == [60 + 8 + 8 - 8 - 20 - 30 - 15 + 4]


@pytest.mark.parametrize("initiative", ["1,2,3", "2,3,1"])
def test_a_parry_lowers_the_first_blow_of_its_segment_whoever_is_faster(initiative):
    cy = who("Cy", sword(attacks=2), skills={"sword": 1}, agility=70)
    fight = started([who("Al", sword(attacks=2)), who("Bo", sword(attacks=2))], cy, initiative)
    fight.play("Al fight Cy", "Bo fight Cy", "Cy fight Bo parry parry", misses(4), "go")
    assert chances(fight) == [60 - (15 + 4 + 2), 60] * 2


def test_a_parry_that_meets_no_blow_in_its_segment_is_wasted():
    fight = started(who("Al", sword(attacks=1)), who("Bo", sword(attacks=2)))
    fight.play("Bo fight Al parry strike", "Al fight Bo", misses(2), "go")
    assert (chances(fight), events(fight, "wasted")[0]["segment"]) == ([60, 60], 2)


@pytest.mark.parametrize(("strength", "damage"), [(110, 5), (55, 2), (10, 1)])
def test_a_blow_adds_strength_once_to_at_least_1_and_a_gun_never(strength, damage):
    ours = [who("Al", sword(attacks=1), strength=strength), who("Cy", gun(), strength=strength)]
    fight = started(ours, [who("Bo"), who("Di")])
    fight.play("Al fight Bo", "Cy shoot Di", "dice attack=1,1 damage=2,2", "go")
    assert (fight["Bo"].damage, fight["Di"].damage) == (damage, 2)


def punched(race):
    fists = {"name": "fists", "kind": "unarmed", "damage": 25, "attacks": 1}
    fight = started(
        who("Al", fists, race=race), who("Bo", body_points=10), rules={"critical_share": 9}
    )
    return fight.play("Al fight Bo", "dice attack=50", "go")


def test_unarmed_damage_puts_out_but_only_a_tenth_is_real_and_the_rest_heals_in_minutes():
    fight = punched("Human")
    assert (chances(fight), fight["Bo"].status, fight["Bo"].body_points) == ([50], "out", -15)
    assert fight.play("rest 9 minutes")["Bo"].damage == 24
    assert fight.play("rest 1 minute")["Bo"].damage == 23
    assert (fight.play("rest 3 hours")["Bo"].damage, fight["Bo"].status) == (2, "up")


@pytest.mark.parametrize("race", ["Cizerack", "Python", "Ram Python"])
def test_the_blows_of_three_races_are_real(race):
    assert punched(race)["Bo"].status == "dead"


def test_anyone_can_fight_unarmed_on_stand_in_figures():
    fight = started(who("Al", gun()), who("Bo")).play("Al fight Bo", "dice attack=5 damage=3", "go")
    assert (chances(fight), fight["Bo"].temporary_damage) == ([50], 3)
    assert "Stand-in" in events(fight, "strike")[0]["text"]


def generating(target=None, **matrix):
    al = who("Al", matrices=[fire_blast(**matrix)], power_points=3)
    return started(al, target or who("Bo", gun())).play("Al generate Fire Blast at Bo")


@pytest.mark.parametrize(("seconds", "when"), [(1, (1, 2)), (2, (1, 3)), (3, (2, 1)), (7, (3, 2))])
def test_a_matrix_of_n_seconds_takes_effect_in_segment_n_plus_1(seconds, when):
    fight = idle(generating(seconds=seconds, damage=4).play("go"), 2)
    (event,) = events(fight, "matrix")
    assert ((event["round"], event["segment"]), fight["Bo"].damage) == (when, 4)
    assert (fight["Al"].power_points, fight.rolls("attack")) == (1, [])


def test_a_long_matrix_holds_its_generator_until_it_is_abandoned():
    fight = next_round(generating(seconds=4).play("go"))
    assert "still generating" in fight.refused("Al move")
    assert "go on generating" in fight.play("Al pass").json()["declarations"]["Al"]
    assert fight.play("Al abandon", "Al move", "go")["Bo"].damage == 0


def test_any_hit_breaks_a_matrix_and_its_points_are_lost_but_a_miss_does_not():
    hit = generating().play("Al set threshold 9", "Bo shoot Al", "dice attack=5 damage=1", "go")
    assert (hit["Bo"].damage, hit["Al"].power_points) == (0, 1)
    assert "power points" in next_round(hit).refused("Al again")
    assert generating().play("Bo shoot Al", "dice attack=99 damage=9", "go")["Bo"].damage == 9


def test_a_matrix_has_a_range_and_its_damage_meets_armor():
    fight = generating(who("Bo", armor={"threshold": 2, "absorption": 3}))
    assert "out of range" in fight.refused("Al generate Fire Blast at Bo range 31")
    assert fight.play("dice damage=9", "go")["Bo"].damage == 4


@pytest.mark.parametrize(
    ("on_save", "roll", "damage"), [("halves", 20, 4), ("negates", 20, 0), ("negates", 21, 9)]
)
def test_a_save_at_or_under_the_targets_figure_halves_or_negates(on_save, roll, damage):
    fight = generating(save="fire", on_save=on_save, damage=9).play(f"dice save={roll}", "go")
    assert (chances(fight, "save"), fight["Bo"].damage) == ([20], damage)


def test_a_matrix_may_lay_a_penalty_for_some_rounds():
    fight = generating(damage=None, penalty=-30, rounds=1)
    fight.play("Bo shoot Al then shoot Al", misses(2), "go")
    for _ in range(2):
        next_round(fight).play("Bo shoot Al", misses(1), "go")
    assert chances(fight) == [50, 20, 20, 50]


def test_a_matrix_may_heal_one_who_is_out():
    fight = generating(who("Bo", damage=101), damage=None, healing="1d6")
    assert (fight.play("dice healing=4", "go")["Bo"].body_points, fight["Bo"].status) == (3, "up")
