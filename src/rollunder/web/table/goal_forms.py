"""The referee's forms for giving a side a goal, and for taking one away."""

from __future__ import annotations

from functools import partial

from rollunder.commands.words import quoted
from rollunder.core.goal import CAPTURE, DEFEAT, PROTECT, REACH
from rollunder.fight.verbs.goals import subjects
from rollunder.web.table.command_forms import QUOTED
from rollunder.web.table.context import Context, Field, Form
from rollunder.web.table.sight import Seen


def _is_open(context: Context, fighter: Seen) -> bool:
    return not context.sight.ended


def _zones(context: Context, fighter: Seen) -> list[str]:
    usable = context.sight.mapped and _is_open(context, fighter)
    return subjects(context.sight.voice.state, REACH) if usable else []


def _fighters(kind: str, context: Context, fighter: Seen) -> dict[str, str]:
    """Those who would suit the first side come first."""
    sight = context.sight
    names = subjects(sight.voice.state, kind)
    singles = [sight.fighters[name] for name in names if name in sight.fighters]
    singles.sort(key=lambda seen: sight.are_foes(fighter, seen) == (kind == PROTECT))
    groups = {name: f"Every {name}" for name in names if name not in sight.fighters}
    return {seen.name: f"{seen.name} ({seen.side})" for seen in singles} | groups


def _goals(context: Context, fighter: Seen) -> dict[str, str]:
    return {
        f"{quoted(goal['side'])} {goal['kind']}": f"{goal['side']}: {goal['text']}"
        for goal in context.sight.goals
        if _is_open(context, fighter)
    }


def _whom(kind: str) -> list[Field]:
    return [_SIDE, Field("Whom", "choice", f"{kind} {QUOTED}", partial(_fighters, kind))]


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
