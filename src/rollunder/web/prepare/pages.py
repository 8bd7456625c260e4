"""The addresses of these screens."""

from __future__ import annotations

from functools import partial

from rollunder.web.prepare.builder import open_builder
from rollunder.web.prepare.home import Home
from rollunder.web.prepare.party import open_party_screen
from rollunder.web.server.host import Host
from rollunder.web.server.open_pages import OpenPages


def register(host: Host, pages: OpenPages) -> None:
    pages.serve("/", "Home · Rollunder", partial(Home, host), "prepare")
    pages.serve("/prepare/{key}", "Preparing · Rollunder", partial(open_builder, host), "prepare")
    party = partial(open_party_screen, host)
    pages.serve("/party", "The party · Rollunder", party, "table", "prepare")
