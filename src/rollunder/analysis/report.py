"""A simulation as one HTML page that needs no script, font or network."""

from __future__ import annotations

from rollunder.analysis.chances import interval, percent, span, with_tail
from rollunder.analysis.simulate import Simulation
from rollunder.core import limits

_MOST_COLUMNS = 20


def report(simulation: Simulation, title: str) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # only a report needs it

    pages = Environment(
        loader=PackageLoader("rollunder.analysis", "."), autoescape=True, undefined=StrictUndefined
    )
    pages.filters.update(percent=percent, span=span, interval=interval)
    return pages.get_template("report.html").render(
        simulation=simulation,
        title=title,
        most_rounds=limits.ROUNDS,
        columns=with_tail(simulation.rounds, _MOST_COLUMNS),
    )
