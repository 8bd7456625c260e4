"""Fixed orders, sensible and random tactics."""

import pytest

from rollunder.analysis.batch import play_fight
from rollunder.analysis.opening import opening_of
from tests.games.battlelords.kit import (
    before_start,
    fire_blast,
    grenade,
    gun,
    next_round,
    started,
    sword,
    who,
)
from tests.support import table

EXAMPLES = ["showdown", "bench-battlelords", "cantina-brawl", "convoy-ambush", "reactor-raid"]
BURSTS = {"order": "shoot with rifle burst"}


def declared(fight, name="Al"):
    """The others pass, if they have not declared."""
    while fight.json()["turn"] != name:
        fight.play("pass")
    return fight.play("auto").json()["declarations"].get(name)


def test_an_order_is_given_in_both_halves_at_the_most_damaged_foe():
    fight = started(who("Al", gun(), tactics=BURSTS), [who("Bo"), who("Cy", damage=1)])
    assert declared(fight) == "shoot Cy with rifle, burst, then shoot Cy with rifle, burst"


def test_an_order_pays_for_a_change_of_target_and_for_a_draw():
    fight = started(who("Al", gun(), tactics=BURSTS), [who("Bo", damage=1), who("Cy")])
    next_round(fight.play("Al shoot Cy", "dice attack=99", "go"))
    assert declared(fight) == "target Bo, then shoot Bo with rifle, burst"
    fight = started(who("Al", sword(), gun(), tactics=BURSTS), who("Bo"))
    assert declared(fight) == "draw rifle, then shoot Bo with rifle, burst"


def test_an_order_reloads_when_one_attacks_rounds_are_lacking():
    assert declared(started(who("Al", gun(spent=28), tactics=BURSTS), who("Bo"))) == "reload rifle"


def test_an_order_stands_still_and_may_go_for_the_nearest():
    al = who(
        "Al", sword(attacks=2), at=[0, 0], tactics={"order": "fight parry", "target": "nearest"}
    )
    fight = started(al, [who("Bo", at=[9, 0]), who("Cy", at=[5, 0])])
    assert declared(fight) == "fight Cy with sword (parry, strike)"


AT_HOME = {"at": [0, 0]}
SOOTHE = {"name": "Soothe", "healing": "2d6"}


@pytest.mark.parametrize(
    ("al", "metres", "plan"),
    [
        (who("Al", gun()), 20, "shoot Bo with rifle, full auto"),
        (who("Al", gun(spent=30)), 20, "reload rifle"),
        (who("Al", gun(accuracy=[60])), 60, "run to 30,0"),
        (who("Al", gun(name="toy", damage=1), gun(damage="3d6")), 20, "draw rifle, then shoot"),
        (who("Al", gun(accuracy=[70, 70, 10])), 20, "move to 7.5,0, then shoot"),
        (who("Al", gun(accuracy=[70, 30, 25]), cover=50), 20, "shoot Bo"),
        (who("Al", sword()), 30, "run to Bo"),
        (who("Al", sword()), 9, "move to Bo, then fight Bo with sword"),
        (who("Al", gun(damage=1), sword()), 2, "draw sword, then fight Bo"),
        (who("Al", grenade()), 12, "throw grenade at Bo"),
        (who("Al", matrices=[fire_blast()], power_points=2), 20, "generate Fire Blast at Bo"),
        (who("Al", matrices=[SOOTHE], body_points=9, damage=8), 40, "generate Soothe at Al"),
    ],
)
def test_sensible_tactics_choose_what_does_most(al, metres, plan):
    assert declared(started(al | AT_HOME, who("Bo", at=[metres, 0]))).startswith(plan)


def test_sensible_tactics_clear_a_jam():
    fight = started(who("Al", gun(malfunction=90)), who("Bo"))
    assert declared(next_round(fight.play("Al shoot Bo", "dice attack=95", "go"))) == "reload rifle"


def test_sensible_tactics_leave_alone_armor_that_they_cannot_pass():
    foes = [who("Bo", body_points=1, armor={"threshold": 6}), who("Cy")]
    assert "Cy" in declared(started(who("Al", gun()), foes))


def test_sensible_tactics_keep_grenades_off_friends():
    ours = [who("Al", grenade(), at=[0, 0]), who("Cy", at=[14, 0])]
    assert "throw" not in declared(started(ours, who("Bo", at=[12, 0])))


def test_sensible_tactics_parry_a_dangerous_foe_heard_to_attack():
    fight = started(who("Al", sword(parry=40), body_points=8), who("Bo", sword()))
    assert declared(fight.play("Bo fight Al")).endswith("(parry, parry, parry, strike)")


def test_a_fighter_flees_at_its_morale():
    fight = started([who("Al", damage=75, tactics={"morale": 25}), who("Cy")], who("Bo"))
    assert (declared(fight), fight["Al"].status) == (None, "fled")


def test_on_go_tactics_declare_for_the_automatic_and_the_rest_pass():
    fight = started(who("Al", gun(rof=1), automatic=True), who("Bo", gun()))
    assert [roll["who"] for roll in fight.play("dice attack=99,99", "go").rolls("attack")] == [
        "Al"
    ] * 2


def share_won(fight, fights):
    game, opening = fight.fight.game, opening_of(fight.fight.snapshot()).restore()
    ends = [play_fight(game, opening, 5, number) for number in range(fights)]
    return sum(state.side_left() == 0 for state in ends) / fights


def test_sensible_tactics_beat_a_side_of_equals_that_acts_at_random():
    sheet = who("Al", gun(), sword(attacks=2), grenade(), body_points=9, count=3)
    at_random = sheet | {"name": "Bo", "tactics": {"style": "random"}}
    assert share_won(before_start(sheet, at_random), 100) > 0.8


@pytest.mark.parametrize("example", EXAMPLES[2:])
@pytest.mark.slow
def test_the_bundled_encounters_can_go_either_way(example):
    assert 0.5 < share_won(table(example), 150) < 0.95


def test_a_swordsman_runs_after_a_foe_heard_to_leave_instead_of_striking_the_air():
    fight = started(who("Al", sword(), at=[0, 0]), who("Bo", at=[2, 0]))
    assert fight.play("Bo move to 10,0", "auto").json()["declarations"]["Al"] == "run to Bo"


@pytest.mark.parametrize(("threat", "declared"), [([], "generate"), ([gun()], "shoot")])
def test_a_matrix_is_not_begun_under_fire_if_a_gun_would_do_nearly_as_well(threat, declared):
    al = who("Al", gun(rof=1, damage="2d6"), matrices=[fire_blast()], power_points=2, at=[0, 0])
    fight = started(al, who("Bo", *threat, at=[20, 0], sprint=0))
    assert fight.play("auto", "auto").json()["declarations"]["Al"].startswith(declared)
