"""An encounter's scene, and the rules that it is fought under."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rollunder.formats.schema import as_list
from rollunder.web.prepare.forms import UNFILLED, DraftForm, Slot
from rollunder.web.prepare.page import on
from rollunder.web.prepare.shapes import as_text, set_aside, take_back
from rollunder.web.prepare.stand_ins import labelled
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el

_NO_MAP = "With no map, every shot is at the distance above, and you rule on reach and movement."


def scene(form: DraftForm) -> Iterator[Node]:
    draft, top = form.draft, Slot.top(form.draft)
    flip = draft.drop_places if draft.mapped else draft.give_places
    use_map = on(lambda _: form.change("turning the map on or off", flip))
    places = [
        form.text(
            top["sides"][side][position]["at"].but(help=""),
            f"Place of {sheet.get('name') or 'Unnamed'}",
            UNFILLED,
        )
        for side, sheets in draft.sides.items()
        for position, sheet in enumerate(sheets)
        if draft.mapped
    ]
    about_places = "x and y in metres. Copies stand 1 m apart. Under Map you can drag them."
    yield ui.panel(
        "Scene",
        form.text(top["description"], "Description", rows=2),
        el("h2.heading", "Conditions"),
        ui.note("They hold for every attack that the rules let them touch."),
        _conditions(form, top["conditions"]),
        el("h2.heading", "Distance and map"),
        el(".boxes", form.field(top["distance"])),
        ui.tick(
            "Give everyone a place on a map",
            draft.mapped,
            act=use_map,
            disabled=not (draft.sheets and draft.map.is_blank),
        ),
        ui.note(about_places if draft.mapped else _NO_MAP),
        el(".boxes", *places),
    )


def _conditions(form: DraftForm, slot: Slot) -> Node:
    """A chosen condition that the tables no longer have is shown too, to be unticked."""
    chosen = [as_text(word) for word in as_list(slot.typed or [])]
    known = form.draft.game_forms.conditions(form.draft.setup()["tables"])

    def tick(word: str, ticked: str) -> None:
        others = [other for other in chosen if other != word]
        form.put(slot.but(kind="group"), [*others, word] if ticked else others)

    ticks = [
        ui.tick(
            form.label(word) + (f" ({by:+d})" if by else ""), word in chosen, act=on(tick, word)
        )
        for word, by in {**known, **{word: known.get(word) for word in chosen}}.items()
    ]
    return el(".stack", form.own_error(slot), el(".boxes.close", *ticks))


def rules(form: DraftForm) -> Iterator[Node]:
    draft, slot = form.draft, Slot.top(form.draft)["rules"]
    preset = slot["preset"].typed
    usual = draft.setup({"rules": {"preset": preset}})["rules"]

    def take_preset(word: str) -> None:
        keep = partial(form.put, slot["preset"], word)
        own = [form.label(key) for key in slot.typed or () if key != "preset"]
        if own:
            question = f"You have set these yourself: {', '.join(own)}. Keep them?"
            reset = partial(form.put, slot, {"preset": word})
            form.page.ask(
                "Another preset", question, {"Keep mine": keep, "Use the preset's": reset}
            )
        else:
            keep()

    def option(key: str) -> Node:
        one = slot[key].but(help="", default=usual[key])
        box = form.choice(one, "Preset", take_preset) if key == "preset" else form.field(one)
        return el(".prep-option", box, ui.note(slot[key].shape.help))

    yield ui.panel("Rules", *map(option, slot.shape.parts))
    tables = Slot.top(draft)["tables"]
    if not form.is_at_fault(tables.path):
        tables = replace(tables, used=draft.setup({"tables": tables.typed})["tables"])
    folds = [
        form.fold(form.label(name), [tables[name]], partial(_table, form, tables[name]))
        for name in tables.shape.parts
    ]
    yield ui.panel(
        "Tables",
        el("h2.heading", "Tables"),
        ui.note("Type in the figures from your own books. Any marked stand-in are invented."),
        el("", *folds),
    )


def _table(form: DraftForm, table: Slot) -> Iterator[Child]:
    def switch(ticked: str) -> None:
        """Unticked, what was typed waits in the draft for the next tick."""
        with form.draft.edit(f"changing {form.label(table.key)}"):
            tables = form.draft.holder(("tables",))
            if ticked:
                take_back(tables, table.key)
                usual = form.draft.setup({})["tables"][table.key]
                tables.setdefault(table.key, copy.deepcopy(usual))
            else:
                set_aside(tables, table.key)

    yield ui.tick("Change this table", table.typed is not None, act=on(switch))
    if table.shape.kind == "series" and table.typed is not None:
        yield form.text(table, form.label(table.key), UNFILLED)
    elif table.typed is not None:
        yield form.stand_in(labelled(table.typed))
        yield ui.note(table.shape.help)
        yield from form.parts(table)
