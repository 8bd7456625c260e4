"""What a run of simulated fights came to."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Totals:
    """Whole numbers only, so that every way of splitting the fights adds up the same.

    An outcome is what `State.team_left` gave. The other keys are a round or a fighter's index.
    """

    fights: int = 0
    attacks: int = 0
    outcomes: Counter[int] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    out: Counter[int] = field(default_factory=Counter)
    dead: Counter[int] = field(default_factory=Counter)
    fled: Counter[int] = field(default_factory=Counter)
    fired: Counter[int] = field(default_factory=Counter)
    first: dict[int, int] = field(default_factory=dict)  # outcome to the first fight with it
    by_goal: Counter[tuple[int, int]] = field(default_factory=Counter)  # (outcome, deciding goal)
    aims: Counter[int] = field(default_factory=Counter)  # an aim's position, to the times met
    first_failure: dict[int, int] = field(default_factory=dict)
    falls: Counter[int] = field(default_factory=Counter)  # see `batch.square_of`
    zones: Counter[tuple[int, str]] = field(default_factory=Counter)  # those of them in a zone

    def add(self, other: Totals) -> None:
        self.fights += other.fights
        self.attacks += other.attacks
        self.outcomes += other.outcomes
        self.rounds += other.rounds
        self.out += other.out
        self.dead += other.dead
        self.fled += other.fled
        self.fired += other.fired
        self.by_goal += other.by_goal
        self.aims += other.aims
        self.falls += other.falls
        self.zones += other.zones
        keep_earliest(self.first, other.first)
        keep_earliest(self.first_failure, other.first_failure)


def keep_earliest(firsts: dict[int, int], others: dict[int, int]) -> None:
    for key, number in others.items():
        firsts[key] = min(number, firsts.get(key, number))
