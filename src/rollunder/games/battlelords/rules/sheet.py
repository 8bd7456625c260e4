"""A fighter's sheet with every figure derived. It never changes, so copies share it."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.battlefield import rounded
from rollunder.core.errors import Invalid
from rollunder.core.fighter import UNLIMITED
from rollunder.core.names import fold, suggestion
from rollunder.games.battlelords.rules import plates
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.options import Column, Rules
from rollunder.games.battlelords.rules.weapon import UNARMED, Matrix, Weapon

AVERAGE_SCORE: Final = 55
_VITAL_SCORES: Final = ("strength", "dexterity", "agility", "constitution")
_FURTHER_SCORES: Final = ("aggression", "intuition", "iq", "charisma")  # only if it states them
EVERY_SCORE: Final = _VITAL_SCORES + _FURTHER_SCORES
UNBREAKABLE: Final = plates.UNBREAKABLE


def race_named(rules: Rules, wanted: str) -> str:
    races: dict[str, Any] = rules.tables["races"]
    for name in races:
        if fold(name) == fold(wanted):
            return name
    raise Invalid(f"'{wanted}' is not a race.{suggestion(wanted, races)}", ("race",))


@final
class Sheet:
    def __init__(self, rules: Rules, spec: dict[str, Any]) -> None:
        self.rules = rules
        self.spec = spec
        self.race = race_named(rules, spec.get("race", "Human"))
        race: dict[str, Any] = rules.tables["races"][self.race]
        self.body_points: i64 = spec["body_points"]
        self.size: i64 = spec.get("size", race["size"])
        self.sprint: i64 = spec.get("sprint", race["sprint"])
        self.saves: dict[str, int] = race["saves"] | spec.get("saves", {})
        self.scores: dict[str, int] = {key: spec.get(key, AVERAGE_SCORE) for key in _VITAL_SCORES}
        self.scores.update({key: spec[key] for key in _FURTHER_SCORES if key in spec})
        self.encumbrance: i64 = spec.get("encumbrance", 0)
        self.real_blows: bool = race["real_blows"]
        self.race_stand_in: str = "" if "size" in spec else race["stand_in"]
        self.power_points: i64 = spec.get("power_points", 0)
        self.bris: i64 = spec.get("bris", UNLIMITED)

        armor: dict[str, Any] = spec.get("armor", {})
        self.armor = armor
        self.absorption: i64 = armor.get("absorption", 0)
        self.integrity: i64 = armor.get("integrity", UNBREAKABLE)
        self.plates = plates.full_plates(rules, spec)
        self.unplaced_section = plates.unplaced_section(armor)
        shield: dict[str, Any] = spec.get("shield", {})
        self.shield: i64 = shield.get("points", 0)
        stops: list[str] = shield.get("stops", [])
        self.shield_stops: list[str] = [] if "all" in stops else stops  # empty: every kind

        self.dexterity_bonus = derived(rules, spec, "dexterity", "dexterity_bonus", 1.0)
        self.agility_bonus = derived(rules, spec, "agility", "agility_bonus", 1.0)
        self.initiative_modifier = derived(rules, spec, "agility", "initiative_modifier", 1.0)
        self.defensive_modifier = derived(rules, spec, "agility", "defensive_modifier", 1.0)
        self.size_modifier = rules.size_modifier(self.size)

        written: dict[str, int] = spec.get("skills", {})
        skills = {fold(name): level for name, level in written.items()}
        self.skills = skills
        self.weapons = _weapons(rules, spec, skills, race["extra_attacks"])
        matrices: list[dict[str, Any]] = spec.get("matrices", [])
        self.matrices = [Matrix(at, matrix) for at, matrix in enumerate(matrices)]

        # No rule reads these. Tactics keep them here, so that all copies of a fight share them.
        self.order: Act | None = None  # the sheet's standing order, with no target yet
        self.order_by_target: list[Act | None] = []
        self.notes: list[list[float]] = []  # the mean damage of its attacks, by armor threshold

    def deals_temporary_damage(self, weapon: Weapon) -> bool:
        return weapon.kind == UNARMED and not self.real_blows


def derived(rules: Rules, spec: dict[str, Any], score: str, key: str, share: float) -> i64:
    """A figure as the sheet states it, or else from its table, for that share of the score."""
    if key in spec:
        stated: i64 = spec[key]
        return stated
    standing = rounded(float(spec.get(score, AVERAGE_SCORE)) * share)
    return Column(rules.tables[score], key).at(standing)


def _weapons(
    rules: Rules, spec: dict[str, Any], skills: dict[str, int], extra_attacks: i64
) -> list[Weapon]:
    """Anyone can fight unarmed, so that comes last if the sheet has no such attack."""
    listed: list[dict[str, Any]] = spec.get("weapons", [])
    weapons = [Weapon(rules, at, entry, skills, extra_attacks) for at, entry in enumerate(listed)]
    if all(weapon.kind != UNARMED and fold(weapon.name) != "unarmed" for weapon in weapons):
        bare = {"name": "unarmed", "kind": "unarmed", **rules.tables["unarmed"]}
        weapons.append(Weapon(rules, len(weapons), bare, skills, extra_attacks))
    return weapons
