"""Many fights, played by tactics, and what came of them."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field
from typing import Any

from rollunder.analysis.aims import DYING, Aim
from rollunder.analysis.batch import COMPILED, Terms, play_batch
from rollunder.analysis.chances import interval
from rollunder.analysis.falls import Falls, falls_in, square_width
from rollunder.analysis.opening import opening_and_scope
from rollunder.analysis.styles import is_anyone_cunning
from rollunder.analysis.totals import Totals
from rollunder.analysis.workers import Progress, Workers
from rollunder.core.errors import Malformed
from rollunder.core.fighter import BEST, NEAREST, RANDOM, ROLE_NAMES, WEAKEST, Card
from rollunder.core.goal import PROTECT
from rollunder.core.goal_words import goal_in_words
from rollunder.core.names import listed
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import NO_SIDE, SEVERAL_SIDES, State

USUAL_FIGHTS = 10_000
MOST_FIGHTS = 1_000_000_000
_BY_FORCE = "beat every foe"
_TARGETS = {WEAKEST: "the weakest", NEAREST: "the nearest", RANDOM: "any", BEST: "the best"}


@dataclass(frozen=True)
class Fate:
    """In how many fights a fighter ended each way. `out` counts the dead too."""

    side: str
    out: int
    dead: int
    fled: int
    ammo_used: int  # over all the fights
    tactics: str


@dataclass(frozen=True)
class Simulation:
    """Fights are numbered from 1. The seed and a number are enough to replay one."""

    fights: int
    seed: int
    wins: dict[str, int]
    draws: int
    attacks: int
    rounds: dict[int, int]  # the round in which fights ended, to their count
    fighters: dict[str, Fate]
    first_win: dict[str, int | None]
    first_loss: dict[str, int | None]  # another side won, or no side was left
    first_draw: int | None
    seconds: float
    compiled: bool
    scope: str = ""  # what it leaves out or takes for granted, when some are unaware
    allies: list[list[str]] = field(default_factory=list)  # each of them has all its team's wins
    goals: dict[str, list[str]] = field(default_factory=dict)  # in words, of sides that have any
    won_by: dict[str, dict[str, int]] = field(default_factory=dict)  # side to how, to its wins so
    aims: dict[str, int] = field(default_factory=dict)  # an aim's words, to the fights that met it
    first_failure: dict[str, int | None] = field(default_factory=dict)  # by aim
    aims_note: str = ""  # how the aims were counted, if that needs saying
    falls: Falls | None = None  # with a map

    @property
    def mean_rounds(self) -> float:
        return sum(length * count for length, count in self.rounds.items()) / self.fights

    @property
    def remarks(self) -> list[str]:
        """What must be said beside the chances of winning, or they would mislead."""
        together = [f"{listed(sides)} are allies, and win together." for sides in self.allies]
        return [*together, *filter(None, [self.scope])]

    @property
    def goals_in_words(self) -> str:
        return sentences_of(self.goals)

    def chance(self, side: str) -> float:
        return self.wins[side] / self.fights

    def interval(self, side: str) -> tuple[float, float]:
        """The true chance of winning lies within this, 19 times in 20."""
        return interval(self.wins[side], self.fights)

    def as_json(self) -> dict[str, Any]:
        return {
            **asdict(self),
            "rounds": {str(length): count for length, count in self.rounds.items()},
            "mean_rounds": self.mean_rounds,
            "intervals": {side: list(self.interval(side)) for side in self.wins},
            "aim_intervals": {
                words: list(interval(count, self.fights)) for words, count in self.aims.items()
            },
        }


@dataclass(frozen=True)
class _Fights:
    """The `Work` of one simulation."""

    opening: Snapshot
    aims: tuple[Terms, ...]
    square: int

    @property
    def is_slow(self) -> bool:
        return is_anyone_cunning(self.opening)

    def player(self) -> Callable[[int, int, int], Totals]:
        game, state = self.opening.game, self.opening.restore()
        return lambda seed, first, count: play_batch(
            game, state, seed, first, count, self.aims, self.square
        )


def simulate(
    snapshot: Snapshot,
    fights: int = USUAL_FIGHTS,
    seed: int | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    aims: Sequence[Aim] = (),
) -> Simulation:
    """Play a fight out many times from where it stands, on all cores unless told otherwise.

    With an `executor`, `workers` says how many batches it can run at once.
    """
    with Workers(executor, workers) as team:
        return simulate_with(team, snapshot, fights, any_seed(seed), progress, aims)


def any_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


def check_count(fights: int) -> None:
    if not 1 <= fights <= MOST_FIGHTS:
        raise Malformed(f"Give from 1 fight to the limit of {MOST_FIGHTS:,}, not {fights:,}.")


def simulate_with(
    team: Workers,
    snapshot: Snapshot,
    fights: int,
    seed: int,
    progress: Progress | None,
    aims: Sequence[Aim] = (),
) -> Simulation:
    check_count(fights)
    opening, scope = opening_and_scope(snapshot)
    state, totals = opening.restore(), Totals()
    square = square_width(state) if snapshot.restore().battlefield.mapped else 0
    work = _Fights(opening, tuple(aim.terms_in(state) for aim in aims), square)
    seconds = team.play(work, totals, seed, fights, progress)
    teams = {name: state.team(side) for side, name in enumerate(state.sides)}
    return Simulation(
        fights=fights,
        seed=seed,
        wins={name: totals.outcomes[own] for name, own in teams.items()},
        draws=totals.outcomes[NO_SIDE] + totals.outcomes[SEVERAL_SIDES],
        attacks=totals.attacks,
        rounds=dict(sorted(totals.rounds.items())),
        fighters=_fates(state, totals),
        first_win={name: totals.first.get(own) for name, own in teams.items()},
        first_loss={
            name: _first(totals, {*teams.values(), NO_SIDE} - {own}) for name, own in teams.items()
        },
        first_draw=_first(totals, {NO_SIDE, SEVERAL_SIDES}),
        seconds=seconds,
        compiled=COMPILED,
        scope=scope,
        allies=[[state.sides[side] for side in sides] for sides in state.allies],
        goals=goals_of(state),
        won_by={name: _won_by(state, totals, own) for name, own in teams.items()},
        aims={aim.words: totals.aims[at] for at, aim in enumerate(aims)},
        first_failure={aim.words: totals.first_failure.get(at) for at, aim in enumerate(aims)},
        aims_note=DYING if any(aim.minds_deaths for aim in aims) else "",
        falls=falls_in(totals, state, square) if square else None,
    )


def goals_of(state: State[Any]) -> dict[str, list[str]]:
    goals: dict[str, list[str]] = {}
    for goal in state.goals:
        goals.setdefault(state.sides[goal.side], []).append(goal_in_words(goal))
    return goals


def sentences_of(goals: dict[str, list[str]]) -> str:
    return " ".join(
        f"The goal{'s' * (len(own) > 1)} of {side}: {'; '.join(own)}."
        for side, own in goals.items()
    )


def _won_by(state: State[Any], totals: Totals, team: int) -> dict[str, int]:
    ways: Counter[str] = Counter()
    for index, goal in enumerate(state.goals):
        failed = f"{state.sides[goal.side]} failed to " if goal.kind == PROTECT else ""
        ways[failed + goal_in_words(goal)] += totals.by_goal[team, index]
    by_force = _BY_FORCE + (" who is aware" if state.has_unaware else "")
    ways[by_force] = totals.outcomes[team] - ways.total()
    return {how: count for how, count in ways.most_common() if count}


def _first(totals: Totals, outcomes: set[int]) -> int | None:
    return min((at for outcome, at in totals.first.items() if outcome in outcomes), default=None)


def _fates(state: State[Any], totals: Totals) -> dict[str, Fate]:
    return {
        fighter.name: Fate(
            side=state.sides[fighter.side],
            out=totals.out[fighter.index],
            dead=totals.dead[fighter.index],
            fled=totals.fled[fighter.index],
            ammo_used=totals.fired[fighter.index],
            tactics=_tactics(fighter.card),
        )
        for fighter in state.present()
    }


def _tactics(card: Card) -> str:
    if card.order:
        words = f"'{card.order}' at {_TARGETS[card.target]} target"
    elif card.at_random:
        words = "random"
    else:
        words = (
            card.style if card.target == BEST else f"{card.style}, {_TARGETS[card.target]} target"
        )
    if card.role:
        words += f", role {ROLE_NAMES[card.role]}"
    return f"{words}, flees at {card.flee_at}%" if card.flee_at else words
