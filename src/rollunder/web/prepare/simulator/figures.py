"""The figures in the simulator's panel."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from rollunder.analysis.aims import DYING, Aim
from rollunder.analysis.chances import binned, percent, span
from rollunder.analysis.simulate import Simulation
from rollunder.core.roster import members
from rollunder.web.prepare.simulator.outcome import Outcome
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el, named

_MOST_PLAYERS = 12
_MOST_COLUMNS = 8
_TAIL = 0.02


def headline(shown: Outcome, aim: Aim) -> Node:
    result, is_victory = shown.result, shown.is_victory(aim)
    about = f"of victory for {shown.side}" if is_victory else f"that {aim.words}"
    sides = [side for side in result.wins if not (is_victory and side == shown.side)]
    wins = [
        f"{side}{'' if is_victory else ' wins'} {percent(result.chance(side))}" for side in sides
    ]
    return el(
        "",
        el("p.prep-chance", percent(shown.chance(aim))),
        el("b", f"chance {about}"),
        ui.bar(shown.chance(aim), *shown.interval(aim)),
        ui.note(f"{span(shown.interval(aim))}, 19 times in 20"),
        ui.note(" · ".join([*wins, f"Draws {percent(result.draws / result.fights)}"])),
        ui.note(DYING if aim.minds_deaths else ""),
        *map(ui.note, result.remarks),
    )


def style_range(ends: Mapping[str, Outcome], aim: Aim) -> Child:
    rows = [
        el(
            ".prep-share",
            el("span", f"A {style} party"),
            el("b", percent(end.chance(aim))),
            ui.bar(end.chance(aim), *end.interval(aim)),
            ui.note(f"{span(end.interval(aim))}, from {end.result.fights:,} fights"),
        )
        for style, end in ends.items()
    ]
    return named(".stack", "The range", *rows) if rows else None


def details(shown: Outcome) -> Iterator[Child]:
    result, fights, party = shown.result, shown.result.fights, members(shown.state)
    if result.goals:
        yield el("h3.heading", "How fights are won")
        yield named("", "How fights are won", *_ways_to_win(result))
    yield el("h3.heading", "Risk of dying")
    for fighter in party[:_MOST_PLAYERS]:
        fate = result.fighters[fighter.name]
        yield named(
            ".prep-risk",
            fighter.name,
            el("span", fighter.name),
            el("b", f"dies {percent(fate.dead / fights)}"),
            ui.note(f"out {percent(fate.out / fights)}"),
            ui.bar(fate.dead / fights, 0, fate.out / fights),
        )
    if len(party) > _MOST_PLAYERS:
        yield ui.note(f"And {len(party) - _MOST_PLAYERS} more.")
    yield el("h3.heading", f"Length: {result.mean_rounds:.1f} rounds on average")
    yield _columns(_lengths(result))
    yield ui.note(f"{fights:,} fights, seed {result.seed}.")
    for name in result.wins:
        tactics = {fate.tactics for fate in result.fighters.values() if fate.side == name}
        yield ui.note(f"Tactics of {name}: {'; '.join(sorted(tactics))}.")


def _ways_to_win(result: Simulation) -> Iterator[Node]:
    """Allies win together, so the first of them stands for all."""
    others = {side for team in result.allies for side in team[1:]}
    for side, ways in result.won_by.items():
        for how, count in ways.items() if side not in others else ():
            share = el("b", percent(count / result.fights))
            yield el(".prep-share", el("span", f"{side}: {how}"), share)


def _lengths(result: Simulation) -> list[tuple[str, float]]:
    """The few longest fights share the last column, or they would squeeze all the others."""
    shares: dict[int, float] = {}
    for rounds, count in result.rounds.items():
        at = max(shares) if sum(shares.values()) > 1 - _TAIL else rounds
        shares[at] = shares.get(at, 0) + count / result.fights
    *others, (last, share) = binned(shares, _MOST_COLUMNS)
    longer = max(result.rounds) > max(shares)
    return [*others, (f"{last.partition('-')[0]}+" if longer else last, share)]


def _columns(shares: list[tuple[str, float]]) -> Node:
    tallest = max(share for _, share in shares)
    words = ", ".join(f"{percent(share)} end in round {rounds}" for rounds, share in shares)
    columns = [
        el(
            "",
            ui.note(f"{share:.0%}" if share >= 0.005 else ""),
            el(".solid", style=f"height: {44 * share / tallest:.1f}px"),
            rounds,
        )
        for rounds, share in shares
    ]
    return el(".prep-lengths", *columns, role="img", aria_label=words)
