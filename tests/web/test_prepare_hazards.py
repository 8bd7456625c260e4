"""The builder's forms for hazards, payloads and Battlelords equipment."""

import pytest

from rollunder.core.names import fold
from rollunder.encounters.load import encounter_from
from rollunder.games.registry import SYSTEMS, game_named
from rollunder.web.prepare.draft import Draft
from tests.hazards.scenes import data
from tests.web.building import build, mustered, new_fighter  # noqa: F401 (a fixture)

# ruff: noqa: F811 (the fixture is an argument)


def hazards_of(page):
    return Draft.load(page.query["key"]).encounter().new_state().hazards.own


def with_hazard(page, name="Acid"):
    page.press("Hazards")
    page.fill("Add a hazard", name)
    return page


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hazard_is_built_and_made_a_payload(build, system):
    page = with_hazard(build(system))
    for label, value in ("Damage", "2-12"), ("Against", "armor"), ("Rounds", "3"), ("Test", "fray"):
        page.fill(label, value, "Acid")
    assert "2-12, read as 2d6" in page.text("Acid")
    page.press("If the test is failed")
    page.fill("Incapacitated", "1 minute", "If the test is failed", "If the test is failed")
    page.press("Fighters")
    new_fighter(page).fill("Damage", "1d6")
    page.unfold()
    assert "Acid" in [option[1]["value"] for option in page.all(["option"])]
    page.fill("Payload", "Acid")
    page.press("Done")
    assert page.all(["dialog"]) == []
    assert mustered(page)["Bo"].sheet.weapons[0].payload == "Acid"
    assert hazards_of(page)["acid"] == {
        "name": "Acid",
        "damage": "2-12",
        "against": "armor",
        "rounds": 3,
        "test": "fray",
        "failure": {"incapacitated": "1 minute"},
    }


def test_a_hazard_of_the_catalog_is_copied_whole_and_can_be_changed(build):
    page = build(Draft.of(encounter_from(data())))
    bundled = game_named("eclipse-phase").new_state(page.page.draft.setup()).hazards
    names = [entry["name"] for entry in page.page.draft.catalog["hazards"].values()]
    page.press("Hazards")
    for name in names[:: len(names) // 4]:
        page.pick("Find a hazard", name)
        assert hazards_of(page)[fold(name)] == bundled.named(name)
    page.unfold()
    page.fill("Onset", "2 hours", names[0])
    assert hazards_of(page)[fold(names[0])]["onset"] == "2 hours"


def test_a_files_hazards_are_shown_however_it_spells_them(build):
    spelled = {"Gas": {"DV": "1d10", "affects": "pod", "then": {"stress": 2}}}
    source = encounter_from(data(hazards=spelled))
    page = build(Draft.of(source))
    page.press("Hazards")
    assert page.shown("Damage", "Gas") == "1d10"
    assert hazards_of(page) == source.new_state().hazards.own


def test_a_fault_in_a_hazard_is_shown_at_its_box_and_a_removal_is_undone(build):
    page = with_hazard(build(Draft.of(encounter_from(data()))))
    page.fill("Onset", "soon", "Acid")
    page.press("Fighters")
    page.press("Show me")
    assert "not a length of time" in page.text("Acid")
    page.fill("Onset", "1 hour", "Acid")
    page.fill("Add a hazard", "ACID")
    assert "is taken" in page.text()
    page.press("Remove Acid")
    assert hazards_of(page) == {}
    page.press("Undo")
    assert hazards_of(page)["acid"]["onset"] == "1 hour"


def test_battlelords_weapons_and_scores_have_their_boxes(build):
    page = new_fighter(build("battlelords"))
    page.fill("Damage", "4-24")
    page.unfold()
    typed = {"Skips": "shield, threshold", "Passes": "1/2", "Threshold reduction": "2"}
    typed |= {"Aggression": "70", "IQ": "40", "Encumbrance": "2"}
    for label, value in typed.items():
        page.fill(label, value)
    assert "4-24, read as 4d6" in page.text()
    page.fill("Range brackets", "5, 10, 20, 40, 80, 160")
    page.press("Add to blast")
    page.fill("Up to", "3", "blast")
    page.fill("Fragments", "1", "blast")
    weapon = mustered(page)["Bo"].sheet.weapons[0]
    assert (weapon.blast_radius(), list(weapon.brackets)) == (3, [5, 10, 20, 40, 80, 160])
    sheet = mustered(page)["Bo"].sheet
    impact = sheet.weapons[0].impact
    assert (impact.skips_shield, impact.skips_threshold, impact.passing_whole) == (True, True, 2)
    assert (impact.threshold_reduction, sheet.scores["aggression"], sheet.scores["iq"]) == (
        2,
        70,
        40,
    )


def test_ammunition_is_given_a_payload(build):
    page = new_fighter(build("eclipse-phase"))
    page.fill("Damage", "2d10")
    assert "Twitch capsule" in [option[1]["value"] for option in page.all(["option"])]
    for ammunition, payload in ("Twitch capsule", "Twitch"), ("Zap", ""):
        page.fill("Ammunition", ammunition)
        assert mustered(page)["Bo"].sheet.weapons[0].payload == payload
