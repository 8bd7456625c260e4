"""The chance to hit, automatic fire, spraying and grenades."""

import pytest

from tests.games.battlelords.kit import chances, events, grenade, gun, next_round, started, who

BY_BRACKET = gun(accuracy=[80, 70, 60, 50, 40, 30, 20, 10])


def chance_of(words, shooter=None, target=None, **keys):
    fight = started(shooter or who("Al", gun()), target or who("Bo"), **keys)
    (roll,) = fight.play(f"Al shoot Bo {words}", "dice attack=100", "go").rolls("attack")
    assert sum(part["value"] for part in roll["modifiers"]) == roll["target"]
    return roll["target"]


@pytest.mark.parametrize(
    ("metres", "chance"),
    [(0, 80), (5.4, 80), (5.5, 70), (15, 70), (16, 60), (25, 60), (26, 50), (50, 50), (51, 40),
     (150, 40), (151, 30), (300, 30), (301, 20), (700, 20), (701, 10)],
)  # fmt: skip
def test_accuracy_goes_by_the_bracket_of_the_rounded_distance(metres, chance):
    assert chance_of("", who("Al", BY_BRACKET, at=[0, 0]), who("Bo", at=[metres, 0])) == chance


def test_a_bracket_with_no_accuracy_is_out_of_range_unless_the_referee_waives_it():
    shooter = who("Al", gun(accuracy=[60, None, 20]))
    fight = started(shooter, who("Bo"))
    assert "out of range" in fight.refused("Al shoot Bo range 10")
    assert "out of range" in fight.refused("Al shoot Bo range 26")
    assert chance_of("range 26 anyway", shooter) == 20


def test_a_shot_may_be_declared_at_one_who_could_run_into_range():
    fight = started(who("Al", gun(accuracy=[60]), at=[0, 0]), who("Bo", at=[12, 0]))
    fight.play("Bo run to Al", "Al shoot Bo then shoot Bo", "dice attack=99", "go")
    assert "out of range" in events(fight, "dropped")[0]["text"]
    assert chances(fight) == [60]


@pytest.mark.parametrize(("size", "modifier"), list(enumerate([-20, -10, -5, 0, 5, 10, 15, 20], 1)))
def test_size_class_changes_the_chance(size, modifier):
    assert chance_of("", target=who("Bo", size=size)) == chance_of(f"size {size}") == 50 + modifier


@pytest.mark.parametrize(
    ("words", "modifier"),
    {
        "dark": -20, "dark dark": -20, "silhouetted": -10, "smoke": -30, "stationary": 10,
        "prostrate": 30, "braced": 10, "snap": -40, "suppressive": -20, "rangefinder": 5,
        "wind": -10, "gale": -30, "hurricane": -90, "cover 25": -10, "cover 50": -25,
        "cover 75%": -40, "cover 90": -50, "concealment 25": -8, "concealment 50": -17,
        "concealment 75": -25, "concealment 90": -30, "called chest": -15, "called abdomen": -20,
        "called leg": -20, "called head": -50, "called arm": -50, "called hand": -60,
        "called foot": -60, "called groin": -75, "+7 -2": 5, "burst": 0,
    }.items(),
)  # fmt: skip
@pytest.mark.slow
def test_each_situation_has_its_modifier(words, modifier):
    assert chance_of(words) == 50 + modifier


def test_conditions_count_once_and_rivals_are_refused():
    assert chance_of("dark smoke", conditions=["dark"]) == 0
    assert chance_of("without dark silhouetted", conditions=["dark"]) == 40
    assert "both" in started(who("Al", gun()), who("Bo")).refused("Al shoot Bo wind gale")


def test_the_cover_and_concealment_on_a_sheet_count():
    assert chance_of("", target=who("Bo", cover=50, concealment=25)) == 17


