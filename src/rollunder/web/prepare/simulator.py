"""The simulator's panel beside the roster."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from dataclasses import replace

from rollunder.analysis.chances import binned, percent, span
from rollunder.analysis.simulate import Simulation
from rollunder.core.errors import Refusal
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.maps.map import Map
from rollunder.encounters.party import members
from rollunder.web.prepare.page import Page
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el, named

_PAUSE = 0.35  # seconds without a change before any fight is played
_FIRST_FIGHTS = 100
_MOST_FIGHTS = 10_000
_SECONDS = 4  # of fighting for the closer look, so a large roster gets fewer fights
_SEED = 1  # always the same, so that a figure moves only when the roster does
_MOST_PLAYERS = 12
_MOST_COLUMNS = 8
_TAIL = 0.02
_WORKING = "Working…"


class Simulator:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._task: asyncio.Task[None] | None = None
        self._fought: object = None
        self._status = ""
        self._figures: list[Child] = []

    def draw(self) -> Node:
        status = el("p.note", self._status, role="status")
        heading = el(".line", el("h2.heading.grow", "Simulator"), status)
        busy = "true" if self._status == _WORKING else "false"
        body = el(".stack", *self._figures)
        return ui.panel("Simulator", heading, body, look="prep-aside", aria_busy=busy)

    def follow(self, encounter: Encounter) -> None:
        if sum(map(bool, encounter.sides.values())) < 2:
            self.explain("With fighters on two sides, the party's chance shows here.")
        elif _fought(encounter) != self._fought:
            if self._fought is None:
                self._figures = []
            self._stop()
            self._fought, self._status = _fought(encounter), _WORKING
            self._task = self._page.start(self._run(encounter))

    def explain(self, why_not: str) -> None:
        self._stop()
        self._figures = [ui.note(why_not)]

    def _stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task, self._fought, self._status = None, None, ""

    async def _run(self, encounter: Encounter) -> None:
        """A rough figure soon, then a closer one."""
        await asyncio.sleep(_PAUSE)
        simulate = self._page.host.pools.simulate
        try:
            snapshot = encounter.snapshot()
            result = await simulate(snapshot, _FIRST_FIGHTS, _SEED)
            affordable = int(_SECONDS / max(result.seconds, 1e-3)) * _FIRST_FIGHTS
            if affordable > _FIRST_FIGHTS:
                self._figures, self._status = [*_figures(encounter, result)], "Refining…"
                self._page.browser.redraw()
                result = await simulate(snapshot, min(affordable, _MOST_FIGHTS), _SEED)
            self._figures = [*_figures(encounter, result)]
        except Refusal as refusal:
            self._figures = [ui.note(refusal.cause)]
        self._status = ""


def _figures(encounter: Encounter, result: Simulation) -> Iterator[Child]:
    state = encounter.new_state()
    party = members(state)
    side, fights = state.sides[party[0].side], result.fights
    yield el(
        "",
        el("p.prep-chance", percent(result.chance(side))),
        el("b", f"chance of victory for {side}"),
        ui.bar(result.chance(side), *result.interval(side)),
        ui.note(f"{span(result.interval(side))}, 19 times in 20"),
    )
    others = [f"{name} {percent(result.chance(name))}" for name in result.wins if name != side]
    yield ui.note(" · ".join([*others, f"Draws {percent(result.draws / fights)}"]))
    yield from map(ui.note, result.remarks)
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


def _fought(encounter: Encounter) -> object:
    """All that bears on the outcome."""
    return replace(encounter, title="", description="", map=Map(encounter.map.plan))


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
