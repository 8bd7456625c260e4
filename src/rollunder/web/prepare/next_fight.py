"""Takes a party, with its injuries, into another encounter."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rollunder.core.errors import Refusal
from rollunder.core.game import Spec
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.load import load_encounter
from rollunder.encounters.party import with_party
from rollunder.web.host import Host
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.builder import go_build, go_fight
from rollunder.web.prepare.draft import Draft, unsaved_drafts
from rollunder.web.prepare.folders import ENCOUNTERS, bundled


def choose_next_fight(host: Host, party: Encounter) -> None:
    def edit(encounter: Encounter) -> None:
        go_build(Draft.of(with_party(encounter, party)))

    def start(encounter: Encounter) -> None:
        go_fight(host, with_party(encounter, party))

    sources = {
        "My encounters": _readable(partial(load_encounter, path) for path in ENCOUNTERS.files()),
        "Unsaved drafts": _readable(draft.encounter for draft in unsaved_drafts()),
        "Ready to play": iter(bundled()),
    }
    with w.popup("Next fight", "prep-medium"), w.popup_body():
        w.note("The party goes in as it is now, in place of the encounter's own players.")
        with w.line():
            new = Draft.of(replace(party, title=""))
            w.button("Build a new encounter", partial(go_build, new), "add")
        for title, found in sources.items():
            encounters = [one for one in found if one.game.name == party.game.name]
            if encounters:
                w.heading(title)
            for encounter in encounters:
                with w.entry(encounter.title, in_a_line(encounter)):
                    w.button("Edit first", partial(edit, encounter))
                    w.button("Start", partial(start, encounter), look="primary")


def _readable(readers: Iterable[Callable[[], Encounter]]) -> Iterator[Encounter]:
    """Home says what is wrong with the others."""
    for read in readers:
        with suppress(Refusal):
            yield read()


def in_a_line(encounter: Encounter) -> str:
    sides = [
        ", ".join(map(_counted, sheets[:4])) + (" and others" if sheets[4:] else "")
        for sheets in encounter.sides.values()
        if sheets
    ]
    return " against ".join(sides)


def _counted(sheet: Spec) -> str:
    count = sheet.get("count", 1)
    return f"{sheet['name']} × {count}" if count > 1 else str(sheet["name"])
