"""The one character sheet: in the builder, at the table, on the party screen, a phone and paper."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rollunder.core import belongings
from rollunder.core.fighter import STATUS_NAMES
from rollunder.core.game import AnyGame
from rollunder.core.state import State
from rollunder.web.table.belongings_forms import carried_figures
from rollunder.web.table.context import Figure, Rows, screens_of
from rollunder.web.table.sight import Seen
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Act, Child, Node, el, group

_SHOWN_WHOLE = ("Scores", "Saves")  # rows of the workings that add nothing to their figures
_FEW_LETTERS = 60  # a longer row takes the sheet's whole width


def character_sheet(
    game: AnyGame,
    state: State[Any],
    fighter: Any,
    *,
    with_notes: bool,
    changing: Callable[[Figure], Act] | None = None,
) -> Node:
    """For a viewer who may know every figure. With `changing`, each figure is a button."""
    screens, glance, spec = screens_of(game.name), game.glance(state, fighter), fighter.card.spec
    fields = (
        game.describe(state, fighter)
        | belongings.describe_belongings(spec)
        | {"damage": fighter.damage}
    )
    seen = Seen(fighter.index, fighter.name, fields, glance, spec, own=True)
    carried = carried_figures(seen)
    sections = screens.figures(seen) | carried
    sections["Skills"] = [Figure(name, n, f"skill {name}") for name, n in fields["skills"].items()]
    shown = {(one.label.lower(), str(one.value)) for part in sections.values() for one in part}
    workings = [
        row for row in game.workings(state, fighter) if (row[0].lower(), row[1]) not in shown
    ]
    workings = [row for row in workings if row[0] not in (*carried, *_SHOWN_WHOLE)]
    status = [STATUS_NAMES[fighter.status]] if not fighter.standing() else []
    heading = el(
        "header.wrap",
        el("b.sheet-name", fighter.name),
        el("span.grow", screens.identity(fighter)),
        el("span", f"Health {glance.health} of {glance.full_health}"),
        el("button.button.quiet.link", "Print", data_print=""),
    )
    notes = spec.get("notes") if with_notes else None
    return el(
        ".stack.sheet.character-sheet",
        heading,
        el(".wrap", *ui.badges([*status, *glance.tags])),
        _rows("Under way", screens.under_way(fighter)),
        *(group(name, (_figure(one, changing) for one in part)) for name, part in sections.items()),
        _rows("In detail", workings),
        el("p.muted", notes) if notes else None,
    )


def _figure(figure: Figure, changing: Callable[[Figure], Act] | None) -> Node:
    value = "—" if figure.value is None else str(figure.value)
    parts = el("span.muted", figure.label), el("b", value)
    return (
        el("button.figure", *parts, act=changing(figure)) if changing else el("span.figure", *parts)
    )


def _rows(title: str, rows: Rows) -> Child:
    lines = (
        el(f"p.{'long' if len(words) > _FEW_LETTERS else ''}", el("b", label), " ", words)
        for label, words in rows
    )
    return el(".sheet-rows", el("h3.heading", title), *lines) if rows else None
