"""Weapons and matrices, with every figure derived for the fighter who has them."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.fighter import UNLIMITED
from rollunder.core.formula import Formula
from rollunder.core.names import fold
from rollunder.core.notation import read_formula
from rollunder.games.battlelords.rules.impact import Impact
from rollunder.games.battlelords.rules.options import SEGMENTS, Rules, bounds_of, row_of
from rollunder.games.battlelords.rules.records import UNSTATED

GUN: Final = 0
MISSILE: Final = 1  # fired as a gun is
LASER: Final = 2
HAND: Final = 3
UNARMED: Final = 4
GRENADE: Final = 5
KIND_NAMES: Final = ("gun", "missile", "laser", "hand", "unarmed", "grenade")

OUT_OF_RANGE: Final = -1_000_000  # in place of an accuracy
NO_MALFUNCTION: Final = 101  # a malfunction number that no d100 reaches
_COMBAT_LEVEL: Final = 4  # what a skill level adds to an attack or a parry
_MOST_ATTACKS: Final = 100
_LEVELS_A_RUNG: Final = 3
_ENDLESS: Final = (1 << 63) - 1


def rung_of(rate: object) -> i64:
    """A rate's place on the ladder 1/4, 1/3, 1/2, 1, 2, 3..., on which 1 is rung 1."""
    return rate if isinstance(rate, int) else 2 - int(str(rate)[2:])


def attacks_by_segment(rules: Rules, attacks: i64) -> list[int]:
    """Past the attack matrix's last row, one more falls in segments 3, 2, 1 in turn."""
    matrix: list[dict[str, Any]] = rules.tables["attack_matrix"]
    rows: i64 = len(matrix)
    segments: list[int] = list(matrix[min(attacks, rows) - 1]["segments"])
    for extra in range(attacks - rows):
        segments[SEGMENTS - 1 - extra % SEGMENTS] += 1
    return segments


@final
class Ring:
    """One row of a blast table."""

    def __init__(self, row: dict[str, Any]) -> None:
        self.fragments: i64 = row.get("fragments", 0)
        self.concussion = read_formula(row.get("concussion", "0"))
        self.concusses: bool = self.concussion.count > 0 or self.concussion.constant > 0
        self.stand_in: str = row.get("stand_in", "")


@final
class Bracket:
    """A range bracket. A chain of them is read much quicker than two lists of numbers."""

    def __init__(self, up_to: i64, accuracy: i64, farther: Bracket | None) -> None:
        self.up_to: Final = up_to
        self.accuracy: Final = accuracy
        self.farther: Final = farther


def _chained(bounds: list[int], figures: list[int]) -> Bracket | None:
    """The nearest bracket. A figure past the last bound holds at any distance."""
    nearest: Bracket | None = None
    for up_to, figure in reversed(list(zip([*bounds, _ENDLESS], figures, strict=False))):
        nearest = Bracket(up_to, figure, nearest)
    return nearest


