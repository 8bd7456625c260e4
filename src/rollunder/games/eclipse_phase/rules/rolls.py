"""Rolling a test, alone or opposed."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.dice import Dice, Question
from rollunder.games.eclipse_phase.rules import moxie
from rollunder.games.eclipse_phase.rules.check import (
    FAILED,
    IGNORING,
    MOXIE_SPENT,
    SWAPPED,
    UPGRADED,
    VALUE,
    Check,
    critical,
    critical_failure,
    margin_of_failure,
    margin_of_success,
    standing,
    succeeds,
)
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.state import State

_NO_DEGREES: Final = 1 << 40


def target_of(rules: Rules, check: Check, throw: i64) -> i64:
    return check.with_moxie(rules) if throw & IGNORING else check.total


def verdict(rules: Rules, throw: i64, target: i64) -> dict[str, object]:
    """For the log."""
    if succeeds(throw, target):
        margin = margin_of_success(rules, throw, target)
        return {"success": True, "margin": margin, "critical": critical(throw)}
    margin = margin_of_failure(throw, target)
    return {"success": False, "margin": margin, "critical": critical_failure(rules, throw)}


def conclude(state: State, **facts: object) -> None:
    """Add to the last verdict in the log, which is Moxie's if a point has changed the roll."""
    for event in reversed(state.events or []):
        if "success" in event:
            event.update(facts)
            return


def roll_test(
    state: State,
    dice: Dice,
    name: str,
    who: Fighter,
    check: Check,
    to_beat: i64,
    graded: bool,
    wish: str,
    facts: dict[str, object] | None = None,
) -> i64:
    """The throw. Nothing changes, so the caller takes the point if it shows MOXIE_SPENT.

    `facts` go into the log beside its verdict.
    """
    rules = state.rules
    if who.moxie and moxie.ignores_modifiers(rules, dice, name, who, check, wish):
        check = check.ignoring(rules)
        if state.logging:
            state.tell("moxie", who, use="ignore", left=who.moxie - 1)
        throw = dice.percentile(name, who, 0, check.tally) | IGNORING
    else:
        throw = dice.percentile(name, who, 0, check.tally)
    if state.logging:
        state.amend(**verdict(rules, throw, check.total), **(facts or {}))
    if who.moxie and not throw & IGNORING:
        throw = moxie.after_roll(rules, dice, name, who, throw, check.total, to_beat, graded, wish)
    if state.logging and throw & MOXIE_SPENT and not throw & IGNORING:
        use = "swap" if throw & SWAPPED else "critical" if throw & UPGRADED else "plain"
        result = verdict(rules, throw, check.total) | (facts or {})
        state.tell("moxie", who, use=use, reads=throw & VALUE, left=who.moxie - 1, **result)
    return throw


def graded_test(state: State, name: str, who: Fighter, check: Check, wish: str = "") -> i64:
    """The throw of a test where the margin or a critical may matter."""
    throw = roll_test(state, state.dice, name, who, check, FAILED, True, wish)
    if throw & MOXIE_SPENT:
        who.moxie -= 1
    return throw


def margin_won(state: State, name: str, who: Fighter, check: Check) -> i64:
    """The margin of success of a test, or 0 if it fails."""
    throw = graded_test(state, name, who, check)
    target = target_of(state.rules, check, throw)
    return margin_of_success(state.rules, throw, target) if succeeds(throw, target) else 0


def first_standing(state: State, name: str, who: Fighter, check: Check, wish: str = "") -> i64:
    """The standing of the first roll in an opposed test."""
    throw = graded_test(state, name, who, check, wish)
    return standing(state.rules, throw, target_of(state.rules, check, throw))


def resisted(state: State, name: str, who: Fighter, check: Check, rival: i64) -> bool:
    """Whether the one who resists succeeds, and at least ties with the rival's standing."""
    to_beat = max(FAILED, rival - 1)
    throw = roll_test(state, state.dice, name, who, check, to_beat, False, moxie.ASK)
    if throw & MOXIE_SPENT:
        who.moxie -= 1
    return standing(state.rules, throw, target_of(state.rules, check, throw)) > to_beat


@final
class _Resistance(Question):
    """Twice `failure`'s answer, and 1 more if Moxie was spent."""

    def __init__(self, state: State, name: str, who: Fighter, check: Check, step: i64) -> None:
        self.state = state
        self.name = name
        self.who = who
        self.check = check
        self.step = step

    def key(self) -> object:
        lucky = self.check.with_moxie(self.state.rules) if self.who.moxie else None
        return ("resistance", self.check.total, self.step, lucky)

    def answer(self, dice: Dice) -> i64:
        state = self.state
        throw = roll_test(state, dice, self.name, self.who, self.check, FAILED, False, moxie.ASK)
        target = target_of(state.rules, self.check, throw)
        spent: i64 = 1 if throw & MOXIE_SPENT else 0
        if succeeds(throw, target):
            return spent
        return (1 + margin_of_failure(throw, target) // self.step) * 2 + spent


def failure(state: State, name: str, who: Fighter, check: Check, step: i64) -> i64:
    """0 for a success, or else 1, and 1 more for each full `step` by which it fails."""
    answer: i64 = state.dice.ask(_Resistance(state, name, who, check, step))
    who.moxie -= answer & 1
    return answer >> 1


def passes(state: State, name: str, who: Fighter, check: Check) -> bool:
    return failure(state, name, who, check, _NO_DEGREES) == 0
