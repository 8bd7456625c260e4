"""The order of an attack action: which attack comes next, and at which target."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY
from rollunder.core.objects import NO_FEATURE
from rollunder.core.targeting import is_foe
from rollunder.games.eclipse_phase.rules.areas import Area
from rollunder.games.eclipse_phase.rules.d100 import D100
from rollunder.games.eclipse_phase.rules.declared import NONE, DeclaredAttack, distance
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.firing import can_fire
from rollunder.games.eclipse_phase.rules.objects import object_of
from rollunder.games.eclipse_phase.rules.obstruction import line_objection
from rollunder.games.eclipse_phase.rules.reach import band_at
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.unawares import catch_unawares
from rollunder.games.eclipse_phase.rules.weapon import BEYOND_RANGE, Weapon, attacks_in

_HOLD_FIRE: Final = "no"


def attacks_planned(attack: DeclaredAttack, weapon: Weapon) -> i64:
    if weapon.melee:
        return len(attack.targets)
    if weapon.psi:
        return 2 if weapon.by_touch else 1
    if attack.others:
        return 1 + len(attack.others)
    if attack.once:
        return 1
    return attacks_in(attack.mode)


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Volley:
    """How far an attack action has got. Its lists are replaced and never changed.

    The odds copy and compare these fields, in `odds/progress.py`.
    """

    def __init__(self, attack: DeclaredAttack, weapon: Weapon) -> None:
        self.attack: Final = attack
        self.began_as: i64 = 0  # the attacker's status
        self.already_down = NONE  # targets who were down when the action began
        self.wish = attack.moxie  # the use of Moxie that was named, until it is made
        self.attacks_left: i64 = 0  # after the attack in hand
        self.beam_missed = False  # the attack before, so this one may sweep
        # The attack in hand.
        self.number: i64 = 0  # counting from 0
        self.weapon = weapon
        self.targets = attack.targets
        self.targets_done: i64 = 0
        self.shared_roll: D100 | None = None  # the one roll for several targets, once it is made
        self.area: Area | None = None  # its blast or cone, while that has anyone left to strike
        self.struck: i64 = 0  # how many the area has struck

    def label(self) -> str:
        """What the rolls of the attack in hand are said to be for."""
        if self.attack.free:
            return "suppressive fire"
        return f"{'shot' if self.weapon.ranged else 'attack'} {self.number + 1}"

    def target(self) -> i64:
        """Whom the next step is about."""
        area = self.area
        return self.targets[self.targets_done] if area is None else area.victims[self.struck]

    def advance(self, state: State) -> bool:
        """After a step, turn to the next one, and say whether there is any."""
        if self.area is not None:
            return True
        if self.targets_done < len(self.targets) and self._has_target(state):
            return True
        return self.attacks_left > 0 and self._has_next_attack(state)

    def _has_next_attack(self, state: State) -> bool:
        """An attacker who is left worse off, such as stunned by a blast, makes no more."""
        attacker = state.fighters[self.attack.actor]
        while self.attacks_left and attacker.status <= self.began_as:
            self._turn_to_next_attack(attacker)
            if can_fire(attacker, self.weapon, self.attack.mode):
                if self._has_target(state) or self._retarget(state, attacker):
                    return True
                _tell_not_made(state, attacker, "the target is already down")
            else:
                _tell_not_made(state, attacker, "the weapon is not ready to fire again")
        return False

    def _has_target(self, state: State) -> bool:
        """Passes over those who have gone down during this action."""
        if self.attack.feature != NO_FEATURE:
            return not state.battlefield.is_destroyed(object_of(state, self.attack))
        while self.targets_done < len(self.targets):
            index: i64 = self.targets[self.targets_done]
            if index == NOBODY or not state.fighters[index].down() or index in self.already_down:
                return True
            self.targets_done += 1
        return False

    def _turn_to_next_attack(self, attacker: Fighter) -> None:
        attack = self.attack
        self.number += 1
        self.attacks_left -= 1
        self.targets_done = 0
        self.shared_roll = None
        if self.weapon.melee:  # after a touch comes the sleight
            self.weapon = attacker.sheet.weapons[attack.weapon]
        elif attack.others:
            self.weapon = attacker.sheet.weapons[attack.others[self.number - 1]]
        if self.weapon.melee:
            self.targets = [attack.targets[self.number]]
        elif attack.then:
            self.targets = attack.then

    def _retarget(self, state: State, attacker: Fighter) -> bool:
        """A shot whose target has gone down may go at another."""
        attack, weapon, dice = self.attack, self.weapon, state.dice
        may_choose = dice.asks_people() or (attacker.card.sensible and dice.follows_advice())
        if not (may_choose and weapon.ranged) or attack.others or attack.feature != NO_FEATURE:
            return False
        foes = [
            foe
            for foe in state.fighters
            if is_foe(state, attacker, foe)
            and not (state.unknown_to(attacker, foe.index) or foe.sheet.bodiless)
            and weapon.min_range <= distance(state, attack, attacker, foe.index)
            and band_at(state, attacker, weapon, distance(state, attack, attacker, foe.index))
            != BEYOND_RANGE
            and line_objection(state, attack, weapon, foe) is None
        ]
        if not foes:
            return False
        chosen = state.rules.advisor.next_target(state, attack, foes)
        if dice.asks_people():
            chosen = self._ask_for_target(state, attacker, foes, chosen)
        if chosen != NOBODY:
            self.targets = [chosen]
            self.targets_done = 0
        return chosen != NOBODY

    def _ask_for_target(
        self, state: State, attacker: Fighter, foes: list[Fighter], advised: i64
    ) -> i64:
        names = [_HOLD_FIRE] + [foe.name for foe in foes]
        name = _HOLD_FIRE if advised == NOBODY else state.fighters[advised].name
        state.dice.enter(self.label(), attacker, NOBODY)
        chosen = names.index(state.dice.choose("retarget", attacker, names, name))
        state.dice.leave()
        return foes[chosen - 1].index if chosen else NOBODY

    def note_down(self, state: State, targets: list[int]) -> None:
        for index in targets:
            if index != NOBODY and state.fighters[index].down():
                self.already_down = [*self.already_down, index]


def _tell_not_made(state: State, attacker: Fighter, why: str) -> None:
    if state.logging:
        state.tell("not-made", attacker, why=why)


def begin_volley(state: State, attack: DeclaredAttack) -> Volley:
    attacker = state.fighters[attack.actor]
    weapon = attacker.sheet.weapons[attack.weapon]
    volley = Volley(attack, attacker.sheet.unarmed if weapon.by_touch else weapon)
    volley.attacks_left = attacks_planned(attack, weapon) - 1
    if weapon.melee:
        volley.targets = attack.targets[:1]
    if state.has_unaware:
        catch_unawares(state, attacker, attack.targets + attack.then + attack.caught)
    volley.began_as = attacker.status
    volley.note_down(state, attack.targets)
    if attack.then:
        volley.note_down(state, attack.then)
    return volley
