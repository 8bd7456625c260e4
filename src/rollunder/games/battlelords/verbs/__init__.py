"""Every Battlelords verb, with its grammar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from rollunder.commands import situation
from rollunder.commands.handing_over import GIVE, LOOT
from rollunder.commands.verb import Verb
from rollunder.games.battlelords.fields import COVER_WORDS
from rollunder.games.battlelords.rules import turns
from rollunder.games.battlelords.rules.acts import PASSING
from rollunder.games.battlelords.rules.care import Aid, Bri
from rollunder.games.battlelords.rules.handing_over import Give, Loot
from rollunder.games.battlelords.rules.handling import Clear
from rollunder.games.battlelords.rules.movement import Move, Run
from rollunder.games.battlelords.rules.shooting import MODES
from rollunder.games.battlelords.verbs import downtime, flow
from rollunder.games.battlelords.verbs.declaring import read_again, read_declaration
from rollunder.games.battlelords.verbs.handing_over import read_hand_over, read_reload
from rollunder.games.battlelords.verbs.reading import ATTACK_OPTIONS, ReadAct, Reader
from rollunder.games.battlelords.verbs.saves import read_save

_SITUATIONS = (
    *("dark", "silhouetted", "smoke", "stationary", "prostrate", "braced", "snap"),
    *("suppressive", "rangefinder", "wind", "gale", "hurricane"),
)
_OPTIONS = (*ATTACK_OPTIONS, *situation.KEYWORDS, *_SITUATIONS)
_READERS: dict[str, ReadAct] = {}  # filled by `_act`, so that any act can follow 'then'


def _act(read_act: ReadAct, grammar: str, summary: str, *keywords: str) -> Verb:
    word = grammar.split()[1]
    _READERS[word] = read_act
    read = partial(read_declaration, _READERS, word)
    also_between_fights = word in ("aid", "bri", "give", "loot", "test")
    return Verb(word, grammar, summary, read, keywords, needs_turn=not also_between_fights)


def _free(grammar: str, summary: str, read: Callable[[Any], Any], *keywords: str) -> Verb:
    word = grammar.split()[1]
    for_players = word in ("cover", "abandon", "save")
    return Verb(word, grammar, summary, read, keywords, needs_turn=False, for_players=for_players)


def _resolving(word: str, summary: str, resolve: Callable[[Any], None]) -> Verb:
    read = partial(flow.read_resolving, resolve)
    return Verb(word, word, summary, read, has_actor=False, for_players=False)


VERBS = (
    _act(
        Reader.shoot,
        "NAME shoot TARGET [and TARGET...] [with GUN] [single | burst | auto] [through] "
        "[OPTIONS] [then ...]",
        "A half action, or on auto a full one. Several targets are sprayed.",
        *("and", *MODES, "through", *_OPTIONS, "then"),
    ),
    _act(
        Reader.throw,
        "NAME throw [GRENADE] at TARGET | X,Y [OPTIONS] [then ...]",
        "A half action. Without a map, name all who stand near: 'at Rex and Sal'.",
        *("at", "and", "with", "range", "apart", "then"),
    ),
    _act(
        Reader.fight,
        "NAME fight TARGET [with WEAPON] [strike | parry ...] [OPTIONS]",
        "Hand fighting, for the whole round. It may follow 'move ... then' or 'draw ... then'.",
        *("with", "strike", "parry", "called", "dark", "smoke", *situation.KEYWORDS),
    ),
    _act(
        Reader.generate,
        "NAME generate MATRIX [at TARGET]",
        "A matrix, for the whole round.",
        "at",
        "range",
    ),
    _act(
        partial(Reader.move, kind=Move),
        "NAME move to X,Y | FIGHTER [cover PERCENT] [then ...]",
        "A half action: up to the sprint number in metres.",
        *("to", "cover", "then"),
    ),
    _act(
        partial(Reader.move, kind=Run),
        "NAME run to X,Y | FIGHTER [cover PERCENT]",
        "A full action: up to the sprint number in each segment.",
        *("to", "cover"),
    ),
    _act(
        partial(Reader.door, opening=True),
        "NAME open DOOR [then ...]",
        "A half action: open a door within 2 m.",
        "then",
    ),
    _act(
        partial(Reader.door, opening=False),
        "NAME close DOOR [then ...]",
        "A half action: close a door within 2 m.",
        "then",
    ),
    _act(Reader.target, "NAME target FIGHTER [then ...]", "A half action: change target.", "then"),
    _act(Reader.draw, "NAME draw [WEAPON] [then ...]", "A half action.", "then"),
    _act(
        read_reload,
        "NAME reload [GUN] [with AMMUNITION]",
        "A full action, which also clears a jam.",
        "with",
    ),
    _act(partial(read_hand_over, Give), *GIVE, "to"),
    _act(partial(read_hand_over, Loot), *LOOT, "from"),
    _act(partial(Reader.ready, kind=Clear), "NAME clear [GUN]", "A full action: clear a jam."),
    _act(
        Reader.test,
        "NAME test SKILL [untrained] [+N | -N] [against FIGHTER SKILL [+N | -N]] [free]",
        "Check a skill, a save or a score: a full action, or at once if free.",
        *("against", "free", "untrained"),
    ),
    _free("NAME save KIND [+N | -N]", "Roll against one of the sheet's saves, at once.", read_save),
    _act(
        partial(Reader.tend, kind=Aid),
        "NAME aid [FIGHTER]",
        "A full action beside the victim, who then stops dying.",
    ),
    _act(
        partial(Reader.tend, kind=Bri),
        "NAME bri [FIGHTER]",
        "A full action: a dose that heals in a few minutes.",
    ),
    _act(
        lambda reader: PASSING, "NAME pass [then ...]", "Do nothing, or wait out segment 1.", "then"
    ),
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
        "Between fights: restore power points and a shield.",
        partial(downtime.read_upkeep, "recharge"),
    ),
)
