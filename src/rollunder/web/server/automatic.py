"""Paces automatic play on the event loop, so that everyone else is served between its steps."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from rollunder.core.errors import Refusal
from rollunder.fight.fight import Fight
from rollunder.fight.sender import moment_of

_AT_ONCE_SECONDS = 0.15  # enough for an ordinary run of turns to show with the command before it
_STRETCH_SECONDS = 0.1  # after that, it plays for this long between rests
_REST_SHARE = 0.25  # of a stretch as it turned out, since one step of a huge fight may be longer
_TURNS_IN_A_STEP = 200  # an ordinary 'auto fight' is still one step, and so one Undo


class Pacer:
    """For one fight. `changed` is called after each stretch of play in the background."""

    def __init__(self, fight: Fight, changed: Callable[[], None]) -> None:
        self._fight, self._changed = fight, changed
        self._task: asyncio.Task[None] | None = None
        self._revision = 0  # as the last command or step left it
        self._moments: set[str] = set()  # the referee's, during this run
        self._cut_short = (0, "")  # the revision at which a long 'auto fight' was, and its words
        self._fault = (0, "")  # likewise for a step that was refused
        fight.after_command = self._after_command
        fight.automatic.turns_in_a_step = _TURNS_IN_A_STEP

    @property
    def playing(self) -> bool:
        """Undo and Redo end a run, as they move the fight and are not commands that it follows."""
        fight = self._fight
        following = self._task is not None and self._revision == fight.history.revision
        return following and fight.tactics_due()

    @property
    def fault(self) -> str:
        """Why the tactics could not go on, until the fight next changes."""
        return self._while_unchanged(self._fault)

    @property
    def cut_short(self) -> str:
        """The command that takes up an 'auto fight' that has just been stopped."""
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
        self._task = None
        self._moments.clear()
        self._fight.automatic.end_run()

    def _after_command(self, fight: Fight) -> None:
        if self._task is None:
            self._play_for(_AT_ONCE_SECONDS)
        self._revision = fight.history.revision
        if not fight.tactics_due():
            self._cut_short = (self._revision, fight.automatic.unfinished)
            self.end_run()
        elif self._task is None:
            self._task = asyncio.get_running_loop().create_task(self._play_on())

    def _play_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self._fight.tactics_due() and time.monotonic() < until:
            self._fight.play_tactics_turn()
            self._revision = self._fight.history.revision

    async def _play_on(self) -> None:
        rest = _STRETCH_SECONDS * _REST_SHARE
        try:
            while self.playing:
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
