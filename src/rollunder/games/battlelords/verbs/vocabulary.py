"""Every Battlelords verb, with its grammar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from rollunder.commands import situation
from rollunder.commands.verb import Verb
from rollunder.games.battlelords.fields import COVER_WORDS
from rollunder.games.battlelords.rules import turns
from rollunder.games.battlelords.verbs import downtime, flow
from rollunder.games.battlelords.verbs.declaring import read_again, read_declaration
from rollunder.games.battlelords.verbs.reading import ATTACK_OPTIONS, MODES

_SITUATIONS = (
    *("dark", "silhouetted", "smoke", "stationary", "prostrate", "braced", "snap"),
    *("suppressive", "rangefinder", "wind", "gale", "hurricane"),
)
_OPTIONS = (*ATTACK_OPTIONS, *situation.KEYWORDS, *_SITUATIONS)


def _act(grammar: str, summary: str, *keywords: str) -> Verb:
    word = grammar.split()[1]
    read = partial(read_declaration, word)
    also_between_fights = word in ("aid", "bri", "test")
    return Verb(word, grammar, summary, read, keywords, needs_turn=not also_between_fights)


def _free(grammar: str, summary: str, read: Callable[[Any], Any], *keywords: str) -> Verb:
    word = grammar.split()[1]
    for_players = word in ("cover", "abandon")
    return Verb(word, grammar, summary, read, keywords, needs_turn=False, for_players=for_players)


def _resolving(word: str, summary: str, resolve: Callable[[Any], None]) -> Verb:
    read = partial(flow.read_resolving, resolve)
    return Verb(word, word, summary, read, has_actor=False, for_players=False)


VERBS = (
    _act(
        "NAME shoot TARGET [and TARGET...] [with GUN] [single | burst | auto] [OPTIONS] [then ...]",
        "A half action, or on auto a full one. Several targets are sprayed.",
        *("and", *MODES, *_OPTIONS, "then"),
    ),
    _act(
        "NAME throw [GRENADE] at TARGET | X,Y [OPTIONS] [then ...]",
        "A half action. Without a map, name all who stand near: 'at Rex and Sal'.",
        *("at", "and", "with", "range", "apart", "then"),
    ),
    _act(
        "NAME fight TARGET [with WEAPON] [strike | parry ...] [OPTIONS]",
        "Hand fighting, for the whole round. It may follow 'move ... then' or 'draw ... then'.",
        *("with", "strike", "parry", "called", "dark", "smoke", *situation.KEYWORDS),
    ),
    _act("NAME generate MATRIX [at TARGET]", "A matrix, for the whole round.", "at", "range"),
    _act(
        "NAME move to X,Y | FIGHTER [cover PERCENT] [then ...]",
        "A half action: up to the sprint number in metres.",
        *("to", "cover", "then"),
    ),
    _act(
        "NAME run to X,Y | FIGHTER [cover PERCENT]",
        "A full action: up to the sprint number in each segment.",
        *("to", "cover"),
    ),
    _act("NAME target FIGHTER [then ...]", "A half action: change target.", "then"),
    _act("NAME draw [WEAPON] [then ...]", "A half action.", "then"),
    _act("NAME reload [GUN]", "A full action, which also clears a jam."),
    _act("NAME clear [GUN]", "A full action: clear a jam."),
    _act(
        "NAME test SKILL [+N | -N] [against FIGHTER SKILL [+N | -N]] [free]",
        "Check a skill, a save or a score: a full action, or at once if free.",
        *("against", "free"),
    ),
    _act("NAME aid [FIGHTER]", "A full action beside the victim, who then stops dying."),
    _act("NAME bri [FIGHTER]", "A full action: a dose that heals in a few minutes."),
    _act("NAME pass [then ...]", "Do nothing, or wait out segment 1.", "then"),
    Verb("again", "NAME again", "Declare the same as last time.", read_again),
    _resolving("next", "Resolve the next action. The undeclared pass.", turns.resolve_next),
    _resolving("go", "Resolve the rest of the round. The undeclared pass.", turns.resolve_round),
    Verb(
        "round",
        "round",
        "Begin the next round, and roll its initiative.",
        flow.read_round,
        has_actor=False,
        needs_turn=False,
        for_players=False,
    ),
    _free(
        "NAME cover 25 | 50 | 75 | 90 | none",
        "Take or leave cover on the spot, at once.",
        flow.read_cover,
        *COVER_WORDS,
    ),
    _free("NAME abandon", "Give up a matrix that is being generated.", flow.read_abandon),
    _free("NAME initiative +N | -N", "The referee's modifier for a round.", flow.read_initiative),
    _free("NAME revive", "Roll to bring back one who is dead.", downtime.read_revive),
    _free(
        "NAME repair [armor]",
        "Between fights: restore absorption and integrity.",
        partial(downtime.read_upkeep, "repair"),
        "armor",
    ),
    _free(
        "NAME restock",
        "Between fights: refill ammunition, grenades and BRIs.",
        partial(downtime.read_upkeep, "restock"),
    ),
    _free(
        "NAME recharge",
        "Between fights: restore power points.",
        partial(downtime.read_upkeep, "recharge"),
    ),
)
