"""An attack action, resolved from top to bottom.

It goes in steps: one attack at one target, or a blast or cone on one of those whom it reaches.
`volley.py` says which step is next, `contest.py` rolls for it, and `hit.py` deals the damage.
"""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.awareness import fire_a_shot
from rollunder.core.dice import SeededDice
from rollunder.core.fighter import NOBODY
from rollunder.core.objects import NO_FEATURE
from rollunder.games.eclipse_phase.rules import moxie
from rollunder.games.eclipse_phase.rules.areas import Area, Cone, burst
from rollunder.games.eclipse_phase.rules.check import Check
from rollunder.games.eclipse_phase.rules.contest import (
    BothRolls,
    outcome_of,
    roll_attack,
    tell_reused,
)
from rollunder.games.eclipse_phase.rules.d100 import KEEP
from rollunder.games.eclipse_phase.rules.declared import GRAPPLE, DeclaredAttack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.firing import can_fire, use_rounds
from rollunder.games.eclipse_phase.rules.hit import land_hit
from rollunder.games.eclipse_phase.rules.modifiers import attack_check, beam_tricks
from rollunder.games.eclipse_phase.rules.objects import hit_object, object_of
from rollunder.games.eclipse_phase.rules.outcome import Outcome
from rollunder.games.eclipse_phase.rules.psi import finish_sleight
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.volley import Volley, begin_volley
from rollunder.games.eclipse_phase.rules.weapon import MODE_WORDS, SEMI, rounds_for


def resolve(state: State, attack: DeclaredAttack) -> None:
    volley = begin_volley(state, attack)
    goes_on = True
    while goes_on:
        take_step(state, volley)
        goes_on = volley.advance(state)
    if (state.has_unaware or state.battlefield.walled) and volley.weapon.verb == "shoot":
        fire_a_shot(state, state.fighters[attack.actor])


def take_step(state: State, volley: Volley) -> bool:
    """Says whether `volley.target()` was struck."""
    attacker, area = state.fighters[volley.attack.actor], volley.area
    if state.logging:
        state.dice.enter(volley.label(), attacker, volley.target())
    if area is None:
        struck = follow_up(state, volley, attacker, make_attack(state, volley, attacker))
    else:
        struck = _strike(state, volley, area)
    if state.logging:
        state.dice.leave()
    return struck


def make_attack(state: State, volley: Volley, attacker: Fighter) -> Outcome:
    """The first half of a step: the attack is paid for, rolled and defended."""
    attack, weapon = volley.attack, volley.weapon
    target: i64 = volley.targets[volley.targets_done]
    if volley.shared_roll is None:  # once for each attack, however many targets it has
        state.attacks += 1
        if state.logging:
            _tell_attack(state, volley, attacker)
        if not attack.free:
            use_rounds(state, attacker, weapon, rounds_for(attack.mode))
    volley.targets_done += 1
    outcome = _roll(state, volley, attacker, target)
    if weapon.zeroes:
        attacker.zeroed = target
    volley.beam_missed = weapon.beam and not outcome.hit
    return outcome


def follow_up(state: State, volley: Volley, attacker: Fighter, outcome: Outcome) -> bool:
    """The second half: what comes of the outcome. Says whether the target was struck."""
    attack, weapon = volley.attack, volley.weapon
    target: i64 = volley.targets[volley.targets_done - 1]
    if weapon.explodes or outcome.near_miss:
        volley.area = burst(state, attack, weapon, target, outcome)
        return False
    if attack.feature != NO_FEATURE:
        return hit_object(state, attack, weapon, outcome)
    if weapon.melee and attacker.sheet.weapons[attack.weapon].psi:  # the touch before a sleight
        volley.attacks_left = 1 if outcome.hit else 0
        return False
    if outcome.hit:
        defender = state.fighters[target]
        focused = len(volley.targets) == 1
        concentrated = weapon.beam and _concentrates(state, volley, attacker, defender)
        if concentrated:
            volley.attacks_left = 0
        land_hit(state, attack, weapon, defender, outcome, focused, concentrated, target)
    if weapon.cone and attack.caught and target == attack.targets[0]:
        volley.area = Cone(weapon, attack.caught) if outcome.hit or outcome.dodged else None
    if weapon.psi:
        finish_sleight(state, attacker, weapon, outcome.hit)
    return outcome.hit


