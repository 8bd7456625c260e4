"""Opening or closing a door, as the quick action."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from rollunder.core.doors import door_objections, work_door
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.actions import QuickAction
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.slots import pinned
from rollunder.games.eclipse_phase.rules.state import State


@final
class WorkDoor(QuickAction):
    """`door` is its index among the terrain's features."""

    def __init__(self, actor: i64, door: i64, opening: bool) -> None:
        super().__init__(actor)
        self.door = door
        self.opening = opening

    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        door = state.battlefield.terrain.features[self.door]
        return pinned(state, fighter) + door_objections(state, fighter, door, self.opening)

    def perform(self, state: State, fighter: Fighter) -> None:
        work_door(state, fighter, state.battlefield.terrain.features[self.door], self.opening)
