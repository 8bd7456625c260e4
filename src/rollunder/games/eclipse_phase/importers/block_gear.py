"""The armor, attacks and implants that hide in a stat block's paragraphs."""

from __future__ import annotations

import re

from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold
from rollunder.formats.catalog_index import loose
from rollunder.formats.importers import Reading
from rollunder.games.eclipse_phase import ammunition
from rollunder.games.eclipse_phase.importers import equipment, figures, supplies

GEAR_LABELS = (
    "note", "implants", "ware", "enhancements", "augmentations", "traits", "weapons", "attack",
    "armor", "armour", "gear", "equipment", "sleights", "psi", "advantages",
)  # fmt: skip
_RATING = re.compile(r"(?<![\w/.])\+?([0-9]{1,3}) ?/ ?\+?([0-9]{1,3})(?![\w/])")
_ONE_FIGURE = re.compile(r"(?i)(?:armou?r:? ?\(?)?(([0-9]{1,3}))\)?")  # both groups hold it
_ARMOR_WORD = re.compile(r"armou?r|carapace|shell|\bhide\b|helmet|vacsuit|shield", re.IGNORECASE)
_PLAIN_ARMOR = re.compile(
    r"(?:total |natural )?(?:armou?r)?(?: rating| total| value| \(e[a-z]*/k[a-z]*\))?|total"
)
_DICE = re.compile(r"(?<![^\W\d])d10\b|\bDV\b", re.IGNORECASE)
_AP = re.compile(
    r"\bAP:? ?(?P<after>[+-]? ?[0-9]{1,3}\b|-+)|(?<![\w+] )(?<!\w)(?P<before>[+-]?[0-9]{1,3}) AP\b",
    re.IGNORECASE,
)
_FIGURES_BEGIN = re.compile(r"[(\[]|:|\b(?:DV|AP)\b|\b[0-9]*d10\b", re.IGNORECASE)
_MODES = re.compile(
    r"(?:(?:firing )?modes?:? )?((?:SS|SA|BF|FA)(?:[ /]+(?:SS|SA|BF|FA))*)", re.IGNORECASE
)
_AMMO = re.compile(r"ammo:? ([0-9]{1,4})|([0-9]{1,4}) (?:rounds|shots)", re.IGNORECASE)
_RANGES = re.compile(r"(?:ranges?:? )?([0-9]{1,5}(?:/[0-9]{1,5}){3})m?", re.IGNORECASE)
_FLAG = re.compile(r"\+? ?(shock|smartlink|reach)(?: effect| attack)?")
_CONTINUES = re.compile(r"(?:AP|DV|Ammo|SS|SA|BF|FA)\b(?! [a-z])|-?[0-9]+ AP\b|[0-9]*[dD]10\b")
_COUNT = re.compile(r"([0-9]{1,2}) ?x? (?=[^\W\d])")
_SKILL_RATING = re.compile(r"(?<=[^\W\d]) ([0-9]{2,3})(?: \(([0-9]{2,3})\))?(?= [(a-z]|$)")
_ANY_PISTOL = re.compile(r"(?:kinetic |rail(?:gun)? )?pistol(?: railgun| firearm)?", re.IGNORECASE)
SIZES = {
    "small size": "small",
    "large size": "large",
    "very small": "very-small",
    "very large": "very-large",
}
_ROUND_EFFECTS = ("shock", "doubles_armor", "judged")
_MOST_ITEMS = 120


def items_in(text: str) -> list[str]:
    """The items of a list, which is parted at commas and full stops outside brackets."""
    items: list[str] = []
    depth = start = 0
    for mark in re.finditer(r"[()\[\],;]|(?<!\bp)\. |$", text):
        if mark[0] in ("(", "[", ")", "]"):
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth or not mark[0]:
            item, start = text[start : mark.start()].strip(" ."), mark.end()
            if items and _CONTINUES.match(item) and not items[-1].endswith(")"):
                items[-1] += f", {item}"
            elif item:
                items.append(item)
    return items


