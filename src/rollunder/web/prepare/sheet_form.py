"""One fighter's form: what a minor enemy needs, with everything else folded away."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from rollunder.core.game import Spec
from rollunder.encounters.muster import checked_sheet
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.draft import Draft, without_blanks
from rollunder.web.prepare.forms import Form, Path, Spot, in_words, spot_of
from rollunder.web.prepare.kit import kit_for
from rollunder.web.prepare.picker import from_catalog, pick
from rollunder.web.prepare.shapes import keys_of

_AT_THE_TABLE = ("dice", "arrives", "at", "notes", "hidden", "open_sheet", "automatic", "tactics")


class SheetForm:
    """Edits the sheet where it lies in the draft, so nothing typed is ever only on the screen."""

    def __init__(self, draft: Draft, sheet: Spec, changed: Callable[[], None]) -> None:
        self.draft, self.sheet, self._changed = draft, sheet, changed
        self.kit, self.schema = kit_for(draft.game), draft.game.fighter_schema
        self.form = Form(self.changed, self.kit.words, self.kit.offers(draft))
        self._placed: set[str] = set()
        self.followers: list[Callable[[], None]] = []  # called after each change, until redrawn
        self._opened: set[str] = set()
        self.insisting = bool(sheet.get("name"))  # a blank form is not scolded for being blank
        with w.popup_body().classes("prep-sheet"):
            self._boxes = w.stack()
            self._workings = w.labelled(ui.element("aside").classes("prep-stack"), "Worked out")
        self._alert = w.alert()
        self._draw()
        self.check()

    def spot(self, name: str, **changes: Any) -> Spot:
        self._placed.add(name)
        return spot_of(self.sheet, self.schema, name, **changes)

    def changed(self) -> None:
        self._changed()
        for follow in self.followers:
            follow()
        self.check()

    def rebuilt(self) -> None:
        """After a change that did not come from the box that shows it."""
        self._draw()
        self.changed()

    def check(self) -> bool:
        fault = self.draft.fault_of(self.sheet)
        unfinished = fault is not None and (" is missing" in fault.cause or fault.path == ("name",))
        shown = None if unfinished and not self.insisting else fault
        self.form.show_fault(shown)
        self._alert.text = in_words(shown, self.kit.words) if shown else ""
        with self._workings.clear():
            w.heading("Worked out")
            if fault is None:
                self._draw_workings()
            else:
                w.note("Derived figures show here once the fighter is complete.")
        return fault is None

    def catalog_button(self, text: str, section: str, take: Callable[[str], None]) -> None:
        def taken(name: str) -> None:
            take(name)
            self.rebuilt()

        find = partial(from_catalog, self.draft.catalog, section, taken)
        w.quiet_button(text, partial(pick, text, find), "search")

    def gear(self, key: str, name: str) -> Any:
        """What a sheet holds under that key when it names just that entry of the catalog."""
        bare = {"name": name, self.kit.health: 1, key: [name]}
        return checked_sheet(self.draft.game, bare, self.draft.catalog)[key]

    def drop_blank_attacks(self) -> None:
        weapons = self.sheet.setdefault("weapons", [])
        weapons[:] = [weapon for weapon in weapons if weapon != self.kit.blank_attack()]

    def attacks(self, front: Callable[[Spec, Path], Sequence[str]]) -> None:
        """`front` is as for `Form.records`."""

        def add(name: str) -> None:
            self.drop_blank_attacks()
            self._add_gear("weapons", name)

        def add_own() -> None:
            attack, weapons = self.kit.blank_attack(), self.sheet["weapons"]
            if any(weapon.get("name") == attack["name"] for weapon in weapons):
                attack["name"] += f" {len(weapons) + 1}"
            weapons.append(attack)
            self.rebuilt()

        with w.line():
            ui.label("Attacks").classes("prep-subtitle prep-grow")
            self.catalog_button("Find a weapon", "weapons", add)
            w.quiet_button("Add an attack", add_own, "add")
        self.form.records(self.spot("weapons"), front, None)

    def _draw(self) -> None:
        self._placed.clear()
        self.followers.clear()
        with self._boxes.clear():
            with ui.element().classes("prep-fields"):
                name = self.form.text(self.spot("name"), "Name").classes("prep-double")
                name.props("" if self.sheet.get("name") else "autofocus")
                self.form.field(self.spot("count", help=""))
                self.form.field(self.spot("player", help=""))
            self.kit.essentials(self)
            sections = {"At the table": _AT_THE_TABLE, **self.kit.sections}
            self._placed.update(*sections.values())
            sections["Other"] = [key for key in keys_of(self.schema) if key not in self._placed]
            with ui.element():
                for title, keys in sections.items():
                    if keys:
                        self._section(title, keys)

    def _section(self, title: str, keys: Sequence[str]) -> None:
        def draw() -> None:
            self.form.fields(self.sheet, self.schema, keys)
            for key in keys:
                if key in self.draft.catalog:
                    self.catalog_button(f"Find {key}", key, partial(self._add_gear, key))

        expansion = w.section(title, draw, opened=title in self._opened)
        expansion.on_value_change(lambda: self._opened.symmetric_difference_update({title}))

    def _add_gear(self, key: str, name: str) -> None:
        self.sheet.setdefault(key, []).extend(self.gear(key, name))

    def _draw_workings(self) -> None:
        for figure, parts in self.draft.game.workings(*self.draft.resolved(self.sheet)):
            with ui.element().classes("prep-working"):
                w.note(figure)
                ui.label(parts)


def edit_fighter(draft: Draft, sheet: Spec, changed: Callable[[], None], closed: w.Handler) -> None:
    """The caller has had the draft remember how things stood, for Cancel."""
    before, cancelled = without_blanks(sheet), False

    def done() -> None:
        form.insisting = True
        attacks = [*sheet.get("weapons", [])]
        form.drop_blank_attacks()
        if form.check():
            dialog.close()
        else:
            sheet["weapons"][:] = attacks
            form.check()

    def leave() -> None:
        """However it is closed, what was typed stays, unless it was cancelled."""
        if not dialog.value:
            if cancelled or without_blanks(sheet) == before:
                draft.undo()
            closed()

    def cancel() -> None:
        nonlocal cancelled
        cancelled = True
        dialog.close()

    with w.popup("Fighter", "prep-large") as dialog:
        form = SheetForm(draft, sheet, changed)
        with w.popup_foot():
            w.button("Cancel", cancel)
            w.button("Done", done, look="primary")
    dialog.props("no-backdrop-dismiss").on_value_change(leave)
