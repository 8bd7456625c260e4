"""The referee's forms for giving a side a goal, and for taking one away."""

from __future__ import annotations

from functools import partial

from rollunder.commands.words import quoted
from rollunder.core.goal import CAPTURE, DEFEAT, PROTECT, REACH
from rollunder.fight.verbs.goals import subjects
from rollunder.web.table.command_forms import QUOTED
from rollunder.web.table.context import Context, Field, Form
from rollunder.web.table.sight import Seen

_MOST_SIDES = 20  # in one list. The command takes any


def _is_open(context: Context, fighter: Seen) -> bool:
    return not context.sight.ended


def _zones(context: Context, fighter: Seen) -> list[str]:
    usable = context.sight.mapped and _is_open(context, fighter)
    return subjects(context.sight.voice.state, REACH) if usable else []


def _pairs(kind: str, context: Context, fighter: Seen) -> dict[str, str]:
    """Each side with each whom it could have as that goal, in one list, so that none is refused."""
    sight, state = context.sight, context.sight.voice.state
    return {
        f"{quoted(side)} {kind} {quoted(name)}": (
            f"{side} must {kind} {name if name in sight.fighters else f'every {name}'}"
        )
        for side in sight.sides[:_MOST_SIDES]
        for name in subjects(state, kind, state.sides.index(side))
    }


def _goals(context: Context, fighter: Seen) -> dict[str, str]:
    return {
        f"{quoted(goal['side'])} {goal['kind']}": f"{goal['side']}: {goal['text']}"
        for goal in context.sight.goals
        if _is_open(context, fighter)
    }


def _whom(kind: str) -> list[Field]:
    return [Field("Goal", "choice", "{}", partial(_pairs, kind))]


_SIDE = Field("Side", "choice", QUOTED, lambda context, fighter: context.sight.sides)
_goal = partial(Form, words="set goal", heading="Goals", for_fighter=False, fits=_is_open)

GOAL_FORMS = (
    _goal(
        "Reach a zone",
        fields=[_SIDE, Field("Zone", "choice", f"{REACH} {QUOTED}", _zones)],
        fits=_zones,
    ),
    _goal("Defeat someone", fields=_whom(DEFEAT)),
    _goal("Capture someone", fields=_whom(CAPTURE)),
    _goal("Protect someone", fields=_whom(PROTECT)),
    _goal("Survive", fields=[_SIDE, Field("To the end of round", "number", "survive {}")]),
    _goal("Clear a goal", fields=[Field("Goal", "choice", "{} none", _goals)], fits=_goals),
)
