"""What a box shows is what the fight uses, and nothing typed is discarded unasked."""

from pathlib import Path

import pytest

from rollunder.games.registry import SYSTEMS
from rollunder.web.games.eclipse_phase.split_form import SPLIT_KEYS
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.shapes import encounter_shape
from tests.web import building
from tests.web.building import mustered, new_fighter
from tests.web.driving import BOXES, name_of

build = building.build  # a fixture
EP, BL = "eclipse-phase", "battlelords"
SOLDIERS = {EP: "Soldier", BL: "Gen-Human soldier"}


def soldier(build, system):
    page = build(system)
    page.pick("Stock or library", SOLDIERS[system], "Party")
    page.press(f"Edit {SOLDIERS[system]}")
    return page


def spec(page, name="Bo"):
    return mustered(page)[name].card.spec


def saved_and_edited(build, page):
    page.press("Save")
    return build(Draft.of_file(Path(page.page.draft.file)))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_key_of_a_sheet_is_in_its_form_and_opening_it_changes_nothing(build, system):
    page = soldier(build, system)
    before = spec(page, SOLDIERS[system])
    page.unfold()
    shown = {name_of(node) for node in page.all([*BOXES, "h3", "button"])}
    own_words = {"durability": "Durability (health)", "weapons": "Attacks", "armor": "Find armor"}
    own_words["portrait"] = "Choose a portrait"
    keys = encounter_shape(system).parts["sides"].item.item.parts.keys() - set(SPLIT_KEYS)
    assert {own_words.get(key) or page.page.form.label(key) for key in keys} - shown == set()
    page.press("Done")
    assert spec(page, SOLDIERS[system]) == before


def test_a_sheet_that_is_split_has_boxes_for_its_ego_and_its_morph(build):
    page = soldier(build, EP)
    page.unfold()
    page.press("Split into ego and morph")
    page.unfold()
    shown = {name_of(node) for node in page.all([*BOXES, "h3", "button"])}
    assert {"Morph name", "SOM bonus", "SOM maximum", "Other morphs owned"} <= shown
    assert "ego" in spec(page, SOLDIERS[EP])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_name_and_health_make_a_fighter_and_the_waiting_attack_is_dropped(build, system):
    page = new_fighter(build(system))
    page.press("Done")
    assert "weapons" not in spec(page)
    assert not page.page.dialogs


def test_a_new_fighter_in_which_nothing_was_typed_is_not_kept(build):
    page = build(EP)
    page.press("New fighter", "Party")
    assert "needed" not in page.text()
    page.press("Done")
    assert "Name: This is needed." in page.text()
    page.press("Close")
    assert page.page.draft.sheets == []


@pytest.mark.slow
def test_a_skill_that_is_shown_twice_is_one_figure_and_goes_from_both_boxes(build):
    page = soldier(build, EP)
    page.unfold()
    page.fill("Fray skill", "71")
    assert (page.shown("fray"), spec(page, "Soldier")["skills"]["fray"]) == ("71", 71)
    page.press("Remove fray")
    assert page.shown("Fray skill") == ""
    assert "fray" not in spec(page, "Soldier")["skills"]


def test_a_typed_skill_is_kept_without_enter_and_its_figure_is_asked_for(build):
    page = new_fighter(build(EP))
    page.press("Aptitudes and skills")
    page.fill("Add to skills", "perception")
    page.press("Done")
    assert "This is needed." in page.text("skills")
    assert "Skills, Perception: This is needed." in page.text()
    page.fill("perception", "45")
    page.press("Done")
    assert spec(page)["skills"] == {"perception": 45}


def test_found_armor_adds_to_a_typed_rating_and_adds_up_to_one_figure_again(build):
    page = new_fighter(build(EP))
    page.fill("Armor, energy/kinetic", "16/16")
    page.pick("Find armor", "Light helmet")
    assert (mustered(page)["Bo"].armor(True), mustered(page)["Bo"].armor(False)) == (18, 18)
    page.press("Armor as one figure")
    assert page.shown("Armor, energy/kinetic") == "18/18"


def test_a_rating_that_cannot_be_read_is_not_replaced_by_found_armor(build):
    page = new_fighter(build(EP))
    page.fill("Armor, energy/kinetic", "16/1o")
    page.pick("Find armor", "Light helmet")
    assert page.shown("Armor, energy/kinetic") == "16/1o"


def test_a_found_morph_keeps_the_name_the_skills_and_the_worn_armor(build):
    page = new_fighter(build(EP))
    page.fill("Armor, energy/kinetic", "6/6")
    page.fill("Fray skill", "55")
    page.pick("Find a morph", "Fury")
    page.press("Change it")
    bo = mustered(page)["Bo"]
    assert (bo.sheet.durability, bo.armor(False), bo.card.spec["skills"]) == (50, 9, {"fray": 55})