def _tell_attack(state: State, volley: Volley, attacker: Fighter) -> None:
    attack, weapon = volley.attack, volley.weapon
    state.tell(
        "attack",
        attacker,
        targets=[index for index in volley.targets[volley.targets_done :] if index != NOBODY],
        weapon=weapon.name,
        verb=_deed(volley, attacker),
        again=volley.number > 0 and weapon.ranged and not attack.others,
        mode=MODE_WORDS[attack.mode],
        free=attack.free,
    )
    if attack.feature != NO_FEATURE:
        state.amend_last("attack", thing=object_of(state, attack).name)


def _deed(volley: Volley, attacker: Fighter) -> str:
    attack = volley.attack
    if attack.charge:
        return "charge"
    if attacker.sheet.weapons[attack.weapon].by_touch and volley.weapon.melee:
        return "touch"
    return "grapple" if attack.purpose == GRAPPLE else volley.weapon.verb


def _roll(state: State, volley: Volley, attacker: Fighter, target: i64) -> Outcome:
    """Fire that is spread has one attack roll, and each target has its own number and defense."""
    attack = volley.attack
    check = attack_check(state, attack, volley.weapon, target, volley.number, volley.beam_missed)
    if volley.shared_roll is not None:
        if state.logging:
            tell_reused(state, attack, target, check, volley.shared_roll)
    elif volley.targets_done < len(volley.targets):
        _roll_for_all(state, volley, target, check)
    dice = state.dice
    if isinstance(dice, SeededDice):  # which only roll, so need no question built
        roll = roll_attack(state, dice, volley, target, check)
        needed = check.target_for(state.rules, roll)
        outcome = outcome_of(state, dice, volley, target, roll, needed, None)
    else:
        outcome = dice.ask(BothRolls(state, volley, target, check))
    if outcome.attacker_pays:
        _pay_moxie(volley, attacker)
    if outcome.defender_pays:
        state.fighters[target].moxie -= 1
    return outcome


def _roll_for_all(state: State, volley: Volley, target: i64, check: Check) -> None:
    roll = volley.shared_roll = roll_attack(state, state.dice, volley, target, check)
    if roll.costs_moxie:
        _pay_moxie(volley, state.fighters[volley.attack.actor])


def _pay_moxie(volley: Volley, attacker: Fighter) -> None:
    """A use named with the command is made once, and no more is offered in that action."""
    attacker.moxie -= 1
    volley.wish = KEEP if volley.wish else moxie.ASK


def _concentrates(state: State, volley: Volley, attacker: Fighter, defender: Fighter) -> bool:
    """Whether a beam that has hit gives up its second shot, unfired, for more damage."""
    attack, weapon = volley.attack, volley.weapon
    has_second_shot = attack.mode == SEMI and volley.attacks_left > 0 and not attack.others
    if not (has_second_shot and can_fire(attacker, weapon, attack.mode)):
        return False
    if attack.concentrate:
        return True
    if weapon.harmless or not beam_tricks(state, weapon):
        return False
    advised = state.rules.advisor.concentrates(state, attack, defender)
    choice = state.dice.choose("concentrate", attacker, ["no", "yes"], "yes" if advised else "no")
    return choice == "yes"


def _strike(state: State, volley: Volley, area: Area) -> bool:
    area.strike(state, volley.attack, volley.struck)
    volley.struck += 1
    if volley.struck == len(area.victims):
        volley.area = None
        volley.struck = 0
    return True
