"""A fight as it appears to players, who must not be able to tell that a secret is there."""

from __future__ import annotations

from typing import Any, NoReturn

from rollunder.core.fighter import NOBODY, REMOVED, STUNNED, UP
from rollunder.core.game import AnyFlow
from rollunder.core.state import State
from rollunder.core.table_dice import TableDice
from rollunder.core.voice import Voice


class _DiceNeededError(Exception):
    """What comes next depends on dice that have not been rolled."""


class _NoDice:
    def roll(self, *_: object) -> NoReturn:
        raise _DiceNeededError

    choice = pick = roll


def is_unseen_turn(voice: Voice) -> bool:
    return voice.state.turn != NOBODY and not voice.sees(voice.state.turn)


def apparent(game: AnyFlow, voice: Voice) -> State[Any]:
    """The state to take the turn and the heading from: as if the unseen had passed already.

    Where that would take dice, such as a new round's initiative, it is the true state.
    """
    if not is_unseen_turn(voice):
        return voice.state
    state = voice.state.copy()
    try:
        _pass_unseen_turns(game, Voice(state, voice.seat))
    except _DiceNeededError:
        return voice.state
    # With nobody in view to act, how far that has gone depends on how many are unseen.
    anyone_acts = any(one.status == UP and voice.sees(one.index) for one in state.fighters)
    return state if anyone_acts else voice.state


def apparent_so_far(game: AnyFlow, voice: Voice, so_far: State[Any]) -> State[Any]:
    """As `apparent`, for the state `so_far` that a pending action has reached."""
    if so_far is voice.state:
        return apparent(game, voice)
    if not is_unseen_turn(Voice(so_far, voice.seat)):
        return so_far
    shown = so_far.copy()  # nothing can be played on from the middle of an action
    shown.turn = apparent(game, voice).turn
    return shown


def keep_up_appearances(game: AnyFlow, voice: Voice) -> None:
    """Make the viewer's state, which must be a copy, into the apparent one."""
    if apparent(game, voice) is not voice.state:
        _pass_unseen_turns(game, voice)


def forget_secrets(game: AnyFlow, voice: Voice) -> None:
    """Take what the viewer does not know out of its state, which must be a copy.

    Previews and odds then come out as if there were no such secret.
    """
    state = voice.state
    if voice.seat is None:
        return
    keep_up_appearances(game, voice)
    for fighter in state.fighters:
        if not voice.sees(fighter.index):
            fighter.status = REMOVED
    state.forget_unheard(list(voice.seat))


def _pass_unseen_turns(game: AnyFlow, voice: Voice) -> None:
    state, dice = voice.state, voice.state.dice
    state.dice = TableDice(state, _NoDice())
    for _ in state.fighters:
        if not is_unseen_turn(voice):
            break
        # One who is stunned loses its turns, but still keeps its side in the fight.
        state.fighters[state.turn].status = STUNNED
        game.settle(state)
    state.dice = dice
