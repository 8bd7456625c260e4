"""A weapon in one fighter's hands, and the fire modes."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.battlefield import rounded
from rollunder.core.fighter import UNLIMITED
from rollunder.core.names import fold
from rollunder.core.notation import read_formula
from rollunder.games.eclipse_phase.rules.boosts import Boost
from rollunder.games.eclipse_phase.rules.skills import Abilities, family_of, skill_key

SINGLE: Final = 0
SEMI: Final = 1
BURST: Final = 2
AUTO: Final = 3
MODE_CODES: Final[list[str]] = ["ss", "sa", "bf", "fa"]
MODE_WORDS: Final[list[str]] = ["single", "semi", "burst", "auto"]

BEYOND_RANGE: Final = 4  # in place of a band: 0 is short, 3 extreme
NOTHING: Final = -1  # in place of a weapon's index
_ENDLESS: Final = 1 << 40

USUAL_SKILLS: Final[dict[str, str]] = {
    "melee": "blades",
    "kinetic": "kinetic weapons",
    "beam": "beam weapons",
    "spray": "spray weapons",
    "psi": "psi assault",
    "thrown": "throwing weapons",
    "grenade": "throwing weapons",
    "seeker": "seeker weapons",
}
_VERBS: Final[dict[str, str]] = {
    "melee": "strike",
    "psi": "psi",
    "thrown": "throw",
    "grenade": "throw",
}
_TENTHS_OF_SOM: Final[dict[str, list[int]]] = {
    "minigrenade": [5, 10, 20, 30],
    "grenade": [2, 5, 10, 30],
    "blade": [2, 5, 10, 20],
}


def usual_skill(name: str, kind: str) -> str:
    """For a weapon whose sheet names none."""
    return "unarmed combat" if fold(name) == "unarmed" else USUAL_SKILLS.get(kind, "")


def usual_aptitude(kind: str) -> str:
    """To fall back on, for a skill that is not one of the book's."""
    return {"psi": "wil", "melee": "som"}.get(kind, "coo")


def rounds_for(mode: i64) -> i64:
    """The ammunition that one attack uses."""
    if mode == AUTO:
        return 10
    return 3 if mode == BURST else 1


def attacks_in(mode: i64) -> i64:
    return 2 if SEMI <= mode <= BURST else 1


def widest_spread(mode: i64) -> i64:
    if mode == AUTO:
        return 3
    return 2 if mode == BURST else 1


