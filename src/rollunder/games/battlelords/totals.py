"""`set` on a sheet: what is typed over a figure becomes the figure that the fight uses."""

from __future__ import annotations

from rollunder.core.affliction import lowered
from rollunder.core.errors import Illegal
from rollunder.core.game import KeyPath, Spec
from rollunder.core.names import matching
from rollunder.games.battlelords.rules.checks import SCORES
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.plates import HELMET, full_plates, worn_plates
from rollunder.games.battlelords.rules.records import UNSTATED

# For each figure of the armor, the keys in which a sheet records earlier fights' wear on it.
_LOSSES = {
    "threshold": (),
    "absorption": ("absorption_lost",),
    "integrity": ("integrity_lost", "sections_lost"),
}


_STATISTICS = (*SCORES, "manual dexterity", "aggression", "intuition", "iq", "charisma")


def skill_listed(fighter: Fighter, typed: str) -> str:
    name = matching(typed, fighter.card.spec.get("skills", ()))
    if not name and (score := matching(typed, _STATISTICS)):
        raise Illegal(f"'{score}' is a statistic. The referee changes it with 'set'.")
    return name or ""


def restated(fighter: Fighter, spec: Spec, path: KeyPath) -> Spec:
    """The sheet to keep, given `spec`, in which the figure at `path` is as the referee typed it.

    A typed armor figure or ammunition count also becomes what the fighter has now, and any loss
    that the sheet recorded against the old figure is forgotten.
    """
    if path == ("sprint",) and "sprint" in spec:
        return spec | {"sprint": _unhurt_sprint(fighter, spec["sprint"])}
    if (score := str(path[0])) in fighter.sheet.scores and score in spec:
        lost = sum(changes.get(score, 0) for _, changes in lowered(fighter.afflictions))
        return spec | {score: spec[score] - lost}
    if path[0] == "armor" and (key := str(path[-1])) in _LOSSES and key in spec.get("armor", {}):
        setattr(fighter, key, spec["armor"][key])
        if key == "integrity":
            fighter.sections = {}
        return spec | {"armor": _without(spec["armor"], _LOSSES[key])}
    if path[0] in ("helmet", "shield") and path[0] in spec:
        return spec | {str(path[0]): _as_typed(fighter, spec[str(path[0])], path)}
    if path[0] == "weapons" and path[-1] == "ammo":
        weapons = list(spec["weapons"])
        at = int(path[1])
        weapons[at] = _without(weapons[at], ("spent",))
        fighter.ammo[at] = weapons[at].get("ammo", fighter.ammo[at])
        return spec | {"weapons": weapons}
    return spec


def _as_typed(fighter: Fighter, piece: Spec, path: KeyPath) -> Spec:
    """A helmet or shield, whose typed figures the fighter now has in full."""
    piece = _without(piece, (f"{path[-1]}_lost",))
    if path in (("shield",), ("shield", "points")):
        fighter.shield = max(piece["points"] - piece.get("points_lost", 0), 0)
    elif path[0] == "helmet":
        alone = {"helmet": piece}
        typed = worn_plates(alone, full_plates(fighter.sheet.rules, alone)).get(HELMET, (0, 0, 0))
        had = fighter.plates.get(HELMET, typed)
        now = [(typed if path[1:] in ((), (key,)) else had)[at] for at, key in enumerate(_LOSSES)]
        fighter.plates = fighter.plates | {HELMET: (now[0], now[1], now[2])}
    return piece


def _without(entry: Spec, keys: tuple[str, ...]) -> Spec:
    return {key: value for key, value in entry.items() if key not in keys}


def _unhurt_sprint(fighter: Fighter, metres: int) -> int:
    """What the sheet's sprint must be for the fighter to have `metres` left after injuries."""
    for injury in reversed(fighter.injuries):
        if injury.sprint != UNSTATED and injury.sprint < metres:
            limit = f"{fighter.name}'s injury ({injury.name.lower()}) limits the sprint"
            raise Illegal(f"{limit} to {injury.sprint} m. Remove the injury first.")
        if injury.halves_sprint:
            metres *= 2
    return metres
