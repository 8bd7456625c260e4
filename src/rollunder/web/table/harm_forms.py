"""The forms for what the referee inflicts: damage, effects and hazards."""

from __future__ import annotations

from functools import partial

from rollunder.core.hazard_rules import KINDS_OF_TEST
from rollunder.core.names import matching
from rollunder.web.table.command_forms import DICE, QUOTED, skills, tick
from rollunder.web.table.context import Context, Field, Form
from rollunder.web.table.sight import Seen

_referee = partial(Form, heading="Referee")
_LENGTHS = ("1 round", "3 rounds", "10 minutes", "1 hour")


def _armors(context: Context, fighter: Seen) -> list[str]:
    """The kinds that its game tells apart."""
    kinds = [kind for kind in ("kinetic", "energy") if kind in fighter.fields.get("armor", ())]
    return kinds or ["armor"]


def _topics(context: Context, fighter: Seen) -> list[str]:
    return [*KINDS_OF_TEST, *skills(context, fighter)]


def _hazards(context: Context, fighter: Seen) -> list[str]:
    """The encounter's own, and then the catalog's."""
    own = list(context.sight.setup.get("hazards", ()))
    return own + [name for name in context.sight.shelf("hazards") if not matching(name, own)]


def _effects(context: Context, fighter: Seen) -> list[str]:
    return [effect["name"] for effect in fighter.fields.get("effects", ())]


def _under_way(context: Context, fighter: Seen) -> list[str]:
    return [hazard["name"] for hazard in fighter.fields.get("hazards", ())]


HARM_FORMS = (
    _referee(
        "Damage",
        "damage",
        [
            Field("Points or dice", DICE),
            Field("Against (empty: past armor)", "choice", "against {}", _armors, optional=True),
            Field("Armor penetration", "number", "ap {}", optional=True),
        ],
    ),
    _referee("Heal", "heal", [Field("Points", "number")]),
    _referee(
        "Effect",
        "effect",
        [
            Field("Name", "text", QUOTED),
            Field("Modifier", "number", "{+}", optional=True),
            Field("Only on (empty: every test)", "text", 'on "{}"', _topics, optional=True),
            Field("For how long (empty: until lifted)", "text", "for {}", _LENGTHS, optional=True),
        ],
    ),
    _referee(
        "Lift an effect", "effect", [Field("Effect", "choice", '"{}" off', _effects)], fits=_effects
    ),
    _referee(
        "Hazard",
        "suffer",
        [
            Field("Which", "choice", QUOTED, _hazards),
            tick("No body, implant or armor keeps it out", "anyway"),
        ],
        fits=_hazards,
    ),
    _referee(
        "End a hazard",
        "suffer",
        [Field("Which", "choice", '"{}" off', _under_way)],
        fits=_under_way,
    ),
)
