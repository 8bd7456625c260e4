"""The attack action."""

from __future__ import annotations

from typing import final

from mypy_extensions import mypyc_attr

from rollunder.core.battlefield import rounded
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.objections import attack_objections
from rollunder.games.eclipse_phase.rules.reach import (
    go_toward,
    leave_place,
    metres_to_close,
    require_way,
)
from rollunder.games.eclipse_phase.rules.resolution import resolve
from rollunder.games.eclipse_phase.rules.slots import out_of_turn, outside_fight, quick_taken, spend
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.suppression import declare_main


@final
@mypyc_attr(acyclic=True)
class Attack(DeclaredAttack):
    """Applying it never changes it, so tactics may keep one and use it again."""

    def objections(self, state: State) -> list[Objection]:
        attacker = state.fighters[self.actor]
        found = attack_objections(state, self)
        if self.charge or (self.aim and not attacker.aimed):
            found += quick_taken(state, attacker)
        return outside_fight(state) + out_of_turn(state, attacker) + found

    def copy(self) -> Attack:
        return self.at(self.targets)

    def at(self, targets: list[int]) -> Attack:
        """The same attack at others."""
        twin = Attack(self.actor, self.weapon, self.mode, targets)
        twin.then = self.then
        twin.others = self.others
        twin.caught = self.caught
        twin.words = self.words
        twin.lifted = self.lifted
        twin.metres = self.metres
        twin.bonus = self.bonus
        twin.purpose = self.purpose
        twin.location = self.location
        twin.moxie = self.moxie
        twin.aim = self.aim
        twin.once = self.once
        twin.concentrate = self.concentrate
        twin.charge = self.charge
        twin.running = self.running
        twin.surprise = self.surprise
        twin.sawing = self.sawing
        twin.through = self.through
        twin.feature = self.feature
        twin.free = self.free
        twin.fuse = self.fuse
        twin.apart = self.apart
        twin.x = self.x
        twin.y = self.y
        return twin

    def begin(self, state: State) -> bool:
        """All that comes before the `Volley`. Says whether the attack goes ahead."""
        attacker = state.fighters[self.actor]
        if self.charge and state.rules.suppression_is_action:
            attacker.cover = 0  # by these rules, leaving cover draws suppressive fire too
        if not declare_main(state, attacker):
            return False
        if self.charge:
            self._run_in(state, attacker)
        if (self.others or attacker.extra_blades) and attacker.sheet.weapons[self.weapon].melee:
            attacker.extra_blades = len(self.others)
        return True

    def _run_in(self, state: State, attacker: Fighter) -> None:
        attacker.charging = True
        target = state.fighters[self.targets[0]]
        metres = metres_to_close(state, attacker, target)
        require_way(attacker, metres)
        gone = go_toward(state, attacker, target.x, target.y, metres)
        if gone and state.logging:
            at = state.battlefield.place(attacker.x, attacker.y)
            state.tell("move", attacker, metres=rounded(gone), at=at, running=True)
        leave_place(attacker)

    def apply(self, state: State) -> None:
        if self.begin(state):
            resolve(state, self)
            spend(state, state.fighters[self.actor])
