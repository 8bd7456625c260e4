"""Raising skills and changing gear, by the referee and by players who are allowed to."""

import pytest

from rollunder.core.errors import Refusal
from rollunder.fight.dice.source import Manner
from rollunder.fight.sender import Sender
from tests.games.eclipse_phase.test_ego_and_morph import START, with_ada
from tests.support import everything, table

OWN_CHANGES = [
    "Ada raise fray by 5",
    "Ada acquire weapon knife",
    "Ada discard gear rope",
    "Ada resleeve Fury",
    "Ada assign WIL",
]


def names(fight, key, who="Ada"):
    return [entry["name"].lower() for entry in fight[who].raw.card.spec.get(key, ())]


def as_player(fight, line):
    fight.fight.manner = Manner(typed=False)
    fight.fight.act(line, Sender(fight.seat("Ada")))


def refused_to_player(fight, line):
    before = everything(fight.fight)
    with pytest.raises(Refusal) as refusal:
        as_player(fight, line)
    assert everything(fight.fight) == before
    return refusal.value.cause


def test_a_raised_skill_is_the_total_and_the_ego_keeps_it():
    fight = with_ada().play("Ada raise Fray", "Ada raise fray by 4", "Ada raise blades to 45")
    assert fight["Ada"].skills == {"fray": 60, "kinetic": 50, "blades": 45}
    assert "Ada raises fray from 56 to 60." in fight.text()
    assert fight.play("Ada resleeve Flat untested")["Ada"].skills["fray"] == 55
    assert "at 55 already" in fight.refused("Ada raise fray to 50")
    assert "Did you mean 'fray'" in fight.refused("Ada raise frey")


def test_a_new_weapon_is_full_and_the_others_keep_their_rounds():
    fight = with_ada(weapons=["knife", "heavy pistol"]).play("Ada set ammo 3")
    fight.play("Ada acquire weapon heavy pistol", "Ada discard weapon knife")
    assert list(fight["Ada"].ammo.values()) == [3, 16]
    fight.play(
        "Ada acquire rounds 9 zap for heavy pistol", "Ada acquire rounds 1 Zap for heavy pistol"
    )
    assert list(fight["Ada"].raw.card.spec["weapons"][0]["spare"].values()) == [10]


def test_armor_adds_to_a_morphs_own_which_cannot_be_discarded():
    fight = with_ada(morph="Fury").play("Ada acquire armor armor vest")
    assert fight["Ada"].armor == {"energy": 8, "kinetic": 9}
    assert "part of Ada's body" in fight.refused("Ada discard armor light bioweave")
    assert fight.play("Ada discard armor armor vest")["Ada"].armor == {"energy": 2, "kinetic": 3}


def test_armor_that_is_one_figure_is_never_added_to():
    fight = with_ada(armor="6/8")
    assert "one figure" in fight.refused("Ada acquire armor armor vest")
    assert (
        fight.play("Ada discard armor", "Ada acquire armor armor vest")["Ada"].armor["kinetic"] == 6
    )


def test_gear_is_counted_and_morphs_are_owned():
    fight = with_ada(gear=["2 nanobandages"]).play("Ada acquire gear 3 nanobandage")
    fight.play(
        "Ada discard gear 1 nanobandages", "Ada acquire morph Case", "Ada acquire morph Case"
    )
    assert list(fight["Ada"].raw.card.spec["gear"].values()) == [4]
    assert "only 4" in fight.refused("Ada discard gear 5 nanobandages")
    assert fight.play("Ada discard morph Case")["Ada"].morphs == ["Case 2"]


def test_battlelords_has_the_same_commands():
    fight = table("showdown")
    catalog = fight.fight.catalog
    weapon, armor = (list(catalog[key].values())[-1]["name"] for key in ("weapons", "armor"))
    skill, level = next(iter(fight["Henry"].skills.items()))
    fight.play(f'Henry raise "{skill}"', f'Henry acquire weapon "{weapon}"')
    assert (fight["Henry"].skills[skill], names(fight, "weapons", "Henry")[-1]) == (
        level + 1,
        weapon.lower(),
    )
    fight.play(f'Henry acquire armor "{armor}"')
    assert fight["Henry"].raw.card.spec["armor"]["name"] == armor
    assert fight.play("Henry discard armor")["Henry"].armor["threshold"] == 0


@pytest.mark.parametrize("line", OWN_CHANGES)
def test_a_player_may_do_it_only_if_allowed_and_only_between_fights(line):
    fight = with_ada(gear=["rope"])
    assert "Only the referee" in refused_to_player(fight, line)
    fight.play("Ada set self service on", "Bo set self service on", *START)
    assert "Only the referee" in refused_to_player(fight, line)
    fight.play("end")
    assert "not your character" in refused_to_player(fight, line.replace("Ada", "Bo"))
    before = fight["Ada"].raw.card.spec
    as_player(fight, line)
    assert fight["Ada"].raw.card.spec != before


@pytest.mark.parametrize(
    "line",
    [
        "Ada resleeve Fury untested",
        "Ada resleeve Fury familiar",
        "Ada resleeve Fury +30",
        "Ada set speed 4",
        "Ada split",
    ],
)
def test_an_allowed_player_still_makes_no_rulings(line):
    assert "Only the referee" in refused_to_player(with_ada(self_service=True), line)
