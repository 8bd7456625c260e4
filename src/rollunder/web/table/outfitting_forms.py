"""The forms that change a character between fights. A player has them if the referee allows it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from rollunder.commands.words import quoted
from rollunder.fight.verbs.outfitting import kinds_of, names_under
from rollunder.web.table.belongings_forms import HANDING_OVER
from rollunder.web.table.command_forms import QUOTED, entries, offered, skills
from rollunder.web.table.context import OUTFITTING, Context, Field, Form, opening
from rollunder.web.table.sight import Seen
from rollunder.web.ui.markup import Node, button

outfitting = partial(Form, heading=OUTFITTING)


def shelf(section: str) -> Callable[[Context, Seen], list[str]]:
    return lambda context, fighter: context.sight.shelf(section)


def _from_the_catalog(title: str, word: str, section: str) -> Form:
    field = Field(word.capitalize(), "choice", QUOTED, shelf(section))
    return outfitting(title, f"acquire {word}", [field], fits=shelf(section))


def _guns(context: Context, fighter: Seen) -> list[str]:
    thrown = entries("weapons", "grenade", "thrown")(context, fighter)
    listed = entries("weapons")(context, fighter)
    return [name for name in listed if name in fighter.fields["ammo"] and name not in thrown]


def _belongings(context: Context, fighter: Seen) -> dict[str, str]:
    kinds = kinds_of(context.sight.game)
    return {
        f"{word} {quoted(name)}": f"{name} ({word})"
        for word, key in kinds.items()
        for name in names_under(fighter.sheet, key)
    }


def _ammunition(context: Context, fighter: Seen) -> list[str]:
    return context.sight.shelf("ammunition")


OUTFITTING_FORMS = (
    outfitting(
        "Raise a skill",
        "raise",
        [Field("Skill", "choice", QUOTED, skills), Field("By", "number", "by {}", initial="1")],
        fits=skills,
    ),
    outfitting(
        "Learn a skill", "raise", [Field("Skill", "text", QUOTED), Field("At", "number", "to {}")]
    ),
    _from_the_catalog("Add a weapon", "weapon", "weapons"),
    _from_the_catalog("Add armor", "armor", "armor"),
    outfitting(
        "Add rounds",
        "acquire rounds",
        [
            Field("How many", "number", initial="10"),
            Field("Type (empty: regular)", "text", QUOTED, _ammunition, optional=True),
            Field("For", "choice", 'for "{}"', _guns),
        ],
        fits=_guns,
    ),
    outfitting(
        "Add other gear",
        "acquire gear",
        [Field("How many", "number", initial="1"), Field("What", "text", QUOTED)],
    ),
    outfitting(
        "Discard", "discard", [Field("What", "choice", options=_belongings)], fits=_belongings
    ),
)


def outfitting_buttons(
    context: Context, fighter: Seen, but: Collection[str] = (), look: str = ""
) -> list[Node]:
    """One for each form that this viewer may use just now, `but` for those titles."""
    if "acquire" not in context.sight.verbs:
        return []
    own = [form for form in context.game.forms if form.heading == OUTFITTING and form.fields]
    forms = [form for form in (*OUTFITTING_FORMS, *HANDING_OVER, *own) if form.title not in but]
    return [
        button(f"{form.title}…", opening("form", fighter, form=form.title), look)
        for form in offered(context, forms, fighter)
    ]
