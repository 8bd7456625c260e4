"""Files that are opened, imported and exported in a browser."""

import json

from playwright.sync_api import expect

from rollunder.core import limits
from rollunder.encounters.folders import examples
from rollunder.fight.opening import open_fight
from tests.encounters.importing.made import creator_morph, creator_save
from tests.web.preparing import (
    arrive,
    at_the_table,
    build,
    choose,
    dialog,
    downloaded,
    files_in,
    fill,
    find,
    go_home,
    group,
    press,
    region,
    upload,
)

STAT_BLOCK = """\
DOCK HEAVY
Morph: Splicer
COG COO INT REF SAV SOM WIL MOX
10 15 15 20 10 25 15 -
INIT SPD LUC TT IR DUR WT DR
70 1 30 6 60 38 8 57
Skills: Fray 45, Kinetic Weapons 55, Juggling lots
"""


def test_an_import_shows_its_account_before_it_changes_anything(serve, visit):
    page = visit(serve().link)
    build(page, "Eclipse Phase")
    press(page, "Import")
    importer = dialog(page, "Import fighters")
    fill(importer, Text_to_import="Dear diary")
    press(importer, "Read the text")
    expect(importer.get_by_role("alert")).to_contain_text("No fighter was found")
    fill(importer, Text_to_import=STAT_BLOCK)
    press(importer, "Read the text")
    expect(importer).to_contain_text("Durability 38")
    expect(importer.locator(".caution")).to_contain_text("Juggling")
    expect(page.get_by_text("Nobody yet.")).to_have_count(2)
    press(importer, "Add to the encounter")
    expect(region(page, "Opponents")).to_contain_text("Durability 38")


def test_a_character_is_imported_in_the_morph_that_is_chosen(serve, visit):
    save = creator_save([creator_morph(), creator_morph("Case")])
    page = visit(serve().link)
    build(page, "Eclipse Phase")
    press(page, "Import")
    upload(page, "Choose a file", "none.json", json.dumps(creator_save([])).encode())
    find(page, "splicer", "Splicer")
    importer = dialog(page, "Import fighters")
    expect(importer).to_contain_text("Morph Splicer")
    press(importer, "Back")
    upload(page, "Choose a file", "two.json", json.dumps(save).encode())
    choose(importer, "Morph", "Case")
    expect(importer).to_contain_text("Morph Case")
    press(importer, "Add to the encounter")
    region(page, "Party").get_by_role("button", name="Edit").click()
    expect(dialog(page, "Fighter")).to_contain_text("Body: Case")


def test_the_template_imports_and_the_roster_exports(serve, visit):
    page = visit(serve().link)
    build(page, "Battlelords")
    press(page, "Spreadsheets")
    template = downloaded(page, "Template as xlsx").path().read_bytes()
    press(page, "Close")
    press(page, "Import")
    upload(page, "Choose a file", "mine.xlsx", template)
    page.get_by_role("checkbox", name="Guard").click()
    press(page, "Add to the encounter")
    expect(group(region(page, "Opponents"), "Fredd")).to_be_visible()
    press(page, "Spreadsheets")
    rows = downloaded(page, "This roster as csv").path().read_text(encoding="utf-8").splitlines()
    assert [row.split(",")[1:3] for row in rows[1:]] == [["Party", "Henry"], ["Opponents", "Fredd"]]


def test_a_bad_upload_is_refused_by_name_and_leaves_nothing(serve, visit, tmp_path):
    (tmp_path / "huge.fight").write_bytes(bytes(limits.IMPORT_BYTES + 1))
    (tmp_path / "big.yaml").write_bytes(b"#" * (limits.ENCOUNTER_BYTES + 1))
    page = visit(serve().link)
    for name, content, cause in [
        ("<b>map.png", b"\x89PNG", "This kind of file cannot be read here."),
        ("big.yaml", tmp_path / "big.yaml", "It is past the limit of 5 MB."),
        ("binary.yaml", bytes(range(32)), "This is not a text file"),
        ("fake.fight", b"no database" * 99, "This is not a fight saved by Rollunder."),
        ("typo.yaml", b"system: battlelords\nsidez: {}", "Did you mean 'sides'?"),
    ]:
        upload(page, "Open a file", name, content)
        message = page.get_by_role("alert").filter(has_text=name)
        expect(message).to_contain_text(cause)
        press(message, "OK")
    upload(page, "Open a file", "huge.fight", tmp_path / "huge.fight")
    expect(page.get_by_text("huge.fight is too big: a file is limited to 20 MB.")).to_be_visible()
    assert files_in("fights") == files_in("drafts") == []


def test_home_opens_an_encounter_and_a_saved_fight_and_resumes_it(serve, visit, tmp_path):
    fight = open_fight("airlock")
    fight.act("Bo damage 7")
    fight.save_as(tmp_path / "old.fight")
    fight.close()
    server = serve()
    page = visit(server.link)
    upload(page, "Open a file", "duel.yaml", examples()["showdown"].read_bytes())
    arrive(page, "**/prepare/*")
    expect(group(region(page, "Lizards"), "Fredd")).to_be_visible()
    go_home(page)
    upload(page, "Open a file", "old.fight", (tmp_path / "old.fight").read_bytes())
    assert at_the_table(page, server)["Bo"]["damage"] == 7

    visit.visit(page, f"{server.url}/")
    press(group(region(page, "Ready to play"), "showdown"), "Start")
    assert list(at_the_table(page, server)) == ["Henry", "Fredd"]
    visit.visit(page, f"{server.url}/")
    press(group(region(page, "Saved fights"), "airlock"), "Resume")
    assert at_the_table(page, server)["Bo"]["damage"] == 7