@pytest.mark.parametrize(
    ("system", "button", "label", "first", "second"),
    [
        (EP, "Find a morph", "Durability (health)", ("Fury", "50"), ("Exalt", "35")),
        (BL, "Find armor", "Threshold", ("Heavy armor", "6"), ("Combat armor", "4")),
    ],
)
def test_what_is_found_asks_before_it_replaces_a_typed_figure_and_only_then(
    build, system, button, label, first, second
):
    page = new_fighter(build(system))
    page.fill(label, "33")
    for answer, shown in ("Cancel", "33"), ("Change it", first[1]):
        page.pick(button, first[0])
        assert f"replaces what you typed for {label.split()[0]}." in page.text()
        page.press(answer)
        assert page.shown(label) == shown
    page.pick(button, second[0])
    assert page.shown(label) == second[1]
    for shown in first[1], "33":
        page.press("Undo")
        assert page.shown(label) == shown


def test_an_unfinished_fighter_says_which_box_is_next(build):
    page = new_fighter(build(EP))
    page.fill("Weapon", "Pipe")
    assert "Next: Weapons, Pipe, Damage." in page.text("Worked out")


def test_a_race_is_listed_as_its_book_spells_it(build):
    assert "Gen-Human Human" in new_fighter(build(BL)).text()


def test_an_unknown_ammunition_sends_nobody_to_a_terminal(build):
    page = new_fighter(build(EP))
    page.fill("Damage", "2d10")
    page.fill("Ammunition", "banana")
    assert "'banana' is not in the catalog's ammunition." in page.text()
    assert "rollunder catalog" not in page.text()


def test_armor_named_like_a_catalog_entry_takes_none_of_its_figures(build):
    page = new_fighter(build(BL))
    page.fill("Threshold", "3")
    page.press("More figures", "Armor")
    page.fill("Name", "Combat armor", "Armor")
    assert spec(page)["armor"] == {"name": "Combat armor", "threshold": 3, "absorption": 0}

    page = new_fighter(build(EP))
    page.pick("Find armor", "Armor vest")
    page.fill("Kinetic", "")
    assert (mustered(page)["Bo"].armor(True), mustered(page)["Bo"].armor(False)) == (6, 0)


def test_a_weapon_named_like_a_catalog_entry_fires_at_the_skill_beside_it(build):
    page = new_fighter(build(EP))
    page.fill("Weapon", "Laser pulser")
    page.fill("Kinetic weapons skill", "60")
    page.press("Done")
    assert "Laser pulser, Damage: This is needed." in page.text()
    page.fill("Damage", "2d10")
    assert mustered(page)["Bo"].sheet.weapons[0].skill.total == 60
    page.fill("Kind", "beam")
    assert page.shown("Beam weapons skill") == ""
    assert "Rolls against 15." in page.text("Laser pulser")


def test_a_figure_that_is_read_otherwise_than_typed_says_so(build):
    page = new_fighter(build(EP))
    page.fill("Damage", "2d10")
    page.press("More figures")
    page.fill("Armor penetration", "5")
    assert ("Read as -5." in page.text(), spec(page)["weapons"][0]["ap"]) == (True, -5)


def test_after_a_change_of_ammunition_the_boxes_show_its_figures_and_heed_typing(build):
    page = new_fighter(build(EP))
    page.pick("Find a weapon", "Heavy pistol")
    page.fill("Ammunition", "zap")
    page.press("Done")
    page = saved_and_edited(build, page)
    page.press("Edit Bo")
    page.unfold()
    assert page.shown("Shock") is True
    page.fill("Ammunition", "armor-piercing")
    shown = [page.shown(label) for label in ("Damage", "Armor penetration", "Shock")]
    [pistol] = spec(page)["weapons"]
    assert shown == ["2d10+2", "-9", False]
    assert [pistol["damage"], pistol["ap"], pistol.get("shock", False)] == ["2d10+2", -9, False]
    page.fill("Damage", "3d10")
    assert spec(page)["weapons"][0]["damage"] == "3d10"

    page.fill("Ammunition", "")
    assert "replaces what you typed for Damage" in page.text()
    page.press("Change it")
    assert (page.shown("Damage"), page.shown("Armor penetration")) == ("2d10+4", "-4")


def test_switching_a_weapons_kind_and_back_keeps_its_accuracy(build):
    page = new_fighter(build(BL))
    page.fill("Damage", "1d6")
    page.fill("Accuracy by range", "80, 75, 5")
    page.fill("Kind", "hand")
    [weapon] = spec(page)["weapons"]
    assert (weapon["attack"], weapon["stand_in"], "accuracy" in weapon) == (60, "attack", False)
    page.fill("Kind", "gun")
    [weapon] = spec(page)["weapons"]
    assert (weapon["accuracy"], "stand_in" in weapon) == ([80, 75, 5], False)


