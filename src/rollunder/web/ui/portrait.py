"""The control that chooses a fighter's portrait, in the builder and at the table."""

from __future__ import annotations

from rollunder.formats.portrait import SUFFIXES
from rollunder.web.ui.controls import file_button, link_button
from rollunder.web.ui.markup import Act, Node, el


def portrait_chooser(portrait: str, choose: Act, remove: Act) -> Node:
    """`choose` is sent with the file."""
    return el(
        ".line",
        el("img.portrait", src=portrait, alt="Its portrait") if portrait else None,
        file_button("Choose a portrait", SUFFIXES, choose),
        link_button("Remove the portrait", remove) if portrait else None,
    )
