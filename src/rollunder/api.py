"""The library: load a fight, act in the command language, and read what the command line prints."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, Self

from rollunder.analysis.aims import party_side, read_aim
from rollunder.analysis.odds import odds_of
from rollunder.analysis.simulate import USUAL_FIGHTS, simulate
from rollunder.core.errors import Ambiguous, Illegal, Malformed, Refusal
from rollunder.encounters.runs.counting import USUAL_RUNS, read_run_aim, simulate_run
from rollunder.fight.dice.source import Manner
from rollunder.fight.fight import Fight as RunningFight
from rollunder.fight.opening import open_fight
from rollunder.fight.runs import open_run
from rollunder.fight.view import view

__all__ = ["Ambiguous", "Fight", "Illegal", "Malformed", "Refusal", "load"]


def load(file: str | os.PathLike[str], *, seed: int | None = None, typed: bool = False) -> Fight:
    """Open an encounter, a bundled example or a saved fight.

    `seed` fixes an encounter's automatic dice. With `typed`, every die must be queued.
    """
    running = open_fight(file, seed=seed)
    running.manner = Manner(typed=typed, asking=False)
    return Fight(running)


def _several(given: Any) -> list[Any]:
    """One by itself will do for a list, and is not taken letter by letter."""
    return [given] if isinstance(given, str | os.PathLike) else list(given)


class Fight:
    """Made by `load`. Whatever raises a `Refusal` has changed nothing."""

    def __init__(self, _running: RunningFight) -> None:
        self._running = _running

    def act(self, command: str) -> list[str]:
        """Carry out one command, and return the lines that it adds to the log."""
        before = self._running.history.head
        self._running.act(command)
        return [event["text"] for event in view(self._running, log_after=before)["log"]]

    def state(self) -> dict[str, Any]:
        """What `rollunder play --json` prints."""
        return view(self._running)

    def odds(self, command: str) -> dict[str, Any]:
        """What `rollunder odds --json` prints."""
        return odds_of(self._running.game, *self._running.read(command)).as_json()

    def simulate(
        self,
        fights: int = USUAL_FIGHTS,
        *,
        seed: int | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
        aims: Sequence[str] = (),
    ) -> dict[str, Any]:
        """What `rollunder simulate --json` prints. By default it runs in this process."""
        if workers is None and executor is None:
            workers = 1
        state = self._running.state
        read = [read_aim(text, state, party_side(state)) for text in _several(aims)]
        snapshot = self._running.snapshot()
        return simulate(snapshot, fights, seed, executor, workers, aims=read).as_json()

    def simulate_run(
        self,
        later: Sequence[str | os.PathLike[str]],
        runs: int = USUAL_RUNS,
        *,
        rest: Sequence[str] = (),
        seed: int | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
        aims: Sequence[str] = (),
    ) -> dict[str, Any]:
        """As `simulate`, with the party carried on through the `later` encounters."""
        if workers is None and executor is None:
            workers = 1
        stages = open_run(self._running, _several(later), _several(rest))
        read = [read_run_aim(text, stages) for text in _several(aims)]
        return simulate_run(stages, runs, seed, executor, workers, aims=read).as_json()

    def save(self, file: str | os.PathLike[str]) -> None:
        """Keep the fight, and every later command, in a file that does not exist yet."""
        self._running.save_as(Path(file))

    def close(self) -> None:
        """Let other programs open the saved fight."""
        self._running.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
