"""Fighters in from other formats, and rosters out."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from nicegui import ui

from rollunder.core import limits
from rollunder.core.errors import Illegal, Refusal
from rollunder.core.game import Spec
from rollunder.encounters.encounter import Encounter
from rollunder.importing.detect import Imported, import_bytes
from rollunder.importing.export import FORMATS, export_roster, export_template
from rollunder.importing.report import Account
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.folders import file_name
from rollunder.web.prepare.kit import kit_for
from rollunder.web.prepare.picker import from_catalog, pick

_SUFFIXES = (".txt", ".json", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".yaml", ".yml")
_LONGEST_PASTE = 200_000  # characters: the page's connection carries no more at once
_OWN_SIDES = ""
_OPEN_ACCOUNTS = 8  # any more are folded, unless something in them could not be used


class Importer:
    """The draft is untouched until the account has been shown and accepted."""

    def __init__(self, draft: Draft, rearranged: Callable[[], None]) -> None:
        self._draft, self._rearranged = draft, rearranged
        self._pasted = ""
        with w.popup("Import fighters", "prep-medium") as self._dialog:
            self._body = w.popup_body()
            self._alert = w.alert()
            self._foot = w.popup_foot()
        self._dialog.props("no-backdrop-dismiss")
        self._ask_for_source()

    def _ask_for_source(self) -> None:
        def read() -> object:
            self._pasted = box.value
            if len(box.value) >= _LONGEST_PASTE:
                raise Illegal("That is too long to paste. Save it as a text file, and choose that.")
            return self._read(box.value.encode("utf-8", "replace"), "Pasted text")

        with self._body.clear():
            ui.label(f"Paste, or choose a file: {kit_for(self._draft.game).imports}.")
            box = ui.textarea("Text to import", value=self._pasted)
            box.props(f"outlined stack-label autofocus rows=11 maxlength={_LONGEST_PASTE}")
            w.note("Nothing changes until you have seen what was read.")
        with self._foot.clear():
            w.file_button("Choose a file", _SUFFIXES, self._read)
            w.button("Read the text", read, look="primary")

    async def _read(self, content: bytes, name: str, morph: str | None = None) -> None:
        try:
            game = self._draft.game.name
            imported = await asyncio.to_thread(import_bytes, content, name, game, morph)
        except Refusal as refusal:
            self._alert.text = str(refusal).replace("--morph ", "")
            if "--morph" in refusal.cause:  # the reader would take one from the catalog
                again = partial(self._read, content, name)
                pick(
                    "It has no morph. Choose one",
                    partial(from_catalog, self._draft.catalog, "morphs", again),
                )
            return
        if self._dialog.value:
            self._alert.text = ""
            self._show(imported, morph, partial(self._read, content, name))

    def _show(self, imported: Imported, morph: str | None, again: Callable[[str], object]) -> None:
        chosen = {
            f"{sheet['name']} ({side})": (side, sheet)
            for side, sheets in imported.sides.items()
            for sheet in sheets
        }
        offered = dict(chosen)

        def toggle(title: str) -> None:
            if chosen.pop(title, None) is None:
                chosen[title] = offered[title]

        def accept() -> None:
            self._add([one for title, one in offered.items() if title in chosen], side.value)

        with self._body.clear():
            ui.label(imported.source).classes("prep-name")
            for caveat in self._caveats(imported):
                ui.label(caveat).classes("prep-notice")
            with ui.element().classes("prep-fields"):
                side = self._side_box(imported)
                if imported.morphs:
                    worn = morph or next(iter(offered.values()))[1].get("morph")
                    value = worn if worn in imported.morphs else None
                    morphs = ui.select(imported.morphs, label="Morph", value=value).props(w.BOX)
                    morphs.on_value_change(w.guarded(lambda: again(morphs.value)))
            for position, account in enumerate(imported.accounts):
                with w.labelled(
                    w.stack().classes("prep-account").props("role=group"), account.name
                ):
                    if account.name in offered:
                        box = ui.checkbox(offered[account.name][1]["name"], value=True)
                        box.on_value_change(partial(toggle, account.name))
                        box.props("dense").classes("prep-name")
                    else:
                        ui.label(account.name).classes("prep-name")
                    if position < _OPEN_ACCOUNTS or account.unused:
                        _draw_account(account)
                    else:
                        w.section("What was read", partial(_draw_account, account))
        with self._foot.clear():
            w.button("Back", self._ask_for_source)
            w.button("Add to the encounter", accept, look="primary")

    def _caveats(self, imported: Imported) -> Iterator[str]:
        """What joining this encounter does to it."""
        draft = self._draft
        sheets = [sheet for side in imported.sides.values() for sheet in side]
        if imported.encounter.stated:
            yield "Only its fighters are taken, not its rules, conditions or tables."
        if draft.sheets and not draft.mapped and any("at" in sheet for sheet in sheets):
            yield "This encounter has no map, so their places are left out."
        for sheet in sheets:
            if (name := draft.free_name(sheet["name"])) != sheet["name"]:
                yield f"There is a {sheet['name']} already, so this one becomes {name}."

    def _side_box(self, imported: Imported) -> ui.select:
        sides = self._draft.sides
        options = {side: side for side in sides}
        if len(imported.sides) > 1:
            options[_OWN_SIDES] = "The sides in the file"
            usual = _OWN_SIDES
        else:
            [(own, sheets)] = imported.sides.items()
            players = all(sheet.get("player") for sheet in sheets)
            fitting = (side for side in sides if self._draft.is_party(side) == players)
            usual = own if own in sides else next(fitting, next(iter(sides)))
        return ui.select(options, label="Add to", value=usual).props(w.BOX)

    def _add(self, fighters: list[tuple[str, Spec]], side: str) -> None:
        draft = self._draft
        if not self._dialog.value:
            return
        if not fighters:
            raise Illegal("Tick at least one fighter.")
        if len(draft.sheets) + len(fighters) > limits.FIGHTERS:
            raise Illegal(f"A fight is limited to {limits.FIGHTERS} fighters.")
        draft.remember("the import")
        player = {"player": True} if side and draft.is_party(side) else {}
        for own, sheet in fighters:
            draft.add(side or own, sheet | player)
        for unused in [name for name, sheets in draft.sides.items() if not sheets and not side]:
            if len(draft.sides) > 2:
                draft.remove_side(unused)
        self._dialog.close()
        self._rearranged()


def _draw_account(account: Account) -> None:
    kinds = {"Could not use": account.unused, "Assumed": account.assumed, "Read": account.read}
    for kind, lines in kinds.items():
        if lines:
            with ui.element().classes(
                "prep-finding" + (" prep-notice" if lines is account.unused else "")
            ):
                w.note(kind)
                ui.label("\n".join(lines))


def offer_spreadsheets(system: str, finished: Callable[[], Encounter]) -> None:
    def template(suffix: str) -> None:
        ui.download.content(export_template(system, suffix), f"{system}-roster.{suffix}")

    def roster(suffix: str) -> None:
        encounter = finished()
        name = file_name(encounter.title, f".{suffix}")
        ui.download.content(export_roster(encounter, suffix), name)

    with w.popup("Spreadsheets"), w.popup_body():
        w.note("A row is a fighter. Fill one in, then bring it back with Import.")
        for title, download in (("Template", template), ("This roster", roster)):
            with w.entry(title, ""):
                for suffix in FORMATS:
                    w.labelled(w.button(suffix, partial(download, suffix)), f"{title} as {suffix}")
