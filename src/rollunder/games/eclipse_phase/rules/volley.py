"""An attack action in progress, one target of one attack at a step."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY, UNLIMITED
from rollunder.core.targeting import is_foe
from rollunder.games.eclipse_phase.rules import areas, moxie
from rollunder.games.eclipse_phase.rules.contest import (
    ATTACKER_SPENT,
    DEFENDER_SPENT,
    DODGED,
    FIRST_OF_SPREAD,
    HIT,
    NEAR_MISS,
    OWN_ROLL,
    Contest,
    throw_in,
)
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import armor_against, land_hit
from rollunder.games.eclipse_phase.rules.magazines import draw
from rollunder.games.eclipse_phase.rules.modifiers import attack_check, beam_tricks
from rollunder.games.eclipse_phase.rules.plan import GRAPPLE, NONE, Plan, distance
from rollunder.games.eclipse_phase.rules.psi import sustain, take_strain
from rollunder.games.eclipse_phase.rules.records import WEAPON_COOLS, Timer
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.timers import start_until_end
from rollunder.games.eclipse_phase.rules.weapon import (
    BEYOND_RANGE,
    MODE_WORDS,
    SEMI,
    Weapon,
    attacks_in,
    rounds_for,
)

_HOLD_FIRE: Final = "no"


def attacks_planned(plan: Plan, weapon: Weapon) -> i64:
    if weapon.melee:
        return len(plan.targets)
    if weapon.psi:
        return 2 if weapon.by_touch else 1
    if plan.others:
        return 1 + len(plan.others)
    if plan.once:
        return 1
    return attacks_in(plan.mode)


def overheated(fighter: Fighter, weapon: Weapon) -> bool:
    return weapon.cooling > 0 and fighter.heat.count(weapon.name) >= weapon.cooling


def use_rounds(state: State, fighter: Fighter, weapon: Weapon, rounds: i64) -> None:
    left: i64 = fighter.ammo[weapon.index]
    if left != UNLIMITED:
        rounds = min(rounds, left)
        fighter.ammo[weapon.index] = left - rounds
    if weapon.ranged:
        fighter.fired += rounds
    if weapon.linked:
        draw(fighter.sheet.weapons, fighter.ammo, weapon, rounds)
    if weapon.cooling:
        fighter.heat = (*fighter.heat, weapon.name)
        if fighter.heat.count(weapon.name) == weapon.cooling:
            start_until_end(state, Timer(WEAPON_COOLS, fighter.index, weapon.name), 1)
            state.tell("overheats", fighter, weapon=weapon.name)


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Volley:
    """`step` until it says that no more follow. Its lists are replaced and never changed."""

    def __init__(self, plan: Plan, weapon: Weapon) -> None:
        self.plan: Final = plan
        self.number: i64 = 0  # of the attack in hand
        self.weapon = weapon  # its weapon
        self.left: i64 = 0  # attacks after it
        self.group = plan.targets  # its targets
        self.place: i64 = 0  # the next of them
        self.throw: i64 = OWN_ROLL
        self.missed = False  # the attack before
        self.wish = plan.moxie
        self.already_down = NONE
        self.began_as: i64 = 0  # the attacker's status
        self.splashed: i64 = -1  # the next one whom a blast or cone reaches, if any
        self.blast: areas.Blast | None = None
        self.last_hit: i64 = NOBODY  # by the last step

    def copy(self) -> Volley:
        twin = Volley(self.plan, self.weapon)
        twin.number = self.number
        twin.left = self.left
        twin.group = self.group
        twin.place = self.place
        twin.throw = self.throw
        twin.missed = self.missed
        twin.wish = self.wish
        twin.already_down = self.already_down
        twin.began_as = self.began_as
        twin.splashed = self.splashed
        twin.blast = self.blast
        twin.last_hit = self.last_hit
        return twin

    def key(self) -> object:
        """All of its progress that a later step reads."""
        blast = None if self.blast is None else self.blast.key()
        at = (self.number, self.left, self.place, self.splashed)
        return (at, self.throw, self.missed, self.wish, blast)

    def step(self, state: State) -> bool:
        attacker = state.fighters[self.plan.actor]
        self.last_hit = NOBODY
        if state.logging:
            state.dice.enter(self._label(), attacker, self._next_target())
        if self.splashed >= 0:
            self._splash(state)
        else:
            self._attack(state, attacker)
        if state.logging:
            state.dice.leave()
        if self.splashed >= 0 or (self.place < len(self.group) and self._target_left(state)):
            return True
        while self.left and attacker.status <= self.began_as:
            if self._next_attack(state, attacker):
                return True
        return False

    def _label(self) -> str:
        if self.plan.free:
            return "suppressive fire"
        return f"{'shot' if self.weapon.ranged else 'attack'} {self.number + 1}"

    def _next_target(self) -> i64:
        if self.splashed < 0:
            return self.group[self.place]
        if self.blast is None:
            return self.plan.caught[self.splashed]
        return self.blast.reached[self.splashed][0]

    def note_down(self, state: State, targets: list[int]) -> None:
        for index in targets:
            if index != NOBODY and state.fighters[index].down():
                self.already_down = [*self.already_down, index]

    def _target_left(self, state: State) -> bool:
        """Passes over those who have gone out during this action."""
        while self.place < len(self.group):
            index: i64 = self.group[self.place]
            if index == NOBODY or not state.fighters[index].down() or index in self.already_down:
                return True
            self.place += 1
        return False

    def _next_attack(self, state: State, attacker: Fighter) -> bool:
        """Says whether it can be made."""
        plan = self.plan
        self.number += 1
        self.left -= 1
        self.place = 0
        self.throw = OWN_ROLL
        if self.weapon.melee:  # after a touch comes the sleight
            self.weapon = attacker.sheet.weapons[plan.weapon]
        elif plan.others:
            self.weapon = attacker.sheet.weapons[plan.others[self.number - 1]]
        weapon = self.weapon
        if weapon.melee:
            self.group = [plan.targets[self.number]]
        elif plan.then:
            self.group = plan.then
        if not self._ready(attacker, weapon):
            if state.logging:
                state.tell("not-made", attacker, why="the weapon is not ready to fire again")
            return False
        return self._target_left(state) or (state.logging and self._retarget(state, attacker))

    def _ready(self, attacker: Fighter, weapon: Weapon) -> bool:
        loaded = attacker.has_rounds(weapon.index, rounds_for(self.plan.mode))
        return loaded and not overheated(attacker, weapon)

    def _retarget(self, state: State, attacker: Fighter) -> bool:
        """Only the table makes this offer, and tactics decline it."""
        plan, weapon = self.plan, self.weapon
        foes = [
            foe
            for foe in state.fighters
            if is_foe(attacker, foe)
            and not (state.concealed(foe.index) or foe.sheet.bodiless)
            and weapon.min_range <= distance(state, plan, attacker, foe.index)
            and weapon.band(distance(state, plan, attacker, foe.index)) != BEYOND_RANGE
        ]
        if foes and weapon.ranged and not plan.others:
            names = [_HOLD_FIRE] + [foe.name for foe in foes]
            state.dice.enter(self._label(), attacker, NOBODY)
            chosen = names.index(state.dice.choose("retarget", attacker, names, _HOLD_FIRE))
            state.dice.leave()
            if chosen:
                self.group = [foes[chosen - 1].index]
                self.place = 0
                return True
        state.tell("not-made", attacker, why="the target is already down")
        return False

    def _attack(self, state: State, attacker: Fighter) -> None:
        plan, weapon = self.plan, self.weapon
        target: i64 = self.group[self.place]
        self.place += 1
        throw = self.throw
        if throw == OWN_ROLL:
            self._fire(state, attacker, weapon)
            if self.place < len(self.group):
                throw = FIRST_OF_SPREAD
        check = attack_check(state, plan, weapon, target, self.number, self.missed)
        contest = Contest(state, plan, weapon, target, check, throw, self.wish)
        outcome: i64 = state.dice.ask(contest)
        if throw == FIRST_OF_SPREAD:
            self.throw = throw_in(outcome)
        if outcome & ATTACKER_SPENT:
            attacker.moxie -= 1
            self.wish = moxie.SAVE if self.wish else moxie.ASK
        if outcome & DEFENDER_SPENT:
            state.fighters[target].moxie -= 1
        if weapon.zeroes:
            attacker.zeroed = target
        self.missed = weapon.beam and not outcome & HIT
        if weapon.explodes or outcome & NEAR_MISS:
            self._burst(state, attacker, weapon, target, outcome)
        elif weapon.psi or (weapon.melee and attacker.sheet.weapons[plan.weapon].psi):
            self._use_sleight(state, attacker, weapon, target, outcome)
        else:
            self._land(state, attacker, weapon, target, outcome)

    def _fire(self, state: State, attacker: Fighter, weapon: Weapon) -> None:
        plan = self.plan
        state.attacks += 1
        if state.logging:
            state.tell(
                "attack",
                attacker,
                targets=[index for index in self.group[self.place - 1 :] if index != NOBODY],
                weapon=weapon.name,
                verb=_deed(plan, weapon, attacker.sheet.weapons[plan.weapon]),
                again=self.number > 0 and weapon.ranged and not plan.others,
                mode=MODE_WORDS[plan.mode],
                free=plan.free,
            )
        if not plan.free:
            use_rounds(state, attacker, weapon, rounds_for(plan.mode))

    def _land(
        self, state: State, attacker: Fighter, weapon: Weapon, target: i64, outcome: i64
    ) -> None:
        plan = self.plan
        if outcome & HIT:
            defender = state.fighters[target]
            concentrated = weapon.beam and self._concentrates(state, attacker, weapon, defender)
            focused = len(self.group) == 1
            self.last_hit = target
            land_hit(state, plan, weapon, defender, outcome, focused, concentrated, target)
        if weapon.cone and plan.caught and outcome & (HIT | DODGED) and target == plan.targets[0]:
            self.splashed = 0

    def _concentrates(
        self, state: State, attacker: Fighter, weapon: Weapon, defender: Fighter
    ) -> bool:
        """Gives up the second shot, unfired, if that is possible and wanted."""
        plan = self.plan
        if plan.mode != SEMI or not self.left or plan.others or not self._ready(attacker, weapon):
            return False
        if not plan.concentrate:
            if weapon.harmless or not beam_tricks(state, weapon):
                return False
            advised = "yes" if _worth_concentrating(state, plan, weapon, defender) else "no"
            if state.dice.choose("concentrate", attacker, ["no", "yes"], advised) == "no":
                return False
        self.left = 0
        return True

    def _use_sleight(
        self, state: State, attacker: Fighter, weapon: Weapon, target: i64, outcome: i64
    ) -> None:
        if not weapon.psi:  # the touch that must come first
            self.left = 1 if outcome & HIT else 0
            return
        self._land(state, attacker, weapon, target, outcome)
        if weapon.sustained and outcome & HIT:
            sustain(state, attacker, weapon.name)
        if weapon.strains:
            take_strain(state, attacker, weapon.strain)

    def _burst(
        self, state: State, attacker: Fighter, weapon: Weapon, target: i64, outcome: i64
    ) -> None:
        plan = self.plan
        if outcome & NEAR_MISS:
            blast = areas.proximity_burst(state, plan, weapon, target)
        elif outcome & HIT or weapon.scatters:
            spot = areas.landing(state, plan, target, outcome)
            if plan.fuse:
                areas.set_fuse(state, plan, weapon, spot)
                return
            blast = areas.detonate(state, attacker, weapon, spot, target, outcome)
        else:
            return
        if blast.reached:
            self.blast = blast
            self.splashed = 0

    def _splash(self, state: State) -> None:
        plan, blast = self.plan, self.blast
        if blast is not None:
            self.last_hit = blast.strike(state, plan, self.splashed)
            count = len(blast.reached)
        else:
            self.last_hit = plan.caught[self.splashed]
            victim, weapon = state.fighters[self.last_hit], self.weapon
            land_hit(state, plan, weapon, victim, 0, False, False, plan.targets[0])
            count = len(plan.caught)
        self.splashed += 1
        if self.splashed == count:
            self.splashed = -1
            self.blast = None


def _deed(plan: Plan, used: Weapon, declared: Weapon) -> str:
    if plan.charge:
        return "charge"
    if declared.by_touch and used.melee:
        return "touch"
    return "grapple" if plan.purpose == GRAPPLE else used.verb


def begin_volley(state: State, plan: Plan) -> Volley:
    attacker = state.fighters[plan.actor]
    weapon = attacker.sheet.weapons[plan.weapon]
    volley = Volley(plan, attacker.sheet.unarmed if weapon.by_touch else weapon)
    volley.left = attacks_planned(plan, weapon) - 1
    if weapon.melee:
        volley.group = plan.targets[:1]
    volley.began_as = attacker.status
    volley.note_down(state, plan.targets)
    if plan.then:
        volley.note_down(state, plan.then)
    return volley


def _worth_concentrating(state: State, plan: Plan, weapon: Weapon, defender: Fighter) -> bool:
    """Half the DV for certain, against a second shot that must hit and pass armor again."""
    if state.fighters[plan.actor].card.order:  # a fixed order means just what it says
        return False
    mean = weapon.damage.mean()
    armor = float(armor_against(defender, weapon, False))
    chance = float(min(100, attack_check(state, plan, weapon, defender.index, 1, False).total))
    return mean * 1.5 - max(mean, armor) > chance / 125 * max(0.0, mean - armor)