def _ranges(spec: dict[str, Any], som: int) -> list[int]:
    if "ranges" in spec:
        return [rounded(float(metres)) for metres in spec["ranges"]]
    bands = _TENTHS_OF_SOM.get(spec.get("thrown_as", ""), [])
    return [(som * tenths + 9) // 10 for tenths in bands]


def _area(spec: dict[str, Any], kind: str) -> str:
    if "area" in spec:
        return str(spec["area"])
    if spec.get("radius"):
        return "uniform"
    if kind == "spray":
        return "cone"
    return "blast" if kind in ("grenade", "seeker") else "none"


def _against_swarms(spec: dict[str, Any], area: str) -> str:
    """A sheet that does not say is read by the weapon's name, area and fire."""
    if "against_swarms" in spec:
        return str(spec["against_swarms"])
    words = fold(f"{spec['name']} {spec.get('ammunition', '')}").split()
    plasma = "plasma" in words or "plasmaburst" in words
    if "emp" in words:
        return "emp"
    if plasma and spec.get("kind") in ("grenade", "seeker"):
        return "full"
    return "1d10" if plasma or area != "none" or spec.get("special") == "ignite" else "1"


@final
class Weapon:
    def __init__(
        self, index: int, spec: dict[str, Any], abilities: Abilities, boosts: list[Boost]
    ) -> None:
        self.index: i64 = index
        self.spec = spec
        self.name: str = spec["name"]
        kind: str = spec.get("kind", "kinetic")
        self.kind = kind
        self.verb = _VERBS.get(kind, "shoot")
        self.melee = kind == "melee"
        self.psi = kind == "psi"
        self.ranged = not (self.melee or self.psi)
        self.beam = kind == "beam"
        self.implicit: bool = spec.get("implicit", False)  # the bare hands that no sheet lists
        self.built_in: bool = spec.get("built_in", False) or self.psi

        skill = skill_key(spec.get("skill", usual_skill(self.name, kind)))
        self.skill = abilities.skill(skill, usual_aptitude(kind))
        self.untrained = abilities.lacks_psi_skill(skill, self.psi)
        self.unarmed = self.melee and family_of(skill) == "unarmed combat"
        self.smartlink: bool = spec.get("smartlink", False)
        self.modifier: i64 = spec.get("modifier", 0)
        self.modifier_source: str = spec.get("ammunition", self.name)
        self.reach: bool = spec.get("reach", False)

        som = abilities.aptitudes["som"]
        has_effect = any(spec.get(key) for key in ("shock", "special", "judged", "payload"))
        self.harmless: bool = has_effect and spec.get("damage", "0") == "0"
        self.damage = read_formula(spec.get("damage", "0"))
        self.som_bonus: i64 = som // 10 if spec.get("som_bonus", self.melee) else 0
        self.boosted_dice = [(b.name, b.unarmed_dice) for b in boosts if self.unarmed]
        self.extra_dice: i64 = sum([dice for _, dice in self.boosted_dice])
        self.ap: i64 = spec.get("ap", 0)
        self.energy: bool = spec.get("against", "energy" if self.beam else "") == "energy"
        self.half_damage: bool = spec.get("half_damage", False)
        self.double_damage: bool = spec.get("double_damage", False)
        self.doubles_armor: bool = spec.get("doubles_armor", False)

        modes: list[str] = spec.get("modes", ["ss"]) if self.ranged else ["ss"]
        self.modes = [MODE_CODES.index(code) for code in modes]
        self._has_mode = [mode in self.modes for mode in range(len(MODE_CODES))]
        self.capacity: i64 = spec.get("ammo", spec.get("loaded", UNLIMITED))
        self.loaded: i64 = spec.get("loaded", self.capacity)
        self.reloads: bool = self.capacity != UNLIMITED and self.verb != "throw"
        self.counts_spare = "spare" in spec
        self.battery: i64 = spec.get("battery", 0) if self.reloads else 0  # shots
        # `magazines.link` sets these four.
        self.battery_at: i64 = 0
        self.source: i64 = NOTHING  # the weapon of which it is a setting
        self.drain: i64 = 1  # that weapon's rounds for each of its own
        self.linked = False  # to a battery, a setting or a source
        self.ranges = _ranges(spec, som) if self.ranged else []
        self.short_range: i64 = self.ranges[0] if self.ranges else _ENDLESS
        self.min_range: i64 = spec.get("min_range", 0)
        self.ignores_range: bool = spec.get("ignores_range", False)

        area = _area(spec, kind)
        self.cone = area == "cone"
        self.explodes = area == "blast" or area == "uniform"
        self.scatters = self.explodes and kind in ("grenade", "seeker")
        self.radius: i64 = rounded(float(spec.get("radius", 0)))
        self.falloff: i64 = spec.get("falloff", 2)
        self.against_swarms = _against_swarms(spec, area)

        self.shock: bool = spec.get("shock", False)
        self.pulse: bool = spec.get("pulse", False)
        self.zeroes: bool = spec.get("zeroes", False)
        self.proximity: bool = spec.get("proximity", False)
        self.cooling: i64 = spec.get("cooling", 0)
        self.saws: bool = spec.get("saws", False)
        self.injects_gas: bool = spec.get("injects_gas", False)
        self.needs_air: bool = spec.get("needs_air", False)
        self.special: str = spec.get("special", "")
        self.payload: str = spec.get("payload", "")
        self.payload_needs_damage: bool = spec.get("payload_needs_damage", False)
        judged: str = spec.get("judged", "")
        self.judged = "" if self.payload and "payload" in judged else judged
        lingers = bool(self.special or self.judged or self.payload)
        self.has_aftermath = lingers or self.against_swarms == "emp"

        self.by_touch: bool = self.psi and spec.get("sleight_range") == "touch"
        self.close: bool = self.psi and spec.get("sleight_range") == "close"
        self.strains = "strain" in spec
        self.strain: i64 = spec.get("strain", 0)
        self.sustained: bool = spec.get("sustained", False)
        self.stab: bool = spec.get("stab", False)
        self.wil_bonus: i64 = (abilities.aptitudes["wil"] + 9) // 10 if self.stab else 0

    def fires(self, mode: i64) -> bool:
        return self._has_mode[mode]

    def band(self, metres: i64) -> i64:
        """A band includes its upper limit. Without ranges it is always short."""
        if metres <= self.short_range:
            return 0
        for band, limit in enumerate(self.ranges):
            if metres <= limit:
                return band
        return BEYOND_RANGE
