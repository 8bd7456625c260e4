"""Distances and movement, with a map or on the referee's word."""

from __future__ import annotations

from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.battlefield import NO_WAY, Spot, in_a_line, rounded
from rollunder.core.doors import no_way
from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY
from rollunder.core.gravity import running_share
from rollunder.core.moving import advance
from rollunder.core.objection import Objection
from rollunder.core.objects import range_to
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.dropping import drop_for
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.objects import object_of
from rollunder.games.battlelords.rules.options import REACH, SEGMENTS
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.state import State

_USUALLY_APART: Final = 1  # metres between targets, where nothing says otherwise
_UNPLOTTED: Final = -1.0  # in place of the length of a move that cannot be measured


@mypyc_attr(acyclic=True)
class Movement(Act):
    def is_move(self) -> bool:
        return True

    def objections(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        if not state.battlefield.walled:
            return []
        then: State = earlier.foreseen(state, fighter)
        there = then.fighters[fighter.index]
        if way_left(then, there, self) != NO_WAY:
            return []
        x, y = aim_point(then, self)
        return [no_way(then.battlefield, there, x, y, state.logging)]

    def foreseen(self, state: State, fighter: Fighter) -> State:
        return self._after(state, fighter, stride(state, fighter))

    def foreseen_at_leisure(self, state: State, fighter: Fighter) -> State:
        return self._after(state, fighter, NO_WAY)

    def _after(self, state: State, fighter: Fighter, most: float) -> State:
        if not is_plotted(state, fighter, self):
            return state
        then = state.with_fighters(state.fighters.copy())
        there = then.fighters[fighter.index] = fighter.copy()
        x, y = aim_point(state, self)
        state.battlefield.advance(there, x, y, min(most, way_left(state, fighter, self)))
        return then

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        """One segment's movement: up to the sprint number."""
        left = way_left(state, fighter, self)
        if left == NO_WAY:
            return drop_for(state, fighter, self, Objection("no way", fighter.index))
        if left != _UNPLOTTED:
            metres = _advance(state, fighter, self, min(stride(state, fighter), left))
            _moved(state, fighter, self, metres, has_arrived(state, fighter, self))
        else:
            metres = float(declared_speed(state, fighter, self))
            _moved(state, fighter, self, metres, self.is_half() or state.segment == SEGMENTS)
        return True

    def do_at_leisure(self, state: State, fighter: Fighter) -> None:
        if way_left(state, fighter, self) == NO_WAY:
            raise Illegal(f"{fighter.name} has no way there. 'set at' puts a fighter anywhere.")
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


def stride(state: State, fighter: Fighter) -> float:
    """The metres that it can go in a segment: its sprint number, in the gravity where it is."""
    return float(fighter.sprint()) * running_share(state.battlefield, fighter)


def pace(state: State, fighter: Fighter) -> i64:
    """The same in whole metres."""
    return int(stride(state, fighter))


def range_of(state: State, fighter: Fighter, act: Act, target: i64) -> i64:
    """The command's own range wins over the map's."""
    details = act.details()
    if details.metres != UNSTATED:
        return details.metres
    if target == NOBODY:
        feature = object_of(state, act)
        if feature is not None:
            return range_to(state.battlefield, feature, fighter)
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
    if act.target == NOBODY:
        return range_of(state, fighter, act, NOBODY) <= REACH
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
    """Metres to where a move ends, or NO_WAY. One that names a fighter ends within reach of it.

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
    most = pace(state, fighter)
    if is_plotted(state, fighter, act):
        return rounded(min(float(most), way_left(state, fighter, act)))
    metres = act.details().metres
    return most if metres == UNSTATED else min(most, metres)


def top_speed(state: State, fighter: Fighter, first: Act, second: Act | None) -> i64:
    """The most metres in a segment of a declaration. A second move starts where the first ends."""
    speed = declared_speed(state, fighter, first)
    if not isinstance(second, Move):
        return speed
    then: State = first.foreseen(state, fighter)
    return max(speed, declared_speed(then, then.fighters[fighter.index], second))


def _advance(state: State, fighter: Fighter, act: Act, metres: float) -> float:
    x, y = aim_point(state, act)
    return advance(state, fighter, x, y, metres)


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
