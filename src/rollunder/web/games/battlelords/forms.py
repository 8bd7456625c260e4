"""A form for each Battlelords verb that the attack controls do not cover."""

from __future__ import annotations

from functools import partial

from rollunder.commands.words import quoted
from rollunder.core.doors import is_open
from rollunder.core.fighter import NOBODY
from rollunder.games.battlelords.rules import legal
from rollunder.games.battlelords.rules.acts import PASSING, Act
from rollunder.games.battlelords.rules.checks import check_names
from rollunder.games.battlelords.rules.doors import door_act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.movement import Move
from rollunder.games.battlelords.rules.shooting import SINGLE, Shoot
from rollunder.games.battlelords.schema import GUNS
from rollunder.games.battlelords.verbs.writing import act_written
from rollunder.web.games.battlelords.attack_choices import state_of, to_the_point
from rollunder.web.table import command_forms
from rollunder.web.table.belongings_forms import HANDING_OVER, reload_options
from rollunder.web.table.command_forms import QUOTED, destinations, entries, others, someone
from rollunder.web.table.context import OWN_ACTIONS, Context, Field, Form
from rollunder.web.table.panels.terrain import door_forms, doors_in_sight
from rollunder.web.table.sight import Seen

_COVERS = ("25", "50", "75", "90", "none")
_MOST_NAMED = 10
_PLAIN_WORDS = {
    "pass": "Do nothing",
    "move": "Move toward {whom}",
    "target": "Change target to {whom}",
    "draw": "Draw {gear}",
    "open": "Open {gear}",
    "close": "Close {gear}",
    "shoot": "Fire {shot} at {whom} with {gear}",
    "throw": "Throw {gear} at {whom}",
}
_UNTRAINED = command_forms.tick("Untrained, if it is not on the sheet", "untrained")
_matrices = entries("matrices")
_guns = entries("weapons", *GUNS)
_drawable = entries("weapons", *GUNS, "hand")
_referee = partial(Form, heading="Rulings")
_downtime = partial(Form, heading="Between fights")


def _half_actions(context: Context, fighter: Seen) -> dict[str, str]:
    """The command and plain words of each, for the place clicked and the likeliest targets."""
    sight, record = context.sight, context.sight.in_full(fighter)
    named = [sight.fighters[name].index for name in others(context, fighter)[:_MOST_NAMED]]
    acts = [PASSING]
    for door in doors_in_sight(context, fighter):
        acts.append(door_act(door, not is_open(state_of(sight).battlefield, door)))
    if context.point:
        unaimed = legal.half_actions(record, NOBODY)
        acts += [to_the_point(context, act) for act in unaimed if isinstance(act, Move | Throw)]
    acts += [act for index in named for act in legal.half_actions(record, index)]
    return {
        act_written(state_of(sight), record, act): _in_plain_words(context, record, act)
        for act in acts
    }


def _in_plain_words(context: Context, fighter: Fighter, act: Act) -> str:
    name = context.sight.voice.names(act.targets())
    whom = f"the place clicked ({context.place})" if act.details().point else name
    shot = "a burst" if isinstance(act, Shoot) and act.mode != SINGLE else "one shot"
    return _PLAIN_WORDS[act.verb].format(whom=whom, gear=act.gear(fighter.sheet), shot=shot)


def _patients(context: Context, fighter: Seen) -> list[str]:
    """Its own side first, and there the dying and then the worst hurt, as far as is known."""

    def need(name: str) -> tuple[bool, bool, bool, float]:
        seen = context.sight.fighters[name]
        health = seen.glance.health / seen.glance.full_health if seen.glance else 1
        dying = seen.fields.get("dies_in")
        return context.sight.are_foes(fighter, seen), seen.status == "dead", not dying, health

    return sorted(command_forms.friends(context, fighter), key=need)


def _loads(context: Context, fighter: Seen) -> dict[str, str]:
    return reload_options(context, fighter, _guns(context, fighter))


def _recharges(context: Context, fighter: Seen) -> bool:
    return bool(_matrices(context, fighter) or fighter.sheet.get("shield"))


def _criticals(context: Context, fighter: Seen) -> list[str]:
    return [*(quoted(row["name"]) for row in context.sight.setup["tables"]["criticals"]), "none"]


def _checks(context: Context, fighter: Seen) -> list[str]:
    return check_names(context.sight.in_full(fighter))


def _saves(context: Context, fighter: Seen) -> list[str]:
    return list(fighter.fields.get("saves", ()))


def _moving(title: str, verb: str) -> Form:
    fields = [
        Field("Toward", "choice", "to {}", destinations, shown=command_forms.on_a_map),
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
    *door_forms(OWN_ACTIONS),
    Form("Change target", "target", [someone("To")]),
    Form("Draw", "draw", [Field("Weapon", "choice", QUOTED, _drawable)], fits=_drawable),
    Form("Reload", "reload", [Field("Gun", "choice", "{}", _loads)], fits=_guns),
    *HANDING_OVER,
    Form("Clear a jam", "clear", [Field("Gun", "choice", QUOTED, _guns)], fits=_guns),
    Form(
        "Generate a matrix",
        "generate",
        [
            Field("Matrix", "choice", QUOTED, _matrices),
            someone("At (empty: self)", "at", optional=True),
        ],
        fits=_matrices,
    ),
    Form("Abandon the matrix", "abandon", fits=_matrices),
    command_forms.stunt("Skill, save or score", _checks, details=[_UNTRAINED]),
    Form(
        "Saving throw",
        "save",
        [Field("Against", "choice", QUOTED, _saves), command_forms.MODIFIER],
        fits=_saves,
    ),
    Form("Take cover", "cover", [Field("Percent", "choice", options=_COVERS)]),
    Form("Give aid", "aid", [someone("To", options=_patients)]),
    Form("Give a BRI", "bri", [someone("To", options=_patients)]),
    Form("Pass", "pass"),
    _referee("Initiative modifier", "initiative", [Field("For one round", "number", "{+}")]),
    _referee("Injury", "set injury", [Field("Injury", "choice", options=_criticals)]),
    _downtime("Revive", "revive", fits=lambda context, fighter: fighter.status == "dead"),
    _downtime("Repair armor", "repair"),
    _downtime("Restock", "restock"),
    _downtime("Recharge power points and shield", "recharge", fits=_recharges),
)
