"""The dialog that shows simulated fights on the map: where fighters fall, or one turn by turn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rollunder.analysis.aims import Aim
from rollunder.analysis.styles import is_anyone_cunning
from rollunder.fight.frames import Frame
from rollunder.web.prepare.draft_page import DraftPage
from rollunder.web.prepare.page import on
from rollunder.web.prepare.simulator.outcome import SEED, Outcome
from rollunder.web.prepare.simulator.replay_job import replayed
from rollunder.web.prepare.simulator.site import Site
from rollunder.web.prepare.simulator.slow_work import SlowWork
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el, named

_FALLS = "Where they fall"


class Watching:
    def __init__(self, page: DraftPage, outcome: Outcome, aim: Aim) -> None:
        self._page, self._outcome, self._slow = page, outcome, SlowWork(page)
        self._site = Site(outcome, page.draft.map)
        result, side = outcome.result, outcome.side
        firsts = {
            "A win": result.first_win[side],
            "A loss": result.first_loss[side],
            "A draw": result.first_draw,
            "A failed aim": None if outcome.is_victory(aim) else result.first_failure[aim.words],
        }
        self._numbers = {tab: number for tab, number in firsts.items() if number}
        self._tabs = [*([_FALLS] if result.falls else []), *self._numbers]
        self._tab, self._fallen, self._step = "", side, 0
        self._frames: dict[int, list[Frame]] = {}  # by the fight's number

    def open(self) -> None:
        self._page.open(self._draw)
        self._choose(self._tabs[0])

    def _draw(self) -> Node:
        tabs = (
            el(
                "button.tab",
                tab,
                act=on(self._choose, tab),
                role="tab",
                aria_selected="true" if tab == self._tab else "false",
            )
            for tab in self._tabs
        )
        frames = self._frames.get(self._numbers.get(self._tab, 0))
        if self._tab == _FALLS:
            view, aside = self._site.with_falls(self._fallen), el(".stack", *self._falls())
        elif frames:
            view = self._site.at_frame(frames, self._step)
            aside = el(".stack", *self._turn(frames[self._step]))
        else:
            view, aside = self._site.at_start(), el(".stack", self._slow.draw())
        return ui.dialog(
            "Simulated fights",
            on(self._close),
            el(".wrap.tablist", *tabs, role="tablist"),
            el(".prep-watch", view, aside),
            foot=[*self._stepper(frames)] if frames else [],
            look="large",
        )

    def _falls(self) -> Iterator[Child]:
        result, side = self._outcome.result, self._fallen
        assert result.falls is not None
        sides = {name: name for name in result.falls.squares}

        def pick(name: str) -> None:
            self._fallen = name if name in sides else side

        yield ui.choice("Whose", sides, side, act=on(pick))
        fallen = sum(square.count for square in result.falls.squares[side])
        if not fallen:
            yield el("p", f"None of them went down in {result.fights:,} fights.")
            return
        yield el("p", f"There were {fallen:,} falls in {result.fights:,} fights.")
        yield el("p", result.falls.in_words(side))
        yield ui.note(
            "The stronger a square's red, the more lay out or dead there when a fight ended."
            " Tokens show where everyone begins."
        )

    def _turn(self, frame: Frame) -> Iterator[Child]:
        heading = f"Round {frame.round}" if frame.round else "Before the fight"
        yield el("h3.subtitle", f"{heading}: {frame.actor}" if frame.actor else heading)
        lines = frame.lines or ["Nothing comes of it." if self._step else "Step forward to begin."]
        yield el(".prep-turn", *(el("p", line) for line in lines), role="log", key=self._step)
        rows = (
            el(
                ".line",
                el("span.grow", one.name),
                el("span.note", "" if one.status == "up" else one.status),
                el("span", f"{one.health}/{one.full_health}"),
            )
            for one in frame.figures
        )
        yield named(".prep-health", "Health", *rows)
        yield ui.note(f"Fight {self._numbers[self._tab]:,}, seed {SEED}.")

    def _stepper(self, frames: list[Frame]) -> Iterator[Child]:
        last = len(frames) - 1

        def go(step: int) -> None:
            self._step = min(max(step, 0), last)

        def slide(value: str) -> None:
            go(int(value[:9]) if value.isdecimal() else self._step)

        def stepping(label: str, by: int, look: str = "") -> Node:
            stuck = self._step == (last if by > 0 else 0)
            act = on(lambda: go(self._step + by))
            return button(label, act, look, disabled=stuck, data_repeats="")

        slider = {"type": "range", "min": 0, "max": last, "live": True, "act": on(slide)}
        yield el(
            ".line.prep-slider",
            el("input.grow", aria_label="Step", key=self._tab, shown=str(self._step), **slider),
            el("span.note", f"{self._step} of {last}"),
        )
        yield from (stepping("First", -last), stepping("Back", -1))
        yield from (stepping("Next", 1, "primary"), stepping("Last", last))

    def _choose(self, tab: str) -> None:
        self._slow.stop()
        self._tab, self._step = tab, 0
        if (number := self._numbers.get(tab)) and number not in self._frames:
            self._slow.begin("Playing it again", partial(self._replay, number))

    async def _replay(self, number: int) -> None:
        pools, snapshot = self._page.host.pools, self._outcome.snapshot
        job = partial(replayed, snapshot, SEED, number)
        if is_anyone_cunning(snapshot):
            self._frames[number] = await pools.apart(lambda pool, _: pool.submit(job).result())
        else:
            self._frames[number] = await pools.call("long", job)

    def _close(self) -> None:
        self._slow.stop()
        self._page.close()
