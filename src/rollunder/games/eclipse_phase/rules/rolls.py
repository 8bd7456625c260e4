"""Rolling a test, alone or opposed."""

from __future__ import annotations

from functools import cache
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.dice import Dice, Question
from rollunder.games.eclipse_phase.rules import moxie
from rollunder.games.eclipse_phase.rules.check import Check
from rollunder.games.eclipse_phase.rules.d100 import D100, FAILED, IGNORE, ROLLS, resists
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.state import State

UNOPPOSED: Final = FAILED  # in place of a rival's standing: any success will do
_NO_DEGREES: Final = 1 << 40


def verdict(rules: Rules, roll: D100, target: i64) -> dict[str, object]:
    """For the log."""
    if roll.succeeds(target):
        margin = roll.margin_of_success(rules, target)
        return {"success": True, "margin": margin, "critical": roll.critical}
    margin = roll.margin_of_failure(target)
    return {"success": False, "margin": margin, "critical": roll.fails_critically(rules)}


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
    rival: i64,
    graded: bool,
    wish: str,
    facts: dict[str, object] | None = None,
    contest: object = None,
) -> D100:
    """Roll, with the offers of Moxie before and after. The caller takes any point that it costs.

    `rival` is the standing to be resisted. A test is `graded` if a better success is worth more
    than a bare one. `facts` go into the log beside the verdict. The `contest` of an attack
    or a defense is for the advisor to weigh.
    """
    if who.moxie or state.logging:
        return _offer_and_tell(state, dice, name, who, check, rival, graded, wish, facts, contest)
    return ROLLS[dice.percentile(name, who, 0, None)]


def _offer_and_tell(
    state: State,
    dice: Dice,
    name: str,
    who: Fighter,
    check: Check,
    rival: i64,
    graded: bool,
    wish: str,
    facts: dict[str, object] | None,
    contest: object,
) -> D100:
    """Kept apart from the bare roll, which is most of what the simulator does."""
    rules = state.rules
    ignores = who.moxie != 0 and moxie.ignores_modifiers(
        rules, dice, name, who, check, wish, contest
    )
    if ignores:
        check = check.ignoring(rules)
        if state.logging:
            state.tell("moxie", who, use=IGNORE, left=who.moxie - 1)
    roll = ROLLS[dice.percentile(name, who, 0, check.tally)]
    if state.logging:
        state.amend(**verdict(rules, roll, check.total), **(facts or {}))
    if not who.moxie:
        return roll
    if ignores:
        return moxie.spent_on(roll, IGNORE)
    uses = moxie.useful(rules, roll, check.total, rival, graded)
    if len(uses) == 1:
        return roll
    losing = not resists(roll.standing(rules, check.total), rival)
    advised = rules.advisor.use_of_moxie(who, name, contest, uses, losing)
    roll = moxie.spent_on(roll, moxie.choose_use(dice, name, who, uses, advised, wish))
    if state.logging and roll.costs_moxie:
        result = verdict(rules, roll, check.total) | (facts or {})
        state.tell("moxie", who, use=roll.moxie, reads=roll.value, left=who.moxie - 1, **result)
    return roll


def _roll_and_pay(
    state: State, name: str, who: Fighter, check: Check, rival: i64, graded: bool, wish: str
) -> D100:
    roll = roll_test(state, state.dice, name, who, check, rival, graded, wish)
    if roll.costs_moxie:
        who.moxie -= 1
    return roll


def margin_won(state: State, name: str, who: Fighter, check: Check) -> i64:
    """The margin of success of a test, or 0 if it fails."""
    roll = _roll_and_pay(state, name, who, check, UNOPPOSED, True, moxie.ASK)
    target = check.target_for(state.rules, roll)
    return roll.margin_of_success(state.rules, target) if roll.succeeds(target) else 0


@final
class Graded:
    """How a test came out, for a rule with a table of results."""

    def __init__(self, rules: Rules, roll: D100, target: i64) -> None:
        self.success = roll.succeeds(target)
        self.critical = roll.critical if self.success else roll.fails_critically(rules)
        self.margin: int = roll.margin_of_failure(target)
        if self.success:
            self.margin = roll.margin_of_success(rules, target)


def graded_roll(state: State, name: str, who: Fighter, check: Check) -> Graded:
    roll = _roll_and_pay(state, name, who, check, UNOPPOSED, True, moxie.ASK)
    return Graded(state.rules, roll, check.target_for(state.rules, roll))


def first_standing(state: State, name: str, who: Fighter, check: Check, wish: str = "") -> i64:
    """The standing of the first roll in an opposed test."""
    roll = _roll_and_pay(state, name, who, check, UNOPPOSED, True, wish)
    return roll.standing(state.rules, check.target_for(state.rules, roll))


def resisted(state: State, name: str, who: Fighter, check: Check, rival: i64) -> bool:
    """The second roll in an opposed test, against the standing of the first."""
    roll = _roll_and_pay(state, name, who, check, rival, False, moxie.ASK)
    return resists(roll.standing(state.rules, check.target_for(state.rules, roll)), rival)


@final
class _Result:
    """Of a `_Test`. Equal results are one object, so that the odds can add up their chances."""

    def __init__(self, degrees_of_failure: i64, costs_moxie: bool) -> None:
        self.degrees_of_failure = degrees_of_failure
        self.costs_moxie = costs_moxie


@cache
def _result(degrees_of_failure: int, costs_moxie: bool) -> _Result:
    return _Result(degrees_of_failure, costs_moxie)


_PASSED: Final = _result(0, False)
_FAILED_ONCE: Final = _result(1, False)


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class _Test(Question):
    """An unopposed test, of which only the degrees of failure matter."""

    def __init__(self, state: State, name: str, who: Fighter, check: Check, step: i64) -> None:
        self.state = state
        self.name = name
        self.who = who
        self.check = check
        self.step = step

    def key(self) -> object:
        with_moxie = self.check.with_moxie(self.state.rules) if self.who.moxie else None
        return (self.check.total, self.step, with_moxie)

    def answer(self, dice: Dice) -> _Result:
        state, check = self.state, self.check
        roll = roll_test(state, dice, self.name, self.who, check, UNOPPOSED, False, moxie.ASK)
        target = check.target_for(state.rules, roll)
        degrees = 0 if roll.succeeds(target) else 1 + roll.margin_of_failure(target) // self.step
        if roll.costs_moxie or degrees > 1:
            return _result(degrees, roll.costs_moxie)
        return _FAILED_ONCE if degrees else _PASSED  # the usual two, without a look-up


def failure(state: State, name: str, who: Fighter, check: Check, step: i64) -> i64:
    """Degrees of failure: 0 for a success, or else 1, and 1 more for each full `step` of margin."""
    result: _Result = state.dice.ask(_Test(state, name, who, check, step))
    if result.costs_moxie:
        who.moxie -= 1
    return result.degrees_of_failure


def passes(state: State, name: str, who: Fighter, check: Check) -> bool:
    return failure(state, name, who, check, _NO_DEGREES) == 0
