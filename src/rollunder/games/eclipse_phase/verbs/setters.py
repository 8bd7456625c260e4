"""`set` on the figures that change in play."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rollunder.core.fighter import NOBODY, UNLIMITED
from rollunder.games.eclipse_phase.rules.fighter import FOAM
from rollunder.games.eclipse_phase.rules.magazines import load
from rollunder.games.eclipse_phase.rules.weapon import Weapon
from rollunder.games.eclipse_phase.rules.words import COVERS
from rollunder.games.eclipse_phase.verbs.reading import Command, named_weapon, only_weapon

_YES, _NO = ("yes", "true", "on"), ("no", "false", "off")


def _yes(command: Command) -> bool:
    return not command.more() or command.expect(*_YES, *_NO) in _YES


def _count(field: str, command: Command) -> None:
    setattr(command.actor, field, command.whole(f"the {field}"))


def _counts_rounds(weapon: Weapon) -> bool:
    return weapon.capacity != UNLIMITED


def _ammo(command: Command) -> None:
    fighter = command.actor
    if len(command.tokens) > 1:
        weapon = named_weapon(command, _counts_rounds)
    else:
        guns = list(filter(_counts_rounds, fighter.sheet.weapons))
        guns = [gun for gun in guns if gun.reloads] or guns
        weapon = only_weapon(fighter, guns, "hold ammunition", ", like 'set ammo WEAPON 5'")
    weapon = only_weapon(fighter, [weapon] if _counts_rounds(weapon) else [], "count rounds in")
    load(fighter.sheet.weapons, fighter.ammo, weapon, command.whole("the rounds left"))


def _armor(energy: bool, command: Command) -> None:
    """One rating of the two. As with 'set armor 6/8', the total then replaces any pieces."""
    fighter = command.actor
    figure, other = command.whole("the armor"), fighter.armor(not energy)
    fighter.amend_sheet({"armor": f"{figure}/{other}" if energy else f"{other}/{figure}"})


def _cover(command: Command) -> None:
    command.actor.cover = COVERS.index(command.expect(*COVERS))


def _prone(command: Command) -> None:
    command.actor.prone = _yes(command)


def _held(command: Command) -> None:
    command.actor.held_by = FOAM if _yes(command) else NOBODY


def _moved(command: Command) -> None:
    command.actor.moved = command.metres()


def _first_aid(command: Command) -> None:
    command.actor.treated = not _yes(command)
    command.actor.since_hurt = 0


def _moxie_spent(command: Command) -> None:
    fighter = command.actor
    fighter.moxie = fighter.sheet.moxie - command.whole("the points spent", 0, fighter.sheet.moxie)


def _moxie_left(command: Command) -> None:
    command.actor.moxie = command.whole("the points left", 0, 100)


SETTERS: dict[str, Callable[[Command], None]] = {
    **{field: partial(_count, field) for field in ("wounds", "stress", "traumas")},
    "ammo": _ammo,
    **dict.fromkeys(("armor energy", "energy armor"), partial(_armor, True)),
    **dict.fromkeys(("armor kinetic", "kinetic armor"), partial(_armor, False)),
    "cover": _cover,
    "prone": _prone,
    "held": _held,
    "moved": _moved,
    "first aid": _first_aid,
    "moxie spent": _moxie_spent,
    "moxie left": _moxie_left,
}
