"""The encounters of a run, each with the party in its place, and the rests between them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rollunder.core.durations import SECONDS, read_duration
from rollunder.core.errors import Malformed, located
from rollunder.core.names import counted, fold
from rollunder.core.roster import members
from rollunder.core.snapshot import Snapshot
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.party import with_party

USUAL_REST = "10 minutes"
MOST_ENCOUNTERS = 20
_NO_REST = ("none", "no", "0")


@dataclass(frozen=True)
class Rest:
    amount: int = 0  # 0 for none at all, and then there is no time for first aid either
    unit: str = "second"

    @property
    def words(self) -> str:
        return counted(self.amount, self.unit) if self.amount else "none"


@dataclass(frozen=True)
class Stage:
    """One encounter. Its snapshot has the party as fresh as it is when the run begins."""

    title: str
    snapshot: Snapshot
    rest_before: Rest | None = None  # None for the first
    remark: str = ""


def read_rests(texts: Sequence[str], gaps: int) -> list[Rest]:
    """One length for every gap, or one for each. Commas may part them."""
    lengths = [length for text in texts for length in text.split(",")] or [USUAL_REST]
    if len(lengths) not in (1, gaps):
        each = f", or one for each of the {gaps} gaps" if gaps > 1 else ""
        raise Malformed(f"Give one rest{each}, not {len(lengths)}.")
    rests = [_rest(length.strip()) for length in lengths]
    return rests * (gaps // len(rests))


def _rest(text: str) -> Rest:
    if fold(text) in _NO_REST:
        return Rest()
    seconds = read_duration(text)
    whole = [unit for unit, length in SECONDS.items() if seconds % length == 0]
    unit = max(whole, key=lambda unit: (unit[:3] in fold(text), SECONDS[unit]))
    return Rest(seconds // SECONDS[unit], unit)


def stages_of(
    first: Stage, party: Encounter, later: Sequence[Encounter], rests: Sequence[str]
) -> list[Stage]:
    """`party` is that of the first encounter."""
    if not 1 <= len(later) < MOST_ENCOUNTERS:
        raise Malformed(f"A run has from 2 encounters to the limit of {MOST_ENCOUNTERS}.")
    stages = [first]
    for encounter, rest in zip(later, read_rests(rests, len(later)), strict=True):
        with located(encounter.title):
            snapshot = with_party(encounter, party).snapshot()
        stages.append(Stage(encounter.title, snapshot, rest, _remark(encounter, snapshot)))
    titles = [stage.title for stage in stages]
    return [
        replace(stage, title=f"{stage.title} ({at + 1})")
        if titles.count(stage.title) > 1
        else stage
        for at, stage in enumerate(stages)
    ]


def _remark(encounter: Encounter, joined: Snapshot) -> str:
    """An encounter's own heroes stay in it, as foes, unless they are marked as players."""
    state = joined.restore()
    if len(encounter.sides) < 2 or state.sides[members(state)[0].side] in encounter.sides:
        return ""
    return (
        "The party joins as one more side, against all the others."
        " To have it take a side's place, mark that side's fighters 'player: true'."
    )
