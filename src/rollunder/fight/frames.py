"""A simulated fight, turn by turn, to be stepped through on its map.

    frames = frames_of(opening_of(snapshot), simulation.seed, number)

The first frame is the opening and the last is the end. Each is whole, so a screen draws any one
over the opening's terrain without looking at the others. They are plain values that can be
pickled: call this in a worker, since a fight with anyone cunning takes seconds. They show
everything, so they are for the referee alone.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rollunder.analysis.batch import last_round
from rollunder.core.fighter import DEAD, NOBODY, STATUS_NAMES
from rollunder.core.game import AnyGame
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import Event, State
from rollunder.core.stream import seeded
from rollunder.core.table_dice import TableDice
from rollunder.core.terrain.features import DOOR
from rollunder.core.voice import Voice
from rollunder.fight import runner
from rollunder.fight.automatic import AutomaticPlay
from rollunder.fight.dice.attempt import Attempt
from rollunder.fight.dice.source import DiceSource, Manner
from rollunder.fight.narration import narrate

DESTROYED = "destroyed"


@dataclass(frozen=True)
class Figure:
    """A fighter at one moment."""

    name: str
    side: str
    x: float
    y: float
    status: str  # one of `STATUS_NAMES`
    health: int
    full_health: int


@dataclass(frozen=True)
class Frame:
    """How things stand after a turn, and the log of that turn."""

    round: int
    actor: str  # whose turn it was. Empty for the opening, and where a round is resolved at once
    figures: list[Figure]  # the same fighters in every frame
    doors: dict[str, str]  # name to 'open', 'closed', 'locked' or DESTROYED
    lines: list[str]


def frames_of(opening: Snapshot, seed: int, number: int) -> list[Frame]:
    """The same fight as `Fight.replay` gives, whose `opening` is lined up already too."""
    game, state = opening.game, opening.restore()
    attempt = Attempt("", stream=seeded(seed, number).words())
    source = DiceSource(state, attempt, Manner(asking=False))
    source.unattended = True
    state.dice, state.tactics_held = TableDice(state, source), ""
    frames, limit = [_frame(game, state, state.round, NOBODY, [])], last_round(state)
    if not (state.round or state.decided()):
        events = state.keep_log()
        state.tell("start", None)
        game.start(state)
        frames.append(_frame(game, state, state.round, NOBODY, events))
    while not state.decided() and state.rounds_over() < limit:
        events = state.keep_log()
        game.resume(state)
        began_in, actor = state.round, state.turn if state.awaits_orders() else NOBODY
        if not state.decided():
            AutomaticPlay(game).take_turn(state)  # a new one, which knows of no stalemate
        game.settle(state)
        if state.decided():
            runner.settle(game, state, was_over=False)
        if not events and actor == NOBODY:  # nobody is left who can act
            break
        frames.append(_frame(game, state, began_in, actor, events))
    return frames


def _frame(
    game: AnyGame, state: State[Any], round_number: int, actor: int, events: list[Event]
) -> Frame:
    field, voice = state.battlefield, Voice(state)
    doors = {
        door.name: DESTROYED if field.is_destroyed(door) else field.door_state(door)
        for door in field.terrain.features
        if door.kind == DOOR
    }
    return Frame(
        round_number,
        "" if actor == NOBODY else state.fighters[actor].name,
        [_figure(game, state, fighter) for fighter in state.present()],
        doors,
        [line for event in events if (line := narrate(game, event, voice))],
    )


def _figure(game: AnyGame, state: State[Any], fighter: Any) -> Figure:
    glance = game.glance(state, fighter)
    health = 0 if fighter.status == DEAD else max(glance.health, 0)
    place = round(fighter.x, 2), round(fighter.y, 2)
    side, status = state.sides[fighter.side], STATUS_NAMES[fighter.status]
    return Figure(fighter.name, side, *place, status, health, glance.full_health)
