"""Whether reloading would help a weapon, and with which type of rounds."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.belongings import entry_of, spare_of, type_loaded
from rollunder.games.eclipse_phase.refitting import refitted_to_harm
from rollunder.games.eclipse_phase.rules.actions import Reload
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.weapon import NOTHING, Weapon


def can_reload(fighter: Fighter, weapon: Weapon, rounds: i64) -> bool:
    """Whether a reload would leave it with that many rounds."""
    if not weapon.reloads or weapon.capacity < rounds:
        return False
    return not weapon.counts_spare or _from_spare(fighter, weapon, rounds) is not None


def reload_for(fighter: Fighter, weapon: Weapon, rounds: i64) -> Reload:
    """For a weapon that `can_reload`."""
    counted = _from_spare(fighter, weapon, rounds) if weapon.counts_spare else None
    return Reload(fighter.index, weapon.index) if counted is None else counted


def _from_spare(fighter: Fighter, weapon: Weapon, rounds: i64) -> Reload | None:
    """More of what is loaded while that lasts, and then the first other type with enough."""
    main = weapon.index if weapon.source == NOTHING else weapon.source
    entry, needed = entry_of(fighter, main), rounds * weapon.drain
    same = spare_of(entry)
    if same and same + fighter.ammo[main] >= needed:
        return Reload(fighter.index, weapon.index)
    for kind, count in entry["spare"].items():
        if count >= max(needed, 1) and kind != type_loaded(entry):
            refit = refitted_to_harm(entry, kind)
            if refit is not None:
                return Reload(fighter.index, main, refit)
    return None
