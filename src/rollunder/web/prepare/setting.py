"""An encounter's scene, and the rules that it is fought under."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nicegui import events, ui

from rollunder.encounters.schema import EncounterSchema
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.forms import Form, Spot, spot_of
from rollunder.web.prepare.kit import kit_for
from rollunder.web.prepare.shapes import Key, Shape, inner_schema, keys_of


def draw_scene(draft: Draft, form: Form, rearranged: Callable[[], None]) -> None:
    with w.panel("Scene"):
        form.text(spot_of(draft.data, EncounterSchema, "description"), "Description")
        w.heading("Conditions")
        w.note("They hold for every attack that the rules let them touch.")
        _conditions(draft, form)
        w.heading("Distance and map")
        with ui.element().classes("prep-fields"):
            form.text(spot_of(draft.data, EncounterSchema, "distance"), "Distance")

        def set_mapped(event: events.ValueChangeEventArguments[bool | None]) -> None:
            draft.remember("the map places")
            (draft.give_places if event.value else draft.drop_places)()
            rearranged()

        ui.checkbox("Give everyone a place on a map", value=draft.mapped, on_change=set_mapped)
        w.note(
            "With no map, every shot is at the distance above, and you rule on reach and movement."
        )
        if draft.mapped:
            _places(draft, form)


def _conditions(draft: Draft, form: Form) -> None:
    tables = draft.setup()["tables"]
    words = kit_for(draft.game).conditions(tables)
    labels = {word: form.label(word) + (f" ({by:+d})" if by else "") for word, by in words.items()}
    shape = Shape("series", tuple(words))
    spot = Spot(draft.data, Key("conditions", shape, default=[]), ("conditions",))
    replace(form, words=labels).choice(spot, "Conditions").props("use-chips")


def _places(draft: Draft, form: Form) -> None:
    w.note("x and y in metres. Copies stand 1 m apart. At the table you can drag them.")
    with ui.element().classes("prep-fields"):
        for side, sheets in draft.sides.items():
            for position, sheet in enumerate(sheets):
                path = ("sides", side, position)
                spot = spot_of(sheet, draft.game.fighter_schema, "at", path, help="")
                form.text(spot, f"Place of {sheet.get('name') or 'Unnamed'}")


def draw_rules(draft: Draft, form: Form, rearranged: Callable[[], None]) -> None:
    schema = inner_schema(draft.game.setup_schema, "rules")
    rules = draft.data.setdefault("rules", {})
    usual = draft.setup({"rules": {"preset": rules.get("preset")}})["rules"]

    def take_preset() -> None:
        draft.data["rules"] = {"preset": rules.get("preset")}
        rearranged()

    with w.panel("Rules"):
        for name, key in keys_of(schema).items():
            spot = spot_of(rules, schema, name, ("rules",), help="", default=usual[name])
            with ui.element().classes("prep-option"):
                if name == "preset":
                    form.choice(spot, "Preset").on_value_change(take_preset)
                else:
                    form.field(spot)
                w.note(key.help)
    with w.panel("Tables"):
        w.heading("Tables")
        w.note(
            "Type in the figures from your own books. Any that are marked stand-in are invented."
        )
        _tables(draft, form)


def _tables(draft: Draft, form: Form) -> None:
    schema = inner_schema(draft.game.setup_schema, "tables")
    tables = draft.data.setdefault("tables", {})

    def draw(name: str) -> None:
        def own(event: events.ValueChangeEventArguments[bool | None]) -> None:
            form.put(spot, copy.deepcopy(draft.setup({})["tables"][name]) if event.value else None)
            fill()

        def fill() -> None:
            with figures.clear():
                if name in tables:
                    form.field(spot)

        spot = spot_of(tables, schema, name, ("tables",))
        ui.checkbox("Change this table", value=name in tables, on_change=own).props("dense")
        figures = w.stack()
        fill()

    with ui.element():
        for name in keys_of(schema):
            w.section(form.label(name), partial(draw, name), opened=name in tables)
