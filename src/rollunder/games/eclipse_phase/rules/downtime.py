"""Between fights: fresh supplies, Moxie given back, and a new body."""

from __future__ import annotations

from typing import final

from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.magazines import full
from rollunder.games.eclipse_phase.rules.slots import during_fight
from rollunder.games.eclipse_phase.rules.state import State


def refresh_moxie(state: State, fighter: Fighter) -> None:
    fighter.moxie = fighter.sheet.moxie
    state.tell("refresh", fighter, left=fighter.moxie)


@final
class Restock(Action):
    """Fill every weapon, and renew worn armor."""

    def objections(self, state: State) -> list[Objection]:
        return during_fight(state)

    def apply(self, state: State) -> None:
        fighter = state.fighters[self.actor]
        fighter.ammo = full(fighter.sheet.weapons)
        fighter.armor_wear = (0,) * len(fighter.armor_wear)
        fighter.spray_age = 0
        state.tell("restock", fighter)
