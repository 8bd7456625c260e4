"""The ways on from an encounter: into the builder, to the table, or into a file."""

from __future__ import annotations

from rollunder.core.errors import Illegal
from rollunder.encounters.encounter import Encounter
from rollunder.web.prepare.draft import Draft
from rollunder.web.prepare.folders import file_name
from rollunder.web.prepare.page import Page


def start_building(page: Page, draft: Draft) -> None:
    draft.store()
    page.browser.go(f"/prepare/{draft.key}")


def edit_copy(page: Page, encounter: Encounter) -> None:
    start_building(page, Draft.of(encounter))


def start_fight(page: Page, encounter: Encounter) -> None:
    if len([sheets for sheets in encounter.sides.values() if sheets]) < 2:
        raise Illegal("A fight needs fighters on two sides.")
    page.host.begin(encounter)
    page.browser.go("/table")


def download(page: Page, encounter: Encounter) -> None:
    page.browser.download(file_name(encounter.title), encounter.as_yaml().encode())
