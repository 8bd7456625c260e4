"""Revival, repairs and supplies, between fights."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import DEAD
from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules.damage import revivable
from rollunder.games.battlelords.rules.healing import revive
from rollunder.games.battlelords.rules.state import State


@final
class Revival:
    def __init__(self, patient: i64) -> None:
        self.patient = patient

    def objections(self, state: State, /) -> list[Objection]:
        fighter = state.fighters[self.patient]
        if fighter.status != DEAD:
            raise Illegal(f"{fighter.name} is not dead.")
        return [] if revivable(state, fighter) else [Objection("catastrophic", self.patient)]

    def apply(self, state: State, /) -> None:
        revive(state, state.fighters[self.patient])


@final
class Upkeep:
    """`word` is repair, restock or recharge. It is also the kind of the event that is logged."""

    def __init__(self, word: str, actor: i64) -> None:
        self.word = word
        self.actor = actor

    def objections(self, state: State, /) -> list[Objection]:
        return [] if state.is_calm() else [Objection("between fights only")]

    def apply(self, state: State, /) -> None:
        fighter = state.fighters[self.actor]
        if self.word == "repair":
            fighter.absorption = fighter.sheet.absorption
            fighter.integrity = fighter.sheet.integrity
            fighter.sections = {}
            full = fighter.sheet.plates  # but threshold that was lost is lost for good
            fighter.plates = {
                name: (now[0], full[name][1], full[name][2]) for name, now in fighter.plates.items()
            }
        elif self.word == "restock":
            fighter.ammo = [weapon.capacity for weapon in fighter.sheet.weapons]
            fighter.jammed = 0
            fighter.bris = fighter.sheet.bris
        elif self.word == "recharge":
            fighter.power_points = fighter.sheet.power_points
            fighter.shield = fighter.sheet.shield
        state.tell(self.word, fighter, shield=fighter.shield)
