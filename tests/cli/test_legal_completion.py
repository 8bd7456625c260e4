"""Completion offers what the rules allow."""

import pytest

from rollunder.cli.completion import completions
from tests.support import table

ADA_FIRST = ("dice initiative=99,1,2,3", "start")


def offered(fight, text):
    return [word.lower() for word, _, _ in completions(fight.fight, text)]


@pytest.mark.parametrize("lines", [(), ADA_FIRST])
def test_only_weapons_that_suit_the_verb_are_offered(lines):
    fight = table("airlock").play(*lines)
    assert offered(fight, "Ada shoot Bo with ") == ["rifle"]
    assert offered(fight, "Ada strike Bo with ") == ["knife"]
    assert offered(table("showdown"), "Henry shoot Fredd with ") == ["m-20 blaster"]


def test_an_empty_weapon_is_not_offered_beside_a_loaded_one():
    guns = "[heavy pistol, assault rifle]"
    fight = table("airlock").play(f"Ada set weapons {guns}", *ADA_FIRST)
    assert offered(fight, "shoot Bo with ") == ["heavy pistol", "assault rifle"]
    fight.play("Ada set ammo pistol 0")
    assert offered(fight, "shoot Bo with ") == ["assault rifle"]


def test_a_mode_that_the_weapon_lacks_is_not_offered_whoever_has_the_turn():
    fight = table("airlock").play(*ADA_FIRST)
    assert {"semi", "burst", "range"} <= set(offered(fight, "Ada shoot Bo "))
    bos = offered(fight, "Bo shoot Ada ")
    assert {"semi", "range"} <= set(bos)
    assert not {"burst", "auto"} & set(bos)


def test_legal_verbs_come_first_and_the_rest_are_still_offered():
    fight = table("airlock").play(*ADA_FIRST)
    verbs = offered(fight, "Ada ")
    assert verbs.index("pass") < verbs.index("psi")
    assert verbs.index("pass") < verbs.index("stand")
    assert set(verbs) == {verb.word for verb in fight.fight.verbs if verb.has_actor}
    prone = offered(fight.play("Ada set prone yes"), "Ada ")
    assert prone.index("stand") < prone.index("psi")
