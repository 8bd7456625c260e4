"""What the character creator's real saves and exports hold, and how they split."""

import pytest

from tests.encounters.importing.made import (
    bonus,
    bring,
    creator_morph,
    creator_save,
    creator_text,
    gear,
    only,
    said,
)
from tests.support import table


def save_with(*items, **morph):
    return bring(creator_save([creator_morph(addGearSavePacks=list(items), **morph)]))


def export_with(*changes):
    text = creator_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return bring(text)


def test_a_save_has_its_ego_apart_from_its_morph():
    spec, _ = only(bring(creator_save()))
    assert (spec["ego"]["aptitudes"]["som"], spec["morph_bonus"]) == (20, {"ref": 15, "som": 10})
    assert spec["counters"] == {"credits": 1250, "c-rep": 35}


def test_an_imported_character_leaves_the_old_bodys_strength_behind():
    fight = table(bring(creator_save()).encounter.as_yaml())
    fight.play("Ines resleeve Flat untested")
    assert fight["Ines"].skills["fray"] == 60


def test_an_implant_counts_once_and_is_no_part_of_the_morphs_bonus():
    raises = [bonus("OSA", "Speed", 1), bonus("OA", "Reflex", 10)]
    spec, sheet = only(
        save_with(gear("Reflex Boosters", "IMG", bmSavePacks=raises), bmSavePacks=[])
    )
    assert spec["morph_bonus"] == {}
    assert (sheet.abilities.aptitudes["ref"], sheet.fray.total, sheet.speed) == (30, 70, 2)


def test_an_implant_that_passes_the_morphs_maximum_is_told():
    imported = save_with(gear("Reflex Boosters", "IMG", bmSavePacks=[bonus("OA", "Reflex", 10)]))
    assert only(imported)[1].fray.total == 40 + 40
    assert "REF is 40, where the source has 30" in said(imported, "assumed")


def test_a_natural_weapon_in_a_save_uses_unarmed_combat():
    beak = only(save_with(gear("Beak/Claw", "IMG", "1d10")))[1].weapons[0]
    assert (beak.unarmed, beak.built_in, beak.som_bonus) == (True, True, 3)


@pytest.mark.parametrize(
    ("size", "damage", "holds"), [("mini", "3d10+12", 6), ("micro", "2d10+12", 12)]
)
def test_a_missile_loads_the_seeker_and_is_not_thrown(size, damage, holds):
    missiles = gear(f"HEAP {size}missile", "WXG", damage, 8, occurrence=20)
    spec, _ = only(save_with(missiles, gear("Seeker Rifle", "WSE", "depending ammo type")))
    (rifle,) = spec["weapons"]
    assert (rifle["damage"], rifle["ap"], rifle["ammo"]) == (damage, -8, holds)
    assert rifle["spare"] == {"heap": 20 - holds}


def test_a_missile_with_no_launcher_is_gear():
    imported = save_with(gear("Frag minimissile", "WXG", "3d10+6", 4))
    assert only(imported)[0]["gear"] == {"frag minimissile": 1}
    assert "No launcher" in said(imported, "unused")


def test_an_export_has_its_ego_apart_with_its_gear_and_money():
    imported = bring(creator_text())
    spec, _ = only(imported)
    assert (spec["ego"]["aptitudes"]["ref"], spec["ego"]["skills"]["fray"]) == (15, 45)
    assert spec["gear"] == {"Nanobandage": 2, "Utilitool": 1}
    assert spec["counters"] == {"credits": 1250, "c-rep": 35}
    assert "omits grenades" in said(imported, "unused")


def test_a_morphs_own_armor_in_an_export_has_no_page():
    own = (
        "Armor Clothing \tKin: 4    Ene: 3  \t(EP p.311)",
        "Armor 9/8\tKin: 8  Ene: 9\t( p.Unknown)",
    )
    spec, sheet = only(export_with(own, ("Olympian [bio]", "Reaper [synth]")))
    assert (sheet.armor.energy, sheet.armor.kinetic) == (9 + 3, 8 + 3)
    assert spec["armor"][0]["stacking"] == "frame"


@pytest.mark.parametrize(("name", "extra_dice"), [("Beak/Claw", 0), ("Pneumatic Limbs", 1)])
def test_an_implant_that_an_export_calls_kinetic_is_an_unarmed_attack(name, extra_dice):
    listed = ("[melee] Knife  DV: 1d10 + 2 + (SOM/10)", f"[kinetic] {name}  DV: 1d10")
    _, sheet = only(export_with(listed, ("Cortical Stack", name)))
    assert (sheet.weapon_called(name).unarmed, sheet.unarmed.extra_dice) == (True, extra_dice)


def test_a_blank_in_an_export_is_0():
    imported = export_with(
        ("Moxie\t3", "Moxie\t "),
        ("Savvy       \t15\t5\t20", "Savvy       \t5\t-5\t"),
        ("Psi Assault * \tWIL\t15", "Infosec * \tCOG\t15"),
        ("Cognition   \t15\t5\t20", "Cognition   \t15\t\t15"),
    )
    _, sheet = only(imported)
    assert (sheet.moxie, sheet.abilities.aptitudes["sav"]) == (0, 0)
    assert (sheet.abilities.aptitudes["cog"], sheet.abilities.skill("infosec").total) == (15, 0)
    assert "could not be read" not in said(imported, "unused")


def test_a_morphs_bonus_to_one_skill_stays_with_the_morph():
    spec, sheet = only(export_with(("REF\t45\t50", "REF\t45\t70")))
    assert (spec["morph_skills"], sheet.fray.total) == ({"fray": 20}, 70)


def test_skills_that_an_export_leaves_over_the_maximum_are_held_to_it():
    imported = export_with(("Reflex      \t15\t5\t20", "Reflex      \t30\t5\t30"))
    assert only(imported)[1].fray.total == 45
    assert "REF is held to 30, and so are its skills" in said(imported, "assumed")


def test_the_creators_rounding_of_the_damage_bonus_is_told_only_where_it_differs():
    assert "DB" not in said(bring(creator_text()), "unused")
    rounded = export_with(("Damage bonus  \t2", "Damage bonus  \t3"))
    assert "DB 3: the rules make it 2" in said(rounded, "unused")
