"""A simulation as one HTML page that needs no script, font or network."""

from __future__ import annotations

from html import escape

from rollunder.analysis.chances import interval, percent, span, with_tail
from rollunder.analysis.simulate import Simulation
from rollunder.core import limits
from rollunder.core.names import counted

_COLOURS = ("#2a6fb0", "#c8551b", "#3a8a4d", "#8a55a8", "#9a7b10", "#19858c")
_GREY = "#7b8089"
_MOST_COLUMNS = 20
_STYLE = """
:root { color-scheme: light dark; --faint: #8883; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0; overflow-wrap: anywhere } h2 { margin: 2rem 0 .3rem }
p { margin: .3rem 0; opacity: .8 } section { overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { padding: .35rem .6rem; text-align: left; border-bottom: 1px solid var(--faint) }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.plot { width: 30%; min-width: 7rem } .plot svg { display: block; background: var(--faint) }
text { fill: currentColor; font-size: 12px; text-anchor: middle }
"""


def report(simulation: Simulation, title: str) -> str:
    colours = {side: _COLOURS[at % len(_COLOURS)] for at, side in enumerate(simulation.wins)}
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}: simulation</title>
<style>{_STYLE}</style>
</head>
<body>
<h1>{escape(title)}</h1>
<p>Rollunder played this fight {simulation.fights:,} times, with seed {simulation.seed}.
It takes {simulation.attacks / simulation.fights:.1f} attack rolls on average.</p>
<h2>Who wins</h2>
<p>The true chance lies in the marked interval 19 times in 20. A draw leaves no side standing, or
several after {counted(limits.ROUNDS, "round")}.</p>
<section>{_sides(simulation, colours)}</section>
<h2>Who goes down</h2>
<p>The pale bar is the chance of ending out or dead, and the solid one of ending dead.</p>
<section>{_fighters(simulation, colours)}</section>
<h2>How long it takes</h2>
<p>The round in which the fight ends: {simulation.mean_rounds:.2f} on average.</p>
{_rounds(simulation)}
<h2>See one fight</h2>
<p>Run the same <code>rollunder simulate</code> command with
<code>--seed {simulation.seed} --replay NUMBER</code> for that fight's full log.</p>
</body>
</html>
"""


def _table(headings: list[tuple[str, str]], rows: list[list[str]]) -> str:
    """A heading comes with its column's class. Cells are markup already."""
    head = "".join(f'<th class="{kind}">{heading}</th>' for heading, kind in headings)
    body = "\n".join(
        "<tr>"
        + "".join(
            f'<td class="{kind}">{cell}</td>' for cell, (_, kind) in zip(row, headings, strict=True)
        )
        + "</tr>"
        for row in rows
    )
    return f"<table>\n<tr>{head}</tr>\n{body}\n</table>"


def _plot(*marks: str) -> str:
    return f'<svg width="100%" height="18" aria-hidden="true">{"".join(marks)}</svg>'


def _bar(share: float, colour: str, opacity: float = 1) -> str:
    return f'<rect width="{share:.2%}" height="18" fill="{colour}" opacity="{opacity}"/>'


def _whisker(low: float, high: float) -> str:
    return (
        f'<line x1="{low:.2%}" x2="{high:.2%}" y1="9" y2="9" stroke="currentColor"'
        ' stroke-width="4" stroke-linecap="square"/>'
    )


def _sides(simulation: Simulation, colours: dict[str, str]) -> str:
    def row(name: str, count: int, colour: str, first: int | None) -> list[str]:
        chance, bounds = count / simulation.fights, interval(count, simulation.fights)
        plot = _plot(_bar(chance, colour), _whisker(*bounds))
        return [escape(name), plot, escape(percent(chance)), escape(span(bounds)), str(first or "")]

    rows = [
        row(side, count, colours[side], simulation.first_win[side])
        for side, count in simulation.wins.items()
    ]
    rows.append(row("Draw", simulation.draws, _GREY, simulation.first_draw))
    figures = [(heading, "figure") for heading in ("Chance", "95% interval", "First in fight")]
    return _table([("Side", "name"), ("", "plot"), *figures], rows)


def _fighters(simulation: Simulation, colours: dict[str, str]) -> str:
    rows = []
    for name, fate in simulation.fighters.items():
        out, dead, fled = (count / simulation.fights for count in (fate.out, fate.dead, fate.fled))
        colour = colours[fate.side]
        rows.append(
            [
                escape(name),
                _plot(_bar(out, colour, 0.45), _bar(dead, colour)),
                *(escape(percent(chance)) for chance in (out, dead, fled)),
                f"{fate.ammo_used / simulation.fights:.1f}",
                escape(fate.tactics),
            ]
        )
    figures = [(heading, "figure") for heading in ("Down", "Dead", "Fled", "Ammo used")]
    return _table([("Fighter", "name"), ("", "plot"), *figures, ("Tactics", "name")], rows)


def _rounds(simulation: Simulation) -> str:
    columns = with_tail(simulation.rounds, _MOST_COLUMNS)
    tallest, width = max(share for _, share in columns), min(80, 880 / len(columns))
    marks = []
    for place, (label, share) in enumerate(columns):
        height, middle = 160 * share / tallest, (place + 0.5) * width
        marks.append(
            f'<rect x="{middle - width * 0.45:.1f}" y="{180 - height:.1f}"'
            f' width="{width * 0.9:.1f}" height="{height:.1f}" fill="{_COLOURS[0]}"/>'
            f'<text x="{middle:.1f}" y="198">{label}</text>'
        )
        if share >= 0.005:
            marks.append(f'<text x="{middle:.1f}" y="{175 - height:.1f}">{share:.0%}</text>')
    label = "The share of fights that end in each round"
    return f'<svg viewBox="0 0 880 205" role="img" aria-label="{label}">{"".join(marks)}</svg>'
