"""Getting ready to attack: drawing, changing target, reloading and clearing a jam."""

from __future__ import annotations

from typing import ClassVar, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core import belongings
from rollunder.core.fighter import NOBODY
from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules.acts import PASSING, Act, Details, HalfAct, SlowAct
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
    """It clears a jam as well. `rounds` is another type to change to, or ''."""

    words: ClassVar[str] = "reload {gear}"

    def __init__(self, target: i64 = NOBODY, item: i64 = 0, stated: Details | None = None) -> None:
        super().__init__(target, item, stated)
        self.rounds = ""

    def loading(self, rounds: str) -> Reload:
        self.rounds = rounds
        return self

    def remade(self, target: i64, stated: Details | None) -> Act:
        return Reload(target, self.item, stated).loading(self.rounds)

    def objections(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        if not fighter.sheet.weapons[self.item].counts_spare:
            return []
        return belongings.nothing_to_load(fighter, self.item, self.rounds)

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        item = self.item
        gun = fighter.sheet.weapons[item]
        load = gun.capacity
        if gun.counts_spare:
            if self.objections(state, fighter, PASSING) and not self.details().waived:
                return drop(state, fighter, self, "no spare rounds are left")
            load = belongings.draw_rounds(fighter, item, self.rounds, fighter.ammo[item], load)
        fighter.ammo[item] = load
        if self.rounds:
            belongings.amend_weapon(fighter, item, {"ammunition": self.rounds})
        _unjam(state, fighter, self, "reload")
        if state.logging:
            facts = belongings.facts_of_reload(fighter, item, load)
            state.amend_last("reload", ammunition=self.rounds, **facts)
        return True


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
