"""`reload`, with the same ammunition or another type."""

from __future__ import annotations

from rollunder.core.errors import Illegal, Invalid
from rollunder.core.game import Spec
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase import ammunition, catalog
from rollunder.games.eclipse_phase.gear_schema import WeaponSchema
from rollunder.games.eclipse_phase.rules.actions import Reload
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.weapon import NOTHING, Weapon
from rollunder.games.eclipse_phase.verbs import reading
from rollunder.games.eclipse_phase.verbs.reading import Command, catalog_of


def read_reload(command: Command) -> Reload:
    """'with' may come before the weapon's name as well as before the ammunition's."""
    fighter = command.actor
    wants_type = bool(command.accept("with")) and _is_ammunition(command)
    if command.more() and not wants_type:
        weapon = reading.named_weapon(command, lambda weapon: weapon.reloads)
        wants_type = bool(command.accept("with"))
    else:
        weapon = _obvious_weapon(fighter)
    refit = _loaded_with(command, weapon) if wants_type else None
    return Reload(fighter.index, weapon.index, refit)


def _is_ammunition(command: Command) -> bool:
    if command.exact([weapon.name for weapon in command.actor.sheet.weapons])[1]:
        return False
    first_type = " ".join(token.text for token in command.tokens).partition("+")[0]
    return ammunition.is_type(first_type, catalog_of(command))


def _obvious_weapon(fighter: Fighter) -> Weapon:
    guns = [gun for gun in fighter.sheet.weapons if gun.reloads and gun.source == NOTHING]
    used = [gun for gun in guns if fighter.ammo[gun.index] < gun.capacity]
    return reading.only_weapon(fighter, used or guns, "reload")


def _loaded_with(command: Command, weapon: Weapon) -> Spec:
    """Spare rounds are not counted, so which types a fighter has is for the referee to say."""
    kind = command.phrase("a type of ammunition")
    command.referee_only("another type of ammunition")
    if not weapon.reloads:
        raise Illegal(f"The {weapon.name} cannot be reloaded.")
    try:
        loaded = catalog.expand_weapon(weapon.spec | {"ammunition": kind}, catalog_of(command))
        return validate(WeaponSchema, loaded).spec()
    except Invalid as fault:
        raise Illegal(fault.cause) from None
