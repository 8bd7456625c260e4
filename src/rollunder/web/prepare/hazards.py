"""The builder's tab for an encounter's traps, toxins, horrors and bad air."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from rollunder.core import limits
from rollunder.core.errors import Illegal
from rollunder.core.game import Spec
from rollunder.core.names import fold, matching
from rollunder.formats.hazard_schema import in_catalog
from rollunder.web.prepare.finder import find, from_catalog
from rollunder.web.prepare.forms import DraftForm, Slot
from rollunder.web.prepare.page import on
from rollunder.web.prepare.shapes import ASIDE, without_blanks
from rollunder.web.ui import controls as ui
from rollunder.web.ui.markup import Child, Node, el, named

_FIRST = ("damage", "against", "ap", "rounds", "test", "onset")
_OUTCOMES = {"failure": "If the test is failed", "success": "If the test is passed"}
_SECTIONS = {
    "Time": ("every", "times", "until_failure", "harder", "duration", "while_exposed"),
    "Who is safe": ("affects", "stopped_by", "eased_by"),
    "Further stages": ("then",),
}
_ABOUT = (
    "Traps, toxins, horrors and bad air. Lay one at the table, give it to a zone under Map,"
    " or make it a weapon's Payload."
)


def hazards(form: DraftForm) -> Iterator[Node]:
    slot, catalog = Slot.top(form.draft)["hazards"], form.draft.catalog
    offers = partial(from_catalog, catalog, "hazards", partial(_copy, form))
    finder = ui.link_button("Find a hazard", on(find, form.page, "Find a hazard", offers))
    adder = ui.text("Add a hazard", act=on(partial(_add, form, {})), placeholder="Its name")
    yield ui.panel(
        "Hazards",
        ui.note(_ABOUT),
        form.own_error(slot),
        *(_card(form, slot[name]) for name in slot.typed or ()),
        el(".boxes", adder, key=f"adder {len(slot.typed or ())}"),
        el(".wrap", finder) if catalog["hazards"] else None,
    )


def _add(form: DraftForm, figures: Spec, typed: str) -> None:
    name, known = typed.strip(), form.draft.data.get("hazards", {})
    if not fold(name):
        return
    if matching(name, [*known, ASIDE]):
        raise Illegal(f"The name '{name}' is taken.")
    if len(known) >= limits.HAZARDS:
        raise Illegal(f"An encounter is limited to {limits.HAZARDS} hazards.")
    with form.draft.edit(f"adding {name}"):
        form.draft.holder(("hazards",))[name] = dict(figures)


def _copy(form: DraftForm, name: str) -> None:
    """Under the same name, so that it stands in for the catalog's in this encounter."""
    found = in_catalog(form.draft.game.hazard_schema, form.draft.catalog, name) or {}
    _add(form, {key: value for key, value in found.items() if key != "name"}, name)


def _card(form: DraftForm, hazard: Slot) -> Node:
    name = hazard.key
    placed = {*_FIRST, *_OUTCOMES}.union(*_SECTIONS.values())
    sections = {"What else each strike does": [k for k in hazard.shape.parts if k not in placed]}
    folds = [
        form.fold(title, [hazard[key]], partial(_outcome, form, hazard[key]))
        for key, title in _OUTCOMES.items()
    ]
    folds += [
        form.fold(title, [hazard[key] for key in keys], partial(_boxes, form, hazard, keys))
        for title, keys in {**sections, **_SECTIONS}.items()
    ]
    blank = "" if without_blanks(hazard.typed) else "It is left out until it has a figure."
    figures = el(
        ".stack.grow",
        el("h3.subtitle", name),
        ui.note(blank),
        form.own_error(hazard),
        *form.fields(hazard, _FIRST),
        el("", *folds),
    )
    remove = ui.icon_button("✕", f"Remove {name}", on(form.put, hazard, None))
    return named(".card", name, figures, remove, key=name)


def _outcome(form: DraftForm, outcome: Slot) -> Iterator[Child]:
    yield form.own_error(outcome)
    yield named(".stack", _OUTCOMES[outcome.key], *_boxes(form, outcome, [*outcome.shape.parts]))


def _boxes(form: DraftForm, group: Slot, keys: Sequence[str]) -> Iterator[Node]:
    """A game without stress has no box for it."""
    has_stress = form.draft.game.hazard_schema.has_stress
    return form.fields(group, [key for key in keys if has_stress or key != "stress"])
