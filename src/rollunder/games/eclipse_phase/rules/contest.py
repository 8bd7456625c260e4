"""One attack roll against one defense, as a question with few answers."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.dice import Dice, Question
from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules import moxie
from rollunder.games.eclipse_phase.rules.check import (
    FAILED,
    IGNORING,
    MOXIE_SPENT,
    VALUE,
    Check,
    critical,
    margin_of_failure,
    margin_of_success,
    standing,
)
from rollunder.games.eclipse_phase.rules.modifiers import defends, defense_check
from rollunder.games.eclipse_phase.rules.plan import KNOCKBACK, Plan
from rollunder.games.eclipse_phase.rules.rolls import conclude, roll_test, target_of, verdict
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon

# An outcome is these flags, a throw that a spread shares, and a margin in tens.
HIT: Final = 1
CRITICAL: Final = 2
DODGED: Final = 4
NEAR_MISS: Final = 8
ATTACKER_SPENT: Final = 16
DEFENDER_SPENT: Final = 32
_THROW_SHIFT: Final = 6
_THROW_MASK: Final = 2047
_TENS_SHIFT: Final = 17

OWN_ROLL: Final = -1  # in place of a shared throw
FIRST_OF_SPREAD: Final = -2


def margin_in(outcome: i64) -> i64:
    """Of a hit, or of a failed throw that scatters, rounded down to what matters."""
    return (outcome >> _TENS_SHIFT) * 10


def throw_in(outcome: i64) -> i64:
    return (outcome >> _THROW_SHIFT) & _THROW_MASK


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Contest(Question):
    def __init__(
        self,
        state: State,
        plan: Plan,
        weapon: Weapon,
        target: i64,
        check: Check,
        throw: i64,
        wish: str,
    ) -> None:
        self.state: Final = state
        self.plan: Final = plan
        self.weapon: Final = weapon
        self.target = target
        self.check: Final = check
        self.throw = throw
        self.wish: Final = wish

    def _defended(self) -> bool:
        return self.target != NOBODY and defends(self.plan, self.state.fighters[self.target])

    def key(self) -> object:
        state, weapon = self.state, self.weapon
        lucky = state.fighters[self.plan.actor].moxie or self.throw >= 0
        attack = (self.check.total, self.check.with_moxie(state.rules) if lucky else None)
        defense: object = None
        if self._defended():
            defender = state.fighters[self.target]
            check = defense_check(state, defender, weapon)
            defense = (check.total, check.with_moxie(state.rules) if defender.moxie else None)
        detail = (self.plan.purpose == KNOCKBACK, weapon.scatters, weapon.proximity, weapon.cone)
        return ("contest", attack, defense, self.throw, self.wish, detail)

    def answer(self, dice: Dice) -> i64:
        state, rules = self.state, self.state.rules
        outcome: i64 = 0
        throw = self.throw
        if throw < 0:
            attacker = state.fighters[self.plan.actor]
            facts = self._facts() if state.logging else None
            throw = roll_test(
                state, dice, "attack", attacker, self.check, FAILED, True, self.wish, facts
            )
            if throw & MOXIE_SPENT:
                outcome = ATTACKER_SPENT
            if self.throw == FIRST_OF_SPREAD:
                outcome |= throw << _THROW_SHIFT
        target = target_of(rules, self.check, throw)
        if state.logging and self.throw >= 0:
            self._tell_spread(throw, target)
        rank = standing(rules, throw, target)
        if rank == FAILED:
            return outcome | self._miss(margin_of_failure(throw, target))
        if self._defended():
            outcome |= self._defense(dice, rank)
            if outcome & DODGED:
                return outcome if self.weapon.cone else outcome & ~DODGED
        tens = margin_of_success(rules, throw, target) // 10
        if self.plan.purpose != KNOCKBACK:
            tens = 6 if tens >= 6 else 3 if tens >= 3 else 0
        return outcome | HIT | (CRITICAL if critical(throw) else 0) | tens << _TENS_SHIFT

    def _defense(self, dice: Dice, rank: i64) -> i64:
        """It misses if the defender succeeds and at least ties."""
        state, rules = self.state, self.state.rules
        defender = state.fighters[self.target]
        check = defense_check(state, defender, self.weapon)
        throw = roll_test(state, dice, "defense", defender, check, rank - 1, False, moxie.ASK)
        dodged = standing(rules, throw, target_of(rules, check, throw)) >= rank
        if state.logging:
            state.amend(whom=self.plan.actor)
            outdone = "margin"
            if rules.higher_roll_wins:
                outdone = "critical" if rank > 99 and not critical(throw) else "roll"
            conclude(state, then="avoids" if dodged else outdone)
        return (DODGED if dodged else 0) | (DEFENDER_SPENT if throw & MOXIE_SPENT else 0)

    def _miss(self, margin: i64) -> i64:
        if self.weapon.scatters:
            tens: i64 = 6 if margin > 60 else 3 if margin > 30 else 0
            return tens << _TENS_SHIFT
        return NEAR_MISS if self.weapon.proximity and margin <= 10 else 0

    def _facts(self) -> dict[str, object]:
        """For the log: whom the attack is at, and what follows a success."""
        if self.target == NOBODY:
            return {"then": "lands"}
        follows = "defense" if self._defended() else "lands" if self.plan.fuse else "helpless"
        return {"whom": self.target, "then": follows}

    def _tell_spread(self, throw: i64, target: i64) -> None:
        state = self.state
        tally = (self.check.ignoring(state.rules) if throw & IGNORING else self.check).tally
        state.tell(
            "spread",
            state.fighters[self.plan.actor],
            value=throw & VALUE,
            target=target,
            modifiers=tally.modifiers() if tally else [],
            **verdict(state.rules, throw, target),
            **self._facts(),
        )
