"""The latest lines of the log."""

from __future__ import annotations

from rollunder.web.desk import Desk
from rollunder.web.markup import Child, Node, el


def log(desk: Desk, most: int) -> Node:
    sight = desk.sight
    entries = [*sight.log(most), *(sight.pending["log"] if sight.pending else ())][-most:]
    lines: list[Child] = []
    present = 0
    for entry in entries:
        if entry["round"] != present:
            present = entry["round"]
            lines.append(el("h3.heading", f"Round {present}"))
        if entry["kind"] != "round":
            lines.append(el("p.roll" if entry["kind"] == "roll" else "p", entry["text"]))
    return el(
        "section.panel.log",
        el("div", *(lines or [el("p.muted", "Nothing has happened yet.")])),
        role="log",
        aria_label="Log",
        aria_live="off",
        tabindex=0,
    )
