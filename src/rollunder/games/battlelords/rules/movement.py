"""Distances and movement, with a map or on the referee's word."""

from __future__ import annotations

from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.battlefield import Spot, in_a_line, rounded
from rollunder.core.fighter import NOBODY
from rollunder.core.moving import advance
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.options import REACH, SEGMENTS
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.state import State

_USUALLY_APART: Final = 1  # metres between targets, where nothing says otherwise
_UNPLOTTED: Final = -1.0  # in place of the length of a move that cannot be measured


@mypyc_attr(acyclic=True)
class Movement(Act):
    def is_move(self) -> bool:
        return True

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        """One segment's movement: up to the sprint number."""
        if is_plotted(state, fighter, self):
            metres = _advance(state, fighter, self, float(fighter.sprint()))
            _moved(state, fighter, self, metres, has_arrived(state, fighter, self))
        else:
            metres = float(declared_speed(state, fighter, self))
            _moved(state, fighter, self, metres, self.is_half() or state.segment == SEGMENTS)
        return True

    def do_at_leisure(self, state: State, fighter: Fighter) -> None:
        metres = float(declared_speed(state, fighter, self))
        if is_plotted(state, fighter, self):
            metres = _advance(state, fighter, self, way_left(state, fighter, self))
        _moved(state, fighter, self, metres, not state.lulled or state.lull())


@final
@mypyc_attr(acyclic=True)
class Move(Movement):
    words: ClassVar[str] = "move {whom}"
    noun: ClassVar[str] = "move"

    def is_half(self) -> bool:
        return True


@final
@mypyc_attr(acyclic=True)
class Run(Movement):
    words: ClassVar[str] = "run {whom}"
    noun: ClassVar[str] = "run"

    def is_due(self, state: State, fighter: Fighter) -> bool:
        return state.segment == 1 or not has_arrived(state, fighter, self)


def range_of(state: State, fighter: Fighter, act: Act, target: i64) -> i64:
    """The command's own range wins over the map's."""
    details = act.details()
    if details.metres != UNSTATED:
        return details.metres
    if target == NOBODY:
        return state.battlefield.metres_to(fighter, details.point[0], details.point[1])
    if target == fighter.index:
        return 0
    return state.battlefield.metres(fighter, state.fighters[target])


def gap_between_targets(state: State, act: Act, one: i64, other: i64) -> i64:
    apart = act.details().apart
    if apart != UNSTATED:
        return apart
    return state.battlefield.apart(state.fighters[one], state.fighters[other], _USUALLY_APART)


def within_reach(state: State, fighter: Fighter, act: Act) -> bool:
    """Without a map, the target counts as within reach unless the command gives a range."""
    details = act.details()
    if details.waived:
        return True
    if details.metres != UNSTATED:
        return details.metres <= REACH
    return state.battlefield.in_reach(fighter, state.fighters[act.target], REACH)


def aimed_spot(state: State, act: Act) -> Spot:
    """Where a grenade is meant to land."""
    x, y = aim_point(state, act)
    apart = act.details().apart
    return in_a_line(x, y, act.targets(), _USUALLY_APART if apart == UNSTATED else apart)


def aim_point(state: State, act: Act) -> tuple[float, float]:
    if act.target == NOBODY:
        point = act.details().point
        return point[0], point[1]
    target = state.fighters[act.target]
    return target.x, target.y


def way_left(state: State, fighter: Fighter, act: Act) -> float:
    """Metres to where a move ends. One that names a fighter ends within reach of it.

    A move with nowhere to go on a map gives _UNPLOTTED, and is taken on the referee's word.
    """
    if act.target != NOBODY:
        leader = state.fighters[act.target]
        return state.battlefield.way_into_reach(fighter, leader, REACH, _UNPLOTTED)
    point = act.details().point
    return (
        state.battlefield.way_to(fighter, point[0], point[1], _UNPLOTTED) if point else _UNPLOTTED
    )


def is_plotted(state: State, fighter: Fighter, act: Act) -> bool:
    """Whether the move has somewhere to go on a map."""
    return way_left(state, fighter, act) != _UNPLOTTED


def has_arrived(state: State, fighter: Fighter, act: Act) -> bool:
    return 0 <= way_left(state, fighter, act) < 0.01


def declared_speed(state: State, fighter: Fighter, act: Act) -> i64:
    """The most metres in a segment that an act could take the fighter."""
    if not act.is_move():
        return 0
    if is_plotted(state, fighter, act):
        return min(fighter.sprint(), rounded(way_left(state, fighter, act)))
    metres = act.details().metres
    return fighter.sprint() if metres == UNSTATED else min(fighter.sprint(), metres)


def top_speed(state: State, fighter: Fighter, first: Act, second: Act | None) -> i64:
    """The most metres in a segment of a declaration. A second move starts where the first ends."""
    speed = declared_speed(state, fighter, first)
    if not isinstance(second, Move):
        return speed
    if speed and is_plotted(state, fighter, first):
        fighter = fighter.copy()
        x, y = aim_point(state, first)
        metres = min(float(fighter.sprint()), way_left(state, fighter, first))
        state.battlefield.advance(fighter, x, y, metres)  # only supposed, so nobody notices it
    return max(speed, declared_speed(state, fighter, second))


def _advance(state: State, fighter: Fighter, act: Act, most: float) -> float:
    x, y = aim_point(state, act)
    return advance(state, fighter, x, y, min(most, way_left(state, fighter, act)))


def _moved(state: State, fighter: Fighter, act: Act, metres: float, arrived: bool) -> None:
    """Moving leaves cover, and may end in other cover."""
    if metres > 0:
        fighter.cover = fighter.concealment = 0
    if state.logging:
        place = state.battlefield.place(fighter.x, fighter.y)
        state.tell("move", fighter, metres=round(metres, 1), place=place, targets=act.targets())
    if arrived and act.details().cover != UNSTATED:
        take_cover(state, fighter, act.details().cover)


def take_cover(state: State, fighter: Fighter, percent: i64) -> None:
    fighter.cover = percent
    state.tell("cover", fighter, percent=percent)
