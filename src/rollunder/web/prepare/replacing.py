"""Asks before a catalog entry takes the place of figures that the user typed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from rollunder.core.names import listed
from rollunder.formats.catalog_index import find
from rollunder.web.prepare.forms import DraftForm, Slot
from rollunder.web.prepare.shapes import as_text


def asking_first(
    form: DraftForm,
    section: str,
    present: Slot,
    figures: Iterable[Slot],
    take: Callable[[str], object],
) -> Callable[[str], None]:
    """Guards `take`. A figure is the user's own unless the entry named in `present` gives it."""

    def guarded(name: str) -> None:
        names = (as_text(present.typed), name)
        entries = [find(form.draft.catalog, section, each) or {} for each in names]
        lost = [
            form.label(figure.key)
            for figure in figures
            if as_text(figure.typed).strip()
            not in ("", *(as_text(one.get(figure.key, figure.shape.default)) for one in entries))
        ]
        if lost:
            change = partial(form.change, f"taking {name}", take, name)
            question = f"That replaces what you typed for {listed(lost)}."
            form.page.ask(f"Change to {name}?", question, {"Change it": change})
        else:
            take(name)

    return guarded
