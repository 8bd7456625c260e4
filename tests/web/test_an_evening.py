"""A party's whole evening in a browser, with no file but the spreadsheet that it came in."""

from playwright.sync_api import expect

from rollunder.encounters.folders import data_folder
from rollunder.fight.opening import open_party
from tests.web.playing import changing
from tests.web.preparing import (
    arrive,
    at_the_table,
    box,
    build,
    choose,
    dialog,
    files_in,
    fill,
    group,
    press,
    region,
    upload,
)

ROSTER = b"""side,name,player,morph,durability,initiative,ego,weapons,gear
Party,Ada,yes,Splicer,,900,"{aptitudes: {coo: 20}}","[{name: holdout, damage: 1, modes: [sa], ammo: 2, spare: 1}]",
Party,Bo,yes,Olympian,,600,"{aptitudes: {som: 20}, skills: {climbing: 40}}",knife,2 flares
Opponents,Rex,no,Flat,200,300,,"[{name: heavy pistol, spare: 20}]",3 nanobandages
"""  # noqa: E501


def say(page, *lines):
    for line in lines:
        with changing(page):
            box(page, "Command").fill(line)
            box(page, "Command").press("Enter")


def test_a_party_is_imported_fights_loots_resleeves_and_fights_again(serve, visit):
    server = serve()
    page = visit(server.link)
    build(page, "Eclipse Phase")
    press(page, "Import")
    upload(page, "Choose a file", "party.csv", ROSTER)
    press(page, "Add to the encounter")
    expect(region(page, "Party")).to_contain_text("Bo")
    press(page, "Start the fight")
    assert at_the_table(page, server)["Ada"]["spare"] == {"holdout": {"regular": 1}}

    others = ("Bo pass", "Rex pass")
    say(page, "start", "Ada shoot Rex semi", *others, "Ada reload", *others)
    box(page, "Command").fill("Ada reload")
    box(page, "Command").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no spare")
    say(page, "Ada suffer Disruption", "Bo damage 90", "Rex damage 400")
    page.get_by_role("link", name="Rest the party").click()
    arrive(page, "**/party")

    ada, bo, loot = (region(page, name) for name in ("Ada", "Bo", "Loot"))
    expect(ada).to_contain_text("Disruption")
    for thing in ("heavy pistol", "nanobandages"):
        with changing(page):
            press(box(loot, f"{thing}, from Rex"), "Take")
    press(bo, "Resleeve…")
    form = dialog(page, "Bo: resleeve")
    choose(form, "Morph", "Flat")
    form.get_by_role("checkbox", name="No Integration").check()
    press(form, "Resleeve")
    expect(bo).to_contain_text("Durability 30 of 30")
    fill(page, Rest_for="1")
    choose(page, "Unit", "hours")
    with changing(page):
        press(region(page, "Rest"), "Rest")
    press(page, "Next fight")
    press(group(dialog(page, "Next fight"), "airlock"), "Edit first")
    arrive(page, "**/prepare/*")
    press(page, "Start the fight")

    fighters = at_the_table(page, server)
    ada, bo = fighters["Ada"], fighters["Bo"]
    assert "Rex" not in fighters
    assert (ada["ammo"]["holdout"], ada["ammo"]["heavy pistol"]) == (1, 16)
    assert ada["spare"] == {"holdout": {"regular": 0}, "heavy pistol": {"regular": 20}}
    assert ada["gear"] == {"nanobandages": 3}
    assert ada["aptitudes"]["coo"] == 10  # 20, less 5 at once and 5 after the hour
    assert (bo["status"], bo["morph"], bo["gear"]) == ("up", "Flat", {"flares": 2})
    assert (bo["aptitudes"]["som"], bo["skills"]["climbing"]) == (20, 40)  # 30 and 50 before

    # The one file has followed them, through the builder and this second fight.
    say(page, "start", "Bo set damage 3", "end")
    assert files_in("parties") == ["party.yaml"]
    saved = open_party(data_folder("parties") / "party.yaml").new_state().fighters
    assert [(one.name, one.damage) for one in saved] == [("Ada", 0), ("Bo", 3)]
