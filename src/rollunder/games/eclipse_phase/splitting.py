"""Turning a sheet of final totals into an ego and a morph."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from rollunder.core.game import Catalog, Spec
from rollunder.formats.catalog_index import find
from rollunder.games.eclipse_phase.resleeving import checked
from rollunder.games.eclipse_phase.rules.boosts import Boost
from rollunder.games.eclipse_phase.rules.skills import (
    APTITUDES,
    HIGHEST_APTITUDE,
    Abilities,
    family_of,
    skill_key,
)
from rollunder.games.eclipse_phase.split_sheets import (
    MORPHS_PARTS,
    choosable,
    free_bonus,
    left_to_choose,
    raising_aptitudes,
    with_choices,
    with_egos_aptitudes,
)

_TOTALS = ("aptitudes", "skills", "totals_in")


def split(sheet: Spec, choices: Sequence[str], catalog: Catalog) -> tuple[Spec, list[str]]:
    """The split sheet, and what the referee should know about it.

    Every total stays as it was, unless the totals are those of an earlier morph (`totals_in`).
    Then that morph's bonuses are taken out, and the present one's are put in.
    """
    earlier = sheet.get("totals_in")
    morph = _morph_of_totals(sheet)
    entry = find(catalog, "morphs", morph) or {}
    notes = [] if entry else [f"the catalog has no bonuses for a {morph}, so none was taken out"]
    body = with_choices(_bare(morph, catalog), choices)
    parts = {key: body[key] for key in MORPHS_PARTS if key in body}

    implants = [] if earlier else sheet.get("implants", [])
    listed = [implant["name"] for implant in implants]
    unlisted = [row for row in raising_aptitudes(entry, catalog) if row["name"] not in listed]
    inside = [one for one in implants if one.get("included")]
    inside += [one for one in body.get("implants", []) if one["name"] in _names(unlisted)]
    ego = _ego(sheet, parts, [Boost(one | {"included": False}) for one in inside], notes)

    rest = {key: value for key, value in sheet.items() if key not in _TOTALS} | {"ego": ego}
    if earlier:
        if left := left_to_choose(body):
            notes.append(
                f"the {morph}'s {left} of the player's choice is still in the ego. To take it out,"
                " undo this and split again, saying where it was: 'split choosing APTITUDE'"
            )
        return checked(rest, catalog), notes
    if left_to_choose(body):
        parts["free_bonus"] = parts["free_bonus"] | {"in_ego": True}
    added = [one for one in inside if one["name"] not in listed]
    if implants or added:
        rest["implants"] = [_on_top(implant) for implant in implants] + added
    return checked(rest | parts, catalog), notes


def ways_to_have_chosen(sheet: Spec, catalog: Catalog) -> list[tuple[str, ...]]:
    """Each set of aptitudes that the free bonuses in a sheet's totals could be on."""
    body = _bare(_morph_of_totals(sheet), catalog)
    count = free_bonus(body).choices
    return list(combinations(choosable(body), count)) if count else []


def _morph_of_totals(sheet: Spec) -> str:
    return str(sheet.get("totals_in") or sheet.get("morph", "biomorph"))


def _bare(morph: str, catalog: Catalog) -> Spec:
    body = {"morph": morph} if find(catalog, "morphs", morph) else {"durability": 1}
    return checked({"name": morph, "ego": {}} | body, catalog)


def _names(entries: list[Spec]) -> list[str]:
    return [entry["name"] for entry in entries]


def _on_top(implant: Spec) -> Spec:
    """An ego has no implant in it, though the body's Speed and Durability still have."""
    if not implant.get("included"):
        return implant
    return implant | {"included": False, "speed": 0, "durability": 0}


def _ego(sheet: Spec, parts: Spec, inside: list[Boost], notes: list[str]) -> Spec:
    """`inside` are the implants that the totals have in them. `parts` are made to fit."""
    totals, aptitudes = Abilities(sheet, []), {}
    for name in APTITUDES:
        natural = max(0, totals.natural[name] - sum(one.aptitudes.get(name, 0) for one in inside))
        if natural > (most := parts["aptitude_maximum"].get(name, HIGHEST_APTITUDE)):
            parts["aptitude_maximum"][name] = natural
            notes.append(f"{name.upper()} {natural} is over the morph's maximum of {most}")
        if natural < (bonus := parts["morph_bonus"].get(name, 0)):
            parts["morph_bonus"][name] = natural
            notes.append(f"{name.upper()} {natural} is less than the morph's bonus of {bonus}")
        aptitudes[name] = natural - min(bonus, natural)
    trial = Abilities(parts | {"ego": {"aptitudes": aptitudes, "skills": totals.listed}}, inside)
    skills = {}
    for name, total in totals.listed.items():
        own = total - (trial.skill(name).total - total)
        skills[name] = max(0, own)
        if own < 0:
            skill = family_of(skill_key(name)).title()
            notes.append(f"{skill} {total} is less than the morph adds, so it rises by {-own}")
    return {"aptitudes": aptitudes, "skills": skills}


def assigned(sheet: Spec, choices: Sequence[str]) -> Spec:
    """With the free bonuses on these aptitudes.

    If a split has left them in the ego, this only says where they were, and no total changes.
    """
    chosen = with_choices(sheet, choices)
    if not sheet.get("free_bonus", {}).get("in_ego"):
        return chosen
    before, after = sheet["morph_bonus"], chosen["morph_bonus"]
    ego = Abilities(sheet, []).ego
    moved = {name: max(0, ego[name] + before.get(name, 0) - after.get(name, 0)) for name in ego}
    return with_egos_aptitudes(chosen, ego, moved)
