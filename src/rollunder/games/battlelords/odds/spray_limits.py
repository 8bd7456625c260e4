"""For the odds of a spray on full auto: how many rounds each of the other targets survives.

A later burst is dropped only if all its targets are down, so one target's odds depend on the rest.
Their damage is rolled in advance, and each is then a count instead of body points and armor.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from rollunder.core.affliction import odds_key
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.damage import strike
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.state import State


def protection(fighter: Fighter) -> object:
    """The figures, other than damage, that decide what the next hit on this fighter does."""
    armor = _armor(fighter)
    return (armor, odds_key(fighter.afflictions)) if fighter.afflictions else armor


def _armor(fighter: Fighter) -> object:
    if fighter.sections or fighter.plates:
        parts = tuple(sorted(fighter.sections.items())), tuple(fighter.plates.values())
        suit = (fighter.threshold, fighter.absorption, fighter.integrity)
        return (fighter.temporary, fighter.shield, suit, parts)
    absorption = fighter.absorption if fighter.integrity else 0
    return (fighter.temporary, fighter.shield, fighter.threshold, absorption, fighter.integrity)


@final
class Gauge:
    """Counts how many rounds of ammunition one target survives.

    It strikes a copy of the target with one round at a time. Each strike gives a new gauge.
    """

    def __init__(self, dummy: Fighter, rounds_left: i64, survived: i64) -> None:
        self.dummy = dummy
        self.rounds_left = rounds_left
        self.survived = survived

    def struck(self, state: State, shooter: Fighter, act: Act) -> Gauge:
        dummy = self.dummy.copy()
        if dummy.standing():
            weapon, how = shooter.sheet.weapons[act.item], act.details()
            strike(state, shooter, dummy, weapon, how.called, how.through)
        return Gauge(dummy, self.rounds_left - 1, self.survived + (1 if dummy.standing() else 0))

    def key(self) -> object:
        dummy = self.dummy
        figures = (dummy.damage, protection(dummy)) if dummy.standing() else None
        return (self.rounds_left, self.survived, figures)
