"""Actors exported from Foundry's module for the first edition."""

from __future__ import annotations

import re
from typing import Any

from rollunder.core.errors import Malformed
from rollunder.core.game import Catalog, Spec
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.catalog import body_named, kind_for_skill
from rollunder.games.eclipse_phase.importers import figures
from rollunder.games.eclipse_phase.importers.equipment import Equipment, kind_suggested_by
from rollunder.games.eclipse_phase.importers.figures import MOST_APTITUDE, skill_name, total_of
from rollunder.games.eclipse_phase.importers.loose_json import part, parts, text_of, whole
from rollunder.games.eclipse_phase.rules.sheet import TOP_SPEED
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, LINKS

_SECOND_EDITION = {"cog", "int", "ref", "sav", "som", "wil"}


def is_actor(data: Any) -> bool:
    return isinstance(data, dict) and "name" in data and bool(_system(data))


def _system(document: Spec) -> Spec:
    """Foundry called it `data` before version 10."""
    return part(document.get("system")) or part(document.get("data"))


def _items(actor: Spec, kind: str) -> list[Spec]:
    items = (item for item in parts(actor, "items") if item.get("type") == kind)
    return [_system(item) | {"name": text_of(item, "name")} for item in items]


def _amount(holder: Spec, key: str, inner: str = "value") -> int:
    """A figure is kept bare, or as a value with its maximum."""
    value = holder.get(key)
    if isinstance(value, dict):
        return whole(value, inner, whole(value, "value"))
    return whole(holder, key)


def read_actor(actor: Spec, catalog: Catalog, wanted: str | None) -> Reading:
    reading = Reading(text_of(actor, "name") or "Actor")
    system = _system(actor)
    aptitudes = part(system.get("aptitudes"))
    if "coo" not in aptitudes and aptitudes.keys() >= _SECOND_EDITION:
        raise Malformed(
            f"{reading.name} is an actor of Eclipse Phase's second edition: it has six aptitudes "
            "and no COO. Rollunder plays the first edition."
        )
    if not aptitudes.keys() >= set(APTITUDES):
        raise Malformed(
            f"{reading.name} has no Eclipse Phase aptitudes: it is a vehicle, or of another game."
        )
    morphs = _items(actor, "morph")
    if not morphs:
        raise Malformed(
            f"{reading.name} has no morph, and so no body to fight in. Give it one in Foundry."
        )
    active = next((at for at, morph in enumerate(morphs) if morph.get("active") is True), None)
    morph = morphs[figures.choose_morph(reading, [one["name"] for one in morphs], active, wanted)]
    reading.sheet = {"name": reading.name}
    if actor.get("type") == "character":
        reading.sheet["player"] = True
    reading.sheet["aptitudes"] = {
        key: _aptitude(reading, key, part(aptitudes[key]), morph) for key in APTITUDES
    }
    _read_stats(reading, system, morph, catalog)
    reading.sheet["skills"] = _skills(reading, actor, morph)
    _read_gear(Equipment(reading, catalog), reading, actor, morph)
    return reading


def _aptitude(reading: Reading, key: str, aptitude: Spec, morph: Spec) -> int:
    base, bonus = whole(aptitude, "base"), whole(part(morph.get("aptitudeBonus")), key)
    over = max(0, base + bonus - (whole(part(morph.get("aptitudeMax")), key) or MOST_APTITUDE))
    terms = [("ego", base), (morph["name"], bonus), ("the morph's limit", -over)]
    terms.append(("modifier", whole(aptitude, "mod")))
    return total_of(reading, key.upper(), terms)


def _read_stats(reading: Reading, system: Spec, morph: Spec, catalog: Catalog) -> None:
    sheet, mods, name = reading.sheet, part(system.get("mods")), morph["name"]
    if rate := re.search(r"\b([0-9]{1,4}) ?/ ?([0-9]{1,4})\b", text_of(morph, "movement")):
        sheet["movement"] = sorted(map(int, rate.groups()))
    terms = [(name, whole(morph, "durability")), ("modifier", whole(mods, "dur"))]
    body = body_named(text_of(morph, "morphType")) or _usual_body(reading, name, catalog)
    figures.set_morph(reading, name, body, total_of(reading, "Durability", terms), catalog)
    terms = [("base", 1), (name, whole(morph, "speedMod")), ("modifier", whole(mods, "spd"))]
    sheet["speed"] = max(1, total_of(reading, "Speed", terms, TOP_SPEED))
    figures.set_initiative_bonus(reading, whole(morph, "initMod") + whole(mods, "init"))
    moxie = max(_amount(system, "moxie", "max"), _amount(system, "moxie"))
    now = {key: _amount(system, key) for key in ("damage", "wounds", "stress", "traumas")}
    now |= {"moxie": moxie, "moxie_spent": moxie - _amount(system, "moxie")}
    sheet |= {key: value for key, value in now.items() if value > 0}
    for key in mods.keys() - {"dur", "spd", "init"}:
        if text_of(mods, key) not in ("", "0"):
            reading.unused.append(f"The modifier {text_of(mods, key)} to {key.upper()}.")


