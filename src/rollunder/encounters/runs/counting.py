"""Simulates a run of encounters many times, and counts what comes of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any

from rollunder.analysis.aims import DYING, Aim, party_side, read_aim_among
from rollunder.analysis.batch import COMPILED, Terms, is_lost, is_met
from rollunder.analysis.opening import opening_of
from rollunder.analysis.run_result import Arrival, Link, RunResult
from rollunder.analysis.simulate import any_seed, check_count, goals_of
from rollunder.analysis.styles import is_anyone_cunning
from rollunder.analysis.totals import keep_earliest
from rollunder.analysis.workers import Progress, Workers
from rollunder.core.errors import located
from rollunder.core.fighter import DEAD
from rollunder.core.game import AnyGame
from rollunder.core.state import State
from rollunder.encounters.runs.plan import Stage
from rollunder.encounters.runs.playing import Course, Leg

USUAL_RUNS = 1_000  # each is up to two fights for every encounter, counting the fresh party's
_AIMS = "A run meets an aim if it gets to the last encounter, and the aim holds in every one."


@dataclass
class _Totals:
    """Whole numbers only. A key is a word, then a stage, then a member's or an aim's position."""

    fights: int = 0  # runs, which `Workers` knows by this name
    counts: Counter[Any] = field(default_factory=Counter)
    first_run: dict[int, int] = field(default_factory=dict)  # by whether it was won, as 1 or 0
    first_failure: dict[int, int] = field(default_factory=dict)  # by aim

    def add(self, other: _Totals) -> None:
        self.fights += other.fights
        self.counts.update(other.counts)
        keep_earliest(self.first_run, other.first_run)
        keep_earliest(self.first_failure, other.first_failure)


@dataclass(frozen=True)
class _Runs:
    """The `Work` of one simulation."""

    stages: Sequence[Stage]
    terms: list[list[Terms]]  # by stage, then by aim

    @property
    def is_slow(self) -> bool:
        return any(is_anyone_cunning(stage.snapshot) for stage in self.stages)

    def player(self) -> Callable[[int, int, int], _Totals]:
        course = Course(self.stages)

        def play(seed: int, first: int, count: int) -> _Totals:
            totals = _Totals(count)
            for number in range(first, first + count):
                self._count(totals, course, seed, number)
            return totals

        return play

    def _count(self, totals: _Totals, course: Course, seed: int, number: int) -> None:
        counts, last = totals.counts, len(self.stages) - 1
        holding = [True] * len(self.terms[0])
        dead = [one.status == DEAD for one in course.party_in(course.fresh[0], 0)]
        for leg in course.legs(seed, number):
            if leg.stage:
                _count_arrival(counts, course, leg)
                arrived = course.party_in(leg.opening, leg.stage)
                dead = _count_deaths(
                    counts, leg.stage - 1, dead, [f.status == DEAD for f in arrived]
                )
            counts["reached", leg.stage] += 1
            counts["won", leg.stage] += leg.won
            for at, terms in enumerate(self.terms[leg.stage]):
                holding[at] &= is_met(course.game, leg.end, leg.outcome, terms)
                counts["holds", leg.stage, at] += holding[at]
        party = course.party_in(leg.end, leg.stage)
        _count_deaths(counts, leg.stage, dead, [is_lost(course.game, leg.end, f) for f in party])
        totals.first_run.setdefault(int(leg.won), number)
        for at, held in enumerate(holding):
            if not (held and leg.stage == last):
                totals.first_failure.setdefault(at, number)
        for stage in range(1, last + 1):
            counts["fresh", stage] += course.wins_fresh(stage, seed, number)


def _count_deaths(
    counts: Counter[Any], stage: int, before: list[bool], after: list[bool]
) -> list[bool]:
    died = [member for member, is_dead in enumerate(after) if is_dead and not before[member]]
    counts["deadly", stage] += bool(died)
    counts.update(("dies", stage, member) for member in died)
    return after


def _count_arrival(counts: Counter[Any], course: Course, leg: Leg) -> None:
    for member, fighter in enumerate(course.party_in(leg.opening, leg.stage)):
        health, _, rounds = condition_of(course.game, leg.opening, fighter)
        counts["health", leg.stage, member] += health
        counts["standing", leg.stage, member] += fighter.standing()
        for weapon, left in rounds.items():
            counts["rounds", leg.stage, member, weapon] += left
        for kind, left in course.game.glance(leg.opening, fighter).points.items():
            counts["points", leg.stage, member, kind] += left


def condition_of(game: AnyGame, state: State[Any], fighter: Any) -> tuple[int, int, dict[str, int]]:
    """Its health, its full health, and each weapon's rounds: loaded, and spare if counted."""
    glance = game.glance(state, fighter)
    rounds = dict(glance.ammo)
    for weapon in fighter.card.spec.get("weapons", ()):
        if weapon["name"] in rounds:
            rounds[weapon["name"]] += sum(weapon.get("spare", {}).values())
    return 0 if fighter.status == DEAD else max(glance.health, 0), glance.full_health, rounds


