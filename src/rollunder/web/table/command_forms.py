"""Forms that make a command out of labelled fields, for those who do not know the language."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from rollunder.commands.words import quoted
from rollunder.web.table.context import (
    OUTFITTING,
    OWN_ACTIONS,
    Context,
    Field,
    Form,
    Options,
    opening,
)
from rollunder.web.table.objections import Objections
from rollunder.web.table.offers import barred, objection, offer
from rollunder.web.table.sight import Seen
from rollunder.web.ui import controls
from rollunder.web.ui.markup import Node, Piece, el, line_of, pick, say

QUOTED = '"{}"'
POINT, DICE = "point", "dice"
_HOW_TO_POINT = "Click the map first, or type two numbers, like 3,4"

Values = dict[str, str]
"""What the fields of a form hold, by their positions."""


def by_referee(context: Context) -> bool:
    return context.sight.referee


def on_a_map(context: Context) -> bool:
    return context.sight.mapped


def others(context: Context, fighter: Seen) -> list[str]:
    """The present target first, then enemies."""
    target = context.target
    rest = [seen for seen in context.sight.fighters.values() if seen is not fighter]
    rest.sort(key=lambda seen: not context.sight.are_foes(fighter, seen))
    rest.sort(key=lambda seen: (seen is not target, not seen.standing))
    return [seen.name for seen in rest]


def destinations(context: Context, fighter: Seen) -> list[str]:
    """The place last clicked on the map, and the other fighters."""
    return [*filter(None, [context.place]), *map(quoted, others(context, fighter))]


def friends(context: Context, fighter: Seen) -> list[str]:
    """Its own team first, itself included."""
    everyone = context.sight.fighters.values()
    are_foes = context.sight.are_foes
    ranked = sorted(everyone, key=lambda seen: (are_foes(fighter, seen), seen is fighter))
    return [seen.name for seen in ranked]


def skills(context: Context, fighter: Seen) -> list[str]:
    return list(fighter.fields.get("skills", ()))


def entries(key: str, *kinds: str) -> Callable[[Context, Seen], list[str]]:
    """The names in a list on the sheet, such as its weapons of some kinds."""
    return lambda context, fighter: [
        entry["name"]
        for entry in fighter.sheet.get(key, ())
        if not kinds or entry.get("kind") in kinds
    ]


def someone(label: str, word: str = "", options: Options = others, optional: bool = False) -> Field:
    return Field(label, "choice", f"{word} {QUOTED}".strip(), options, optional)


def tick(label: str, words: str, shown: Callable[[Context], bool] = lambda context: True) -> Field:
    return Field(label, "tick", words, optional=True, shown=shown)


MODIFIER = Field("Modifier", "number", "{+}", optional=True, shown=by_referee)
OPPOSED = someone("Opposed by", "against", optional=True)


def stunt(label: str, tests: Options, *more: Field, details: Iterable[Field] = ()) -> Form:
    fields = [
        Field(label, "text", QUOTED, tests),
        *details,
        MODIFIER,
        OPPOSED,
        Field("The opponent’s skill", "text", QUOTED, optional=True),
        tick("At once, taking no action", "free"),
        *more,
    ]
    return Form("Stunt", "test", fields)


def offered(context: Context, forms: Iterable[Form], fighter: Seen | None) -> list[Form]:
    """Those that this viewer may use, for a fighter or for the fight.

    One who has fallen is left only with what the referee can still do to them, and a new body.
    """
    return [
        form
        for form in forms
        if (not form.verb or form.verb in context.sight.verbs)
        and form.for_fighter == (fighter is not None)
        if (subject := fighter or anyone(context)) is None or form.fits(context, subject)
        if not (fighter and fighter.gone) or _is_for_the_fallen(context, form, fighter)
    ]


def _is_for_the_fallen(context: Context, form: Form, fighter: Seen) -> bool:
    done_to_them = form.heading == OUTFITTING or (
        context.sight.referee and form.heading != OWN_ACTIONS
    )
    return done_to_them and not _best_filling(context, form, fighter)[1]


def launcher(
    context: Context,
    form: Form,
    fighter: Seen | None,
    shortcut: str | None = None,
    tries: int | None = None,
) -> Node:
    """It is barred if the rules refuse every way to fill in the form, or the first few `tries`."""
    attributes = {"title": _summary(context, form), "aria_keyshortcuts": shortcut}
    if not form.fields:
        warning = form.warning.replace("{name}", fighter.name if fighter else "")
        line = line_of(_pieces(context, form, fighter), {})
        return offer(context, form.title, line, warning, **attributes)
    _, objections = _best_filling(context, form, fighter or anyone(context), tries)
    act = opening("form", fighter, form=form.title)
    return barred(f"{form.title}…", act, objections, **attributes)


def anyone(context: Context) -> Seen | None:
    """A form for the fight as a whole lists its options as if for this fighter."""
    return next(iter(context.sight.fighters.values()), None)


def _summary(context: Context, form: Form) -> str | None:
    """The verb's first sentence. What follows it is about typing the command."""
    if form.verb in ("", "set") or form.warning or form.ending:
        return None
    return context.sight.verbs[form.verb].summary.split(". ")[0].removesuffix(".") + "."


