"""A sheet with every figure derived. It never changes: a drug setting in makes a new one."""

from __future__ import annotations

import math
from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.names import fold
from rollunder.games.eclipse_phase.rules.armor import Armor
from rollunder.games.eclipse_phase.rules.boosts import Boost, painkillers
from rollunder.games.eclipse_phase.rules.magazines import link
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.skills import Abilities
from rollunder.games.eclipse_phase.rules.weapon import Weapon
from rollunder.games.eclipse_phase.rules.words import SIZES

TOP_SPEED: Final = 4
_PSYCHIC_STAB: Final[dict[str, Any]] = {"range": "touch", "damage": "1d10", "stab": True}


def _sleight_as_weapon(sleight: dict[str, Any]) -> dict[str, Any] | None:
    """A sleight used on somebody else is a psi attack."""
    stab = fold(sleight["name"]) == "psychic stab"
    usual = _PSYCHIC_STAB if stab else {"judged": "what the sleight does"}
    full: dict[str, Any] = {"strain": 0, "range": "self", **usual, **sleight}
    if full["range"] == "self":
        return None
    return {**full, "kind": "psi", "sleight_range": full["range"]}


def _weapon_specs(spec: dict[str, Any], synth: bool) -> list[dict[str, Any]]:
    specs: list[dict[str, Any]] = list(spec.get("weapons", []))
    names = [fold(weapon["name"]) for weapon in specs]
    for sleight in spec.get("sleights", []):
        attack = _sleight_as_weapon(sleight)
        if attack is not None and fold(attack["name"]) not in names:
            specs.append(attack)
    if "unarmed" not in names:
        specs.append({"name": "unarmed", "kind": "melee", "damage": "1d10", "implicit": True})
    for at, weapon in enumerate(specs):
        if fold(weapon["name"]) == "unarmed":
            metal = {"damage": "1d10+2"} if synth and weapon.get("damage") == "1d10" else {}
            specs[at] = {**weapon, **metal, "kind": "melee", "built_in": True}
    return specs


def _fifth(figure: int) -> int:
    """Rounded up."""
    return (figure + 4) // 5


def initiative_stat(for_a_d10: bool, int_plus_ref: int) -> int:
    return _fifth(int_plus_ref) if for_a_d10 else int_plus_ref * 2


def death_multiple(synth: bool) -> float:
    """Of Durability."""
    return 2.0 if synth else 1.5


def limits_of_body(durability: int, synth: bool) -> tuple[int, int]:
    """Wound threshold and death rating."""
    return _fifth(durability), math.ceil(durability * death_multiple(synth))


def limits_of_mind(will: int) -> tuple[int, int, int]:
    """Lucidity, trauma threshold and insanity rating."""
    return will * 2, max(1, _fifth(will * 2)), will * 4


@final
class Sheet:
    def __init__(self, spec: dict[str, Any], rules: Rules, boosts: list[Boost]) -> None:
        """`boosts` are those at work now."""
        self.rules = rules
        self.tactics: object = None  # where tactics keep what they work out from this sheet
        self.menace: object = None  # and what its foes' tactics do
        self.boosts = boosts
        self.morph: str = spec.get("morph", "biomorph")
        self.body: str = spec.get("body", fold(self.morph))
        self.synth: bool = self.body == "synthmorph"
        self.pod: bool = self.body == "pod"
        self.bleeds: bool = self.body == "biomorph"
        self.bodiless: bool = self.body == "infomorph"
        self.swarm: bool = spec.get("swarm", False)
        self.size: i64 = SIZES[spec.get("size", "medium")]
        movement = spec.get("movement", [4, 20])
        self.walk = float(movement[0])
        self.run = float(movement[1])
        speed: int = spec.get("speed", 1) + sum([boost.speed for boost in boosts])
        self.speed: i64 = max(1, min(TOP_SPEED, speed))

        abilities = Abilities(spec, boosts)
        self.abilities = abilities
        d10 = rules.initiative_d10
        natural = initiative_stat(d10, abilities.natural["int"] + abilities.natural["ref"])
        boosted = initiative_stat(d10, abilities.aptitudes["int"] + abilities.aptitudes["ref"])
        ruled = sum([boost.initiative_stat for boost in boosts])
        self.natural_initiative: i64 = spec.get("initiative", natural) + ruled
        self.initiative_stat: i64 = self.natural_initiative + boosted - natural
        self.initiative_modifier: i64 = spec.get("initiative_modifier", 0)

        durability: int = max(1, spec.get("durability", 1) + sum([b.durability for b in boosts]))
        self.durability: i64 = durability
        wounding, lethal = limits_of_body(durability, self.synth)
        self.wound_threshold: i64 = spec.get("wound_threshold", wounding)
        self.death_rating: i64 = spec.get("death_rating", lethal)
        self.painkillers = painkillers(boosts, self.synth and rules.wound_effects)
        self.ignored_wounds: i64 = sum([count for _, count in self.painkillers])
        self.armor = Armor(spec.get("armor", "0/0"))
        healing = [boost.healing for boost in boosts if boost.healing]
        usual_healing = "none" if self.synth or self.bodiless else "basic"
        self.healing: str = healing[0] if healing else spec.get("healing", usual_healing)

        will = abilities.aptitudes["wil"]
        lucidity, trauma_threshold, insanity_rating = limits_of_mind(will)
        self.lucidity: i64 = lucidity
        self.insanity_rating: i64 = insanity_rating
        self.trauma_threshold: i64 = trauma_threshold
        self.moxie: i64 = spec.get("moxie", 0)
        sleights: list[dict[str, Any]] = spec.get("sleights", [])
        shielded = "psi shield" in [fold(sleight["name"]) for sleight in sleights]
        self.psi_shield: i64 = _fifth(will) if shielded else 0
        self.own_sleights = [
            sleight
            for sleight in sleights
            if _sleight_as_weapon(sleight) is None and fold(sleight["name"]) != "psi shield"
        ]

        self.fray = abilities.skill("fray")
        self.half_fray = self.fray.halved()
        self.will = abilities.times("wil", 2)
        self.toughness = abilities.times("som", 3)
        self.may_dodge: bool = spec.get("melee_defense") != "block"
        self.may_block: bool = spec.get("melee_defense") != "dodge"
        self.weapons = [
            Weapon(at, weapon, abilities, boosts)
            for at, weapon in enumerate(_weapon_specs(spec, self.synth))
        ]
        link(self.weapons)
        self.unarmed = self.weapons[[fold(w.name) for w in self.weapons].index("unarmed")]

    def weapon_called(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)
