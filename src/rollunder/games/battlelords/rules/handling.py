"""Getting ready to attack: drawing, changing target, reloading and clearing a jam."""

from __future__ import annotations

from typing import ClassVar, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules.acts import Act, HalfAct, SlowAct
from rollunder.games.battlelords.rules.dropping import TARGET_GONE, drop, has_a_target
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.state import State


@final
@mypyc_attr(acyclic=True)
class Draw(HalfAct):
    words: ClassVar[str] = "draw {gear}"

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        fighter.held = self.item
        if state.logging:
            state.tell("draw", fighter, weapon=self.gear(fighter.sheet))
        return True


@final
@mypyc_attr(acyclic=True)
class Target(HalfAct):
    words: ClassVar[str] = "target {whom}"
    noun: ClassVar[str] = "change of target"

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        if not has_a_target(state, self):
            return drop(state, fighter, self, TARGET_GONE)
        self.do_at_leisure(state, fighter)
        return True

    def do_at_leisure(self, state: State, fighter: Fighter) -> None:
        fighter.target = self.target
        if state.logging:
            state.tell("target", fighter, whom=self.target)


@final
@mypyc_attr(acyclic=True)
class Reload(SlowAct):
    """It clears a jam as well."""

    words: ClassVar[str] = "reload {gear}"

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        fighter.ammo[self.item] = fighter.sheet.weapons[self.item].capacity
        return _unjam(state, fighter, self, "reload")


@final
@mypyc_attr(acyclic=True)
class Clear(SlowAct):
    words: ClassVar[str] = "clear {gear}"

    def objections(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        if fighter.is_jammed(self.item):
            return []
        return [Objection("not jammed", gear=self.gear(fighter.sheet))]

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        return _unjam(state, fighter, self, "clear")


def _unjam(state: State, fighter: Fighter, act: Act, event: str) -> bool:
    one: i64 = 1
    fighter.jammed &= ~(one << act.item)
    if state.logging:
        state.tell(event, fighter, weapon=act.gear(fighter.sheet))
    return True