@final
class Weapon:
    def __init__(
        self,
        rules: Rules,
        index: i64,
        spec: dict[str, Any],
        skills: dict[str, int],
        extra_attacks: i64,
    ) -> None:
        self.index = index
        self.name: str = spec["name"]
        kind: i64 = KIND_NAMES.index(spec["kind"])
        self.kind = kind
        self.stand_in: str = spec.get("stand_in", "")
        self.skill: str = spec.get("skill", "throwing" if kind == GRENADE else spec["name"])
        level: i64 = skills.get(fold(self.skill), 0)
        self.skill_bonus: i64 = _COMBAT_LEVEL * level
        self.damage = read_formula(spec["damage"])
        self.impact = Impact(spec["kind"], spec)
        self.counts_spare = "spare" in spec
        self.payload: str = spec.get("payload", "")
        self.capacity: i64 = spec.get("ammo", UNLIMITED)
        left: i64 = max(0, spec.get("ammo", 0) - spec.get("spent", 0))
        self.loaded: i64 = left if "ammo" in spec else UNLIMITED  # when the fight begins

        figures: list[int | None] = spec.get("accuracy", [])
        self.accuracy = [OUT_OF_RANGE if figure is None else figure for figure in figures]
        usual_brackets = rules.grenade_bounds if kind == GRENADE else rules.range_brackets
        self.brackets: list[int] = spec.get("range_brackets", usual_brackets)
        chances = rules.grenade_chances if kind == GRENADE else self.accuracy
        self._nearest: Final = _chained(self.brackets, chances)
        self.rof: i64 = spec.get("rof", 1) if kind <= LASER else 1
        self.malfunction: i64 = spec.get("malfunction", NO_MALFUNCTION)

        self.attack: i64 = spec.get("attack", rules.tables["unarmed"]["attack"])
        self.parry: i64 = spec.get("parry", 0)
        rung = rung_of(spec.get("attacks", spec.get("rof", 1)))
        if "attacks" not in spec:
            rung += level // _LEVELS_A_RUNG + extra_attacks
        self.attacks: i64 = min(max(rung, 1), _MOST_ATTACKS)
        self.rounds_an_attack: i64 = max(2 - rung, 1)
        self.by_segment = attacks_by_segment(rules, self.attacks)

        rows: list[dict[str, Any]] = spec.get("blast", rules.tables["blast"])
        self.explodes: bool = kind == GRENADE or "blast" in spec
        self.blast_bounds = bounds_of(rows) if self.explodes else []
        self.blast = [Ring(row) for row in rows] if self.explodes else []
        self.warhead: Weapon | None = None  # a gun's round, which bursts as a grenade does
        if self.explodes and kind != GRENADE:
            self.warhead = Weapon(rules, index, {**spec, "kind": "grenade"}, skills, 0)
            self.warhead.impact = self.impact

    def is_gun(self) -> bool:
        return self.kind <= LASER

    def is_grenade(self) -> bool:
        return self.kind == GRENADE

    def is_for_hand_fighting(self) -> bool:
        return self.kind == HAND or self.kind == UNARMED

    def must_be_drawn(self) -> bool:
        return self.kind <= HAND

    def accuracy_at(self, metres: i64) -> i64:
        """The figure for that range bracket, or OUT_OF_RANGE."""
        bracket = self._nearest
        while bracket is not None:
            if metres <= bracket.up_to:
                return bracket.accuracy
            bracket = bracket.farther
        return OUT_OF_RANGE

    def farthest(self, rules: Rules) -> i64:
        """Where its last bracket with a figure ends."""
        figures = rules.grenade_chances if self.kind == GRENADE else self.accuracy
        bounds = self.brackets
        metres: i64 = 0
        for at in range(min(len(figures), len(bounds))):
            if figures[at] != OUT_OF_RANGE:
                metres = bounds[at]
        return metres

    def blast_radius(self) -> i64:
        return self.blast_bounds[-1] if self.blast_bounds else 0

    def ring_at(self, metres: i64) -> Ring | None:
        row = row_of(self.blast_bounds, metres)
        return self.blast[row] if row < len(self.blast) else None


@final
class Matrix:
    def __init__(self, index: i64, spec: dict[str, Any]) -> None:
        self.index = index
        self.name: str = spec["name"]
        self.stand_in: str = spec.get("stand_in", "")
        self.seconds: i64 = spec.get("seconds", 1)
        self.cost: i64 = spec.get("cost", 0)
        self.range: i64 = spec.get("range", UNSTATED)
        self.damage: Formula | None = read_formula(spec["damage"]) if "damage" in spec else None
        self.healing: Formula | None = read_formula(spec["healing"]) if "healing" in spec else None
        self.ignores_armor: bool = spec.get("ignores_armor", False)
        self.penalty: i64 = spec.get("penalty", 0)
        self.rounds: i64 = spec.get("rounds", 1)
        self.save: str = spec.get("save", "")
        self.save_negates: bool = spec.get("on_save") == "negates"

    def harms(self) -> bool:
        return self.damage is not None or self.penalty != 0

    def reaches(self, metres: i64) -> bool:
        return self.range == UNSTATED or metres <= self.range
