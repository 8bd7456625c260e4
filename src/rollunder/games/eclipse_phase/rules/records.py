"""What lasts from one command to the next. Copies of a fight share these, so none is changed."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core.battlefield import Spot
from rollunder.core.fighter import NOBODY

# What a timer does when it runs out. Saved fights hold these numbers.
STUN_ENDS: Final = 0
EFFECT_ENDS: Final = 1
SHOCK_SETS_IN: Final = 2
SHOCK_EASES: Final = 3
WEAPON_COOLS: Final = 4
DOSE_TURNS: Final = 5
SURPRISE_ENDS: Final = 6
FUSE_ENDS: Final = 7


@final
class Effect:
    """A named modifier on all of a fighter's tests, or `on` one skill or kind of test."""

    def __init__(self, name: str = "", modifier: int = 0, on: str = "") -> None:
        self.name = name
        self.modifier = modifier
        self.on = on


@final
class Dose:
    """A drug taken `age` seconds ago."""

    def __init__(
        self, drug: dict[str, Any] | None = None, age: int = 0, working: bool = False
    ) -> None:
        self.drug: dict[str, Any] = drug or {}
        self.age = age
        self.working = working

    def set_in(self) -> bool:
        return bool(self.age >= self.drug.get("onset", 0))

    def worn_off(self) -> bool:
        duration: int = self.drug.get("duration", 0)
        return bool(duration and self.age >= self.drug.get("onset", 0) + duration)


@final
class Timer:
    """It runs out in that round and phase, when the place of the fighter `slot` comes up.

    If `slot` is NOBODY, it runs out as the phase ends.
    """

    def __init__(self, kind: int = 0, who: int = 0, name: str = "") -> None:
        self.kind = kind
        self.who = who
        self.name = name  # of the effect or weapon
        self.round: i64 = 0
        self.phase: i64 = 0
        self.slot: i64 = NOBODY
        self.every = 0  # rounds until a shock eases again
        self.spot: Spot | None = None  # of a live grenade
        self.smothered_by = NOBODY

    def copy(self) -> Timer:
        twin = Timer(self.kind, self.who, self.name)
        twin.round = self.round
        twin.phase = self.phase
        twin.slot = self.slot
        twin.every = self.every
        twin.spot = self.spot
        twin.smothered_by = self.smothered_by
        return twin


@final
class Suppression:
    """Covers the fighters named, or a cone from `cone[:2]` to `cone[2:]`."""

    def __init__(self, who: int = 0, weapon: str = "") -> None:
        self.who = who
        self.weapon = weapon
        self.round = 0
        self.named: list[int] = []
        self.cone: list[float] = []
        self.metres = -1
        self.bonus = 0
        self.lifted: tuple[str, ...] = ()
        self.words: tuple[str, ...] = ()
        self.attacked: list[int] = []

    def after_attacking(self, index: int) -> Suppression:
        twin = Suppression(self.who, self.weapon)
        twin.round = self.round
        twin.named = self.named
        twin.cone = self.cone
        twin.metres = self.metres
        twin.bonus = self.bonus
        twin.words = self.words
        twin.lifted = self.lifted
        twin.attacked = [*self.attacked, index]
        return twin
