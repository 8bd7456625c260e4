import json

import pytest

from rollunder.core.errors import Malformed, Refusal
from rollunder.games.eclipse_phase.printed_damage import Damage, read_damage
from tests.encounters.importing.made import (
    bonus,
    bring,
    creator_morph,
    creator_save,
    creator_text,
    foundry_actor,
    gear,
    only,
    said,
    sheets,
)
from tests.support import table


def resolved(imported, name):
    return table(imported.encounter.as_yaml())[name]


def test_a_save_is_totalled_from_its_parts_and_never_from_the_cached_morph_bonus():
    imported = bring(creator_save())
    aptitudes = only(imported)[1].abilities.aptitudes
    assert (aptitudes["ref"], aptitudes["som"], aptitudes["sav"]) == (30, 30, 20)
    ines = resolved(imported, "Ines")
    assert (ines.speed, ines.durability, ines.wound_threshold) == (2, 50, 10)
    assert ines.skills["fray"] == 30 + 10 + 30


def test_initiative_is_converted_and_the_report_says_so():
    imported = bring(creator_save())
    assert resolved(imported, "Ines").initiative_stat == (20 + 30) * 2
    assert "(INT + REF) x 2 = 100" in said(imported, "assumed")


def test_each_part_of_armor_speed_and_damage_is_shown_with_the_total():
    read = said(bring(creator_save()), "read")
    assert "Speed 2 = 1 (base) + 1 (Fury)" in read
    assert "8/9 = Light bioweave 2/3 + Armor vest 6/6" in read
    assert "Knife 1d10+2 + SOM bonus 3" in read


def test_an_imported_figure_can_be_overridden():
    fight = table(bring(creator_save()).encounter.as_yaml())
    fight.play("Ines set speed 3", "Ines set armor 1/2")
    assert (fight["Ines"].speed, fight["Ines"].armor) == (3, {"energy": 1, "kinetic": 2})


def test_a_save_with_an_ai_gives_the_egos_skills():
    assert sheets(bring(creator_save()))["Ines"]["ego"]["skills"] == {
        "fray": 60,
        "kinetic weapons": 60,
    }


def test_a_saves_weapons_take_their_modes_from_the_catalog_and_their_ap_a_minus():
    rifle, _, grenades = sheets(bring(creator_save()))["Ines"]["weapons"]
    assert (rifle["ap"], rifle["modes"], rifle["ammo"]) == (-6, ["sa", "bf", "fa"], 30)
    assert grenades["ammo"] == 3


def test_a_vehicles_armor_is_reported_and_not_worn():
    assert "Battlesuit's armor 21/21" in said(bring(creator_save()), "unused")


@pytest.mark.parametrize(
    ("command", "damage"),
    [("strike Bo with knife", 5 + 2 + 3), ("shoot Bo with automatic semi once -10", 5 + 6)],
)
def test_the_melee_bonus_is_added_once_to_a_blade_and_never_to_a_gun(command, damage):
    ines = sheets(bring(creator_save()))["Ines"]
    fight = table(
        {"system": "eclipse-phase", "sides": {"A": [ines], "B": [{"name": "Bo", "durability": 99}]}}
    )
    fight.play("dice initiative=50,10 attack=29 defense=90 damage=5", "start", f"Ines {command}")
    assert fight["Bo"].damage == damage


def test_a_damage_bonus_from_gear_is_added_and_shown():
    knife = gear("Knife", "WMG", "1d10+2+(SOM/10)", 1)
    morph = creator_morph(addGearSavePacks=[knife], bmSavePacks=[bonus("OW", "", 2)])
    assert "1d10+4 = 1d10+2 +2" in said(bring(creator_save([morph])), "read")


def test_the_morph_in_use_is_taken_and_another_can_be_chosen():
    save = creator_save([creator_morph(), creator_morph("Case", durability=20)], "uid-Case")
    assert bring(save).morphs == ["Fury", "Case"]
    assert sheets(bring(save))["Ines"]["durability"] == 20
    assert sheets(bring(save, morph="fury"))["Ines"]["durability"] == 50
    with pytest.raises(Refusal, match="Did you mean 'Fury'"):
        bring(save, morph="Furry")


def test_a_save_with_no_morph_is_refused_unless_the_catalog_lends_one():
    with pytest.raises(Refusal, match="has no morph"):
        bring(creator_save([]))
    assert resolved(bring(creator_save([]), morph="Olympian"), "Ines").durability == 40


def test_a_save_that_is_cut_off_says_so():
    with pytest.raises(Refusal, match=r"save\.json, line 1: This JSON file is cut off"):
        bring(json.dumps(creator_save())[:900], "save.json")


