"""Filling in a sheet that has its ego apart from its morph, and the bonuses left to choose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rollunder.core import limits
from rollunder.core.errors import Illegal, Invalid
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import counted, fold, listed
from rollunder.formats.schema import as_key, as_list, scalar, validate
from rollunder.formats.sheet_filling import SheetFilling, each, items_of
from rollunder.games.eclipse_phase.built_in import joined
from rollunder.games.eclipse_phase.ego_schema import FreeBonusSchema
from rollunder.games.eclipse_phase.gear_schema import known_boost
from rollunder.games.eclipse_phase.rules.skills import (
    APTITUDES,
    HIGHEST_APTITUDE,
    LINKS,
    family_of,
    skill_key,
)

# What a morph gives an ego. A sheet of final totals takes none of these from the catalog.
MORPHS_PARTS = ("morph_bonus", "aptitude_maximum", "morph_skills", "free_bonus")


def fill_morphs_parts(sheet: SheetFilling, morph: Spec, catalog: Catalog) -> None:
    """`morph` is the catalog's entry, or empty for a body that the catalog lacks."""
    fixed = morph.get("morph_bonus", {})
    parts = {key: morph[key] for key in MORPHS_PARTS if key in morph}
    if isinstance(parts.get("free_bonus"), dict):
        parts["free_bonus"] = parts["free_bonus"] | {"besides": fixed}
    sheet.fill({"morph_bonus": {}, "aptitude_maximum": HIGHEST_APTITUDE} | parts)
    fit_morphs_boosters(sheet, morph, catalog)


def fit_morphs_boosters(sheet: SheetFilling, morph: Spec, catalog: Catalog) -> None:
    """List the included implants whose aptitudes a split sheet's `morph_bonus` leaves out."""
    fixed = morph.get("morph_bonus", {})
    for row in raising_aptitudes(morph, catalog):
        if not _has_it_already(sheet["morph_bonus"], fixed, row):
            stated = sheet["implants"] and items_of(sheet["implants"], catalog, "morphs")
            sheet["implants"] = joined(stated, [row["name"]])


def raising_aptitudes(morph: Spec, catalog: Catalog) -> list[Spec]:
    """Those of a morph's included implants that raise an aptitude, such as a Reaper's boosters."""
    names = items_of(morph.get("includes") or [], catalog, "morphs")
    rows = (known_boost(name) for name in names if isinstance(name, str))
    return [row for row in rows if row and "aptitudes" in row]


def _has_it_already(bonus: Any, fixed: Spec, implant: Spec) -> bool:
    """The book gives a Reaper '+10 REF (+20 with Reflex Booster)', and a sheet may state either."""
    stated = SheetFilling(bonus if isinstance(bonus, dict) else {})
    return all(
        _whole(stated[name]) >= _whole(fixed.get(name)) + _whole(gain)
        for name, gain in implant["aptitudes"].items()
    )


def _whole(figure: Any) -> int:
    """The sheet is checked later, which refuses what is no number."""
    text = str(figure).strip().removeprefix("+")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def skills_of(sheet: SheetFilling) -> list[str]:
    """The names of its skills, wherever it lists them."""
    ego = SheetFilling(sheet["ego"] if isinstance(sheet["ego"], dict) else {})
    tables = (sheet["skills"], ego["skills"])
    return [str(name) for table in tables if isinstance(table, dict) for name in table]


def owned_morphs(sheet: SheetFilling, expand: Callable[[Spec], Spec]) -> list[Spec]:
    """Each is filled in as if the ego were in it."""

    def owned(item: Any) -> Spec:
        body = SheetFilling(item if isinstance(item, dict) else {"morph": scalar(item)})
        body.fill({"morph": body["name"]})
        if any(as_key(key) in ("ego", "morphs", "stock") for key in body.data):
            return body.data  # for the schema to refuse
        filled = SheetFilling(expand(body.data | {"ego": sheet["ego"] or {}}))
        filled.pop("ego")
        filled.fill({"name": filled["morph"]})
        return filled.data

    items = as_list(sheet["morphs"])
    if len(items) > limits.MORPHS:
        raise Invalid(f"{len(items)} morphs are past the limit of {limits.MORPHS}.")
    return each(items, owned)


def check_split(spec: Spec) -> None:
    """A sheet has final totals or an ego, never both."""
    if "ego" in spec:
        for key in ("aptitudes", "skills"):
            if spec.get(key):
                raise Invalid(f"A sheet with an 'ego' has its {key} there.", (key,))
        return
    for key in (*MORPHS_PARTS, "morphs"):
        if spec.get(key):
            cause = f"'{key}' needs an 'ego': without one, aptitudes and skills are final totals."
            raise Invalid(cause, (key,))


def with_egos_aptitudes(spec: Spec, before: dict[str, int], after: dict[str, int]) -> Spec:
    """An ego's skill has its aptitude in it, so it rises and falls with it."""
    skills = dict(spec["ego"].get("skills", {}))
    for name in skills:
        if aptitude := LINKS.get(family_of(skill_key(name))):
            moved = skills[name] + after[aptitude] - before[aptitude]
            skills[name] = max(0, min(moved, limits.FIGURE))
    return spec | {"ego": {"aptitudes": after, "skills": skills}}


def free_bonus(spec: Spec) -> FreeBonusSchema:
    return validate(FreeBonusSchema, spec.get("free_bonus", {"choices": 0}))


def choosable(spec: Spec) -> list[str]:
    free = free_bonus(spec)
    return [name for name in APTITUDES if not (free.only_others and name in free.besides)]


def chosen(spec: Spec) -> list[str]:
    """The aptitudes that have a bonus of the player's choice."""
    if "free_bonus" not in spec:
        return []
    free, bonus = free_bonus(spec), spec.get("morph_bonus", {})
    fixed = {str(name): figure for name, figure in free.besides.items()}
    beyond = {name: bonus.get(name, 0) - fixed.get(name, 0) for name in APTITUDES}
    return [name for name in APTITUDES if beyond[name] * free.worth > 0]


def left_to_choose(spec: Spec) -> str:
    """Such as '+5 to 1 aptitude', or nothing."""
    if "free_bonus" not in spec:
        return ""
    free = free_bonus(spec)
    left = free.choices - len(chosen(spec))
    return f"{free.worth:+d} to {counted(left, 'aptitude')}" if left > 0 and free.worth else ""


def with_choices(spec: Spec, aptitudes: Sequence[str]) -> Spec:
    """The sheet with its free bonuses on these aptitudes, in place of any earlier choice."""
    free, morph = free_bonus(spec), spec.get("morph", "biomorph")
    if len(aptitudes) > free.choices:
        some = counted(free.choices, "aptitude") if free.choices else "no aptitude"
        raise Illegal(f"The {morph} leaves {some} to the player's choice.")
    for at, name in enumerate(map(fold, aptitudes)):
        if name in aptitudes[:at]:
            raise Illegal(f"{name.upper()} is chosen twice. Each bonus goes to its own aptitude.")
        if name not in choosable(spec):
            others = listed((other.upper() for other in choosable(spec)), "or")
            raise Illegal(f"The {morph} has a fixed bonus to {name.upper()}. Choose {others}.")
    bonus = dict(spec.get("morph_bonus", {}))
    for name in chosen(spec):
        bonus[name] = bonus.get(name, 0) - free.worth
    for name in aptitudes:
        bonus[name] = bonus.get(name, 0) + free.worth
    return spec | {"morph_bonus": {name: bonus[name] for name in APTITUDES if bonus.get(name)}}
