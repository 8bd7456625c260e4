"""Parses, checks and applies one command, on a state that the caller may throw away."""

from __future__ import annotations

from typing import Any

from rollunder.core.errors import Illegal, Malformed, Waivable
from rollunder.core.game import Action, AnyGame
from rollunder.core.state import NO_SIDE, Event, State
from rollunder.language.verb import Verb
from rollunder.table.cup import Missing
from rollunder.table.table_command import TableCommand


def read(command: TableCommand, *, resume: bool) -> Action[Any]:
    verb = command.find_verb()
    if verb.word != "note":
        command.take_anyway()
    if command.named is not None and not verb.has_actor:
        raise Malformed(f"'{verb.word}' takes no name before it.")
    _check_seat(command, verb)
    if resume and verb.needs_turn:
        try:
            command.game.resume(command.state)
        except Missing:
            if command.named is not None:
                _action(command, verb)  # refuse a slip before anyone rolls initiative for it
            raise
    return _action(command, verb)


def _action(command: TableCommand, verb: Verb) -> Action[Any]:
    action = verb.read(command)
    if command.more():
        command.reject((*verb.keywords, "anyway"))
    return action


def run(command: TableCommand) -> None:
    state = command.state
    was_over = is_over(state)
    action = read(command, resume=True)
    for objection in action.objections(state):
        if not command.waived:
            raise Waivable(objection)
        state.tell("waived", None, reason=objection)
    action.apply(state)
    settle(command.game, state, was_over)


def settle(game: AnyGame, state: State[Any], was_over: bool) -> None:
    if state.under_way():
        game.settle(state)
        if state.decided() and not was_over:
            state.tell("decided", None, winner=winner(state))


def is_over(state: State[Any]) -> bool:
    return state.round > 0 and (state.ended or state.decided())


def winner(state: State[Any]) -> str | None:
    side = state.side_at_end if state.ended else state.side_left()
    return state.sides[side] if state.round and side > NO_SIDE else None


def stamp_unseen(events: list[Event], *states: State[Any]) -> None:
    """Revealing a fighter later must not show players what it did while it was hidden."""
    for event in events:
        named = [event.get("who"), event.get("whom"), *event.get("targets", ())]
        unseen = [
            index
            for index in named
            if index is not None
            and all(index >= len(state.fighters) or state.concealed(index) for state in states)
        ]
        if unseen:
            event["unseen"] = unseen


def _check_seat(command: TableCommand, verb: Verb) -> None:
    seat = command.voice.seat
    if seat is None:
        return
    if not verb.for_players or not seat:
        raise Illegal(f"Only the referee can say '{verb.word}'.")
    if command.named is None and verb.has_actor:
        turn = command.state.turn
        command.named = command.state.fighters[turn if turn in seat else min(seat)]
    if command.named is not None and command.named.index not in seat:
        raise Illegal(f"{command.named.name} is not your character.")
