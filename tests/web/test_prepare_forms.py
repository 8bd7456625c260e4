"""The forms that are made from the schemas, drawn with no browser."""

import pytest
from nicegui import Client, ui

from rollunder.encounters.games import SYSTEMS, game_named
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.forms import Form
from rollunder.web.prepare.kit import kit_for
from rollunder.web.prepare.setting import draw_rules
from rollunder.web.prepare.shapes import inner_schema, keys_of
from rollunder.web.prepare.sheet_form import SheetForm

BOXES = (ui.input, ui.select)


@pytest.fixture
def page():
    client = Client(ui.page("/"))
    with client:
        yield client.content
    client.delete()


def unfolded(page):
    """Everything on the page, once every section is open."""
    while shut := [e for e in page.descendants() if isinstance(e, ui.expansion) and not e.value]:
        for section in shut:
            section.open()
    return list(page.descendants())


def labels(page):
    return {e.label if isinstance(e, BOXES) else getattr(e, "text", "") for e in unfolded(page)}


def boxed(page, label):
    return [e for e in unfolded(page) if isinstance(e, BOXES) and e.label == label]


def soldier(system):
    draft = Draft.blank(game_named(system))
    sheet = draft.add("Party", draft.checked({"name": "Bo", "stock": "soldier"}))
    return SheetForm(draft, sheet, lambda: None)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_key_of_a_sheet_is_in_its_form_and_opening_it_changes_nothing(page, system):
    editor = soldier(system)
    before = editor.draft.checked(editor.sheet)
    shown = labels(page)
    own_words = {"durability": "Durability (health)", "weapons": "Attacks", "armor": "Find armor"}
    wanted = {own_words.get(key) or editor.form.label(key) for key in keys_of(editor.schema)}
    assert wanted - shown == set()
    assert editor.draft.checked(editor.sheet) == before


def test_a_skill_that_is_shown_twice_is_one_figure(page):
    editor = soldier("eclipse-phase")
    [listed], [essential] = boxed(page, "fray"), boxed(page, "Fray skill")
    essential.value = "71"
    assert (listed.value, editor.draft.checked(editor.sheet)["skills"]["fray"]) == ("71", 71)


def test_ammunition_from_the_catalog_changes_the_weapon(page):
    editor = soldier("eclipse-phase")
    regular = editor.draft.checked(editor.sheet)["weapons"][0]["ap"]
    ammunition = boxed(page, "Ammunition")[0]
    ammunition.value = next(name for name in ammunition.options if "piercing" in name.lower())
    assert editor.draft.checked(editor.sheet)["weapons"][0]["ap"] == regular - 5


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_option_is_explained_and_every_table_can_be_changed(page, system):
    draft = Draft.blank(game_named(system))
    usual = draft.setup()
    draw_rules(draft, Form(lambda: None, kit_for(draft.game).words), lambda: None)
    options = keys_of(inner_schema(draft.game.setup_schema, "rules")).values()
    assert all(option.help and option.help in labels(page) for option in options)
    for tick in unfolded(page):
        if isinstance(tick, ui.checkbox) and tick.text == "Change this table":
            tick.value = True
    unfolded(page)
    draft.add("Party", {"name": "Bo", "stock": "soldier"})
    assert draft.data["tables"].keys() == usual["tables"].keys()
    assert draft.encounter().setup() == usual
