"""Between fights: fresh supplies, Moxie given back, and a new body."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.fighter import WAITING
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.damage import rejoin
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import end_if_decided
from rollunder.games.eclipse_phase.rules.magazines import full
from rollunder.games.eclipse_phase.rules.slots import during_fight
from rollunder.games.eclipse_phase.rules.specials import leave_to_referee
from rollunder.games.eclipse_phase.rules.state import State

_OF_THE_BODY: Final = (
    "body", "durability", "wound_threshold", "death_rating", "speed", "movement", "size", "swarm",
    "healing", "implants", "drugs", "damage", "wounds", "first_aid", "prone", "carried_over",
)  # fmt: skip
_BUILT_IN_ARMOR: Final = ("natural", "frame", "replaces-frame", "carapace")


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


def ego_of(sheet: dict[str, Any]) -> dict[str, Any]:
    """What goes with a character into a new body: its mind, and the gear that is not built in.

    Armor that is given only as a rating, such as 6/8, counts as worn, and so goes too.
    """
    ego = {key: value for key, value in sheet.items() if key not in _OF_THE_BODY}
    ego["weapons"] = [weapon for weapon in sheet.get("weapons", []) if not weapon.get("built_in")]
    armor: Any = sheet.get("armor", "0/0")
    pieces: list[dict[str, Any]] = []
    if not isinstance(armor, str):
        pieces = armor
    elif armor != "0/0":
        energy, kinetic = armor.split("/")
        pieces = [{"name": "armor", "energy": energy, "kinetic": kinetic}]
    ego["armor"] = [piece for piece in pieces if piece.get("stacking") not in _BUILT_IN_ARMOR]
    return ego


@final
class Resleeve(Action):
    """`sleeved` is the character in its new body. It takes over the old one's side and places."""

    def __init__(self, actor: i64, sleeved: Fighter) -> None:
        super().__init__(actor)
        self.sleeved = sleeved

    def objections(self, state: State) -> list[Objection]:
        return during_fight(state)

    def apply(self, state: State) -> None:
        end_if_decided(state)
        old, new = state.fighters[self.actor], self.sleeved.copy()
        if old.card.order and not new.card.order:
            matter = f"the new body cannot follow '{old.card.order}', now dropped"
            leave_to_referee(state, old, matter)
        new.side, new.x, new.y, new.unaware = old.side, old.x, old.y, old.unaware
        new.height = old.height
        new.initiative, new.placed_at = old.initiative, old.placed_at
        new.initiative_base, new.passed = old.initiative_base, old.passed
        if old.status == WAITING:
            new.status = WAITING
        state.fighters[old.index] = new
        state.set_timers([timer for timer in state.timers if timer.who != old.index])
        state.tell("resleeve", new, morph=new.sheet.morph)
        rejoin(state, new)
