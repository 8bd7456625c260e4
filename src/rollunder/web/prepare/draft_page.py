"""What the builder's panels and dialogs share."""

from __future__ import annotations

from collections.abc import Iterator

from rollunder.core.errors import Refusal
from rollunder.web.prepare.draft import Draft, Outdated, Step
from rollunder.web.prepare.forms import DraftForm
from rollunder.web.prepare.page import Page, on
from rollunder.web.server.host import Host
from rollunder.web.ui.markup import Node, button
from rollunder.web.ui.screen import Browser, Use


class DraftPage(Page):
    """A page that edits a draft. Its `form` knows what is at fault, and where the cursor goes."""

    def __init__(self, host: Host, browser: Browser, draft: Draft) -> None:
        super().__init__(host, browser)
        self.draft, self.form = draft, DraftForm(self, draft)

    def use(self, use: Use) -> None:
        self.form.focus = None
        super().use(use)

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Outdated):
            self.browser.go(f"/prepare/{self.draft.key}?outdated=1")
        super().refuse(refusal)

    def undo_and_redo(self, done: list[Step], undone: list[Step]) -> Iterator[Node]:
        for word, steps, call in ("Undo", done, self.draft.undo), ("Redo", undone, self.draft.redo):
            title = f"{word} {steps[-1].change}" if steps else None
            yield button(word, on(call), disabled=not steps, title=title, data_repeats="")
