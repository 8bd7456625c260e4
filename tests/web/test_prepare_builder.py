"""Building an encounter in a browser."""

import re

from playwright.sync_api import expect

from rollunder.encounters.folders import data_folder
from rollunder.encounters.load import load_encounter
from tests.web.preparing import (
    HOSTILE,
    add_stock,
    arrive,
    at_the_table,
    box,
    build,
    choose,
    dialog,
    done,
    downloaded,
    edit_a_copy,
    files_in,
    fill,
    find,
    go_home,
    group,
    press,
    region,
)


def test_an_eclipse_phase_encounter_is_built_by_clicking_and_started(serve, visit):
    server = serve()
    page = visit(server.link)
    build(page, "Eclipse Phase")
    press(region(page, "Party"), "New fighter")
    fill(page, Name="Ada")
    press(page, "Find a morph")
    find(page, "fury", "Fury")
    press(page, "Find armor")
    find(page, "vest", "Armor vest")
    press(page, "Find a weapon")
    find(page, "heavy pistl", "Heavy pistol")
    fill(page, Kinetic_weapons_skill="65")
    expect(box(page, "Worked out")).to_contain_text(re.compile("8/9.*bioweave 2/3.*vest 6/6"))
    done(page)

    press(region(page, "Opponents"), "New fighter")
    form = dialog(page, "Fighter")
    fill(form, Name="Thug", How_many="2", Weapon="Pipe", Damage="1d10+2")
    box(form, "Durability (health)").fill("30")
    box(form, "Armor, energy/kinetic").fill("3/4")
    choose(form, "Kind", "Melee")
    fill(form, Blades_skill="40")
    form.get_by_text("At the table").click()
    fill(form, Arrives_in_round="2")
    form.get_by_role("checkbox", name="Hidden").click()
    done(page)

    page.get_by_role("tab", name="Rules").click()
    choose(page, "Preset", "Book")
    expect(page.get_by_role("checkbox", name="Wound effects")).to_be_checked()
    choose(page, "Initiative die", "d10")
    page.get_by_role("tab", name="Scene").click()
    page.get_by_role("checkbox", name="Dark (-20)").click()
    saved = load_encounter(downloaded(page, "Download").path())
    assert saved.stated == {
        "rules": {"preset": "book", "initiative_die": "d10"},
        "conditions": ["dark"],
    }

    press(page, "Start the fight")
    fighters = at_the_table(page, server)
    assert list(fighters) == ["Ada", "Thug 1", "Thug 2"]
    ada, thug = fighters["Ada"], fighters["Thug 2"]
    assert (ada["player"], ada["durability"], ada["speed"]) == (True, 50, 2)
    assert (ada["skills"]["kinetic weapons"], ada["ammo"]["Heavy pistol"]) == (65, 16)
    assert (thug["player"], thug["hidden"], thug["arrives"]) == (False, True, 2)
    assert (thug["armor"], thug["skills"]["blades"]) == ({"energy": 3, "kinetic": 4}, 40)


def test_a_battlelords_encounter_is_built_on_a_phone_with_a_map_and_started(serve, visit):
    server = serve()
    page = visit(server.link, phone=True)
    build(page, "Battlelords")
    add_stock(page, "Party", "Gen-Human soldier")
    expect(group(page, "Gen-Human soldier")).to_contain_text("Stand-in figures")
    press(region(page, "Opponents"), "New fighter")
    form = dialog(page, "Fighter")
    fill(form, Name="Rex", Body_points="12", Threshold="2", Absorption="5", Damage="2d4")
    choose(form, "Race", "Python")
    choose(form, "Kind", "Hand")
    expect(box(form, "Attack number")).to_have_value("60")
    expect(form.get_by_text("Stand-in: attack.")).to_be_visible()
    fill(form, Attack_number="75")
    expect(form.get_by_text("Stand-in: attack.")).to_be_hidden()
    done(page)
    page.get_by_role("tab", name="Scene").click()
    page.get_by_role("checkbox", name="Give everyone a place").click()
    fill(page, Place_of_Rex="12, 3")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Start the fight")
    soldier, rex = at_the_table(page, server).values()
    assert (soldier["player"], soldier["at"]) == (True, [0, 0])
    assert (rex["body_points"], rex["armor"]["absorption"], rex["at"]) == (12, 5, [12, 3])


def test_a_fault_is_named_at_its_box_and_a_draft_outlasts_a_restart(serve, visit):
    server = serve()
    page = visit(server.link)
    edit_a_copy(page, "airlock")
    press(page, "Edit Bo")
    fill(page, Damage="2–14")
    under_the_box = box(page, "Damage").locator("xpath=ancestor::label").get_by_role("alert")
    expect(under_the_box).to_contain_text(re.compile("'2.14'"))
    page.reload()
    arrive(page, "**/prepare/*")
    press(page, "Start the fight")
    expect(page.locator(".toast")).to_contain_text(re.compile("Bo, Weapons, .*Damage: '2"))
    page.close()
    assert server.stop() == ""

    page = visit(serve().link)
    press(group(region(page, "Unsaved drafts"), "airlock"), "Continue")
    arrive(page, "**/prepare/*")
    expect(group(page, "Bo")).to_contain_text("Unfinished")
    press(page, "Edit Bo")
    expect(box(page, "Damage")).to_have_value("2–14")
    fill(page, Name="Someone else")
    press(page, "Cancel")
    press(page, "Remove Bo")
    expect(group(page, "Bo")).to_have_count(0)
    press(page, "Undo")
    expect(group(page, "Bo")).to_be_visible()


