"""The simulator's panel beside the roster."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from nicegui import background_tasks, ui

from rollunder.analysis.chances import binned, percent, span
from rollunder.analysis.simulate import Simulation
from rollunder.core.errors import Refusal
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.party import members
from rollunder.web.host import Host
from rollunder.web.prepare import widgets as w

_PAUSE = 0.35  # seconds without a change before any fight is played
_FIRST_FIGHTS = 100
_MOST_FIGHTS = 10_000
_SECONDS = 4  # of fighting for the closer look, so a large roster gets fewer fights
_SEED = 1  # always the same, so that a figure moves only when the roster does
_MOST_PLAYERS = 12
_MOST_COLUMNS = 8
_TAIL = 0.02


class SimulatorPanel:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._task: asyncio.Task[None] | None = None
        self._shown: Encounter | None = None
        with w.panel("Simulator").classes("prep-simulator") as self._panel:
            with w.line():
                w.heading("Simulator")
                ui.space()
                self._status = w.note("").props("role=status")
            self._body = w.stack()
        ui.context.client.on_delete(self._stop)

    def follow(self, encounter: Encounter) -> None:
        if len(encounter.sides) < 2:
            self.explain("With fighters on two sides, the party's chance shows here.")
        elif self._shown is None or _fought(encounter) != _fought(self._shown):
            if self._shown is None:
                self._body.clear()
            self._stop()
            self._shown = encounter
            self._busy(True)
            self._task = background_tasks.create(self._run(encounter), name="simulator panel")

    def explain(self, why_not: str) -> None:
        self._stop()
        self._busy(False)
        with self._body.clear():
            w.note(why_not)

    def _stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task = self._shown = None

    def _busy(self, busy: bool) -> None:
        self._status.text = "Working…" if busy else ""
        self._panel.props["aria-busy"] = str(busy).lower()

    async def _run(self, encounter: Encounter) -> None:
        """A rough figure soon, then a closer one."""
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(_PAUSE)
            try:
                snapshot = encounter.snapshot()
                rough = await self._host.pools.simulate(snapshot, _FIRST_FIGHTS, _SEED)
                self._draw(encounter, rough)
                self._busy(False)
                affordable = int(_SECONDS / max(rough.seconds, 1e-3)) * _FIRST_FIGHTS
                if affordable > _FIRST_FIGHTS:
                    self._status.text = "Refining…"
                    fights = min(affordable, _MOST_FIGHTS)
                    self._draw(encounter, await self._host.pools.simulate(snapshot, fights, _SEED))
                    self._busy(False)
            except Refusal as refusal:
                self.explain(refusal.cause)

    def _draw(self, encounter: Encounter, result: Simulation) -> None:
        state = encounter.muster()
        party = members(state)
        side, fights = state.sides[party[0].side], result.fights
        with self._body.clear():
            with ui.element():
                ui.label(percent(result.chance(side))).classes("prep-chance")
                ui.label(f"chance of victory for {side}").classes("prep-name")
                w.bar(result.chance(side), *result.interval(side))
                w.note(f"{span(result.interval(side))}, 19 times in 20")
            others = [
                f"{name} {percent(result.chance(name))}" for name in result.wins if name != side
            ]
            w.note(" · ".join([*others, f"Draws {percent(result.draws / fights)}"]))
            w.heading("Risk of dying")
            for fighter in party[:_MOST_PLAYERS]:
                fate = result.fighters[fighter.name]
                with w.labelled(
                    ui.element().classes("prep-risk").props("role=group"), fighter.name
                ):
                    ui.label(fighter.name).classes("ellipsis")
                    ui.label(f"dies {percent(fate.dead / fights)}").classes("prep-name")
                    w.note(f"out {percent(fate.out / fights)}")
                    w.bar(fate.dead / fights, 0, fate.out / fights)
            if len(party) > _MOST_PLAYERS:
                w.note(f"And {len(party) - _MOST_PLAYERS} more.")
            w.heading(f"Length: {result.mean_rounds:.1f} rounds on average")
            _columns(_lengths(result))
            tactics = "; ".join(sorted({fate.tactics for fate in result.fighters.values()}))
            w.note(f"{fights:,} fights, seed {result.seed}. Tactics: {tactics}.")


def _fought(encounter: Encounter) -> object:
    return encounter.sides, encounter.stated, encounter.distance


def _lengths(result: Simulation) -> list[tuple[str, float]]:
    """The few longest fights share the last column, or they would squeeze all the others."""
    shares: dict[int, float] = {}
    for rounds, count in result.rounds.items():
        at = max(shares) if sum(shares.values()) > 1 - _TAIL else rounds
        shares[at] = shares.get(at, 0) + count / result.fights
    *others, (last, share) = binned(shares, _MOST_COLUMNS)
    longer = max(result.rounds) > max(shares)
    return [*others, (f"{last.partition('-')[0]}+" if longer else last, share)]


def _columns(shares: list[tuple[str, float]]) -> None:
    tallest = max(share for _, share in shares)
    words = ", ".join(f"{percent(share)} end in round {rounds}" for rounds, share in shares)
    with w.labelled(ui.element().classes("prep-columns").props("role=img"), words):
        for rounds, share in shares:
            with ui.element():
                w.note(f"{share:.0%}" if share >= 0.005 else "")
                ui.element().classes("prep-solid").style(f"height: {44 * share / tallest:.1f}px")
                ui.label(rounds)
