"""What came of a run of encounters, played many times, and where it breaks."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from rollunder.analysis.chances import interval, percent, span
from rollunder.analysis.simulate import sentences_of
from rollunder.core.names import listed

BETWEEN_FIGHTS = (
    "A rest is taken where the fight ended. It begins with first aid, as the rules allow, from"
    " those of the party who are up: the dying whom that does not save may die during it."
    " With no rest there is no aid. Nobody reloads, repairs, loots or uses supplies."
    " Moxie and power points that were spent do not come back."
)


@dataclass(frozen=True)
class Arrival:
    """How one of the party comes into an encounter, on average over the runs that reach it."""

    standing: float  # a chance
    health: float
    full_health: int
    rounds: dict[str, float]  # by weapon: those loaded, and any spare ones that are counted
    rounds_at_first: dict[str, int]
    points: dict[str, float]  # such as Moxie, if it began the run with any
    points_at_first: dict[str, int]

    @property
    def left_in_words(self) -> str:
        kinds = (self.points, self.points_at_first), (self.rounds, self.rounds_at_first)
        return ", ".join(
            f"{name} {left:.1f} of {at_first[name]}"
            for now, at_first in kinds
            for name, left in now.items()
        )


@dataclass(frozen=True)
class Link:
    """One encounter. Its figures are counts of runs, and its deaths include the rest after it."""

    title: str
    rest_before: str | None
    reached: int
    won: int
    fresh_won: int  # out of all the runs, by a party that comes straight here
    deadly: int  # in which one of the party or more died here
    deaths: dict[str, int]
    party: dict[str, Arrival]  # empty if it was never reached
    aims: dict[str, int]  # in which each has held so far
    goals: dict[str, list[str]]
    scope: str

    @property
    def health(self) -> float | None:
        """The share of its full health with which the party comes in."""
        full = sum(one.full_health for one in self.party.values())
        return sum(one.health for one in self.party.values()) / full if full else None

    @property
    def ammunition(self) -> float | None:
        """The share that is left of the rounds with which it began the run."""
        full = sum(sum(one.rounds_at_first.values()) for one in self.party.values())
        left = sum(sum(one.rounds.values()) for one in self.party.values())
        return left / full if full else None

    def as_json(self, runs: int) -> dict[str, Any]:
        intervals = {
            "reached": list(interval(self.reached, runs)),
            "won": list(interval(self.won, self.reached)) if self.reached else None,
            "fresh_won": list(interval(self.fresh_won, runs)),
        }
        shares = {"health": self.health, "ammunition": self.ammunition}
        return {**asdict(self), **shares, "intervals": intervals}


@dataclass(frozen=True)
class RunResult:
    """Runs are numbered from 1, as fights are."""

    runs: int
    seed: int
    side: str  # the party's, in the first encounter
    encounters: list[Link]
    aims: dict[str, int]  # the runs that got to the last encounter, and met it in every one
    first_win: int | None
    first_loss: int | None
    first_failure: dict[str, int | None]
    seconds: float
    compiled: bool
    aims_note: str

    @property
    def wins(self) -> int:
        """The runs in which the party won every encounter."""
        return self.encounters[-1].won

    @property
    def weak_link(self) -> Link | None:
        """The least likely to be won. The top of its interval decides, as few may get that far."""
        lost = [link for link in self.encounters if link.won < link.reached]
        return min(lost, key=lambda link: interval(link.won, link.reached)[1], default=None)

    @property
    def verdict(self) -> str:
        weak = self.weak_link
        if weak is None:
            return "There is no weak link: the party won every fight."
        bounds = interval(weak.won, weak.reached)
        words = (
            f"The weak link is {weak.title}: once there, the party wins"
            f" {percent(weak.won / weak.reached)} ({span(bounds)})"
        )
        if weak is not self.encounters[0]:
            words += f", where a fresh party wins {percent(weak.fresh_won / self.runs)}"
        rivals = [
            link.title
            for link in self.encounters
            if link is not weak
            and link.won < link.reached
            and interval(link.won, link.reached)[0] <= bounds[1]
        ]
        return f"{words}. {listed(rivals)} may be as hard." if rivals else f"{words}."

    @property
    def remarks(self) -> list[str]:
        remarks = []
        for link in self.encounters:
            if said := f"{sentences_of(link.goals)} {link.scope}".strip():
                remarks.append(f"{link.title}: {said}")
        return remarks

    def deaths_of(self, name: str) -> int:
        return sum(link.deaths[name] for link in self.encounters)

    def as_json(self) -> dict[str, Any]:
        weak = self.weak_link
        return {
            **asdict(self),
            "encounters": [link.as_json(self.runs) for link in self.encounters],
            "wins": self.wins,
            "interval": list(interval(self.wins, self.runs)),
            "aim_intervals": {
                words: list(interval(count, self.runs)) for words, count in self.aims.items()
            },
            "weak_link": weak.title if weak else None,
            "between_fights": BETWEEN_FIGHTS,
        }
