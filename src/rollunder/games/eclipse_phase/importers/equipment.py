"""Gathers an imported fighter's weapons, armor and implants, with the catalog to fill gaps."""

from __future__ import annotations

import re

from rollunder.core import limits
from rollunder.core.errors import Refusal
from rollunder.core.game import Catalog, Spec
from rollunder.core.names import fold, suggestion
from rollunder.core.notation import read_formula
from rollunder.formats.catalog_index import find, loose
from rollunder.formats.importers import Reading
from rollunder.formats.schema import validate
from rollunder.games.eclipse_phase.catalog import expand_weapon, own_armor
from rollunder.games.eclipse_phase.gear_schema import WeaponSchema, boost_table
from rollunder.games.eclipse_phase.importers.supplies import (
    Rounds,
    carry,
    loaded_from,
    missile_named,
)
from rollunder.games.eclipse_phase.printed_damage import Damage, read_damage

_NOISE = re.compile(r"\b(?:kinetic|firearms?|standard|implant|trait|rating|level|lvl)\b")
_NUMERALS = {"i": "1", "ii": "2", "iii": "3"}
_KIND_WORDS = (
    ("beam", "laser|beam|plasma|microwave|pulser|bolter"),
    ("spray", "spray|shard|shredder|flame|torch"),
    ("seeker", "seeker|missile"),
    ("grenade", "grenade"),
    ("kinetic", "pistol|rifle|gun|cannon|smg|carbine"),
)
_HAND_WORDS = {"blades": "sword|knife|blade|axe|machete", "clubs": "club|baton|hammer|staff|mace"}
_MOST_HINTS = 5  # each is a slow search
_SLEIGHTS = ("psychic stab", "psi shield")


def kind_suggested_by(text: str) -> str | None:
    return next((kind for kind, words in _KIND_WORDS if re.search(words, fold(text))), None)


def hand_skill_suggested_by(text: str) -> str | None:
    return next((key for key, words in _HAND_WORDS.items() if re.search(words, fold(text))), None)


def boost_named(name: str) -> tuple[str, Spec] | None:
    """An implant or trait that the rules know: its key on a sheet, and its figures."""
    plain = _NOISE.sub("", fold(name))
    words = [_NUMERALS.get(word, word) for word in re.findall(r"\w+", plain)]
    wanted = (loose(" ".join(words)), loose(" ".join([*words, "1"])))
    rows = ((key, row) for key in ("implants", "traits") for row in boost_table()[key].values())
    return next(((key, row) for key, row in rows if loose(row["name"]) in wanted), None)


