"""A search box over the catalog, or the library, that gives back what is picked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import ui

from rollunder.web.prepare import widgets as w
from rollunder.web.prepare.finder import Offer, from_catalog

__all__ = ["from_catalog", "pick"]
_MOST_SHOWN = 40


def pick(title: str, find: Callable[[str], Iterable[Offer]]) -> None:
    """Enter takes the first."""

    def take(offer: Offer | None) -> object:
        if offer is None or not dialog.value:
            return None
        dialog.close()
        return offer.take()

    def discard(offer: Offer) -> object:
        dialog.close()
        return offer.discard and offer.discard()

    def draw() -> None:
        offers = list(find(box.value))
        with results.clear():
            for offer in offers[:_MOST_SHOWN]:
                with w.line().classes("no-wrap"):
                    with w.labelled(
                        w.button("", partial(take, offer), look="prep-offer"), offer.name
                    ):
                        with w.line():
                            ui.label(offer.name).classes("prep-name")
                            w.tags(offer.tags)
                        w.note(offer.figures)
                    if offer.discard:
                        w.icon_button("delete", f"Delete {offer.name}", partial(discard, offer))
            if len(offers) > _MOST_SHOWN:
                w.note(f"{len(offers) - _MOST_SHOWN} more. Type to narrow them down.")
            if not offers:
                w.note("Nothing has that name.")

    with w.popup(title, "prep-tall") as dialog:
        box = ui.input("Search", on_change=draw).props(f"{w.BOX} autofocus autocomplete=off")
        first = w.guarded(lambda: take(next(iter(find(box.value)), None)))
        box.classes("prep-search").on("keydown.enter", first, args=[])
        results = w.popup_body()
    draw()
