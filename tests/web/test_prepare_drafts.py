"""Drafts, files and the shapes of forms, with no browser."""

import pytest

from rollunder.core.errors import Malformed
from rollunder.encounters.enlisting import checked_sheet
from rollunder.encounters.folders import examples
from rollunder.encounters.load import load_encounter
from rollunder.encounters.shelves import file_name
from rollunder.fight.opening import open_fight
from rollunder.games.registry import SYSTEMS, game_named
from rollunder.web.prepare.draft import Draft, Outdated, unsaved_drafts
from rollunder.web.prepare.folders import ENCOUNTERS
from rollunder.web.prepare.game_forms import forms_for, module_for
from rollunder.web.prepare.shapes import as_text, shape_of


def draft_of(example):
    return Draft.of(load_encounter(examples()[example]))


def as_typed(data, group):
    """Every box of the form typed in again, just as it shows."""
    typed = {}
    for key, value in data.items():
        shape = group.parts[key]
        if shape.kind == "group":
            value = as_typed(value, shape)
        elif shape.kind == "records" and isinstance(value, list):
            value = [as_typed(item, shape.item) for item in value]
        elif shape.kind in ("text", "series"):
            value = as_text(value)
        typed[key] = value
    return typed


@pytest.mark.parametrize("example", examples())
def test_a_copy_of_an_example_is_the_same_encounter(example):
    original, copy = load_encounter(examples()[example]), draft_of(example).encounter()
    assert (copy.sides, copy.setup()) == (original.sides, original.setup())
    draft = draft_of(example)
    draft.store()
    assert Draft.load(draft.key).data == draft.data
    assert not any(draft.worked_out(sheet).fault for sheet in draft.sheets)


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_a_box_shows_reads_back_as_the_same_figure(system):
    draft = Draft.blank(game_named(system))
    for entry in draft.catalog["stock"].values():
        stated = {"name": "Bo", "stock": entry["name"], "at": [-1.5, 2]}
        sheet = checked_sheet(draft.game, stated, draft.catalog)
        typed = as_typed(sheet, shape_of(draft.game.fighter_schema))
        assert draft.worked_out(typed).spec == sheet


@pytest.mark.parametrize("example", ["airlock", "showdown"])
def test_the_forms_and_the_party_screen_name_only_real_keys_and_verbs(example):
    fight = open_fight(example)
    forms, verbs = forms_for(fight.game), {verb.word for verb in fight.verbs}
    layout = module_for(fight.game).LAYOUT
    placed = {key for keys in layout.sections.values() for key in keys}
    assert placed <= shape_of(fight.game.fighter_schema).parts.keys()
    assert {care.line.split()[1] for care in forms.cares} <= verbs


def test_a_second_window_cannot_write_over_the_first_ones_changes():
    first = draft_of("airlock")
    first.store()
    second = Draft.load(first.key)
    first.data["title"] = "Mine"
    first.store()
    with pytest.raises(Outdated):
        second.store()
    assert [draft.title for draft in unsaved_drafts()] == ["Mine"]


def test_undo_takes_back_typing_before_the_change_that_came_earlier():
    draft = draft_of("airlock")
    with draft.edit("removing Ada"):
        draft.remove(draft.sheets[0])
    for title in ("A", "Am"):
        with draft.edit("changing Title", typing=("title",)):
            draft.data["title"] = title
    draft.undo()
    assert (draft.title, len(draft.sheets)) == ("airlock", 2)
    draft.undo()
    assert len(draft.sheets) == 3


def test_a_file_changed_elsewhere_is_no_longer_the_drafts_own():
    draft, path = draft_of("airlock"), ENCOUNTERS.place_for("Ambush")
    draft.save_as(path, overwrite=False)
    assert draft.is_own_file(path)
    path.write_text(path.read_text(encoding="utf-8") + "# mine\n", encoding="utf-8")
    assert not draft.is_own_file(path)


def test_a_duplicate_gets_a_name_and_a_place_of_its_own():
    draft = draft_of("showdown")
    twin = draft.duplicate("Lizards", draft.sheets[1])
    assert (twin["name"], twin["at"]) == ("Fredd B", [20, 2])


def test_turning_the_map_off_and_on_keeps_every_place_even_over_a_restart():
    draft = draft_of("showdown")
    draft.sheets[0]["at"], draft.sheets[1]["at"] = [3, 4], "17, -2"
    draft.drop_places()
    assert not draft.encounter().new_state().battlefield.mapped
    draft.store()
    draft = Draft.load(draft.key)
    draft.give_places()
    assert [(one.x, one.y) for one in draft.encounter().new_state().fighters] == [(3, 4), (17, -2)]


@pytest.mark.parametrize("key", ["../keys", "0" * 16, ""])
def test_a_draft_that_is_not_there_is_refused(key):
    with pytest.raises(Malformed, match="discarded"):
        Draft.load(key)


@pytest.mark.parametrize(
    ("title", "name"),
    [("../../x", "x.yaml"), ("CON", "con-file.yaml"), ("?*", "untitled.yaml"), ("Zoë", "zoë.yaml")],
)
def test_a_title_makes_a_safe_file_name(title, name):
    assert file_name(title) == name
