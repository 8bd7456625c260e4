"""Home, the party screen and a large roster, with no browser."""

import asyncio
import json
from contextlib import ExitStack, closing
from functools import partial

import pytest

from rollunder.encounters.folders import data_folder, examples
from rollunder.encounters.load import encounter_from
from rollunder.encounters.shelves import keep
from rollunder.web.prepare import draft as drafts
from rollunder.web.prepare.home import Home
from rollunder.web.prepare.party import open_party_screen
from rollunder.web.server.host import Host
from rollunder.web.ui.screen import Use
from tests.web.building import builder_on
from tests.web.driving import Driver
from tests.web.playing import skirmish, trooper
from tests.web.preparing import files_in

BLEEDING = {"damage": 5, "injuries": [{"name": "Cut artery", "days": 2, "dies_after": 9}]}


@pytest.fixture
def host(own_data_folder):
    with closing(Host(80, [])) as made:
        yield made


@pytest.fixture
def show(host):
    with ExitStack() as opened:
        yield lambda make: opened.enter_context(closing(Driver(partial(make, host))))


@pytest.fixture
def party(host, show):
    def of(*members):
        host.begin(encounter_from(skirmish(list(members), [trooper("Rex")])))
        return show(open_party_screen)

    return of


def test_rest_asks_before_anyone_dies(host, party):
    page = party(trooper("Ann", **BLEEDING), trooper("Bo"))
    page.submit(amount="1", unit="days")
    assert "Ann" in page.text("The rules say no")
    page.press("Cancel")
    assert "dies in" in page.text("Ann")
    page.submit(amount="1", unit="days")
    page.press("Allow anyway")
    assert "Dead" in page.text("Ann")


def test_a_bri_comes_from_a_helper_who_has_one(party):
    page = party(trooper("Ann", damage=3, bris=0), trooper("Bo", bris=0), trooper("Cy", bris=2))
    assert page.shown("Treated by", "Ann") == "Cy"
    page.press("BRI", "Ann")
    assert "BRIs 1" in page.text("Cy")


def test_care_for_the_whole_party_is_one_step_for_undo(host, party):
    page = party(*(trooper(name, armor={"absorption": 9}) for name in ("Ann", "Bo")))
    for line in ("Ann set absorption 2", "Bo set absorption 3"):
        host.fight.act(line)
    page.press("Repair all armor")
    assert all("Armor 0/9" in page.text(name) for name in ("Ann", "Bo"))
    page.press("Undo")
    assert "Armor 0/2" in page.text("Ann") and "Armor 0/3" in page.text("Bo")


def test_the_tables_sheet_and_command_forms_work_on_the_party_screen(party):
    page = party(trooper("Ann"))
    page.press("Sheet", "Ann")
    page.press("Damage…")
    page.submit(**{"0": "4"})
    assert "4 damage" in page.text("Ann")


def test_a_party_screen_left_open_does_nothing_to_the_next_fight(host, party):
    page = party(trooper("Ann"))
    page.press("Restock", "Ann")
    host.open("showdown").act("Henry set damage 2")
    page.press("Undo")
    assert "Another fight is open now." in page.text()
    assert host.fight.state.fighters[0].damage == 2


def test_a_tap_on_an_older_home_never_reaches_another_file_of_that_title(show):
    text = examples()["airlock"].read_text(encoding="utf-8")
    for name in ("a.yaml", "b.yaml"):
        keep(data_folder("encounters") / name, f"title: Twin\n{text}")
    page = show(Home)
    delete = page.find(["button"], "Delete Twin", "a.yaml")[1]["act"]
    page.use(delete)
    page.press("Delete")
    page.use(delete)
    assert "had just changed" in page.text()
    assert files_in("encounters") == ["b.yaml"]


@pytest.mark.parametrize("name", ["roster.xlsx", "character.json"])
def test_open_a_file_points_to_import(show, name):
    page = show(Home)
    page.upload("Open a file", name, json.dumps({"ego": {}}).encode())
    assert name in page.text() and "click Import" in page.text()
    assert "'ego'" not in page.text()


def test_a_large_roster_is_checked_once_after_typing_and_not_at_each_key(monkeypatch):
    crowd = [trooper(f"Trooper {number}a") for number in range(30)]
    draft = drafts.Draft.of(encounter_from(skirmish([trooper("Ann")], crowd)))
    with builder_on(draft) as page:
        checks = []
        monkeypatch.setattr(
            drafts, "encounter_from", lambda *a, **k: checks.append(1) or encounter_from(*a, **k)
        )
        page.press("Edit Trooper 0a")
        act = page.find(["input"], "Name")[1]["act"]

        async def type_a_taken_name():
            earlier = set(page.page.tasks)
            for text in ("A", "An", "Ann"):
                page.page.use(Use(act, {"value": text}))
                page.redraw()
            assert checks == []
            await asyncio.wait(page.page.tasks - earlier)

        page.loop.run_until_complete(type_a_taken_name())
        page.send(None)
        assert checks == [1]
        assert "called 'Ann' already" in page.text()
