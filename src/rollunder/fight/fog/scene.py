"""A terrain with its doors and damage as they stand, and its plan for the referee or a player."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final

from rollunder.core.battlefield import Battlefield
from rollunder.core.game import Spec
from rollunder.core.terrain.features import (
    CLOSED,
    COVER_NAMES,
    DOOR,
    KIND_NAMES,
    LOCKED,
    OPEN,
    Feature,
    Zone,
)

Points = list[list[float]]

DESTROYED: Final = "destroyed"
_LISTS: Final = ("doors", "windows", "obstacles", "walls")  # in the order of a terrain's features


@dataclass(frozen=True)
class Scene:
    """A battlefield as a cache's key: two are equal if their terrain is in the same state."""

    key: tuple[object, ...]
    battlefield: Battlefield = field(compare=False)

    @classmethod
    def of(cls, battlefield: Battlefield) -> Scene:
        return cls((battlefield.digest, battlefield.doors, battlefield.damage), battlefield)

    def looks(self, feature: Feature) -> str:
        """`destroyed`, a door's `open` or `closed`, or ''. A lock does not show."""
        if self.battlefield.is_destroyed(feature):
            return DESTROYED
        state = self.battlefield.door_state(feature) if feature.kind == DOOR else ""
        return CLOSED if state == LOCKED else state


@lru_cache(maxsize=4)
def whole_plan(scene: Scene) -> Spec:
    battlefield = scene.battlefield
    stated, features = battlefield.terrain.plan, iter(battlefield.terrain.features)

    def as_it_stands(entry: Spec, feature: Feature) -> Spec:
        if feature.kind == DOOR:
            entry = entry | {"state": battlefield.door_state(feature)}
        return entry | {DESTROYED: True} if battlefield.is_destroyed(feature) else entry

    lists = {key: [as_it_stands(entry, next(features)) for entry in stated[key]] for key in _LISTS}
    return lists | {"zones": stated["zones"]}


@lru_cache(maxsize=4)
def open_plan(scene: Scene) -> Spec:
    """For a player when there is no fog."""
    terrain = scene.battlefield.terrain
    runs = {feature: [feature.points] for feature in terrain.features}
    return players_plan(runs, scene.looks, {zone: [zone.outline] for zone in terrain.zones})


def players_plan(
    runs: Mapping[Feature, list[Points]],
    looks: Callable[[Feature], str],
    outlines: Mapping[Zone, list[Points]],
) -> Spec:
    """Of the parts given, with no figures and no hazards. A zone that is only a trap is left out.

    The order is by place, as the plan's own would hint at what is missing.
    """
    plan: Spec = {key: [] for key in _LISTS}
    for feature, parts in runs.items():
        entries = [_entry(feature, points, looks(feature)) for points in parts]
        plan[f"{KIND_NAMES[feature.kind]}s"] += entries
    for entries in plan.values():
        entries.sort(key=lambda entry: (entry["points"], entry["name"]))
    plan["zones"] = [
        {"name": zone.name, "outline": outline, "conditions": list(zone.conditions)}
        | {"hazard": "", "gravity": zone.gravity}
        for zone, parts in outlines.items()
        if zone.conditions or zone.gravity is not None or not zone.hazard
        for outline in parts
    ]
    return plan


def _entry(feature: Feature, points: Points, looks: str) -> Spec:
    entry: Spec = {"name": feature.name, "points": points, "armor": None, "durability": None}
    if feature.kind == DOOR:
        entry["state"] = OPEN if looks in (OPEN, DESTROYED) else CLOSED
    if feature.cover:
        entry["cover"] = COVER_NAMES[feature.cover]
    return entry | {DESTROYED: True} if looks == DESTROYED else entry
