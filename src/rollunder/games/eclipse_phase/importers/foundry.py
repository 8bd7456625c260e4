"""Actors of Foundry's system `ep1e`, "Eclipse Phase (1st Edition)" by Chronos8001."""

from __future__ import annotations

import re
from typing import Any

from rollunder.core.errors import Malformed
from rollunder.core.game import Catalog, Spec
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.catalog import body_named
from rollunder.games.eclipse_phase.importers import figures
from rollunder.games.eclipse_phase.importers.block_gear import SIZES
from rollunder.games.eclipse_phase.importers.ego import Parts, set_apart
from rollunder.games.eclipse_phase.importers.equipment import Equipment, boost_named
from rollunder.games.eclipse_phase.importers.figures import MOST_APTITUDE, total_of
from rollunder.games.eclipse_phase.importers.foundry_effects import TYPED, Change, changes_to
from rollunder.games.eclipse_phase.importers.foundry_weapons import read_weapon, skill_of
from rollunder.games.eclipse_phase.importers.loose_json import amount, part, parts, text_of, whole
from rollunder.games.eclipse_phase.importers.supplies import carry, set_counters
from rollunder.games.eclipse_phase.rules.sheet import TOP_SPEED
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, LINKS

SUPPORTED = "Rollunder reads actors of the system 'Eclipse Phase (1st Edition)', whose id is ep1e."
_SECOND_EDITION = {"cog", "int", "ref", "sav", "som", "wil"}


def is_actor(data: Any) -> bool:
    return isinstance(data, dict) and "name" in data and bool(_system(data))


def _system(document: Spec) -> Spec:
    """Foundry called it `data` before version 10."""
    return part(document.get("system")) or part(document.get("data"))


def _items(actor: Spec, kind: str) -> list[Spec]:
    items = (item for item in parts(actor, "items") if text_of(item, "type") == kind)
    return [_system(item) | {"name": text_of(item, "name")} for item in items]


