"""The ways on from an encounter: into the builder, to the table, or into a file."""

from __future__ import annotations

from dataclasses import astuple

from rollunder.core.errors import Illegal
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.party_file import PartyFile
from rollunder.encounters.shelves import file_name
from rollunder.fight.party_keeping import bring_along
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.page import Page


def start_building(page: Page, draft: Draft) -> None:
    draft.store()
    page.browser.go(f"/prepare/{draft.key}")


def edit_copy(page: Page, encounter: Encounter, party_file: PartyFile | None = None) -> None:
    draft = Draft.of(encounter)
    draft.party = list(astuple(party_file)) if party_file else []
    start_building(page, draft)


def start_fight(page: Page, encounter: Encounter, party_file: PartyFile | None = None) -> None:
    if len([sheets for sheets in encounter.sides.values() if sheets]) < 2:
        raise Illegal("A fight needs fighters on two sides.")
    bring_along(party_file, page.host.begin(encounter))
    page.browser.go("/table")


def download(page: Page, encounter: Encounter) -> None:
    page.browser.download(file_name(encounter.title), encounter.as_yaml().encode())
