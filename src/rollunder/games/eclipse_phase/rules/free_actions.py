"""What a fighter does at any moment, without using a slot."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.drugs import follow_boosts
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.slots import unfit
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon


@final
class Wield(Action):
    """Hold several melee weapons, which helps to block."""

    def __init__(self, actor: i64, weapons: list[Weapon]) -> None:
        super().__init__(actor)
        self.weapons = weapons

    def objections(self, state: State) -> list[Objection]:
        if len({weapon.index for weapon in self.weapons if weapon.melee}) < len(self.weapons):
            raise Illegal("Name melee weapons, each once.")
        return unfit(state.fighters[self.actor])

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        fighter.extra_blades = len(self.weapons) - 1
        state.tell("wields", fighter, weapons=[weapon.name for weapon in self.weapons])


@final
class LetGo(Action):
    """Release the fighter whom it has grappled."""

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        state.tell("lets-go", fighter, whom=fighter.holding)
        fighter.holding = NOBODY


@final
class DropSleight(Action):
    def __init__(self, actor: i64, name: str) -> None:
        super().__init__(actor)
        self.name = name

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        state.tell("drops", fighter, sleight=self.name)
        at = fighter.sustained.index(self.name)
        fighter.sustained = fighter.sustained[:at] + fighter.sustained[at + 1 :]


def switchable(fighter: Fighter) -> list[str]:
    """The names of its implants and traits that work only once triggered."""
    spec = fighter.card.spec
    fitted = spec.get("implants", []) + spec.get("traits", [])
    return [entry["name"] for entry in fitted if entry.get("triggered")]


@final
class Trigger(Action):
    """Switch an implant on or off."""

    def __init__(self, actor: i64, name: str, on: bool) -> None:
        super().__init__(actor)
        self.name = name
        self.on = on

    def objections(self, state: State) -> list[Objection]:
        return unfit(state.fighters[self.actor])

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        others = [name for name in fighter.triggered if name != self.name]
        fighter.triggered = tuple([*others, self.name] if self.on else others)
        state.tell("drug", fighter, drug=self.name, working=self.on)
        follow_boosts(state, fighter)
