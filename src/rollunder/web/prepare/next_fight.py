"""Takes a party, with its injuries, into another encounter."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rollunder.core.errors import Illegal, Refusal
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.load import load_encounter
from rollunder.encounters.party import with_party
from rollunder.encounters.party_file import PartyFile
from rollunder.web.prepare.draft import unsaved_drafts
from rollunder.web.prepare.folders import ENCOUNTERS, bundled
from rollunder.web.prepare.page import Page, on
from rollunder.web.prepare.starting import edit_copy, start_fight
from rollunder.web.prepare.wording import who_fights
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, button, el


def choose_next_fight(page: Page, party: Encounter, file: PartyFile | None) -> None:
    edit = partial(edit_copy, page, party_file=file)
    start = partial(start_fight, page, party_file=file)
    sources = {
        "My encounters": _readable(partial(load_encounter, path) for path in ENCOUNTERS.files()),
        "Unsaved drafts": _readable(draft.encounter for draft in unsaved_drafts()),
        "Ready to play": iter(bundled()),
    }
    body: list[Child] = [
        ui.note("The party goes in as it is now, in place of the encounter's own players."),
        el(".wrap", button("Build a new encounter", on(edit, replace(party, title="")))),
    ]
    for title, found in sources.items():
        entries = [
            ui.entry(
                one.title,
                _against(one),
                button("Edit first", on(_join, page, party, file, one, edit)),
                button("Start", on(_join, page, party, file, one, start), "primary"),
            )
            for one in found
            if one.game.name == party.game.name
        ]
        body += [el("h3.heading", title), *entries] if entries else []
    page.show("Next fight", *body, look="medium")


def _against(encounter: Encounter) -> str:
    """Its own players are left out, since the party takes their place."""
    sides = {
        side: [sheet for sheet in sheets if not sheet.get("player")]
        for side, sheets in encounter.sides.items()
    }
    friendly = [side for side in sides if sides[side] != encounter.sides[side]]
    foes = {side: sheets for side, sheets in sides.items() if side not in friendly and sheets}
    if not (friendly and foes):
        return who_fights(encounter)
    return f"The party against {who_fights(replace(encounter, sides=foes))}"


def _join(
    page: Page,
    party: Encounter,
    file: PartyFile | None,
    encounter: Encounter,
    then: Callable[[Encounter], None],
) -> None:
    """A campaign's rules never change unasked."""

    def go_on(chosen: Encounter) -> None:
        aimless = with_party(replace(chosen, goals={}), party)
        try:
            joined = with_party(chosen, party)
        except Illegal as misfit:  # a goal names someone whose place the party takes
            edit = partial(edit_copy, page, replace(aimless, goals=chosen.goals), file)
            page.ask("A goal needs changing", misfit.cause, {"Change it": edit})
        else:
            then(joined)

    scene = {key: value for key, value in encounter.stated.items() if key != "rules"}
    by_the_partys_rules = replace(encounter, stated=scene | party.stated)
    if by_the_partys_rules.setup() == encounter.setup():
        go_on(encounter)
        return
    answers = {
        "Keep the party's": partial(go_on, by_the_partys_rules),
        "Use the encounter's": partial(go_on, encounter),
    }
    question = f"{encounter.title} has other rules than the party last played by."
    page.ask("Which rules?", question, answers)


def _readable(readers: Iterable[Callable[[], Encounter]]) -> Iterator[Encounter]:
    """Skips those that are at fault. Home says what is wrong with them."""
    for read in readers:
        with suppress(Refusal):
            yield read()
