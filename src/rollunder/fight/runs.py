"""A run of encounters that begins with a fight, and one numbered run played again with its log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rollunder.core.snapshot import Snapshot
from rollunder.core.state import Event
from rollunder.core.voice import Voice
from rollunder.encounters.runs.plan import Stage, stages_of
from rollunder.encounters.runs.playing import Course, seed_for
from rollunder.fight.fight import Fight
from rollunder.fight.narration import narrate
from rollunder.fight.opening import File, open_later_encounters


@dataclass(frozen=True)
class Replayed:
    title: str
    rest_before: list[str]  # its log
    fight: Fight  # for the caller to close


def open_run(first: Fight, later: Sequence[File], rests: Sequence[str]) -> list[Stage]:
    stage = Stage(first.title, first.snapshot())
    return stages_of(stage, first.party(), open_later_encounters(later), rests)


def replay_run(stages: Sequence[Stage], seed: int, number: int) -> Iterator[Replayed]:
    """Each fight that the party gets to."""
    course = Course(stages)
    rest: list[Event] = []
    voice = Voice(course.fresh[0])
    for leg in course.legs(seed, number):
        stage = stages[leg.stage]
        lines = [line for event in rest if (line := narrate(course.game, event, voice))]
        opening = Snapshot.of(course.game, stage.snapshot.setup, leg.opening)
        yield Replayed(stage.title, lines, Fight.replay(opening, seed_for(seed, leg.stage), number))
        rest, voice = leg.end.keep_log(), Voice(leg.end)
