"""Selecting several fighters, and giving them one test, hit, hazard or effect."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from rollunder.web.table import command_forms
from rollunder.web.table.context import HABIT, Context, Field, Form
from rollunder.web.table.sight import Seen
from rollunder.web.ui.markup import Child, Node, chip, el, group, pick

_VERBS = ("test", "save", "damage", "stress", "suffer", "effect", "heal", "fall")
_GIVEN = f"{HABIT}given to several"
_AWAY = ("dead", "fled", "waiting")


def _key(seen: Seen) -> str:
    return f"{HABIT}selected/{seen.name}/among several"


def several(context: Context, forms: Iterable[Form]) -> Node:
    """The selection is kept, as the same fighters often meet one thing after another."""
    present = [seen for seen in context.sight.fighters.values() if seen.status not in _AWAY]
    selected = [seen for seen in present if context.get(_key(seen))]
    sides = [
        _side(context, side, [seen for seen in present if seen.side == side])
        for side in context.sight.sides
    ]
    if not selected:
        return el(".stack", *sides, el("p.hint", "Select some fighters, or a whole side."))
    given = {form.title: form for form in _for_several(context, forms, selected)}
    title = context.one_of(_GIVEN, list(given))
    choices = (chip(one, pick({_GIVEN: one}), one == title) for one in given)
    # Drawn for the same fighter whoever is selected, so that what was typed stays.
    form = command_forms.draw(context, given[title], present[0])
    return el(".stack", *sides, el("hr"), group("Give them", choices), form)


def _side(context: Context, side: str, members: list[Seen]) -> Child:
    if not members:
        return None
    states = [bool(context.get(_key(seen))) for seen in members]
    flip = pick({_key(seen): "" if all(states) else "on" for seen in members})
    whole = chip(f"All {side}", flip, all(states))
    each = (
        chip(seen.name, context.toggle(_key(seen)), on)
        for seen, on in zip(members, states, strict=True)
    )
    return group(side, [whole, *each])


def _for_several(context: Context, forms: Iterable[Form], selected: list[Seen]) -> list[Form]:
    """A fighter's own forms, made to speak for all of those."""
    fitting = [
        _as_a_test(form) if form.verb == "test" else form
        for form in forms
        if form.verb in _VERBS and form.fields
        if any(form.fits(context, seen) for seen in selected)
    ]
    names = " and ".join(seen.quoted for seen in selected)
    return [
        replace(form, actors=names, fields=[_pooled(context, f, selected) for f in form.fields])
        for form in sorted(fitting, key=lambda form: _VERBS.index(form.verb))
    ]


def _as_a_test(stunt: Form) -> Form:
    """It has no opponent, and takes no action even if only one is selected."""
    fields = list(takewhile(lambda field: field is not command_forms.OPPOSED, stunt.fields))
    return replace(stunt, title="Test", fields=fields, ending="free")


def _pooled(context: Context, field: Field, selected: list[Seen]) -> Field:
    """With every option that any of them has.

    Those that most of them have come first, since a form is tried with its first until it is typed.
    """
    given = field.options
    if not callable(given):
        return field
    options = Counter(option for seen in selected for option in given(context, seen))
    return replace(field, options=[option for option, _ in options.most_common()])