def _shown(context: Context, form: Form, fighter: Seen | None) -> dict[str, Field]:
    shown = (field for field in form.fields if field.shown(context))
    fields = (field for field in shown if fighter is None or field.fits(context, fighter))
    return {str(position): field for position, field in enumerate(fields)}


def _options(context: Context, field: Field, fighter: Seen | None) -> dict[str, str]:
    """What the field may put in the command, with the words to show for each."""
    given = field.options
    options = (given(context, fighter) if fighter else ()) if callable(given) else given
    if isinstance(options, Mapping):
        return dict(options)
    return {option: option.replace('"', "") for option in options}


def _pieces(context: Context, form: Form, fighter: Seen | None) -> list[Piece]:
    named = [form.actors or fighter.quoted] if fighter and form.for_fighter else []
    fields = ((name, field.pattern) for name, field in _shown(context, form, fighter).items())
    return [*named, form.words, *fields, form.ending]


def _fillings(context: Context, form: Form, fighter: Seen | None) -> Iterator[Values]:
    """With only what is required, and then with each tick or other required choice in turn."""
    fields = _shown(context, form, fighter)
    required = {name: field for name, field in fields.items() if not field.optional}
    options = {name: list(_options(context, field, fighter)) for name, field in required.items()}
    plain = {
        name: field.initial
        or next(iter(options[name]), "1" if field.kind in ("number", DICE) else "")
        for name, field in required.items()
    }
    yield plain
    for name, field in fields.items():
        if field.kind == "tick":
            yield plain | {name: "on"}
        elif field.kind == "choice" and name in required:
            yield from (plain | {name: option} for option in options[name][1:])


def _objections(context: Context, form: Form, fighter: Seen | None, values: Values) -> Objections:
    """Text that has yet to be typed may make the command unreadable, which is no objection."""
    found = context.objections(line_of(_pieces(context, form, fighter), values))
    typed = any(field.kind in ("text", POINT, DICE) for field in form.fields)
    return Objections() if found.unreadable and typed else found


def _best_filling(
    context: Context, form: Form, fighter: Seen | None, tries: int | None = None
) -> tuple[Values, Objections]:
    """The first that the rules allow, or else the first that this viewer could overrule."""
    refused = []
    for values in islice(_fillings(context, form, fighter), tries):
        if not (objections := _objections(context, form, fighter, values)):
            return values, objections
        refused.append((values, objections))
    return max(refused, key=lambda pair: pair[1].waivable)


def draw(context: Context, form: Form, fighter: Seen) -> Node:
    """Each field but text reports its changes, so that the rules object before it is sent."""
    fields, (best, _) = _shown(context, form, fighter), _best_filling(context, form, fighter)
    keys = {name: f"field/{fighter.name}/{form.title}/{name}" for name in fields}
    values = {}
    for name, field in fields.items():
        unpicked = "" if field.kind == "tick" else best.get(name, "")  # nothing is ticked unasked
        values[name] = _picked(context, field, fighter, context.picks.get(keys[name], unpicked))
    pieces = _pieces(context, form, fighter)
    objections = _objections(context, form, fighter, values)
    return el(
        "form.fields",
        el("p.muted", _summary(context, form)),
        *(_field(context, fields[n], fighter, n, keys[n], values[n]) for n in fields),
        objection(objections, say(*pieces, "anyway")),
        controls.submit(form.title, disabled=bool(objections)),
        act=say(*pieces),
        key=f"{form.title}/{fighter.name}",
    )


def _picked(context: Context, field: Field, fighter: Seen, value: str) -> str:
    """A long option comes back from the browser cut short, and one may have gone since."""
    if field.kind != "choice" or (field.optional and not value):
        return value
    options = list(_options(context, field, fighter))
    fitting = [option for option in options if value and option.startswith(value)]
    return min(fitting or options[:1], key=len, default="")


def _field(context: Context, field: Field, fighter: Seen, name: str, key: str, value: str) -> Node:
    options, report = _options(context, field, fighter), pick({key: "{}"})
    if field.kind == "tick":
        return controls.tick(field.label, bool(value), name=name, act=report)
    common: dict[str, Any] = {"name": name, "required": not field.optional, "focus": name == "0"}
    if field.kind == "choice":
        listed = {"": "—"} | options if field.optional else options
        return controls.choice(field.label, listed, value, act=report, **common)
    if field.kind == POINT:
        return controls.text(field.label, context.place, placeholder=_HOW_TO_POINT, **common)
    typed = context.picks.get(key, field.initial)
    if field.kind == DICE:
        return controls.dice(field.label, typed, report, **common)
    if field.kind == "number":
        return controls.number(field.label, typed, act=report, **common)
    return controls.text(field.label, typed, hints=list(options), **common)
