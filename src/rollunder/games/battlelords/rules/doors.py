"""Opening or closing a door, as a half action."""

from __future__ import annotations

from typing import Any, ClassVar, final

from mypy_extensions import mypyc_attr

from rollunder.core.doors import door_objections, work_door, worked
from rollunder.core.errors import Illegal
from rollunder.core.objection import Objection
from rollunder.core.terrain.features import DOOR, Feature
from rollunder.games.battlelords.rules.acts import Act, Details, HalfAct
from rollunder.games.battlelords.rules.dropping import drop, drop_for
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.state import State


@mypyc_attr(acyclic=True)
class DoorAct(HalfAct):
    """Its details name the door, since the referee may change the map before its segment."""

    def opens(self) -> bool:
        raise NotImplementedError

    def gear(self, sheet: Any) -> str:
        return self.details().feature

    def door(self, state: State) -> Feature | None:
        found = state.battlefield.terrain.feature_named(self.details().feature)
        return found if found is not None and found.kind == DOOR else None

    def objections(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        door = self.door(state)
        if door is None:
            raise Illegal(f"{self.details().feature} is no longer a door.")
        then: State = earlier.foreseen(state, fighter)
        found = door_objections(then, then.fighters[fighter.index], door, self.opens())
        if earlier.is_move():  # it is not there yet to try the handle
            return [each for each in found if each.code != "door locked"]
        return found

    def foreseen(self, state: State, fighter: Fighter) -> State:
        door = self.door(state)
        if door is None:
            return state
        then = state.with_fighters(state.fighters)
        then.battlefield = worked(state.battlefield, door, self.opens())
        return then

    def foreseen_at_leisure(self, state: State, fighter: Fighter) -> State:
        return self.foreseen(state, fighter)

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        door = self.door(state)
        if door is None or state.battlefield.is_destroyed(door):
            return drop(state, fighter, self, "the door is gone")
        found = door_objections(state, fighter, door, self.opens())
        if found and not self.details().waived:
            return drop_for(state, fighter, self, found[0])
        work_door(state, fighter, door, self.opens())
        return True


@final
@mypyc_attr(acyclic=True)
class Open(DoorAct):
    words: ClassVar[str] = "open {gear}"

    def opens(self) -> bool:
        return True


@final
@mypyc_attr(acyclic=True)
class Close(DoorAct):
    words: ClassVar[str] = "close {gear}"

    def opens(self) -> bool:
        return False


def door_act(door: Feature, opening: bool) -> Act:
    details = Details()
    details.feature = door.name
    return Open(stated=details) if opening else Close(stated=details)
