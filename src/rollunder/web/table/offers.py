"""Buttons that ask the rules before they offer a command, and the user before a grave one."""

from __future__ import annotations

from typing import Any

from rollunder.web.table.context import CLOSE, Context, opening
from rollunder.web.table.objections import Objections
from rollunder.web.ui.markup import Act, Child, Node, button, el, say


def offer(context: Context, label: str, line: str, warning: str = "", **attributes: Any) -> Node:
    """It asks first if there is a warning, or a rule that the referee would have to overrule."""
    objections = context.objections(line)
    if not objections and not warning:
        return button(label, say(line), **attributes)
    asking = opening("confirm", label=label, value=line, key=warning)  # see `confirmation`
    shown = f"{label}…" if warning else label
    return barred(shown, asking, objections, **attributes)


def barred(label: str, act: Act, objections: Objections, **attributes: Any) -> Node:
    """If the rules object, it says why, and works only for someone who can overrule them."""
    if not objections:
        return button(label, act, **attributes)
    attributes |= {"title": objections.text, "disabled": not objections.waivable}
    return button(label, act, "barred", **attributes)


def confirmation(context: Context) -> Node:
    line, warning = context.get("value"), context.get("key")
    objections = context.objections(line)
    agree = button(context.get("label"), say(line), "danger", disabled=bool(objections))
    return el(
        ".stack",
        el("p", warning) if warning else None,
        objection(objections, say(line, "anyway")),
        el(".line.spread", button("No, go back", CLOSE), None if objections.waivable else agree),
    )


def objection(objections: Objections, waiving: Act) -> Child:
    """The rules' reasons, and for the referee the button that overrules them."""
    if not objections:
        return None
    waive = button("Allow anyway", waiving, aria_keyshortcuts="y") if objections.waivable else None
    return el(".notice.rule", el("p", objections.text), waive, role="status")
