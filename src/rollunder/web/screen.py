"""A NiceGUI element that shows markup, and is sent only what changes."""

from __future__ import annotations

from nicegui import ui

from rollunder.web.markup import Node, differences


class Screen(ui.element, component="screen.js"):
    """NiceGUI redraws all of a page's elements at each update, so a fight is just this one.

    Its `act` event carries a control's act, its form's fields, and the moment and the number
    of the picture in which it was used.
    """

    def __init__(self, tree: Node, moment: str) -> None:
        super().__init__()
        self._shown, self._moment, self._pictures = tree, moment, 0
        self.props.update(first=tree, moment=moment)

    def show(self, tree: Node, moment: str) -> None:
        patches = differences(self._shown, tree)
        if patches or moment != self._moment:
            self._shown, self._moment = tree, moment
            self._pictures += 1
            self.run_method("patch", patches, moment, self._pictures)
