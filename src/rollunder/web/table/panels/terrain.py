"""The controls for doors, objects and shooting through things.

A fighter is offered only what it can see, so a player learns of nothing new here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from rollunder.commands.words import quoted
from rollunder.core import line_of_fire, objects
from rollunder.core.battlefield import Battlefield
from rollunder.core.terrain.features import DOOR, Feature
from rollunder.web.table.command_forms import QUOTED
from rollunder.web.table.context import Context, Field, Form
from rollunder.web.table.offers import offer
from rollunder.web.table.sight import Seen
from rollunder.web.ui.controls import menu
from rollunder.web.ui.markup import Child, chip, el, group, pick

_MOST_LOOKED_AT = 40
_MOST_OFFERED = 8


def _battlefield(context: Context) -> Battlefield:
    return context.sight.voice.state.battlefield


def _in_sight(context: Context, actor: Seen, wanted: Callable[[Feature], bool]) -> list[Feature]:
    """The nearest few."""
    battlefield, fighter = _battlefield(context), context.sight.in_full(actor)
    if battlefield.plain:
        return []
    standing = (f for f in battlefield.terrain.features if not battlefield.is_destroyed(f))
    near = sorted(filter(wanted, standing), key=lambda f: objects.range_to(battlefield, f, fighter))
    seen: Iterator[Feature] = (
        feature
        for feature in near[:_MOST_LOOKED_AT]
        if line_of_fire.object_objection(battlefield, fighter, feature, True) is None
    )
    return list(islice(seen, _MOST_OFFERED))


def doors_in_sight(context: Context, actor: Seen) -> list[Feature]:
    return _in_sight(context, actor, lambda feature: feature.kind == DOOR)


def door_buttons(context: Context, actor: Seen) -> Child:
    offers = (
        offer(context, f"{verb.capitalize()} {name}", f"{actor.quoted} {verb} {quoted(name)}")
        for name, is_open in context.sight.doors_in_reach(actor).items()
        for verb in ["close" if is_open else "open"]
    )
    return group("Doors", offers)


def door_forms(heading: str) -> list[Form]:
    """For a game's list of a fighter's actions."""

    def form(verb: str, is_open: bool) -> Form:
        def names(context: Context, fighter: Seen) -> list[str]:
            near = context.sight.doors_in_reach(fighter)
            return [name for name in near if near[name] == is_open]

        door = Field("Door", "choice", QUOTED, names)
        return Form(f"{verb.capitalize()} a door", verb, [door], heading, fits=names)

    return [form("open", False), form("close", True)]


def object_buttons(context: Context, actor: Seen) -> Child:
    """A list of what can be broken and, once one is picked, a button for each way to attack it."""
    breakable = {f.name: f for f in _in_sight(context, actor, lambda f: f.durability >= 0)}
    if not breakable:
        return None
    picked = breakable.get(context.get("object"))
    name, act = picked.name if picked else "", pick({"object": "{}"})
    chooser = menu("Attack an object", breakable, "Attack an object…", name, act=act)
    if picked is None:
        return el(".wrap", chooser)
    attacks = context.game.object_attacks(context, actor, picked)
    offers = (offer(context, label, context.sight.line(each)) for label, each in attacks.items())
    return el(".stack", el(".wrap", chooser, _soundness(context, picked)), el(".wrap", *offers))


def _soundness(context: Context, feature: Feature) -> Child:
    if not context.sight.referee:
        return None
    left = feature.durability - _battlefield(context).damage_to(feature)
    return el("span.muted", f"Armor {max(0, feature.armor)}, {left} of {feature.durability} left")


def _to_shoot_through(context: Context, actor: Seen, target: Seen | None) -> Feature | None:
    """What hides the target from the actor, if anything does."""
    if target is None:
        return None
    fighters = context.sight.voice.state.fighters
    line = line_of_fire.between(
        _battlefield(context), fighters[actor.index], fighters[target.index]
    )
    return line_of_fire.hiding(line)


def goes_through(context: Context, actor: Seen, target: Seen | None) -> bool:
    return bool(context.get("through") and _to_shoot_through(context, actor, target))


def through_switch(context: Context, actor: Seen, target: Seen | None) -> Child:
    thing = _to_shoot_through(context, actor, target)
    if thing is None or (thing.armor < 0 and not context.get("through")):
        return None
    label = f"Shoot through {objects.called(thing)}"
    return el(".wrap", chip(label, context.toggle("through"), bool(context.get("through"))))
