"""Work that the referee asks for and waits for: it shows how far it has got, and can be stopped."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Executor

from rollunder.analysis.aims import Aim
from rollunder.analysis.simulate import simulate
from rollunder.core.errors import Refusal
from rollunder.core.names import counted
from rollunder.core.snapshot import Snapshot
from rollunder.web.prepare.page import Page, on
from rollunder.web.prepare.simulator.outcome import SEED, Outcome
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, button, el

_REDRAW_SECONDS = 0.5
_MINUTE = 60


class SlowWork:
    """One thing at a time. Beginning another stops the last."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._task: asyncio.Task[None] | None = None
        self._progress = _Progress("")
        self._refusal = ""

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    def begin(self, what: str, work: Callable[[], Awaitable[None]]) -> None:
        self.stop()
        self._progress = _Progress(what)
        self._task = self._page.start(self._run(work))

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task, self._refusal = None, ""

    def stage(self, what: str) -> _Progress:
        """A new one for each, so that a thread which has been given up cannot disturb it."""
        self._progress = _Progress(what)
        return self._progress

    async def simulate(
        self, what: str, snapshot: Snapshot, fights: int, aims: Sequence[Aim]
    ) -> Outcome:
        progress = self.stage(what)

        def work(executor: Executor, workers: int) -> Outcome:
            result = simulate(snapshot, fights, SEED, executor, workers, progress.tell, aims)
            return Outcome(snapshot, result)

        return await self._page.host.pools.apart(work)

    def draw(self) -> Child:
        if not self.is_running:
            return ui.alert(self._refusal)
        progress = self._progress
        stop = button("Stop", on(self.stop), data_repeats="")
        words = el(".grow", ui.note(progress.words()), ui.bar(progress.share), role="status")
        return el(".line.prep-progress", words, stop)

    async def _run(self, work: Callable[[], Awaitable[None]]) -> None:
        ticker = asyncio.create_task(self._keep_drawing())
        try:
            await work()
        except Refusal as refusal:
            self._refusal = refusal.cause
        finally:
            ticker.cancel()

    async def _keep_drawing(self) -> None:
        while True:
            await asyncio.sleep(_REDRAW_SECONDS)
            self._page.browser.redraw()


class _Progress:
    """Another thread tells it, and the page reads it."""

    def __init__(self, what: str) -> None:
        self.what, self._counts = what, (0, 0)
        self._began = self._last_news = time.monotonic()

    def tell(self, done: int, wanted: int) -> None:
        if done != self._counts[0]:
            self._last_news = time.monotonic()
        self._counts = done, wanted

    @property
    def share(self) -> float:
        done, wanted = self._counts
        return done / max(wanted, 1)

    def words(self) -> str:
        done, wanted = self._counts
        if not wanted:
            return f"{self.what}…"
        left = (self._last_news - self._began) * (wanted - done) / done if done else 0
        wait = f", about {counted(round(left / _MINUTE), 'minute')} to go" if left > _MINUTE else ""
        return f"{self.what}: {done:,} of {wanted:,} fights{wait}"
