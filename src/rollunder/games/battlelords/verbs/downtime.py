"""Revival, repairs and supplies, between fights."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rollunder.core.errors import Illegal
from rollunder.core.fighter import DEAD
from rollunder.games.battlelords.rules.damage import revivable
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import revive
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.verbs.declaring import is_lull
from rollunder.games.battlelords.verbs.reading import Spoken

_NOT_NOW = "That is done between fights, so end this one first."


@dataclass(frozen=True)
class Revival:
    patient: int

    def objections(self, state: State, /) -> list[str]:
        fighter = state.fighters[self.patient]
        if fighter.status != DEAD:
            raise Illegal(f"{fighter.name} is not dead.")
        if revivable(state, fighter):
            return []
        return [f"{fighter.name} took catastrophic damage, and cannot be revived."]

    def apply(self, state: State, /) -> None:
        revive(state, state.fighters[self.patient])


@dataclass(frozen=True)
class Upkeep:
    """`word` is the verb, and the kind of its event."""

    word: str
    actor: int

    def objections(self, state: State, /) -> list[str]:
        return [] if is_lull(state) else [_NOT_NOW]

    def apply(self, state: State, /) -> None:
        fighter = state.fighters[self.actor]
        _UPKEEP[self.word](fighter)
        state.tell(self.word, fighter)


def read_revive(command: Spoken) -> Revival:
    """'Fredd revive', 'revive Fredd' and 'Ernie revive Fredd' are the same."""
    return Revival((command.fighter() if command.more() else command.actor).index)


def read_upkeep(word: str, command: Spoken) -> Upkeep:
    if word == "repair":
        command.accept("armor")
    fighter = command.fighter() if command.named is None and command.more() else command.actor
    return Upkeep(word, fighter.index)


def _repair(fighter: Fighter) -> None:
    fighter.absorption = fighter.sheet.absorption
    fighter.integrity = fighter.sheet.integrity
    fighter.sections = {}


def _restock(fighter: Fighter) -> None:
    fighter.ammo = [weapon.capacity for weapon in fighter.sheet.weapons]
    fighter.jammed = 0
    fighter.bris = fighter.sheet.bris


def _recharge(fighter: Fighter) -> None:
    fighter.power_points = fighter.sheet.power_points


_UPKEEP: dict[str, Callable[[Fighter], None]] = {
    "repair": _repair,
    "restock": _restock,
    "recharge": _recharge,
}
