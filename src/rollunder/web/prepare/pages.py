"""The addresses of these screens."""

from __future__ import annotations

from nicegui import ui

from rollunder.core.errors import Refusal
from rollunder.encounters.load import catalog_for
from rollunder.web.host import Host
from rollunder.web.open_pages import OpenPages
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.builder import Builder
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.home import Home
from rollunder.web.prepare.party import PartyScreen


def register(host: Host, pages: OpenPages) -> None:
    @ui.page("/")
    def home() -> None:
        with w.screen(host, "Home"):
            Home(host)

    @ui.page("/prepare/{key}")
    def prepare(key: str, outdated: str = "") -> None:
        try:
            draft = Draft.load(key)
            catalog_for(draft.game)  # nothing can be built while the user's own is at fault
        except Refusal as refusal:
            _dead_end(host, "Preparing", str(refusal))
            return
        with w.screen(host, f"Preparing: {draft.game.title}"):
            if outdated:
                w.alert("This encounter was changed in another window, and is shown as it is now.")
            Builder(host, draft)

    @ui.page("/party")
    def party() -> None:
        if host.fight is None:
            _dead_end(host, "The party", "No fight is open, so there is no party to look after.")
            return
        with w.screen(host, "The party"):
            PartyScreen(host, host.fight)


def _dead_end(host: Host, title: str, cause: str) -> None:
    with w.screen(host, title), w.panel(title):
        ui.label(cause)
        ui.link("Go to Home", "/")
