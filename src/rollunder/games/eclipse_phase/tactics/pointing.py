"""Picking a target, and pointing an attack at it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY, REMOVED
from rollunder.core.targeting import pick_target
from rollunder.games.eclipse_phase.rules.attack import Attack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State


def target_for(state: State, fighter: Fighter, way: i64) -> i64:
    """The weakest, the nearest or a random foe that has a body, or NOBODY."""
    target = pick_target(state, fighter, way)
    if target == NOBODY or not state.fighters[target].sheet.bodiless:
        return target
    without = state.copy_for([target])
    without.fighters[target].status = REMOVED
    return target_for(without, fighter, way)


@final
class Pointer:
    """Keeps one attack as pointed at each target, for the next time."""

    def __init__(self, attack: Attack) -> None:
        self.attack: Final = attack
        self.by_target: list[Attack | None] = []

    def at(self, target: i64) -> Attack:
        while target >= len(self.by_target):
            self.by_target.append(None)
        pointed = self.by_target[target]
        if pointed is None:
            pointed = self.by_target[target] = self.attack.at([target])
        return pointed
