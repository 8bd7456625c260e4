"""The commands for a gesture on the map, which depend on how things then stand."""

from __future__ import annotations

import math
from collections.abc import Iterator

from rollunder.commands.words import quoted
from rollunder.core.battlefield import NO_WAY, Spot
from rollunder.core.errors import Illegal
from rollunder.core.game import Spec
from rollunder.core.terrain.paths import Path
from rollunder.web.table.context import Context, read_point
from rollunder.web.table.sight import Seen

ERRANDS = ("walk", "door", "gather")
_BEFORE_A_DOOR = 0.6  # metres
_BEHIND_THE_LEADER = 1.2
_WITH_THE_LEADER = 3.0


def commands_for(context: Context, errand: str, name: str, place: str) -> list[str]:
    """There are several only in a lull, and those left when it ends are to be dropped."""
    if errand == "gather":
        return _gather(context, name)
    return [_walk(context, name, place)] if errand == "walk" else _door(context, name)


def _walk(context: Context, name: str, place: str) -> str:
    walker, spot = context.sight.fighters.get(name), read_point(place)
    if walker is None or spot is None or not walker.own:
        raise Illegal("That token cannot be moved there.")
    metres = _way(context, walker, Spot(*spot))
    verb = "move" if context.sight.lull else context.game.walking_verb(context, walker, metres)
    return _going(walker, Spot(*spot), verb)


def _way(context: Context, walker: Seen, to: Spot) -> float:
    state = context.sight.as_known.state
    return state.battlefield.way_to(state.fighters[walker.index], to.x, to.y, 0.0)


def _going(walker: Seen, to: Spot, verb: str = "move") -> str:
    return f"{walker.quoted} {verb} to {round(to.x, 2):g},{round(to.y, 2):g}"


def _door(context: Context, name: str) -> list[str]:
    """The acting fighter works it if the rules let it. If not, the referee simply sets it."""
    sight, actor = context.sight, context.actor
    door = next((door for door in sight.map.plan["doors"] if door["name"] == name), None)
    if door is None:
        raise Illegal("That door is no longer there.")
    verb, state = ("close", "closed") if door["state"] == "open" else ("open", "open")
    by_hand = f"{actor.quoted} {verb} {quoted(name)}" if actor else ""
    if actor is None or (sight.referee and context.objections(by_hand)):
        return [f"set door {quoted(name)} {state}"]
    if sight.lull and name not in sight.doors_in_reach(actor):
        nearer = min(_either_side(door), key=lambda side: _way(context, actor, side))
        if _way(context, actor, nearer) != NO_WAY:
            return [_going(actor, nearer), by_hand]
    return [by_hand]


def _either_side(door: Spec) -> list[Spot]:
    (x1, y1), (x2, y2) = door["points"]
    share = _BEFORE_A_DOOR / math.hypot(x2 - x1, y2 - y1)
    return [
        Spot((x1 + x2) / 2 + (y2 - y1) * away, (y1 + y2) / 2 - (x2 - x1) * away)
        for away in (share, -share)
    ]


def companions(context: Context, leader: Seen) -> list[Seen]:
    """Those of its team whom the viewer could walk up to it in a lull."""
    sight = context.sight
    return [
        seen
        for seen in sight.roster
        if sight.lull and seen is not leader and seen.own and seen.standing
        if not (seen.fields["unaware"] or sight.are_foes(leader, seen))
    ]


def stragglers(context: Context, leader: Seen) -> Iterator[tuple[Seen, Path]]:
    """Its companions who are not beside it, each with a way there."""
    state = context.sight.as_known.state
    ahead = state.fighters[leader.index]
    for seen in companions(context, leader):
        follower = state.fighters[seen.index]
        way = state.battlefield.path(follower.x, follower.y, ahead.x, ahead.y)
        if way is not None and way.length > _WITH_THE_LEADER:
            yield seen, way


def _gather(context: Context, name: str) -> list[str]:
    """Each who has a way walks to a place of its own, just short of the leader."""
    leader = context.sight.fighters.get(name)
    if leader is None or not context.sight.referee:
        raise Illegal("Only the referee can do that.")
    state, commands = context.sight.as_known.state, []
    taken = [Spot(one.x, one.y) for one in state.fighters if one.standing()]
    for seen, way in stragglers(context, leader):
        behind = way.point_at(way.length - _BEHIND_THE_LEADER)
        taken.append(state.battlefield.free_spot_near(*behind, taken))
        commands.append(_going(seen, taken[-1]))
    if not commands:
        raise Illegal(f"All who have a way to {name} are there already.")
    return commands
