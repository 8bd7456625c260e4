"""The best few turns for whoever is to act, each with its chance of winning."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from rollunder.analysis.chances import Z95, interval
from rollunder.analysis.search.playouts import HORIZON, Playouts, Record
from rollunder.analysis.search.search import Search, difference
from rollunder.commands.words import quoted
from rollunder.core import limits
from rollunder.core.dice import SeededDice
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY, REMOVED
from rollunder.core.game import AnySearching
from rollunder.core.names import counted
from rollunder.core.state import State
from rollunder.core.stream import seeded

USUAL_PLAYOUTS = 4_000
_FEWEST_PLAYOUTS = 100
_CHOICES = 4
_FEWEST_EACH = 10


@dataclass(frozen=True)
class Choice:
    commands: list[str]
    chance: float
    error: float  # the true chance lies within so much of it, 19 times in 20
    tied: bool  # it cannot be told apart from the first choice or, if it is that, from another


@dataclass(frozen=True)
class Advice:
    fighter: str
    side: str
    choices: list[Choice]  # the likeliest to win first
    playouts: int  # behind each chance
    seed: int
    remarks: list[str]  # what must be said beside the chances, or they would mislead

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def advise(
    game: AnySearching,
    state: State[Any],
    actor: int = NOBODY,
    playouts: int = USUAL_PLAYOUTS,
    seed: int = 0,
) -> Advice:
    """For that fighter, or whoever has the turn. It uses only what the fighter's team knows.

    Half the playouts pick the choices. Their chances come from the other half, as the luck that
    won a choice its place would flatter it.
    """
    if not _FEWEST_PLAYOUTS <= playouts <= limits.PLAYOUTS:
        span = f"from {_FEWEST_PLAYOUTS} to {limits.PLAYOUTS:,}"
        raise Malformed(f"Give {span} playouts, not {playouts:,}.")
    search = Search(game, state, to_be_advised(game, state, actor), seed)
    name, side = search.fighter.name, state.sides[search.fighter.side]
    if search.known.decided():
        raise Illegal(f"{name} knows of no foe who is fighting, so there is nothing to weigh.")
    finalists = search.finalists(playouts // 2, _CHOICES)
    each = max(search.affordable(playouts // 2) // len(finalists), _FEWEST_EACH)
    afresh = Playouts(game, search.known, search.team, seed + 1)
    records = [Record(action) for action in finalists]
    for record in records:
        afresh.play(record, each)
    records.sort(key=lambda record: (sum(record.wins), record.mean()), reverse=True)
    ties = [_is_tied(records[0], other) for other in records[1:]]
    choices = [
        _choice(search, record, tied)
        for record, tied in zip(records, [any(ties), *ties], strict=True)
    ]
    return Advice(name, side, choices, each, seed, _remarks(search, state, sum(ties)))


def to_be_advised(game: AnySearching, state: State[Any], actor: int = NOBODY) -> int:
    """Raises `Illegal` if there is no choice to be made now."""
    if not state.round:
        raise Illegal("The fight has yet to start.")
    if state.ended or state.won():
        raise Illegal("The fight is over.")
    if state.lull():
        raise Illegal("Nobody has a turn in a lull.")
    if actor == NOBODY and not state.awaits_orders():
        ended = state.rounds_over() == state.round
        wait = "Begin the next round first." if ended else "Resolve the round first."
        raise Illegal(f"Nobody has a choice to make now. {wait}")
    fighter = state.fighters[state.turn if actor == NOBODY else actor]
    if not game.has_a_say(state, fighter):
        raise Illegal(f"{fighter.name} has no choice to make now.")
    return int(fighter.index)


def _is_tied(best: Record, other: Record) -> bool:
    lead, error = difference(best.wins, other.wins)
    return lead <= Z95 * error


def _choice(search: Search, record: Record, tied: bool) -> Choice:
    wins, count = int(sum(record.wins)), len(record.wins)
    low, high = interval(wins, count)
    chance = wins / count
    return Choice(
        _whole_turn(search, record.action), chance, max(chance - low, high - chance), tied
    )


def _whole_turn(search: Search, action: Any) -> list[str]:
    """The action, and whatever the fighter's tactics finished the turn with in the playouts."""
    game, state = search.game, search.view.copy()
    state.dice = SeededDice(seeded(search.seed))
    fighter, commands = state.fighters[search.fighter.index], []
    while True:
        commands.append(f"{quoted(fighter.name)} {game.written(state, action)}")
        action.apply(state)
        if state.decided() or not game.has_a_say(state, fighter):
            return commands
        action = game.next_action(state, fighter)


def ties_in_words(ties: int) -> str:
    """`ties` counts those that are tied with the first."""
    return f"{ties + 1} of these are too close to tell apart."


def _remarks(search: Search, state: State[Any], ties: int) -> list[str]:
    remarks = [f"Each turn is played on by tactics, and must win within {HORIZON} rounds."]
    if ties:
        remarks.insert(0, ties_in_words(ties))
    unknown = [
        true
        for true, known in zip(state.fighters, search.known.fighters, strict=True)
        if known.status == REMOVED and state.keeps_side_in(true)
    ]
    if unknown:
        name = search.fighter.name
        remarks.append(f"This leaves out {counted(len(unknown), 'foe')} unknown to {name}.")
    return remarks
