"""The party screen, between one fight and the next."""

import json

import pytest
from playwright.sync_api import expect

from rollunder.encounters.folders import data_folder
from rollunder.encounters.load import load_encounter
from rollunder.fight.opening import open_fight, open_party
from tests.web.playing import skirmish, trooper
from tests.web.preparing import (
    add_stock,
    arrive,
    at_the_table,
    downloaded,
    fill,
    find,
    go_home,
    group,
    press,
    region,
)


@pytest.fixture
def after(serve, visit, tmp_path):
    """The party screen, and its server, after those commands."""

    def open_screen(example, *lines):
        fight = open_fight(example, seed=1)
        for line in lines:
            fight.act(line)
        fight.save_as(tmp_path / "last.fight")
        fight.close()
        server = serve(tmp_path / "last.fight")
        return visit(f"{server.url}/party?key={server.key}"), server

    return open_screen


def test_the_next_fight_has_the_injuries_and_not_the_old_enemies(after):
    page, server = after("airlock", "start", "Ada damage 14")
    press(page, "End the fight")
    expect(region(page, "Ada")).to_contain_text("14 damage")
    press(page, "Next fight")
    press(page, "Build a new encounter")
    arrive(page, "**/prepare/*")
    add_stock(page, "Opponents", "Pirate")
    press(page, "Start the fight")
    fighters = at_the_table(page, server)
    assert list(fighters) == ["Ada", "Pirate"]
    assert (fighters["Ada"]["damage"], fighters["Ada"]["wounds"]) == (14, 1)


def test_aid_takes_real_dice_and_is_undone_and_a_character_is_resleeved(after):
    page, _ = after("airlock", "start", "Ada damage 14", "end")
    ada, waiting = region(page, "Ada"), group(page, "Waiting")
    ada.get_by_role("checkbox", name="Real dice").click()
    expect(region(page, "What happened")).to_contain_text("real")
    press(ada, "First aid")
    waiting.get_by_placeholder("d100").fill("03")
    press(waiting, "Use these dice")
    healing = waiting.get_by_placeholder("d10", exact=True)
    expect(waiting.get_by_placeholder("d100")).to_have_count(0)
    healing.fill("11")
    press(waiting, "Use these dice")
    expect(page.get_by_role("alert")).to_contain_text("1 to 10, not 11")
    healing.fill("6")
    press(waiting, "Use these dice")
    expect(ada).to_contain_text("8 damage")
    press(ada, "First aid")
    expect(page.get_by_role("dialog")).to_contain_text("once an injury")
    press(page, "Allow anyway")
    press(waiting, "Cancel the action")
    expect(waiting).to_have_count(0)
    press(page, "Undo")
    expect(ada).to_contain_text("14 damage")
    press(ada, "Resleeve")
    find(page, "splicer", "Splicer")
    expect(ada).to_contain_text("Durability 30 of 30")


def test_a_battlelords_party_recovers_is_saved_and_fights_again(after):
    worn = ("Henry damage 1", "Henry set absorption 4", "Henry set power points 1")
    page, server = after("showdown", "start", *worn, "Fredd surrender")
    henry = region(page, "Henry")
    press(henry, "Repair armor")
    expect(henry).to_contain_text("Armor 2/10/12")
    press(henry, "Restore power points")
    expect(henry).to_contain_text("Power points 6 of 6")
    press(page, "Save the party")
    press(page, "OK")
    expect(page.get_by_text("to the party, in mercenaries.yaml")).to_be_visible()
    assert (
        open_party(data_folder("parties") / "mercenaries.yaml").new_state().fighters[0].damage == 1
    )
    fill(page, Rest_for="10")
    press(region(page, "Rest"), "Rest")
    expect(henry).to_contain_text("No damage")

    go_home(page)
    press(group(region(page, "My parties"), "Mercenaries"), "Next fight")
    press(group(page.get_by_role("dialog"), "showdown"), "Start")
    fighters = at_the_table(page, server)
    assert (fighters["Henry"]["damage"], fighters["Fredd"]["status"]) == (0, "up")


def test_the_best_medic_treats_and_its_moxie_question_holds_up_other_care(after):
    page, _ = after("extraction", "Io set wounds 1", "Marrow set damage 5")
    marrow, waiting = region(page, "Marrow"), group(page, "Waiting")
    press(marrow, "Surgery")
    expect(waiting).to_contain_text("Io: spend Moxie to ignore the modifiers?")
    expect(waiting).to_contain_text("No: medicine at 50 or under")
    expect(waiting).to_contain_text("Yes: medicine at 60 or under")
    press(marrow, "Nanobandage")
    expect(page.get_by_role("alert")).to_contain_text("Answer the question")
    press(waiting, "Yes")
    press(page, "Refresh all Moxie")
    expect(region(page, "What happened")).to_contain_text("Io's Moxie is back at 4")


@pytest.mark.parametrize(("answer", "kept"), [("Keep the party's", 1), ("Use the encounter's", 0)])
def test_the_rules_change_between_fights_only_if_the_referee_says_so(after, answer, kept):
    page, _ = after("extraction")
    press(page, "Next fight")
    press(group(page.get_by_role("dialog"), "airlock"), "Edit first")
    press(page, answer)
    arrive(page, "**/prepare/*")
    stated = load_encounter(downloaded(page, "Download").path()).stated
    assert ("book" in str(stated.get("rules"))) == kept


def test_a_saved_party_can_be_treated_on_another_evening(after):
    page, _ = after("showdown", "Henry set damage 2")
    press(page, "Save the party")
    press(page, "OK")
    expect(page.get_by_text("to the party, in mercenaries.yaml")).to_be_visible()
    go_home(page)
    press(group(region(page, "My parties"), "Mercenaries"), "Rest and treat")
    arrive(page, "**/party")
    press(region(page, "Henry"), "BRI")
    expect(region(page, "Henry")).to_contain_text("BRI working")
    press(region(page, "Rest"), "Rest")
    expect(region(page, "Henry")).to_contain_text("No damage")
    expect(page.get_by_text("saved to the party, in mercenaries.yaml")).to_be_visible()
    assert (
        open_party(data_folder("parties") / "mercenaries.yaml").new_state().fighters[0].damage == 0
    )


def test_one_who_is_knocked_out_without_a_scratch_can_be_woken(after):
    page, _ = after("extraction", "start", "Sable set status out", "end")
    press(region(page, "Sable"), "Wake")
    expect(region(page, "Sable").get_by_text("Out", exact=True)).to_have_count(0)


def test_aid_stops_a_clock_and_all_armor_is_repaired_at_once(after, tmp_path):
    hurt = trooper("Ann", damage=5, injuries=[{"name": "Cut artery", "days": 2, "dies_after": 9}])
    party = [one | {"armor": {"absorption": 9}} for one in (hurt, trooper("Bo"))]
    file = tmp_path / "worn.json"
    file.write_text(json.dumps(skirmish(party, [trooper("Rex")])), encoding="utf-8")
    page, _ = after(file, "Ann set absorption 2", "Bo set absorption 3")
    expect(region(page, "Ann")).to_contain_text("dies in")
    press(region(page, "Ann"), "Aid")
    expect(region(page, "Ann")).not_to_contain_text("dies in")
    press(page, "Repair all armor")
    for name in ("Ann", "Bo"):
        expect(region(page, name)).to_contain_text("Armor 0/9")