@pytest.mark.parametrize(
    ("metres", "modifier"), [(10, 0), (11, -10), (30, -20), (40, -30), (50, -50), (100, -70)]
)
def test_a_targets_declared_speed_counts_all_round_even_before_it_moves(metres, modifier):
    fight = started(who("Al", gun(), at=[0, 0]), who("Bo", sprint=100, at=[0, 5]))
    fight.play(f"Bo move to {metres},5", "Al shoot Bo auto", "dice attack=100,100,100", "go")
    next_round(fight).play("Al shoot Bo", "dice attack=100", "go")
    assert chances(fight) == [50 + modifier] * 3 + [50]


def test_automatic_fire_has_a_modifier_only_by_option():
    rules = {"burst_modifier": -5, "full_auto_modifier": -15}
    assert chance_of("burst", rules=rules) == 45
    fight = started(who("Al", gun()), who("Bo"), rules=rules)
    assert chances(fight.play("Al shoot Bo auto", "dice attack=99,99,99", "go")) == [35] * 3


@pytest.mark.parametrize("mode", ["burst", "auto"])
def test_rof_1_fires_single_shots_only(mode):
    assert "ROF 1" in started(who("Al", gun(rof=1)), who("Bo")).refused(f"Al shoot Bo {mode}")


def test_a_burst_fires_what_is_left_and_one_round_needs_no_roll_for_hits():
    fight = started(who("Al", gun(ammo=4, damage=1)), who("Bo"))
    fight.play("Al shoot Bo auto", "dice attack=5,5 hits=2", "go")
    assert (fight["Bo"].damage, fight["Al"].ammo["rifle"]) == (3, 0)


def test_a_spray_splits_evenly_at_a_further_minus_20_for_each_target():
    fight = started(who("Al", gun(rof=10, damage=1)), [who("Bo"), who("Cy"), who("Di")])
    fight.play("Al shoot Bo and Cy and Di burst")
    assert "d2" in fight.refused("dice attack=1,1,1 hits=3,3,3", "go")
    fight.play("dice attack=1,1,1 hits=3,3,2", "go")
    assert chances(fight) == [50, 30, 10]
    assert "half action" in next_round(fight).refused("Al shoot Cy")


def test_a_spray_that_leaves_a_target_no_round_is_refused():
    fight = started(who("Al", gun(rof=4)), [who("Bo"), who("Cy")])
    assert "no round" in fight.refused("Al shoot Bo and Cy burst apart 3")
    assert "no round" in fight.refused("Al shoot Bo and Cy")
    assert not fight.play(
        "Al shoot Bo and Cy burst apart 2", "dice attack=1,99 damage=1", "go"
    ).rolls("hits")


def test_a_spray_goes_on_while_any_of_its_targets_is_up():
    fight = started(who("Al", gun(damage=200)), [who("Bo"), who("Cy")])
    fight.play("Al shoot Bo and Cy auto", "dice attack=1,99,99,1", "go")
    assert fight["Al"].ammo["rifle"] == 24


def test_every_round_that_strikes_lands_alone_even_after_the_target_drops():
    bo = who("Bo", body_points=2, armor={"threshold": 2})
    fight = started(who("Al", gun()), bo)
    fight.play("Al shoot Bo burst", "dice attack=5 hits=3 damage=5,2,6 critical=9", "go")
    assert fight["Bo"].body_points == -5


@pytest.mark.parametrize("cure", ["clear", "reload"])
def test_a_roll_at_the_malfunction_number_misses_and_jams_until_a_full_action(cure):
    fight = started(who("Al", gun(malfunction=95)), who("Bo"))
    fight.play("Al shoot Bo +60 then shoot Bo", "dice attack=95", "go")
    assert "jammed" in next_round(fight).refused("Al shoot Bo")
    next_round(fight.play(f"Al {cure}", "go")).play(
        "Al shoot Bo +60", "dice attack=94 damage=2", "go"
    )
    assert fight["Bo"].damage == 2


ONE_FRAGMENT = grenade(damage=1, blast=[{"up_to": 0, "fragments": 1}])


