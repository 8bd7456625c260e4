"""An attack action cut into steps, for its odds.

Each fighter that it may hurt has a trial of its own, so that the odds need not count every
combination of their injuries.
"""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from rollunder.core.battlefield import Spot
from rollunder.core.dice import Dice
from rollunder.core.errors import Illegal, Waivable
from rollunder.core.fighter import DEAD, NOBODY, REMOVED, STUNNED
from rollunder.core.objects import NO_FEATURE, findings_on
from rollunder.core.terrain.features import Feature
from rollunder.core.trial import Trial
from rollunder.games.eclipse_phase.odds.progress import (
    condition,
    copied_into,
    copy_of,
    ending,
    progress,
)
from rollunder.games.eclipse_phase.refusals import in_words
from rollunder.games.eclipse_phase.rules.areas import FARTHEST_SCATTER, around, landings, lost_over
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.objections import attack_objections
from rollunder.games.eclipse_phase.rules.objects import object_of
from rollunder.games.eclipse_phase.rules.outcome import Outcome
from rollunder.games.eclipse_phase.rules.resolution import follow_up, make_attack, take_step
from rollunder.games.eclipse_phase.rules.slots import unfit
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.volley import Volley, begin_volley
from rollunder.games.eclipse_phase.rules.weapon import Weapon
from rollunder.games.eclipse_phase.tactics.estimates import HIGHEST, steady_value


def trials(state: State, action: object) -> list[Trial]:
    if not isinstance(action, Attack):
        raise Illegal("Only an attack has odds, such as 'shoot', 'strike', 'throw' or 'psi'.")
    faults = unfit(state.fighters[action.actor]) + attack_objections(state, action)
    if faults:
        raise Waivable(in_words(state, faults))
    if action.fuse:
        raise Illegal("A timed grenade goes off after others have acted. Ask without the timer.")
    named = _distinct(action.targets + action.then + action.caught)
    acting = _distinct([action.actor, *named, *[fire.who for fire in state.suppressions]])
    # Bystanders change nothing for each other, so a trial leaves out all but its own.
    stage = state.copy()
    for fighter in stage.fighters:
        if fighter.index not in acting:
            fighter.status = REMOVED
    found: list[Trial] = []
    for index in _distinct(named + _bystanders(state, action)):
        private = stage.copy_for([])
        private.fighters[index] = state.fighters[index]
        subject = Subject(state, action, index, _distinct([*acting, index]))
        found.append(AttackTrial(subject, private.copy_for(subject.cast), None, False))
    if action.feature != NO_FEATURE:
        subject = Subject(state, action, action.actor, acting)
        subject.feature = object_of(state, action)
        found.insert(0, AttackTrial(subject, stage.copy_for(acting), None, False))
    if not found:
        raise Illegal("Nobody is near enough to that point to be caught.")
    return found


def _distinct(indexes: list[int]) -> list[int]:
    return [index for index in dict.fromkeys(indexes) if index != NOBODY]


def _weapons(state: State, attack: Attack) -> list[Weapon]:
    carried = state.fighters[attack.actor].sheet.weapons
    return [carried[at] for at in [attack.weapon, *attack.others]]


def _bystanders(state: State, attack: Attack) -> list[int]:
    """Those whom the highest damage could reach, after the widest scatter."""
    found: list[int] = []
    for weapon in _weapons(state, attack):
        if not (weapon.explodes or weapon.proximity):
            continue
        most = max(10, steady_value(state, attack.actor, weapon, 0, False, HIGHEST))
        for target in attack.targets + attack.then:
            x = attack.x if target == NOBODY else state.fighters[target].x
            y = attack.y if target == NOBODY else state.fighters[target].y
            # Among walls, whom it reaches depends on just where it lands.
            walled = state.battlefield.walled
            spots = landings(state, attack, Spot(x, y)) if walled else [Spot(x, y)]
            stray: i64 = 0 if walled else FARTHEST_SCATTER + 1
            found += [
                entry[0]
                for spot in spots
                for entry in around(state, spot)
                if lost_over(weapon, entry[1] - stray) < most
            ]
    return found


