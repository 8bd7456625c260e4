"""Simulations, runs of encounters, replays and curves, drawn for the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rollunder.analysis.chances import interval, percent, span, with_tail
from rollunder.analysis.ranges import Range
from rollunder.analysis.run_result import BETWEEN_FIGHTS, RunResult
from rollunder.analysis.simulate import Simulation
from rollunder.cli.analysis_drawing import bar, histogram
from rollunder.cli.tables import Table, show_line

if TYPE_CHECKING:
    from rollunder.analysis.balance import Balance

_MOST_BARS = 12


def _show_chances(heading: str, figure: str, counts: list[tuple[str, int]], out_of: int) -> None:
    table = Table(heading, figure, "95% interval", "", words=(0, 3))
    for name, count in counts:
        share = count / out_of
        table.add_row(name, percent(share), span(interval(count, out_of)), bar(share))
    table.show()


def _show_remarks(*remarks: str) -> None:
    for remark in filter(None, remarks):
        show_line(f"{remark}\n")


def _show_time(seconds: float, compiled: bool) -> None:
    slow = "" if compiled else " The rules are uncompiled, which is many times slower."
    show_line(f"The fighting took {seconds:.2f} s.{slow}", "dim")


def show_simulation(result: Simulation, title: str) -> None:
    fights = result.fights
    show_line(f"{title}: {fights:,} fight{'s' * (fights > 1)}, seed {result.seed}", "bold")
    show_line()
    _show_chances("Side", "Wins", [*result.wins.items(), ("Draw", result.draws)], fights)
    _show_remarks(*result.remarks, result.goals_in_words)
    if result.goals:
        ways = [
            (f"{side}: {how}", n) for side, own in result.won_by.items() for how, n in own.items()
        ]
        _show_chances("Winner and how", "Chance", ways, fights)
    if result.aims:
        _show_chances("Aim", "Met", list(result.aims.items()), fights)
        _show_remarks(result.aims_note)
    fighters = Table("Fighter", "Down", "Dead", "Fled", "Ammo used", "Tactics", words=(0, 5))
    for name, fate in result.fighters.items():
        chances = (percent(count / fights) for count in (fate.out, fate.dead, fate.fled))
        fighters.add_row(name, *chances, f"{fate.ammo_used / fights:.1f}", fate.tactics)
    fighters.show()
    if result.falls:
        _show_remarks("\n".join(filter(None, map(result.falls.in_words, result.wins))))
    histogram("Ends in round", with_tail(result.rounds, _MOST_BARS))
    show_line(
        f"On average a fight ends in round {result.mean_rounds:.2f},"
        f" after {result.attacks / fights:.1f} attack rolls."
    )
    _show_time(result.seconds, result.compiled)


def show_run(result: RunResult, style: str = "") -> None:
    runs, links = result.runs, result.encounters
    heading = f"{runs:,} run{'s' * (runs > 1)} of {len(links)} encounters, seed {result.seed}"
    show_line(f"{heading}{style}\n", "bold")
    figures = ("Reached", "Won there", "95% interval", "Won fresh", "A death", "Health", "Ammo")
    table = Table("Encounter", "Rest before", *figures, words=(0, 1))
    for link in links:
        there = link.reached
        table.add_row(
            link.title,
            link.rest_before or "",
            percent(there / runs),
            percent(link.won / there) if there else "-",
            span(interval(link.won, there)) if there else "-",
            percent(link.fresh_won / runs),
            percent(link.deadly / there) if there else "-",
            *("-" if share is None else f"{share:.0%}" for share in (link.health, link.ammunition)),
            style="bold" if link is result.weak_link else None,
        )
    table.show()
    show_line(f"{result.verdict}\n", "bold")
    counts = [("the party wins every encounter", result.wins), *result.aims.items()]
    counts += [(f"{name} dies", result.deaths_of(name)) for name in links[0].deaths]
    _show_chances("The whole run", "Chance", counts, runs)
    _show_arrivals(result)
    _show_remarks(*result.remarks, BETWEEN_FIGHTS, result.aims_note)
    _show_time(result.seconds, result.compiled)


def _show_arrivals(result: RunResult) -> None:
    for link in result.encounters[1:]:
        table = Table(f"Into {link.title}", "Standing", "Health", "Has left", words=(0, 3))
        for name, one in link.party.items():
            health = f"{one.health:.1f} of {one.full_health}"
            table.add_row(name, percent(one.standing), health, one.left_in_words)
        if link.reached:
            table.show()


def show_range(spread: Range) -> None:
    show_line("From a sensible party to a cunning one, on the same seeds\n", "bold")
    table = Table("Aim", "Sensible", "95% interval", "Cunning", "95% interval")
    for words, counts in spread.counts.items():
        ends = [(n / spread.out_of, interval(n, spread.out_of)) for n in counts.values()]
        table.add_row(words, *(cell for at, bounds in ends for cell in (percent(at), span(bounds))))
    table.show()


def show_replay(seen: dict[str, Any], heading: str) -> None:
    show_line(heading, "bold")
    show_line("\n".join(entry["text"] for entry in seen["log"]))
    show_line()
    table = Table("Fighter", "Side", "Status", "Damage", words=(0, 1, 2))
    for name, fighter in seen["fighters"].items():
        table.add_row(name, fighter["side"], fighter["status"], str(fighter["damage"]))
    table.show()
    outcome = f"{seen['winner']} wins" if seen["winner"] else "It is a draw"
    outcome = "It comes to a lull, which counts as a win," if seen["lull"] else outcome
    show_line(f"{outcome} in round {seen['round']}.", "bold")


def show_balance(found: Balance, label: str, style: str = "") -> None:
    best, wanted = found.best, percent(found.wanted)
    show_line(f"The chance that {found.aim}, by {label}{style}", "bold")
    show_line(f"{best.fights:,} fights for each value, seed {found.seed}")
    for remark in filter(None, (found.scope, found.aims_note)):
        show_line(remark)
    show_line()
    table = Table(label, "Chance", "95% interval", "", words=(3,))
    for point in found.curve:
        figures = str(point.value), percent(point.chance), span(point.interval)
        table.add_row(*figures, bar(point.chance), style="bold" if point is best else None)
    table.show()
    if not found.reached:
        ends = f"{found.curve[0].value} to {found.curve[-1].value}"
        show_line(f"No value from {ends} gives {wanted}. --from and --to widen the search.")
    show_line(f"Nearest to {wanted}: {label} {best.value}, with {percent(best.chance)}.", "bold")
