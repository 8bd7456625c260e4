"""A form for each Battlelords verb that the attack controls do not cover."""

from __future__ import annotations

from functools import partial

from rollunder.commands.words import quoted
from rollunder.games.battlelords.rules.checks import check_names
from rollunder.web.table.command_forms import (
    QUOTED,
    Field,
    Form,
    destinations,
    entries,
    friends,
    on_a_map,
    others,
    someone,
    stunt,
)
from rollunder.web.table.context import Context
from rollunder.web.table.sight import Seen

_COVERS = ("25", "50", "75", "90", "none")
_MOST_NAMED = 10
_guns = entries("weapons", "gun", "laser")
_drawable = entries("weapons", "gun", "laser", "hand")
_referee = partial(Form, heading="Rulings")
_downtime = partial(Form, heading="Between fights")


def _half_actions(context: Context, fighter: Seen) -> list[str]:
    named = list(map(quoted, others(context, fighter)[:_MOST_NAMED]))
    places = [*filter(None, [context.place]), *named]
    weapons = context.sight.in_full(fighter).sheet.weapons
    shots = [
        f"shoot {whom} with {quoted(gun.name)} {mode}"
        for whom in named
        for gun in weapons
        if gun.is_gun()
        for mode in ("single", "burst")[: gun.rof]
    ]
    grenades = entries("weapons", "grenade")(context, fighter)
    return [
        "pass",
        *(f"move to {place}" for place in places),
        *(f"draw {quoted(name)}" for name in _drawable(context, fighter)),
        *(f"target {whom}" for whom in named),
        *shots,
        *(f"throw {quoted(name)} at {place}" for name in grenades for place in places),
    ]


def _criticals(context: Context, fighter: Seen) -> list[str]:
    return [*(quoted(row["name"]) for row in context.sight.setup["tables"]["criticals"]), "none"]


def _checks(context: Context, fighter: Seen) -> list[str]:
    return check_names(context.sight.in_full(fighter))


def _moving(title: str, verb: str) -> Form:
    fields = [
        Field("Toward", "choice", "to {}", destinations, shown=on_a_map),
        Field("Metres", "number", optional=True, shown=lambda context: not context.sight.mapped),
        Field("Ending in cover, percent", "choice", "cover {}", _COVERS, optional=True),
    ]
    return Form(title, verb, fields)


FORMS = (
    Form(
        "Two half actions",
        "",
        [
            Field("Segment 1", "choice", "{}", _half_actions),
            Field("Segment 2", "choice", "then {}", _half_actions),
        ],
    ),
    _moving("Move", "move"),
    _moving("Run", "run"),
    Form("Change target", "target", [someone("To")]),
    Form("Draw", "draw", [Field("Weapon", "choice", QUOTED, _drawable)], fits=_drawable),
    Form("Reload", "reload", [Field("Gun", "choice", QUOTED, _guns)], fits=_guns),
    Form("Clear a jam", "clear", [Field("Gun", "choice", QUOTED, _guns)], fits=_guns),
    Form(
        "Generate a matrix",
        "generate",
        [
            Field("Matrix", "choice", QUOTED, entries("matrices")),
            someone("At (empty: self)", "at", optional=True),
        ],
        fits=entries("matrices"),
    ),
    Form("Abandon the matrix", "abandon", fits=entries("matrices")),
    stunt("Skill, save or score", _checks),
    Form("Take cover", "cover", [Field("Percent", "choice", options=_COVERS)]),
    Form("Give aid", "aid", [someone("To", options=friends)]),
    Form("Give a BRI", "bri", [someone("To", options=friends)]),
    Form("Pass", "pass"),
    _referee("Initiative modifier", "initiative", [Field("For one round", "number", "{+}")]),
    _referee("Injury", "set injury", [Field("Injury", "choice", options=_criticals)]),
    _downtime("Revive", "revive", fits=lambda context, fighter: fighter.status == "dead"),
    _downtime("Repair armor", "repair"),
    _downtime("Restock", "restock"),
    _downtime("Recharge power points", "recharge", fits=entries("matrices")),
)
