"""The party screen, the phone and the builder, as a character grows and changes bodies."""

import re

import pytest

from rollunder.encounters.folders import data_folder
from rollunder.fight.opening import open_party
from rollunder.web.prepare.party import open_party_screen
from rollunder.web.server.host import Host
from rollunder.web.server.keys import seat_of
from rollunder.web.table.screen import TableScreen
from tests.games.eclipse_phase.test_ego_and_morph import EGO
from tests.support import encounter
from tests.web.building import builder_on, mustered
from tests.web.driving import Driver

ADA = {"name": "Ada", "player": True, "morph": "Olympian", "weapons": ["heavy pistol"]}


@pytest.fixture
def host():
    host = Host(0, [])
    yield host
    host.close()


@pytest.fixture
def screens(host):
    """Opens the party screen after a fight, and Ada's phone."""
    opened = []

    def phone(browser):
        screen = TableScreen(browser, host, seat_of("Ada"))
        screen.tasks = set()
        return screen

    def after_a_fight(*lines, **ada):
        sides = {"Firewall": [ADA | ada], "Raiders": [{"name": "Bo", "stock": "Soldier"}]}
        fight = host.begin(encounter({"system": "eclipse-phase", "sides": sides}))
        for line in ("start", *lines, "end"):
            fight.act(line)
        opened.extend([Driver(lambda browser: open_party_screen(host, browser)), Driver(phone)])
        return opened

    yield after_a_fight
    for page in opened:
        page.close()


def send_form(page, *values):
    page.submit(**{str(position): value for position, value in enumerate(values)})


def saved_ada():
    [file] = data_folder("parties").glob("*.yaml")
    return open_party(file).new_state().fighters[0]


def fray(fighter):
    return fighter.sheet.fray.total


def test_every_change_and_its_undoing_is_saved_to_one_file(screens):
    party, _ = screens(ego=EGO)
    party.press("Raise a skill…", "Ada")
    send_form(party, "fray", "5")
    assert fray(saved_ada()) == 60
    party.press("Add a weapon…", "Ada")
    send_form(party, "Knife")
    assert saved_ada().sheet.weapons[1].name == "Knife"
    party.press("Undo")
    party.press("Undo")
    assert (fray(saved_ada()), len(saved_ada().sheet.weapons)) == (55, 2)


def test_the_file_follows_the_party_into_the_next_fight_once_that_is_over(screens, host):
    party, _ = screens(ego=EGO)
    party.press("Restock", "Ada")
    party.press("Next fight")
    assert re.fullmatch(r"airlock The party against \w.*", party.text("airlock"))
    assert "Ada" not in party.text("airlock")
    party.press("Start", "airlock")
    for line in ("start", "Ada damage 5"):
        host.fight.act(line)
    assert saved_ada().damage == 0
    host.fight.act("end")
    assert saved_ada().damage == 5
    assert open_party(data_folder("parties") / "firewall.yaml").title == "Firewall"


def test_a_dead_player_chooses_a_body_and_its_bonus_once_the_referee_allows_it(screens, host):
    party, phone = screens("Ada damage 90", ego=EGO, morphs=["Splicer"])
    phone.press("Sheet")
    assert "Resleeve…" not in phone.text()
    party.fill("Players may change their own characters", True)
    phone.redraw()
    phone.press("Resleeve…")
    assert "No Integration" not in phone.text()
    send_form(phone, "Splicer")
    party.redraw()
    assert "Splicer's +5 to 1 aptitude is the player's to choose" in party.text("Ada")
    phone.press("Choose the free bonus…")
    send_form(phone, "REF")
    ada = saved_ada()
    assert (ada.sheet.morph, ada.damage, ada.sheet.abilities.aptitudes["ref"]) == ("Splicer", 0, 20)


def test_a_form_left_open_on_a_phone_is_refused_once_the_switch_is_off(screens, host):
    party, phone = screens(ego=EGO, self_service=True)
    phone.press("Sheet")
    phone.press("Raise a skill…")
    party.fill("Players may change their own characters", False)
    send_form(phone, "fray", "5")
    assert "Only the referee" in phone.text()
    assert fray(host.fight.state.fighters[0]) == 55


