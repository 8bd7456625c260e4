"""The dialog that searches a count or a figure for a wanted chance, and applies the answer."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass

from rollunder.analysis.aims import Aim
from rollunder.analysis.balance import USUAL_FIGHTS, Balance, balance
from rollunder.analysis.chances import percent, span
from rollunder.analysis.styles import without_cunning
from rollunder.core.errors import Illegal
from rollunder.core.snapshot import Snapshot
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.knobs import Knob
from rollunder.web.prepare.draft_page import DraftPage
from rollunder.web.prepare.page import on
from rollunder.web.prepare.simulator import variables
from rollunder.web.prepare.simulator.curve import curve
from rollunder.web.prepare.simulator.outcome import SEED, Outcome, capitalized
from rollunder.web.prepare.simulator.slow_work import SlowWork
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el

_CHANCES = {str(n): f"{n}%" for n in (5, 10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90, 95, 99)}
_SECONDS = 2  # of fighting for each value tried
_FEWEST_FIGHTS = 200
_ABOUT = "Finds the number that gives the party the chance you want. Nothing changes until you say."


@dataclass(frozen=True)
class _Answer:
    knob: Knob
    found: Balance


class Balancing:
    """For one state of the encounter. It keeps its choices and its answer while that lasts."""

    def __init__(self, page: DraftPage, encounter: Encounter, aims: list[Aim]) -> None:
        self._page, self._encounter, self._slow = page, encounter, SlowWork(page)
        self._aims = {aim.words: aim for aim in aims}
        self._subjects = variables.subjects(encounter)
        self._picked = {"who": next(iter(self._subjects)), "what": "", "aim": "", "chance": "75"}
        self._side, self._fights = "", _FEWEST_FIGHTS
        self._answer: _Answer | None = None

    def open(self, aim: Aim, quick: Outcome) -> None:
        pace = quick.result.fights / max(quick.result.seconds, 1e-3)
        self._fights = max(_FEWEST_FIGHTS, min(int(round(_SECONDS * pace, -2)), USUAL_FIGHTS))
        self._side = quick.side
        if self._picked["aim"] != aim.words:
            self._pick("aim", aim.words)
        self._page.open(self._draw)

    def _draw(self) -> Node:
        knobs = self._knobs()
        aims = {words: capitalized(words) for words in self._aims}
        boxes = el(
            ".boxes.prep-balance",
            self._menu("Vary", "who", {key: one.label for key, one in self._subjects.items()}),
            self._menu("Its figure", "what", {label: label for label in knobs}),
            self._menu("Aim", "aim", aims),
            self._menu("Wanted chance", "chance", _CHANCES),
        )
        look = "" if self._answer else "primary"
        search = on(self._slow.begin, "Getting ready", self._search)
        foot = [button("Search", search, look, disabled=self._slow.is_running or not knobs)]
        if answer := self._answer:
            apply = on(self._apply, answer)
            foot.append(button(f"Make it {answer.found.best.value}", apply, "primary"))
        findings = el(".stack", *self._findings(answer)) if answer else None
        body = ui.note(_ABOUT), boxes, self._slow.draw(), findings
        return ui.dialog("Balance", on(self._close), *body, foot=foot, look="medium")

    def _findings(self, answer: _Answer) -> Iterator[Child]:
        found, best = answer.found, answer.found.best
        yield el(
            "p",
            el("b", f"{answer.knob.label}: {best.value}"),
            f" gives a {percent(best.chance)} chance that {found.aim}"
            f" ({span(best.interval)}, 19 times in 20).",
        )
        if not found.reached:
            tried = f"from {found.curve[0].value} to {found.curve[-1].value}"
            yield el(
                "p.caution", f"No value {tried} gives {found.wanted:.0%}. This is the nearest."
            )
        yield curve(found, answer.knob.label)
        notes = [f"{best.fights:,} fights for each value.", found.aims_note, found.scope]
        if variables.has_cunning(self._encounter):
            notes.append("Cunning fighters were played as sensible ones.")
        yield ui.note(" ".join(filter(None, notes)))

    def _menu(self, label: str, key: str, options: dict[str, str]) -> Node:
        if self._picked[key] not in options:
            self._picked[key] = next(iter(options), "")

        def pick(value: str) -> None:
            if value in options:
                self._pick(key, value)

        return ui.choice(label, options, self._picked[key], act=on(pick))

    def _pick(self, key: str, value: str) -> None:
        self._slow.stop()
        self._picked[key], self._answer = value, None

    def _knobs(self) -> dict[str, Knob]:
        subject = self._subjects[self._picked["who"]]
        return variables.knobs_of(self._encounter, subject, self._page.draft.game_forms.words)

    async def _search(self) -> None:
        knob, aim = self._knobs()[self._picked["what"]], self._aims[self._picked["aim"]]
        chance, progress = int(self._picked["chance"]) / 100, self._slow.stage("Getting ready")
        self._answer = None

        def build(value: int) -> Snapshot:
            return without_cunning(knob.set_to(value).snapshot())

        def tell(value: int, done: int, wanted: int) -> None:
            progress.what = f"Trying {value}"
            progress.tell(done, wanted)

        def work(executor: Executor, workers: int) -> Balance:
            low, high = variables.bounds(knob)
            return balance(
                build,
                self._side,
                chance,
                low,
                high,
                self._fights,
                SEED,
                workers,
                tell,
                aim,
                executor,
            )

        self._answer = _Answer(knob, await self._page.host.pools.apart(work))

    def _apply(self, answer: _Answer) -> None:
        draft, value = self._page.draft, answer.found.best.value
        if draft.encounter().sides != self._encounter.sides:
            raise Illegal("The encounter has changed since this search. Close it, and try again.")
        with draft.edit(f"balancing {answer.knob.label}"):
            variables.write(draft, answer.knob, value)
        self._close()
        self._page.tell(f"{answer.knob.label} is now {value}. Undo takes that back.")

    def _close(self) -> None:
        self._slow.stop()
        self._page.close()
