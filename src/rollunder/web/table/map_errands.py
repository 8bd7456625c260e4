"""The commands for a dragged token and a clicked door, which depend on how things then stand."""

from __future__ import annotations

from rollunder.commands.words import quoted
from rollunder.core.errors import Illegal
from rollunder.web.table.context import Context, read_point

ERRANDS = ("walk", "door")


def command_for(context: Context, errand: str, name: str, place: str) -> str:
    return _walk(context, name, place) if errand == "walk" else _door(context, name)


def _walk(context: Context, name: str, place: str) -> str:
    walker, spot = context.sight.fighters.get(name), read_point(place)
    if walker is None or spot is None or not walker.own:
        raise Illegal("That token cannot be moved there.")
    state = context.sight.as_known.state
    metres = state.battlefield.way_to(state.fighters[walker.index], *spot, 0.0)
    verb = "move" if context.sight.lull else context.game.walking_verb(context, walker, metres)
    return f"{walker.quoted} {verb} to {spot[0]:g},{spot[1]:g}"


def _door(context: Context, name: str) -> str:
    """The acting fighter works it if the rules let it. If not, the referee simply sets it."""
    door = next((door for door in context.sight.map.plan["doors"] if door["name"] == name), None)
    if door is None:
        raise Illegal("That door is no longer there.")
    verb, state = ("close", "closed") if door["state"] == "open" else ("open", "open")
    by_hand = f"{context.actor.quoted} {verb} {quoted(name)}" if context.actor else ""
    if by_hand and not (context.sight.referee and context.objections(by_hand)):
        return by_hand
    return f"set door {quoted(name)} {state}"