class Equipment:
    """Call `finish` to write it all onto the sheet."""

    def __init__(self, reading: Reading, catalog: Catalog) -> None:
        self._reading, self._catalog = reading, catalog
        self._assumed, self._unused = reading.assumed, reading.unused
        self.weapons: list[Spec] = []
        self.pieces: list[Spec] = []
        self.armor_total: str | None = None
        self._boosts: dict[str, list[Spec]] = {}
        self._sleights: list[str] = []
        self._idle: list[str] = []
        self._misses = 0
        self._missiles: dict[str, Rounds] = {}  # by size
        self._launchers: list[tuple[str, Spec, Spec]] = []  # name, entry and what is stated

    def entry(self, section: str, name: str) -> Spec | None:
        """Other programs' names are untidy: 'Kinetic Heavy Pistols (Firearm)'."""
        plain = _NOISE.sub("", fold(name))
        found = (find(self._catalog, section, text) for text in (name, plain))
        return next(filter(None, found), None)

    def add_weapon(
        self, name: str, damage: str, stated: Spec, *, adds_som: bool = False, bonus: int = 0
    ) -> None:
        """What the source states wins over the catalog. Empty `damage` is the catalog's.

        SOM is added only if the damage says so, or `adds_som` does.
        """
        entry = self.entry("weapons", name)
        if entry and "fires" in entry and not re.search("[0-9]d", damage):
            unloaded = {key: value for key, value in stated.items() if key != "ap"}
            self._launchers.append((name, entry, unloaded))
        else:
            self._add(name, entry, damage, stated, adds_som, bonus)

    def add_natural_weapon(self, name: str, damage: str, ap: int, bonus: int = 0) -> None:
        """An implant that does damage. Unless the catalog knows better, it is used unarmed."""
        is_listed = self.entry("weapons", name) is not None
        stated: Spec = {"kind": "melee", "ap": ap}
        if not is_listed:
            stated |= {"skill": "unarmed combat", "built_in": True}
            self._assumed.append(f"{name} is an unarmed attack, and adds the SOM bonus.")
        self.add_weapon(name, damage, stated, adds_som=not is_listed, bonus=bonus)
        self.add_boost(name)

    def add_missiles(self, name: str, count: int) -> bool:
        """Keep them for a launcher, and say whether they are missiles."""
        if missile := missile_named(name, self._catalog):
            rounds = self._missiles.setdefault(missile[1], {})
            rounds[missile[0]] = rounds.get(missile[0], 0) + max(0, count)
        return missile is not None

    def _load_launchers(self) -> None:
        for name, entry, stated in self._launchers:
            other = self.entry("weapons", f"minimissile {entry['name']}")
            if other and entry["fires"] not in self._missiles and other["fires"] in self._missiles:
                entry = other
            is_empty = "ammunition" not in stated
            size = entry["fires"] if entry["fires"] in self._missiles else ""
            if is_empty and (rounds := self._missiles.pop(size, None)):
                stated = stated | loaded_from(rounds, int(stated.get("ammo") or entry["ammo"]))
            self._add(name, entry, "", stated, False, 0)
        for size, rounds in self._missiles.items():
            for warhead, count in rounds.items():
                missile = f"{warhead} {size or 'missile'}"
                carry(self._reading, missile, count)
                self._unused.append(f"No launcher of its own fires the {missile}, so it is gear.")

    def _add(
        self, name: str, entry: Spec | None, damage: str, stated: Spec, adds_som: bool, bonus: int
    ) -> None:
        weapon = {"name": name} | ({"like": entry["name"]} if entry else {}) | stated
        if entry and (entry["kind"], stated.get("kind")) != ("melee", "thrown"):
            weapon.pop("kind", None)  # the catalog knows a spray or a claw from a gun
        try:
            if damage and (read := self._readable(name, damage, entry)):
                kind = weapon.get("kind") or (entry or {}).get("kind")
                weapon |= self._damage(name, read, kind, adds_som, bonus)
            elif entry is None:
                raise Refusal(f"It has no figures, and is not in the catalog.{self._hint(name)}")
            checked = validate(WeaponSchema, expand_weapon(weapon, self._catalog))
        except Refusal as refusal:
            self._unused.append(f"{name}: {refusal.cause}")
            return
        if any(fold(other["name"]) == fold(checked.name) for other in self.weapons):
            self._unused.append(f"{name}: it has one already.")
        elif len(self.weapons) == limits.WEAPONS:
            self._unused.append(f"{name}: past the limit of {limits.WEAPONS} weapons.")
        else:
            self.weapons.append(checked.spec())
            self._say_what_was_filled(checked, entry, "damage" in weapon)

    def _hint(self, name: str) -> str:
        self._misses += 1
        names = (one["name"] for one in self._catalog["weapons"].values())
        return suggestion(name, names) if self._misses <= _MOST_HINTS else ""

    def _readable(self, name: str, damage: str, entry: Spec | None) -> Damage | None:
        """None if it cannot be read, and the catalog's damage is to stand in for it."""
        try:
            return read_damage(damage)
        except Refusal as refusal:
            if entry is None:
                raise
            self._unused.append(f"{name}: {refusal.cause}")
            return None

    def _damage(self, name: str, damage: Damage, kind: object, adds_som: bool, bonus: int) -> Spec:
        figures: Spec = {"damage": damage.dice}
        if bonus:
            figures["damage"] = str(read_formula(f"{damage.dice}{bonus:+d}"))
            self._reading.read.append(
                f"{name}'s damage {figures['damage']} = {damage.dice} {bonus:+d} (bonuses)"
            )
        if kind == "melee":
            figures["som_bonus"] = damage.adds_som or adds_som
        elif damage.adds_som and kind == "thrown":
            figures["som_bonus"] = True
        elif damage.adds_som:
            self._unused.append(f"{name}: the SOM bonus, which only melee weapons have.")
        if damage.shock:
            figures["shock"] = True
        if damage.effect:
            figures["judged"] = damage.effect
            self._assumed.append(f"{name}: '{damage.effect}' is left to the referee.")
        return figures

    def _say_what_was_filled(
        self, weapon: WeaponSchema, entry: Spec | None, has_damage: bool
    ) -> None:
        if entry is not None:
            what = "what the source leaves out is" if has_damage else "its figures are"
            loaded = f", loaded with {weapon.ammunition}" if weapon.ammunition else ""
            self._assumed.append(
                f"{weapon.name}: {what} from the catalog's {entry['name']}{loaded}."
            )
        elif weapon.kind != "melee":
            gaps = {"modes": "single shots", "ammo": "unlimited rounds", "ranges": "short range"}
            if missing := [gaps[key] for key in gaps if key not in weapon.model_fields_set]:
                self._assumed.append(
                    f"{weapon.name} is not in the catalog, so: {', '.join(missing)}."
                )

    def add_armor(self, name: str, energy: int, kinetic: int, stacking: str = "layer") -> None:
        """The source's figures, and the catalog's word on how the piece stacks."""
        unlisted = {"name": name[: limits.NAME_LENGTH], "stacking": stacking}
        entry = self.entry("armor", name) or unlisted
        if any(fold(piece["name"]) == fold(entry["name"]) for piece in self.pieces):
            self._unused.append(f"{name}: it has one already.")
        else:
            self.pieces.append(entry | {"energy": energy, "kinetic": kinetic})

    def add_listed_armor(self, name: str, energy: int, kinetic: int, *, is_worn: bool) -> None:
        """The character creator lists a morph's own armor as an item, such as 'Armor 16/16'."""
        sheet = self._reading.sheet
        if re.fullmatch(r"(?i)(?:natural )?armou?r ?\(?[0-9]+ ?/ ?[0-9]+\)?", name):
            self.add_own_armor(sheet.get("body") or sheet["morph"], energy, kinetic)
        else:
            self.add_armor(name, energy, kinetic, "layer" if is_worn else "natural")

    def add_own_armor(self, body: str, energy: int, kinetic: int) -> None:
        """What the morph has before it wears anything."""
        if energy or kinetic:
            piece = own_armor(body, energy, kinetic)
            self.add_armor(piece["name"], energy, kinetic, piece["stacking"])

    def add_by_name(self, name: str) -> bool:
        """Add anything that the catalog or the rules know, and say whether they do."""
        if self.add_boost(name):
            return True
        if fold(name) in _SLEIGHTS:
            self._sleights += [] if fold(name) in self._sleights else [fold(name)]
        elif entry := self.entry("armor", name):
            energy, kinetic = entry["energy"], entry["kinetic"]
            self.add_armor(name, int(energy), int(kinetic))
            self._assumed.append(f"{name}: {energy}/{kinetic}, from the catalog.")
        elif entry := self.entry("weapons", name):
            if not any(self.entry("weapons", one["name"]) == entry for one in self.weapons):
                self.add_weapon(name, "", {})
        else:
            return False
        return True

    def add_boost(self, name: str, *, included: bool = True) -> bool:
        """Add an implant or trait that the rules know, and say whether they do.

        `included` means that the source's totals have its bonuses in them already.
        """
        key, row = boost_named(name) or ("", {})
        if row and all(one["name"] != row["name"] for one in self._boosts.setdefault(key, [])):
            self._boosts[key].append({"name": row["name"]} | self._counted_already(row, included))
        return bool(row)

    def add_raising(self, name: str, gains: dict[str, int], key: str = "implants") -> None:
        """State what something adds to the aptitudes, of which the source's totals have it all."""
        key, row = boost_named(name) or (key, {"name": name[: limits.NAME_LENGTH]})
        usual = {aptitude: int(gain) for aptitude, gain in row.get("aptitudes", {}).items()}
        if gains == usual or "triggered" in row:
            self.add_boost(name)
            return
        if "aptitudes" in row:
            self._assumed.append(f"{name} raises aptitudes as in the source, not as in the book.")
        boosts = [one for one in self._boosts.get(key, []) if one["name"] != row["name"]]
        stated = self._counted_already(row, True) | {"included": True, "aptitudes": gains}
        self._boosts[key] = [*boosts, {"name": row["name"]} | stated]

    def _counted_already(self, row: Spec, included: bool) -> Spec:
        stated: Spec = {}
        raises_totals = row.keys() & {"aptitudes", "skills", "speed", "durability"}
        if included and raises_totals and "triggered" not in row:
            stated["included"] = True
        if "initiative" in row and "initiative" in self._reading.sheet:
            stated["initiative"] = 0
        return stated

    def pass_over(self, name: str) -> None:
        """Something that plays no part in a fight, or whose rule Rollunder does not have."""
        if name and name not in self._idle:
            self._idle.append(name)

    def finish(self, *, damage_is_final: bool = False) -> None:
        sheet = self._reading.sheet
        self._load_launchers()
        if self.armor_total is not None:
            sheet["armor"] = self.armor_total
            if names := ", ".join(piece["name"] for piece in self.pieces):
                self._assumed.append(f"Armor {self.armor_total} is the total, with {names}.")
        elif self.pieces:
            sheet["armor"] = self.pieces[: limits.WEAPONS]
        if damage_is_final and any(weapon.get("som_bonus") is False for weapon in self.weapons):
            self._assumed.append("Printed melee damage has its bonuses in it: none is added.")
            for boost in self._boosts.get("implants", []):
                if "unarmed_dice" in boost_table()["implants"].get(fold(boost["name"]), {}):
                    boost["unarmed_dice"] = 0
        lists = {"weapons": self.weapons, "sleights": self._sleights, **self._boosts}
        sheet |= {key: items for key, items in lists.items() if items}
        if self._idle:
            self._unused.append(f"No rule for these, kept as notes: {'; '.join(self._idle)}")
            sheet["notes"] = "; ".join(self._idle)[: limits.COMMAND_LENGTH]