def read_run_aim(text: str, stages: Sequence[Stage]) -> Aim:
    states = [stage.snapshot.restore() for stage in stages]
    return read_aim_among(text, states, party_side(states[0]))


def _aim_in(aim: Aim, state: State[Any], side_at_first: str) -> Aim:
    """The parts that bear on one encounter, in which the party's side may have another name."""
    parts = [
        replace(part, name=party_side(state))
        if (part.who, part.name) == ("side", side_at_first)
        else part
        for part in aim.parts
    ]
    return Aim(tuple(part for part in parts if part.bears_on(state)))


def simulate_run(
    stages: Sequence[Stage],
    runs: int = USUAL_RUNS,
    seed: int | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    aims: Sequence[Aim] = (),
) -> RunResult:
    """As `simulate`. A run goes on for as long as the party wins."""
    check_count(runs)
    for stage in stages:
        with located(stage.title):
            opening_of(stage.snapshot)  # which refuses what cannot be simulated
    course, totals, seed = Course(stages), _Totals(), any_seed(seed)
    side, last = party_side(course.fresh[0]), len(stages) - 1
    terms = [[_aim_in(aim, state, side).terms_in(state) for aim in aims] for state in course.fresh]
    with Workers(executor, workers) as team:
        seconds = team.play(_Runs(stages, terms), totals, seed, runs, progress)
    return RunResult(
        runs=runs,
        seed=seed,
        side=side,
        encounters=[_link(course, totals, at, aims) for at in range(len(stages))],
        aims={aim.words: totals.counts["holds", last, at] for at, aim in enumerate(aims)},
        first_win=totals.first_run.get(1),
        first_loss=totals.first_run.get(0),
        first_failure={aim.words: totals.first_failure.get(at) for at, aim in enumerate(aims)},
        seconds=seconds,
        compiled=COMPILED,
        aims_note=f"{DYING} {_AIMS}" if aims else DYING,
    )


def _link(course: Course, totals: _Totals, at: int, aims: Sequence[Aim]) -> Link:
    stage, counts = course.stages[at], totals.counts
    names = [one.name for one in course.party_in(course.fresh[0], 0)]
    reached = counts["reached", at]
    arrivals = [
        _arrival(course, counts, at, member) for member in range(len(names) * (reached > 0))
    ]
    return Link(
        title=stage.title,
        rest_before=stage.rest_before.words if stage.rest_before else None,
        reached=reached,
        won=counts["won", at],
        fresh_won=counts["fresh" if at else "won", at],
        deadly=counts["deadly", at],
        deaths={name: counts["dies", at, member] for member, name in enumerate(names)},
        party=dict(zip(names, arrivals, strict=False)),
        aims={aim.words: counts["holds", at, position] for position, aim in enumerate(aims)},
        goals=goals_of(course.fresh[at]),
        scope=" ".join(filter(None, [stage.remark, course.scopes[at]])),
    )


def _arrival(course: Course, counts: Counter[Any], at: int, member: int) -> Arrival:
    state, reached = course.fresh[at], counts["reached", at]
    fighter = course.party_in(state, at)[member]
    health, full, rounds = condition_of(course.game, state, fighter)
    points = {kind: n for kind, n in course.game.glance(state, fighter).points.items() if n}
    if at == 0:
        standing = float(fighter.standing())
        return Arrival(standing, health, full, {**rounds}, rounds, {**points}, points)
    return Arrival(
        standing=counts["standing", at, member] / reached,
        health=counts["health", at, member] / reached,
        full_health=full,
        rounds={weapon: counts["rounds", at, member, weapon] / reached for weapon in rounds},
        rounds_at_first=rounds,
        points={kind: counts["points", at, member, kind] / reached for kind in points},
        points_at_first=points,
    )
