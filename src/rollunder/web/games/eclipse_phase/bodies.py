"""The forms for changing bodies, and what the sheet says of a body and its treatment."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rollunder.core.durations import duration_in_words
from rollunder.games.eclipse_phase.gear_schema import boost_table
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.healing import aid_helps, healing_kind
from rollunder.games.eclipse_phase.rules.mind import MONTH, is_troubled
from rollunder.games.eclipse_phase.rules.resleeving import CIRCUMSTANCES
from rollunder.games.eclipse_phase.split_sheets import choosable, free_bonus, left_to_choose
from rollunder.games.eclipse_phase.splitting import ways_to_have_chosen
from rollunder.web.table.command_forms import (
    MODIFIER,
    QUOTED,
    by_referee,
    friends,
    someone,
    tick,
)
from rollunder.web.table.context import Context, Field, Form, Rows
from rollunder.web.table.outfitting_forms import outfitting, shelf
from rollunder.web.table.sight import Seen

_HEALS = {
    "none": "heals unaided",
    "basic": "heals by basic biomods",
    "nanobandage": "heals under a nanobandage",
    "medichines": "heals by medichines",
    "": "needs a repair",
}
_CIRCUMSTANCES = {word: f"{word} {modifier:+d}" for word, modifier in CIRCUMSTANCES.items()}


def identity(fighter: Fighter) -> str:
    morph, name = fighter.sheet.morph, fighter.card.spec.get("morph_name")
    return f"{name} ({morph})" if name else morph


def under_way(fighter: Fighter) -> Rows:
    rows: Rows = []
    if fighter.damage or fighter.wounds:
        kind = healing_kind(fighter)
        parts = [
            _HEALS[kind] + (f", in {fighter.care} conditions" if kind else ""),
            f"{duration_in_words(fighter.rested)} rested so far" if fighter.rested else "",
            "first aid can still help" if aid_helps(fighter) and not fighter.sheet.synth else "",
        ]
        rows.append(("Injuries", "; ".join(filter(None, parts))))
    if is_troubled(fighter):
        rows.append(("Mind", f"next test to recover in {duration_in_words(MONTH - fighter.calm)}"))
    return rows if fighter.damage < fighter.sheet.death_rating and not fighter.slain else []


def _is_split(context: Context, fighter: Seen) -> bool:
    return "ego" in fighter.sheet


def _has_totals(context: Context, fighter: Seen) -> bool:
    return "ego" not in fighter.sheet


def _bodies(context: Context, fighter: Seen) -> dict[str, str]:
    """Its own first. One of those hides the catalog's morph of the same name."""
    owned = {name: f"{name} (owned)" for name in fighter.fields.get("morphs", ())}
    return owned | {name: name for name in context.sight.shelf("morphs") if name not in owned}


def _aptitudes(context: Context, fighter: Seen) -> list[str]:
    return [name.upper() for name in choosable(fighter.sheet)]


def _earlier_choices(context: Context, fighter: Seen) -> list[str]:
    ways = ways_to_have_chosen(fighter.sheet, context.sight.catalog)
    return [" and ".join(name.upper() for name in way) for way in ways]


def _has_choices(count: int) -> Callable[[Context, Seen], bool]:
    return lambda context, fighter: free_bonus(fighter.sheet).choices >= count


def _choice(label: str, count: int) -> Field:
    return Field(label, "choice", options=_aptitudes, optional=count > 1, fits=_has_choices(count))


def _circumstance(label: str) -> Field:
    return Field(label, "choice", "{}", lambda *_: _CIRCUMSTANCES, optional=True, shown=by_referee)


def reminder(fighter: Fighter) -> str:
    if earlier := fighter.card.spec.get("totals_in"):
        return f"Aptitudes and skills are still as in the {earlier}, until the sheet is split."
    left = left_to_choose(fighter.card.spec)
    return left and f"The {fighter.sheet.morph}'s {left} is the player's to choose."


_FOR_AN_EGO = (
    tick("Into a new morph: keep the old one", "keeping"),
    tick("Into an owned morph: bring the gear along", "bringing gear"),
    _circumstance("Circumstance"),
    _circumstance("Another circumstance"),
    MODIFIER,
    tick("No Integration or Alienation test", "untested", by_referee),
)

BODY_FORMS = (
    outfitting(
        "Resleeve",
        "resleeve",
        [
            Field("Morph", "choice", QUOTED, _bodies),
            *(replace(field, fits=_is_split) for field in _FOR_AN_EGO),
        ],
    ),
    outfitting(
        "Choose the free bonus",
        "assign",
        [_choice("Aptitude", 1), _choice("Second aptitude", 2), _choice("Third aptitude", 3)],
        fits=_has_choices(1),
    ),
    outfitting(
        "Add a spare morph",
        "acquire morph",
        [Field("Morph", "choice", QUOTED, shelf("morphs"))],
        fits=_is_split,
    ),
    outfitting(
        "Add an implant",
        "acquire implant",
        [
            Field(
                "Implant",
                "choice",
                QUOTED,
                lambda *_: [row["name"] for row in boost_table()["implants"].values()],
            )
        ],
    ),
    outfitting(
        "Split into ego and morph",
        "split",
        [
            Field(
                "The free bonus in its totals was on",
                "choice",
                "choosing {}",
                _earlier_choices,
                optional=True,
                fits=_earlier_choices,
            )
        ],
        fits=_has_totals,
    ),
    Form(
        "Psychotherapy",
        "therapy",
        [
            someone("Patient", options=friends),
            Field("A hired therapist’s skill (a muse has 60)", "number", "skill {}", optional=True),
            Field("At most, in hours", "number", "for {} hours", optional=True),
            MODIFIER,
        ],
        heading="Between fights",
    ),
)