def test_a_figure_that_is_no_number_is_named():
    with pytest.raises(Refusal, match="'durability' of Fury: 'lots' is not a number"):
        bring(creator_save([creator_morph(durability="lots")]))


def test_a_text_export_gives_its_final_totals():
    imported = bring(creator_text())
    ines = resolved(imported, "Ines")
    assert (ines.durability, ines.wound_threshold, ines.speed, ines.initiative_stat) == (
        40,
        11,
        2,
        80,
    )
    assert ines.skills == {"fray": 50, "blades": 40, "blades (knives)": 50}
    assert ines.ammo["Heavy Pistol"] == 16


def test_a_text_export_prints_kinetic_armor_first_and_its_sum_is_no_piece():
    assert resolved(bring(creator_text()), "Ines").armor == {"energy": 3 + 3, "kinetic": 4 + 3}


def test_a_text_export_leaves_a_derived_death_rating_to_the_rules():
    assert "death_rating" not in sheets(bring(creator_text(), morph="Case"))["Ines"]


def test_a_text_export_offers_each_morph():
    assert bring(creator_text()).morphs == ["Olympian", "Case"]
    assert resolved(bring(creator_text(), morph="Case"), "Ines").death_rating == 40


def test_a_text_export_that_is_cut_off_says_so():
    with pytest.raises(Refusal, match="cut short"):
        bring(creator_text()[:600])


def test_a_foundry_actor_is_read_in_its_active_morph_with_its_injuries():
    oru = resolved(bring(foundry_actor()), "Oru")
    assert (oru.durability, oru.death_rating, oru.speed, oru.initiative_stat) == (40, 80, 2, 70)
    assert (oru.damage, oru.wounds, oru.ammo["Service gun"]) == (7, 1, 5)
    assert oru.armor == {"energy": 6, "kinetic": 5}
    assert oru.skills["kinetic weapons"] == 55


def test_a_foundry_weapon_adds_the_bonus_only_if_it_says_to():
    weapons = sheets(bring(foundry_actor()))["Oru"]["weapons"]
    assert [weapon.get("som_bonus") for weapon in weapons] == [None, True, False]


def test_a_second_edition_actor_is_refused_by_name():
    actor = foundry_actor()
    del actor["system"]["aptitudes"]["coo"]
    with pytest.raises(Refusal, match="Oru is an actor of Eclipse Phase's second edition"):
        bring(actor)


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("2D10 + 6 ", Damage("2d10+6")),
        ("1d10 + 3 + (SOM/10) + shock", Damage("1d10+3", adds_som=True, shock=True)),
        ("1d10+2+(SOM Ã· 10)", Damage("1d10+2", adds_som=True)),
        ("(1d10 ÷ 2, round up) + shock", Damage("1d10/2", shock=True)),
        ("3d10/2 + knock out", Damage("3d10/2", effect="knock out")),
        ("2d10 or pain", Damage("2d10", effect="or pain")),
        ("no damage", Damage("0")),
        ("shock", Damage("0", shock=True)),
    ],
)
def test_damage_is_read_whole(text, damage):
    assert read_damage(text) == damage


@pytest.mark.parametrize(
    "text", ["+1d10", "-2", "Half + shock", "1d10 stress", "death", "2d10 - 1d6", "2–14", "2d10 x"]
)
def test_damage_that_is_not_all_dice_is_refused_by_name(text):
    with pytest.raises(Malformed) as refusal:
        read_damage(text)
    assert text.replace("–", "-") in refusal.value.cause.replace("–", "-")


@pytest.mark.parametrize("name", ["Cyberclaws", "Spurs"])
def test_a_melee_implant_that_the_text_export_calls_kinetic_is_no_gun(name):
    text = creator_text().replace("[melee] Knife", f"[kinetic] {name}")
    weapon = next(one for one in sheets(bring(text))["Ines"]["weapons"] if one["name"] == name)
    assert (weapon["kind"], weapon["som_bonus"]) == ("melee", True)


def test_a_text_export_may_box_its_banners_and_underline_its_titles():
    text = creator_text().replace(" MORPH =", "\nMORPH\n=").replace("\nName", "\nCharacter")
    text = text.replace("Weapons\r\n", "Weapons\r\n----------\r\n")
    assert bring(text).sides == bring(creator_text()).sides


def test_foundry_skills_may_be_short_and_modes_may_be_switches():
    actor = foundry_actor()
    actor["items"][2]["system"]["key"] = "kinetic"
    actor["items"][3]["system"] |= {"skill": "kinetic", "modes": {"ss": False, "sa": 1, "bf": 1}}
    assert bring(actor).sides == bring(foundry_actor()).sides
