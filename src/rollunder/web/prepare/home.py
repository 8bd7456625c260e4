"""The first screen: resume, start, open or build."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from nicegui import ui

from rollunder.core import limits
from rollunder.core.errors import Refusal
from rollunder.core.fighter import REMOVED
from rollunder.core.game import AnyGame
from rollunder.core.names import counted, listed
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.folders import new_fight_path
from rollunder.encounters.load import load_encounter, parse_encounter
from rollunder.fight.fight import Fight
from rollunder.fight.opening import open_for_rest, open_party
from rollunder.fight.runner import is_over, winner
from rollunder.formats.text import decode, too_big
from rollunder.games.registry import SYSTEMS, game_named
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.builder import go_build, go_fight
from rollunder.web.prepare.draft import Draft, unsaved_drafts
from rollunder.web.prepare.folders import ENCOUNTERS, FIGHTS, PARTIES, bundled, delete, keep
from rollunder.web.prepare.next_fight import choose_next_fight, in_a_line
from rollunder.web.prepare.saving import deleted
from rollunder.web.server.host import Host

Item = TypeVar("Item")
_SUFFIXES = (".yaml", ".yml", ".json", ".fight")
_SHOWN_AT_FIRST = 3
_IMPORT = "To bring in a character, stat block or spreadsheet, start an encounter and click Import."


class Home:
    def __init__(self, host: Host) -> None:
        self._host = host
        with w.line().classes("prep-toolbar"):
            with ui.element().classes("prep-grow"):
                w.heading("Run a fight", "prep-banner")
                w.note("Start one that is ready, or build your own. Everything is saved as you go.")
            for game in map(game_named, SYSTEMS):
                new = partial(go_build, Draft.blank(game))
                w.button(f"New {_short_name(game)} encounter", new, "add")
            w.file_button("Open a file", _SUFFIXES, self._open, advice=_IMPORT)
        self._lists = ui.element().classes("prep-home")
        self._draw()
        try:
            self._draw_bundled(bundled())
        except Refusal as refusal:  # the user's own catalog may be at fault
            w.alert(str(refusal))

    def _draw_bundled(self, encounters: list[Encounter]) -> None:
        with w.labelled(ui.element("section").classes("prep-home"), "Ready to play"):
            for game in map(game_named, SYSTEMS):
                with w.stack().classes("panel"):
                    w.heading(f"Ready to play: {_short_name(game)}")
                    for encounter in encounters:
                        if encounter.game.name == game.name:
                            self._bundled(encounter)

    def _draw(self) -> None:
        with self._lists.clear():
            _list("Saved fights", FIGHTS.files(), self._fight)
            _list("Unsaved drafts", unsaved_drafts(), self._draft)
            _list("My encounters", ENCOUNTERS.files(), self._own)
            _list("My parties", PARTIES.files(), self._party)

    def _fight(self, path: Path) -> None:
        present = self._host.fight
        if present is not None and present.path == path:
            with w.entry(present.title, _progress(present, path), "At the table"):
                self._fight_buttons(present, path)
            return
        with (
            self._readable(path),
            closing(Fight.open(path, writable=False)) as fight,
            w.entry(fight.title, _progress(fight, path)),
        ):
            self._fight_buttons(fight, path)
            self._delete_button(path, fight.title)

    def _fight_buttons(self, fight: Fight, path: Path) -> None:
        over = is_over(fight.state)
        w.button("Party", partial(self._resume, path, "/party"), look="primary" if over else "")
        w.button("Resume", partial(self._resume, path, "/table"), look="" if over else "primary")

    def _resume(self, path: Path, page: str) -> None:
        self._host.open(path)
        ui.navigate.to(page)

    def _draft(self, draft: Draft) -> None:
        fighters = [str(sheet.get("name") or "Unnamed") for sheet in draft.sheets]
        with w.entry(
            draft.title, f"{_short_name(draft.game)} · {listed(fighters[:6]) or 'Nobody yet'}"
        ):
            w.button("Continue", partial(ui.navigate.to, f"/prepare/{draft.key}"))
            self._delete_button(draft.path, f"the draft of {draft.title}")

    def _own(self, path: Path) -> None:
        with self._readable(path):
            encounter = load_encounter(path)
            with w.entry(
                encounter.title,
                f"{_short_name(encounter.game)} · {in_a_line(encounter)} · {path.name}",
            ):
                w.button("Edit", lambda: go_build(Draft.of_file(path)))
                w.button(
                    "Start", lambda: go_fight(self._host, load_encounter(path)), look="primary"
                )
                self._delete_button(path, encounter.title)

    def _party(self, path: Path) -> None:
        with self._readable(path):
            party = open_party(path)
            with w.entry(
                party.title, f"{_short_name(party.game)} · {in_a_line(party)} · {_when(path)}"
            ):
                w.button("Rest and treat", partial(self._look_after, path))
                w.button("Next fight", partial(choose_next_fight, self._host, party))
                self._delete_button(path, party.title)

    def _look_after(self, path: Path) -> None:
        self._host.adopt(open_for_rest(path))
        ui.navigate.to("/party")

    def _bundled(self, encounter: Encounter) -> None:
        with w.entry(encounter.title, f"{in_a_line(encounter)}\n{encounter.description}".strip()):
            w.button("Edit a copy", lambda: go_build(Draft.of(encounter)))
            w.button("Start", partial(go_fight, self._host, encounter), look="primary")

    def _delete_button(self, path: Path, name: str) -> None:
        async def remove() -> None:
            if await deleted(path, name):
                self._draw()

        w.icon_button("delete", f"Delete {name}", remove)

    @contextmanager
    def _readable(self, path: Path) -> Iterator[None]:
        """One bad file does not keep the others from being listed."""
        try:
            yield
        except Refusal as refusal:
            line = f"Line {refusal.line}: " if refusal.line else ""
            with w.entry(path.name, line + refusal.cause, "Cannot be read"):
                self._delete_button(path, path.name)

    def _open(self, content: bytes, name: str) -> None:
        try:
            if name.lower().endswith(".fight"):
                self._open_fight(content, name)
            else:
                self._open_encounter(_parsed(content, name))
        except Refusal as refusal:
            advice = f" {_IMPORT}" if _is_other_json(content, name) else ""
            raise Refusal(refusal.cause + advice).at(name, refusal.line) from None

    def _open_encounter(self, encounter: Encounter) -> None:
        sheets = [sheet for sheets in encounter.sides.values() for sheet in sheets]
        if len(encounter.sides) == 1 and all(sheet.get("player") for sheet in sheets):
            choose_next_fight(self._host, encounter)
        else:
            go_build(Draft.of(encounter))

    def _open_fight(self, content: bytes, name: str) -> None:
        """The table plays on in a copy, among the saved fights."""
        path = new_fight_path(Path(name).stem)
        keep(path, content)
        try:
            self._resume(path, "/table")
        except Refusal:
            delete(path)
            raise


def _short_name(game: AnyGame) -> str:
    """Shorter than its title."""
    return game.name.replace("-", " ").title()


def _is_other_json(content: bytes, name: str) -> bool:
    return name.lower().endswith(".json") and b'"sides"' not in content


def _parsed(content: bytes, name: str) -> Encounter:
    if len(content) > limits.ENCOUNTER_BYTES:
        raise too_big(limits.ENCOUNTER_BYTES)
    return parse_encounter(decode(content), name)


def _list(title: str, items: Sequence[Item], draw: Callable[[Item], None]) -> None:
    """Files are read only as they are shown."""

    def draw_all(some: Sequence[Item]) -> None:
        for item in some:
            draw(item)

    if items:
        with w.panel(title):
            w.heading(title)
            draw_all(items[:_SHOWN_AT_FIRST])
            if older := items[_SHOWN_AT_FIRST:]:
                w.section(f"{len(older)} older", partial(draw_all, older))


def _progress(fight: Fight, path: Path) -> str:
    state = fight.state
    stage = f"Round {state.round}" if state.round else "Not begun"
    if is_over(state):
        stage = f"Won by {won}" if (won := winner(state)) else "Over"
    fighters = counted(sum(fighter.status != REMOVED for fighter in state.fighters), "fighter")
    return f"{_short_name(fight.game)} · {stage} · {fighters} · {_when(path)}"


def _when(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}"
