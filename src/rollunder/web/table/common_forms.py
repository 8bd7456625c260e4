"""A form for each verb that means the same in every game."""

from __future__ import annotations

from functools import partial

from rollunder.web.table.belongings_forms import SET_COUNTS
from rollunder.web.table.command_forms import POINT, QUOTED, on_a_map, someone, tick
from rollunder.web.table.context import Context, Field, Form
from rollunder.web.table.goal_forms import GOAL_FORMS
from rollunder.web.table.harm_forms import HARM_FORMS
from rollunder.web.table.sight import Seen
from rollunder.web.table.terrain_forms import TERRAIN_FORMS

_referee = partial(Form, heading="Referee")
_leaving = partial(Form, heading="Leaving the fight")
_fight = partial(Form, heading="The fight", for_fighter=False)
_EVERYONE = "The program chooses and rolls for everyone, the players’ characters too,"


def _sides(context: Context, fighter: Seen) -> list[str]:
    return sorted(context.sight.sides, key=lambda side: side == context.sight.sides[0])


def _models(context: Context, fighter: Seen) -> list[str]:
    present = sorted(context.sight.fighters.values(), key=lambda seen: seen.fields["player"])
    return [*(seen.name for seen in present), *context.sight.shelf("stock")]


COMMON_FORMS = (
    _leaving("Flee", "flee", warning="{name} leaves the fight, and takes no more turns."),
    _leaving("Surrender", "surrender", warning="{name} gives up, and takes no more turns."),
    *HARM_FORMS,
    _referee("Hide", "hide", fits=lambda context, fighter: not fighter.fields["hidden"]),
    _referee(
        "Reveal",
        "reveal",
        fits=lambda context, fighter: fighter.fields["hidden"],
        warning="The players will see {name} at once. Undo cannot make them forget.",
    ),
    _referee("Alert", "alert", fits=lambda context, fighter: fighter.fields["unaware"]),
    _referee(
        "Make unaware",
        "set unaware on",
        fits=lambda context, fighter: fighter.standing and not fighter.fields["unaware"],
    ),
    _referee("Swap places in the order", "swap", [someone("With", "with")]),
    _referee("Change side", "set side", [Field("Side", "text", QUOTED, _sides)]),
    *SET_COUNTS,
    _referee("Note", "note", [Field("Note", "text", QUOTED)]),
    _referee("Remove", "remove", warning="{name} is taken off the table altogether."),
    _fight(
        "Reinforcements",
        "add",
        [
            Field("How many", "number", initial="1"),
            Field("Like", "choice", QUOTED, _models),
            Field("Side", "choice", 'to "{}"', _sides),
            Field("Or a new side", "text", 'to "{}"', optional=True),
            Field("Name (if another)", "text", 'named "{}"', optional=True),
            Field("Place", POINT, "at {}", optional=True, shown=on_a_map),
            tick("Hidden from the players", "hidden"),
            tick("Unaware", "unaware"),
        ],
    ),
    _fight("Write in the log", "note", [Field("Note", "text", QUOTED)]),
    _fight(
        "Allies",
        "set allies",
        [
            Field("Side", "choice", QUOTED, _sides),
            Field("Allied with", "choice", 'and "{}"', _sides, optional=True),
            Field("And with", "choice", 'and "{}"', _sides, optional=True),
        ],
    ),
    _fight("Earshot", "set earshot", [Field("Metres within which a shot alerts", "number")]),
    *GOAL_FORMS,
    *TERRAIN_FORMS,
    _fight("Distance between sides", "set distance", [Field("Metres", "number")]),
    _fight(
        "Tactics play this round", "auto round", warning=f"{_EVERYONE} until this round is over."
    ),
    _fight("Tactics play it out", "auto fight", warning=f"{_EVERYONE} to the end of the fight."),
    _fight(
        "Let time pass",
        "rest",
        [
            Field("How long", "number", initial="1"),
            Field("Unit", "choice", options=("days", "hours", "minutes", "weeks")),
        ],
    ),
    _fight("End the fight", "end", warning="The fight stops here, and nobody takes another turn."),
)
