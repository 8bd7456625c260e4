"""Speed, range and reach, where a declaration has more than one move or target."""

import pytest

from tests.games.battlelords.kit import chances, events, fire_blast, gun, started, sword, who


@pytest.mark.parametrize(
    ("moves", "chance"),
    [("20,8 then move to 20,-8", 40), ("20,10 then move to 20,18", 50)],
)
def test_a_second_move_is_measured_from_where_the_first_ends(moves, chance):
    fight = started(who("Al", gun(), at=[0, 0]), who("Cat", race="Cizerack", size=4, at=[20, 0]))
    fight.play(f"Cat move to {moves}")
    assert (fight["Cat"].raw.x, fight["Cat"].raw.y) == (20, 0)
    assert chances(fight.play("Al shoot Cat", "dice attack=99", "go")) == [chance]


def spraying(second_at):
    foes = [who("Rex", at=[15, 0]), who("Sal", at=second_at, sprint=2)]
    return started(who("Gus", gun(accuracy=[50, 50], rof=9), at=[0, 0]), foes, "3,2,1")


def test_every_target_of_a_spray_must_be_in_range():
    assert "17 m is out of range" in spraying([17, 0]).refused("Gus shoot Rex and Sal burst")


def test_the_log_says_when_one_target_of_a_spray_gets_away():
    fight = spraying([14, 0]).play("Gus shoot Rex and Sal burst", "Sal move to 16,0")
    fight.play("dice attack=99", "go")
    assert "one target of the spray has got away" in events(fight, "dropped")[0]["text"]


@pytest.mark.parametrize(("patient_at", "advice"), [([9, 0], 1), ([2, 0], 0)])
def test_aid_for_one_out_of_reach_is_remarked_on_when_declared(patient_at, advice):
    fight = started([who("Al", at=[0, 0]), who("Cy", at=patient_at)], who("Bo", at=[30, 0]))
    assert len(events(fight.play("Al aid Cy"), "afar")) == advice


@pytest.mark.parametrize(
    ("initiative", "fredd", "option", "warnings"),
    [
        ("3,7", "fight Henry", "", 1),
        ("7,3", "fight Henry", "", 0),
        ("3,7", "pass", "range 2", 1),
        ("3,7", "pass", "range 3", 0),
        ("3,7", "pass", "", 0),
    ],
)
def test_without_a_map_a_generator_is_warned_of_a_foe_that_it_knows_is_in_reach(
    initiative, fredd, option, warnings
):
    henry = who("Henry", matrices=[fire_blast()], power_points=2)
    fight = started(henry, who("Fredd", sword()), initiative)
    fight.play(f"Fredd {fredd}", f"Henry generate Fire Blast at Fredd {option}")
    assert len(events(fight, "warning")) == warnings
