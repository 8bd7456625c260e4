"""Commands as a game master would say them."""

import pytest

from rollunder.core.errors import Refusal
from tests.games.eclipse_phase.arena import KNIFE, RIFLE, arena, armed, missing, needed, unstarted


@pytest.mark.parametrize(
    ("command", "target", "rounds"),
    [
        ("shoot Bo full auto", 60, 20),
        ("shoot Bo semi-auto once", 60, 29),
        ("shoot Bo with the rifle single shot called shot", 50, 29),
        ("shoot Bo one-handed off hand onehanded", 20, 29),
        ("strike Bo unarmed", 35, 30),
    ],
)
def test_an_attack_takes_the_rulebooks_own_words(command, target, rounds):
    fight = arena(armed(RIFLE, KNIFE, skills={"unarmed combat": 35}))
    assert (missing(fight, command), fight["Ada"].ammo["rifle"]) == (target, rounds)


def test_a_skill_may_begin_with_free():
    fight = arena({"skills": {"free fall": 55, "freerunning": 70}})
    assert needed(fight.play("dice test=5", "Ada test free fall free"), "test") == 55
    assert fight.play("Ada defend with free running")["Ada"].raw.guard_skill == "freerunning"


def test_aim_may_name_a_target():
    assert missing(arena().play("Ada aim at Bo"), "Ada shoot Bo") == 70


def test_cover_straight_after_a_move_is_the_end_of_that_move():
    fight = arena().play("Ada move 3", "Ada cover moderate")
    assert fight["Ada"].cover == "moderate"
    assert "one quick action" in fight.refused("Ada cover major")
    fight.play("Ada pass", "Bo move 3", "Bo pass", "Ada pass", "Bo aim")
    assert "one quick action" in fight.refused("Bo cover minor")


def test_take_cover_is_pointed_to_the_right_verb():
    assert "'cover minor'" in arena().refused("Ada take cover")


def test_one_armor_rating_can_be_set_alone():
    fight = arena({}, {"armor": ["armor vest", "second skin"]})
    assert fight.play("Bo set armor.kinetic 3")["Bo"].armor == {"energy": 7, "kinetic": 3}
    assert fight.play("Bo set armor kinetic 4")["Bo"].armor == {"energy": 7, "kinetic": 4}
    assert fight.play("Bo set armor.energy 1", "Bo set kinetic armor 3")["Bo"].armor["energy"] == 1
    assert fight.play("Bo set energy armor 2")["Bo"].armor == {"energy": 2, "kinetic": 3}


def test_an_unknown_implant_that_states_no_effect_is_refused():
    with pytest.raises(Refusal, match="Did you mean 'Reflex Boosters'"):
        unstarted({"implants": [{"name": "reflex boster"}]})


@pytest.mark.parametrize("name", ["Neurachem (Level 2)", "neurachem level 2", "Neurachem (2)"])
def test_a_level_may_be_written_as_the_book_writes_it(name):
    assert unstarted({"implants": [name]})["Ada"].speed == 3


def test_a_grenade_may_be_thrown_to_a_point():
    fight = arena(armed("frag grenade", at=[0, 0]), {"at": [10, 0]})
    fight.play("dice attack=1 damage=10", "Ada throw grenade to 8,0")
    assert fight["Bo"].damage == 12


@pytest.mark.parametrize(
    ("words", "x", "prone"), [("knock back", 4, False), ("knockdown", 1, True)]
)
def test_a_shove_takes_the_rulebooks_own_words(words, x, prone):
    fight = arena(armed(KNIFE, at=[0, 0]), {"at": [1, 0]})
    fight.play("dice attack=25 defense=90", f"Ada strike Bo {words}")
    assert (fight["Bo"].raw.x, fight["Bo"].raw.prone) == (x, prone)