def test_a_sheet_of_totals_is_split_by_its_old_morph_after_resleeving(screens):
    party, _ = screens(aptitudes={"som": 30, "wil": 20})
    party.pick("Resleeve", "Flat", "Ada")
    assert "as in the Olympian" in party.text("Ada")
    party.press("Split into ego and morph…", "Ada")
    send_form(party, "WIL")
    aptitudes = saved_ada().sheet.abilities.aptitudes
    assert (aptitudes["som"], aptitudes["wil"]) == (20, 15)


def test_a_player_with_real_dice_is_asked_for_the_tests_of_a_new_body(screens, host):
    _, phone = screens("Ada set dice real", ego=EGO, self_service=True)
    phone.press("Sheet")
    phone.press("Resleeve…")
    send_form(phone, "Flat")
    assert "ntegration" in phone.text() and host.fight.state.fighters[0].sheet.morph == "Olympian"


def test_a_member_is_shown_with_what_she_carries(screens):
    party, _ = screens(weapons=[{"name": "heavy pistol", "spare": 0}], gear=["2 flares"])
    assert "Spare rounds: heavy pistol: none Gear: flares x2" in party.text("Ada")


def test_the_referee_and_the_player_see_one_sheet_but_for_the_notes(screens):
    hurt = ("Ada damage 5", "Ada stress 2", "Ada bandage anyway")
    party, phone = screens(*hurt, ego=EGO, morphs=["Case"], gear=["2 flares"], notes="A spy")
    party.press("Sheet", "Ada")
    phone.press("Sheet")
    for words in ("Olympian", "ego 15, morph +5", "under a nanobandage", "flare", "Spare: Case"):
        assert words in party.text() and words in phone.text()
    assert "A spy" in party.text() and "A spy" not in phone.text()


def test_the_builder_makes_a_split_sheet_with_owned_morphs():
    with builder_on("eclipse-phase") as page:
        page.press("New fighter", "Opponents")
        page.fill("Name", "Bo")
        page.pick("Find a morph", "Flat")
        page.press("Split into ego and morph")
        page.pick("Find a morph", "Olympian")
        page.fill("Fray skill", "50")
        page.fill("Player's choice 1, +5", "wil")
        page.pick("Add a spare morph", "Synth")
        bo = mustered(page)["Bo"]
        assert (fray(bo), bo.sheet.lucidity, bo.card.spec["ego"]["skills"]) == (
            55,
            40,
            {"fray": 50},
        )
        page.press("Wear and edit", "Synth")
        page.pick("Find a weapon", "Knife")
        page.unfold()
        page.fill("REF bonus", "10")
        assert fray(mustered(page)["Bo"]) == 60
        page.press("Wear and edit", "Olympian")
        page.press("Done")
        bo = mustered(page)["Bo"]
        [synth] = bo.card.spec["morphs"]
        assert (fray(bo), bo.sheet.lucidity, synth["weapons"][0]["name"]) == (55, 40, "Knife")


def test_the_loot_of_the_last_fight_is_shared_out_by_the_referee_or_on_a_phone(screens):
    party, phone = screens("Bo damage 90", ego=EGO, self_service=True)
    rifle = party.all(["form"], "Loot")[0]
    party.use(rifle[1]["act"], {"taker": "Ada"})
    phone.press("Sheet")
    phone.press("Loot…")
    send_form(phone, "", '"knife" from "Bo"')
    names = [weapon.name for weapon in saved_ada().sheet.weapons]
    assert names[:3] == ["heavy pistol", "automatic rifle", "knife"]


def test_a_sheet_of_totals_is_resleeved_on_a_phone(screens):
    _, phone = screens(self_service=True)
    phone.press("Sheet")
    phone.press("Resleeve…")
    assert "keep the old one" not in phone.text()
    send_form(phone, "Splicer")
    assert saved_ada().sheet.morph == "Splicer"
