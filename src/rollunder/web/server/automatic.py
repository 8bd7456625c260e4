"""Paces automatic play on the event loop, so that everyone else is served between its steps.

Cunning fighters think in a worker, while the command that needs the decision is deferred.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from rollunder.core.errors import Illegal, Refusal
from rollunder.fight.dice.attempt import TACTICS_TURN
from rollunder.fight.fight import Deferred, Fight
from rollunder.fight.sender import moment_of
from rollunder.fight.thinking_ahead import solve
from rollunder.fight.thoughts import Decisions
from rollunder.web.server.pools import Pools

_AT_ONCE_SECONDS = 0.15  # enough for an ordinary run of turns to show with the command before it
_STRETCH_SECONDS = 0.1  # after that, it plays for this long between rests
_REST_SHARE = 0.25  # of a stretch as it turned out, since one step of a huge fight may be longer
_TURNS_IN_A_STEP = 200  # an ordinary 'auto fight' is still one step, and so one Undo


class Pacer:
    """For one fight. `changed` is called after each stretch of play in the background."""

    def __init__(self, fight: Fight, pools: Pools, changed: Callable[[], None]) -> None:
        self._fight, self._pools, self._changed = fight, pools, changed
        self._task: asyncio.Task[None] | None = None
        self._thinking: tuple[Deferred, asyncio.Task[Decisions]] | None = None
        self._revision = 0  # as the last command or step left it
        self._moments: set[str] = set()  # the referee's, during this run
        self._cut_short = (
            0,
            "",
        )  # the revision at which a command of many turns was, and its words
        self._fault = (0, "")  # likewise for a step that was refused
        fight.thoughts.by_workers = True
        fight.after_command = self._after_command
        fight.automatic.turns_in_a_step = _TURNS_IN_A_STEP

    @property
    def playing(self) -> bool:
        """Undo and Redo end a run, as they move the fight and are not commands that it follows."""
        following = self._task is not None and self._revision == self._fight.history.revision
        return following and self._has_more()

    @property
    def thinker(self) -> str:
        """The cunning fighter for whom the run waits, if any. It may be hidden."""
        deferred = self._fight.deferred
        return deferred.puzzle.thinker if deferred and self.playing else ""

    def _has_more(self) -> bool:
        return self._fight.deferred is not None or self._fight.tactics_due()

    @property
    def fault(self) -> str:
        """Why the tactics could not go on, until the fight next changes."""
        return self._while_unchanged(self._fault)

    @property
    def cut_short(self) -> str:
        """The command that takes up what has just been stopped, such as an 'auto fight'."""
        return self._while_unchanged(self._cut_short)

    def _while_unchanged(self, noted: tuple[int, str]) -> str:
        revision, words = noted
        return words if revision == self._fight.history.revision else ""

    def has_shown(self, moment: str) -> bool:
        """Whether the referee saw it in this run, where no screen can keep up with the fight."""
        return moment in self._moments

    async def wait(self, seconds: float) -> None:
        """Until the run is over, or for that long."""
        if self._task is not None:
            await asyncio.wait([self._task], timeout=seconds)

    def notice_undo(self) -> None:
        """To be called after anything that may have changed the fight."""
        if not self.playing:
            self.end_run()

    def end_run(self) -> None:
        if self._task is not None:
            self._task.cancel()
        if self._thinking is not None:
            self._thinking[1].cancel()
        self._task = self._thinking = None
        self._moments.clear()
        self._fight.drop_deferred()
        self._fight.automatic.end_run()

    def _after_command(self, fight: Fight) -> None:
        if self._task is None or self._thinking is not None:
            self._play_for(_AT_ONCE_SECONDS)
        self._revision, self._fault = fight.history.revision, (0, "")
        dropped = self._drop_stale_thought()
        if not self._has_more():
            self._cut_short = (self._revision, fight.automatic.unfinished or dropped)
            self.end_run()
        elif self._task is None:
            self._task = asyncio.get_running_loop().create_task(self._play_on())

    def _drop_stale_thought(self) -> str:
        """Gives the command that had waited for it, if that is worth offering again."""
        if self._thinking is None:
            return ""
        (waiting, job), now = self._thinking, self._fight.deferred
        if now is not None and now.puzzle.mark == waiting.puzzle.mark:
            return ""
        job.cancel()
        attempt = waiting.attempt
        return "" if attempt.throws or attempt.text == TACTICS_TURN else attempt.text

    def _play_for(self, seconds: float) -> None:
        fight, until = self._fight, time.monotonic() + seconds
        while fight.tactics_due() and not fight.deferred and time.monotonic() < until:
            fight.play_tactics_turn()
            self._revision = fight.history.revision

    async def _think(self, deferred: Deferred) -> None:
        fight = self._fight
        job = asyncio.create_task(self._pools.search("thoughts", solve, deferred.puzzle))
        self._thinking = deferred, job
        await asyncio.wait([job])
        self._thinking = None
        if job.cancelled():
            return
        try:
            fight.thoughts.learn(job.result())
        except Refusal as refusal:
            self._cut_short = (fight.history.revision, deferred.attempt.text)
            raise Illegal(f"{deferred.puzzle.thinker} could not decide. {refusal.cause}") from None
        fight.run_deferred()
        self._revision = fight.history.revision

    async def _play_on(self) -> None:
        rest = _STRETCH_SECONDS * _REST_SHARE
        try:
            while self.playing:
                self._changed()
                if (deferred := self._fight.deferred) is not None:
                    self._moments.add(moment_of(self._fight.history, None))
                    await self._think(deferred)
                    self._changed()
                await asyncio.sleep(rest)
                if self.playing:
                    self._moments.add(moment_of(self._fight.history, None))
                    began = time.monotonic()
                    self._play_for(_STRETCH_SECONDS)
                    rest = (time.monotonic() - began) * _REST_SHARE
        except Refusal as refusal:
            self._fault = (self._fight.history.revision, refusal.cause)
        finally:
            if self._task is asyncio.current_task():
                self._task = None
                self.end_run()
                self._changed()
