"""What `balance` does with its options."""

from __future__ import annotations

from rollunder.analysis.aims import read_aim
from rollunder.analysis.balance import USUAL_FIGHTS, Balance, balance
from rollunder.cli.analysis_drawing import progress_bar
from rollunder.cli.analysis_request import Request, if_party_is, in_style
from rollunder.cli.analysis_summaries import show_balance
from rollunder.cli.analysis_tactics import with_tactics
from rollunder.cli.output import say
from rollunder.core.errors import Malformed
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.knobs import Knob
from rollunder.encounters.party import with_party
from rollunder.fight import opening


def open_encounter(file: str, party: str | None) -> Encounter:
    encounter = opening.open_encounter(file, "Balancing changes sheets")
    return encounter if party is None else with_party(encounter, opening.open_party(party))


def run(request: Request, knob: Knob, side: str, chance: float, bounds: tuple[int, int]) -> None:
    if len(request.aims) > 1:
        raise Malformed("Balancing follows one --aim. Join several with 'and'.")
    snapshot = with_tactics(knob.encounter.snapshot(), request.tactics)
    aim = read_aim(request.aims[0], snapshot.restore(), side) if request.aims else None
    fights = request.count([snapshot], USUAL_FIGHTS, "fights for each value")

    def search(style: str) -> Balance:
        with progress_bar() as show:
            return balance(
                lambda value: in_style(
                    with_tactics(knob.set_to(value).snapshot(), request.tactics), style
                ),
                side,
                chance,
                *bounds,
                fights=fights,
                seed=request.seed,
                workers=request.workers,
                progress=lambda value, done, wanted: show(
                    done, wanted, f"{knob.label} {value}{if_party_is(style)}"
                ),
                aim=aim,
            )

    curves = {style: search(style) for style in request.styles}
    if request.as_json:
        request.print_json(
            {s: {"varied": knob.label, **one.as_json()} for s, one in curves.items()}
        )
        return
    for style, found in curves.items():
        show_balance(found, knob.label, if_party_is(style))
        if request.ranged:
            say()
    if request.ranged:
        ends = (f"{found.best.value} for a {style} party" for style, found in curves.items())
        say(f"The range: {knob.label} {', and '.join(ends)}.")
