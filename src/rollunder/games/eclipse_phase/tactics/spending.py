"""Sensible use of Moxie: it is saved for what matters, and spent more freely as the end nears."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY, NON_COMBATANT
from rollunder.core.priorities import is_quarry, wants_alive
from rollunder.games.eclipse_phase.rules import hit
from rollunder.games.eclipse_phase.rules.contest import Contest
from rollunder.games.eclipse_phase.rules.d100 import KEEP, SOFTEN, UPGRADE
from rollunder.games.eclipse_phase.rules.declared import PAST_ARMOR
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.modifiers import defends
from rollunder.games.eclipse_phase.rules.weapon import AUTO
from rollunder.games.eclipse_phase.tactics.estimates import LUCKS, health_of, steady_value

# Stakes are shares of someone's remaining health, so 1 drops it.
_PRICE: Final = 0.35  # what its last point must gain, while it is unhurt
_OWN_SKIN: Final = 2.0  # how much more its own health counts than a foe's
_THE_GOAL: Final = 2.0
_A_SHOCK: Final = 0.4
_UNDODGED: Final = 0.75  # a guess at the share of hits that a defense does not stop
_TRIFLES: Final = ("knockdown", "sprint")  # tests whose failure costs little


def is_worth_ignoring(who: Fighter, test: str, contest: Contest | None, gain: i64) -> bool:
    """`gain` is in points of chance."""
    return _stake(who, test, contest) * float(gain) / 100 >= _price(who)


def best_use(
    who: Fighter, test: str, contest: Contest | None, uses: list[str], losing: bool
) -> str:
    if losing:
        worth_it = uses[1] != SOFTEN and _stake(who, test, contest) >= _price(who)
        return uses[1] if worth_it else KEEP
    if contest is None or UPGRADE not in uses or test != "attack":
        return KEEP
    return UPGRADE if _gain_of_a_critical(who, contest) >= _price(who) else KEEP


def _price(who: Fighter) -> float:
    """Points that it is unlikely to live to spend are cheap."""
    return _PRICE * health_of(who) / float(who.sheet.durability) / float(who.moxie)


def _stake(who: Fighter, test: str, contest: Contest | None) -> float:
    """What hangs on winning the roll."""
    if contest is None:
        return 0.05 if test in _TRIFLES else 1.0
    if contest.target == NOBODY:
        return 0.0
    victim = contest.state.fighters[contest.target]
    stake = _share(_value(contest) - hit.armor_against(victim, contest.weapon, False), victim)
    if contest.weapon.has_aftermath or (contest.weapon.shock and not victim.sheet.synth):
        stake = min(1.0, stake + _A_SHOCK)
    if victim is who:
        return _OWN_SKIN * stake
    if contest.attack.purpose > PAST_ARMOR:  # a hold
        stake = 1.0
    return stake * _reward(who, contest, victim)


def _gain_of_a_critical(who: Fighter, contest: Contest) -> float:
    """It ignores armor, which is the last thing wanted for a captive."""
    if contest.target == NOBODY or contest.weapon.harmless:
        return 0.0
    victim = contest.state.fighters[contest.target]
    if wants_alive(contest.state, who, victim):
        return 0.0
    value = _value(contest)
    usual = _share(value - hit.armor_against(victim, contest.weapon, False), victim)
    return (_share(value, victim) - usual) * _reward(who, contest, victim)


def _reward(who: Fighter, contest: Contest, victim: Fighter) -> float:
    """What a share of that foe's health counts for, before its defense."""
    reward = _UNDODGED if defends(contest.attack, victim) else 1.0
    if is_quarry(contest.state, who, victim):
        return _THE_GOAL * reward
    return 0.0 if victim.card.role == NON_COMBATANT else reward


def _value(contest: Contest) -> i64:
    state, attack, weapon = contest.state, contest.attack, contest.weapon
    focused = len(attack.targets) == 1
    tens = hit.extra_dice(state, attack, weapon, focused, contest.target)
    full_auto = focused and attack.mode == AUTO
    return steady_value(state, attack.actor, weapon, tens, full_auto, LUCKS[1])


def _share(dealt: i64, victim: Fighter) -> float:
    return min(1.0, float(max(0, dealt)) / health_of(victim))
