"""Undo, sides, places, imports and damaged drafts, through the builder's markup."""

import json

import pytest

from rollunder.encounters.importing.export import export_template
from rollunder.encounters.shelves import keep
from rollunder.fight.opening import open_fight
from rollunder.games.registry import SYSTEMS
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.folders import DRAFTS
from rollunder.web.ui.screen import Use
from tests.web import building
from tests.web.building import mustered, new_fighter

build = building.build  # a fixture
KEY = "0123456789abcdef"


def players(page):
    return {name for name, fighter in mustered(page).items() if fighter.card.spec.get("player")}


def stored(data):
    """A draft in the first format."""
    draft = {"data": data, "clean": data, "file": "", "file_text": "", "key": KEY, "revision": 3}
    keep(DRAFTS.path / f"{KEY}.json", json.dumps(draft), overwrite=True)
    return KEY


def test_each_edit_is_one_step_to_undo_and_to_redo(build):
    page = build("showdown")
    states = [json.dumps(page.page.draft.data)]
    for tab, label, values in [
        ("Scene", "Title", ["A", "Am", "Ambush"]),
        ("Scene", "Description", ["At dawn"]),
        ("Rules", "Hit locations", [True]),
        ("Rules", "Burst modifier", ["-", "-5"]),
    ]:
        page.press(tab)
        for value in values:
            page.fill(label, value)
        states.append(json.dumps(page.page.draft.data))
    for button, expected in ("Undo", states[-2::-1]), ("Redo", states[1:]):
        for state in expected:
            page.press(button)
            assert json.dumps(Draft.load(page.query["key"]).data) == state
        assert page.find(["button"], button)[1]["disabled"]


def test_a_fighters_dialog_undoes_only_its_own_changes_and_cancel_can_be_redone(build):
    page = build("airlock")
    page.fill("Title", "Mine")
    page.press("Edit Bo")
    assert page.find(["button"], "Undo")[1]["disabled"]
    page.fill("Name", "Cy")
    page.press("Cancel")
    assert (page.shown("Title"), "Bo" in mustered(page)) == ("Mine", True)
    page.press("Redo")
    assert "Cy" in mustered(page)


def test_a_tap_on_a_row_that_has_gone_does_not_reach_its_neighbour(build):
    page = build("airlock")
    remove = Use(page.find(["button"], "Remove Ada")[1]["act"])
    page.send(remove)
    page.send(remove)
    assert "that was not done" in page.text()
    assert len(page.page.draft.sheets) == 2


