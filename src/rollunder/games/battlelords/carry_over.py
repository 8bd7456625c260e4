"""Writes what a fight has cost a fighter into its sheet, for the next fight."""

from __future__ import annotations

from rollunder.core import limits
from rollunder.core.fighter import DEAD
from rollunder.core.game import Spec
from rollunder.formats import carried_hazards
from rollunder.games.battlelords.hazard_schema import HazardSchema
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.wear import (
    protection_as_worn,
    weapons_as_loaded,
    write,
    write_use,
)


def carry_over(fighter: Fighter) -> Spec:
    """Its sheet for the next fight, with its damage, injuries and spent supplies written in."""
    sheet, spec = fighter.sheet, dict(fighter.card.spec)
    damage = min(fighter.damage, limits.FIGURE)
    write(spec, damage=damage, temporary_damage=min(fighter.temporary, damage), concealment=0)
    write(spec, seconds_rested=fighter.rested, bri_works_in=fighter.bri_in)
    write(spec, dead=fighter.status == DEAD, injuries=_injuries(fighter))
    write(spec, carried_over=_carried_over(fighter))
    spec.pop("fitness", None)
    if fighter.fitness_cap < 1:  # after a BRI, fitness lags behind body points
        spec["fitness"] = round(100 * fighter.fitness_cap, 2)
    write_use(spec, "power_points", "power_points_spent", sheet.power_points, fighter.power_points)
    write_use(spec, "bris", "bris_used", sheet.bris, fighter.bris)
    write(spec, weapons=weapons_as_loaded(fighter), **protection_as_worn(fighter))
    return spec


def _carried_over(fighter: Fighter) -> Spec:
    """The sheet's `carried_over`. Of the effects, only those that last until lifted are kept."""
    lasting = [effect for effect in fighter.effects if effect.last_round == UNSTATED]
    carried: Spec = {}
    effects = [{"name": one.name, "modifier": one.modifier} for one in lasting]
    for entry, effect in zip(effects, lasting, strict=True):
        write(entry, on=effect.on)
    write(carried, effects=effects, hazards=carried_hazards.carried(fighter))
    write(carried, seconds_rested_briefly=fighter.rested_briefly)
    if fighter.body_points() <= 0 and fighter.vigor < 1:
        carried["fell_at_fitness"] = round(100 * fighter.vigor, 4)
    return carried


def resume_hazards(fighter: Fighter) -> None:
    """A newly made fighter takes up those that its sheet has under `carried_over`."""
    fighter.afflictions = carried_hazards.resumed(HazardSchema, fighter.card.spec)
    if fighter.afflictions:
        fighter.lower_scores()
        fighter.implied = fighter.status_by_body_points()
        fighter.status = max(fighter.status, fighter.implied)


def _injuries(fighter: Fighter) -> list[Spec]:
    rows = []
    for injury in fighter.injuries:
        row: Spec = {"name": injury.name, "days": injury.days}
        write(row, part=injury.part, penalty=injury.penalty, halves_sprint=injury.halves_sprint)
        write(row, dies_after=min(injury.dies_after, fighter.dies_in), stand_in=injury.stand_in)
        rows.append(row if injury.sprint == UNSTATED else row | {"sprint": injury.sprint})
    return rows[-limits.SIDES :]
