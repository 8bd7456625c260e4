"""Getting ahead of the order: an ambush, or a point of Moxie."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY, UP
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.records import SURPRISE_ENDS, Timer
from rollunder.games.eclipse_phase.rules.rolls import first_standing, resisted
from rollunder.games.eclipse_phase.rules.slots import has_slot, require_moxie, unfit
from rollunder.games.eclipse_phase.rules.state import FREE_PHASE, State
from rollunder.games.eclipse_phase.rules.timers import start_at
from rollunder.games.eclipse_phase.rules.turns import yield_turn

_STARTLED: Final = -30


@final
class Ambush(Action):
    """The actor rolls Infiltration for its side, and each target rolls Perception against it."""

    def __init__(self, actor: i64, targets: list[int], alert: bool) -> None:
        super().__init__(actor)
        self.targets = targets
        self.alert = alert

    def objections(self, state: State) -> list[Objection]:
        leader = state.fighters[self.actor]
        if not self.targets or not all(
            state.are_foes(leader, state.fighters[at]) for at in self.targets
        ):
            raise Illegal("An ambush is laid for another side.")
        if state.round or any(fighter.startled or fighter.surprised for fighter in state.fighters):
            raise Illegal("There can be one ambush, before the fight begins.")
        return unfit(leader)

    def apply(self, state: State) -> None:
        leader, targets = state.fighters[self.actor], [state.fighters[at] for at in self.targets]
        hiding = plain_check(state, leader, leader.sheet.abilities.skill("infiltration"))
        rank = first_standing(state, "infiltration", leader, hiding)
        for target in targets:
            perception = target.sheet.abilities.skill("perception")
            check = plain_check(state, target, perception, "not alert", 0 if self.alert else -20)
            target.surprised = not resisted(state, "perception", target, check, rank)
            state.tell("ambushed", target, surprised=target.surprised)
        complete = all(target.surprised for target in targets)
        for target in targets:
            target.startled = 0 if complete else _STARTLED
            if target.surprised:
                last_phase = FREE_PHASE if complete else 1
                start_at(state, Timer(SURPRISE_ENDS, target.index), 1, last_phase, NOBODY)
        for fighter in state.fighters:
            friend = not state.are_foes(fighter, leader)
            fighter.ambushing = complete and friend and fighter.status == UP


@final
class GoFirst(Action):
    """Spend Moxie to go first: in this phase if nobody has acted yet, or else in its next one."""

    def objections(self, state: State) -> list[Objection]:
        fighter = state.fighters[self.actor]
        require_moxie(fighter)
        if fighter.hurries_from or state.ended:
            raise Illegal(f"Moxie cannot put {fighter.name} any further ahead.")
        return unfit(fighter)

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        fighter.moxie -= 1
        now = state.round > 0 and not state.phase_begun and has_slot(state, fighter)
        now = now and fighter.passed != state.stamp()
        fighter.hurries_from = state.stamp() + (0 if now else 1)
        state.hurrying = True
        state.tell("hurries", fighter, now=now, left=fighter.moxie)
        if now:
            yield_turn(state)
