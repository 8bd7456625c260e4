"""A fighter's sheet, and the referee's ways of changing it."""

from __future__ import annotations

from collections.abc import Iterable

from rollunder.web.table.belongings_forms import carried_figures
from rollunder.web.table.context import Context, Figure
from rollunder.web.table.panels.roster import changing
from rollunder.web.table.sight import Seen
from rollunder.web.ui import controls
from rollunder.web.ui.markup import Child, Node, button, chip, do, el, group, say, staying
from rollunder.web.ui.portrait import portrait_chooser


def figures(context: Context, seen: Seen) -> Node:
    sections = context.game.figures(seen) | carried_figures(seen) if seen.glance else {}
    skills = [Figure(name, n, f"skill {name}") for name, n in seen.fields.get("skills", {}).items()]
    groups = [
        group(heading, (_figure(context, seen, figure) for figure in listed))
        for heading, listed in (sections | {"Skills": skills}).items()
    ]
    notes = seen.sheet.get("notes") if context.sight.referee else None
    return el(".stack.sheet", *groups, el("p.muted", notes) if notes else None)


def _figure(context: Context, seen: Seen, figure: Figure) -> Node:
    value = "—" if figure.value is None else str(figure.value)
    parts = el("span.muted", figure.label), el("b", value)
    if not context.sight.referee:
        return el("span.figure", *parts)
    return el("button.figure", *parts, act=changing(seen, figure, back="sheet"))


def switches(seen: Seen) -> Child:
    def switch(label: str, key: str, on: bool, words: tuple[str, str] = ("true", "false")) -> Node:
        return chip(label, staying(say(seen.quoted, "set", key, words[on])), on)

    sheet = seen.sheet
    return group(
        "Play",
        [
            switch("Real dice", "dice", sheet.get("dice") == "real", ("real", "auto")),
            switch("Played by tactics", "automatic", bool(sheet.get("automatic"))),
            switch("Figures open to players", "open_sheet", bool(sheet.get("open_sheet"))),
            switch("A player’s character", "player", bool(sheet.get("player"))),
        ],
    )


def portrait(seen: Seen) -> Child:
    choose, remove = do("portrait", seen.name), say(seen.quoted, "set portrait default")
    return group("Token", [portrait_chooser(seen.portrait, staying(choose), staying(remove))])


def any_figure(seen: Seen, names: Iterable[str]) -> Node:
    """`names` are suggested as the referee types, so that none need be known beforehand."""
    return el(
        "form.wrap.any-figure",
        controls.text("Any other figure", name="key", hints=sorted(names), required=True),
        controls.text("New value", name="value", required=True),
        el("button.button", "Set", type="submit"),
        act=staying(say(seen.quoted, "set", ("key", "{}"), ("value", '"{}"'))),
    )


def one_figure(context: Context, seen: Seen) -> Node:
    return el(
        "form.fields",
        controls.text("New value", context.get("value"), name="value", focus=True, required=True),
        controls.submit("Set"),
        act=say(seen.quoted, "set", context.get("key"), ("value", "{}")),
        key=context.get("key"),
    )


def health(seen: Seen) -> Node:
    points = ("value", "{}")
    return el(
        "form.fields",
        el("p.muted", f"{seen.name} has taken {seen.fields['damage']} damage."),
        controls.number("Points", name="value", min=0, focus=True, required=True),
        el(
            ".wrap",
            controls.submit("Damage"),
            button("Heal", say(seen.quoted, "heal", points)),
            button("Set the damage to this", say(seen.quoted, "set damage", points)),
        ),
        act=say(seen.quoted, "damage", points),
    )
