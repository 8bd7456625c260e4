"""The referee's forms for doors, features, gravity and height."""

from __future__ import annotations

from functools import partial

from rollunder.commands.words import quoted
from rollunder.core.battlefield import Battlefield
from rollunder.core.terrain.features import COVER_NAMES, DOOR, KIND_NAMES, WALL, Feature
from rollunder.encounters.maps.materials import materials
from rollunder.web.table.command_forms import QUOTED
from rollunder.web.table.context import Context, Field, Form
from rollunder.web.table.sight import Seen


def _battlefield(context: Context) -> Battlefield:
    return context.sight.voice.state.battlefield


def _features(context: Context) -> list[Feature]:
    battlefield = _battlefield(context)
    return [] if battlefield.plain else battlefield.terrain.features


def _doors(context: Context, fighter: Seen) -> list[str]:
    standing = (f for f in _features(context) if not _battlefield(context).is_destroyed(f))
    return [feature.name for feature in standing if feature.kind == DOOR]


def _changeable(context: Context, fighter: Seen) -> dict[str, str]:
    """Most walls have no name, and are picked by a click on the map."""
    clicked = {context.place: f"What is at {context.place}"} if context.place else {}
    named = {quoted(feature.name): feature.name for feature in _features(context) if feature.name}
    return clicked | named if _features(context) else {}


def _breakable(context: Context, fighter: Seen) -> list[str]:
    return [feature.name for feature in _features(context) if feature.durability >= 0]


_fight = partial(Form, heading="The battlefield", for_fighter=False)
_KINDS = {
    **{kind: f"a {kind}" for kind in KIND_NAMES[WALL:-1]},
    **{f"obstacle {cover}": f"an obstacle, with {cover} cover" for cover in COVER_NAMES[1:]},
}

TERRAIN_FORMS = (
    Form("Height", "set height", [Field("Metres above the ground", "number")], "Referee"),
    _fight(
        "Gravity", "set gravity", [Field("In g, or 'micro'", "text", "{}", ["micro"], initial="1")]
    ),
    _fight(
        "Open, close or lock a door",
        "set door",
        [
            Field("Door", "choice", QUOTED, _doors),
            Field("To be", "choice", options=("open", "closed", "locked")),
        ],
        fits=_doors,
    ),
    _fight(
        "Change a door, window or wall",
        "set feature",
        [
            Field("Which (or click the map first)", "choice", "{}", _changeable),
            Field("Into", "choice", options=lambda context, fighter: _KINDS),
            Field("Made of", "choice", 'material "{}"', lambda *_: [*materials()], optional=True),
        ],
        fits=_changeable,
    ),
    _fight(
        "Damage or mend an object",
        "set feature",
        [
            Field("Object", "choice", QUOTED, _breakable),
            Field("Damage in all", "number", "damage {}", initial="0"),
        ],
        fits=_breakable,
    ),
)
