"""Weapons and armor as sheet entries, with the rounds spent and the wear written in.

They go to the next fight like that, or to another fighter.
"""

from __future__ import annotations

from typing import Any

from rollunder.games.battlelords.rules.fighter import Fighter, new_fighter
from rollunder.games.battlelords.rules.plates import HELMET

Entry = dict[str, Any]


def write(spec: Entry, **figures: Any) -> None:
    """Set each key, or remove it if its figure is zero, false or empty."""
    for key, figure in figures.items():
        spec.pop(key, None)
        if figure:
            spec[key] = figure


def write_use(spec: Entry, key: str, used_key: str, full: int, left: int) -> None:
    """Record how much of a supply is used up.

    If the referee has set more than the sheet's full figure, that figure rises to match.
    """
    if left > full:
        spec[key] = left
    write(spec, **{used_key: max(full - left, 0)})


def weapons_as_loaded(fighter: Fighter) -> list[Entry]:
    weapons = [dict(weapon) for weapon in fighter.card.spec.get("weapons", ())]
    for at, entry in enumerate(weapons):
        write_use(entry, "ammo", "spent", fighter.sheet.weapons[at].capacity, fighter.ammo[at])
    return weapons


def protection_as_worn(fighter: Fighter) -> dict[str, Entry]:
    """Its `armor`, `helmet` and `shield`. Each is empty if it has none."""
    spec = fighter.card.spec
    helmet = _plate(fighter, HELMET, spec["helmet"]) if HELMET in fighter.plates else {}
    shield = dict(spec.get("shield", {}))
    if shield:
        write_use(shield, "points", "points_lost", shield["points"], fighter.shield)
    return {"armor": _suit(fighter), "helmet": helmet, "shield": shield}


def _suit(fighter: Fighter) -> Entry:
    sheet, armor = fighter.sheet, dict(fighter.sheet.armor)
    write(armor, threshold=fighter.threshold)
    write_use(armor, "absorption", "absorption_lost", sheet.absorption, fighter.absorption)
    write_use(armor, "integrity", "integrity_lost", sheet.integrity, fighter.integrity)
    full = max(sheet.integrity, fighter.integrity)
    write(armor, sections_lost={part: full - left for part, left in fighter.sections.items()})
    stated: dict[str, Entry] = armor.get("sections", {})
    write(armor, sections={part: _plate(fighter, part, entry) for part, entry in stated.items()})
    return armor


def _plate(fighter: Fighter, name: str, stated: Entry) -> Entry:
    """All three figures are written, since a section takes those that it lacks from the suit."""
    threshold, absorption, integrity = fighter.plates[name]
    _, full_absorption, full_integrity = fighter.sheet.plates[name]
    entry = {**stated, "threshold": threshold, "absorption": full_absorption}
    if full_integrity >= 0:
        entry["integrity"] = full_integrity
    write_use(entry, "absorption", "absorption_lost", full_absorption, absorption)
    write_use(entry, "integrity", "integrity_lost", full_integrity, integrity)
    return entry


def adopt(fighter: Fighter, spec: Entry) -> Fighter:
    """Take on that sheet, and give a fighter newly made from it."""
    fresh = new_fighter(fighter.sheet.rules, fighter.index, spec)
    fresh.sheet.order = fighter.sheet.order if fresh.card.order else None
    fighter.take_sheet(fresh)
    return fresh


def put_on(fighter: Fighter, pieces: dict[str, Entry]) -> None:
    """Wear these in place of its own. They are as `protection_as_worn` gives them."""
    spec = {key: value for key, value in fighter.card.spec.items() if key not in pieces}
    fresh = adopt(fighter, {**spec, **{key: piece for key, piece in pieces.items() if piece}})
    fighter.threshold, fighter.absorption = fresh.threshold, fresh.absorption
    fighter.integrity, fighter.sections = fresh.integrity, fresh.sections
    fighter.plates, fighter.shield = fresh.plates, fresh.shield
