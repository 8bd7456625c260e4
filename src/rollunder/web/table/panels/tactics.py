"""The referee's menus for how tactics play a fighter, and its whole side."""

from __future__ import annotations

from collections.abc import Mapping

from rollunder.commands.words import quoted
from rollunder.core.fighter import USUAL_PLAYOUTS
from rollunder.core.game import Spec
from rollunder.formats.yaml_file import inline_yaml
from rollunder.web.table import tactics_words as words
from rollunder.web.table.context import Context
from rollunder.web.table.sight import Seen
from rollunder.web.ui import controls
from rollunder.web.ui.markup import Child, Node, button, do, el, group, say, staying

_IN_MENUS = ("style", "playouts", "role", "post")


def tactics_menus(context: Context, seen: Seen) -> Child:
    own = _tactics(seen)

    def menu(key: str, options: Mapping[str, str], value: str) -> Node:
        act = staying(say(seen.quoted, f"set tactics {key}", ("value", "{}")))
        return controls.choice(key.title(), options, value, act=act)

    boxes = [menu("style", words.STYLES, own.get("style", "sensible"))]
    if own.get("style") == "cunning":
        boxes.append(menu("playouts", words.PLAYOUTS, str(own.get("playouts", USUAL_PLAYOUTS))))
    boxes.append(menu("role", words.ROLES, words.role_in(own)))
    if words.role_in(own) == "guard" and context.sight.mapped:
        boxes.append(menu("post", *_posts(context, seen)))
    menus = el(".boxes.tactics", *boxes)
    notes = controls.note(words.unused_in(own)), _for_its_side(context, seen)
    return group("Tactics", [el(".stack.grow", menus, *notes)])


def _tactics(seen: Seen) -> Spec:
    return seen.sheet.get("tactics") or {}


def _posts(context: Context, seen: Seen) -> tuple[dict[str, str], str]:
    """The options, and the one that holds."""
    post = _tactics(seen).get("post")
    zones = context.sight.voice.state.battlefield.terrain.zones
    options = {"default": words.OWN_PLACE, **{quoted(zone.name): zone.name for zone in zones}}
    if context.place:
        options[context.place] = "The place last clicked on the map"
    options["{:g},{:g}".format(*seen.fields["at"])] = "Where it stands now"
    if not isinstance(post, list):
        return options, quoted(post) if post else "default"
    point = "{:g},{:g}".format(*post)
    return {point: f"The point {point}"} | options, point


def _for_its_side(context: Context, seen: Seen) -> Child:
    """Each keeps its own fixed order, target and morale."""
    chosen = {key: value for key, value in _tactics(seen).items() if key in _IN_MENUS}
    lines = []
    for other in context.sight.fighters.values():
        kept = {key: value for key, value in _tactics(other).items() if key not in _IN_MENUS}
        if other.side == seen.side and kept | chosen != _tactics(other):
            stated = inline_yaml(kept | chosen) if kept or chosen else "default"
            lines.append(f"{other.quoted} set tactics {stated}")
    act = staying(do("each", *lines))
    return button(f"The same for all of {seen.side}", act, "quiet.link") if lines else None
