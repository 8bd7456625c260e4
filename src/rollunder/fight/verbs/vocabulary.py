"""Every verb of a game's command language."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from rollunder.commands.verb import Verb
from rollunder.core.durations import TIME_UNITS
from rollunder.core.errors import Malformed
from rollunder.core.game import Language
from rollunder.fight.verbs import (
    awareness,
    fog,
    harms,
    outfitting,
    overrides,
    referee,
    reinforcements,
    rolling,
)


def _verb(grammar: str, summary: str, read: Callable[[Any], Any], *keywords: str) -> Verb:
    words = grammar.split()
    has_actor = "NAME" in words[0]
    word = words[1] if has_actor else words[0]
    for_players = word in ("roll", "flee", "surrender")
    return Verb(word, grammar, summary, read, keywords, has_actor, False, for_players)


def _no_action(command: Any) -> NoReturn:
    raise Malformed("That word stands first and alone, with no name before it.")


# These work on the history, not on the state, so `Fight` reads them itself.
HISTORY = (
    _verb("dice ROLL=VALUE[,VALUE...] ... | dice clear", "Queue real dice.", _no_action, "clear"),
    _verb("undo", "Take back the last command.", _no_action),
    _verb("redo", "Put back what was undone, with the same dice.", _no_action),
    _verb("correct [N] ROLL=VALUE", "Change one die of the last command.", _no_action),
    _verb("cancel", "Drop an action that is waiting for a die.", _no_action),
)

COMMON = (
    _verb("start", "Roll initiative and begin.", referee.start),
    _verb("end", "End the fight.", referee.end),
    _verb(
        "auto [turn | round | fight | stop]",
        "Let the tactics play, or make automatic fighters wait until the next 'auto'.",
        referee.auto,
        *("turn", "round", "fight", "stop"),
    ),
    _verb(
        "[NAME] roll DICE [secret] [for WORDS]",
        "Roll any dice, and log them.",
        rolling.read_roll,
        *("secret", "for"),
    ),
    _verb(
        "NAME damage DICE [against kinetic | energy | armor] [ap N]",
        "Deal damage as one hit, past armor unless it is against it.",
        harms.damage,
        *("against", "ap"),
    ),
    _verb("NAME heal POINTS", "Heal damage.", referee.heal),
    _verb(
        "NAME effect WORDS [+N | -N] [on SKILL | attacks | defense | initiative] "
        "[for N rounds | minutes | hours | off]",
        "Lay a named modifier on every test or on one kind, or lift it.",
        harms.effect,
        *("on", "for", "rounds", "minutes", "hours", "off"),
    ),
    _verb(
        "NAME suffer HAZARD [off]",
        "Lay a trap, toxin or other hazard, or end it. With 'anyway', nothing keeps it out.",
        harms.suffer,
        "off",
    ),
    _verb(
        "[NAME] set KEY VALUE",
        "Change any figure. With no name, one of the fight's, such as a door or the gravity.",
        overrides.read_set,
    ),
    _verb(
        "[NAME] add [N] [FIGHTER | STOCK | {SHEET}] [named WORDS] [to SIDE] [at X,Y] [hidden] "
        "[unaware]",
        "Bring in reinforcements.",
        reinforcements.read_add,
        *reinforcements.KEYWORDS,
    ),
    _verb("NAME remove", "Take a fighter off the table.", referee.remove),
    _verb("NAME hide", "Keep a fighter from the players.", referee.hiding(True)),
    _verb("NAME reveal", "Show a hidden fighter to the players.", referee.hiding(False)),
    _verb("NAME alert", "Make an unaware fighter aware, so that it joins in.", awareness.alert),
    _verb(
        "uncover X,Y to X,Y",
        "Show the players the ground between two corners.",
        fog.uncover,
        "to",
    ),
    _verb(
        "fog X,Y to X,Y",
        "Hide the ground between two corners, until they walk into it.",
        fog.cover,
        "to",
    ),
    _verb("NAME flee", "Leave the fight.", referee.flee),
    _verb("NAME surrender", "Give up.", referee.surrender),
    _verb("NAME swap with FIGHTER", "Exchange places in the order.", referee.swap, "with"),
    _verb("[NAME] note WORDS", "Write in the referee's log.", referee.note),
    _verb(
        "rest N minutes | hours | days | weeks",
        "Let time pass outside a fight.",
        referee.rest,
        *TIME_UNITS,
    ),
)


def verbs_of(game: Language) -> tuple[Verb, ...]:
    return (*game.verbs, *COMMON, *outfitting.VERBS, *HISTORY)
