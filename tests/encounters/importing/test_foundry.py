import pytest

from rollunder.core.errors import Refusal
from tests.encounters.importing.made import (
    bring,
    foundry_actor,
    foundry_effect,
    foundry_item,
    only,
    said,
)

BOOSTERS = {"aptitudes.ref.mod": 10, "mods.spd": 1}


def actor_with(*items, **system):
    actor = foundry_actor()
    actor["items"] += items
    actor["system"] |= system
    return bring(actor)


def implant(name, changes, **more):
    return foundry_item("augmentation", name, [foundry_effect(changes, **more)])


def test_it_has_its_ego_apart_with_its_traumas_gear_and_money():
    spec, _ = only(actor_with())
    assert (spec["ego"]["skills"]["kinetic weapons"], spec["morph_bonus"]) == (55, {"som": 5})
    assert (spec["traumas"], spec["gear"]["Kick"]) == (2, 2)
    assert spec["counters"] == {"credits": 900, "rez": 3}


@pytest.mark.parametrize("name", ["Reflex Boosters", "Homemade Wiring"])
def test_an_implants_effects_count_once(name):
    weave = implant("Bioweave Armor (Light)", {"mods.energyArmor": 2, "mods.kineticArmor": 3})
    imported = actor_with(implant(name, BOOSTERS), weave)
    spec, sheet = only(imported)
    assert (spec["ego"]["aptitudes"]["ref"], sheet.abilities.aptitudes["ref"]) == (15, 25)
    assert (sheet.speed, sheet.initiative_stat) == (3, (15 + 25) * 2 + 10)
    assert (sheet.armor.energy, sheet.armor.kinetic) == (6 + 2, 5 + 3)
    assert name not in said(imported, "assumed") + said(imported, "unused")


def test_an_effect_that_is_switched_off_does_not_count():
    _, sheet = only(actor_with(implant("Reflex Boosters", BOOSTERS, disabled=True)))
    assert (sheet.abilities.aptitudes["ref"], sheet.speed) == (15, 2)


def test_an_effect_that_a_sheet_cannot_take_is_told():
    unused = said(actor_with(implant("Charm", {"mods.luc": 5, "moxie.max": 1})), "unused")
    assert "Charm: +5 to 'luc'" in unused and "system.moxie.max" in unused


def test_a_typed_modifier_to_an_aptitude_counts():
    actor = foundry_actor()
    actor["system"]["aptitudes"]["coo"]["mod"] = -5
    assert only(bring(actor))[1].weapons[0].skill.total == 50


def test_a_blank_aptitude_is_told():
    actor = foundry_actor()
    assert "blank" not in said(bring(actor), "assumed")
    actor["system"]["aptitudes"]["coo"]["base"] = None
    assert "COO: blank in Foundry, so the ego has 0." in said(bring(actor), "assumed")


def test_initiative_is_on_the_early_scale_already():
    assert only(actor_with(mods={"init": 5}))[1].initiative_stat == 60 + 10 + 5


@pytest.mark.parametrize(
    ("name", "skill", "kind"),
    [
        ("Arc Laser Cannon", "exoticRanged", "beam"),
        ("Seeker Rack", "unarmedCombat", "seeker"),
        ("Mandibles", "unarmedCombat", "melee"),
    ],
)
def test_a_weapons_rating_replaces_the_skill_for_it_alone(name, skill, kind):
    _, sheet = only(actor_with(foundry_item("weapon", name, skill=skill, rating=65, dv="3d10")))
    assert (sheet.weapon_called(name).kind, sheet.weapon_called(name).skill.total) == (kind, 65)
    assert sheet.unarmed.skill.total == 20


def test_a_skill_of_its_own_is_not_raised_twice_by_the_morph():
    skill = foundry_item("skill", "Flail", aptitude="som", ranks=30)
    _, sheet = only(actor_with(skill, foundry_item("weapon", "Chain", skill="flail", dv="2d10")))
    assert sheet.weapon_called("Chain").skill.total == 30 + 15 + 5


def test_an_actor_of_another_system_is_told_which_is_supported():
    with pytest.raises(Refusal, match=r"'Eclipse Phase \(1st Edition\)', whose id is ep1e"):
        bring({"name": "Grog", "system": {"abilities": {}}})
