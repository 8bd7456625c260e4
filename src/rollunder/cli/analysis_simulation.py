"""What `simulate` does with one file: a summary, a report, or one fight's replay."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from functools import partial

from rollunder.analysis.aims import Aim, party_side, read_aim
from rollunder.analysis.opening import opening_of
from rollunder.analysis.ranges import Range
from rollunder.analysis.report import Replay, report
from rollunder.analysis.simulate import USUAL_FIGHTS, Simulation, simulate_with
from rollunder.analysis.workers import Workers
from rollunder.cli import analysis_summaries as summaries
from rollunder.cli.analysis_drawing import progress_bar
from rollunder.cli.analysis_request import Request, if_party_is, in_style, read_replay
from rollunder.cli.analysis_tactics import with_tactics
from rollunder.cli.output import print_json, say
from rollunder.core.errors import Illegal, located
from rollunder.core.snapshot import Snapshot
from rollunder.fight.fight import Fight
from rollunder.fight.frames import frames_of
from rollunder.fight.view import view
from rollunder.formats.text import write_file

_DRAW = "draw"


def run(request: Request, snapshot: Snapshot, title: str, file: str) -> None:
    snapshot = with_tactics(snapshot, request.tactics)
    with located(file):
        opening = opening_of(snapshot)
    state = opening.restore()
    side = party_side(state)
    aims = [read_aim(text, state, side) for text in request.aims]
    outcomes = [_DRAW, *(f"{one} {fate}" for one in state.sides for fate in ("wins", "loses"))]
    which = None if request.replay is None else read_replay(request.replay, outcomes, aims)
    if isinstance(which, int) and not request.report:
        _replay(request, opening, which)
        return
    results = _simulate(request, snapshot, aims)
    result = results[request.styles[0]]
    number, sought = (None, "") if which is None else _find(result, which)
    met = {style: {f"{side} wins": one.wins[side]} | one.aims for style, one in results.items()}
    spread = Range.of(met, result.fights) if request.ranged else None
    if request.report:
        frames = frames_of(opening, request.seed, number) if number else []
        steps = Replay(number, [asdict(frame) for frame in frames]) if number else None
        page = report(result, title, state, steps, spread)
        write_file(request.report, page, overwrite=request.force)
    if which is not None:
        if number is None:  # only now, so that the report is not lost
            raise Illegal(f"None of the {result.fights:,} fights with seed {result.seed} {sought}.")
        _replay(request, opening, number)
    elif request.as_json:
        request.print_json({style: one.as_json() for style, one in results.items()})
    else:
        for style, one in results.items():
            summaries.show_simulation(one, title + if_party_is(style))
            if spread:
                say()
        if spread:
            summaries.show_range(spread)
    if request.report and not request.as_json:
        say(f"The report is in {request.report}.")


def _simulate(request: Request, snapshot: Snapshot, aims: Sequence[Aim]) -> dict[str, Simulation]:
    fights, results = request.count([snapshot], USUAL_FIGHTS), {}
    with progress_bar() as show, Workers(count=request.workers) as team:
        for style in request.styles:
            styled, told = (
                in_style(snapshot, style),
                partial(show, label=f"Fights{if_party_is(style)}"),
            )
            results[style] = simulate_with(team, styled, fights, request.seed, told, aims)
    return results


def _find(result: Simulation, which: int | str | Aim) -> tuple[int | None, str]:
    """The fight's number if there is such a fight, and what was sought."""
    if isinstance(which, int):
        return which, ""
    if isinstance(which, Aim):
        return result.first_failure[which.words], f"fails the aim '{which.words}'"
    if which == _DRAW:
        return result.first_draw, "is a draw"
    side, _, fate = which.rpartition(" ")
    firsts = result.first_win if fate == "wins" else result.first_loss
    return firsts[side], f"is one that {which}"


def _replay(request: Request, opening: Snapshot, number: int) -> None:
    with closing(Fight.replay(opening, request.seed, number)) as fight:
        if request.save:
            fight.save_as(request.save, overwrite=request.force)
        seen = view(fight)
    if request.as_json:
        print_json({"seed": request.seed, "fight": number, **seen})
        return
    summaries.show_replay(seen, f"Fight {number:,} with seed {request.seed}")
    if request.save:
        say(f"The fight is saved in {request.save}.")
