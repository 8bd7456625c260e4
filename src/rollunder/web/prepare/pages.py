"""The addresses of these screens."""

from __future__ import annotations

from functools import partial

from nicegui import ui

from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.building import open_builder
from rollunder.web.prepare.home import Home
from rollunder.web.prepare.party import PartyScreen
from rollunder.web.server.host import Host
from rollunder.web.server.open_pages import OpenPages


def register(host: Host, pages: OpenPages) -> None:
    @ui.page("/")
    def home() -> None:
        with w.screen(host, "Home"):
            Home(host)

    pages.serve("/prepare/{key}", "Preparing · Rollunder", partial(open_builder, host), "prepare")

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
