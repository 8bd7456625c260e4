"""A simulation as one HTML page that needs no font or network, and a script only for a replay."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rollunder.analysis.chances import interval, percent, span, with_tail
from rollunder.analysis.ranges import Range
from rollunder.analysis.report.site import Site
from rollunder.analysis.run_result import BETWEEN_FIGHTS, RunResult
from rollunder.analysis.simulate import Simulation
from rollunder.core import limits
from rollunder.core.state import State

_MOST_COLUMNS = 20
_LEAST_SHARE_IN_VIEW = 0.005  # of the fights. A rare fall far afield must not shrink the map


@dataclass(frozen=True)
class Replay:
    number: int
    frames: Sequence[Mapping[str, Any]]  # each a `fight.frames.Frame`, as JSON values


def report(
    simulation: Simulation,
    title: str,
    opening: State[Any],
    replay: Replay | None = None,
    spread: Range | None = None,
) -> str:
    squares = simulation.falls.squares.values() if simulation.falls else ()
    least = _LEAST_SHARE_IN_VIEW * simulation.fights
    fallen = [(one.at[0], one.at[1]) for own in squares for one in own if one.count >= least]
    return _page(
        "fight.html",
        title=title,
        spread=spread,
        simulation=simulation,
        most_rounds=limits.ROUNDS,
        columns=with_tail(simulation.rounds, _MOST_COLUMNS),
        site=Site(opening, fallen, simulation.falls.width) if simulation.falls else None,
        replay=replay and _steps(replay, opening),
    )


def run_report(result: RunResult, spread: Range | None = None) -> str:
    title = " → ".join(link.title for link in result.encounters)
    return _page("run.html", title=title, spread=spread, result=result, between=BETWEEN_FIGHTS)


def _steps(replay: Replay, opening: State[Any]) -> dict[str, Any]:
    """For `steps.js`. Each step lists only the fighters that have changed."""
    places = {(one["x"], one["y"]) for frame in replay.frames for one in frame["figures"]}
    site, steps = Site(opening, list(places)), []
    before: Sequence[Any] = ()
    for frame in replay.frames:
        figures = frame["figures"]
        changed = {
            at: [*site.at(one["x"], one["y"]), one["status"], one["health"] / one["full_health"]]
            for at, one in enumerate(figures)
            if not before or one != before[at]
        }
        steps.append({key: frame[key] for key in frame if key != "figures"} | {"changed": changed})
        before = figures
    return {"number": replay.number, "site": site, "steps": steps}


def _page(template: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # only a report needs it

    pages = Environment(
        loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined
    )
    pages.filters.update(percent=percent, span=span, interval=interval)
    return pages.get_template(template).render(**values)
