"""Raising skills and changing gear, by the referee and by players who are allowed to."""

import pytest

from rollunder.core import limits
from rollunder.core.errors import Refusal
from rollunder.fight.dice.source import Manner
from rollunder.fight.sender import Sender
from tests.games.eclipse_phase.test_ego_and_morph import START, with_ada
from tests.games.eclipse_phase.test_new_bodies import next_fight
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


def test_a_skill_is_known_by_any_of_its_names_and_an_aptitude_is_none():
    fight = with_ada().play("Ada raise kinetic weapons by 5")
    assert fight["Ada"].skills == {"fray": 55, "kinetic": 55}
    assert "at 55 already" in fight.refused("Ada raise kinetic weapons to 20")
    for name in ("som", "Somatics"):
        assert "SOM is an aptitude" in fight.refused(f"Ada raise {name} to 35")
    assert "is a statistic" in table("showdown").refused("Henry raise strength to 80")


def test_a_skill_raised_under_a_poison_gains_just_those_points():
    fight = with_ada()
    fight.fight.manner = Manner(typed=False)
    poisoned = fight.play("Ada suffer Disruption", "rest 1 minute")["Ada"].skills["kinetic"]
    assert poisoned < 50
    assert fight.play("Ada raise kinetic by 5")["Ada"].skills["kinetic"] == poisoned + 5
    assert fight["Ada"].raw.card.spec["ego"]["skills"]["kinetic"] == 50


def test_grenades_join_those_that_are_left():
    fight = with_ada(weapons=["3 frag grenades"]).play("Ada set ammo 1")
    fight.play("Ada acquire weapon 2 frag grenades")
    assert fight["Ada"].ammo == {"Frag grenade": 3}
    assert next_fight(fight.play("Ada acquire weapon frag grenade"))["Ada"].ammo == {
        "Frag grenade": 4
    }
    assert "not reloaded" in fight.refused("Ada acquire rounds 5 for frag grenade")
    fight = table("showdown").play(*["Henry acquire weapon 3 concussion grenades"] * 2)
    assert fight["Henry"].ammo["Concussion grenade"] == 6


def test_an_implant_is_not_had_twice():
    fight = with_ada().play("Ada acquire implant Neurachem")
    assert "already" in fight.refused("Ada acquire implant neurachem")
    assert fight["Ada"].speed == 2


def test_a_new_suit_is_whole_even_if_it_is_like_the_old_one():
    fight = table("showdown").play("Henry acquire armor heavy armor")
    whole = fight["Henry"].armor
    fight.play("Henry set absorption 1", "Henry set threshold 1", "Henry acquire armor heavy armor")
    assert fight["Henry"].armor == whole


def test_a_second_battlelords_gun_is_fired_with_the_same_skill():
    fight = table("showdown").play("Henry acquire weapon M-20 Blaster")
    first, *_, second = fight["Henry"].raw.card.spec["weapons"]
    assert (second["name"], second["skill"]) == ("M-20 Blaster 2", first["skill"])


def test_a_length_of_rope_is_one_thing():
    fight = with_ada().play("Ada acquire gear 50 m rope", 'Ada acquire gear 2 "50 m rope"')
    assert fight["Ada"].gear == {"50 m rope": 3}


@pytest.mark.parametrize(
    ("full", "line"),
    [
        (
            {"morphs": [{"name": f"m{n}", "morph": "Case"} for n in range(limits.MORPHS)]},
            "morph Case",
        ),
        ({"gear": [f"thing {n}a" for n in range(limits.GEAR)]}, "gear rope"),
        ({"gear": {"rope": limits.FIGURE}}, "gear rope"),
        (
            {"weapons": [{"name": f"k{n}", "like": "knife"} for n in range(limits.WEAPONS)]},
            "weapon club",
        ),
        (
            {"weapons": [{"name": "heavy pistol", "spare": limits.FIGURE}]},
            "rounds 1 for heavy pistol",
        ),
    ],
    ids=["morphs", "kinds of gear", "count", "weapons", "rounds"],
)
def test_no_list_or_count_grows_past_its_limit(full, line):
    assert "limit" in with_ada(**full).refused(f"Ada acquire {line}")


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