def test_the_simulator_follows_the_roster(serve, visit):
    page = visit(serve().link)
    edit_a_copy(page, "showdown")
    panel = region(page, "Simulator")
    expect(panel.locator(".prep-chance")).to_have_text(
        re.compile(r"^[5-9]\d\.\d%$"), timeout=90_000
    )
    expect(panel).to_contain_text(re.compile(r"% to [\d.]+%, 19 times in 20"))
    expect(group(panel, "Henry")).to_contain_text("dies")
    fill(group(region(page, "Lizards"), "Fredd"), How_many="6")
    expect(panel.locator(".prep-chance")).to_have_text(
        re.compile(r"^<?\d(\.\d)?%$"), timeout=90_000
    )
    press(region(page, "Lizards"), "Tactics")
    choose(page, "Target", "Nearest")
    done(page)
    expect(panel).to_contain_text(re.compile("of Lizards: [^.]*nearest target"), timeout=90_000)
    press(page, "Remove Fredd")
    expect(panel).to_contain_text("With fighters on two sides")


def test_a_fighter_kept_in_the_library_joins_another_encounter(serve, visit):
    page = visit(serve().link)
    edit_a_copy(page, "airlock")
    press(page, "More for Drone")
    press(page, "Keep in my library")
    expect(page.get_by_text("Drone is in your library.")).to_be_visible()
    go_home(page)
    build(page, "Eclipse Phase")
    press(region(page, "Opponents"), "Stock or library")
    fill(page, Search="dron")
    expect(page.get_by_role("dialog")).to_contain_text("My library")
    box(page, "Search").press("Enter")
    drone = group(region(page, "Opponents"), "Drone")
    expect(drone).to_contain_text("Durability 25 · Armor 4/4 · bolter 2d10+4")
    expect(box(drone, "How many")).to_have_value("1")


def test_saving_never_replaces_another_file_unasked(serve, visit):
    theirs = data_folder("encounters") / "airlock.yaml"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("my notes", encoding="utf-8")
    page = visit(serve().link)
    expect(group(page, "airlock.yaml")).to_contain_text("Cannot be read")
    edit_a_copy(page, "airlock")
    press(page, "Save")
    press(page, "Keep both")
    expect(page.get_by_text("Saved as airlock-2.yaml")).to_be_visible()
    go_home(page)
    press(group(region(page, "My encounters"), "airlock"), "Edit")
    arrive(page, "**/prepare/*")
    fill(group(page, "Drone"), How_many="5")
    expect(page.get_by_text("Kept as a draft")).to_be_visible()
    press(page, "Save")
    expect(page.get_by_text("Saved as airlock-2.yaml")).to_be_visible()
    assert theirs.read_text(encoding="utf-8") == "my notes"
    assert files_in("encounters") == ["airlock-2.yaml", "airlock.yaml"]
    assert len(load_encounter(theirs.with_stem("airlock-2")).new_state().fighters) == 7


def test_hostile_names_stay_text(serve, visit):
    server = serve()
    page = visit(server.link)
    edit_a_copy(page, "showdown")
    fill(page, Title=HOSTILE)
    press(page, "Rename Mercenaries")
    fill(page, Its_name=HOSTILE)
    press(page, "OK")
    press(region(page, HOSTILE), "Edit Henry")
    fill(dialog(page, "Fighter"), Name=HOSTILE, Weapon=HOSTILE)
    expect(box(page, "Worked out")).to_contain_text(HOSTILE)
    done(page)
    expect(group(region(page, "Simulator"), HOSTILE)).to_contain_text(HOSTILE, timeout=90_000)
    expect(page.get_by_title(f"Remove {HOSTILE}")).to_be_visible()
    expect(page.locator("img")).to_have_count(0)
    name = "img-src-x-onerror-alert-1-7-7-x.yaml"
    assert downloaded(page, "Download").suggested_filename == name
    press(page, "Save")
    expect(page.get_by_text(f"Saved as {name}")).to_be_visible()
    go_home(page)
    press(group(region(page, "My encounters"), HOSTILE), "Start")
    assert HOSTILE in at_the_table(page, server)
    visit.visit(page, f"{server.url}/party")
    press(region(page, HOSTILE), "Restock")
    expect(region(page, "What happened")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_brisk_typing_loses_no_letter_and_a_skill_needs_no_enter(serve, visit):
    page = visit(serve().link)
    build(page, "Eclipse Phase")
    press(region(page, "Party"), "New fighter")
    expect(box(page, "Name")).to_be_focused()
    page.keyboard.type("Ada of the Long Name")
    page.keyboard.press("Tab")
    page.keyboard.type("2")
    box(page, "Durability (health)").press_sequentially("35")
    press(page, "Aptitudes and skills")
    box(page, "Add to skills").press_sequentially("perception")
    press(page, "Done")
    expect(box(page, "perception")).to_be_focused()
    expect(box(page, "Add to skills")).to_have_value("")
    page.keyboard.type("45")
    done(page)
    [ada] = load_encounter(downloaded(page, "Download").path()).sides["Party"]
    assert (ada["name"], ada["count"], ada["durability"]) == ("Ada of the Long Name", 2, 35)
    assert ada["skills"] == {"perception": 45}
