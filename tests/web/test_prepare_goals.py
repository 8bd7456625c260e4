"""Goals and tactics in the builder: picked from lists, kept, and following what they name."""

from dataclasses import replace
from pathlib import Path

import pytest

from rollunder.core.errors import Invalid
from rollunder.encounters.importing.detect import import_bytes
from rollunder.encounters.load import encounter_from, parse_encounter
from rollunder.encounters.party import with_party
from rollunder.encounters.shelves import keep
from rollunder.games.registry import SYSTEMS
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.folders import ENCOUNTERS, library_fighters
from rollunder.web.prepare.maps.drawing import Picked
from rollunder.web.prepare.next_fight import choose_next_fight
from tests.conformance.test_goals import encounter
from tests.web import building
from tests.web.building import mustered
from tests.web.driving import words

build = building.build  # a fixture
EP = "eclipse-phase"
GOALS = {"Crew": {"reach": "Airlock", "protect": "Witness"}, "Raiders": {"defeat": "Ada"}}


@pytest.fixture
def scene(build):
    return lambda goals, system=EP, **more: build(Draft.of(encounter(system, goals, **more)))


def stored(page):
    return Draft.load(page.query["key"]).encounter().goals


def options(page, label):
    return [words(option) for option in page.find(["select"], label)[2]]


def rename(page, old, *keystrokes):
    page.press(f"Edit {old}")
    for typed in keystrokes:
        page.fill("Name", typed)
    page.press("Close")


def select_the_zone(page):
    page.press("Map")
    page.page._map.canvas.select(Picked("zones", page.page.draft.map.plan["zones"][0]))
    page.send(None)


@pytest.mark.parametrize("system", SYSTEMS)
def test_goals_are_picked_from_lists_and_survive_saving_and_download(scene, system):
    page = scene({}, system)
    page.press("Goals", "Crew")
    for kind in "reach", "defeat", "survive", "protect":
        page.fill("Add a goal", kind)
    assert "This is needed." in page.text()
    assert options(page, "Add a goal") == ["Choose a kind…", "Capture someone"]
    foes = ["Every Thug (Raiders)", "Thug 1 (Raiders)", "Thug 2 (Raiders)"]
    assert options(page, "Whom to defeat") == ["Choose…", *foes]
    page.fill("Zone to reach", "Airlock")
    page.fill("Whom to defeat", "Thug")
    page.fill("Rounds to survive", "6")
    page.fill("Whom to protect", "Witness")
    page.press("Done")
    goals = {"Crew": {"reach": "Airlock", "defeat": "Thug", "survive": 6, "protect": "Witness"}}
    assert "Must reach Airlock; defeat Thug; survive to the end of round 6" in page.text("Crew")
    page.press("Save")
    page.press("Download")
    [file] = page.downloads.values()
    assert stored(page) == parse_encounter(file.decode(), "it.yaml").goals == goals
    assert Draft.of_file(Path(page.page.draft.file)).encounter().goals == goals
    page.press("Goals", "Crew")
    page.press("Remove the goal to reach")
    page.press("Done")
    assert "reach" not in stored(page)["Crew"]
    page.press("Undo")
    assert stored(page) == goals


def test_a_files_own_spelling_shows_in_the_boxes(scene):
    page = scene({"crew": {"reach": "airlock", "defeat": "thug 2"}})
    page.press("Goals", "Crew")
    assert (page.shown("Zone to reach"), page.shown("Whom to defeat")) == ("Airlock", "Thug 2")
    with pytest.raises(Invalid, match="Crew is listed twice"):
        encounter(EP, {"crew": {"survive": 2}, "Crew": {"survive": 3}})


def test_goals_follow_a_side_a_zone_and_a_fighter_that_are_renamed(scene):
    page = scene(GOALS, tactics={"Raiders": {"post": "Airlock"}})
    page.press("Rename Crew")
    page.submit(name="Us")
    rename(page, "Witness", "Witnes", "", "V", "Vera")
    select_the_zone(page)
    page.fill("Name", "Hatch")
    assert stored(page) == {
        "Us": {"reach": "Hatch", "protect": "Vera"},
        "Raiders": GOALS["Raiders"],
    }
    assert mustered(page)["Thug 1"].card.post_zone == "Hatch"
    for _ in range(3):
        page.press("Undo")
    assert stored(page) == GOALS


@pytest.mark.parametrize(
    ("old", "keystrokes", "protected", "hunted"),
    [
        ("Witness", ["A", "Ada", "Adam"], "Adam", "Ada"),
        ("Thug", ["Ada", "Adam"], "Witness", "Ada"),
        ("Ada", ["Witness", "Witness B"], "Witness", "Witness B"),
    ],
)
def test_a_name_typed_through_anothers_takes_no_goal_with_it(
    scene, old, keystrokes, protected, hunted
):
    page = scene(GOALS)
    rename(page, old, *keystrokes)
    goals = stored(page)
    assert (goals["Crew"]["protect"], goals["Raiders"]["defeat"]) == (protected, hunted)


def test_a_goal_follows_one_of_several_copies_even_across_a_reload(scene, build):
    page = scene({"Crew": {"defeat": "Thug", "capture": "Thug 2"}})
    rename(page, "Thug", "")
    page = build(page.query["key"])
    rename(page, "Unnamed", "Goon")
    assert stored(page) == {"Crew": {"defeat": "Goon", "capture": "Goon 2"}}