def test_the_player_mark_follows_a_move_and_is_copied_by_duplicate(build):
    page = build("eclipse-phase")
    for name, side in ("Ada", "Party"), ("Ally", "Party"), ("Bo", "Opponents"):
        new_fighter(page, name, side)
        page.fill("Player's character", name == "Ada")
        page.press("Done")
    for name, item in ("Ada", "Duplicate"), ("Ally", "Duplicate"), ("Bo", "Move to Party"):
        page.press(f"More for {name}")
        page.press(item)
    assert players(page) == {"Ada", "Ada B", "Bo"}
    page.press("More for Ada")
    page.press("Move to Opponents")
    assert players(page) == {"Ada B", "Bo"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_templates_enemies_join_the_opponents(build, system):
    page = build(system)
    new_fighter(page).press("Done")
    page.press("Import")
    page.upload("Choose a file", "roster.csv", export_template(system, "csv"))
    assert page.shown("Add Enemies to") == "Opponents"
    page.press("Add to the encounter")
    assert {side: len(rows) for side, rows in page.page.draft.sides.items()} == {
        "Party": 1,
        "Opponents": 3,
    }
    assert len(players(page)) == 1


def test_a_player_imported_among_the_opponents_is_no_player(build):
    page = build("eclipse-phase")
    page.press("Import")
    page.upload("Choose a file", "roster.csv", export_template("eclipse-phase", "csv"))
    page.fill("Add Party to", "Opponents")
    assert "Ada joins Opponents, so is not marked" in page.text()
    page.press("Add to the encounter")
    assert players(page) == set()


def test_pasted_text_outlasts_closing_the_importer(build):
    page = build("eclipse-phase")
    page.press("Import")
    page.fill("Text to import", "Dear diary")
    page.press("Close")
    page.press("Import")
    assert page.shown("Text to import") == "Dear diary"


def test_raising_how_many_puts_nobody_on_anothers_spot(build):
    page = build("showdown")
    page.press("More for Fredd")
    page.press("Duplicate")
    page.fill("How many", "6", "Fredd")
    fighters = mustered(page).values()
    assert len({(one.x, one.y) for one in fighters}) == len(fighters) == 8
    assert "Moved to" in page.text()


def test_a_side_cannot_take_anothers_name(build):
    page = build("showdown")
    page.press("Rename Lizards")
    page.submit(name="mercenaries")
    assert "already" in page.text("Rename a side")
    page.submit(name="Snakes")
    assert list(page.page.draft.sides) == ["Mercenaries", "Snakes"]


def test_a_window_that_is_out_of_date_loads_the_draft_again(build):
    first = build("airlock")
    second = build(first.query["key"])
    first.fill("Title", "Mine")
    second.fill("Title", "Theirs")
    assert second.went == [f"/prepare/{first.query['key']}?outdated=1"]
    assert Draft.load(first.query["key"]).title == "Mine"


def test_an_earlier_draft_shows_the_figures_that_its_names_drew_from_the_catalog(build):
    weapon = {"name": "Laser pulser", "kind": "kinetic"}
    sheets = [{"name": "Bo", "durability": "30", "weapons": [weapon]}, {"name": "Cy", "speed": "x"}]
    page = build(stored({"system": "eclipse-phase", "sides": {"Party": sheets}, "tactics": {}}))
    page.press("Edit Bo")
    assert (page.shown("Damage"), page.shown("Beam weapons skill")) == ("2d10", "")
    page.press("Done")
    page.press("Edit Cy")
    assert page.shown("Speed") == "x"


def test_a_part_of_the_wrong_type_is_named_and_the_rest_of_the_draft_opens(build):
    bo = {"name": "Bo", "body_points": 9, "weapons": 5}
    page = build(stored({"system": "battlelords", "rules": [], "sides": {"Party": [bo]}}))
    assert "left out: Rules; Party, Bo, Weapons." in page.text()
    assert "Body points 9" in page.text("Bo")


def paths_in(value, path=()):
    steps = value if isinstance(value, dict) else range(len(value))
    for step in steps:
        yield (*path, step)
        if isinstance(value[step], dict | list):
            yield from paths_in(value[step], (*path, step))


@pytest.mark.parametrize("example", ["airlock", "showdown"])
@pytest.mark.parametrize("wrong", [None, 7, "x", [[]], {"x": []}])
@pytest.mark.slow
def test_a_draft_opens_whatever_type_any_part_has(build, example, wrong):
    sound = build(example).page.draft.data
    side, [sheet, *_] = next(iter(sound["sides"].items()))
    sound |= {"sides": {side: [sheet]}, "rules": {"preset": ""}, "conditions": [], "tables": {}}
    for *path, last in paths_in(sound):
        data = holder = json.loads(json.dumps(sound))
        for step in path:
            holder = holder[step]
        holder[last] = wrong
        page = build(stored(data))
        if last == "system":
            assert "Go to Home" in page.text()
            continue
        for tab in ("Scene", "Rules", "Fighters"):
            page.press(tab)
        for button in page.all(["button"]):
            if button[1].get("aria-label", "").startswith("Edit "):
                page.send(Use(button[1]["act"]))
                assert "Worked out" in page.text("Fighter")


@pytest.mark.parametrize(
    ("example", "lines"),
    [
        ("airlock", ["Ada damage 12", "Ada effect shaken -10", "Ada care poor"]),
        ("showdown", ["Henry damage 3", "Henry effect shaken -10"]),
    ],
)
def test_what_a_party_carries_over_outlasts_editing(build, example, lines):
    fight = open_fight(example)
    for line in lines:
        fight.act(line)
    party = fight.party()
    fight.close()
    name = lines[0].split()[0]
    before = next(one for side in party.sides.values() for one in side if one["name"] == name)
    page = build(Draft.of(party))
    page.press(f"Edit {name}")
    page.unfold()
    page.fill("Notes", "Tired")
    page.press("Done")
    assert before["carried_over"]
    assert mustered(page)[name].card.spec == before | {"notes": "Tired"}


def test_a_fighter_is_kept_in_the_library_and_deleted_from_it_only_when_confirmed(build):
    page = build("airlock")
    page.press("More for Drone")
    page.press("Keep in my library")
    page.pick("Stock or library", "Drone")
    assert "Drone B" in mustered(page)
    page.press("Stock or library")
    for answer, left in ("Cancel", True), ("Delete", False):
        page.press("Delete Drone")
        page.press(answer)
        assert ("My library" in page.text()) is left


def test_a_third_side_is_added_and_removed_with_its_fighters_and_tactics(build):
    page = build("showdown")
    page.press("Add a side")
    page.submit(name="Bystanders")
    page.pick("Stock or library", "Security guard", "Bystanders")
    page.press("Tactics", "Bystanders")
    page.fill("Morale", "50")
    page.press("Done")
    assert mustered(page)["Security guard"].card.spec["tactics"] == {"morale": 50}
    page.press("Remove Bystanders")
    assert list(mustered(page)) == ["Henry", "Fredd"]
    page.press("Undo")
    assert "Tactics (set)" in page.text("Bystanders")