def test_only_the_figures_that_have_not_been_typed_over_stay_stand_ins(build):
    page = new_fighter(build(BL))
    page.pick("Find a weapon", "Knife")
    page.fill("Damage", "1d6")
    page.fill("Attack number", "65")
    assert set(spec(page)["weapons"][0]["stand_in"].split(", ")) == {"parry", "rof"}
    page.press("My book agrees", "Knife")
    assert "stand_in" not in spec(page)["weapons"][0]


def test_a_figure_typed_into_a_table_is_no_stand_in(build):
    page = build("showdown")
    page.press("Rules")
    page.press("Races")
    page.fill("Change this table", True)
    page.fill("Size", "5", "Eridani")
    races = page.page.draft.encounter().setup()["tables"]["races"]
    assert (races["Eridani"]["stand_in"], races["Phentari"]["stand_in"]) == ("", "size class")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.slow
def test_every_option_is_explained_and_every_table_can_be_changed(build, system):
    page = soldier(build, system)
    page.press("Done")
    usual, shape = page.page.draft.setup(), encounter_shape(system)
    page.press("Rules")
    assert all(one.help and one.help in page.text() for one in shape.parts["rules"].parts.values())
    for name in map(page.page.form.label, usual["tables"]):
        page.press(name)
        page.fill("Change this table", True, name)
        page.press(name)
    assert page.page.draft.data["tables"].keys() == usual["tables"].keys()
    assert page.page.draft.encounter().setup() == usual


def test_a_table_that_is_unticked_keeps_what_was_typed_for_the_next_tick(build):
    page = build("showdown")
    page.press("Rules")
    page.press("Range brackets")
    page.fill("Change this table", True)
    page.fill("Range brackets", "1, 2, 3")
    page.fill("Change this table", False)
    assert page.page.draft.encounter().setup()["tables"]["range_brackets"][0] == 5
    page.fill("Change this table", True)
    assert page.page.draft.encounter().setup()["tables"]["range_brackets"] == [1, 2, 3]


def test_an_error_in_a_table_names_its_row_and_leads_to_its_box(build):
    page = build(BL)
    page.press("Rules")
    page.press("Grenade ranges")
    page.fill("Change this table", True)
    page.fill("Chance", "lots", "row 3")
    page.press("Fighters")
    assert "Tables, Grenade ranges, row 3, Chance: 'lots'" in page.text()
    page.press("Show me")
    [focused] = [box[1] for box in page.all(BOXES) if box[1].get("focus")]
    assert (focused["shown"], focused["aria-invalid"]) == ("lots", "true")


@pytest.mark.parametrize(("answer", "die"), [("Keep mine", "d10"), ("Use the preset's", "d100")])
def test_a_preset_asks_before_it_resets_an_option(build, answer, die):
    page = build(EP)
    page.press("Rules")
    page.fill("Initiative die", "d10")
    page.fill("Preset", "book")
    page.press(answer)
    rules = page.page.draft.setup()["rules"]
    assert (page.shown("Initiative die"), rules["initiative_die"]) == (die, die)
    assert page.shown("Wound effects") is rules["wound_effects"] is True


@pytest.mark.parametrize("rows", [1, 2])
def test_a_sides_tactics_are_in_their_dialog_after_save_and_edit(build, rows):
    page = build(EP)
    for name in ("Al", "Bo")[-rows:]:
        new_fighter(page, name).press("Done")
    page.press("Tactics", "Opponents")
    page.fill("Target", "nearest")
    page.press("Done")
    page = saved_and_edited(build, page)
    page.press("Tactics (set)", "Opponents")
    assert page.shown("Target") == spec(page)["tactics"]["target"] == "nearest"


def test_a_figure_that_is_partly_the_books_stays_a_stand_in(build):
    page = new_fighter(build(BL))
    page.pick("Find a weapon", "M-20 Blaster")
    page.fill("Damage", "4d6")
    labelled = set(spec(page)["weapons"][0]["stand_in"].split(", "))
    assert labelled == {"accuracy", "ammo", "integrity reduction"}


def test_a_box_that_an_implant_adds_to_gives_the_total(build):
    page = new_fighter(build(EP))
    page.press("Implants, traits, drugs and psi")
    page.fill("Speed", "1")
    page.press("Add to implants")
    page.fill("Name", "Reflex boosters", "implants")
    assert mustered(page)["Bo"].sheet.speed == 2
    assert "2 with implants" in page.text()
