"""What the map answers when a spot or a fighter is pointed at, by a resting pointer or a tap."""

from __future__ import annotations

from typing import NamedTuple

from rollunder.core.battlefield import Spot
from rollunder.core.doors import door_in_the_way
from rollunder.fight.sight_lines import Exchange, from_spot, why_seen
from rollunder.web.table.context import PAGE, Context, read_point
from rollunder.web.table.panels.map_marks import cross
from rollunder.web.table.sight import Seen
from rollunder.web.ui.map_shapes import Point, label, middle, path_of
from rollunder.web.ui.markup import Act, Child, el, pick

_OVER, _SPOT = f"{PAGE}over", f"{PAGE}spot"
_MOST_FOES = 6


class Answer(NamedTuple):
    drawing: Child
    words: Child


def hovering(over: Seen | None = None, walks: bool = True) -> Act:
    """For the ground, or for a token. One that `walks` reports a spot too, while it is dragged."""
    return pick({_OVER: over.name if over else "", _SPOT: "{}" if walks else ""})


def answer(context: Context, has_terrain: bool) -> Answer:
    """What is under the pointer comes before what was last tapped."""
    actor = context.actor
    if actor is None or not actor.standing:
        return Answer(None, None)
    over, spot = context.fighter(_OVER), read_point(context.get(_SPOT))
    if spot and (walker := over or actor).own:
        under = _about_a_spot(context, walker, spot, has_terrain)
    else:
        under = _about_a_fighter(context, actor, over)
    if context.point is None:
        tapped = _about_a_fighter(context, actor, context.target)
    elif under.words:
        tapped = Answer(cross(context.point), None)
    else:
        tapped = _about_a_spot(context, actor, context.point, has_terrain)
    return Answer(el("g", tapped.drawing, under.drawing), under.words or tapped.words)


def _about_a_spot(context: Context, walker: Seen, spot: Point, has_terrain: bool) -> Answer:
    way = _way(context, walker, spot)
    found = _in_sight_from(context, walker, spot) if has_terrain else []
    nearest, more = found[:_MOST_FOES], len(found) - _MOST_FOES
    foes = [f"{foe.name}, {each.metres} m{_covers(walker, each)}" for foe, each in nearest]
    foes += [f"and {more} more"] if more > 0 else []
    in_sight = f" In sight: {'; '.join(foes)}." if foes else " No foe is in sight."
    is_explored = _is_explored(context, spot)
    lines = el("g", *(_sightline(spot, foe, each) for foe, each in nearest))
    return Answer(
        el("g", lines, way.drawing, cross(spot)),
        el("p", el("b", way.words), in_sight if is_explored else None),
    )


def _way(context: Context, walker: Seen, spot: Point) -> Answer:
    state = context.sight.as_known.state
    battlefield, (x, y) = state.battlefield, walker.fields["at"]
    way = battlefield.path(float(x), float(y), spot[0], spot[1])
    if way is None:
        door = door_in_the_way(battlefield, state.fighters[walker.index], spot[0], spot[1])
        why = f": {door.name} is shut" if door else ""
        words = f"{walker.name} {'has' if context.sight.referee else 'knows'} no way there{why}."
        return Answer(el("g.way", label(spot, "no way", 14)), words)
    route = path_of([[(at.x, at.y) for at in way.points]])
    length = f"{round(way.length, 1):g} m"
    drawing = el("g.way", el("path.casing", d=route), el("path", d=route), label(spot, length, 14))
    return Answer(drawing, f"{length} for {walker.name}.")


def _in_sight_from(context: Context, walker: Seen, spot: Point) -> list[tuple[Seen, Exchange]]:
    """A line over unexplored ground is left out, or it would tell whether a wall stands there."""
    sight, voice = context.sight, context.sight.as_known
    by_index = {seen.index: seen for seen in sight.fighters.values()}
    found = from_spot(voice, voice.state.fighters[walker.index], *spot)
    return [
        (foe, exchange)
        for exchange in found
        if (foe := by_index.get(exchange.index))
        if _is_explored(context, spot, foe.fields["at"])
    ]


def _is_explored(context: Context, *line: Point) -> bool:
    return context.sight.map.knows_way([Spot(float(x), float(y)) for x, y in line])


def _covers(walker: Seen, exchange: Exchange) -> str:
    through = f" through {exchange.through}" if exchange.through else ""
    if not (exchange.their_cover or exchange.own_cover):
        return f"{through}, no cover either way"
    theirs, own = exchange.their_cover or "no cover", exchange.own_cover or "none"
    return f"{through}, has {theirs}, and {walker.name} has {own}"


def _sightline(spot: Point, foe: Seen, exchange: Exchange) -> Child:
    look = "covered" if exchange.their_cover or exchange.through else ""
    return el(f"g.sightline.{look}", el("path", d=path_of([[spot, foe.fields["at"]]])))


def _about_a_fighter(context: Context, actor: Seen, other: Seen | None) -> Answer:
    if other is None or other is actor:
        return Answer(None, None)
    voice = context.sight.as_known
    pair = [voice.state.fighters[seen.index] for seen in (actor, other)]
    ends = actor.fields["at"], other.fields["at"]
    drawing = el(
        "g.fire" if voice.state.battlefield.sees(*pair) else "g.sightline.blocked",
        el("path", d=path_of([ends])),
        label(middle(*ends), f"{context.sight.metres(actor, other)} m", 5),
    )
    friend = None if context.sight.are_foes(actor, other) else el("b.objection", "A friend. ")
    return Answer(drawing, el("p", friend, why_seen(voice, *pair)))
