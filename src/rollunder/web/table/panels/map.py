"""The table's map: what the viewer knows of the site, with tokens, marks and tools."""

from __future__ import annotations

from typing import NamedTuple

from rollunder.web.table.context import HABIT, PAGE, Context, aim_at, opening
from rollunder.web.table.panels.map_marks import marks
from rollunder.web.table.sight import Seen
from rollunder.web.ui.map import Token, map_view
from rollunder.web.ui.markup import Act, Child, Node, button, chip, el, pick, say

_SIZE = f"{HABIT}map size"
_TOOL = f"{PAGE}map tool"
_TOOLS = {
    "place": ("Place", "Drag any token anywhere, without the rules of movement"),
    "uncover": ("Uncover", "Drag a box to show it to the players"),
    "fog": ("Cover", "Drag a box to put it back under fog"),
}


class Laid(NamedTuple):
    href: str
    left: float
    bottom: float
    width: float
    height: float


def is_main(context: Context) -> bool:
    """Whether the map is the main thing on the screen. One with walls is, until told otherwise."""
    if not context.sight.mapped or not context.sight.fighters:
        return False
    return context.get(_SIZE) == "large"


def battle_map(context: Context, pictures: list[Laid], hidden: bool = False) -> Child:
    """One that is only `hidden` need not be sent again when it is next shown."""
    sight = context.sight
    if not sight.mapped or not sight.fighters:
        return None
    tool = _tool(context)
    view = map_view(
        {},
        [_token(context, seen) for seen in sight.fighters.values()],
        pictures,
        *marks(context),
        name=sight.title,
        act=pick({"point": "{}"}) if context.acting else None,
        stroke=say(tool, ("value", "{}")) if tool in ("uncover", "fog") else None,
        data_stroke="box",
    )
    return el("section.panel.map", view, _tools(context), aria_label="Map", hidden=hidden or None)


def _token(context: Context, seen: Seen) -> Token:
    sight = context.sight
    looks = {
        "down": seen.gone,
        "unseen": seen.fields.get("hidden") or seen.status == "waiting",
        "unaware": seen.fields.get("unaware"),
        "acting": seen is sight.turn,
        "target": seen is context.target,
    }
    return Token(
        seen.name,
        seen.fields["at"],
        sight.sides.index(seen.side),
        ".".join(look for look, holds in looks.items() if holds),
        f"{seen.name} ({'unaware' if looks['unaware'] and seen.standing else seen.status})",
        seen.portrait,
        act=aim_at(seen) if context.acting else None,
        drag=_dragging(context, seen),
    )


def _dragging(context: Context, seen: Seen) -> Act | None:
    if context.sight.pending:
        return None
    walks = context.game.moves_by_drag and _tool(context) != "place"
    if walks and seen.own and seen is context.sight.turn:
        x, y = seen.fields["at"]
        stuck = context.objections(f"{seen.quoted} move toward {x + 1:g},{y:g}")
        if not stuck or stuck.waivable:
            return say(seen.quoted, ("value", "move to {}"))
    return say(seen.quoted, ("value", "set at {}")) if context.sight.referee else None


def _tools_offered(context: Context) -> list[str]:
    if not context.sight.referee:
        return []
    return ["place"]


def _tool(context: Context) -> str:
    return context.one_of(_TOOL, ["", *_tools_offered(context)])


def _tools(context: Context) -> Node:
    in_hand, main = _tool(context), is_main(context)
    chips = (
        chip(words, pick({_TOOL: "" if tool == in_hand else tool}), tool == in_hand, title=about)
        for tool in _tools_offered(context)
        for words, about in [_TOOLS[tool]]
    )
    resize = pick({_SIZE: "small" if main else "large"})
    return el(
        ".line.tools",
        el(".line.grow", *chips),
        button("Picture…", opening("picture"), "quiet.small") if context.sight.referee else None,
        button("Smaller" if main else "Larger", resize, "quiet.small.resize"),
    )