def read_gear(
    reading: Reading, fields: list[tuple[str, str]], catalog: Catalog, *, is_stat_block: bool = True
) -> None:
    """A stat block wears the armor among its gear, and prints damage with its bonuses in it."""
    gear = _Gear(reading, catalog, is_stat_block)
    listed = [
        (label, item)
        for label, text in fields
        if any(word in label for word in GEAR_LABELS) and label != "software"
        for item in items_in(text)
    ]
    # An attack's own figures go first, so that the same name among the implants does not shadow it.
    listed.sort(key=lambda pair: _DICE.search(pair[1]) is None)
    ratings = [item for label, item in listed if label.startswith("armo") and _RATING.search(item)]
    for label, item in listed[:_MOST_ITEMS]:
        gear.read(label, item[:600], is_only_armor=len(ratings) == 1)
    if listed[_MOST_ITEMS:]:
        reading.unused.append(f"Everything after the first {_MOST_ITEMS} items of gear.")
    gear.equipment.finish(damage_is_final=is_stat_block)


class _Gear:
    def __init__(self, reading: Reading, catalog: Catalog, is_stat_block: bool) -> None:
        self.reading, self.catalog, self.is_stat_block = reading, catalog, is_stat_block
        self.equipment = equipment.Equipment(reading, catalog)

    def read(self, label: str, item: str, *, is_only_armor: bool) -> None:
        is_weapon = "weapons" in label or "attack" in label
        in_armor = label.startswith("armo")
        name = re.sub(r"^(?:and|plus|an?) ", "", item)
        is_gear = label in ("gear", "equipment")
        thing, count = supplies.counted_item(name)
        if self.equipment.add_missiles(thing, count):
            return
        is_armor = _RATING.search(name) or self.equipment.entry("armor", thing)
        if is_gear and is_armor and not self.is_stat_block:
            supplies.carry(self.reading, thing, count)
            return
        if is_gear and count > 1 and self.equipment.entry("weapons", thing) and count < 100:
            name = f"{count} {thing}"
        if not _DICE.search(item) and self._armor(name, in_armor, in_armor and is_only_armor):
            return
        if not in_armor and self._attack(name, is_weapon):
            return
        if fold(name).startswith("swarm composition"):
            self.reading.sheet["swarm"] = True
            if remark := name.partition("(")[2].rstrip(")"):
                self.reading.unused.append(f"Swarm Composition: {remark}")
        elif fold(name) in SIZES:
            self.reading.sheet["size"] = SIZES[fold(name)]
        elif not self.equipment.add_by_name(name) and not self._with_extras(name):
            if in_armor or _DICE.search(item) or _RATING.search(item):
                self.reading.unused.append(f"These figures fit no attack or armor: {item}")
            elif is_gear:
                supplies.carry(self.reading, thing, count)
            else:
                self.equipment.pass_over(item)

    def _with_extras(self, item: str) -> bool:
        """'Body Armor (Light) with Full Helmet'."""
        first, *extras = re.split(r" (?:with|and|\+|w/) ", item)
        if not extras or not self.equipment.add_by_name(first):
            return False
        for extra in extras:
            if not self.equipment.add_by_name(extra):
                self.equipment.pass_over(extra)
        return True

    def _armor(self, item: str, in_armor: bool, is_total: bool) -> bool:
        """Add the item if it is armor, and say whether it was."""
        rating = _RATING.search(item) or _ONE_FIGURE.fullmatch(item)
        if rating is None:
            return False
        name = re.sub(r"[(\[:= ,]+$", "", item[: rating.start(1)].rstrip("+"))
        name += ")" * (name.count("(") - name.count(")"))
        if not (in_armor or _ARMOR_WORD.search(item) or self.equipment.entry("armor", name)):
            return False
        energy, kinetic = int(rating[1]), int(rating[2])
        if is_total or _PLAIN_ARMOR.fullmatch(fold(name)):
            if self.equipment.armor_total not in (None, f"{energy}/{kinetic}"):
                self.reading.unused.append(f"A second figure for armor: {item}")
                return True
            self.equipment.armor_total = f"{energy}/{kinetic}"
        else:
            self.equipment.add_armor(name, energy, kinetic, "free")
        if (rest := item[rating.end() :].strip(" )],")) and re.search("[0-9]", rest):
            self.reading.unused.append(f"After armor {energy}/{kinetic}: {rest}")
        return True

    def _attack(self, item: str, is_weapon: bool) -> bool:
        """Add the item if it is a weapon or a natural attack, and say whether it was."""
        stated: Spec = {}
        count = _COUNT.match(item)
        text = item[count.end() :] if count else item
        rating = _SKILL_RATING.search(text.partition("DV")[0]) if is_weapon else None
        if rating and not _FIGURES_BEGIN.search(text[: rating.start()]):
            text = text[: rating.start()] + text[rating.end() :]
        else:
            rating = None
        name, details = self._name_and_details(text)
        if not _DICE.search(details) and _ANY_PISTOL.fullmatch(name):
            self.reading.assumed.append(f"{name} has no size, so it is taken for a medium one.")
            name = re.sub("(?i)pistol", "Medium Pistol", name)
        entry = self.equipment.entry("weapons", name)
        if entry and "ammo" in entry and not _DICE.search(details):
            details = self._carried_rounds(details, entry, stated)
        damage, remarks = self._details(details, stated)
        if not name or not (damage or is_weapon or (entry and (count or details or stated))):
            return False
        if entry is None and damage:
            stated = self._unlisted(name, stated)
        if entry and count and entry["kind"] in ("grenade", "thrown"):
            stated["ammo"] = count[1]
        elif entry and count and count[1] != "1":
            self.reading.assumed.append(f"{item}: they are one weapon on the sheet.")
        if rating:
            stated["skill"] = self._rated(name, entry or stated, int(rating[2] or rating[1]))
        adds_som = not self.is_stat_block and (entry or stated).get("kind") == "melee"
        self.equipment.add_weapon(name, damage, self._loaded(stated, damage), adds_som=adds_som)
        if remarks:
            self.reading.unused.append(f"{name}: {'; '.join(remarks)}")
        return True

    def _carried_rounds(self, details: str, entry: Spec, stated: Spec) -> str:
        """After a weapon's bare name, rounds are all that it has. Gives the other details."""
        rounds: supplies.Rounds = {}
        rest = []
        for part in details.split(","):
            found = supplies.rounds_in(part.strip(), self.catalog)
            rounds |= {kind: rounds.get(kind, 0) + count for kind, count in found.items()}
            rest += [] if found else [part]
        if not rounds or entry["kind"] in ("grenade", "thrown") or "setting_of" in entry:
            return details
        stated |= supplies.loaded_from(rounds, int(entry["ammo"]))
        return ",".join(rest)

    def _name_and_details(self, text: str) -> tuple[str, str]:
        """A bracket may belong to the name, as in 'Pistol (Heavy) (DV 2d10 + 4)'."""
        if self.equipment.entry("weapons", text):
            return text, ""
        named = re.match(r"[^()]+\([^()0-9]+\)", text)
        skip = named.end() if named and self.equipment.entry("weapons", named[0]) else 0
        begin = _FIGURES_BEGIN.search(text, skip)
        name, details = (text[: begin.start()], text[begin.start() :]) if begin else (text, "")
        name, *extras = re.split(r" (?:with|w/) ", name.strip(" ,-"), maxsplit=1)
        return name, ", ".join([*_unbracketed(details.lstrip(": ")), *extras])

    def _details(self, details: str, stated: Spec) -> tuple[str, list[str]]:
        """Fills in `stated`. Gives the damage, and whatever else is said."""
        if ap := _AP.search(details):
            stated["ap"] = (ap["after"] or ap["before"]).replace(" ", "").rstrip("-") or "0"
            details = f"{details[: ap.start()]},{details[ap.end() :]}"
        damage, remarks = "", []
        for part in filter(None, (part.strip() for part in re.split(r"[,;](?![^()]*\))", details))):
            bare = re.sub(r"(?i)^(?:DV|damage):? ?| (?:DV|damage)(?= ?\+|$)", "", part)
            has_dice = (bare != part or _DICE.search(part)) and re.match(r"[(0-9d]", bare)
            rounds = re.sub(r"^(?:with )?(?:[0-9]+ )?", "", part)
            if has_dice and not damage and "DV" not in bare:
                damage = bare
            elif modes := _MODES.fullmatch(part):
                stated["modes"] = f"{stated.get('modes', '')} {modes[1]}"
            elif ammo := _AMMO.fullmatch(part):
                stated["ammo"] = ammo[1] or ammo[2]
            elif ranges := _RANGES.fullmatch(part):
                stated["ranges"] = ranges[1]
            elif flag := _FLAG.fullmatch(fold(part)):
                stated[flag[1]] = True
            elif ammunition.is_type(rounds, self.catalog):
                stated["ammunition"] = rounds
            elif used := re.fullmatch(r"uses? (.+) skill", fold(part)):
                stated["skill"] = figures.skill_name(used[1])
            else:
                remarks.append(part)
        return damage, remarks

    def _loaded(self, stated: Spec, damage: str) -> Spec:
        """Printed damage and AP have the ammunition in them."""
        if damage and "ammunition" in stated:
            self.reading.assumed.append(f"The printed damage includes its {stated['ammunition']}.")
            kind = ammunition.bare_type(stated.pop("ammunition"))
            rounds = self.equipment.entry("ammunition", kind)
            stated |= {key: rounds[key] for key in _ROUND_EFFECTS if rounds and key in rounds}
        return stated

    def _unlisted(self, name: str, stated: Spec) -> Spec:
        """The kind and skill of an attack that the catalog does not have."""
        words = {word for word in loose(name).split() if len(word) > 2} - {"attack"}
        skills = self.reading.sheet.get("skills", {})
        fields = {skill: loose(re.sub(r"^[^:(]*", "", skill)).split() for skill in skills}
        skill = next((skill for skill in skills if words.intersection(fields[skill])), "")
        skill = stated.get("skill", skill)
        usual = "kinetic" if "ranged" in skill or "modes" in stated else "melee"
        kind = equipment.kind_suggested_by(name) or usual
        if not skill and kind == "melee":
            skill = equipment.hand_skill_suggested_by(name) or "unarmed combat"
        made_with = f", made with {skill}" if skill else ""
        self.reading.assumed.append(f"{name} is a {kind} attack{made_with}.")
        natural = {"built_in": True} if skill.startswith(("unarmed", "exotic")) else {}
        return {"kind": kind} | ({"skill": skill} if skill else {}) | natural | stated

    def _rated(self, name: str, weapon: Spec, rating: int) -> str:
        """The skill that gives the figure printed beside a weapon, made if there is none."""
        skills = self.reading.sheet.setdefault("skills", {})
        usual: str = weapon.get("skill", "")
        skill = usual if usual and skills.get(usual, rating) == rating else name.lower()[:100]
        skills[skill] = rating
        return skill


def _unbracketed(details: str) -> list[str]:
    """'(DV (1d10 / 2)) with zap' as 'DV (1d10 / 2)' and 'with zap'."""
    if not details.startswith(("(", "[")):
        return [details]
    depth = 0
    for at, letter in enumerate(details):
        depth += (letter in "([") - (letter in ")]")
        if not depth:
            return [details[1:at], *_unbracketed(details[at + 1 :].strip())]
    return [details[1:]]
