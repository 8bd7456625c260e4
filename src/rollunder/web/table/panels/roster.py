"""Everyone in the order of initiative, one row each."""

from __future__ import annotations

from functools import partial

from rollunder.core.game import Glance
from rollunder.encounters.enlisting import family_name
from rollunder.web.table.context import Context, Figure, aim_at, opening
from rollunder.web.table.panels.goals import goals
from rollunder.web.table.sight import Seen, Sight
from rollunder.web.ui.markup import Act, Child, Node, button, el

_SIDE_STYLES = 4
_ROOMY = 9  # so few fighters leave room for their tags to take several lines


def side_class(sight: Sight, side: str) -> str:
    """A side with nobody on the table has no colour."""
    return f"side-{sight.sides.index(side) % _SIDE_STYLES}" if side in sight.sides else ""


def roster(context: Context) -> Node:
    headings = ("Init", "Fighter, health and armor", *context.game.columns)
    return el(
        f"section.panel.roster{'.roomy' if len(context.sight.roster) <= _ROOMY else ''}",
        el(".fighter.headings", *(el("span.heading", text) for text in headings), aria_hidden=True),
        el("ol.scroll", *(row(context, seen) for seen in context.sight.roster)),
        goals(context, partial(side_class, context.sight)),
        aria_label="Fighters",
    )


def _number(context: Context, seen: Seen, figure: Figure, of: str = "") -> Node:
    """The referee clicks it to change it."""
    act, label = changing(seen, figure), f"{seen.name}: {figure.label}"
    return _clickable(context, str(figure.value), act, label, of)


def changing(seen: Seen, figure: Figure, back: str = "") -> Act:
    value = "" if figure.value is None else str(figure.value)
    return opening("figure", seen, key=figure.key, label=figure.label, value=value, back=back)


def _clickable(context: Context, text: str, act: Act, label: str, of: str = "") -> Node:
    """`of` goes before it, and is what gives way when there is no room."""
    words = el("span.cut", of) if of else None, text
    if not context.sight.referee:
        return el("span.number", *words, title=label)
    return el("button.number", *words, act=act, title=label, aria_label=f"{label} {text}")


def row(context: Context, seen: Seen) -> Node:
    sight = context.sight
    styles = [side_class(sight, seen.side), "down" if seen.gone else ""]
    initiative = seen.fields.get("initiative")
    figure = Figure("initiative", initiative, "initiative")
    more = button(
        "⋯", opening("sheet", seen), "quiet.more", aria_label=f"{seen.name}: sheet and actions"
    )
    return el(
        f"li.fighter.{'.'.join(styles)}",
        el("span") if initiative is None else _number(context, seen, figure),
        el(
            ".who",
            el(".line", _name(context, seen), *_marks(context, seen)),
            _figures(context, seen, seen.glance) if seen.glance else None,
            _tags(context, seen),
        ),
        *context.game.cells(context, seen),
        more if sight.referee else None,
        aria_current=seen is sight.turn,
        aria_label=seen.name,
        data_acting=seen is context.actor and sight.referee,
    )


def _name(context: Context, seen: Seen) -> Node:
    family = family_name(seen.name)
    words = el("span.cut", family), seen.name.removeprefix(family)  # Guard 2 never loses its 2
    if not context.acting:
        return el("span.name", *words, title=seen.side)
    return el(
        "button.name",
        *words,
        act=aim_at(seen),
        aria_pressed=seen is context.target,
        aria_label=f"Target {seen.name}",
        title=f"{seen.name}, of {seen.side}. Click to target.",
    )


def _marks(context: Context, seen: Seen) -> list[Child]:
    now = seen is context.sight.turn
    following = seen.name == context.sight.fields.get("next") and not now
    arrives = seen.fields.get("arrives")
    return [
        el("span.mark.now", "now") if now else el("span.mark", "next") if following else None,
        el("span.mark.target", "target") if seen is context.target else None,
        el("span.mark", "unaware") if seen.standing and seen.fields["unaware"] else None,
        el("span.mark", f"in round {arrives}") if arrives else None,
        None if arrives or seen.status == "up" else el("span.mark.status", seen.status),
    ]


def _tags(context: Context, seen: Seen) -> Node:
    words = [
        *(["hidden"] if seen.fields.get("hidden") else []),
        *(["out of sight"] if seen.standing and context.sight.is_out_of_partys_sight(seen) else []),
        *(seen.glance.tags if seen.glance else []),
        *(["tactics"] if seen.sheet.get("automatic") and seen.own else []),
    ]
    ammo = seen.glance.ammo if seen.glance else {}
    rounds = [_number(context, seen, ammo_figure(name, left), name) for name, left in ammo.items()]
    tags = (_clickable(context, word, opening("sheet", seen), f"{seen.name}:") for word in words)
    return el(
        ".line.tags",
        el("span.marked", *tags) if words else None,
        el("span.ammo", *rounds) if rounds else None,
        None if words or rounds else el("span", seen.side),
        title=", ".join([*words, *(f"{name} {left}" for name, left in ammo.items())]) or None,
    )


def ammo_figure(weapon: str, left: int) -> Figure:
    return Figure(f"{weapon} ammunition", left, f'ammo "{weapon}"')


def _figures(context: Context, seen: Seen, glance: Glance) -> Node:
    share = min(max(glance.health / max(glance.full_health, 1), 0), 1)
    level = "low" if share <= 0.25 else "hurt" if share <= 0.5 else "well"
    points = f"{glance.health}/{glance.full_health}"
    health = _clickable(context, points, opening("health", seen), f"{seen.name}: health")
    armor = _clickable(context, glance.armor, opening("sheet", seen), f"{seen.name}: armor")
    meter = el(".meter", el(f".{level}", style=f"width: {share:.0%}"), aria_hidden=True)
    return el(".vitals", el(".line", el("b", health), el("span.muted", armor)), meter)
