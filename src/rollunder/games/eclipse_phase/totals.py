"""`set` on a sheet: what is typed over a total becomes the total.

A sheet holds its figures before drugs, implants and traits, so its own figure is moved until the
total is right. On a split sheet that is the ego's.
A drug that wears off then takes away what it gave, and no more.
"""

from __future__ import annotations

import copy

from rollunder.core import limits
from rollunder.core.errors import Illegal
from rollunder.core.game import Edit, KeyPath, Spec
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase import catalog
from rollunder.games.eclipse_phase.ego_schema import aptitude_named
from rollunder.games.eclipse_phase.rules.boosts import RULING
from rollunder.games.eclipse_phase.rules.fighter import Fighter, derive_sheet
from rollunder.games.eclipse_phase.rules.sheet import TOP_SPEED, Sheet
from rollunder.games.eclipse_phase.rules.skills import (
    HIGHEST_APTITUDE,
    Abilities,
    skill_key,
)
from rollunder.games.eclipse_phase.schema import SheetSchema
from rollunder.games.eclipse_phase.specializations import is_specialization
from rollunder.games.eclipse_phase.split_sheets import with_egos_aptitudes

_BOUNDS = {
    "speed": (1, TOP_SPEED),
    "durability": (1, limits.FIGURE),
    "initiative": (0, limits.FIGURE),
    "aptitudes": (0, limits.FIGURE),
    "skills": (0, limits.FIGURE),
}
_MOST_TRIES = 200  # each gains a point at least, and only a cap makes it take more than two


def skill_listed(fighter: Fighter, typed: str) -> str:
    if aptitude := aptitude_named(typed):
        raise Illegal(f"{aptitude.upper()} is an aptitude. The referee changes it with 'set'.")
    listed = fighter.sheet.abilities.listed
    return name if (name := _entry(listed, typed)) in listed else ""


def restated(fighter: Fighter, spec: Spec, edit: Edit) -> Spec:
    """The sheet to keep, given `spec`, which has the figure just as it was typed."""
    key = str(edit.path[0])
    spec = copy.deepcopy(spec)
    if len(edit.path) == 1:
        spec = catalog.with_morphs_own(spec, key, edit.catalog)
    if key in _BOUNDS:
        paths = _figures_at(spec, edit.path)
        _move_to_ego(spec, edit)
        for path in paths:
            if edit.to_default:
                _set_ruling(spec, path, 0)
            else:
                _make_total(fighter, spec, path)
    if key == "skills" and not edit.to_default:
        _move_specializations(fighter, spec, edit.path)
    if "ego" in spec and "ego" in fighter.card.spec and len(edit.path) > 1:
        spec = with_egos_aptitudes(spec, fighter.sheet.abilities.ego, Abilities(spec, []).ego)
    if key == "aptitudes":  # the referee is bringing the totals up to date by hand
        spec.pop("totals_in", None)
    if key == "healing" and not edit.to_default:
        _refuse_overruled_healing(fighter, spec)
    return validate(SheetSchema, spec).spec()


def _figures_at(spec: Spec, path: KeyPath) -> list[KeyPath]:
    if path == ("aptitudes",):
        return [("aptitudes", name) for name in spec.get("aptitudes", {})]
    return [path]


def _move_to_ego(spec: Spec, edit: Edit) -> None:
    """An aptitude or skill is typed beside the ego, as on a sheet of totals."""
    key = str(edit.path[0])
    if "ego" not in spec or key not in ("aptitudes", "skills"):
        return
    figures = spec["ego"].setdefault(key, {})
    if len(edit.path) == 1:
        figures.clear()
    elif edit.to_default:
        figures.pop(_entry(figures, str(edit.path[1])), None)
    for name, figure in spec.pop(key, {}).items():
        figures[_entry(figures, name)] = figure


def _entry(figures: Spec, name: str) -> str:
    """The last key of that name, however it is spelled, which is the one that counts."""
    return next((key for key in reversed(figures) if skill_key(key) == skill_key(name)), name)


def _holder(spec: Spec, path: KeyPath) -> tuple[Spec, str]:
    """The mapping that holds the figure, and its key there."""
    if len(path) == 1:
        return spec, str(path[0])
    figures = spec.get("ego", spec).setdefault(str(path[0]), {})
    return figures, _entry(figures, str(path[1]))


def _stated(spec: Spec, path: KeyPath) -> int | None:
    figures, key = _holder(copy.deepcopy(spec), path)
    return figures.get(key)


def _total(sheet: Sheet, path: KeyPath) -> int:
    if path[0] == "skills":
        return sheet.abilities.skill(str(path[1])).total
    if path[0] == "aptitudes":
        return sheet.abilities.aptitudes[str(path[1])]
    return int(getattr(sheet, "initiative_stat" if path[0] == "initiative" else str(path[0])))


def _make_total(fighter: Fighter, spec: Spec, path: KeyPath) -> None:
    """Move the sheet's own figure until the total is what was typed there.

    It starts from the figure as it was, so that typing a capped total again changes nothing.
    """
    figures, key = _holder(spec, path)
    wanted = figures[key]
    least, most = _BOUNDS[str(path[0])]
    own = _stated(fighter.card.spec, path)
    if own is None:  # the sheet leaves it out, so start from what stood in for it
        unboosted = Sheet(fighter.card.spec, fighter.sheet.rules, [])
        own = wanted - _total(fighter.sheet, path) + _total(unboosted, path)
    if "ego" in spec and path[0] == "aptitudes":  # more ego would be lost to the morph's maximum
        room = spec["aptitude_maximum"].get(key, HIGHEST_APTITUDE) - spec["morph_bonus"].get(key, 0)
        most = max(room, fighter.sheet.abilities.ego[key])
    for _ in range(_MOST_TRIES):
        figures[key] = max(least, min(own, most))
        _set_ruling(spec, path, own - figures[key])
        sheet = derive_sheet(
            spec, fighter.sheet.rules, fighter.doses, fighter.triggered, fighter.afflictions
        )
        if not (short := wanted - _total(sheet, path)):
            return
        own += short
    raise Illegal(f"With those drugs and implants, {fighter.name} cannot have {key} {wanted}.")


def _set_ruling(spec: Spec, path: KeyPath, change: int) -> None:
    """What the sheet's own figure cannot take, such as a Speed below 1, is listed as a ruling."""
    implants = spec.get("implants", [])
    ruling: Spec = next((entry for entry in implants if entry["name"] == RULING), {})
    if not (ruling or change):
        return
    figures, key = _holder(ruling, path)
    figures.pop(key, None)
    if change:
        figures[key] = change
    changes = {part: value for part, value in ruling.items() if value and part != "name"}
    others = [entry for entry in implants if entry is not ruling]
    spec["implants"] = others + ([{"name": RULING} | changes] if changes else [])


def _move_specializations(fighter: Fighter, spec: Spec, path: KeyPath) -> None:
    """Specializations keep their lead over the skill, or weapons would use the old figure."""
    skills, key = _holder(spec, path)
    before = _stated(fighter.card.spec, path)
    change = 0 if before is None else skills[key] - before
    for name in skills:
        if is_specialization(name, skill_key(key)):
            skills[name] = max(0, min(skills[name] + change, limits.FIGURE))


def _refuse_overruled_healing(fighter: Fighter, spec: Spec) -> None:
    for boost in fighter.sheet.boosts:
        if boost.healing and boost.healing != spec["healing"]:
            raise Illegal(f"{fighter.name}'s healing comes from {boost.name}. Remove that first.")
