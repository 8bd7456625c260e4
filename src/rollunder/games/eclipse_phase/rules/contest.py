"""One attack roll against one defense."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.dice import Dice, Question
from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules import moxie, outcome
from rollunder.games.eclipse_phase.rules.check import Check
from rollunder.games.eclipse_phase.rules.d100 import CRITICAL_STANDING, D100, resists
from rollunder.games.eclipse_phase.rules.declared import KNOCKBACK, DeclaredAttack
from rollunder.games.eclipse_phase.rules.modifiers import defends, defense_check
from rollunder.games.eclipse_phase.rules.outcome import DODGED, MISS, NEAR_MISS, Outcome
from rollunder.games.eclipse_phase.rules.rolls import UNOPPOSED, conclude, roll_test, verdict
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon

_NEAR: Final = 10  # the widest miss that sets off a proximity round


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Contest(Question):
    """It changes nothing, so that the odds can work it out once. See `Question`."""

    def __init__(
        self,
        state: State,
        attack: DeclaredAttack,
        weapon: Weapon,
        target: i64,
        check: Check,
        wish: str,
    ) -> None:
        self.state: Final = state
        self.attack: Final = attack
        self.weapon: Final = weapon
        self.target = target
        self.check: Final = check
        self.wish: Final = wish  # for Moxie
        self.shared: D100 | None = None  # an attack roll already made, for several targets
        self._defense: Check | None = None  # kept by `key`, since the odds then answer many times

    def answer(self, dice: Dice) -> Outcome:
        rules = self.state.rules
        roll = self.roll_attack(dice) if self.shared is None else self.shared
        attacker_pays = roll.costs_moxie and self.shared is None
        needed = self.check.target_for(rules, roll)
        if not roll.succeeds(needed):
            return self._miss(roll.margin_of_failure(needed)).paid_for(attacker_pays, False)

        defender_pays = False
        if self._defended():
            standing = roll.standing(rules, needed)
            defender = self.state.fighters[self.target]
            check = self._defense
            if check is None:
                check = defense_check(self.state, defender, self.weapon)
            defense = roll_test(
                self.state, dice, "defense", defender, check, standing, False, moxie.ASK, None, self
            )
            defender_pays = defense.costs_moxie
            dodged = resists(defense.standing(rules, check.target_for(rules, defense)), standing)
            if self.state.logging:
                self._tell_defense(dodged, standing >= CRITICAL_STANDING and not defense.critical)
            if dodged:
                # Only a cone, which still catches others, makes a dodge differ from a miss.
                return (DODGED if self.weapon.cone else MISS).paid_for(attacker_pays, defender_pays)

        margin = roll.margin_of_success(rules, needed)
        if self.attack.purpose == KNOCKBACK:
            return outcome.knockback_by(margin, roll.critical).paid_for(
                attacker_pays, defender_pays
            )
        return outcome.hit_by(margin, roll.critical).paid_for(attacker_pays, defender_pays)

    def roll_attack(self, dice: Dice) -> D100:
        state, check = self.state, self.check
        attacker = state.fighters[self.attack.actor]
        facts = self._facts() if state.logging else None
        return roll_test(
            state, dice, "attack", attacker, check, UNOPPOSED, True, self.wish, facts, self
        )

    def _defended(self) -> bool:
        return self.target != NOBODY and defends(self.attack, self.state.fighters[self.target])

    def _miss(self, margin: i64) -> Outcome:
        if self.weapon.scatters:
            return outcome.wide_by(margin)
        return NEAR_MISS if self.weapon.proximity and margin <= _NEAR else MISS

    def key(self) -> object:
        state, weapon = self.state, self.weapon
        may_ignore = state.fighters[self.attack.actor].moxie or self.shared is not None
        offense = (self.check.total, self.check.with_moxie(state.rules) if may_ignore else None)
        defense: object = None
        if self._defended():
            defender = state.fighters[self.target]
            check = self._defense = defense_check(state, defender, weapon)
            defense = (check.total, check.with_moxie(state.rules) if defender.moxie else None)
        detail = (self.attack.purpose == KNOCKBACK, weapon.scatters, weapon.proximity, weapon.cone)
        return (offense, defense, self.shared, self.wish, detail)

    def _facts(self) -> dict[str, object]:
        """For the log: whom the attack is at, and what follows a success."""
        if self.target == NOBODY:
            return {"then": "lands"}
        follows = "defense" if self._defended() else "lands" if self.attack.fuse else "helpless"
        return {"whom": self.target, "then": follows}

    def _tell_defense(self, dodged: bool, outdone_by_critical: bool) -> None:
        outdone = "margin"
        if self.state.rules.higher_roll_wins:
            outdone = "critical" if outdone_by_critical else "roll"
        self.state.amend(whom=self.attack.actor)
        conclude(self.state, then="avoids" if dodged else outdone)

    def tell_reused(self, roll: D100) -> None:
        """Log what a roll that was made against an earlier target means against this one."""
        rules = self.state.rules
        check = self.check.ignoring(rules) if roll.ignores_modifiers else self.check
        self.state.tell(
            "spread",
            self.state.fighters[self.attack.actor],
            value=roll.value,
            target=check.total,
            modifiers=check.tally.modifiers() if check.tally else [],
            **verdict(rules, roll, check.total),
            **self._facts(),
        )
