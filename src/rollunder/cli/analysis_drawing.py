"""Odds, bars and progress, drawn for the terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rollunder.analysis.chances import binned, percent
from rollunder.cli.output import console
from rollunder.cli.tables import Table, Text, has_blocks, show_line
from rollunder.core.names import counted
from rollunder.games.registry import game_named

if TYPE_CHECKING:
    from rollunder.analysis.odds import Odds
    from rollunder.cli.analysis_ranking import Ranking

_BAR = 36
_MOST_BARS = 24
_LONGEST_FRACTION = 40
_CHANCES = ("hit", "wounds", "critical", "stunned", "out", "dead")
_HEADINGS = {"wounds": "Wounded"}


def bar(share: float) -> Text:
    eighths = round(8 * _BAR * share)
    if not has_blocks():
        return Text("#" * round(eighths / 8))
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), "cyan")


def histogram(heading: str, bars: list[tuple[str, float]]) -> None:
    table, tallest = Table(heading, "Chance", "", words=(2,)), max(share for _, share in bars)
    for label, share in bars:
        table.add_row(label, percent(min(share, 1)), bar(share / tallest))
    table.show()


@contextmanager
def progress_bar() -> Iterator[Callable[..., None]]:
    """Gives a function of the fights done, the fights wanted and, if wished, a label."""
    errors = console(stderr=True)
    if not errors.is_terminal:
        yield lambda *_, **__: None
        return

    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=errors, transient=True) as shown:
        task = shown.add_task("", total=None)
        yield lambda done, wanted, label="Fights": shown.update(
            task, completed=done, total=wanted, description=label
        )


def _chances(findings: dict[str, Any]) -> dict[str, Fraction]:
    """Each chance under its column's heading. For wounds, it is the chance of taking any."""
    return {
        _HEADINGS.get(key, key.title()): 1 - found.get(0, 0) if isinstance(found, dict) else found
        for key in _CHANCES
        if (found := findings.get(key)) is not None
    }


def _sampling(odds: Odds) -> str:
    return (
        f"Exact odds would take too much work, so these are sampled from {odds.samples:,} tries."
        f" Each chance has an error of up to {100 * odds.error:.1f} points, 19 times in 20."
    )


def show_odds(command: str, odds: Odds, system: str) -> None:
    show_line(command, "bold")
    show_line("The odds are exact." if odds.exact else _sampling(odds))
    if proviso := game_named(system).odds_proviso:
        show_line(proviso)
    show_line()
    for name, findings in odds.targets.items():
        show_line(f"{name} takes {float(odds.mean(name)):.1f} damage on average.", "bold")
        table = Table("", "", "", words=(0, 2), head=False)
        for heading, chance in _chances(findings).items():
            short = odds.exact and 0 < chance < 1 and len(str(chance)) <= _LONGEST_FRACTION
            table.add_row(heading, percent(chance), Text(str(chance) if short else "", "dim"))
        table.show()
        # No damage at all is often the tallest bar, and would swell the first of the others.
        harm = {value: chance for value, chance in findings["damage"].items() if value}
        unharmed = [("0", float(findings["damage"].get(0, 0)))]
        histogram("Damage", unharmed + (binned(harm, _MOST_BARS) if harm else []))


def show_ranking(ranking: Ranking, system: str) -> None:
    name = ranking.target
    show_line(f"{ranking.attacker} against {name}, the best first", "bold")
    if proviso := game_named(system).odds_proviso:
        show_line(proviso)
    show_line()
    rows = [_chances(odds.targets[name]) for _, odds in ranking.attacks]
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    table = Table("Command", "Damage", *headings)
    for (command, odds), row in zip(ranking.attacks, rows, strict=True):
        mean = f"{'' if odds.exact else '~'}{float(odds.mean(name)):.1f}"
        table.add_row(command, mean, *(percent(row[heading]) for heading in headings))
    table.show()
    show_line("Damage is the average past armor.")
    if error := max(odds.error for _, odds in ranking.attacks):
        show_line(f"Rows marked ~ are sampled, with an error of up to {100 * error:.1f} points.")
    if ranking.left_out:
        more = counted(ranking.left_out, "more attack")
        show_line(f"{more} went unranked. Ask for one by its command.")
