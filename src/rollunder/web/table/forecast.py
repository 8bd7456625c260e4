"""Target numbers, odds and chances of winning for one page. Drawing never waits for them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rollunder.analysis.odds import BRISK, Budget, Odds
from rollunder.core.errors import Refusal
from rollunder.core.throws import Need
from rollunder.fight.fight import Fight
from rollunder.fight.performer import Proposal
from rollunder.fight.what_if.look_ahead import first_attack
from rollunder.web.server import jobs
from rollunder.web.server.pools import Lane, Pools

_SETTLE_SECONDS = 0.4  # a run of quick commands starts no simulation


@dataclass(frozen=True)
class Aim:
    """The roll that a command begins with, if any, or the rules' reason against it."""

    need: Need | None = None
    objection: str = ""


async def ask_odds(
    pools: Pools, packed: bytes, line: str, seat: Collection[int] | None, budget: Budget
) -> Odds | str:
    """A string says why there are none."""
    lane: Lane = "referee" if seat is None else "seats"
    return await pools.call(lane, jobs.odds, packed, line, seat, budget)


class Forecast:
    """For the fight as it stands. `arrived` is called whenever there is more to show."""

    def __init__(
        self, fight: Fight, seat: Collection[int] | None, pools: Pools, arrived: Callable[[], None]
    ) -> None:
        self._fight, self._seat, self._pools, self._arrived = fight, seat, pools, arrived
        self._aims: dict[str, Aim] = {}
        self._odds: dict[str, Odds | None] = {}
        self._wanted: list[str] = []
        self._odds_task: asyncio.Task[None] | None = None
        self._wins_task: asyncio.Task[None] | None = None
        self.wins: tuple[dict[str, int], int] | None = None
        self.wins_are_fresh = False

    @cached_property
    def _packed(self) -> bytes:
        return jobs.pack(self._fight, self._seat)

    def aim(self, proposal: Proposal) -> Aim:
        line = self._fight.line(proposal)
        if line not in self._aims:
            try:
                self._aims[line] = Aim(first_attack(self._fight, proposal, self._seat))
            except Refusal as refusal:
                self._aims[line] = Aim(objection=refusal.cause)
        return self._aims[line]

    def begin_picture(self) -> None:
        """Odds that the next picture does not ask for are no longer worked out."""
        self._wanted = []

    def odds(self, proposal: Proposal) -> Odds | None:
        """None until they are ready, or if the rules refuse the command."""
        line = self._fight.line(proposal)  # another process works them out, and is sent text
        if line not in self._odds:
            self._wanted.append(line)
            if self._odds_task is None or self._odds_task.done():
                self._odds_task = asyncio.create_task(self._work_out_odds())
        return self._odds.get(line)

    def refuses(self, proposal: Proposal) -> bool:
        line = self._fight.line(proposal)
        return line in self._odds and self._odds[line] is None

    async def _work_out_odds(self) -> None:
        await asyncio.sleep(0.02)  # the picture goes out first
        while line := next((line for line in self._wanted if line not in self._odds), ""):
            found = None
            with suppress(Refusal):
                found = await ask_odds(self._pools, self._packed, line, self._seat, BRISK)
            self._odds[line] = found if isinstance(found, Odds) else None
            self._arrived()

    def simulate(self, earlier: Forecast | None) -> None:
        """The earlier chances stay on show, marked as such, so that the bar does not flicker."""
        self.wins = earlier.wins if earlier else None
        self._wins_task = asyncio.create_task(self._work_out_wins())

    async def _work_out_wins(self) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        with suppress(Refusal):
            self.wins = await self._pools.call("long", jobs.wins, self._packed)
            self.wins_are_fresh = True
            self._arrived()

    def drop(self) -> None:
        for task in (self._odds_task, self._wins_task):
            if task is not None:
                task.cancel()
