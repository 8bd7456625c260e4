"""The simulator's panel. Its first figure comes by itself, and slower ones when asked for."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rollunder.analysis.aims import Aim
from rollunder.analysis.styles import (
    CUNNING_FIGHTS,
    RANGE,
    is_anyone_cunning,
    with_party_style,
    without_cunning,
)
from rollunder.core.errors import Refusal
from rollunder.core.snapshot import Snapshot
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.maps.map import Map
from rollunder.web.prepare.draft_page import DraftPage
from rollunder.web.prepare.page import on
from rollunder.web.prepare.simulator import figures
from rollunder.web.prepare.simulator.balancing import Balancing
from rollunder.web.prepare.simulator.outcome import SEED, Outcome, aims_on_offer, capitalized
from rollunder.web.prepare.simulator.slow_work import SlowWork
from rollunder.web.prepare.simulator.watching import Watching
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el

_PAUSE = 0.35  # seconds without a change before any fight is played
_FIRST_FIGHTS = 100
_MOST_FIGHTS = 10_000
_SECONDS = 4  # of fighting for the closer look, so a large roster gets fewer fights
_CUNNING_STAGES = (CUNNING_FIGHTS // 10, CUNNING_FIGHTS)  # the first is kept if it is stopped
_WORKING = "Working…"
_AS_SENSIBLE = "Cunning fighters are played as sensible ones here, to be quick."


class Simulator:
    def __init__(self, page: DraftPage) -> None:
        self._page, self._slow = page, SlowWork(page)
        self._task: asyncio.Task[None] | None = None
        self._encounter: Encounter | None = None
        self._status = self._why_not = ""
        self._wanted = ""  # the words of the aim that was picked
        self._aims: list[Aim] = []  # on the menu
        self._counted: list[Aim] = []
        self._fights = _FIRST_FIGHTS  # as many as there is time for, if nobody is cunning
        self._quick: Outcome | None = None  # with nobody cunning
        self._cunning: Snapshot | None = None  # the encounter as it is, if anyone in it is cunning
        self._real: Outcome | None = None  # of that
        self._range: dict[str, Outcome] = {}  # by the party's style
        self._balancing: Balancing | None = None

    def draw(self) -> Node:
        status = el("p.note", self._status, role="status")
        heading = el(".line", el("h2.heading.grow", "Simulator"), status)
        busy = "true" if self._status == _WORKING else "false"
        shown = self._real or self._quick
        body = el(".stack", *(self._body(shown) if shown else [ui.note(self._why_not)]))
        return ui.panel("Simulator", heading, body, look="prep-aside", aria_busy=busy)

    def _body(self, shown: Outcome) -> Iterator[Child]:
        """While a change is worked out, the figures from before it stay, but lead nowhere."""
        options = {aim.words: capitalized(aim.words) for aim in self._aims}
        yield ui.choice("Aim", options, self._aim.words, act=on(self._pick))
        aim = self._aim if self._aim.words in shown.result.aims else None
        yield figures.headline(shown, aim) if aim else None
        if aim is None or self._status == _WORKING:
            yield from [None] * 4
        else:
            yield self._caveat()
            yield figures.style_range(self._range, aim)
            yield self._slow.draw()
            yield self._buttons(shown)
        yield el(".stack", *figures.details(shown))

    def _caveat(self) -> Child:
        played = self._real.result.fights if self._real else 0
        if self._cunning is None or played == _CUNNING_STAGES[-1]:
            return None
        begin = on(self._slow.begin, "Cunning fights", partial(self._play_for_real, self._cunning))
        real = ui.link_button("Play them as cunning (slow)", begin)
        words = f"These figures are from only {played} cunning fights." if played else _AS_SENSIBLE
        return el(".caution", el("p", words), None if self._slow.is_running else real)

    def _buttons(self, shown: Outcome) -> Node:
        watch = on(lambda: Watching(self._page, shown, self._aim).open())
        play_range = on(self._slow.begin, "The range", partial(self._play_the_range, shown))
        return el(
            ".wrap",
            button("Balance…", on(self._balance)),
            button("On the map…" if shown.result.falls else "Watch a fight…", watch),
            button("If the party is cunning (slow)", play_range),
        )

    # Following the draft

    def follow(self, encounter: Encounter) -> None:
        if sum(map(bool, encounter.sides.values())) < 2:
            self.explain("With fighters on two sides, the party's chance shows here.")
        elif self._encounter is None or _fought(encounter) != _fought(self._encounter):
            self._begin(encounter)

    def explain(self, why_not: str) -> None:
        self._stop()
        self._quick, self._why_not = None, why_not

    def _begin(self, encounter: Encounter) -> None:
        self._stop()
        self._encounter, self._status, self._why_not = encounter, _WORKING, ""
        self._task = self._page.start(self._run(encounter))

    def _stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._slow.stop()
        self._task = self._encounter = self._real = self._balancing = None
        self._status, self._range = "", {}

    @property
    def _aim(self) -> Aim:
        """Winning, if the one that was picked is about someone who is gone."""
        return next((aim for aim in self._aims if aim.words == self._wanted), self._aims[0])

    def _pick(self, words: str) -> None:
        self._wanted = words
        if self._encounter is not None and self._aim not in self._counted:
            self._begin(self._encounter)

    async def _run(self, encounter: Encounter) -> None:
        """A rough figure soon, then a closer one."""
        await asyncio.sleep(_PAUSE)
        simulate = self._page.host.pools.simulate
        try:
            stated = encounter.snapshot()
            snapshot = without_cunning(stated)
            self._cunning = stated if is_anyone_cunning(stated) else None
            usual, others = aims_on_offer(encounter.new_state())
            self._aims = usual + others
            self._counted = list(dict.fromkeys([*usual, self._aim]))
            result = await simulate(snapshot, _FIRST_FIGHTS, SEED, self._counted)
            affordable = int(_SECONDS / max(result.seconds, 1e-3)) * _FIRST_FIGHTS
            self._fights = max(_FIRST_FIGHTS, min(affordable, _MOST_FIGHTS))
            if self._fights > _FIRST_FIGHTS:
                self._quick, self._status = Outcome(snapshot, result), "Refining…"
                self._page.browser.redraw()
                result = await simulate(snapshot, self._fights, SEED, self._counted)
            self._quick = Outcome(snapshot, result)
        except Refusal as refusal:
            self._quick, self._why_not = None, refusal.cause
        self._status = ""

    # What is asked for

    async def _play_for_real(self, snapshot: Snapshot) -> None:
        def take(outcome: Outcome) -> None:
            self._real, self._range = outcome, {}

        await self._play("Cunning fights", snapshot, take)

    async def _play_the_range(self, shown: Outcome) -> None:
        self._range = {}
        for style in RANGE:
            snapshot = with_party_style(shown.snapshot, style)
            take = partial(self._range.__setitem__, style)
            await self._play(f"A {style} party", snapshot, take)

    async def _play(self, what: str, snapshot: Snapshot, take: Callable[[Outcome], None]) -> None:
        for fights in _CUNNING_STAGES if is_anyone_cunning(snapshot) else [self._fights]:
            take(await self._slow.simulate(what, snapshot, fights, self._counted))

    def _balance(self) -> None:
        if self._encounter is not None and self._quick is not None:
            self._balancing = self._balancing or Balancing(self._page, self._encounter, self._aims)
            self._balancing.open(self._aim, self._quick)


def _fought(encounter: Encounter) -> object:
    """All that bears on the outcome."""
    return replace(encounter, title="", description="", map=Map(encounter.map.plan))
