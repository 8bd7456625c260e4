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
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.modifiers import defends, defense_check
from rollunder.games.eclipse_phase.rules.outcome import DODGED, MISS, NEAR_MISS, Outcome
from rollunder.games.eclipse_phase.rules.rolls import UNOPPOSED, conclude, roll_test, verdict
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.volley import Volley
from rollunder.games.eclipse_phase.rules.weapon import Weapon

_NEAR: Final = 10  # the widest miss that sets off a proximity round


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Contest:
    """What is at stake in it, for the advisor of one who has Moxie to spend."""

    def __init__(self, state: State, attack: DeclaredAttack, weapon: Weapon, target: i64) -> None:
        self.state: Final = state
        self.attack: Final = attack
        self.weapon: Final = weapon
        self.target = target


def _for_advisor(state: State, volley: Volley, target: i64, who: Fighter) -> Contest | None:
    return Contest(state, volley.attack, volley.weapon, target) if who.moxie else None


def roll_attack(state: State, dice: Dice, volley: Volley, target: i64, check: Check) -> D100:
    """Or the roll already made, if several targets share one."""
    shared = volley.shared_roll
    if shared is not None:
        return shared
    attacker = state.fighters[volley.attack.actor]
    facts = _facts(state, volley.attack, target) if state.logging else None
    contest = _for_advisor(state, volley, target, attacker)
    return roll_test(
        state, dice, "attack", attacker, check, UNOPPOSED, True, volley.wish, facts, contest
    )


def outcome_of(
    state: State,
    dice: Dice,
    volley: Volley,
    target: i64,
    roll: D100,
    needed: i64,
    known_defense: Check | None,
) -> Outcome:
    """What comes of the attack roll, once the target has defended. It changes nothing."""
    rules, weapon = state.rules, volley.weapon
    attacker_pays = roll.costs_moxie and volley.shared_roll is None
    if not roll.succeeds(needed):
        return _miss(weapon, roll.margin_of_failure(needed)).paid_for(attacker_pays, False)

    defender_pays = False
    if _is_defended(state, volley.attack, target):
        standing = roll.standing(rules, needed)
        defender = state.fighters[target]
        check = defense_check(state, defender, weapon) if known_defense is None else known_defense
        contest = _for_advisor(state, volley, target, defender)
        defense = roll_test(
            state, dice, "defense", defender, check, standing, False, moxie.ASK, None, contest
        )
        defender_pays = defense.costs_moxie
        dodged = resists(defense.standing(rules, check.target_for(rules, defense)), standing)
        if state.logging:
            by_critical = standing >= CRITICAL_STANDING and not defense.critical
            _tell_defense(state, volley.attack, dodged, by_critical)
        if dodged:
            # Only a cone, which still catches others, makes a dodge differ from a miss.
            return (DODGED if weapon.cone else MISS).paid_for(attacker_pays, defender_pays)

    margin = roll.margin_of_success(rules, needed)
    if volley.attack.purpose == KNOCKBACK:
        return outcome.knockback_by(margin, roll.critical).paid_for(attacker_pays, defender_pays)
    return outcome.hit_by(margin, roll.critical).paid_for(attacker_pays, defender_pays)


def _is_defended(state: State, attack: DeclaredAttack, target: i64) -> bool:
    return target != NOBODY and defends(attack, state.fighters[target])


def _miss(weapon: Weapon, margin: i64) -> Outcome:
    if weapon.scatters:
        return outcome.wide_by(margin)
    return NEAR_MISS if weapon.proximity and margin <= _NEAR else MISS


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class BothRolls(Question):
    """Attack and defense as one question, so that the odds can work it out once."""

    def __init__(self, state: State, volley: Volley, target: i64, check: Check) -> None:
        self.state: Final = state
        self.volley: Final = volley
        self.target = target
        self.check: Final = check
        self._defense: Check | None = None  # kept by `key`, since the odds then answer many times

    def answer(self, dice: Dice) -> Outcome:
        roll = roll_attack(self.state, dice, self.volley, self.target, self.check)
        needed = self.check.target_for(self.state.rules, roll)
        return outcome_of(self.state, dice, self.volley, self.target, roll, needed, self._defense)

    def key(self) -> object:
        state, volley = self.state, self.volley
        attack, weapon = volley.attack, volley.weapon
        may_ignore = state.fighters[attack.actor].moxie or volley.shared_roll is not None
        offense = (self.check.total, self.check.with_moxie(state.rules) if may_ignore else None)
        defense: object = None
        if _is_defended(state, attack, self.target):
            defender = state.fighters[self.target]
            check = self._defense = defense_check(state, defender, weapon)
            defense = (check.total, check.with_moxie(state.rules) if defender.moxie else None)
        detail = (attack.purpose == KNOCKBACK, weapon.scatters, weapon.proximity, weapon.cone)
        return (offense, defense, volley.shared_roll, volley.wish, detail)


def _facts(state: State, attack: DeclaredAttack, target: i64) -> dict[str, object]:
    """For the log: whom the attack is at, and what follows a success."""
    if target == NOBODY:
        return {"then": "lands"}
    if _is_defended(state, attack, target):
        return {"whom": target, "then": "defense"}
    return {"whom": target, "then": "lands" if attack.fuse else "helpless"}


def _tell_defense(state: State, attack: DeclaredAttack, dodged: bool, by_critical: bool) -> None:
    outdone = "margin"
    if state.rules.higher_roll_wins:
        outdone = "critical" if by_critical else "roll"
    state.amend(whom=attack.actor)
    conclude(state, then="avoids" if dodged else outdone)


def tell_reused(
    state: State, attack: DeclaredAttack, target: i64, check: Check, roll: D100
) -> None:
    """Log what a roll that was made against an earlier target means against this one."""
    if roll.ignores_modifiers:
        check = check.ignoring(state.rules)
    state.tell(
        "spread",
        state.fighters[attack.actor],
        value=roll.value,
        target=check.total,
        modifiers=check.tally.modifiers() if check.tally else [],
        **verdict(state.rules, roll, check.total),
        **_facts(state, attack, target),
    )
