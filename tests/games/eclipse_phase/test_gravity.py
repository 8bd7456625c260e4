"""Gravity, of the encounter and of a zone."""

import pytest

from rollunder.core.gravity import burden
from tests.games.eclipse_phase.arena import LASER, RIFLE, arena, hit, missing, sources, unstarted
from tests.games.hold import zone

SHOT = "shoot Bo with rifle single"


def under(gravity, metres=10, **ada):
    return arena({"at": [0, 0]} | ada, {"at": [metres, 0]}, gravity=gravity)


@pytest.mark.parametrize(
    ("gravity", "flies", "run"),
    [("micro", False, 10), ("micro", True, 20), (0.5, False, 30), (0.6, False, 20), (2, False, 20)],
)
def test_microgravity_halves_movement_and_low_gravity_lengthens_a_run(gravity, flies, run):
    assert under(gravity, flies=flies)["Ada"].movement_left == run


def test_in_microgravity_a_walk_is_halved_too():
    fight = under("micro").play("move to 0,3")
    missing(fight, SHOT)
    assert sources(fight) == {"running": -20}


def test_nobody_falls_or_goes_prone_in_microgravity():
    fight = under("micro")
    assert "microgravity" in fight.refused("prone")
    assert "microgravity" in fight.refused("Bo fall 5")
    hit(fight, SHOT, damage=20)
    assert (fight["Bo"].wounds, fight["Bo"].prone, fight.rolls("knockdown")) == (1, False, [])


@pytest.mark.parametrize(
    ("gravity", "metres", "modifier"),
    [("micro", 5000, -30), (0.5, 160, -30), (0.5, 21, -10), (1.1, 18, 0), (1.1, 19, -10)],
)
def test_below_1_g_only_the_extreme_range_changes_and_above_it_all(gravity, metres, modifier):
    assert missing(under(gravity, metres), SHOT) == 60 + modifier


@pytest.mark.parametrize(("gravity", "metres"), [(0.5, 161), (2, 41)])
def test_the_last_range_is_divided_by_the_gravity(gravity, metres):
    assert "beyond the rifle's range" in under(gravity, metres).refused(SHOT)


def test_gravity_does_not_bend_a_beam():
    laser = LASER | {"ranges": RIFLE["ranges"]}
    assert "beyond" in under("micro", 81, weapons=[laser]).refused("shoot Bo")


@pytest.mark.parametrize(("gravity", "penalty"), [(1.19, 0), (1.2, -10), (1.4, -20), (1.6, -30)])
def test_each_full_fifth_of_a_g_over_1_is_a_wounds_penalty(gravity, penalty):
    fight = under(gravity)
    missing(fight, SHOT)
    assert sources(fight).get("gravity", 0) == penalty


def test_a_zone_has_its_own_gravity_and_the_referee_can_set_the_rest():
    fight = arena({"at": [5, 0]}, {"at": [20, 0]}, map=zone(gravity="micro"))
    assert (fight["Ada"].movement_left, fight["Bo"].movement_left) == (10, 20)
    fight.play("set gravity 0.38")
    assert (fight["Ada"].movement_left, fight["Bo"].movement_left) == (10, 30)
    assert "should be 'micro'" in fight.refused("set gravity heavy")


def test_a_morph_that_flies_keeps_its_movement_until_its_ego_leaves_it():
    fight = unstarted({"morph": "Dragonfly", "durability": None}, gravity="micro")
    assert fight["Ada"].movement_left == 32
    assert fight.play("Ada resleeve Splicer")["Ada"].movement_left == 10


def test_a_restored_fight_on_open_ground_still_feels_its_weight():
    restored = under(1.4).fight.snapshot().restore()
    assert burden(restored.battlefield, restored.fighters[0]) == 2