def read_actor(actor: Spec, catalog: Catalog, wanted: str | None) -> Reading:
    reading = Reading(text_of(actor, "name") or "Actor")
    system = _system(actor)
    aptitudes = part(system.get("aptitudes"))
    if "coo" not in aptitudes and aptitudes.keys() >= _SECOND_EDITION:
        raise Malformed(
            f"{reading.name} is an actor of Eclipse Phase's second edition: it has six aptitudes "
            f"and no COO. {SUPPORTED}"
        )
    if not aptitudes.keys() >= set(APTITUDES):
        raise Malformed(
            f"{reading.name} has no Eclipse Phase aptitudes: it is a vehicle, or of another game. "
            f"{SUPPORTED}"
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
    changes, ego = changes_to(actor, system, reading), Parts()
    reading.sheet["aptitudes"] = {
        key: _aptitude(key, part(aptitudes[key]), morph, changes, ego) for key in APTITUDES
    }
    if blank := [key.upper() for key in APTITUDES if not text_of(part(aptitudes[key]), "base")]:
        reading.assumed.append(f"{', '.join(blank)}: blank in Foundry, so the ego has 0.")
    _read_stats(reading, system, morph, changes, catalog)
    reading.sheet["skills"] = _skills(reading, actor, morph, ego)
    _read_gear(Equipment(reading, catalog), reading, actor, morph, changes)
    details, reputations = part(system.get("details")), part(system.get("rep"))
    money = {"credits": whole(details, "credits"), "rez": amount(details, "rez")}
    scores = {key: whole(reputations, key) for key in list(reputations)[:20] if key.isalpha()}
    set_counters(reading, money | {f"{key[:20].lower()} rep": scores[key] for key in scores})
    set_apart(reading, ego, catalog)
    return reading


def _terms(changes: list[Change], target: str) -> list[tuple[str, int]]:
    return [(change.source, change.value) for change in changes if change.target == target]


def _sum(changes: list[Change], target: str) -> int:
    return sum(value for _, value in _terms(changes, target))


def _aptitude(key: str, aptitude: Spec, morph: Spec, changes: list[Change], ego: Parts) -> int:
    ego.aptitudes[key] = whole(aptitude, "base")
    ego.bonus[key] = whole(part(morph.get("aptitudeBonus")), key)
    ego.maximum[key] = whole(part(morph.get("aptitudeMax")), key) or MOST_APTITUDE
    natural = min(ego.aptitudes[key] + ego.bonus[key], ego.maximum[key])
    return max(0, min(natural + _sum(changes, key), MOST_APTITUDE))


def _read_stats(
    reading: Reading, system: Spec, morph: Spec, changes: list[Change], catalog: Catalog
) -> None:
    sheet, name = reading.sheet, morph["name"]
    if rate := re.search(r"\b([0-9]{1,4}) ?/ ?([0-9]{1,4})\b", text_of(morph, "movement")):
        sheet["movement"] = sorted(map(int, rate.groups()))
    _read_remarks(reading, morph)
    terms = [(name, whole(morph, "durability")), *_terms(changes, "dur")]
    body = body_named(text_of(morph, "morphType")) or _usual_body(reading, name, catalog)
    figures.set_morph(reading, name, body, total_of(reading, "Durability", terms), catalog)
    if "durability" in sheet and (tougher := _sum(changes, "wt")):
        sheet["wound_threshold"] = max(1, figures.usual_limits(sheet)["wound_threshold"] + tougher)
    terms = [("base", 1), (name, whole(morph, "speedMod")), *_terms(changes, "spd")]
    sheet["speed"] = max(1, total_of(reading, "Speed", terms, TOP_SPEED))
    figures.add_to_initiative(reading, whole(morph, "initMod") + _sum(changes, "init"))
    moxie = max(amount(system, "moxie", "max"), amount(system, "moxie"))
    now = {key: amount(system, key) for key in ("damage", "wounds", "stress")}
    now["traumas"] = amount(system, "trauma") or amount(system, "traumas")
    now |= {"moxie": moxie, "moxie_spent": moxie - amount(system, "moxie")}
    sheet |= {key: value for key, value in now.items() if value > 0}


def _read_remarks(reading: Reading, morph: Spec) -> None:
    """Foundry keeps these as text, and works nothing out from them."""
    for key in ("implants", "advantages", "disadvantages"):
        if text := text_of(morph, key):
            sizes = [words for words in SIZES if words in text.lower()]
            if sizes:
                reading.sheet["size"] = SIZES[sizes[-1]]
            if not sizes or "," in text:
                reading.unused.append(f"The morph's {key}, which are only text: {text}")


def _usual_body(reading: Reading, name: str, catalog: Catalog) -> str:
    body: str = (Equipment(reading, catalog).entry("morphs", name) or {}).get("body", "biomorph")
    reading.assumed.append(f"{name} is a {body}.")
    return body


def _skills(reading: Reading, actor: Spec, morph: Spec, ego: Parts) -> dict[str, int]:
    knacks = [(text_of(one, "key"), whole(one, "value")) for one in parts(morph, "skillBonuses")]
    skills: dict[str, int] = {}
    for item in _items(actor, "skill"):
        key = text_of(item, "key")
        name = skill_of(key or item["name"])
        link = text_of(item, "aptitude").lower() or LINKS.get(name, "")
        ranks = whole(item, "ranks") + whole(item, "mod")
        knack = sum(value for skill, value in knacks if key and skill == key)
        if field := text_of(item, "field"):
            name = f"{name}: {field.lower()}"
        name = name[:100]
        if link not in APTITUDES or not name:
            reading.unused.append(f"The skill '{name}', {ranks} ranks: it has no linked aptitude.")
        elif item.get("noDefault") is True and whole(item, "ranks") <= 0:
            figures.set_untrained(skills, name)
        elif ranks or knack or name in figures.FIGHTING_SKILLS:
            skills[name] = total = max(0, ranks + knack + reading.sheet["aptitudes"][link])
            ego.skills[name] = ranks + ego.aptitudes[link]
            if special := text_of(item, "specialization"):
                skills[f"{name} ({special.lower()})"[:100]] = total + 10
    return skills


def _read_gear(
    equipment: Equipment, reading: Reading, actor: Spec, morph: Spec, changes: list[Change]
) -> None:
    own = part(morph.get("armor"))
    body = reading.sheet.get("body") or reading.sheet["morph"]
    equipment.add_own_armor(body, whole(own, "energy"), whole(own, "kinetic"))
    for item in _items(actor, "armor"):
        energy, kinetic = whole(item, "energy"), whole(item, "kinetic")
        if item.get("equipped") is False:
            reading.unused.append(f"{item['name']} {energy}/{kinetic}: it is not equipped.")
            carry(reading, item["name"])
        else:
            stacking = "free" if item.get("accessory") else "layer"
            equipment.add_armor(item["name"], energy, kinetic, stacking)
    for item in _items(actor, "weapon"):
        read_weapon(equipment, reading, item)
    sources: dict[str, list[Change]] = {}
    for change in changes:
        sources.setdefault(change.source, []).append(change)
    for item in parts(actor, "items"):
        _read_item(equipment, reading, item, sources.pop(text_of(item, "name"), []))
    for source, rest in sources.items():
        _add_changes(equipment, reading, source, rest, "traits" if source == TYPED else "implants")
    equipment.finish()


def _add_changes(
    equipment: Equipment, reading: Reading, name: str, changes: list[Change], key: str
) -> None:
    equipment.add_raising(name, {one: n for one in APTITUDES if (n := _sum(changes, one))}, key)
    energy, kinetic = _sum(changes, "energyArmor"), _sum(changes, "kineticArmor")
    if min(energy, kinetic) < 0:
        reading.unused.append(f"{name}: {energy:+d}/{kinetic:+d} to armor.")
    elif energy or kinetic:
        equipment.add_armor(name, energy, kinetic, "natural")


def _read_item(equipment: Equipment, reading: Reading, item: Spec, changes: list[Change]) -> None:
    kind, name, system = text_of(item, "type"), text_of(item, "name"), _system(item)
    levelled = f"{name} {text_of(system, 'level')}"
    name = levelled if kind == "trait" and boost_named(levelled) else name
    if changes or (kind == "augmentation" and boost_named(name)):
        _add_changes(equipment, reading, name, changes, "traits" if kind == "trait" else "implants")
    elif kind in ("gear", "substance", "software"):
        carry(reading, name, whole(system, "quantity", 1))
        if system.get("category") in ("ammo", "weaponAccessory"):
            reading.unused.append(f"{name} is gear: Foundry does not say which weapon it is for.")
    elif kind not in ("morph", "skill", "armor", "weapon"):
        is_known = (
            equipment.add_by_name(name)
            if kind == "sleight"
            else equipment.add_boost(name, included=kind != "trait")
        )
        if not is_known:
            equipment.pass_over(name)
