"""`style: random`: any legal declaration, aimed at any foe."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import BEST, NOBODY, RANDOM
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.objections import objections_to
from rollunder.games.battlelords.rules.records import (
    AUTO,
    BURST,
    CLEAR,
    DRAW,
    FIGHT,
    GENERATE,
    MOVE,
    PASSING,
    RELOAD,
    RUN,
    SHOOT,
    SINGLE,
    TARGET,
    THROW,
    Act,
)
from rollunder.games.battlelords.rules.weapon import GRENADE
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook


def plan_at_random(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    """Acts are drawn until they make a legal round, as a pass always does."""
    state, way = outlook.state, fighter.card.target
    target = outlook.target_for(fighter, RANDOM if way == BEST else way)
    if target == NOBODY:
        return
    acts = _acts(fighter, target)
    halves = [act for act in acts if act.is_half()]
    while True:
        first = acts[state.dice.pick(len(acts))]
        second = halves[state.dice.pick(len(halves))] if first.is_half() else None
        if not objections_to(state, fighter, first, second):
            choice.take(first, second)
            return


def _acts(fighter: Fighter, target: i64) -> list[Act]:
    acts = [PASSING, Act(MOVE, target), Act(RUN, target), Act(TARGET, target)]
    acts += [Act(GENERATE, target, matrix.index) for matrix in fighter.sheet.matrices]
    for weapon in fighter.sheet.weapons:
        item = weapon.index
        if weapon.must_be_drawn() and item != fighter.held:
            acts.append(Act(DRAW, NOBODY, item))
        if not weapon.is_gun():
            acts.append(Act(THROW if weapon.kind == GRENADE else FIGHT, target, item))
            continue
        acts += [Act(SHOOT, target, item, mode) for mode in (SINGLE, BURST, AUTO)]
        if fighter.is_jammed(item):
            acts.append(Act(CLEAR, NOBODY, item))
        elif fighter.ammo[item] < weapon.capacity:
            acts.append(Act(RELOAD, NOBODY, item))
    return acts
