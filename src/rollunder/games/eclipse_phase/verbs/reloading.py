"""`reload`, with the same ammunition or another type."""

from __future__ import annotations

from rollunder.core.belongings import entry_of, spare_of, type_loaded
from rollunder.core.errors import Illegal
from rollunder.core.names import fold
from rollunder.games.eclipse_phase import ammunition
from rollunder.games.eclipse_phase.refitting import refitted
from rollunder.games.eclipse_phase.rules.actions import Reload
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.weapon import NOTHING, Weapon
from rollunder.games.eclipse_phase.verbs import reading
from rollunder.games.eclipse_phase.verbs.reading import Command, catalog_of


def read_reload(command: Command) -> Reload:
    """'with' may come before the weapon's name as well as before the ammunition's."""
    fighter = command.actor
    wants_type = bool(command.accept("with")) and _is_ammunition(command)
    if wants_type and (having := _carrying_that_type(command)):
        weapon = having
    elif command.more() and not wants_type:
        weapon = reading.named_weapon(command, lambda weapon: weapon.reloads)
        wants_type = bool(command.accept("with"))
    else:
        weapon = _obvious_weapon(fighter)
    return (
        _with_another_type(command, weapon) if wants_type else Reload(fighter.index, weapon.index)
    )


def _is_ammunition(command: Command) -> bool:
    if command.exact([weapon.name for weapon in command.actor.sheet.weapons])[1]:
        return False
    first_type = " ".join(token.text for token in command.tokens).partition("+")[0]
    return ammunition.is_type(first_type, catalog_of(command))


def _carrying_that_type(command: Command) -> Weapon | None:
    """Its one weapon with spare rounds of the type that comes next, if there is just one."""
    fighter = command.actor
    kind = ammunition.bare_type(" ".join(token.text for token in command.tokens))
    guns = [
        gun for gun in fighter.sheet.weapons if spare_of(entry_of(fighter, gun.index), kind) > 0
    ]
    return guns[0] if len(guns) == 1 else None


def _obvious_weapon(fighter: Fighter) -> Weapon:
    guns = [gun for gun in fighter.sheet.weapons if gun.reloads and gun.source == NOTHING]
    used = [gun for gun in guns if fighter.ammo[gun.index] < gun.capacity]
    return reading.only_weapon(fighter, used or guns, "reload")


def _with_another_type(command: Command, weapon: Weapon) -> Reload:
    """If spare rounds are not counted, which types a fighter has is for the referee to say."""
    fighter, kind = command.actor, command.phrase("a type of ammunition")
    if not weapon.counts_spare:
        command.referee_only("another type of ammunition")
    if not weapon.reloads:
        raise Illegal(f"The {weapon.name} cannot be reloaded.")
    place = weapon.source if weapon.counts_spare and weapon.source != NOTHING else weapon.index
    entry = entry_of(fighter, place)
    if weapon.counts_spare and fold(ammunition.bare_type(kind)) == fold(type_loaded(entry)):
        return Reload(fighter.index, weapon.index)
    refit = refitted(entry, kind, catalog_of(command))
    if "payload" in refit:
        command.state.hazards.check_name(refit["payload"], ())
    return Reload(fighter.index, place, refit)
