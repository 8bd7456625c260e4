"""The sides and their fighters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from rollunder.core.errors import Illegal
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.encounters.enlisting import checked_sheet
from rollunder.encounters.shelves import keep
from rollunder.web.prepare.draft import WorkedOut
from rollunder.web.prepare.draft_page import DraftPage
from rollunder.web.prepare.finder import Offer, find, from_catalog
from rollunder.web.prepare.folders import delete, library, library_fighters, library_file
from rollunder.web.prepare.forms import Slot
from rollunder.web.prepare.goals import goals_dialog, summary
from rollunder.web.prepare.page import Call, on
from rollunder.web.prepare.shapes import as_text, without_blanks
from rollunder.web.prepare.sheet_form import SheetForm
from rollunder.web.prepare.stand_ins import is_stand_in, labelled
from rollunder.web.prepare.tactics_form import tactics_boxes
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el, named

_FLAGS = {
    "player": "Player",
    "hidden": "Hidden",
    "unaware": "Unaware",
    "automatic": "Played by tactics",
}


class Roster:
    def __init__(self, page: DraftPage) -> None:
        self.page, self.draft = page, page.draft
        self._drawn: dict[tuple[str, int], tuple[Spec, WorkedOut, Node]] = {}

    def draw(self) -> Iterator[Child]:
        for number, (side, sheets) in enumerate(self.draft.sides.items()):
            rows = [self._row(side, position) for position in range(len(sheets))]
            rest = [summary(self.draft, side), *rows, ui.note("" if rows else "Nobody yet.")]
            yield ui.panel(side, self._bar(side), *rest, look=f"prep-side.prep-side-{number % 4}")
        yield ui.link_button("Add a side", on(self.page.ask_name, "A new side", "", self._name))

    def _bar(self, side: str) -> Node:
        page, draft = self.page, self.draft
        rename = on(page.ask_name, "Rename a side", side, partial(self._name, old=side))
        remove = on(page.form.change, f"removing {side}", draft.remove_side, side)
        has_tactics = without_blanks(draft.data.get("tactics", {}).get(side))
        stock = button("Stock or library", on(self._pick, side))
        tactics = on(page.open, partial(self.tactics, side))
        return el(
            ".wrap",
            el("h2.title", side),
            ui.icon_button("✎", f"Rename {side}", rename),
            ui.icon_button("✕", f"Remove {side}", remove) if len(draft.sides) > 2 else None,
            el(".grow"),
            ui.link_button("Goals", on(page.open, partial(goals_dialog, page.form, side))),
            ui.link_button("Tactics (set)" if has_tactics else "Tactics", tactics, key="tactics"),
            el(".line", stock, button("New fighter", on(self._new, side))),
        )

    def _row(self, side: str, position: int) -> Node:
        """Drawn again only if its fighter has changed, or typing would lag in a large roster."""
        sheet = self.draft.sides[side][position]
        worked, drawn = self.draft.worked_out(sheet), self._drawn.get((side, position))
        if drawn is None or drawn[0] is not sheet or drawn[1] is not worked:
            drawn = self._drawn[side, position] = sheet, worked, self._new_row(side, position)
        return drawn[2]

    def _new_row(self, side: str, position: int) -> Node:
        page, slot = self.page, Slot.top(self.draft)["sides"][side][position]
        sheet, name = slot.typed, as_text(slot["name"].typed) or "Unnamed"
        if fault := self.draft.worked_out(sheet).fault:
            about = el("span.error", f"Unfinished. {self.draft.in_words(fault, sheet)}")
        else:
            about = el("span.note", self._summary(sheet))
        heading = el("span.wrap", el("b", name), *ui.badges(_tags(sheet)))
        edit = on(lambda: page.open(SheetForm(page, side, position)))
        count = replace(slot["count"].but(help=""), typed=sheet.get("count", 1))
        remove = on(page.form.change, f"removing {name}", self.draft.remove, sheet)
        controls = el(
            ".line",
            page.form.text(
                count, "How many", look="prep-count", type="number", min=1, error="", focus=None
            ),
            ui.icon_button("✎", f"Change {name}", edit),
            ui.icon_button("⋮", f"More for {name}", on(self._menu, side, sheet, name)),
            ui.icon_button("✕", f"Remove {name}", remove),
        )
        opener = button(el("span.stack", heading, about), edit, "row", aria_label=f"Edit {name}")
        return named(".entry", name, opener, controls)

    def _summary(self, sheet: Spec) -> str:
        worked = self.draft.worked_out(sheet)
        glance = self.draft.game.glance(worked.state, worked.fighter)
        health = f"{glance.health} of " if glance.health != glance.full_health else ""
        attacks = [f"{one['name']} {one['damage']}" for one in worked.spec.get("weapons", [])]
        vitals = f"{self.draft.game_forms.health_name} {health}{glance.full_health}"
        return " · ".join([vitals, f"Armor {glance.armor}", *attacks, *glance.tags])

    def _menu(self, side: str, sheet: Spec, name: str) -> None:
        page, draft, change = self.page, self.draft, self.page.form.change
        hidden = bool(sheet.get("hidden"))
        hide = "Show to the players" if hidden else "Hide from the players"
        items: dict[str, Call] = {
            hide: partial(
                change, f"hiding or showing {name}", sheet.update, {"hidden": not hidden}
            ),
            "Duplicate": partial(change, f"duplicating {name}", draft.duplicate, side, sheet),
            "Keep in my library": partial(self._keep, sheet),
        }
        for other in [other for other in draft.sides if other != side]:
            items[f"Move to {other}"] = partial(change, f"moving {name}", draft.move, sheet, other)
        buttons = [button(words, on(page.close, call)) for words, call in items.items()]
        page.show(name, *buttons, look="small")

    def _new(self, side: str) -> None:
        self._recruit(side, {"weapons": [self.draft.game_forms.blank_attack()]})
        self.page.open(SheetForm(self.page, side, len(self.draft.sides[side]) - 1, new=True))

    def _recruit(self, side: str, sheet: Spec) -> None:
        with self.draft.edit(f"adding {sheet.get('name', 'a fighter')}"):
            self.draft.add(side, sheet, player=self.draft.is_party(side))

    def _pick(self, side: str) -> None:
        game, catalog = self.draft.game, self.draft.catalog
        kept, faults = library_fighters(game)
        if faults:
            self.page.tell(" ".join(map(str, faults)), "alert")
        own = [
            Offer(
                sheet["name"],
                self._summary(sheet),
                partial(self._recruit, side, sheet),
                ("My library",),
                partial(self._forget, path, sheet["name"], side),
            )
            for path, sheet in kept
            if self.draft.worked_out(sheet).fault is None
        ]

        def stock(name: str) -> None:
            about = catalog["stock"][fold(name)].get("about")
            sheet = checked_sheet(game, {"name": name, "stock": name}, catalog)
            self._recruit(side, ({"notes": about} if about else {}) | sheet)

        def offers(text: str) -> list[Offer]:
            mine = [offer for offer in own if fold(text) in fold(offer.name)]
            return mine + from_catalog(catalog, "stock", stock, text)

        find(self.page, f"Add to {side}", offers)

    def _forget(self, path: Path, name: str, side: str) -> None:
        def forget() -> None:
            delete(path)
            self.page.close(partial(self._pick, side))

        self.page.ask("Delete", f"Delete {name} from your library for good?", {"Delete": forget})

    def _keep(self, sheet: Spec) -> None:
        game, worked = self.draft.game, self.draft.worked_out(sheet)
        if worked.fault:
            cause = self.draft.in_words(worked.fault, sheet)
            raise Illegal(f"Finish this fighter first. {cause}")

        def write(path: Path, overwrite: bool) -> None:
            keep(path, library_file(game, worked.spec), overwrite=overwrite)
            self.page.tell(f"{worked.spec['name']} is in your library.")

        self.page.choose_place(library(game), worked.spec["name"], write)

    def _name(self, name: str, old: str | None = None) -> None:
        with self.draft.edit("naming a side"):
            self.draft.name_side(name, old)

    def tactics(self, side: str) -> Node:
        close = on(self.page.close)
        about = "For the simulator, and fighters played by tactics. A fighter's own come first."
        boxes = tactics_boxes(self.page.form, Slot.top(self.draft)["tactics"][side], {})
        done = button("Done", close, "primary")
        return ui.dialog(f"Tactics of {side}", close, ui.note(about), *boxes, foot=[done])


def _tags(sheet: Spec) -> Iterator[str]:
    yield from (words for key, words in _FLAGS.items() if sheet.get(key))
    if sheet.get("dice") == "real":
        yield "Real dice"
    if as_text(sheet.get("arrives", 1)) != "1":
        yield f"Arrives in round {sheet['arrives']}"
    if without_blanks(sheet.get("tactics")):
        yield "Own tactics"
    if "at" in sheet:
        yield f"At {as_text(sheet['at'])}"
    if is_stand_in(sheet) or labelled(sheet):
        yield "Stand-in figures"
