"""Pieces of armor with figures of their own: a helmet, and the sections of a suit."""

from __future__ import annotations

from typing import Any, Final

from rollunder.core.errors import Invalid
from rollunder.core.names import fold, suggestion
from rollunder.games.battlelords.rules.options import Rules

UNBREAKABLE: Final = -1  # in place of an integrity
HELMET: Final = "helmet"
HEAD: Final = "head"
_MIDDLE: Final = ("chest", "torso", "body")
_FIGURES: Final = ("threshold", "absorption", "integrity")

Plates = dict[str, tuple[int, int, int]]
"""HELMET or a part of the body, to its threshold, absorption and integrity."""


def _entries(spec: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """A section takes any figure that it does not state from the suit."""
    armor = spec.get("armor", {})
    suit = {key: armor[key] for key in _FIGURES if key in armor}
    found = {part: {**suit, **own} for part, own in armor.get("sections", {}).items()}
    return {**found, HELMET: spec["helmet"]} if spec.get("helmet") else found


def full_plates(rules: Rules, spec: dict[str, Any]) -> Plates:
    """As they are when repaired. Raises `Invalid` for a section that no hit could meet."""
    parts = [fold(part) for part in [*rules.locations, *rules.called_shots]]
    for part in spec.get("armor", {}).get("sections", {}):
        if part not in parts:
            cause = f"'{part}' is not a hit location.{suggestion(part, parts)}"
            raise Invalid(cause, ("armor", "sections", part))
    return {
        name: (one.get("threshold", 0), one.get("absorption", 0), one.get("integrity", UNBREAKABLE))
        for name, one in _entries(spec).items()
    }


def worn_plates(spec: dict[str, Any], full: Plates) -> Plates:
    """Less what the sheet says that they have lost."""
    worn: Plates = {}
    for name, entry in _entries(spec).items():
        threshold, absorption, integrity = full[name]
        if integrity != UNBREAKABLE:
            integrity = max(integrity - entry.get("integrity_lost", 0), 0)
        worn[name] = (threshold, max(absorption - entry.get("absorption_lost", 0), 0), integrity)
    return worn


def edited_plates(
    before: dict[str, Any], after: dict[str, Any], had: Plates, new: Plates
) -> Plates:
    """After a change of sheet. Each figure keeps its wear, unless the edit was to that figure."""
    old_entries, plates = _entries(before), dict(new)
    for name, entry in _entries(after).items():
        if name in had and name in old_entries:
            old = old_entries[name]
            figures = [
                had[name][at] if _same(old, entry, key) else new[name][at]
                for at, key in enumerate(_FIGURES)
            ]
            plates[name] = (figures[0], figures[1], figures[2])
    return plates


def _same(one: dict[str, Any], other: dict[str, Any], key: str) -> bool:
    return one.get(key) == other.get(key) and one.get(f"{key}_lost") == other.get(f"{key}_lost")


def unplaced_section(armor: dict[str, Any]) -> str:
    """What a hit with no location meets if the suit has only sections: the chest's, or the first.

    It is '' if the suit has figures of its own.
    """
    parts = list(armor.get("sections", {}))
    if not parts or armor.get("threshold") or armor.get("absorption"):
        return ""
    return str(next((part for part in parts if part in _MIDDLE), parts[0]))
