"""Tells what each command did. It is called only once the command is saved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType

from rollunder.cli.grid import Grid, styled
from rollunder.cli.output import console, for_shell, say
from rollunder.commands.words import split
from rollunder.core.voice import Voice
from rollunder.fight.fight import Fight
from rollunder.fight.view import log, pending_view
from rollunder.fight.what_if.corrections import recent_attempts

_STYLES = {"decided": "bold green", "waived": "italic", "note": "italic"}


class Screen:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._out = console()
        self._told: list[str] = []  # of an action that waits for a die
        self._catch_up()

    def show(self, shown: RenderableType) -> None:
        self._out.print(shown)

    def remark(self, text: str, style: str = "dim") -> None:
        self.show(Grid([[styled(text, style)]]))

    def echo(self, line: str) -> None:
        """A script's line, and what came of it."""
        if split(line):
            self.remark(f"> {line.strip()}")
            self.tell_news()

    def tell(self, entries: Iterable[dict[str, Any]]) -> None:
        rows = [[styled(entry["text"], _STYLES.get(entry["kind"], ""))] for entry in entries]
        if rows:
            self.show(Grid(rows, indent=2))

    def tell_news(self) -> None:
        """All that has happened since the last call."""
        fight, history = self._fight, self._fight.history
        if history.revision == self._revision:
            return
        after = min(self._head, history.head)
        changed = [step for step, was in self._recent.items() if history.attempt(step) != was]
        if changed:
            after, self._told = min(after, changed[0] - 1), []
            self.remark(f"Corrected: {self._recent[changed[0]].text}", "yellow")
        elif history.head < self._head and fight.pending is not None:
            self._told = []
            self.remark(f"Corrected: {fight.pending.text}", "yellow")
        elif history.head < self._head and (undone := history.attempt(self._head)):
            self.remark(f"Undone: {undone.text}", "yellow")
        elif self._pending and fight.pending is None and self._settled_step() == self._settled:
            self.remark(f"Cancelled: {self._pending.text}", "yellow")
        self._tell_from(after)
        self._catch_up()

    def tell_pending(self) -> None:
        """What has happened so far in the action that waits."""
        self._tell_from(self._fight.history.head)

    def say_where_saved(self) -> None:
        if self._fight.path is not None:
            typed = " --typed" if self._fight.manner.typed else ""
            say(f"\nSaved. Go on with: rollunder play {for_shell(str(self._fight.path))}{typed}")

    def _tell_from(self, after: int) -> None:
        """The log since that step, without the lines already shown while an action waited."""
        fight, voice = self._fight, Voice(self._fight.state)
        finished = log(fight, (event for _, event in fight.events(after)), voice)
        waiting = (pending_view(fight, voice) or {}).get("log", [])
        entries = finished + waiting
        known = 0
        for entry, text in zip(entries, self._told, strict=False):
            if entry["text"] != text:
                break
            known += 1
        self.tell(entries[known:])
        self._told = [entry["text"] for entry in waiting]

    def _settled_step(self) -> object:
        """Neither a pending action nor cancelling it changes this, but finishing it does."""
        history = self._fight.history
        return history.settled_head, history.attempt(history.settled_head)

    def _catch_up(self) -> None:
        history = self._fight.history
        self._revision, self._head, self._pending = history.revision, history.head, history.pending
        self._settled = self._settled_step()
        steps = (after + 1 for after in recent_attempts(self._fight) if after < history.head)
        self._recent = {step: was for step in steps if (was := history.attempt(step))}
