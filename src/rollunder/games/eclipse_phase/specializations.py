"""Which weapons a skill such as `kinetic weapons (pistols)` is for."""

from __future__ import annotations

import re
from typing import Any

from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.catalog_index import find, loose
from rollunder.formats.schema import scalar
from rollunder.formats.sheet_filling import SheetFilling
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.skills import family_of, skill_key
from rollunder.games.eclipse_phase.rules.specials import leave_to_referee
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import USUAL_SKILLS, usual_skill

_FIGHTING = {*USUAL_SKILLS.values(), "clubs", "unarmed combat", "fray"}
_NOISE = {"weapon", "weaponry"}
_SAME = {"knive": "knife", "handgun": "pistol", "railgun": "rail", "implant": "built-in"}


def is_specialization(skill: str, of: str) -> bool:
    return skill_key(skill) != of and family_of(skill_key(skill)) == of


def specialize(weapon: Spec, given: Any, skills: list[str], catalog: Catalog) -> Spec:
    """The weapon, set to the narrowest of `skills` that fits. `given` is how it was written."""
    draft = SheetFilling(weapon)
    name = scalar(draft["name"] or "")
    skill = skill_key(scalar(draft["skill"] or usual_skill(name, _kind(draft))))
    narrower = [one for one in skills if is_specialization(one, skill)]
    if not narrower:
        return weapon
    like = SheetFilling(given)["like"] if isinstance(given, dict) else None
    described = _descriptions(draft, [name, scalar(like or name)], catalog)
    fitting = [
        (len(wanted), one)
        for one in narrower
        for wanted in _wanted(one)
        if any(wanted <= words for words in described)
    ]
    if fitting:
        draft["skill"] = max(fitting)[1]
    return draft.data


def _kind(weapon: SheetFilling) -> str:
    return fold(scalar(weapon["kind"] or "kinetic"))


def _words(text: str) -> set[str]:
    return {_SAME.get(word, word) for word in loose(text).split()} - _NOISE


def _wanted(skill: str) -> list[set[str]]:
    """The words of each class of weapon that it names, as in '(pistols, SMGs)'."""
    classes = re.split(r"[,/]| and | or ", re.split("[:(]", skill, maxsplit=1)[1])
    return [words for words in map(_words, classes) if words]


def _descriptions(weapon: SheetFilling, names: list[str], catalog: Catalog) -> list[set[str]]:
    """The words of each name that it goes by, the catalog's other names for it included."""
    shelf = catalog["weapons"]
    entries = [shelf[fold(found["name"])] for n in names if (found := find(catalog, "weapons", n))]
    names = [*names, *(n for entry in entries for n in [entry["name"], *entry.get("aliases", [])])]
    marks = {_kind(weapon)} - {"kinetic"} | ({"built-in"} if weapon["built_in"] else set())
    return [_words(name) | marks for name in names]


def idle_specializations(fighter: Fighter) -> list[str]:
    """Those of its fighting skills that no attack or defense of its own uses."""
    used = {weapon.skill.label for weapon in fighter.sheet.weapons} | {fighter.sheet.fray.label}
    return [
        f"{name.title()} {fighter.sheet.abilities.skill(name).total}"
        for name in map(skill_key, fighter.sheet.abilities.listed)
        if name.title() not in used and any(is_specialization(name, of) for of in _FIGHTING)
    ]


def tell_of_idle(state: State, fighter: Fighter, before: Fighter | None = None) -> None:
    """Tell the referee of idle specializations, but for those idle `before` a change of sheet."""
    told = idle_specializations(before) if before else []
    for skill in idle_specializations(fighter):
        if skill not in told:
            matter = f"when {skill} applies, as no attack or defense on the sheet uses that skill"
            leave_to_referee(state, fighter, matter)
