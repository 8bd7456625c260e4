"""What `simulate` does with several files: a run of encounters, or one run's replay."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from rollunder.analysis.aims import Aim, party_side
from rollunder.analysis.ranges import Range
from rollunder.analysis.report import run_report
from rollunder.analysis.run_result import RunResult
from rollunder.cli import analysis_summaries as summaries
from rollunder.cli.analysis_drawing import progress_bar
from rollunder.cli.analysis_request import Request, if_party_is, in_style, read_replay
from rollunder.cli.analysis_tactics import with_tactics_among
from rollunder.cli.output import print_json, say
from rollunder.core.errors import Illegal
from rollunder.encounters.runs.counting import USUAL_RUNS, read_run_aim, simulate_run
from rollunder.encounters.runs.plan import Stage
from rollunder.fight.runs import replay_run
from rollunder.fight.view import view
from rollunder.formats.text import write_file


def run(request: Request, stages: list[Stage]) -> None:
    snapshots = with_tactics_among([stage.snapshot for stage in stages], request.tactics)
    stages = [replace(stage, snapshot=one) for stage, one in zip(stages, snapshots, strict=True)]
    aims = [read_run_aim(text, stages) for text in request.aims]
    side = party_side(snapshots[0].restore())
    outcomes = [f"{name} {fate}" for name in (side, "party") for fate in ("wins", "loses")]
    which = None if request.replay is None else read_replay(request.replay, outcomes, aims)
    if isinstance(which, int) and not request.report:
        _replay(request, stages, which)
        return
    results = _simulate(request, stages, aims)
    result = results[request.styles[0]]
    met = {style: {f"{side} wins": one.wins} | one.aims for style, one in results.items()}
    spread = Range.of(met, result.runs) if request.ranged else None
    if request.report:
        write_file(request.report, run_report(result, spread), overwrite=request.force)
    if which is not None:
        _replay(request, stages, _number(result, which))
    elif request.as_json:
        request.print_json({style: one.as_json() for style, one in results.items()})
    else:
        for style, one in results.items():
            summaries.show_run(one, if_party_is(style))
            if spread:
                say()
        if spread:
            summaries.show_range(spread)
    if request.report and not request.as_json:
        say(f"The report is in {request.report}.")


def _simulate(request: Request, stages: list[Stage], aims: Sequence[Aim]) -> dict[str, RunResult]:
    runs, results = request.count((stage.snapshot for stage in stages), USUAL_RUNS, "runs"), {}
    with progress_bar() as show:
        for style in request.styles:
            styled = [replace(one, snapshot=in_style(one.snapshot, style)) for one in stages]
            told = partial(show, label=f"Runs{if_party_is(style)}")
            results[style] = simulate_run(
                styled, runs, request.seed, workers=request.workers, progress=told, aims=aims
            )
    return results


def _number(result: RunResult, which: int | str | Aim) -> int:
    if isinstance(which, int):
        return which
    if isinstance(which, Aim):
        number, outcome = result.first_failure[which.words], f"fails the aim '{which.words}'"
    elif which.endswith("wins"):
        number, outcome = result.first_win, "is won to the end"
    else:
        number, outcome = result.first_loss, "breaks"
    if number is None:
        raise Illegal(f"None of the {result.runs:,} runs with seed {result.seed} {outcome}.")
    return number


def _replay(request: Request, stages: list[Stage], number: int) -> None:
    with ExitStack() as fights:
        seen = []
        for one in replay_run(stages, request.seed, number):
            last = fights.enter_context(closing(one.fight))
            seen.append({**view(last), "title": one.title, "rest_before": one.rest_before})
        if request.save:
            last.save_as(request.save, overwrite=request.force)
    if request.as_json:
        print_json({"seed": request.seed, "run": number, "encounters": seen})
        return
    for fight in seen:
        if fight["rest_before"]:
            say("\n".join(["", *fight["rest_before"], ""]))
        summaries.show_replay(fight, f"Run {number:,} with seed {request.seed}: {fight['title']}")
    if request.save:
        say(f"Its last fight is saved in {request.save}.")
