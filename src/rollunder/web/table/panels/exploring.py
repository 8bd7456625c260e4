"""The controls for a lull, in which nobody has a turn."""

from __future__ import annotations

from rollunder.web.table.context import EXPLORER, Context, opening
from rollunder.web.table.map_errands import companions, stragglers
from rollunder.web.table.offers import offer
from rollunder.web.table.panels import terrain
from rollunder.web.table.sight import Seen
from rollunder.web.ui.controls import menu
from rollunder.web.ui.markup import Child, Node, button, chip, do, el, group, pick, say

_MOST_CHIPS = 8


def exploring(context: Context) -> Node:
    sight, actor = context.sight, context.actor
    if actor is None or not actor.standing:
        return el(".stack", el("h2.turn", "Exploring"), _explorers(context), _alerts(context))
    whom = actor.name if sight.referee else "your token"
    hint = f"Drag {whom}, or pick a place on the map. A move stops if it alerts a foe."
    foes = [seen for seen in sight.roster if seen.standing and sight.are_foes(actor, seen)]
    can_attack = context.target if sight.referee else foes
    more = button("More actions…", opening("actions", actor), aria_keyshortcuts="m")
    return el(
        ".stack",
        el("h2.turn" if sight.referee else "h2.turn.mine", "Exploring"),
        _explorers(context),
        el("p.hint", hint if sight.mapped else "Nobody has a turn."),
        terrain.door_buttons(context, actor),
        context.game.orders(context, actor) if can_attack else _place(context, actor),
        terrain.object_buttons(context, actor),
        el(".wrap", _gathering(context, actor), None if can_attack else more, _alerts(context)),
    )


def _gathering(context: Context, actor: Seen) -> Child:
    if not (context.sight.referee and context.sight.mapped and companions(context, actor)):
        return None
    about = f"Walk the rest of the team up to {actor.name}"
    idle = not any(stragglers(context, actor))
    return button("Bring the others", do("gather", actor.name), title=about, disabled=idle)


def _explorers(context: Context) -> Child:
    """The referee picks whom the controls speak for. The unaware can be walked about too."""
    if not context.sight.referee:
        return None
    standing = [seen for seen in context.sight.roster if seen.standing]
    shown = [seen for seen in standing if not seen.fields["unaware"]][:_MOST_CHIPS]
    if context.actor in standing and context.actor not in shown:
        shown.append(context.actor)
    chips = [
        chip(seen.name, pick({EXPLORER: seen.name, "actor": ""}), seen is context.actor)
        for seen in shown
    ]
    others = [seen.name for seen in standing if seen not in shown]
    chooser = menu("Move another", others, "Another…", act=pick({EXPLORER: "{}", "actor": ""}))
    return group("Who", [*chips, chooser if others else None])


def _place(context: Context, actor: Seen) -> Child:
    if not context.place:
        return None
    walk = offer(context, "Move there", f"{actor.quoted} move to {context.place}")
    forget = button("✕", pick({"point": ""}), "quiet", aria_label="Forget this place")
    return group(f"At {context.place}", [walk, forget])


def _alerts(context: Context) -> Child:
    dozing = [s.name for s in context.sight.roster if s.standing and s.fields["unaware"]]
    if not (context.sight.referee and dozing):
        return None
    return menu("Alert", dozing, "Alert…", act=say(("value", '"{}" alert')))
