"""The screen on which an encounter is built."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from nicegui import ui

from rollunder.core.errors import Illegal, Invalid, Refusal
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.schema import EncounterSchema
from rollunder.web.frame import refusals_shown
from rollunder.web.host import Host
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.bringing import Importer, offer_spreadsheets
from rollunder.web.prepare.draft import TYPING, Draft, Outdated
from rollunder.web.prepare.folders import ENCOUNTERS
from rollunder.web.prepare.forms import Form, in_words, spot_of
from rollunder.web.prepare.kit import kit_for
from rollunder.web.prepare.roster import Roster
from rollunder.web.prepare.saving import chosen_place, download
from rollunder.web.prepare.setting import draw_rules, draw_scene
from rollunder.web.prepare.simulator import SimulatorPanel

_TABS = ("Fighters", "Scene", "Rules")


def go_build(draft: Draft) -> None:
    draft.store()
    ui.navigate.to(f"/prepare/{draft.key}")


def go_fight(host: Host, encounter: Encounter) -> None:
    if len([sheets for sheets in encounter.sides.values() if sheets]) < 2:
        raise Illegal("A fight needs fighters on two sides.")
    host.begin(encounter)
    ui.navigate.to("/table")


class Builder:
    def __init__(self, host: Host, draft: Draft) -> None:
        self.draft = draft
        self._form = Form(self.typed, kit_for(draft.game).words)
        self._roster = Roster(draft, self.changed, self.rearranged)
        with w.line().classes("prep-toolbar"):
            self._title = ui.element().classes("prep-grow")
            self._saved = w.note("")
            self._undo = w.button("Undo", self._take_back, "undo", repeats=True)
            w.button("Save", self._save, "save")
            w.button("Download", lambda: download(self._finished()), "download")
            w.button(
                "Start the fight", lambda: go_fight(host, self._finished()), "play_arrow", "primary"
            )
        with ui.element().classes("prep-builder"):
            with w.stack():
                with w.line():
                    with ui.tabs().props("dense no-caps align=left") as self._tabs:
                        for name in _TABS:
                            ui.tab(name)
                    ui.space()
                    importer = partial(Importer, draft, self.rearranged)
                    spreadsheets = partial(offer_spreadsheets, draft.game.name, self._finished)
                    with w.line():
                        w.button("Import", importer, "content_paste")
                        w.button("Spreadsheets", spreadsheets, "table_view")
                self._alert = w.alert()
                self._body = w.stack()
            self._simulator = SimulatorPanel(host)
        self._tabs.value = _TABS[0]
        self._tabs.on_value_change(self._draw)
        self._draw()
        self._review()

    def changed(self) -> None:
        with refusals_shown():
            try:
                self.draft.store()
            except Outdated:
                ui.navigate.to(f"/prepare/{self.draft.key}?outdated=1")
        self._review()

    def typed(self) -> None:
        self.draft.remember(TYPING)
        self.changed()

    def rearranged(self) -> None:
        if self.draft.mapped:
            self.draft.give_places()
        self.changed()
        self._draw()

    def _draw(self) -> None:
        with self._title.clear():
            title = spot_of(self.draft.data, EncounterSchema, "title", default="Untitled encounter")
            self._form.text(title, "Title")
        with self._body.clear():
            if self._tabs.value == "Scene":
                draw_scene(self.draft, self._form, self.rearranged)
            elif self._tabs.value == "Rules":
                draw_rules(self.draft, self._form, self.rearranged)
            else:
                self._roster.draw()

    def _review(self) -> None:
        draft, fault = self.draft, None
        try:
            self._simulator.follow(draft.encounter())
        except Invalid as found:
            fault = found
            self._simulator.explain("The party's chance shows here once the encounter is complete.")
        except Refusal as refusal:
            self._simulator.explain(str(refusal))
        self._form.show_fault(fault)
        self._alert.text = self._placed(fault) if fault and draft.sheets else ""
        saved = f"Saved as {Path(draft.file).name}" if draft.file else ""
        self._saved.text = "Kept as a draft" if draft.unsaved else saved
        w.enable(self._undo, bool(draft.undoable))
        self._undo.props["title"] = f"Undo {draft.undoable}"

    def _placed(self, fault: Invalid) -> str:
        cause = in_words(fault, self._form.words)
        match fault.path:
            case ("sides", str(side), int(position), *_):
                name = self.draft.sides[side][position].get("name")
                return f"{name}. {cause}" if name else f"A fighter of {side} needs a name."
        return cause

    def _finished(self) -> Encounter:
        try:
            return self.draft.encounter()
        except Invalid as fault:
            raise Illegal(self._placed(fault)) from None

    def _take_back(self) -> None:
        self.draft.undo()
        self.rearranged()

    async def _save(self) -> None:
        title = self._finished().title
        own = Path(self.draft.file)
        renamed = self.draft.data.get("title") != self.draft.clean.get("title")
        if self.draft.is_own_file(own) and not renamed:
            self.draft.save_as(own, overwrite=True)
        elif place := await chosen_place(ENCOUNTERS, title):
            self.draft.save_as(place[0], overwrite=place[1])
        else:
            return
        ui.notify(f"Saved as {self.draft.file}", multi_line=True)
        self._review()
