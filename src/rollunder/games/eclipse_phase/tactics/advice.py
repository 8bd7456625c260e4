"""What tactics choose in the middle of an action."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.games.eclipse_phase.rules.advisor import Advisor
from rollunder.games.eclipse_phase.rules.d100 import KEEP, SOFTEN

_WORTH_IGNORING: Final = 30  # points of chance gained


def _chance(target: i64) -> i64:
    return max(0, min(98, target))


@final
class Advice(Advisor):
    def ignores_modifiers(self, target: i64, without_modifiers: i64) -> bool:
        return _chance(without_modifiers) - _chance(target) >= _WORTH_IGNORING

    def use_of_moxie(self, uses: list[str], losing: bool) -> str:
        """Only to turn a loss into a win."""
        return uses[1] if losing and uses[1] != SOFTEN else KEEP

    def concentrates(self, mean_damage: float, armor: i64, second_shot: i64) -> bool:
        """Half the DV for certain, against a shot that must hit, beat a defense and pass armor."""
        gain = mean_damage * 1.5 - max(mean_damage, float(armor))
        return gain > float(min(100, second_shot)) / 125 * max(0.0, mean_damage - float(armor))
