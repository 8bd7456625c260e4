"""Ammunition: loading, a railgun's battery, and settings that draw on another weapon.

A fighter's `ammo` has each weapon's rounds, and after them the shots left in each battery.
"""

from __future__ import annotations

from typing import Any

from mypy_extensions import i64

from rollunder.core.fighter import UNLIMITED
from rollunder.games.eclipse_phase.rules.weapon import NOTHING, Weapon


def link(weapons: list[Weapon]) -> None:
    """Give each battery its place in `ammo`, and each setting its weapon."""
    place = len(weapons)
    for weapon in weapons:
        if weapon.battery:
            weapon.battery_at = place
            weapon.linked = True
            place += 1
        for main in weapons:
            if main.name == weapon.spec.get("setting_of") and main.capacity > 0:
                _make_setting(weapon, main)


def _make_setting(setting: Weapon, main: Weapon) -> None:
    """A setting that holds half as many shots as its weapon uses two of those for each."""
    setting.source = main.index
    setting.drain = max(1, main.capacity // setting.capacity) if setting.capacity > 0 else 1
    setting.capacity = main.capacity // setting.drain
    setting.reloads = main.reloads
    setting.counts_spare = main.counts_spare
    setting.linked = main.linked = True


def entry_as_loaded(entry: dict[str, Any], weapon: Weapon, ammo: list[int]) -> dict[str, Any]:
    """The weapon's sheet entry, with the rounds in it now and its battery's use written in."""
    if weapon.capacity == UNLIMITED or weapon.source != NOTHING:
        return entry
    written = {**entry, "ammo": weapon.capacity}
    written.pop("loaded", None)
    if weapon.battery:
        written.pop("battery_used", None)
        if ammo[weapon.battery_at] < weapon.battery:
            written["battery_used"] = weapon.battery - ammo[weapon.battery_at]
    left = ammo[weapon.index]
    return {**written, "loaded": left} if left < weapon.capacity else written


def as_stated(weapons: list[Weapon]) -> list[int]:
    """`ammo` as the sheet gives it."""
    ammo = [int(weapon.loaded) for weapon in weapons]
    for weapon in weapons:
        if weapon.battery:
            ammo.append(max(0, weapon.battery - weapon.spec.get("battery_used", 0)))
            ammo[weapon.index] = min(ammo[weapon.index], ammo[weapon.battery_at])
    share(weapons, ammo)
    return ammo


def full(weapons: list[Weapon]) -> list[int]:
    batteries = [int(weapon.battery) for weapon in weapons if weapon.battery]
    ammo = [int(min(w.capacity, w.battery or w.capacity)) for w in weapons] + batteries
    share(weapons, ammo)
    return ammo


def carried(old: list[Weapon], had: list[int], weapons: list[Weapon]) -> list[int]:
    """`ammo` after a change of sheet. A weapon keeps its rounds, unless its figures changed."""
    ammo = as_stated(weapons)
    for weapon in weapons:
        for before in old:
            if before.name == weapon.name:
                _carry(before, had, weapon, ammo)
    share(weapons, ammo)
    return ammo


def _carry(before: Weapon, had: list[int], weapon: Weapon, ammo: list[int]) -> None:
    if _same(before, weapon, ["ammo", "loaded"]):
        ammo[weapon.index] = had[before.index]
    if weapon.battery and before.battery and _same(before, weapon, ["battery", "battery_used"]):
        ammo[weapon.battery_at] = had[before.battery_at]
    elif weapon.battery:
        ammo[weapon.index] = min(ammo[weapon.index], ammo[weapon.battery_at])


def _same(one: Weapon, other: Weapon, keys: list[str]) -> bool:
    return all(one.spec.get(key) == other.spec.get(key) for key in keys)


def share(weapons: list[Weapon], ammo: list[int]) -> None:
    """Bring each setting's shots into line with its weapon's."""
    for weapon in weapons:
        if weapon.source != NOTHING:
            ammo[weapon.index] = ammo[weapon.source] // weapon.drain


def draw(weapons: list[Weapon], ammo: list[int], weapon: Weapon, rounds: i64) -> None:
    """Take a `linked` weapon's shots from its battery, or the weapon of which it is a setting."""
    if weapon.source != NOTHING:
        rounds *= weapon.drain
        weapon = weapons[weapon.source]
        ammo[weapon.index] = max(0, ammo[weapon.index] - rounds)
    if weapon.battery:
        ammo[weapon.battery_at] = max(0, ammo[weapon.battery_at] - rounds)
    share(weapons, ammo)


def load(weapons: list[Weapon], ammo: list[int], weapon: Weapon, rounds: i64) -> None:
    ammo[weapon.index] = rounds
    if weapon.linked:
        if weapon.source != NOTHING:
            ammo[weapon.source] = rounds * weapon.drain
        share(weapons, ammo)


def reload(weapons: list[Weapon], ammo: list[int], weapon: Weapon) -> bool:
    """Load as many rounds as its battery can fire, or change a flat battery and return True."""
    if weapon.source != NOTHING:
        weapon = weapons[weapon.source]
    rounds = weapon.capacity
    if weapon.battery:
        charge: i64 = ammo[weapon.battery_at]
        if charge < rounds and charge <= ammo[weapon.index]:
            ammo[weapon.battery_at] = weapon.battery
            return True
        rounds = min(rounds, charge)
    load(weapons, ammo, weapon, rounds)
    return False
