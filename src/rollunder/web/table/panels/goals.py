"""The goals that the viewer may know of, and how they stand."""

from __future__ import annotations

from collections.abc import Callable

from rollunder.commands.words import quoted
from rollunder.web.table.context import Context
from rollunder.web.ui.markup import Child, button, do, el, named


def goals(context: Context, side_class: Callable[[str], str]) -> Child:
    rows = [
        el(
            f"p.goal.{goal['status']}.{side_class(goal['side'])}",
            el("span.grow", el("b", goal["side"]), f" must {goal['text']}"),
            el("span.progress", goal["progress"]),
        )
        for goal in context.sight.goals
    ]
    return named(".goals", "Goals", *rows) if rows else None


def fight_on(context: Context) -> Child:
    """For the referee, when goals have decided the fight."""
    settled = [goal for goal in context.sight.goals if goal["status"] != "open"]
    lines = (f"set goal {quoted(goal['side'])} {goal['kind']} none" for goal in settled)
    return button("Clear the goal and fight on", do("each", *lines)) if settled else None
