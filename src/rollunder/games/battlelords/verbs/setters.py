"""`set` for the figures that change during a fight."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY, UNLIMITED
from rollunder.core.names import fold
from rollunder.games.battlelords.protection_schema import ARMOR_FIGURES
from rollunder.games.battlelords.rules.damage import injure
from rollunder.games.battlelords.rules.wear import protection_as_worn, put_on, write_use
from rollunder.games.battlelords.verbs.reading import Spoken, read_percent


def _figure(field: str, command: Spoken) -> None:
    setattr(command.actor, field, command.whole(field.replace("_", " ")))


def _temporary(command: Spoken) -> None:
    fighter, points = command.actor, command.whole("the temporary damage")
    if points > fighter.damage:
        raise Illegal(f"Temporary damage is part of {fighter.name}'s damage of {fighter.damage}.")
    fighter.temporary = points


def _percent(field: str, command: Spoken) -> None:
    setattr(command.actor, field, read_percent(command))


def _integrity(command: Spoken) -> None:
    command.actor.integrity = command.whole("the integrity")
    command.actor.sections = {}


def _shield(command: Spoken) -> None:
    """The points left. More than its full points raises those, and 'none' takes the shield away."""
    pieces = protection_as_worn(command.actor)
    shield = pieces.pop("shield")
    if command.accept("none", "default"):
        shield = {}
    else:
        points = command.whole("the shield's points")
        write_use(shield, "points", "points_lost", shield.setdefault("points", points), points)
    put_on(command.actor, pieces | {"shield": shield})


def _section(command: Spoken) -> None:
    """One figure of one section, which the suit is given if it has none there."""
    rules, pieces = command.state.rules, protection_as_worn(command.actor)
    part = fold(command.expect(*rules.locations, *rules.called_shots))
    key = command.expect(*ARMOR_FIGURES)
    command.accept("to")
    sections = pieces["armor"].setdefault("sections", {})
    sections[part] = sections.get(part, {}) | {key: command.whole(f"the {key}")}
    sections[part].pop(f"{key}_lost", None)
    put_on(command.actor, pieces)


def _ammo(command: Spoken) -> None:
    fighter = command.actor
    counted = [w for w in fighter.sheet.weapons if fighter.ammo[w.index] != UNLIMITED]
    if not counted:
        raise Illegal(f"None of {fighter.name}'s weapons counts its ammunition.")
    if len(command.tokens) > 1:
        counted = [counted[command.name([weapon.name for weapon in counted], "weapon")]]
    elif len(counted) > 1:
        counted = [weapon for weapon in counted if weapon.index == fighter.held]
        if not counted:
            raise Malformed("Name the weapon, like 'set ammo rifle 10'.")
    fighter.ammo[counted[0].index] = command.whole("the rounds left")


def _held(command: Spoken) -> None:
    weapons = command.actor.sheet.weapons
    command.actor.held = command.name([weapon.name for weapon in weapons], "weapon")


def _target(command: Spoken) -> None:
    command.actor.target = NOBODY if command.accept("none") else command.fighter().index


def _fitness(command: Spoken) -> None:
    fighter, percent = command.actor, command.whole("the fitness", 0, 100)
    fighter.fitness_cap = percent / 100
    if (most := fighter.fitness_percent()) != percent:
        raise Illegal(f"{fighter.name}'s body points allow a fitness of {most} at most.")


def _injury(command: Spoken) -> None:
    fighter, table = command.actor, command.state.rules.criticals
    if command.accept("none"):
        fighter.injuries = ()
        fighter.injuries_felt = fighter.dies_in = 0
    else:
        injure(command.state, fighter, table[command.name([row.name for row in table], "injury")])


SETTERS: dict[str, Callable[[Spoken], None]] = {
    "threshold": partial(_figure, "threshold"),
    "absorption": partial(_figure, "absorption"),
    "integrity": _integrity,
    "shield": _shield,
    "section": _section,
    "ammo": _ammo,
    "held": _held,
    "target": _target,
    "cover": partial(_percent, "cover"),
    "concealment": partial(_percent, "concealment"),
    "power points": partial(_figure, "power_points"),
    "bris": partial(_figure, "bris"),
    "temporary damage": _temporary,
    "fitness": _fitness,
    "injury": _injury,
    "injuries": _injury,
}
