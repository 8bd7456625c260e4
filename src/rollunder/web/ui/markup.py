"""A screen as plain data. Text is only ever text, so no name can become markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeAlias

Node: TypeAlias = tuple[str, dict[str, Any], list[Any]]
"""Tag, attributes, children."""

Child: TypeAlias = Node | str | None
Act: TypeAlias = dict[str, Any]
"""What a control does. The browser sends it back as it was drawn."""

Piece: TypeAlias = str | tuple[str, str]
"""Words of a command, or a field's name and a pattern such as 'for {} rounds'."""

Patch: TypeAlias = tuple[list[int], str, Any]
"""A path of child positions, 'node' or 'attributes', and what replaces it."""

_UNQUOTABLE = re.compile('["“”„]')


@cache
def _parts(selector: str) -> tuple[str, str]:
    tag, *classes = selector.split(".")
    return tag or "div", " ".join(filter(None, classes))


def el(selector: str, *children: Child, **attributes: Any) -> Node:
    """`el("span.tag", "prone")`. None keeps a place, so its siblings are not resent."""
    tag, classes = _parts(selector)
    given = {
        name.replace("_", "-"): value for name, value in attributes.items() if value is not None
    }
    if tag == "button":
        given.setdefault("type", "button")  # or inside a form it would send that form
    if classes:
        given["class"] = classes
    return tag, given, list(children)


def button(label: Child, act: Act, style: str = "", **attributes: Any) -> Node:
    return el(f"button.button.{style}", label, act=act, **attributes)


def chip(label: str, act: Act, on: bool, note: str | None = None, **attributes: Any) -> Node:
    """A choice that is on or off, with a note such as its odds."""
    small = None if note is None else el("small", note)
    return el("button.chip", el("span", label), small, act=act, aria_pressed=on, **attributes)


def named(selector: str, name: str, *children: Child, **attributes: Any) -> Node:
    """Controls that belong together, under a name that only a screen reader gives."""
    return el(selector, *children, role="group", aria_label=name, **attributes)


def group(label: str, controls: Iterable[Child]) -> Node | None:
    """A labelled row, or nothing if it would be empty."""
    shown = list(controls)
    if not any(shown):
        return None
    return named(".group", label, el("span.label", label), el(".wrap", *shown))


def say(*pieces: Piece) -> Act:
    """Send a line of the command language."""
    return {"say": list(pieces)}


def staying(act: Act) -> Act:
    """For a switch, whose dialog stays open."""
    return act | {"stay": True}


def pick(values: Mapping[str, str]) -> Act:
    """Change what this page shows or has in mind. The fight is not touched."""
    return {"pick": dict(values)}


def do(name: str, *arguments: str) -> Act:
    """One of the page's errands."""
    return {"do": name, "with": list(arguments)}


def line_of(pieces: Iterable[Piece], fields: Mapping[str, str]) -> str:
    """A piece whose field is empty is left out. `{+}` gives a number its sign."""
    words = []
    for piece in pieces:
        if isinstance(piece, str):
            words.append(piece)
        elif value := fields.get(piece[0], "").strip():
            if '"{}"' in piece[1]:
                value = _UNQUOTABLE.sub("'", value)
            signed = value if value[0] in "+-" else f"+{value}"
            words.append(signed if piece[1] == "{+}" else piece[1].replace("{}", value))
    return " ".join(filter(None, words))


def differences(old: Child, new: Child, path: tuple[int, ...] = ()) -> list[Patch]:
    if old == new:
        return []
    if not (isinstance(old, tuple) and isinstance(new, tuple)):
        return [(list(path), "node", new)]
    if old[0] != new[0] or len(old[2]) != len(new[2]):
        return [(list(path), "node", new)]
    patches: list[Patch] = [] if old[1] == new[1] else [(list(path), "attributes", new[1])]
    for position, (before, after) in enumerate(zip(old[2], new[2], strict=True)):
        if before != after:
            patches += differences(before, after, (*path, position))
    return patches
