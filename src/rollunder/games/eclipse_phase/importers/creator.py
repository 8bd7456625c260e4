"""Saves of the Eclipse Phase character creator, which hold parts and never totals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from rollunder.core.errors import Malformed
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.catalog_index import find
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase.catalog import body_named
from rollunder.games.eclipse_phase.importers import figures
from rollunder.games.eclipse_phase.importers.ego import Parts, set_apart
from rollunder.games.eclipse_phase.importers.equipment import Equipment, boost_named
from rollunder.games.eclipse_phase.importers.figures import MOST_APTITUDE, skill_name, total_of
from rollunder.games.eclipse_phase.importers.loose_json import factor, part, parts, text_of, whole
from rollunder.games.eclipse_phase.importers.supplies import carry, set_counters
from rollunder.games.eclipse_phase.rules.sheet import TOP_SPEED
from rollunder.games.eclipse_phase.rules.skills import APTITUDES, LINKS

_KINDS = {
    "WMG": "melee",
    "WEG": "beam",
    "WKG": "kinetic",
    "WSG": "spray",
    "WSE": "seeker",
    "WXG": "grenade",
}
_DAMAGE_BONUSES = {"melee": "OW", "beam": "OEW", "kinetic": "OKW"}
_BONUS_KINDS = ("OA", "OS", "OSP", "OST", "OG", "OSA", "OAR", "OEA", "OCA", "OW", "OEW", "OKW")
# `morphMod` and `gearMod` are left out: they are cached from whichever morph was last shown.
_EGO_MODS = ("background", "faction", "trait", "softgear", "psy")
_GEAR = ("gearSavePacks", "addGearSavePacks")
_TRAITS = ("traitsSavePacks", "additionalTraitsSavePacks")
_EGO_PARTS = ("traitSavePacks", "additionaTraitsSavePacks", "psySleightSavePacks")
_NOT_CARRIED = ("VEG", "ROG", "DRG", "CHG", "POG")


@dataclass(frozen=True)
class _Bonus:
    source: str
    kind: str
    target: str
    value: int


def is_creator_save(data: object) -> bool:
    return isinstance(data, dict) and "charSavePack" in data


def read_creator_save(
    data: Spec, catalog: Catalog, morph: str | None, fallback_name: str
) -> Reading:
    character = part(data["charSavePack"])
    ego = part(character.get("egoSavePack"))
    if not parts(ego, "aptitudesSavePacks"):
        raise Malformed("This creator save holds no aptitudes. It may be damaged.")
    reading = Reading(text_of(character, "charName") or fallback_name)
    if not text_of(character, "charName"):
        reading.assumed.append("The character has no name, so it takes the file's.")
    reading.sheet = {"name": reading.name, "player": True}
    chosen = _morph(reading, character, morph, catalog)
    _Character(reading, ego, chosen, catalog).read()
    return reading


def _morph(reading: Reading, character: Spec, wanted: str | None, catalog: Catalog) -> Spec:
    """The saved morph to use. Empty if the save has none, and one from the catalog is wanted."""
    morphs = parts(character, "morphSavePacks")
    if not morphs:
        if wanted is None or not find(catalog, "morphs", wanted):
            raise Malformed(
                "This character has no morph, and so no body to fight in. Give it one in the "
                "creator, or name one from the catalog, like --morph Splicer."
            )
        reading.sheet["morph"] = wanted
        reading.assumed.append(f"The save has no morph. {wanted} is the catalog's.")
        return {}
    names = [figures.morph_label(text_of(one, "name"), text_of(one, "nickname")) for one in morphs]
    uid = text_of(character, "currentMorphUid")
    current = next((at for at, one in enumerate(morphs) if uid and one.get("atomUid") == uid), None)
    return morphs[figures.choose_morph(reading, names, current, wanted)]


def _entries(holder: Spec) -> Iterator[Spec]:
    """Of a choice among bonuses, only those that were selected."""
    for entry in parts(holder, "bmSavePacks"):
        if entry.get("bonusMalusType") == "MUL":
            options = parts(entry, "bonusMalusTypes")
            yield from (one for one in options if text_of(one, "selected").lower() in ("true", "1"))
        else:
            yield entry


def _bonuses(holder: Spec) -> list[_Bonus]:
    source = text_of(holder, "name")
    return [
        _Bonus(source, kind, fold(text_of(entry, "forTargetNamed")), whole(entry, "value"))
        for entry in _entries(holder)
        if (kind := text_of(entry, "bonusMalusType")) in _BONUS_KINDS
    ]


def _armor_of(holder: Spec) -> tuple[int, int]:
    bonuses = _bonuses(holder)
    energy, kinetic = (
        whole(holder, key) or sum(bonus.value for bonus in bonuses if bonus.kind in ("OAR", kind))
        for key, kind in (("armorEnergy", "OEA"), ("armorKinetic", "OCA"))
    )
    return max(energy, 0), max(kinetic, 0)


def _is_triggered(name: str) -> bool:
    """The rules add such an implant's bonuses when it is switched on."""
    return "triggered" in (boost_named(name) or ("", {}))[1]


