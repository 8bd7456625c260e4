"""The one way in which a fighter walks, in any game, and who notices it on the way."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import mypyc_attr

from rollunder.core import awareness, exposure
from rollunder.core.battlefield import Spot
from rollunder.core.fighter import Fighter
from rollunder.core.state import F, State
from rollunder.core.terrain.paths import Path
from rollunder.core.terrain.segments import MISS, Segment, length_of

# Metres between the points of a walk at which sight is checked, and at which the fog is lifted.
_GLANCE: Final = 0.25
_CLOSER_GLANCE: Final = 0.05
_PARTING_GLANCE: Final = 0.5
_TRAIL: Final = 2.0
_STEP: Final = 0.25  # and at which it may have entered a hazard


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Walk:
    """The first `metres` of a path."""

    def __init__(self, path: Path, metres: float) -> None:
        self.path = path
        self.metres = min(metres, path.length)

    def spot_after(self, metres: float) -> Spot:
        """To the centimetre, as every place is."""
        x, y = self.path.point_at(metres)
        return Spot(math.floor(x * 100 + 0.5) / 100, math.floor(y * 100 + 0.5) / 100)

    def corners(self) -> list[float]:
        """The metres walked at each."""
        points, reached = self.path.points, [0.0]
        for at in range(1, len(points)):
            leg = length_of(points[at].x - points[at - 1].x, points[at].y - points[at - 1].y)
            reached.append(reached[-1] + leg)
        return reached[1:]


def advance(state: State[F], fighter: Fighter, x: float, y: float, metres: float) -> float:
    """Walk up to `metres` toward a point, and say how far it went.

    While nobody has a turn, as in a lull, it stops where it first wakes someone.
    """
    battlefield = state.battlefield
    if not battlefield.mapped or (battlefield.plain and not (state.has_unaware or state.fog)):
        return battlefield.advance(fighter, x, y, metres)
    way = battlefield.path(fighter.x, fighter.y, x, y)
    if way is None:
        return 0.0
    if state.logging:
        state.tell("sets-off", fighter)  # keeps the place in the log for the game's `move`
    walk, start = Walk(way, metres), Spot(fighter.x, fighter.y)
    if state.has_unaware and not state.ended and _stops_on_waking(state, fighter, walk):
        battlefield.follow(fighter, way, walk.metres)
    else:
        walk.metres = battlefield.advance(fighter, x, y, metres)
    awareness.look_from(state, fighter)
    if state.sightings:
        _watch_it_go(state, fighter, start, walk)
    if state.logging:
        _leave_trail(state, fighter, walk)
    if battlefield.zoned and any(zone.hazard for zone in battlefield.terrain.zones):
        passed = [walk.spot_after(_STEP * step) for step in range(1, int(walk.metres / _STEP) + 1)]
        exposure.pass_through(state, fighter, [start, *passed, Spot(fighter.x, fighter.y)])
    return walk.metres


def _stops_on_waking(state: State[F], fighter: Fighter, walk: Walk) -> bool:
    """In a fight, it wakes those whom it passes. Otherwise the walk is cut short at the first."""
    if not state.round:
        awareness.look_from(state, fighter)  # or those in plain sight would stop its first step
    stops = False
    for other in state.fighters:
        if _one_would_wake(state, fighter, other):
            metres = _first_seen_after(state, walk, other)
            if metres >= 0 and state.in_turns():
                _pass_in_sight(state, fighter, walk.spot_after(metres), other)
            elif metres >= 0:
                walk.metres, stops = metres, True
    return stops


def _one_would_wake(state: State[F], walker: Fighter, other: Fighter) -> bool:
    wakes = (other.unaware and not walker.card.hidden) or (walker.unaware and not other.card.hidden)
    return wakes and other.standing() and walker.standing() and state.are_foes(walker, other)


def _first_seen_after(state: State[F], walk: Walk, watcher: Fighter) -> float:
    """The metres walked when the watcher first sees the walker, or -1 if it never does."""
    metres = 0.0
    for corner in walk.corners():
        leg_ends = min(corner, walk.metres)
        end = walk.spot_after(leg_ends)
        while metres < leg_ends:
            unseen, metres = metres, min(metres + _GLANCE, leg_ends)
            walls = _walls_between(state, walk.spot_after(metres), watcher)
            if not walls:
                return _first_seen_between(state, walk, watcher, unseen, metres)
            for wall in walls:
                # One straight wall that hides both ends of a straight leg hides all of it.
                if wall.met_at(watcher.x, watcher.y, end.x, end.y) != MISS:
                    metres = leg_ends
    return -1.0


def _first_seen_between(
    state: State[F], walk: Walk, watcher: Fighter, unseen: float, seen: float
) -> float:
    metres = unseen + _CLOSER_GLANCE
    while metres < seen and not _is_seen(state, walk.spot_after(metres), watcher):
        metres += _CLOSER_GLANCE
    return min(metres, seen)


def _walls_between(state: State[F], spot: Spot, watcher: Fighter) -> list[Segment]:
    """Whatever keeps the watcher from seeing that spot."""
    if not state.battlefield.walled:
        return []
    layout = state.battlefield.layout()
    met = layout.barriers.met_by(watcher.x, watcher.y, spot.x, spot.y)
    return [segment for segment in met if segment.stops(layout.opaque)]


def _is_seen(state: State[F], spot: Spot, watcher: Fighter) -> bool:
    return state.battlefield.in_sight(watcher.x, watcher.y, spot.x, spot.y)


def _pass_in_sight(state: State[F], walker: Fighter, spot: Spot, other: Fighter) -> None:
    """The two notice each other as the walker passes that spot."""
    x, y = walker.x, walker.y
    walker.x, walker.y = spot.x, spot.y
    awareness.notice(state, other, walker)
    awareness.notice(state, walker, other)
    walker.x, walker.y = x, y


def _watch_it_go(state: State[F], walker: Fighter, start: Spot, walk: Walk) -> None:
    """A team that saw it set off, and sees it no more, remembers where it went out of sight."""
    if walker.card.hidden or not walk.metres:
        return
    for team in range(len(state.sides)):
        if team == walker.side:
            continue
        known = state.sighting(team, walker.index)
        if known is None or known[0] != start.x or known[1] != start.y:
            continue
        eyes = [one for one in state.fighters if one.standing() and state.team(one.side) == team]
        last, metres = start, _PARTING_GLANCE
        while metres < walk.metres:
            spot = walk.spot_after(metres)
            if not any(_is_seen(state, spot, one) for one in eyes):
                break
            last, metres = spot, metres + _PARTING_GLANCE
        state.note_sighting(team, walker.index, last.x, last.y)


def _leave_trail(state: State[F], walker: Fighter, walk: Walk) -> None:
    regular = [_TRAIL * step for step in range(1, int(walk.metres / _TRAIL) + 1)]
    for metres in sorted([*regular, *walk.corners()]):
        if metres < walk.metres:
            spot = walk.spot_after(metres)
            state.trail.append((int(walker.index), spot.x, spot.y, state.battlefield))
    state.trail.append((int(walker.index), walker.x, walker.y, state.battlefield))