@final
class Subject:
    """The fighter whom a trial is about, with all else that the copies of that trial share.

    `cast` is everyone whom a step may change, and `others` those of them whose condition can
    bear on what befalls this fighter.
    """

    def __init__(self, state: State, attack: Attack, index: i64, cast: list[int]) -> None:
        self.attack = attack
        self.index = index
        self.before = state.fighters[index]
        self.feature: Feature | None = None  # if the trial is about the object attacked instead
        self.battlefield = state.battlefield
        self.cast = cast
        weapons = _weapons(state, attack)
        self.splashes = any(w.explodes or w.proximity or w.cone for w in weapons)
        # As a rule, what befalls one target has no bearing on what befalls the next.
        linked = self.splashes or bool(attack.moxie) or any(w.zeroes for w in weapons)
        self.others = [at for at in cast if at != index and (linked or at == attack.actor)]


@final
class AttackTrial(Trial):
    def __init__(self, subject: Subject, private: State, volley: Volley | None, hit: bool) -> None:
        self.subject = subject
        self.private = private  # its own copy of the fight
        self.volley = volley  # None until the action has begun
        self.hit = hit
        self.over = False
        self.outcome: Outcome | None = None  # of an attack that is still to be followed up

    def step(self, dice: Dice) -> bool:
        state, subject, volley = self.private, self.subject, self.volley
        state.dice = dice
        if volley is None:
            self.over = not subject.attack.begin(state)
            self.volley = begin_volley(state, subject.attack)
        elif self.outcome is not None:
            outcome, self.outcome = self.outcome, None
            target = volley.targets[volley.targets_done - 1]
            self._end_step(volley, target, follow_up(state, volley, self._attacker(), outcome))
        elif volley.area is None and not state.logging:
            # Stopping here spares working out the attack again for each roll of the damage.
            self.outcome = make_attack(state, volley, self._attacker())
        else:
            self._end_step(volley, volley.target(), take_step(state, volley))
        return not self.over

    def _attacker(self) -> Fighter:
        return self.private.fighters[self.subject.attack.actor]

    def _end_step(self, volley: Volley, target: i64, struck: bool) -> None:
        subject = self.subject
        if struck and target == (subject.index if subject.feature is None else NOBODY):
            self.hit = True
        self.over = not volley.advance(self.private) or self._spared(volley)

    def _spared(self, volley: Volley) -> bool:
        """All that is left of the action is for others."""
        subject = self.subject
        if volley.attacks_left or subject.splashes or subject.feature is not None:
            return False
        return subject.index not in volley.targets[volley.targets_done :]

    def copy(self) -> AttackTrial:
        subject, volley = self.subject, self.volley
        twin = None if volley is None else copy_of(volley)
        trial = AttackTrial(subject, self.private.copy_for(subject.cast), twin, self.hit)
        trial.outcome = self.outcome
        return trial

    def reused_for(self, source: Trial) -> Trial:
        assert isinstance(source, AttackTrial)
        own, volley = self.volley, source.volley
        if own is None or volley is None:
            return source.copy()
        copied_into(own, volley)
        self.private.reset_for(source.private, self.subject.cast)
        self.hit = source.hit
        self.over = source.over
        self.outcome = source.outcome
        return self

    def key(self) -> object:
        fighters, volley = self.private.fighters, self.volley
        fighter = fighters[self.subject.index]
        objects = self.private.battlefield.damage
        if self.over or volley is None:
            return (ending(fighter, self.hit), objects) if objects else ending(fighter, self.hit)
        others = tuple([condition(fighters[index]) for index in self.subject.others])
        return (self.hit, self.outcome, progress(volley), condition(fighter), others, objects)

    def findings(self) -> dict[int, dict[str, Any]]:
        feature, battlefield = self.subject.feature, self.private.battlefield
        if feature is not None:
            harmed = battlefield is not self.subject.battlefield
            return findings_on(feature, self.subject.battlefield, battlefield, self.hit or harmed)
        before, after = self.subject.before, self.private.fighters[self.subject.index]
        found: dict[str, Any] = {
            "hit": self.hit,
            "out": after.down(),
            "dead": after.status == DEAD,
            "stunned": after.status == STUNNED,
            "damage": after.damage - before.damage,
            "wounds": after.wounds - before.wounds,
        }
        return {after.index: found}

    def state(self) -> State:
        return self.private
