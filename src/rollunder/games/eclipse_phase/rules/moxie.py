"""What a point of Moxie can buy on a roll. It is offered only where it would change something.

A `wish` is a use that was named with the command, or ASK if none was.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.dice import Dice
from rollunder.games.eclipse_phase.rules import d100
from rollunder.games.eclipse_phase.rules.check import Check
from rollunder.games.eclipse_phase.rules.d100 import D100, IGNORE, KEEP, SOFTEN, SWAP, UPGRADE
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.options import Rules

USES: Final[list[str]] = [IGNORE, SWAP, UPGRADE, SOFTEN]
ASK: Final = ""

# What each use makes of a roll, by the roll's value.
_SWAPPED: Final[list[D100]] = [D100(value % 10 * 10 + value // 10, SWAP) for value in range(100)]
_UPGRADED: Final[list[D100]] = [D100(value, UPGRADE) for value in range(100)]
_BOUGHT: Final[dict[str, list[D100]]] = {
    IGNORE: [D100(value, IGNORE) for value in range(100)],
    SWAP: _SWAPPED,
    UPGRADE: _UPGRADED,
    SOFTEN: [D100(value, SOFTEN) for value in range(100)],
}


def spent_on(roll: D100, use: str) -> D100:
    return roll if use == KEEP else _BOUGHT[use][roll.value]


def ignores_modifiers(
    rules: Rules,
    dice: Dice,
    name: str,
    who: Fighter,
    check: Check,
    wish: str,
    contest: object,
) -> bool:
    """Declared before the roll."""
    if wish:
        return wish == IGNORE
    unmodified = check.with_moxie(rules)
    if unmodified <= check.total:
        return False
    advised = rules.advisor.ignores_modifiers(who, name, contest, check.total, unmodified)
    return dice.offer("ignore", name, who, ["no", "yes"], "yes" if advised else "no") == "yes"


def useful(rules: Rules, roll: D100, target: i64, rival: i64, graded: bool) -> list[str]:
    """KEEP, and each use that would improve the roll. See `rolls.roll_test` for the rest."""
    uses = [KEEP]
    standing = roll.standing(rules, target)
    if d100.resists(standing, rival) and not graded:
        return uses
    swapped = _SWAPPED[roll.value]
    wider = swapped.margin_of_success(rules, target) > roll.margin_of_success(rules, target)
    after = swapped.standing(rules, target)
    if d100.resists(after, rival) and (after > standing or wider):
        uses.append(SWAP)
    if not roll.critical and d100.resists(_UPGRADED[roll.value].standing(rules, target), rival):
        uses.append(UPGRADE)
    if not roll.succeeds(target) and roll.fails_critically(rules):
        uses.append(SOFTEN)
    return uses


def choose_use(
    dice: Dice, name: str, who: Fighter, uses: list[str], advised: str, wish: str
) -> str:
    """After the roll. A wish that would do no good keeps the point."""
    if wish:
        return wish if wish in uses else KEEP
    return dice.offer("moxie", name, who, uses, advised)
