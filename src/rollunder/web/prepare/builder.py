"""The page on which an encounter is built."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from rollunder.core.errors import Illegal, Invalid, Refusal
from rollunder.encounters.encounter import Encounter
from rollunder.web.prepare import setting
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.draft_page import DraftPage
from rollunder.web.prepare.folders import ENCOUNTERS
from rollunder.web.prepare.forms import Slot
from rollunder.web.prepare.goals import goals_dialog
from rollunder.web.prepare.hazards import hazards
from rollunder.web.prepare.import_export import Importer, spreadsheets
from rollunder.web.prepare.maps.drawing import Picked
from rollunder.web.prepare.maps.editor import MapEditor
from rollunder.web.prepare.maps.panels import selected_panel
from rollunder.web.prepare.page import DeadEnd, Page, on
from rollunder.web.prepare.roster import Roster
from rollunder.web.prepare.sheet_form import SheetForm
from rollunder.web.prepare.simulator.panel import Simulator
from rollunder.web.prepare.starting import download, start_fight
from rollunder.web.server.host import Host
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el
from rollunder.web.ui.screen import Browser

_CHECKED_WHILE_TYPING = 20  # rows of the roster
_PAUSE = 0.6  # seconds


def open_builder(host: Host, browser: Browser) -> Page:
    try:
        return Builder(host, browser, Draft.load(browser.query["key"]))
    except Refusal as refusal:
        return DeadEnd(host, browser, "Preparing", str(refusal))


class Builder(DraftPage):
    def __init__(self, host: Host, browser: Browser, draft: Draft) -> None:
        super().__init__(host, browser, draft)
        self.title = f"Preparing: {draft.game.title}"
        self._tab = "Fighters"
        self._roster, self._importer = Roster(self), Importer(self, draft)
        self._map = MapEditor(self)
        self._contents: dict[str, Callable[[], Iterator[Child]]] = {
            "Fighters": self._roster.draw,
            "Map": self._map.draw,
            "Scene": partial(setting.scene, self.form),
            "Hazards": partial(hazards, self.form),
            "Rules": partial(setting.rules, self.form),
        }
        self._simulator = Simulator(self)
        self._reviewed = ""  # the draft as it was last checked
        self._postponed: asyncio.Task[None] | None = None
        _ = draft.catalog  # nothing can be built while the user's own catalog is at fault
        if browser.query.get("outdated"):
            self.tell("This encounter was changed in another window, and is shown as it is now.")
        if draft.unreadable:
            lost = "; ".join(draft.unreadable)
            self.tell(f"Parts of this draft cannot be read, and are left out: {lost}.", "alert")

    def leave(self) -> None:
        super().leave()
        self._simulator.explain("")
        self._reviewed = ""  # so that the simulator starts again if the page comes back

    def body(self) -> Iterator[Child]:
        self._review_if_changed()
        yield self._toolbar()
        content = el(".stack", *self._contents[self._tab](), key=self._tab)
        left = el(".stack", self._tabs(), self._alert(), content)
        right = self._simulator.draw()
        if self._tab == "Map":
            right = el(".stack.map-aside", selected_panel(self._map.canvas), right, key="map")
        yield el(".prep-columns", left, right)

    def _review_if_changed(self) -> None:
        """A large roster takes too long to check at each keystroke, so it waits for a pause."""
        if (data := json.dumps(self.draft.data)) == self._reviewed:
            return
        self._reviewed, self.form.fault = data, None
        if self._postponed is not None:
            self._postponed.cancel()
        if self.draft.typing and len(self.draft.sheets) > _CHECKED_WHILE_TYPING:
            self._postponed = self.start(self._review_after_a_pause())
        else:
            self._review()

    async def _review_after_a_pause(self) -> None:
        await asyncio.sleep(_PAUSE)
        self._review()

    def _review(self) -> None:
        try:
            self._simulator.follow(self.draft.encounter())
        except Invalid as fault:
            self.form.fault = fault
            self._simulator.explain("The party's chance shows here once the encounter is complete.")
        except Refusal as refusal:
            self._simulator.explain(str(refusal))

    def _toolbar(self) -> Node:
        draft = self.draft
        saved = f"Saved as {Path(draft.file).name}" if draft.file else ""
        title = Slot.top(draft)["title"].but(default="Untitled encounter")
        return el(
            ".prep-tools",
            self.form.text(title, "Title", look="grow"),
            el("p.note", "Kept as a draft" if draft.unsaved else saved),
            *self.undo_and_redo(draft.done, draft.undone),
            button("Save", on(self._save)),
            button("Download", on(lambda: download(self, self._finished()))),
            button("Start the fight", on(self._start), "primary"),
        )

    def _tabs(self) -> Node:
        tabs = [
            el(
                "button.tab",
                name,
                act=on(setattr, self, "_tab", name),
                role="tab",
                aria_selected="true" if name == self._tab else "false",
            )
            for name in self._contents
        ]
        sheets = on(spreadsheets, self, self.draft.game.name, self._finished)
        files = button("Import", on(self.open, self._importer)), button("Spreadsheets", sheets)
        return el(".wrap", el(".line.tablist", *tabs, role="tablist"), el(".line", *files))

    def _alert(self) -> Child:
        """It stays in view however far the page is scrolled."""
        fault = self.form.fault
        if fault is None or fault.path == ("sides",):  # an empty roster needs no scolding
            return None
        return ui.alert(self.draft.in_words(fault), button("Show me", on(self._show_fault)))

    def _show_fault(self) -> None:
        self.form.focus = self.form.fault.path if self.form.fault else ()
        match self.form.focus:
            case ("sides", str(side), int(position), *_):
                self.open(SheetForm(self, side, position))
            case ("tactics", str(side), *_):
                self.open(lambda: self._roster.tactics(side))
            case ("goals", str(side), *_):
                self.open(partial(goals_dialog, self.form, side))
            case ("hazards", *_):
                self._tab = "Hazards"
            case ("rules" | "tables", *_):
                self._tab = "Rules"
            case ("map", str(kind), int(position), *_):
                self._tab = "Map"
                self._map.canvas.select(Picked(kind, self.draft.map.plan[kind][position]))
            case ("map" | "gravity" | "earshot" | "allies", *_):
                self._tab = "Map"
                self._map.canvas.select()
            case _:
                self._tab = "Scene"

    def _start(self) -> None:
        start_fight(self, self._finished(), self.draft.party_file)

    def _finished(self) -> Encounter:
        try:
            return self.draft.encounter()
        except Invalid as fault:
            raise Illegal(self.draft.in_words(fault)) from None

    def _save(self) -> None:
        draft, title = self.draft, self._finished().title

        def write(path: Path, overwrite: bool) -> None:
            draft.save_as(path, overwrite=overwrite)
            self.tell(f"Saved in {path.parent}")

        renamed = draft.data.get("title") != draft.clean.get("title")
        if draft.is_own_file(Path(draft.file)) and not renamed:
            write(Path(draft.file), True)
        else:
            self.choose_place(ENCOUNTERS, title, write)
