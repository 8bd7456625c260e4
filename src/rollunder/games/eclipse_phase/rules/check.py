"""A test's target number, and what weighs on every test of a fighter's."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.gravity import burden
from rollunder.core.tally import Tally
from rollunder.games.eclipse_phase.rules.d100 import D100
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.ratings import bears_on
from rollunder.games.eclipse_phase.rules.skills import Rating
from rollunder.games.eclipse_phase.rules.state import State

EACH_WOUND: Final = -10


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Check:
    """A target number. Its `tally` of sources is kept only when someone will read it."""

    def __init__(self, base: i64, tally: Tally | None) -> None:
        self.base = base
        self.total = base
        self.bonuses: i64 = 0
        self.tally = tally

    def add(self, source: str, value: i64) -> None:
        if value > 0:
            self.bonuses += value
        self.adjust(source, value)

    def adjust(self, source: str, value: i64) -> None:
        """Add what is no bonus in its own right, such as a wound ignored."""
        self.total += value
        if self.tally is not None:
            self.tally.add(source, value)

    def capped(self, rules: Rules) -> Check:
        """Called once every modifier is in."""
        modifiers = self.total - self.base
        cap = rules.modifier_cap
        if modifiers > cap or modifiers < -cap:
            self.adjust("modifier cap", (cap if modifiers > 0 else -cap) - modifiers)
        return self

    def with_moxie(self, rules: Rules) -> i64:
        """The target number if a point is spent to ignore modifiers."""
        kept = min(self.bonuses, rules.modifier_cap) if rules.moxie_keeps_bonuses else 0
        return self.base + kept

    def target_for(self, rules: Rules, roll: D100) -> i64:
        return self.with_moxie(rules) if roll.ignores_modifiers else self.total

    def ignoring(self, rules: Rules) -> Check:
        """This check once that point is spent, with a part called Moxie to explain the change."""
        twin = Check(self.total, None)
        if self.tally is not None:
            twin.tally = Tally("", self.total, False)
            twin.tally.parts = list(self.tally.parts or [])
        twin.adjust("Moxie", self.with_moxie(rules) - self.total)
        return twin


def bare_check(state: State, rating: Rating) -> Check:
    """With no modifiers at all."""
    return Check(rating.total, rating.tally() if state.logging else None)


def new_check(state: State, fighter: Fighter, rating: Rating) -> Check:
    """With what weighs on all of the fighter's tests. The caller adds the rest and caps it."""
    check = bare_check(state, rating)
    if fighter.wounds:
        add_wounds(check, fighter)
    if fighter.traumas or fighter.sustained or fighter.sheet.armor.penalty:
        _add_burdens(check, fighter)
    if fighter.effects or fighter.afflictions:
        _add_those_bearing(check, fighter, rating)
    add_weight(check, state, fighter)
    return check


def plain_check(
    state: State, fighter: Fighter, rating: Rating, source: str = "", modifier: int = 0
) -> Check:
    """Ready to roll, with at most one modifier of its own."""
    check = new_check(state, fighter, rating)
    check.add(source, modifier)
    return check.capped(state.rules)


def add_weight(check: Check, state: State, fighter: Fighter) -> None:
    """High gravity counts as wounds."""
    heavy = burden(state.battlefield, fighter)
    if heavy:
        check.add("gravity", heavy * EACH_WOUND)


def add_wounds(check: Check, fighter: Fighter) -> None:
    check.add("wound" if fighter.wounds == 1 else "wounds", fighter.wounds * EACH_WOUND)
    if fighter.sheet.boosts or fighter.sheet.ignored_wounds:
        _ease_wounds(check, fighter)


def _ease_wounds(check: Check, fighter: Fighter) -> None:
    sheet, felt = fighter.sheet, fighter.wounds
    for source, count in sheet.painkillers:
        ignored: i64 = count if count < felt else felt
        check.adjust(source, -ignored * EACH_WOUND)
        felt -= ignored
    for boost in sheet.boosts:
        check.adjust(boost.name, felt * boost.each_wound)


def _add_burdens(check: Check, fighter: Fighter) -> None:
    check.add("trauma", fighter.traumas * -10)
    check.add("sustaining", len(fighter.sustained) * -10)
    check.add("armor layers", fighter.sheet.armor.penalty)


def _add_those_bearing(check: Check, fighter: Fighter, rating: Rating) -> None:
    for name, modifier, on in fighter.named_modifiers():
        if bears_on(on, rating):
            check.add(name, modifier)


def add_those_on(check: Check, fighter: Fighter, kind: str) -> Check:
    """The effects and hazards that are on one kind of test, such as attacks."""
    if fighter.effects or fighter.afflictions:
        _add_those_on(check, fighter, kind)
    return check


def _add_those_on(check: Check, fighter: Fighter, kind: str) -> None:
    for name, modifier, on in fighter.named_modifiers():
        if on == kind:
            check.add(name, modifier)
