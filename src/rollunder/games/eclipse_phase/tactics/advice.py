"""What tactics choose in the middle of an action."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY, NON_COMBATANT
from rollunder.core.priorities import is_quarry, wants_alive
from rollunder.core.targeting import is_target
from rollunder.games.eclipse_phase.rules.advisor import Advisor
from rollunder.games.eclipse_phase.rules.contest import Contest
from rollunder.games.eclipse_phase.rules.d100 import KEEP, SOFTEN
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import armor_against
from rollunder.games.eclipse_phase.rules.modifiers import attack_check
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.tactics import spending
from rollunder.games.eclipse_phase.tactics.danger import weight_of
from rollunder.games.eclipse_phase.tactics.estimates import share_of

_WORTH_IGNORING: Final = 30  # points of chance gained


def _chance(target: i64) -> i64:
    return max(0, min(98, target))


def _weighs_stakes(who: Fighter, contest: Contest | None) -> bool:
    """Exact odds heed no advice, so none is worked out for them."""
    if contest is None or not who.card.sensible:
        return who.card.sensible
    return contest.state.dice.follows_advice() or contest.state.dice.asks_people()


@final
class Advice(Advisor):
    def ignores_modifiers(
        self, who: Fighter, test: str, contest: Contest | None, target: i64, without_modifiers: i64
    ) -> bool:
        gain = _chance(without_modifiers) - _chance(target)
        if gain < _WORTH_IGNORING:
            return False
        return not _weighs_stakes(who, contest) or spending.is_worth_ignoring(
            who, test, contest, gain
        )

    def use_of_moxie(
        self, who: Fighter, test: str, contest: Contest | None, uses: list[str], losing: bool
    ) -> str:
        """Simple tactics turn every loss that they can into a win."""
        if _weighs_stakes(who, contest):
            return spending.best_use(who, test, contest, uses, losing)
        return uses[1] if losing and uses[1] != SOFTEN else KEEP

    def concentrates(self, state: State, attack: DeclaredAttack, defender: Fighter) -> bool:
        """Half the DV for certain, against a shot that must hit, beat a defense and pass armor."""
        attacker = state.fighters[attack.actor]
        # A fixed order means just what it says.
        if attacker.card.order or wants_alive(state, attacker, defender):
            return False
        weapon = attacker.sheet.weapons[attack.weapon]
        mean, armor = weapon.damage.mean(), float(armor_against(defender, weapon, False))
        second_shot = attack_check(state, attack, weapon, defender.index, 1, False).total
        gain = mean * 1.5 - max(mean, armor)
        return gain > float(min(100, second_shot)) / 125 * max(0.0, mean - armor)

    def next_target(self, state: State, attack: DeclaredAttack, foes: list[Fighter]) -> i64:
        """The one that it can do most to. A shot with a blast is held."""
        attacker = state.fighters[attack.actor]
        weapon = attacker.sheet.weapons[attack.weapon]
        chosen: i64 = NOBODY
        if not attacker.card.sensible or weapon.explodes or weapon.proximity:
            return chosen
        most, value = 0.0, weapon.damage.mean()
        for foe in foes:
            spared = foe.card.role == NON_COMBATANT and not is_quarry(state, attacker, foe)
            if spared or wants_alive(state, attacker, foe) or not is_target(state, attacker, foe):
                continue
            chance = _chance(attack_check(state, attack, weapon, foe.index, 1, False).total)
            dealt = max(1.0, value - float(armor_against(foe, weapon, False)))
            worth = share_of(dealt * float(chance) / 100, foe) * weight_of(state, attacker, foe)
            if worth > most:
                chosen, most = foe.index, worth
        return chosen
