"""The weapons of a Foundry actor."""

from __future__ import annotations

import re

from rollunder.core.game import Spec
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.catalog import kind_for_skill
from rollunder.games.eclipse_phase.importers import figures
from rollunder.games.eclipse_phase.importers.equipment import Equipment, kind_suggested_by
from rollunder.games.eclipse_phase.importers.loose_json import amount, part, text_of, whole
from rollunder.games.eclipse_phase.importers.supplies import carry
from rollunder.games.eclipse_phase.rules.weapon import USUAL_SKILLS


def skill_of(key: str) -> str:
    return figures.skill_name(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key))


def read_weapon(equipment: Equipment, reading: Reading, item: Spec) -> None:
    name, munition = item["name"], part(item.get("munition"))
    if munition.get("kind") == "seeker":
        bare = re.sub(r"(?i)\(.*|\b(?:seekers?|(?:micro|mini)? ?missiles?|standard)\b", "", name)
        missile = f"{bare.strip()} {text_of(munition, 'size')} missile"
        if not equipment.add_missiles(missile, whole(item, "quantity", 1)):
            carry(reading, name, whole(item, "quantity", 1))
            reading.unused.append(f"{name}: no rule for this missile, so it is gear.")
        return
    kind, skill = _kind_and_skill(equipment, reading, item)
    ammo, ranges = item.get("ammo"), text_of(item, "range").replace(" ", "")
    full = amount(item, "ammo", "max")
    stated = {
        "kind": kind,
        "skill": _rated(reading, item, skill),
        "modes": _modes(item),
        "ammo": full or (whole(item, "quantity") if kind in ("grenade", "thrown") else 0),
        "ranges": ranges if re.fullmatch(r"[0-9]+(?:/[0-9]+){3}", ranges) else "",
        "against": "energy" if item.get("damageType") == "energy" else "",
        "shock": item.get("shock") is True,
        "two_handed": item.get("twoHanded") is True,
        "built_in": skill == "unarmed combat" and not equipment.entry("weapons", name),
    }
    if (area := part(item.get("area"))).get("shape") in ("blast", "uniform", "cone"):
        stated |= {"area": area["shape"]} | {key: whole(area, key) for key in ("radius", "falloff")}
    stated = {key: value for key, value in stated.items() if value}
    stated["ap"] = -abs(whole(item, "ap"))
    if isinstance(ammo, dict) and whole(ammo, "value", full) < full:
        stated["loaded"] = max(0, whole(ammo, "value"))
    if kind == "beam" and item.get("damageType") == "kinetic":
        reading.assumed.append(
            f"{name} is a beam, so it meets energy armor, not Foundry's kinetic."
        )
    damage = re.sub(r"\bceil ?(?=\()", "", text_of(item, "dv"))
    equipment.add_weapon(name, damage, stated, adds_som=item.get("addDB") is True)


def _kind_and_skill(equipment: Equipment, reading: Reading, item: Spec) -> tuple[str, str]:
    name, skill = item["name"], skill_of(text_of(item, "skill"))
    named = (equipment.entry("weapons", name) or {}).get("kind") or kind_suggested_by(name)
    if skill == "unarmed combat" and named in USUAL_SKILLS and named != "melee":
        # The module's own bestiary leaves its guns at a new weapon's settings.
        reading.assumed.append(f"{name} is a {named} weapon, though Foundry has it as unarmed.")
        return named, USUAL_SKILLS[named]
    if part(item.get("munition")).get("kind") == "grenade":
        return "grenade", skill
    if kind := kind_for_skill(skill) or kind_suggested_by(name):
        return kind, skill
    if "throw" in skill:
        return "thrown", skill
    return "kinetic" if "ranged" in skill or item.get("weaponType") == "ranged" else "melee", skill


def _rated(reading: Reading, item: Spec, skill: str) -> str:
    """The skill that it is used with. A `rating` of its own takes the place of the actor's."""
    if (rating := whole(item, "rating")) > 0:
        return figures.skill_at(reading, skill, item["name"], rating)
    fields = (name for name in reading.sheet["skills"] if skill and name.startswith(f"{skill}:"))
    return max(fields, key=reading.sheet["skills"].get, default=skill)


def _modes(item: Spec) -> str:
    """They are kept as text, as a list, or as a switch for each."""
    modes = item.get("modes")
    if isinstance(modes, dict):
        modes = [mode for mode, is_on in modes.items() if is_on]
    if isinstance(modes, list):
        return " ".join(map(str, modes))
    return text_of(item, "modes").strip("—–- ")