def _usual_body(reading: Reading, name: str, catalog: Catalog) -> str:
    body: str = (Equipment(reading, catalog).entry("morphs", name) or {}).get("body", "biomorph")
    reading.assumed.append(f"{name} is a {body}.")
    return body


def _skill_of(key: str) -> str:
    return skill_name(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key))


def _skills(reading: Reading, actor: Spec, morph: Spec) -> dict[str, int]:
    bonuses = {text_of(one, "key"): whole(one, "value") for one in parts(morph, "skillBonuses")}
    skills = {}
    for item in _items(actor, "skill"):
        name = _skill_of(text_of(item, "key") or item["name"])
        link = text_of(item, "aptitude").lower() or LINKS.get(name)
        ranks = whole(item, "ranks") + whole(item, "mod") + bonuses.get(text_of(item, "key"), 0)
        if field := text_of(item, "field"):
            name = f"{name}: {field.lower()}"
        if link not in APTITUDES or not name:
            reading.unused.append(f"The skill '{name}', {ranks} ranks: it has no linked aptitude.")
        elif ranks or name in figures.FIGHTING_SKILLS:
            skills[name[:100]] = total = max(0, ranks + reading.sheet["aptitudes"][link])
            if special := text_of(item, "specialization"):
                skills[f"{name} ({special.lower()})"[:100]] = total + 10
    return skills


def _read_gear(equipment: Equipment, reading: Reading, actor: Spec, morph: Spec) -> None:
    own = part(morph.get("armor"))
    body = reading.sheet.get("body") or reading.sheet["morph"]
    equipment.add_own_armor(body, whole(own, "energy"), whole(own, "kinetic"))
    for item in _items(actor, "armor"):
        energy, kinetic = whole(item, "energy"), whole(item, "kinetic")
        if item.get("equipped") is False:
            reading.unused.append(f"{item['name']} {energy}/{kinetic}: it is not equipped.")
        else:
            stacking = "free" if item.get("accessory") else "layer"
            equipment.add_armor(item["name"], energy, kinetic, stacking)
    for item in _items(actor, "weapon"):
        _read_weapon(equipment, reading, item)
    for item in parts(actor, "items"):
        if not _is_taken(equipment, item):
            equipment.pass_over(text_of(item, "name"))
    equipment.finish()


def _is_taken(equipment: Equipment, item: Spec) -> bool:
    kind, name = text_of(item, "type"), text_of(item, "name")
    if kind in ("morph", "skill", "armor", "weapon"):
        return True
    if kind == "trait":  # the module adds a trait's bonuses as it plays, and stores none
        names = (f"{name} {text_of(_system(item), 'level')}", name)
        return any(equipment.add_boost(one, included=False) for one in names)
    return equipment.add_by_name(name) if kind == "sleight" else equipment.add_boost(name)


def _weapon_kind(item: Spec, skill: str) -> str:
    if kind := kind_for_skill(skill) or kind_suggested_by(item["name"]):
        return kind
    if "throw" in skill:
        return "thrown"
    return "kinetic" if "ranged" in skill or item.get("weaponType") == "ranged" else "melee"


def _modes(item: Spec) -> str:
    """They are kept as text, as a list, or as a switch for each."""
    modes = item.get("modes")
    if isinstance(modes, dict):
        modes = [mode for mode, is_on in modes.items() if is_on]
    if isinstance(modes, list):
        return " ".join(map(str, modes))
    return text_of(item, "modes").strip("—–- ")


def _read_weapon(equipment: Equipment, reading: Reading, item: Spec) -> None:
    skill = _skill_of(text_of(item, "skill"))
    kind = _weapon_kind(item, skill)
    fielded = [name for name in reading.sheet["skills"] if skill and name.startswith(f"{skill}:")]
    ammo, ranges = item.get("ammo"), text_of(item, "range").replace(" ", "")
    full = _amount(item, "ammo", "max")
    stated = {
        "kind": kind,
        "skill": fielded[0] if fielded else skill,
        "modes": _modes(item),
        "ammo": full or (whole(item, "quantity") if kind in ("grenade", "thrown") else 0),
        "ranges": ranges if re.fullmatch(r"[0-9]+(?:/[0-9]+){3}", ranges) else "",
        "against": "energy" if item.get("damageType") == "energy" else "",
        "shock": item.get("shock") is True,
        "two_handed": item.get("twoHanded") is True,
    }
    stated = {key: value for key, value in stated.items() if value}
    stated["ap"] = -abs(whole(item, "ap"))
    if isinstance(ammo, dict) and whole(ammo, "value", full) < full:
        stated["loaded"] = max(0, whole(ammo, "value"))
    damage = re.sub(r"\bceil ?(?=\()", "", text_of(item, "dv"))
    equipment.add_weapon(item["name"], damage, stated, adds_som=item.get("addDB") is True)
