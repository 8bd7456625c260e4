"""The words for each of the rules' objections."""

from __future__ import annotations

from rollunder.core import belongings_words
from rollunder.core.fighter import FLED, STATUS_NAMES
from rollunder.core.objection import Objection
from rollunder.core.terrain_words import TERRAIN_OBJECTIONS
from rollunder.core.voice import ObjectionWords, Voice
from rollunder.games.battlelords.rules.state import State


def _cannot_act(objection: Objection, voice: Voice) -> str:
    status = objection.facts["status"]
    verb = "has" if status >= FLED else "is"
    return f"{voice.name(objection.who)} {verb} {STATUS_NAMES[status]}, and cannot act."


OBJECTIONS: ObjectionWords = {
    **TERRAIN_OBJECTIONS,
    # The fighter and the moment
    "cannot act": _cannot_act,
    "not up": "{who} is not up, and cannot act.",
    "too late": "The action phase has begun, so it is too late to declare.",
    "still generating": "{who} is still generating {gear}, and must abandon it first.",
    "recovering": "After the last blow, {who} can neither strike nor parry until round {round}.",
    "between fights only": "That is done between fights, so end this one first.",
    # The target
    "fled": "{whom} has fled.",
    "out of range": "{metres} m is out of range for {gear}.",
    "another target": (
        "{who} has another target, who is still up."
        " Spend a half action on changing target to {whom} first."
    ),
    "spray too thin": (
        "The spray leaves a target no round: it fires {rounds}, and loses {lost} between them."
    ),
    "catastrophic": "{who} took catastrophic damage, and cannot be revived.",
    # The sheet and the gear
    **belongings_words.OBJECTIONS,
    "not drawn": "{who} must draw {gear} first, which is a half action.",
    "single shots only": "{gear} has ROF 1, so it fires single shots only.",
    "jammed": "{gear} is jammed. It takes a full action to clear.",
    "not jammed": "{gear} is not jammed.",
    "empty": "{gear} is empty. It takes a full action to reload.",
    "no grenade": "{who} has no {gear} left.",
    "no BRI": "{who} has no BRI left.",
    "too costly": "{gear} costs {cost} power points, of {left} left.",
    "misspelt": "{who} has no '{word}', and would be unskilled. Did you mean '{meant}'?",
}


def in_words(state: State, objection: Objection) -> str:
    """As the referee reads it."""
    return Voice(state).objection(objection, OBJECTIONS)
