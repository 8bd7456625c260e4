"""Forms that make a command out of labelled fields, for those who do not know the language."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rollunder.language.words import quoted
from rollunder.web.desk import Desk, opening
from rollunder.web.markup import Child, Node, Piece, button, el, say
from rollunder.web.sight import Seen

Options = Sequence[str] | Callable[[Desk, Seen], Iterable[str]]
QUOTED = '"{}"'
POINT = "point"


@dataclass(frozen=True)
class Field:
    """`kind` is 'choice', 'text', 'number', 'tick' or 'point'. Text may have options as hints."""

    label: str
    kind: str
    pattern: str = "{}"
    options: Options = ()
    optional: bool = False
    initial: str = ""
    shown: Callable[[Desk], bool] = lambda desk: True


@dataclass(frozen=True)
class Form:
    """`words` begin with the verb. A form with no fields is just a button."""

    title: str
    words: str
    fields: Sequence[Field] = ()
    heading: str = "Actions"
    for_fighter: bool = True
    fits: Callable[[Desk, Seen], object] = lambda desk, fighter: True

    @property
    def verb(self) -> str:
        """Empty if its fields supply the verbs."""
        return self.words.partition(" ")[0]


def by_referee(desk: Desk) -> bool:
    return desk.sight.referee


def on_a_map(desk: Desk) -> bool:
    return desk.sight.mapped


def others(desk: Desk, fighter: Seen) -> list[str]:
    """The present target first, then enemies."""
    target = desk.target
    rest = [seen for seen in desk.sight.fighters.values() if seen is not fighter]
    rest.sort(key=lambda seen: (seen is not target, not seen.standing, seen.side == fighter.side))
    return [seen.name for seen in rest]


def destinations(desk: Desk, fighter: Seen) -> list[str]:
    """The place last clicked on the map, and the other fighters."""
    return [*filter(None, [desk.place]), *map(quoted, others(desk, fighter))]


def friends(desk: Desk, fighter: Seen) -> list[str]:
    """Its own side first, itself included."""
    everyone = desk.sight.fighters.values()
    ranked = sorted(everyone, key=lambda seen: (seen.side != fighter.side, seen is fighter))
    return [seen.name for seen in ranked]


def skills(desk: Desk, fighter: Seen) -> list[str]:
    return list(fighter.fields.get("skills", ()))


def entries(key: str, *kinds: str) -> Callable[[Desk, Seen], list[str]]:
    """The names in a list on the sheet, such as its weapons of some kinds."""
    return lambda desk, fighter: [
        entry["name"]
        for entry in fighter.sheet.get(key, ())
        if not kinds or entry.get("kind") in kinds
    ]


def someone(label: str, word: str = "", options: Options = others, optional: bool = False) -> Field:
    return Field(label, "choice", f"{word} {QUOTED}".strip(), options, optional)


def tick(label: str, words: str, shown: Callable[[Desk], bool] = lambda desk: True) -> Field:
    return Field(label, "tick", words, optional=True, shown=shown)


MODIFIER = Field("Modifier", "number", "{+}", optional=True, shown=by_referee)


def stunt(label: str, tests: Options) -> Form:
    fields = [
        Field(label, "text", QUOTED, tests),
        MODIFIER,
        someone("Opposed by", "against", optional=True),
        Field("With its skill", "text", QUOTED, optional=True),
        tick("At once, taking no action", "free"),
    ]
    return Form("Stunt", "test", fields)


def offered(desk: Desk, forms: Iterable[Form], fighter: Seen | None) -> list[Form]:
    """Those that this viewer may use, for a fighter or for the fight."""
    return [
        form
        for form in forms
        if (not form.verb or form.verb in desk.sight.verbs)
        and form.for_fighter == (fighter is not None)
        if fighter is None or form.fits(desk, fighter)
    ]


def launcher(desk: Desk, form: Form, fighter: Seen | None, shortcut: str | None = None) -> Node:
    if form.fields:
        label, act = f"{form.title}…", opening("form", fighter, form=form.title)
    else:
        label, act = form.title, say(*_opening_words(form, fighter))
    return button(label, act, title=_summary(desk, form), aria_keyshortcuts=shortcut)


def _summary(desk: Desk, form: Form) -> str | None:
    """The verb's first sentence. What follows it is about typing the command."""
    if form.verb in ("", "set"):
        return None
    return desk.sight.verbs[form.verb].summary.split(". ")[0].removesuffix(".") + "."


def _opening_words(form: Form, fighter: Seen | None) -> list[Piece]:
    return [fighter.quoted, form.words] if fighter and form.for_fighter else [form.words]


def draw(desk: Desk, form: Form, fighter: Seen) -> Node:
    fields = [field for field in form.fields if field.shown(desk)]
    pieces = [(str(number), field.pattern) for number, field in enumerate(fields)]
    return el(
        "form.fields",
        el("p.muted", _summary(desk, form)),
        *(_field(desk, field, fighter, number) for number, field in enumerate(fields)),
        submit(form.title),
        act=say(*_opening_words(form, fighter), *pieces),
        key=f"{form.title}/{fighter.name}",
    )


def submit(label: str) -> Node:
    return el("button.button.primary", label, type="submit")


def labelled(label: str, *controls: Child) -> Node:
    return el("label.field", el("span", label), *controls)


def text_box(name: str, initial: object = "", **attributes: object) -> Node:
    return el("input", name=name, initial=str(initial), autocomplete="off", **attributes)


def choices(options: Iterable[str], blank: str | None = None) -> list[Child]:
    first = [] if blank is None else [el("option", blank, value="")]
    return [*first, *(el("option", option.replace('"', ""), value=option) for option in options)]


def _field(desk: Desk, field: Field, fighter: Seen, number: int) -> Node:
    name, required, first = str(number), not field.optional, not number or None
    options = list(field.options(desk, fighter) if callable(field.options) else field.options)
    if field.kind == "tick":
        return el("label.tick", el("input", type="checkbox", name=name), field.label)
    if field.kind == "choice":
        listed = choices(options, "—" if field.optional else None)
        select = el(
            "select", *listed, name=name, required=required, focus=first, aria_label=field.label
        )
        return labelled(field.label, select)
    box = text_box(
        name,
        desk.place if field.kind == POINT else field.initial,
        type="number" if field.kind == "number" else "text",
        placeholder="x,y: or click the map first" if field.kind == POINT else None,
        required=required,
        focus=first,
        list=f"hints-{name}" if options else None,
        aria_label=field.label,
    )
    hints = el("datalist", *choices(options), id=f"hints-{name}") if options else None
    return labelled(field.label, box, hints)
