"""An action that waits: one form for its real dice, or the buttons of a choice."""

from __future__ import annotations

from typing import Any

from rollunder.core.voice import explained
from rollunder.web.desk import Desk
from rollunder.web.forms import submit, text_box
from rollunder.web.markup import Child, Node, button, do, el, say


def pending(desk: Desk, waiting: dict[str, Any]) -> Node:
    cancel = button("Cancel the action", say("cancel"), "quiet") if desk.sight.referee else None
    if not waiting["yours"]:
        return el(".stack", el("h2.turn", "Waiting"), el("p", waiting["text"]))
    if "options" in waiting:
        return _choice(desk, waiting, cancel)
    return _rolls(desk, waiting, cancel)


def _choice(desk: Desk, waiting: dict[str, Any], cancel: Child) -> Node:
    name = waiting["name"]
    options = [
        button(
            desk.game.answers.get(option, option),
            do("choose", name, option),
            "large",
            aria_keyshortcuts=str(number),
        )
        for number, option in enumerate(waiting["options"], 1)
    ]
    return el(
        ".stack",
        el("h2.turn", f"{waiting['who']}: {desk.game.questions.get(name, name)}"),
        *(el("p", entry["text"]) for entry in waiting["log"][-3:]),
        *(
            el("p", el("b", desk.game.answers.get(option, option)), f": {stake}")
            for option, stake in desk.sight.stakes.items()
        ),
        el(".wrap", *options, role="group", aria_label="Choices"),
        cancel,
    )


def _rolls(desk: Desk, waiting: dict[str, Any], cancel: Child) -> Node:
    spare = list(desk.put_off)
    rows = []
    for position, (need, shown) in enumerate(desk.sight.rolls):
        earlier = next((entry for entry in spare if entry.is_for(need)), None)
        if earlier:
            spare.remove(earlier)
        rows.append(_row(position, shown, earlier.typed if earlier else "", waiting["who"]))
    if "target" in waiting:
        head = el(
            ".target-number",
            el("b", f"Roll {waiting['target']} or under"),
            el("span.muted", explained(waiting["modifiers"])),
        )
    else:
        head = el(".target-number", el("b", f"Roll {waiting['dice']}"))
    return el(
        "form.stack",
        el("h2.turn", f"{waiting['who']}: {waiting['name']}"),
        head,
        el(".rolls", *rows),
        el("p.muted", "Leave out any roll that does not come up.") if len(rows) > 1 else None,
        el(".wrap", submit("Use these dice"), button("Roll the rest", do("rolls", "rest")), cancel),
        act=do("rolls"),
        aria_label="Real dice",
        key=f"{len(waiting['log'])}/{waiting['text']}",
    )


def _row(position: int, roll: dict[str, Any], typed: str, first: str) -> Node:
    label, plus = f"{roll['who']}: {roll['name']}", roll["plus"]
    dice = text_box(
        str(position),
        typed,
        inputmode="numeric",
        aria_label=label,
        placeholder=roll["dice"],
        focus=not position or None,
        data_plus=plus or None,
    )
    total = text_box(
        "", inputmode="numeric", aria_label=f"{label}, total", data_plus=-plus, tabindex=-1
    )
    parts = [el("span", f"{'+' if plus > 0 else '−'} {abs(plus)} = total"), total] if plus else []
    return el(
        ".roll-row",
        el("span", roll["name"] if roll["who"] == first else label),
        el(".sum", el("span.muted", "dice"), dice, *parts),
    )
