"""Whether reloading would help a gun, and with which type of rounds."""

from __future__ import annotations

from rollunder.core.belongings import entry_of, spare_of
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.handling import Reload
from rollunder.games.battlelords.rules.legal import changes_of_type
from rollunder.games.battlelords.rules.weapon import Weapon


def reload_for(fighter: Fighter, gun: Weapon) -> Reload | None:
    """More of what is loaded while that lasts, and then a type of which it has more."""
    if not gun.counts_spare or spare_of(entry_of(fighter, gun.index)):
        return Reload(item=gun.index)
    for change in changes_of_type(fighter, gun):
        if spare_of(entry_of(fighter, gun.index), change.rounds) > fighter.ammo[gun.index]:
            return change
    return None
