"""What `simulate` does with its options: a summary, a report, or one fight's replay."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from rollunder.analysis.opening import opening_of
from rollunder.analysis.report import report
from rollunder.analysis.simulate import MOST_FIGHTS, Simulation, any_seed, simulate
from rollunder.cli import analysis_drawing as drawing
from rollunder.cli.output import print_json, say
from rollunder.core.errors import Illegal, Malformed, located
from rollunder.core.names import matching, suggestion
from rollunder.core.snapshot import Snapshot
from rollunder.fight.fight import Fight
from rollunder.fight.view import view
from rollunder.formats.text import write_file

_DRAW = "draw"


@dataclass(frozen=True)
class Request:
    fights: int
    seed: int | None
    workers: int | None
    report: Path | None
    replay: str | None
    save: Path | None
    force: bool
    as_json: bool

    def check(self) -> None:
        """Before the work, so that none of it is wasted."""
        if self.save and self.replay is None:
            raise Malformed("--save keeps a replayed fight, so it needs --replay.")
        for path in filter(None, (self.report, self.save)):
            if path.exists() and not self.force:
                raise Illegal("It exists already. --force replaces it.").at(str(path))
            if not path.parent.is_dir():
                raise Illegal("Its folder does not exist.").at(str(path))


def run(request: Request, snapshot: Snapshot, title: str, file: str) -> None:
    request.check()
    with located(file):
        opening, seed = opening_of(snapshot), any_seed(request.seed)
    which = None if request.replay is None else _read_replay(request.replay, opening)
    if isinstance(which, int) and not request.report:
        _replay(request, opening, seed, which)
        return
    with drawing.progress_bar() as show:
        result = simulate(snapshot, request.fights, seed, workers=request.workers, progress=show)
    if request.report:
        write_file(request.report, report(result, title), overwrite=request.force)
    if which is not None:
        _replay(request, opening, seed, which if isinstance(which, int) else _first(result, *which))
    elif request.as_json:
        print_json(result.as_json())
    else:
        drawing.show_simulation(result, title)
    if request.report and not request.as_json:
        say(f"The report is in {request.report}.")


def _read_replay(text: str, opening: Snapshot) -> int | tuple[str, str]:
    """A fight's number, or a side and what befalls it."""
    if text.isascii() and text.isdigit():
        if len(text) > len(str(MOST_FIGHTS)) or not 1 <= int(text) <= MOST_FIGHTS:
            raise Malformed(f"--replay: fights are numbered from 1 to {MOST_FIGHTS:,}.")
        return int(text)
    outcomes = {_DRAW: ("", _DRAW)} | {
        f"{side} {fate}": (side, fate)
        for side in opening.restore().sides
        for fate in ("wins", "loses")
    }
    if phrase := matching(text, outcomes):
        return outcomes[phrase]
    hint = suggestion(text, outcomes)
    raise Malformed(f"--replay takes a fight's number, 'SIDE wins', 'SIDE loses' or 'draw'.{hint}")


def _first(result: Simulation, side: str, fate: str) -> int:
    firsts = result.first_win if fate == "wins" else result.first_loss
    number = result.first_draw if fate == _DRAW else firsts[side]
    if number is None:
        outcome = "is a draw" if fate == _DRAW else f"is one that {side} {fate}"
        raise Illegal(f"None of the {result.fights:,} fights with seed {result.seed} {outcome}.")
    return number


def _replay(request: Request, opening: Snapshot, seed: int, number: int) -> None:
    with closing(Fight.replay(opening, seed, number)) as fight:
        if request.save:
            fight.save_as(request.save, overwrite=request.force)
        seen = view(fight)
    if request.as_json:
        print_json({"seed": seed, "fight": number, **seen})
        return
    drawing.show_replay(seen, f"Fight {number:,} with seed {seed}")
    if request.save:
        say(f"The fight is saved in {request.save}.")
