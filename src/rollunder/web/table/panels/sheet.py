"""A fighter's sheet, and the referee's ways of changing it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from rollunder.web.table.character_sheet import character_sheet
from rollunder.web.table.context import Context
from rollunder.web.table.outfitting_forms import outfitting_buttons
from rollunder.web.table.panels.roster import changing
from rollunder.web.table.sight import Seen
from rollunder.web.ui import controls
from rollunder.web.ui.markup import Child, Node, button, chip, do, el, group, say, staying
from rollunder.web.ui.portrait import portrait_chooser


def figures(context: Context, seen: Seen) -> Node:
    """For a fighter that the viewer plays. The referee can click a figure to change it."""
    sight = context.sight
    change = partial(changing, seen, back="sheet") if sight.referee else None
    fighter, state = sight.in_full(seen), sight.voice.state
    return character_sheet(sight.game, state, fighter, with_notes=sight.referee, changing=change)


def players_own(context: Context, seen: Seen) -> Node:
    """With the buttons that change it, while the referee allows that."""
    return el(".stack", el(".wrap", *outfitting_buttons(context, seen)), figures(context, seen))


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
            switch("May ask for advice", "advice", bool(sheet.get("advice")))
            if sheet.get("player")
            else None,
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
