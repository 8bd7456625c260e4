"""Falling, burning and bleeding."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.core.formula import Formula
from rollunder.core.tally import Tally
from rollunder.games.eclipse_phase.rules.damage import fall_prone, restate, tell_health
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import armor_named, suffer
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.swarms import ONE_DIE, ONE_POINT, thin_swarm

_FIRES: Final[list[Formula]] = [
    Formula(1, 10, 0, True),
    Formula(1, 10),
    Formula(2, 10),
    Formula(3, 10),
]
_TORCH: Final = 2  # the place in _FIRES of a torch's fire, which does not grow


def _suffer_dice(
    state: State, fighter: Fighter, cause: str, dice: Formula, armor: i64, why: str
) -> None:
    if state.logging:
        state.dice.enter(cause, fighter, NOBODY)
    value = Tally(f"{cause} {dice} =", state.dice.throw("damage", fighter, dice), state.logging)
    suffer(state, fighter, value, armor, NOBODY, why)
    if state.logging:
        state.dice.leave()


def fall(state: State, fighter: Fighter, metres: i64) -> None:
    """1d10 for 1 or 2 m, 2d10 to 5 m, 3d10 to 8 m, then 1 more a metre."""
    dice = Formula(min(3, metres // 3 + 1), 10, max(0, metres - 8))
    fall_prone(state, fighter)
    if fighter.sheet.swarm:
        thin_swarm(state, fighter, ONE_POINT, NOBODY, "fall")
        return
    armor = fighter.armor(False)
    why = armor_named([("half of kinetic", armor)])
    _suffer_dice(state, fighter, "fall", dice, armor // 2, why)


def burn(state: State, fighter: Fighter) -> None:
    """A round of it. The fire grows every 5 rounds."""
    strength: i64 = _TORCH if fighter.torched else min(3, (fighter.burning - 1) // 5)
    fighter.burning += 1
    if fighter.sheet.swarm:
        thin_swarm(state, fighter, ONE_DIE, NOBODY, "fire")
        return
    armor, proofing = fighter.armor(True), fighter.sheet.armor.against_fire
    why = armor_named([("energy", armor), ("fireproofing", proofing)]) if state.logging else ""
    _suffer_dice(state, fighter, "fire", _FIRES[strength], armor + proofing, why)


def put_out(state: State, fighter: Fighter) -> None:
    if fighter.burning:
        state.tell("put-out", fighter)
    fighter.burning = 0
    fighter.torched = False


def bleed(state: State, fighter: Fighter, rounds: i64) -> None:
    """1 a round, until it is dead."""
    lost = min(rounds, fighter.sheet.death_rating - fighter.damage)
    if lost > 0:
        fighter.damage += lost
        tell_health(state, "bleed", fighter, lost, 0)
        restate(state, fighter)
