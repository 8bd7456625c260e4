"""The sides and their fighters."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from nicegui import events, ui

from rollunder.core import limits
from rollunder.core.errors import Invalid
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.encounters.muster import checked_sheet
from rollunder.files.fighter_schema import TacticsSchema
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.draft import TYPING, Draft, fault_in
from rollunder.web.prepare.folders import keep, library, library_fighters, library_file
from rollunder.web.prepare.forms import Form, in_words
from rollunder.web.prepare.kit import kit_for
from rollunder.web.prepare.picker import Offer, from_catalog, is_stand_in, pick
from rollunder.web.prepare.saving import chosen_place, deleted
from rollunder.web.prepare.shapes import as_text, keys_of
from rollunder.web.prepare.sheet_form import edit_fighter

_FLAGS = {"player": "Player", "hidden": "Hidden", "automatic": "Played by tactics"}


class Roster:
    """`changed` follows every edit; `rearranged` also draws the roster again."""

    def __init__(
        self, draft: Draft, changed: Callable[[], None], rearranged: Callable[[], None]
    ) -> None:
        self.draft, self._changed, self._rearranged = draft, changed, rearranged
        self.kit = kit_for(draft.game)

    def draw(self) -> None:
        for number, (side, sheets) in enumerate(self.draft.sides.items()):
            with w.panel(side).classes(f"prep-side prep-side-{number % 4}"):
                self._side_bar(side)
                for sheet in sheets:
                    self._row(side, sheet)
                if not sheets:
                    w.note("Nobody yet.")
        name_it = partial(w.ask_name, "A new side", "Its name", "", self._name_side)
        with w.line():
            w.quiet_button("Add a side", name_it, "add")

    def _side_bar(self, side: str) -> None:
        with w.line():
            w.heading(side, "prep-title")
            rename = partial(self._name_side, old=side)
            ask = partial(w.ask_name, "Rename a side", "Its name", side, rename)
            w.icon_button("edit", f"Rename {side}", ask)
            if len(self.draft.sides) > 2:
                w.icon_button("delete", f"Remove {side}", partial(self._remove_side, side))
            ui.space()
            own = self.draft.data.get("tactics", {}).get(side)
            w.quiet_button("Tactics (set)" if own else "Tactics", partial(self._tactics, side))
            w.button("Stock or library", partial(self._pick, side), "search")
            w.button("New fighter", partial(self._new, side), "add")

    def _row(self, side: str, sheet: Spec) -> None:
        name = str(sheet.get("name") or "Unnamed")
        with w.labelled(ui.element().classes("prep-row").props("role=group"), name):
            with w.labelled(
                w.button("", partial(self.edit, sheet), look="prep-offer"), f"Edit {name}"
            ):
                with w.line():
                    ui.label(name).classes("prep-name")
                    w.tags(list(_tags(sheet)))
                if fault := self.draft.fault_of(sheet):
                    w.alert(f"Unfinished. {in_words(fault, self.kit.words)}")
                else:
                    w.note(self.summary(sheet))
            with w.line().classes("prep-row-controls"):
                count = ui.input("How many", value=as_text(sheet.get("count", 1)))
                count.props(f"{w.BOX} type=number min=1 max={limits.FIGHTERS}").classes(
                    "prep-count"
                )
                count.on_value_change(partial(self._count, sheet))
                w.icon_button("edit", f"Change {name}", partial(self.edit, sheet))
                self._menu(side, sheet, name)
                w.icon_button("close", f"Remove {name}", partial(self._remove, sheet, name))

    def _menu(self, side: str, sheet: Spec, name: str) -> None:
        def fill() -> None:
            hide = "Show to the players" if sheet.get("hidden") else "Hide from the players"
            items: dict[str, w.Handler] = {
                hide: partial(self._hide, sheet),
                "Duplicate": partial(self._add, side, sheet),
                "Keep in my library": partial(self._keep, sheet),
            }
            for other in self.draft.sides:
                if other != side:
                    items[f"Move to {other}"] = partial(self._move, sheet, other)
            with menu.clear():
                for text, act in items.items():
                    ui.menu_item(text, w.guarded(act)).props("role=menuitem")

        with w.icon_button("more_vert", f"More for {name}", fill):
            menu = ui.menu().props(":transition-duration=0")

    def summary(self, sheet: Spec) -> str:
        state, fighter = self.draft.resolved(sheet)
        glance, spec = self.draft.game.glance(state, fighter), fighter.card.spec
        health = f"{glance.health} of " if glance.health != glance.full_health else ""
        attacks = [f"{one['name']} {one.get('damage', '')}" for one in spec.get("weapons", [])]
        figures = [f"{self.kit.health_name} {health}{glance.full_health}", f"Armor {glance.armor}"]
        return " · ".join([*figures, *attacks, *glance.tags])

    def edit(self, sheet: Spec) -> None:
        self.draft.remember(f"changing {sheet.get('name') or 'a fighter'}")
        edit_fighter(self.draft, sheet, self._changed, self._rearranged)

    def _new(self, side: str) -> None:
        self.draft.remember("adding a fighter")
        player = {"player": True} if self.draft.is_party(side) else {}
        sheet = self.draft.add(side, {"weapons": [self.kit.blank_attack()]} | player)
        edit_fighter(self.draft, sheet, self._changed, self._rearranged)

    def _add(self, side: str, sheet: Spec) -> None:
        self.draft.remember(f"adding {sheet.get('name') or 'a fighter'}")
        fresh = {key: value for key, value in sheet.items() if key not in ("at", "player")}
        self.draft.add(side, fresh | ({"player": True} if self.draft.is_party(side) else {}))
        self._rearranged()

    def _pick(self, side: str) -> None:
        game, catalog = self.draft.game, self.draft.catalog
        kept, faults = library_fighters(game)
        for fault in faults:
            ui.notify(str(fault), type="warning", multi_line=True)
        own = [
            Offer(
                sheet["name"],
                self.summary(sheet),
                partial(self._add, side, sheet),
                ("My library",),
                partial(self._forget, path, sheet["name"], side),
            )
            for path, sheet in kept
            if self.draft.fault_of(sheet) is None
        ]

        def stock(name: str) -> None:
            about = catalog["stock"][fold(name)].get("about")
            sheet = checked_sheet(game, {"name": name, "stock": name}, catalog)
            self._add(side, ({"notes": about} if about else {}) | sheet)

        def find(text: str) -> list[Offer]:
            mine = [offer for offer in own if fold(text) in fold(offer.name)]
            return mine + from_catalog(catalog, "stock", stock, text)

        pick(f"Add to {side}", find)

    async def _forget(self, path: Path, name: str, side: str) -> None:
        await deleted(path, f"{name} from your library")
        self._pick(side)

    async def _keep(self, sheet: Spec) -> None:
        if fault := self.draft.fault_of(sheet):
            raise Invalid(f"Finish this fighter first. {in_words(fault, self.kit.words)}")
        game, checked = self.draft.game, self.draft.checked(sheet)
        if place := await chosen_place(library(game), checked["name"]):
            keep(place[0], library_file(game, checked), overwrite=place[1])
            ui.notify(f"{checked['name']} is in your library.")

    def _count(self, sheet: Spec, event: events.ValueChangeEventArguments[str]) -> None:
        self.draft.remember(TYPING)
        sheet["count"] = event.value
        self._changed()

    def _hide(self, sheet: Spec) -> None:
        self.draft.remember("hiding or showing a fighter")
        sheet["hidden"] = not sheet.get("hidden") or None
        self._rearranged()

    def _move(self, sheet: Spec, side: str) -> None:
        self.draft.remember(f"moving a fighter to {side}")
        self.draft.remove(sheet)
        self.draft.sides[side].append(sheet)
        self._rearranged()

    def _remove(self, sheet: Spec, name: str) -> None:
        self.draft.remember(f"removing {name}")
        self.draft.remove(sheet)
        self._rearranged()

    def _name_side(self, name: str, old: str | None = None) -> None:
        self.draft.name_side(name, old)
        self._rearranged()

    def _remove_side(self, side: str) -> None:
        self.draft.remember(f"removing {side}")
        self.draft.remove_side(side)
        self._rearranged()

    def _tactics(self, side: str) -> None:
        def changed() -> None:
            self._changed()
            form.show_fault(fault_in(TacticsSchema, tactics))

        self.draft.remember(f"the tactics of {side}")
        tactics = self.draft.data.setdefault("tactics", {}).setdefault(side, {})
        form = Form(changed)
        with w.popup(f"Tactics of {side}") as dialog:
            with w.popup_body():
                w.note(
                    "For the simulator, and fighters played by tactics. A fighter's own come first."
                )
                form.fields(tactics, TacticsSchema, keys_of(TacticsSchema))
            with w.popup_foot():
                w.button("Done", dialog.close, look="primary")
        dialog.on_value_change(lambda: dialog.value or self._rearranged())


def _tags(sheet: Spec) -> Iterator[str]:
    yield from (words for key, words in _FLAGS.items() if sheet.get(key))
    if sheet.get("dice") == "real":
        yield "Real dice"
    if as_text(sheet.get("arrives", 1)) != "1":
        yield f"Arrives in round {sheet['arrives']}"
    if sheet.get("tactics"):
        yield "Own tactics"
    if "at" in sheet:
        yield f"At {as_text(sheet['at'])}"
    parts = [sheet, sheet.get("armor"), *sheet.get("weapons", []), *sheet.get("matrices", [])]
    if any(isinstance(part, dict) and is_stand_in(part) for part in parts):
        yield "Stand-in figures"
