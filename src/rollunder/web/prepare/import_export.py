"""Fighters in from other formats, and rosters out."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from rollunder.core.errors import Illegal, Refusal
from rollunder.core.game import Spec
from rollunder.core.names import fold
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.importing.detect import Imported, import_bytes
from rollunder.encounters.importing.export import FORMATS, export_roster, export_template
from rollunder.encounters.importing.report import Account
from rollunder.encounters.shelves import file_name
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.finder import find, from_catalog
from rollunder.web.prepare.folders import check_suffix
from rollunder.web.prepare.goals import take_goals
from rollunder.web.prepare.page import Page, on
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el, named

_SUFFIXES = (".pdf", ".txt", ".json", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".yaml", ".yml")
_LONGEST_PASTE = 200_000  # characters: the page's connection carries no more at once
_OPEN_ACCOUNTS = 8  # any more are folded, unless something in them could not be used


class Importer:
    """A dialog. The draft is untouched until the account has been shown and accepted."""

    def __init__(self, page: Page, draft: Draft) -> None:
        self._page, self._draft = page, draft
        self._pasted = self._morph = ""
        self._source = ("", b"")  # a name and content
        self._imported: Imported | None = None
        self._joins: dict[str, str] = {}  # each side in the file, to the side that it will join
        self._unticked: set[str] = set()

    def __call__(self) -> Node:
        body: list[Child]
        if self._imported is None:
            paste = on(setattr, self, "_pasted")
            body = [
                el("p", f"Paste, or choose a file: {self._draft.game_forms.imports}."),
                ui.text(
                    "Text to import",
                    self._pasted,
                    act=paste,
                    help="Nothing changes until you have seen what was read.",
                    rows=11,
                    maxlength=_LONGEST_PASTE,
                    focus=True,
                ),
            ]
            foot = [
                ui.file_button("Choose a file", _SUFFIXES, on(self._read_file)),
                button("Read the text", on(self._read_text), "primary"),
            ]
        else:
            body = [*self._account(self._imported)]
            foot = [
                button("Back", on(setattr, self, "_imported", None)),
                button("Add to the encounter", on(self._add, self._imported), "primary"),
            ]
        return ui.dialog("Import fighters", on(self._close), *body, foot=foot, look="medium")

    def _close(self) -> None:
        """Pasted text is still there when the dialog is opened again."""
        self._imported = None
        self._page.close()

    def _read_text(self) -> None:
        if len(self._pasted) >= _LONGEST_PASTE:
            raise Illegal("That is too long to paste. Save it as a text file, and choose that.")
        self._source = "Pasted text", self._pasted.encode("utf-8", "replace")
        self._read()

    def _read_file(self, name: str, content: bytes) -> None:
        check_suffix(name, _SUFFIXES)
        self._source = name, content
        self._read()

    def _read(self, morph: str = "") -> None:
        self._page.start(self._reading(morph))

    async def _reading(self, morph: str) -> None:
        (name, content), game = self._source, self._draft.game.name
        try:
            imported = await asyncio.to_thread(import_bytes, content, name, game, morph or None)
        except Refusal as refusal:
            if "--morph" in refusal.cause:  # the reader would take one from the catalog
                morphs = partial(from_catalog, self._draft.catalog, "morphs", self._read)
                find(self._page, "It has no morph. Choose one", morphs)
            raise Illegal(str(refusal).replace("--morph ", "")) from None
        if self._imported is None:  # another morph leaves the other choices as they are
            self._joins, self._unticked = self._usual_joins(imported), set()
        if self in self._page.dialogs:
            self._imported, self._morph = imported, morph

    def _usual_joins(self, imported: Imported) -> dict[str, str]:
        """A side joins the one of its name. Otherwise players join players, and foes join foes."""
        draft = self._draft
        ours = {fold(side): side for side in draft.sides}
        joins = {own: ours[fold(own)] for own in imported.sides if fold(own) in ours}
        party = [own for own, sheets in imported.sides.items() if _has_players(sheets)]
        if not party and len(imported.sides) > 1:
            party = [next(iter(imported.sides))]
        for own in imported.sides:
            free = [side for side in draft.sides if side not in joins.values()]
            fitting = (side for side in free if draft.is_party(side) == (own in party))
            joins.setdefault(own, next(fitting, own))
        return joins

    def _account(self, imported: Imported) -> Iterator[Child]:
        yield el("b", imported.source)
        yield from (el("p.caution", caveat) for caveat in self._caveats(imported))
        boxes = []
        for own, side in self._joins.items():
            options = {one: one for one in self._draft.sides}
            if fold(own) not in map(fold, options):
                options[own] = f"A new side: {own}"
            label = f"Add {own} to" if len(self._joins) > 1 else "Add to"
            boxes.append(ui.choice(label, options, side, act=on(self._joins.__setitem__, own)))
        sheets = _titled(imported)
        if imported.morphs:
            worn = self._morph or next(iter(sheets.values()))[1].get("morph", "")
            morphs = {morph: morph for morph in imported.morphs}
            boxes.append(ui.choice("Morph", morphs, worn, act=on(self._read)))
        yield el(".boxes", *boxes)
        for position, account in enumerate(imported.accounts):
            title = account.name
            heading = el("b", title)
            if title in sheets:
                flip = on(lambda one, _: self._unticked.symmetric_difference_update({one}), title)
                heading = ui.tick(sheets[title][1]["name"], title not in self._unticked, act=flip)
            findings: list[Child] = [*_findings(account)]
            if position >= _OPEN_ACCOUNTS and not account.unused:
                findings = [self._page.fold("What was read", title, findings.copy)]
            yield named(".stack.prep-account", title, heading, *findings)

    def _caveats(self, imported: Imported) -> Iterator[str]:
        """What joining this encounter does to it."""
        draft, sheets = self._draft, _titled(imported).values()
        if imported.encounter.stated:
            yield "Only its fighters are taken, not its rules, conditions or tables."
        if imported.encounter.goals:
            yield "Its goals come with them, where they fit this encounter."
        if draft.sheets and not draft.mapped and any("at" in sheet for _, sheet in sheets):
            yield "This encounter has no map, so their places are left out."
        for own, sheet in sheets:
            if (name := draft.free_name(sheet["name"])) != sheet["name"]:
                yield f"The name {sheet['name']} is taken, so this one becomes {name}."
            if sheet.get("player") and not self._is_player(imported, own, sheet):
                yield f"{name} joins {self._joins[own]}, so is not marked as a player's character."

    def _is_player(self, imported: Imported, own: str, sheet: Spec) -> bool:
        """The side decides, except that a file which tells players from allies is believed."""
        side = self._joins[own]
        if side in self._draft.sides and not self._draft.is_party(side):
            return False
        marked = _has_players(imported.sides[own]) or side not in self._draft.sides
        return bool(sheet.get("player")) if marked else True

    def _add(self, imported: Imported) -> None:
        chosen = [
            (self._joins[own], sheet, self._is_player(imported, own, sheet))
            for title, (own, sheet) in _titled(imported).items()
            if title not in self._unticked
        ]
        if not chosen:
            raise Illegal("Tick at least one fighter.")
        with self._draft.edit("the import"):
            names = {
                sheet["name"]: self._draft.add(side, sheet, player=player)["name"]
                for side, sheet, player in chosen
            }
            left_out = take_goals(self._draft, imported.encounter.goals, self._joins, names)
        if left_out:
            self._page.tell(f"These goals do not fit, and are left out. {' '.join(left_out)}")
        self._pasted = ""
        self._close()


def _has_players(sheets: list[Spec]) -> bool:
    return any(sheet.get("player") for sheet in sheets)


def _titled(imported: Imported) -> dict[str, tuple[str, Spec]]:
    """Each fighter's side and sheet, under the name of its account."""
    sides = imported.sides.items()
    return {f"{one['name']} ({side})": (side, one) for side, sheets in sides for one in sheets}


def _findings(account: Account) -> Iterator[Node]:
    kinds = {"Could not use": account.unused, "Assumed": account.assumed, "Read": account.read}
    for kind, lines in kinds.items():
        if lines:
            look = ".prep-finding.caution" if lines is account.unused else ".prep-finding"
            yield el(look, ui.note(kind), el("p", "\n".join(lines)))


def spreadsheets(page: Page, system: str, finished: Callable[[], Encounter]) -> None:
    def template(suffix: str) -> None:
        page.browser.download(f"{system}-roster.{suffix}", export_template(system, suffix))

    def roster(suffix: str) -> None:
        encounter = finished()
        name = file_name(encounter.title, f".{suffix}")
        page.browser.download(name, export_roster(encounter, suffix))

    rows = [
        el(
            ".wrap",
            el("b.grow", title),
            *(button(one, on(call, one), aria_label=f"{title} as {one}") for one in FORMATS),
        )
        for title, call in (("Template", template), ("This roster", roster))
    ]
    about = ui.note(
        "A row is a fighter. Fill one in, then bring it back with Import."
        " Goals, rules and the map are in no spreadsheet: Download keeps those."
    )
    page.show("Spreadsheets", about, *rows)
