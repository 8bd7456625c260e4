"""Helping friends: healing, aid and BRIs."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import NON_COMBATANT, OUT, UP
from rollunder.core.targeting import has_clear_line, is_foe, is_target
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.care import Aid, Bri, Care
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import bris_carried, bris_left
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.movement import Run, pace
from rollunder.games.battlelords.rules.options import REACH, SEGMENTS
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.tactics.danger import pace_at
from rollunder.games.battlelords.tactics.outlook import Choice
from rollunder.games.battlelords.tactics.specials import gets_through

_URGENT: Final = 6  # a dying friend is given aid once it has this many rounds left, or fewer
# Against 1 for dropping an ordinary foe.
_A_LIFE: Final = 5.0
_A_FIGHTER: Final = 0.5
_IN_A_PAUSE: Final = 1e-6
_FARTHEST: Final = 2  # rounds of running to a friend
_DEADLY: Final = 1.0  # the pace of a foe who would drop a helper before it has helped


def weigh_care(state: State, fighter: Fighter, choice: Choice) -> None:
    """Healing, and aid for a friend who is about to die when there is nothing better to do."""
    heals = False
    for matrix in fighter.sheet.matrices:
        heals = heals or matrix.healing is not None
    if not heals and choice.worth > 0 and not 0 < fighter.dies_in <= _URGENT:
        return
    for friend in state.fighters:
        if not state.are_foes(fighter, friend) and friend.status <= OUT:
            if not state.battlefield.sees(fighter, friend):
                continue
            metres = 0 if friend is fighter else state.battlefield.metres(fighter, friend)
            _weigh_healing(state, fighter, friend, metres, choice)
            near = state.battlefield.in_reach(fighter, friend, REACH)
            if near and 0 < friend.dies_in <= _URGENT and choice.improves_to(1.0, friend, 0.0):
                choice.take(Aid(friend.index), None)


def _weigh_healing(
    state: State, fighter: Fighter, friend: Fighter, metres: i64, choice: Choice
) -> None:
    for matrix in fighter.sheet.matrices:
        healing = matrix.healing
        usable = fighter.can_pay_for(matrix.index) and matrix.reaches(metres)
        if healing is None or matrix.harms() or not usable:
            continue
        points = min(healing.mean(), float(friend.damage))
        worth = points / float(friend.sheet.body_points) / 2
        if friend.status != UP:
            worth = 1.0 if points + float(friend.body_points()) > 0 else 0.0
        if choice.improves_to(worth * gets_through(state, fighter, matrix), friend, 0.0):
            choice.take(Generate(friend.index, matrix.index), None)


def weigh_rescue(state: State, fighter: Fighter, choice: Choice) -> None:
    """What sensible tactics add: going to the dying in time, and aid or a BRI in a pause."""
    for friend in state.fighters:
        in_need = friend.dies_in > 0 or (friend.status == OUT and not friend.bri_in)
        if not in_need or friend.status > OUT or state.are_foes(fighter, friend):
            continue
        if friend.dies_in:
            worth = _A_LIFE if friend.dies_in <= _URGENT else _IN_A_PAUSE
            if worth > choice.worth:
                _offer(state, fighter, Aid(friend.index), worth, choice)
        elif choice.worth < _A_FIGHTER and friend.damage >= friend.sheet.body_points:
            _weigh_bri(state, fighter, friend, choice)


def _weigh_bri(state: State, fighter: Fighter, friend: Fighter, choice: Choice) -> None:
    """A dose that takes minutes is given only in a pause, and only by one whose sheet has it."""
    if not state.rules.tables["bri"]["minutes"]:
        if bris_left(state, fighter):
            _offer(state, fighter, Bri(friend.index), _A_FIGHTER, choice)
    elif choice.worth < _IN_A_PAUSE and bris_carried(fighter) > 0:
        _offer(state, fighter, Bri(friend.index), _IN_A_PAUSE, choice)


def _offer(state: State, fighter: Fighter, care: Care, worth: float, choice: Choice) -> None:
    friend = state.fighters[care.target]
    if not has_clear_line(state, fighter, friend) or _is_in_hand(state, fighter, friend):
        return
    act: Act = care
    if not state.battlefield.in_reach(fighter, friend, REACH):
        a_run = SEGMENTS * pace(state, fighter)
        gap = state.battlefield.metres(fighter, friend) - REACH
        rounds = _FARTHEST if not friend.dies_in else min(_FARTHEST, friend.dies_in - 1)
        if gap > rounds * a_run or fighter.height != friend.height:
            return
        if worth <= _IN_A_PAUSE and _is_needed_to_fight(state, fighter, choice):
            return
        act = Run(friend.index)
    if not _is_deadly(state, fighter, friend) and choice.improves_to(worth, friend, 0.0):
        choice.take(act, None)


def _is_needed_to_fight(state: State, fighter: Fighter, choice: Choice) -> bool:
    """It is no pause while a friend has a foe in sight, though this one has none."""
    if fighter.card.role == NON_COMBATANT or choice.outmatched:
        return False
    team = state.team(fighter.side)
    for foe in state.fighters:
        if is_foe(state, fighter, foe) and state.team_sees(team, foe.index):
            return True
    return False


def _is_in_hand(state: State, fighter: Fighter, friend: Fighter) -> bool:
    """Whether someone else on its side has declared that it will see to the friend."""
    for other in state.fighters:
        act = other.first
        helps = isinstance(act, (Care, Run)) and act.target == friend.index
        if helps and other is not fighter and not state.are_foes(fighter, other):
            return True
    return False


def _is_deadly(state: State, fighter: Fighter, friend: Fighter) -> bool:
    """Whether a foe who stands over the friend would drop the helper first."""
    for foe in state.fighters:
        near = is_target(state, fighter, foe) and state.battlefield.metres(friend, foe) <= REACH
        if near and pace_at(state, foe, fighter, REACH) >= _DEADLY:
            return True
    return False
