"""From a sheet to a fighter as a fight finds it, and back again for the next one."""

from __future__ import annotations

from typing import Any

from rollunder.core import limits
from rollunder.core.fighter import DEAD, UNLIMITED, Card
from rollunder.core.game import Spec
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import enter_fight
from rollunder.games.battlelords.rules.records import UNSTATED, Effect, Injury
from rollunder.games.battlelords.rules.sheet import UNBREAKABLE, Sheet
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.verbs.declaring import read_order


def new_fighter(state: State, index: int, spec: Spec) -> Fighter:
    sheet = Sheet(state.rules, spec)
    fighter = Fighter(index, Card(spec), sheet)
    _equip(fighter, spec)
    fighter.damage = spec.get("damage", 0)
    fighter.temporary = min(spec.get("temporary_damage", 0), fighter.damage)
    fighter.injuries = tuple(Injury(row) for row in spec.get("injuries", ()))
    clocks = [injury.dies_after for injury in fighter.injuries if injury.dies_after]
    fighter.dies_in = min(clocks, default=0)
    fighter.rested = spec.get("seconds_rested", 0) if fighter.damage else 0
    fighter.bri_in = spec.get("bri_works_in", 0)
    fighter.fitness_cap = float(spec.get("fitness", 100)) / 100
    carried = spec.get("carried_over", {})
    fighter.rested_briefly = carried.get("seconds_rested_briefly", 0)
    effects = carried.get("effects", ())
    fighter.effects = tuple(Effect(effect["name"], effect.get("modifier", 0)) for effect in effects)
    fighter.fix_figures(carried.get("fell_at_fitness", 100) / 100)
    enter_fight(fighter)
    fighter.implied = fighter.status_by_body_points()
    fighter.status = DEAD if spec.get("dead") else fighter.implied
    if fighter.status == DEAD:
        fighter.dies_in = fighter.bri_in = 0
    if fighter.card.order:
        sheet.order = read_order(State(state.rules), fighter)
    return fighter


def _equip(fighter: Fighter, spec: Spec) -> None:
    sheet, armor = fighter.sheet, fighter.sheet.armor
    fighter.threshold = sheet.threshold
    fighter.absorption = max(sheet.absorption - armor.get("absorption_lost", 0), 0)
    if sheet.integrity != UNBREAKABLE:
        fighter.integrity = max(sheet.integrity - armor.get("integrity_lost", 0), 0)
        sections = armor.get("sections_lost", {}).items()
        fighter.sections = {part: max(sheet.integrity - lost, 0) for part, lost in sections}
    fighter.ammo = [weapon.loaded for weapon in sheet.weapons]
    fighter.held = sheet.first_held()
    fighter.power_points = max(sheet.power_points - spec.get("power_points_spent", 0), 0)
    if sheet.bris != UNLIMITED:
        fighter.bris = max(sheet.bris - spec.get("bris_used", 0), 0)
    fighter.cover = spec.get("cover", 0)
    fighter.concealment = spec.get("concealment", 0)


def carry_over(fighter: Fighter) -> Spec:
    """Its sheet for the next fight, with its damage, injuries and spent supplies written in."""
    sheet, spec = fighter.sheet, dict(fighter.card.spec)
    damage = min(fighter.damage, limits.FIGURE)
    _write(spec, damage=damage, temporary_damage=min(fighter.temporary, damage), concealment=0)
    _write(spec, seconds_rested=fighter.rested, bri_works_in=fighter.bri_in)
    _write(spec, dead=fighter.status == DEAD, injuries=_injuries(fighter), armor=_armor(fighter))
    _write(spec, carried_over=_carried_over(fighter))
    spec.pop("fitness", None)
    if fighter.fitness_cap < 1:  # after a BRI, fitness lags behind body points
        spec["fitness"] = round(100 * fighter.fitness_cap, 2)
    _write_use(spec, "power_points", "power_points_spent", sheet.power_points, fighter.power_points)
    _write_use(spec, "bris", "bris_used", sheet.bris, fighter.bris)
    weapons = [dict(weapon) for weapon in spec.get("weapons", ())]
    for entry, weapon in zip(weapons, sheet.weapons, strict=False):
        _write_use(entry, "ammo", "spent", weapon.capacity, fighter.ammo[weapon.index])
    _write(spec, weapons=weapons)
    return spec


def _carried_over(fighter: Fighter) -> Spec:
    """The sheet's `carried_over`. Of the effects, only those that last until lifted are kept."""
    lasting = [effect for effect in fighter.effects if effect.last_round == UNSTATED]
    carried: Spec = {}
    _write(carried, effects=[{"name": one.name, "modifier": one.modifier} for one in lasting])
    _write(carried, seconds_rested_briefly=fighter.rested_briefly)
    if fighter.body_points() <= 0 and fighter.vigor < 1:
        carried["fell_at_fitness"] = round(100 * fighter.vigor, 4)
    return carried


def _write(spec: Spec, **figures: Any) -> None:
    """Set each key, or remove it if its figure is zero, false or empty."""
    for key, figure in figures.items():
        spec.pop(key, None)
        if figure:
            spec[key] = figure


def _write_use(spec: Spec, key: str, used_key: str, full: int, left: int) -> None:
    """Record how much of a supply is used up.

    If the referee has set more than the sheet's full figure, that figure rises to match.
    """
    if left > full:
        spec[key] = left
    _write(spec, **{used_key: max(full - left, 0)})


def _armor(fighter: Fighter) -> Spec:
    sheet, armor = fighter.sheet, dict(fighter.sheet.armor)
    _write(armor, threshold=fighter.threshold)
    _write_use(armor, "absorption", "absorption_lost", sheet.absorption, fighter.absorption)
    _write_use(armor, "integrity", "integrity_lost", sheet.integrity, fighter.integrity)
    full = max(sheet.integrity, fighter.integrity)
    _write(armor, sections_lost={part: full - left for part, left in fighter.sections.items()})
    return armor


def _injuries(fighter: Fighter) -> list[Spec]:
    rows = []
    for injury in fighter.injuries:
        row: Spec = {"name": injury.name, "days": injury.days}
        _write(row, part=injury.part, penalty=injury.penalty, halves_sprint=injury.halves_sprint)
        _write(row, dies_after=min(injury.dies_after, fighter.dies_in), stand_in=injury.stand_in)
        rows.append(row if injury.sprint == UNSTATED else row | {"sprint": injury.sprint})
    return rows[-limits.SIDES :]