def test_a_goal_whose_fighter_or_zone_is_gone_says_so_at_its_box(scene):
    page = scene(GOALS)
    page.press("Remove Witness")
    assert "Goals, Crew, Protect: There is no fighter called 'Witness'." in page.text()
    page.press("Show me")
    assert page.find(["select"], "Whom to protect")[1]["aria-invalid"]
    assert options(page, "Whom to protect")[0] == "Witness (not there)"
    page.fill("Whom to protect", "Ada")
    page.press("Done")
    select_the_zone(page)
    page.press("Delete")
    page.press("Show me")
    assert "There is no zone called 'Airlock'" in page.text("reach")


def test_a_removed_side_takes_its_goals_and_an_emptied_one_keeps_them(scene):
    page = scene({"Police": {"survive": 3}, "Crew": {"survive": 4}}, third=True)
    for button in "Remove Police", "Remove Ada", "Remove Witness":
        page.press(button)
    assert stored(page) == {"Crew": {"survive": 4}}
    assert "With fighters on two sides" in page.text("Simulator")


def test_an_imported_encounter_brings_the_goals_that_fit(scene, build):
    file = encounter(EP, GOALS | {"Raiders": {"defeat": "Ada", "survive": 2}}).as_yaml().encode()
    assert import_bytes(file, "it.yaml", EP, None).encounter.goals["Crew"] == GOALS["Crew"]
    for page, party, foes, suffix in (
        (build(EP), "Party", "Opponents", ""),
        (scene({"Raiders": {"survive": 9}}), "Crew", "Raiders", " B"),
    ):
        page.press("Import")
        page.upload("Choose a file", "it.yaml", file)
        page.press("Add to the encounter")
        goals = stored(page)
        assert goals[party]["protect"] == f"Witness{suffix}"
        assert goals[foes] == {"defeat": f"Ada{suffix}", "survive": 9 if suffix else 2}
        lost = (
            "Raiders has such a goal already" if suffix else "reach Airlock: there is no such zone"
        )
        assert lost in page.text()


def test_tactics_are_picked_for_a_side_and_a_fighter_may_differ(scene):
    page = scene({})
    page.press("Tactics", "Raiders")
    assert "Playouts" not in page.text()
    page.fill("Style", "cunning")
    page.fill("Playouts", "80")
    page.fill("Role", "guard")
    assert options(page, "Post") == ["Where it starts", "Airlock"]
    page.fill("Post", "Airlock")
    page.press("Done")
    side = {"style": "cunning", "playouts": 80, "role": "guard", "post": "Airlock"}
    assert mustered(page)["Thug 1"].card.spec["tactics"] == side
    page.press("Edit Thug")
    page.press("Tactics")
    assert options(page, "Post")[0] == "As its side: Airlock"
    page.fill("Style", "simple")
    assert "Only a sensible or cunning fighter keeps to a role." in page.text()
    assert mustered(page)["Thug 1"].card.spec["tactics"] == side | {"style": "simple"}
    page.fill("Style", "")
    assert mustered(page)["Thug 1"].card.spec["tactics"] == side


def test_a_files_own_playouts_and_point_are_shown_as_they_are(scene):
    page = scene({}, tactics={"Raiders": {"style": "cunning", "playouts": 77, "post": [3, 4.5]}})
    page.press("Tactics (set)", "Raiders")
    assert (page.shown("Playouts"), options(page, "Post")[1]) == ("77", "The point 3, 4.5")
    page.fill("Post", "3, 4.5")
    assert mustered(page)["Thug 1"].card.spec["tactics"]["post"] == [3, 4.5]


def test_a_goal_that_names_a_replaced_player_leads_to_its_box(build):
    keep(ENCOUNTERS.place_for("Hunt"), replace(encounter(EP, GOALS), title="Hunt").as_yaml())
    party = {"system": EP, "sides": {"Us": [{"stock": "security guard", "name": "Zed"}]}}
    page = build(EP)
    choose_next_fight(page.page, encounter_from(party), None)
    page.send(None)
    page.press("Start", "Hunt")
    assert "The goal 'defeat' of Raiders does not fit this party" in page.text()
    page.press("Change it")
    page = build(page.went[-1].rpartition("/")[2])
    page.press("Show me")
    page.fill("Whom to defeat", "Zed")
    assert stored(page) == GOALS | {"Raiders": {"defeat": "Zed"}}


def test_a_post_whose_zone_is_gone_leads_to_the_box_that_holds_it(scene):
    page = scene({}, tactics={"Raiders": {"post": "Airlock"}})
    select_the_zone(page)
    page.press("Delete")
    page.press("Show me")
    assert "There is no zone called 'Airlock'" in page.text("Tactics of Raiders")
    assert "Airlock (not there)" in options(page, "Post")
    page.fill("Post", "")
    assert "post" not in mustered(page)["Thug 1"].card.spec.get("tactics", {})


def test_a_guards_own_post_hinders_no_form_library_import_or_party(scene):
    page = scene({})
    page.press("Edit Witness")
    page.press("Tactics")
    page.fill("Role", "guard")
    page.fill("Post", "Airlock")
    page.press("Done")
    assert "Unfinished" not in page.text()
    page.press("More for Witness")
    page.press("Keep in my library")
    posted = page.page.draft.encounter()
    [(_, kept)], faults = library_fighters(posted.game)
    assert (kept["tactics"], faults) == ({"role": "guard"}, [])
    imported = import_bytes(posted.as_yaml().encode(), "it.yaml", EP, None).encounter
    party = {"system": EP, "sides": {"Us": [{"stock": "security guard", "name": "Zed"}]}}
    for onward in imported, with_party(posted, encounter_from(party)):
        assert onward.new_state().fighters[1].card.post_zone == "Airlock"


def test_a_goal_to_reach_says_how_to_draw_a_zone_if_there_is_none(scene):
    page = scene({}, map={})
    page.press("Goals", "Crew")
    page.fill("Add a goal", "reach")
    assert "Draw one under Map, with the Zone tool." in page.text()