def _count(item: Spec) -> int:
    return whole(item, "occurrence") or whole(item, "occurence") or 1


class _Character:
    def __init__(self, reading: Reading, ego: Spec, morph: Spec, catalog: Catalog) -> None:
        self.reading, self.ego, self.morph, self.catalog = reading, ego, morph, catalog
        self.body = body_named(text_of(morph, "morphType")) or "biomorph"
        gear = [one for one in parts(morph, *_GEAR) if one.get("gearType") not in _NOT_CARRIED]
        fitted = [one for one in gear if not _is_triggered(text_of(one, "name"))]
        self.sources = [morph, *parts(morph, *_TRAITS), *fitted]
        self.parts = Parts(bonus_has_implants=True)
        self.bonuses = [bonus for source in self.sources for bonus in _bonuses(source)]
        self.stats = {text_of(stat, "abbreviation"): stat for stat in parts(ego, "statsSavePacks")}
        self.equipment = Equipment(reading, catalog)
        self.unused = reading.unused

    def read(self) -> None:
        self.reading.sheet["aptitudes"] = self._aptitudes()
        self._stats()
        self.reading.sheet["skills"] = self._skills()
        self._gear()
        self._counters()
        if self.morph:
            set_apart(self.reading, self.parts, self.catalog)
        else:
            self._only_an_ego()

    def _only_an_ego(self) -> None:
        sheet = self.reading.sheet
        sheet["ego"] = {key: sheet.pop(key) for key in ("aptitudes", "skills")}
        if "initiative" in sheet:  # the stat will be the morph's
            usual = 2 * sum(sheet["ego"]["aptitudes"][key] for key in ("int", "ref"))
            sheet["initiative_modifier"] = sheet.pop("initiative") - usual

    def _counters(self) -> None:
        counters = {"credits": whole(self.ego, "creditInstant")}
        for network in parts(self.ego, "reputationSavePack")[:20]:
            score = whole(network, "value") + sum(whole(network, f"{mod}Mod") for mod in _EGO_MODS)
            if (name := text_of(network, "name").lower()).endswith("-rep"):
                counters[name[-20:]] = score
        set_counters(self.reading, counters)

    def _from_morph(self, kind: str, *names: str) -> list[tuple[str, int]]:
        targets = {fold(name) for name in names if name}
        of_kind = (one for one in self.bonuses if one.kind == kind)
        return [(one.source, one.value) for one in of_kind if one.target in targets]

    def _aptitudes(self) -> dict[str, int]:
        aptitudes = {}
        most = min(whole(self.morph, "maxApptitude") or MOST_APTITUDE, MOST_APTITUDE)
        for aptitude in parts(self.ego, "aptitudesSavePacks"):
            key = text_of(aptitude, "abbreviation").lower()
            own = sum(whole(aptitude, term) for term in ("value", "backgroundMod", "factionMod"))
            own = min(own, whole(aptitude, "maxValue") or MOST_APTITUDE)
            own += sum(whole(aptitude, f"{source}Mod") for source in _EGO_MODS[2:])
            names = (key, text_of(aptitude, "name"), text_of(aptitude, "atomUid"))
            bonus = sum(value for _, value in self._from_morph("OA", *names))
            if key in APTITUDES:
                aptitudes[key] = max(0, min(own + bonus, most))
                self.parts.aptitudes[key], self.parts.bonus[key] = own, bonus
                self.parts.maximum[key] = most
        if missing := [key.upper() for key in APTITUDES if key not in aptitudes]:
            raise Malformed(f"This creator save lacks {', '.join(missing)}. It may be damaged.")
        return aptitudes

    def _stat_terms(self, abbreviation: str, name: str) -> list[tuple[str, int]]:
        stat = self.stats.get(abbreviation, {})
        for source in self.sources:
            for entry in _entries(source):
                is_multiplier = entry.get("bonusMalusType") == "STM"
                if is_multiplier and fold(text_of(entry, "forTargetNamed")) == fold(name):
                    cause, times = text_of(source, "name"), text_of(entry, "value")
                    self.unused.append(f"{cause} multiplies {name} by {times}.")
        for mod in _EGO_MODS:
            if factor(stat, key := f"multi{mod.capitalize()}Mod") != 1:
                self.unused.append(f"A {mod} multiplies {name} by {text_of(stat, key)}.")
        terms = [(source, whole(stat, f"{source}Mod")) for source in _EGO_MODS]
        return terms + self._from_morph("OSA", abbreviation, name, text_of(stat, "atomUid"))

    def _base_and_terms(self, abbreviation: str, name: str, usual: int) -> list[tuple[str, int]]:
        base = whole(self.stats.get(abbreviation, {}), "value", usual)
        return [("base", base), *self._stat_terms(abbreviation, name)]

    def _stats(self) -> None:
        reading, sheet = self.reading, self.reading.sheet
        if self.morph:
            name = text_of(self.morph, "name")
            own = (name, whole(self.morph, "durability"))
            terms = [own, *self._stat_terms("DUR", "Durability")]
            durability = total_of(reading, "Durability", terms)
            figures.set_morph(reading, name, self.body, durability, self.catalog)
            terms = self._base_and_terms("SPD", "Speed", 1)
            sheet["speed"] = max(1, total_of(reading, "Speed", terms, TOP_SPEED))
        sheet["moxie"] = total_of(reading, "Moxie", self._base_and_terms("MOX", "Moxie", 0))
        quicker = sum(value for _, value in self._stat_terms("INI", "Initiative"))
        figures.set_initiative_bonus(reading, quicker)
        others = {"WT": "Wound Threshold", "DR": "Death Rating", "DB": "Damage Bonus"}
        for abbreviation, name in others.items():
            for source, value in self._stat_terms(abbreviation, name):
                if value:
                    self.unused.append(
                        f"{name} {value:+d} ({source}): the rules derive this figure."
                    )

    def _skills(self) -> dict[str, int]:
        skills: dict[str, int] = {}
        for skill in parts(self.ego, "skillsSavePacks"):
            own, prefix = text_of(skill, "name"), text_of(skill, "prefix")
            name = (f"{skill_name(prefix)}: {own.lower()}" if prefix else skill_name(own))[:100]
            ranks = whole(skill, "baseValue") + sum(whole(skill, f"{mod}Mod") for mod in _EGO_MODS)
            if text_of(skill, "isNativeTongue").lower() in ("true", "1"):
                ranks += whole(skill, "nativeTongueBonus")
            if not ranks and text_of(skill, "defaultable") == "N":
                figures.set_untrained(skills, name)
                continue
            knack = sum(value for _, value in self._skill_bonuses(skill))
            link = LINKS.get(name.partition(":")[0])
            if link is None and ranks:
                self.unused.append(f"{name}, {ranks} ranks: its linked aptitude is not known.")
            elif link is not None and (ranks or knack or name in figures.FIGHTING_SKILLS):
                skills[name] = max(0, ranks + knack + self.reading.sheet["aptitudes"][link])
                self.parts.skills[name] = ranks + self.parts.aptitudes[link]
                if special := text_of(skill, "specialization"):
                    skills[f"{name} ({special.lower()})"[:100]] = skills[name] + 10
        return skills

    def _skill_bonuses(self, skill: Spec) -> list[tuple[str, int]]:
        groups = skill.get("groups")
        return [
            *self._from_morph("OS", text_of(skill, "name"), text_of(skill, "atomUid")),
            *self._from_morph("OSP", text_of(skill, "prefix")),
            *self._from_morph("OST", text_of(skill, "skillType")),
            *self._from_morph("OG", *map(str, groups[:20] if isinstance(groups, list) else [])),
        ]

    def _gear(self) -> None:
        self.equipment.add_own_armor(self.body, *_armor_of(self.morph))
        for item in [*parts(self.ego, *_EGO_PARTS), *parts(self.morph, *_TRAITS, *_GEAR)]:
            name, kind = text_of(item, "name"), text_of(item, "gearType")
            does_damage = text_of(item, "degat") not in ("", "0")
            if kind == "WXG" and self.equipment.add_missiles(name, _count(item)):
                continue
            if kind in _KINDS or (kind in ("IMG", "FRE") and does_damage):
                self._weapon(item, kind)
            elif kind in ("WAM", "WAC"):
                carry(self.reading, name, _count(item))
                self.unused.append(f"{name} is gear: the save does not say which weapon it is for.")
            elif any(armor := _armor_of(item)):
                self._armor(name, kind, armor)
            elif kind in _NOT_CARRIED or not self.equipment.add_by_name(name):
                if kind in ("", "IMG"):
                    self.equipment.pass_over(name)
                else:
                    carry(self.reading, name, _count(item))
        for item in parts(self.ego, "softGearSavePacks"):
            carry(self.reading, text_of(item, "name"), _count(item))
        if any(one.get("gearType") == "WXG" for one in parts(self.morph, *_GEAR)):
            self.reading.assumed.append(
                "Each purchase of grenades or missiles counts as one. The book's price is for ten."
            )
        if sum(piece.get("stacking", "layer") == "layer" for piece in self.equipment.pieces) > 1:
            self.reading.assumed.append(
                "All its armor is worn at once, as the save does not say what is."
            )
        self.equipment.finish()

    def _armor(self, name: str, kind: str, armor: tuple[int, int]) -> None:
        rating = f"{name}'s armor {armor[0]}/{armor[1]}"
        if "limb" in name.lower():
            self.unused.append(f"{rating}: it covers a limb only.")
        elif kind in _NOT_CARRIED:
            self.unused.append(f"{rating}: it is taken not to be worn.")
            carry(self.reading, name)
        else:
            self.equipment.add_listed_armor(name, *armor, is_worn=kind == "ARM")

    def _weapon(self, item: Spec, gear_type: str) -> None:
        name, damage = text_of(item, "name"), text_of(item, "degat")
        kind, ap = _KINDS.get(gear_type, "melee"), -abs(whole(item, "armorPenetration"))
        listed = (self.equipment.entry("weapons", name) or {}).get("kind", kind)
        bonus = sum(one.value for one in self.bonuses if one.kind == _DAMAGE_BONUSES.get(listed))
        if gear_type == "IMG":
            self.equipment.add_natural_weapon(name, damage, ap, bonus)
            return
        stated: Spec = {"kind": kind, "ap": ap}
        if kind == "grenade":
            stated["ammo"] = _count(item)
        self.equipment.add_weapon(name, damage, stated, bonus=bonus)
