"""Warnings about a declaration that the rules allow, but that is likely to be regretted."""

from __future__ import annotations

from typing import Final

from rollunder.core.battlefield import rounded
from rollunder.core.fighter import DEAD, NOBODY, UP
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.attack import Attack
from rollunder.games.battlelords.rules.care import Care
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw, is_exposed
from rollunder.games.battlelords.rules.hand_fighting import HandFight, fight_of
from rollunder.games.battlelords.rules.matrices import Generate, enemy_in_reach
from rollunder.games.battlelords.rules.movement import aim_point, range_of, within_reach
from rollunder.games.battlelords.rules.options import REACH
from rollunder.games.battlelords.rules.state import State

_OUT_OF_HARMS_WAY: Final = 1e9  # metres from a blast, for anyone whose place is not known


def advise(state: State, fighter: Fighter) -> None:
    """Log the warnings for the declaration that it has just made."""
    acts = fighter.declared()
    for index in fallen_targets(state, fighter, acts):
        state.tell("fallen", fighter, whom=index)
    friends = [index for act in acts for index in _friends_in_blast(state, fighter, act)]
    if friends:
        state.tell("endangers", fighter, targets=list(dict.fromkeys(friends)))
    last = acts[-1]
    if isinstance(last, Generate):
        enemy = enemy_in_reach(state, fighter)
        if enemy == NOBODY:
            enemy = _said_to_be_in_reach(state, fighter, last)
        if enemy != NOBODY:
            state.tell("warning", fighter, whom=enemy)
    elif (
        isinstance(last, (HandFight, Care))
        and last.target != NOBODY
        and not within_reach(state, fighter, last)
    ):
        metres = range_of(state, fighter, last, last.target)
        if metres > REACH + fighter.speed:
            state.tell("afar", fighter, whom=last.target, metres=metres)


def fallen_targets(state: State, fighter: Fighter, acts: list[Act]) -> list[int]:
    """Those whom the acts would harm, though they are out of the fight."""
    harmful = [act for act in acts if isinstance(act, Attack) and act.harms(fighter)]
    targets = dict.fromkeys(index for act in harmful for index in act.targets())
    return [index for index in targets if not state.fighters[index].standing()]


def _friends_in_blast(state: State, thrower: Fighter, act: Act) -> list[int]:
    """If the grenade lands where it is aimed. The thrower counts, unless it moves first."""
    if not isinstance(act, Throw):
        return []
    grenade, (x, y) = thrower.sheet.weapons[act.item], aim_point(state, act)
    first = thrower.first
    then: State = state if first is None or first is act else first.foreseen(state, thrower)
    there = then.fighters[thrower.index]
    end = then.battlefield.stopped(there.x, there.y, x, y)
    return [
        other.index
        for other in state.fighters
        if not state.are_foes(thrower, other) and is_exposed(other) and other.status != DEAD
        if other is not thrower or not thrower.speed
        if then.battlefield.is_clear(end.x, end.y, other.x, other.y)
        if grenade.ring_at(rounded(then.battlefield.way_to(other, end.x, end.y, _OUT_OF_HARMS_WAY)))
        is not None
    ]


def _said_to_be_in_reach(state: State, generator: Fighter, act: Act) -> int:
    """Without a map: a foe whom the command puts that near, or who was heard to declare a fight."""
    for index in state.order:
        other = state.fighters[index]
        if not state.are_foes(generator, other) or other.status != UP or state.concealed(index):
            continue
        if not state.battlefield.in_reach(generator, other, REACH):
            continue
        if index == act.target and 0 <= act.details().metres <= REACH:
            return index
        fight = fight_of(other)
        heard = index in state.slower_than(generator.index)
        if fight is not None and fight.target == generator.index and heard:
            return index
    return NOBODY
