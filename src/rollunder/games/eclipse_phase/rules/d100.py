"""A d100 roll, and what it means against a target number."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.games.eclipse_phase.rules.options import Rules

# What a point of Moxie can do to a roll, in the words that are typed.
KEEP: Final = "no"  # the point is not spent
IGNORE: Final = "ignore"  # the test's modifiers
SWAP: Final = "swap"  # the two dice
UPGRADE: Final = "critical"  # a success becomes a critical
SOFTEN: Final = "plain"  # a critical failure becomes a plain one

FAILED: Final = -1  # the standing of a failure, below that of any success
CRITICAL_STANDING: Final = 100  # added for a critical, where the higher roll wins


@final
class D100:
    """What the dice read, from 0 to 99, and the use of Moxie on them.

    Each is made once, in `ROLLS` or in the tables of `moxie.py`, and never changed.
    """

    def __init__(self, value: i64, moxie: str) -> None:
        self.value = value
        self.moxie = moxie
        self.costs_moxie = moxie != KEEP
        self.ignores_modifiers = moxie == IGNORE
        self.critical = value % 11 == 0 or moxie == UPGRADE  # if it succeeds

    def succeeds(self, target: i64) -> bool:
        """At or under the target. 0 always succeeds and 99 always fails."""
        return self.value == 0 or (self.value <= target and self.value != 99)

    def fails_critically(self, rules: Rules) -> bool:
        """Of a roll that has failed."""
        if self.moxie == SOFTEN:
            return False
        return self.value % 11 == 0 if rules.doubles_fail_critically else self.value == 99

    def margin_of_success(self, rules: Rules, target: i64) -> i64:
        return self.value if rules.margin_is_roll else max(0, target - self.value)

    def margin_of_failure(self, target: i64) -> i64:
        return max(0, self.value - target)

    def standing(self, rules: Rules, target: i64) -> i64:
        """How well it does in an opposed test, for `resists` to compare."""
        if not self.succeeds(target):
            return FAILED
        if rules.higher_roll_wins:
            return self.value + (CRITICAL_STANDING if self.critical else 0)
        return self.margin_of_success(rules, target)


ROLLS: Final[list[D100]] = [D100(value, KEEP) for value in range(100)]


def resists(standing: i64, rival: i64) -> bool:
    """The opposed test: the one who resists must succeed, and at least tie with the rival."""
    return standing != FAILED and standing >= rival
