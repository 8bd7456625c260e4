"""What a character has by number: rounds, missiles, gear and money."""

from __future__ import annotations

import re

from rollunder.core import limits
from rollunder.core.belongings import REGULAR
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.catalog_index import find
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase import ammunition

Rounds = dict[str, int]
"""All that are carried for one weapon, by type. The first type is loaded."""

_ROUNDS = re.compile(r"(?:with )?([0-9]{1,4}) (.{0,60})")
_ANY_ROUNDS = re.compile(r"(?:(?:rounds?|shots?|ammo|of)\b ?)+")
_MISSILE = re.compile(r"\b(?:(micro|mini|standard)[ -]?)?missiles?\b")
_COUNT_FIRST = re.compile(r"([0-9]{1,4}) ?x? (?!degree|[ckm]?m\b|met)(\D.*)")
_COUNT_LAST = re.compile(r"(.+?) (?:\(([0-9]{1,4})(?: doses?| applications?)?\)|x ?([0-9]{1,4}))")


def rounds_in(text: str, catalog: Catalog) -> Rounds:
    """'100 rounds regular ammo', '30 zap rounds' or '48 ammo'. Empty for anything else."""
    match = _ROUNDS.fullmatch(text.lower())
    if match and _ANY_ROUNDS.fullmatch(match[2]):
        return {REGULAR: int(match[1])}
    kind = match and ammunition.bare_type(match[2]).removeprefix("of ")
    entry = kind and find(catalog, "ammunition", kind)
    return {entry["name"].lower(): int(match[1])} if match and entry else {}


def loaded_from(rounds: Rounds, capacity: int) -> Spec:
    """A weapon's keys, when it is filled from these rounds and the rest are spare."""
    kind, count = next(iter(rounds.items()))
    keys: Spec = {"spare": rounds | {kind: max(0, count - capacity)}}
    if count < capacity:
        keys["loaded"] = count
    return keys if kind == REGULAR else keys | {"ammunition": kind}


def missile_named(name: str, catalog: Catalog) -> tuple[str, str] | None:
    """Its warhead, and its size as a launcher `fires` it. The size is '' if it is not said."""
    match = _MISSILE.search(fold(name))
    warhead = _MISSILE.sub("", fold(name)).strip("() ")
    entry = find(catalog, "ammunition", f"{warhead} warhead") or find(
        catalog, "ammunition", warhead
    )
    if not (match and entry and entry.get("kind") == "warhead"):
        return None
    size = "standard missile" if match[1] == "standard" else f"{match[1]}missile"
    return entry["name"].lower(), size if match[1] else ""


def counted_item(item: str) -> tuple[str, int]:
    """'2 Automechs', 'Gnat Bots (3)' or 'Kick (2 doses)'."""
    if first := _COUNT_FIRST.fullmatch(item):
        return first[2], int(first[1])
    if last := _COUNT_LAST.fullmatch(item):
        return last[1], int(last[2] or last[3])
    return item, 1


def carry(reading: Reading, name: str, count: int = 1) -> None:
    name = " ".join("".join(filter(str.isprintable, name)).split())[: limits.NAME_LENGTH]
    if not any(map(str.isalnum, name)):
        return
    gear = reading.sheet.setdefault("gear", [])
    if len(gear) < limits.GEAR:
        gear.append({"name": name, "count": max(0, count)})
    else:
        reading.unused.append(f"{name}: past the limit of {limits.GEAR} kinds of gear.")


def set_counters(reading: Reading, counters: dict[str, int]) -> None:
    """Those that are 0 are left out."""
    if kept := {name: figure for name, figure in counters.items() if figure}:
        reading.sheet["counters"] = kept
