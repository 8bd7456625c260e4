"""The party screen's panel for sharing out what the fallen carry."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from rollunder.commands.words import quoted
from rollunder.core.handing_over import Thing, can_be_looted
from rollunder.core.notation import read_whole
from rollunder.encounters.party import members
from rollunder.fight.fight import Fight
from rollunder.web.prepare.page import on
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el

Send = Callable[[str], object]
"""Sends one line of the command language."""

_MOST_SHOWN = 60  # things. The rest show as those are taken


def loot_panel(fight: Fight, send: Send) -> Child:
    """None while the fight goes on, or if there is nothing to take or nobody to take it."""
    state = fight.state
    takers = [one.name for one in members(state) if one.standing()]
    fallen = [(one, fight.game.things(one)) for one in state.present() if can_be_looted(one)]
    found = [(owner, thing) for owner, things in fallen for thing in things]
    if not (found and takers) or (state.under_way() and not state.decided()):
        return None
    rows = [_row(owner, thing, takers, send) for owner, thing in found[:_MOST_SHOWN]]
    hidden = len(found) - len(rows)
    return ui.panel(
        "Loot",
        el("h2.heading", "Loot"),
        ui.note("A weapon comes with its rounds, and armor is put on. The rest is left behind."),
        *rows,
        ui.note(f"{hidden} more will show as these are taken." if hidden else ""),
    )


def _row(owner: Any, thing: Thing, takers: list[str], send: Send) -> Node:
    def take(fields: Mapping[str, str]) -> None:
        count = read_whole(fields.get("count") or "1")
        what = f"{count} {quoted(thing.name)} from {quoted(owner.name)}"
        send(f"{quoted(fields.get('taker', ''))} loot {what}")

    label, most = f"{thing.name}, from {owner.name}", thing.count
    count = ui.number(f"Of {most}", str(most), name="count", min=1, max=most, look="prep-count")
    return el(
        "form.wrap.prep-row-of-boxes",
        el("p.grow", el("b", thing.name), el("span.muted", f" from {owner.name}")),
        count if most > 1 else None,
        ui.choice("For", {name: name for name in takers}, takers[0], name="taker"),
        el("button.button", "Take", type="submit"),
        act=on(take),
        aria_label=label,
        key=f"{label}/{thing.kind}/{thing.place}/{most}",
    )
