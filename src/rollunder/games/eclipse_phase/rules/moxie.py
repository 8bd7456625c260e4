"""What a point of Moxie can buy on a roll. It is offered only where it would change something."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.dice import Dice
from rollunder.games.eclipse_phase.rules.check import (
    FAILED,
    SOFTENED,
    SWAPPED,
    UPGRADED,
    Check,
    critical,
    critical_failure,
    margin_of_success,
    standing,
)
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.options import Rules

USES: Final[list[str]] = ["ignore", "swap", "critical", "plain"]
_WORTH_IGNORING: Final = 30

# Who decides, in place of a use named in advance.
ASK: Final = ""
SAVE: Final = "no"


def ignores_modifiers(
    rules: Rules, dice: Dice, name: str, who: Fighter, check: Check, wish: str
) -> bool:
    """Declared before the roll."""
    if wish:
        return wish == "ignore"
    unmodified = check.with_moxie(rules)
    if unmodified <= check.total:
        return False
    gain = _chance(unmodified) - _chance(check.total)
    advised = "yes" if gain >= _WORTH_IGNORING else "no"
    return dice.offer("ignore", name, who, ["no", "yes"], advised) == "yes"


def _chance(target: i64) -> i64:
    return max(0, min(98, target))


def _bought(roll: i64, use: str) -> i64:
    if use == "swap":
        return (roll % 10 * 10 + roll // 10) | SWAPPED
    if use == "critical":
        return roll | UPGRADED
    return roll | SOFTENED if use == "plain" else roll


def _uses(rules: Rules, roll: i64, target: i64, to_beat: i64, graded: bool) -> list[str]:
    uses = ["no"]
    now = standing(rules, roll, target)
    if now > to_beat and not graded:
        return uses
    swapped = _bought(roll, "swap")
    wider = margin_of_success(rules, swapped, target) > margin_of_success(rules, roll, target)
    after = standing(rules, swapped, target)
    if after > to_beat and (after > now or wider):
        uses.append("swap")
    if not critical(roll) and standing(rules, roll | UPGRADED, target) > to_beat:
        uses.append("critical")
    if now == FAILED and critical_failure(rules, roll):
        uses.append("plain")
    return uses


def after_roll(
    rules: Rules,
    dice: Dice,
    name: str,
    who: Fighter,
    roll: i64,
    target: i64,
    to_beat: i64,
    graded: bool,
    wish: str,
) -> i64:
    """The throw. It is `graded` if a better success is worth more than a bare one."""
    uses = _uses(rules, roll, target, to_beat, graded)
    if len(uses) == 1 or wish:
        return _bought(roll, wish) if wish in uses else roll
    rescues = standing(rules, roll, target) <= to_beat and uses[1] != "plain"
    return _bought(roll, dice.offer("moxie", name, who, uses, uses[1] if rescues else "no"))
