"""How Home and the party screen go on to the builder or the table."""

from __future__ import annotations

from nicegui import ui

from rollunder.encounters.encounter import Encounter
from rollunder.web.prepare.building import begin
from rollunder.web.prepare.draft import Draft
from rollunder.web.server.host import Host


def go_build(draft: Draft) -> None:
    draft.store()
    ui.navigate.to(f"/prepare/{draft.key}")


def go_fight(host: Host, encounter: Encounter) -> None:
    begin(host, encounter)
    ui.navigate.to("/table")