@pytest.mark.parametrize(
    ("metres", "chance"),
    [(5, 80), (6, 70), (15, 50), (20, 30), (25, 20), (30, 10), (35, 0), (40, -10)],
)
def test_a_grenades_chance_is_range_skill_and_the_referees_modifier_alone(metres, chance):
    al = who("Al", ONE_FRAGMENT, dexterity=150, skills={"throwing": 1})
    fight = started(al, who("Bo", size=8, cover=90), conditions=["dark"])
    fight.play(f"Al throw at Bo range {metres} smoke +3", "dice attack=1", "go")
    assert (chances(fight), fight["Bo"].damage) == ([chance + 7], 1)
    assert ("Stand-in" in events(fight, "throw")[0]["text"]) == (metres == 40)


def test_a_grenade_goes_no_farther_than_40_m_and_runs_out():
    fight = started(who("Al", ONE_FRAGMENT), who("Bo"))
    assert "out of range" in fight.refused("Al throw grenade at Bo range 41")
    next_round(fight.play("Al throw at Bo then throw at Bo", "dice attack=1,1", "go"))
    assert "no grenade left" in fight.refused("Al throw at Bo")


@pytest.mark.parametrize(
    ("roll", "hour", "place"),
    [(71, 12, "9,0"), (76, 6, "12,0"), (85, 3, "10,3"), (85, 9, "10,-3")],
)
def test_a_miss_scatters_a_fifth_of_its_margin_rounded_up_by_the_clock(roll, hour, place):
    fight = started(who("Al", ONE_FRAGMENT, at=[0, 0]), who("Bo", at=[10, 0]))
    fight.play("Al throw at Bo", f"dice attack={roll} scatter={hour}", "go")
    assert events(fight, "lands")[0]["text"].endswith(f"at {place}.")


def test_a_miss_on_100_lands_at_least_1_m_away():
    fight = started(who("Al", ONE_FRAGMENT), who("Bo"))
    assert "lands 1 m" in fight.play("Al throw at Bo +90", "dice attack=100 scatter=2", "go").text()


def test_a_blast_strikes_friend_and_foe_as_listed_and_its_concussion_ignores_armor():
    blast = [{"up_to": 1, "fragments": 2, "concussion": 3}, {"up_to": 5, "fragments": 1}]
    ours = [who("Al", grenade(blast=blast), at=[0, 0]), who("Bo", at=[10, 5])]
    theirs = [who("Cy", at=[10, 0], armor={"threshold": 2}), who("Di", at=[10, 6])]
    fight = started(ours, theirs).play("Al throw at 10,0", "dice attack=5 damage=4,2,3", "go")
    assert [fight[name].damage for name in ("Al", "Bo", "Cy", "Di")] == [0, 4, 4, 0]


def test_without_a_map_a_blast_catches_those_named():
    blast = [{"up_to": 1, "fragments": 2}, {"up_to": 3, "fragments": 1}]
    fight = started(who("Al", grenade(damage=1, blast=blast)), [who("Bo"), who("Cy"), who("Di")])
    fight.play("Al throw at Bo and Cy apart 3", "dice attack=5", "go")
    assert [fight[name].damage for name in ("Bo", "Cy", "Di")] == [2, 1, 0]


def test_a_shot_out_of_range_on_a_map_is_refused_until_a_declared_move_could_close_it():
    fight = started(who("Al", gun(accuracy=[60, 50]), at=[0, 0]), who("Bo", at=[16, 0]))
    assert "out of range" in fight.refused("Al shoot Bo")
    fight.play("Bo run to Al", "Al pass then shoot Bo", "dice attack=99", "go")
    assert chances(fight) == [50]


def test_a_jam_names_the_malfunction_number():
    fight = started(who("Al", gun(malfunction=45)), who("Bo"))
    assert (
        "jams, as it does on 45 or more" in fight.play("Al shoot Bo", "dice attack=45", "go").text()
    )
