"""What tactics choose in the middle of an action."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules.advisor import Advisor
from rollunder.games.eclipse_phase.rules.contest import Contest
from rollunder.games.eclipse_phase.rules.d100 import KEEP, SOFTEN
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import armor_against
from rollunder.games.eclipse_phase.rules.modifiers import attack_check
from rollunder.games.eclipse_phase.rules.state import State

_WORTH_IGNORING: Final = 30  # points of chance gained


def _chance(target: i64) -> i64:
    return max(0, min(98, target))


@final
class Advice(Advisor):
    def ignores_modifiers(
        self, who: Fighter, test: str, contest: Contest | None, target: i64, without_modifiers: i64
    ) -> bool:
        return _chance(without_modifiers) - _chance(target) >= _WORTH_IGNORING

    def use_of_moxie(
        self, who: Fighter, test: str, contest: Contest | None, uses: list[str], losing: bool
    ) -> str:
        """Only to turn a loss into a win."""
        return uses[1] if losing and uses[1] != SOFTEN else KEEP

    def concentrates(self, state: State, attack: DeclaredAttack, defender: Fighter) -> bool:
        """Half the DV for certain, against a shot that must hit, beat a defense and pass armor."""
        attacker = state.fighters[attack.actor]
        if attacker.card.order:  # it means just what it says
            return False
        weapon = attacker.sheet.weapons[attack.weapon]
        mean, armor = weapon.damage.mean(), float(armor_against(defender, weapon, False))
        second_shot = attack_check(state, attack, weapon, defender.index, 1, False).total
        gain = mean * 1.5 - max(mean, armor)
        return gain > float(min(100, second_shot)) / 125 * max(0.0, mean - armor)

    def next_target(self, state: State, attack: DeclaredAttack, foes: list[Fighter]) -> i64:
        return NOBODY
