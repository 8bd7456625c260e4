"""A helmet, a suit's sections and a flux shield: as JSON values, and in words."""

from __future__ import annotations

from typing import Any

from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.plates import HELMET, UNBREAKABLE


def _figures(plate: tuple[int, int, int]) -> dict[str, int | None]:
    threshold, absorption, integrity = plate
    unbreakable = integrity == UNBREAKABLE
    return {
        "threshold": threshold,
        "absorption": absorption,
        "integrity": None if unbreakable else integrity,
    }


def describe_protection(fighter: Fighter) -> dict[str, Any]:
    plates = {name: _figures(plate) for name, plate in fighter.plates.items()}
    sheet, has_shield = fighter.sheet, "shield" in fighter.card.spec
    shield = {
        "points": fighter.shield,
        "full": sheet.shield,
        "stops": sheet.shield_stops or ["all"],
    }
    return {
        "helmet": plates.pop(HELMET, None),
        "sections": plates,
        "shield": shield if has_shield else None,
    }


def protection_tags(fighter: Fighter) -> list[str]:
    broken = [name for name, plate in fighter.plates.items() if plate[2] == 0]
    tags = [f"{name if name == HELMET else f'{name} armor'} broken" for name in broken]
    if "shield" in fighter.card.spec:
        tags.append(f"shield {fighter.shield}" if fighter.shield else "shield down")
    return tags


def protection_workings(fighter: Fighter) -> list[tuple[str, str]]:
    spec, rows = fighter.card.spec, []
    for name, (threshold, absorption, integrity) in fighter.plates.items():
        _, full_absorption, full_integrity = fighter.sheet.plates[name]
        words = f"threshold {threshold}, absorption {absorption} of {full_absorption}"
        words += "" if integrity == UNBREAKABLE else f", integrity {integrity} of {full_integrity}"
        if name == HELMET:
            rows.append(("Helmet", _named(spec["helmet"], words)))
        else:
            rows.append((f"Armor, {name}", words))
    if spec.get("armor", {}).get("sections") and not fighter.sheet.rules.hit_locations:
        met = fighter.sheet.unplaced_section or "suit's own figures"
        rows.append(("Sections", f"hit locations are off, so all but called shots meet the {met}"))
    if "shield" in spec:
        stops = ", ".join(fighter.sheet.shield_stops) or "all"
        words = f"{fighter.shield} of {fighter.sheet.shield} points, stops {stops}"
        rows.append(("Shield", _named(spec["shield"], words)))
    return rows


def _named(piece: dict[str, Any], words: str) -> str:
    words = f"{piece['name']}: {words}" if "name" in piece else words
    return f"{words} [stand-in: {piece['stand_in']}]" if piece.get("stand_in") else words
