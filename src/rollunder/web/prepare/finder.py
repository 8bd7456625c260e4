"""A search box over the catalog, or the library, in a dialog."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from rollunder.core.game import Catalog
from rollunder.formats.catalog import search
from rollunder.web.prepare.page import Page, on
from rollunder.web.prepare.stand_ins import is_stand_in
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, button, el

_MOST_SHOWN = 40


@dataclass(frozen=True)
class Offer:
    name: str
    figures: str
    take: Callable[[], object]
    tags: tuple[str, ...] = ()
    discard: Callable[[], object] | None = None


def from_catalog(
    catalog: Catalog, section: str, take: Callable[[str], object], text: str
) -> list[Offer]:
    offers = []
    for found in search({section: catalog[section]}, text):
        figures = f"{found.about.removeprefix('Stand-in.')} {found.figures}".strip()
        tags = ("Stand-in",) if is_stand_in(found.entry) else ()
        offers.append(Offer(found.name, figures, partial(take, found.name), tags))
    return offers


def find(page: Page, title: str, offers_for: Callable[[str], list[Offer]]) -> None:
    """Opens the dialog. Pressing Enter takes the first offer."""
    words = ""

    def narrow(text: str) -> None:
        nonlocal words
        words = text

    def take_first(fields: Mapping[str, str]) -> None:
        for offer in offers_for(fields.get("search", ""))[:1]:
            page.close(offer.take)

    def row(offer: Offer) -> Node:
        heading = el("span.wrap", el("b", offer.name), *ui.badges(offer.tags))
        about = el("span.stack", heading, el("span.note", offer.figures))
        discard: Child = None
        if offer.discard:
            discard = ui.icon_button("✕", f"Delete {offer.name}", on(offer.discard))
        take = button(about, on(page.close, offer.take), "row", aria_label=offer.name)
        return el(".line", take, discard, key=f"{offer.name} {offer.tags}")

    def draw() -> Node:
        offers = offers_for(words)
        box = ui.text("Search", words, name="search", act=on(narrow), live=True, focus=True)
        more = len(offers) - _MOST_SHOWN
        return ui.dialog(
            title,
            on(page.close),
            el("form.search", box, act=on(take_first), key="search"),
            el("", *map(row, offers[:_MOST_SHOWN])),
            ui.note(f"{more} more. Type to narrow them down." if more > 0 else ""),
            ui.note("" if offers else "Nothing has that name."),
            look="tall",
        )

    page.open(draw)
