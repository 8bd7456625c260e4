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
from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.builder import go_build, go_fight
from rollunder.web.prepare.draft import Draft, unsaved_drafts
from rollunder.web.prepare.folders import ENCOUNTERS, bundled
from rollunder.web.server.host import Host

_OURS = "Keep the party's"


def choose_next_fight(host: Host, party: Encounter) -> None:
    async def edit(encounter: Encounter) -> None:
        if joined := await _joined(encounter, party):
            go_build(Draft.of(joined))

    async def start(encounter: Encounter) -> None:
        if joined := await _joined(encounter, party):
            go_fight(host, joined)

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


async def _joined(encounter: Encounter, party: Encounter) -> Encounter | None:
    """A campaign's rules never change unasked. None if the user backs out."""
    scene = {key: value for key, value in encounter.stated.items() if key != "rules"}
    ours = replace(encounter, stated=scene | party.stated)
    if ours.setup() != encounter.setup():
        question = f"{encounter.title} has other rules than the party last played by."
        answer = await w.ask("Which rules?", question, _OURS, "Use the encounter's")
        if answer is None:
            return None
        encounter = ours if answer == _OURS else encounter
    return with_party(encounter, party)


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
