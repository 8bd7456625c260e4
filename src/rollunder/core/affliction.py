"""A hazard that is at work on one fighter. `exposure.py` lays it and runs its clock.

Copies of a fight share these, so an affliction is copied before it is changed.
"""

from __future__ import annotations

from typing import Any, Final, final

ENDLESS: Final = -1  # in place of seconds


@final
class Mark:
    """What one outcome of a hazard has left on a fighter, for a time."""

    def __init__(self, cause: str = "", stage: int = 0, seconds: int = ENDLESS) -> None:
        self.cause = cause  # tells a stage's outcomes apart. The same one again replaces it
        self.stage = stage
        self.seconds = seconds  # left
        self.modifier = 0
        self.on = ""  # the skill or kind of test that has the modifier. '' is every test
        self.status = 0  # the best that the fighter can have: UP, STUNNED or OUT
        self.aptitudes: dict[str, int] = {}
        self.slows = 1  # movement is divided by this

    def later(self, seconds: int) -> Mark:
        if self.seconds == ENDLESS:
            return self
        twin = Mark(self.cause, self.stage, max(self.seconds - seconds, 0))
        twin.modifier = self.modifier
        twin.on = self.on
        twin.status = self.status
        twin.aptitudes = self.aptitudes
        twin.slows = self.slows
        return twin

    def changes_figures(self) -> bool:
        return bool(self.aptitudes) or self.slows > 1


@final
class Affliction:
    """`hazard` is checked, in the keys of an encounter file, with its `name`.

    The referee's effects that last for minutes or hours are afflictions too, for their clock.
    """

    def __init__(self, hazard: dict[str, Any] | None = None) -> None:
        self.hazard: dict[str, Any] = hazard or {}
        self.stage = 0  # the one that strikes next. Past the last, only its marks are left
        self.struck = 0  # how often that stage has
        self.wait = 0  # seconds until it strikes
        self.ends_in = ENDLESS  # seconds until all of it is over, whatever is still to come
        self.failed = False  # its last test
        self.zoned = False  # it was laid by a zone
        self.marks: tuple[Mark, ...] = ()

    def copy(self) -> Affliction:
        twin = Affliction(self.hazard)
        twin.stage = self.stage
        twin.struck = self.struck
        twin.wait = self.wait
        twin.ends_in = self.ends_in
        twin.failed = self.failed
        twin.zoned = self.zoned
        twin.marks = self.marks
        return twin

    @property
    def name(self) -> str:
        return str(self.hazard["name"])

    def is_effect(self) -> bool:
        """One of the referee's, which has no figures but its mark."""
        return len(self.hazard) == 1

    def stages(self) -> list[dict[str, Any]]:
        return [self.hazard, *self.hazard.get("then", [])]

    def will_strike(self) -> bool:
        return self.stage <= len(self.hazard.get("then", []))

    def stop(self) -> None:
        self.stage = len(self.stages())

    def left_behind(self) -> Affliction:
        """What goes on of it once the fighter is no longer exposed."""
        twin, stages = self.copy(), self.stages()
        twin.zoned = False
        if self.hazard.get("while_exposed"):
            lasting = [at for at, stage in enumerate(stages) if stage.get("outlasts_exposure")]
            twin.marks = tuple([mark for mark in self.marks if mark.stage in lasting])
            if self.stage not in lasting:
                twin.stop()
        return twin

    def key(self) -> object:
        """For the odds: all of it that a later hit of the same attack can read."""
        marks = [(mark.cause, mark.stage, tuple(mark.aptitudes.items())) for mark in self.marks]
        return (self.name, self.stage, self.struck, self.failed, tuple(marks))


def worst_status(afflictions: tuple[Affliction, ...]) -> int:
    return max([0, *[mark.status for one in afflictions for mark in one.marks]])


def slowing(afflictions: tuple[Affliction, ...]) -> int:
    return max([1, *[mark.slows for one in afflictions for mark in one.marks]])


def modifiers(afflictions: tuple[Affliction, ...]) -> list[tuple[str, int, str]]:
    """Each modifier's source, its figure and what it is on."""
    return [(a.name, m.modifier, m.on) for a in afflictions for m in a.marks if m.modifier]


def lowered(afflictions: tuple[Affliction, ...]) -> list[tuple[str, dict[str, int]]]:
    """Each change to aptitudes, with its source."""
    return [(a.name, m.aptitudes) for a in afflictions for m in a.marks if m.aptitudes]


def roused(afflictions: tuple[Affliction, ...], status: int) -> tuple[Affliction, ...]:
    """Without what would keep the fighter from a status that the referee has set."""
    kept: list[Affliction] = []
    for affliction in afflictions:
        twin = affliction.copy()
        twin.marks = tuple([mark for mark in twin.marks if mark.status <= status])
        if twin.marks or twin.will_strike():
            kept.append(twin)
    return tuple(kept)


def odds_key(afflictions: tuple[Affliction, ...]) -> object:
    return tuple([affliction.key() for affliction in afflictions])
