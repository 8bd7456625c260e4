"""Parses, checks and applies one command, on a state that the caller may throw away."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rollunder.commands.verb import Verb
from rollunder.core.awareness import look_around
from rollunder.core.errors import Illegal, Malformed, Waivable
from rollunder.core.game import Action, AnyFlow, Language
from rollunder.core.state import NO_SIDE, Event, State
from rollunder.core.voice import Voice
from rollunder.fight import as_players_see_it
from rollunder.fight.dice.source import Missing
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.narration import BUSY, objection_in_words

_OF_WALLS = ("no way", "door in the way", "not in sight", "shielded")


def read(command: FightCommand, *, resume: bool) -> Action[Any]:
    """Find the verb and let it read its action. With `resume`, a round that is due begins first.

    Without it this is a preview, so whatever the viewer may not know is dropped from the state.
    """
    verb = command.find_verb()
    if verb.word != "note":
        command.take_anyway()
    if command.named is not None and not verb.has_actor:
        raise Malformed(f"'{verb.word}' takes no name before it.")
    if not resume:
        as_players_see_it.forget_secrets(command.game, command.voice)
    _check_seat(command, verb)
    if resume and verb.needs_turn:
        try:
            command.game.resume(command.state)
        except Missing:
            if command.named is not None:
                _action(command, verb)  # refuse a slip before anyone rolls initiative for it
            raise
    return _action(command, verb)


def _action(command: FightCommand, verb: Verb) -> Action[Any]:
    action = verb.read(command)
    if command.more():
        command.reject((*verb.keywords, "anyway"))
    return action


def objections_to(command: FightCommand) -> list[str]:
    """For a screen that asks before it offers a command. Its state must be a copy."""
    as_players_see_it.keep_up_appearances(command.game, command.voice)
    with _within_the_round(command):
        return objections_to_offering(command, read(command, resume=True))


def objections_to_offering(command: FightCommand, action: Action[Any]) -> list[str]:
    """No `anyway` walks through a wall, so then the objection is raised. The state is used up."""
    state = command.state
    found = objections_in_words(command.game, action, state)
    if found and not command.by_player and _meets_a_wall(action, state):
        try:
            action.apply(state)  # a shot may pass, and a declared move may find its door open
        except Illegal:
            raise Illegal(" ".join(found)) from None
    return found


def _meets_a_wall(action: Action[Any], state: State[Any]) -> bool:
    return any(one.code in _OF_WALLS for one in action.objections(state))


def run(command: FightCommand) -> None:
    state = command.state
    was_over = is_over(state)
    with _within_the_round(command):
        action = read(command, resume=True)
        for objection in _objections(command, action):
            if not command.waived:
                raise Waivable(objection)
            state.tell("waived", None, reason=objection)
        if state.fog:  # whoever else moves now may know ways that the player does not
            state.battlefield = state.battlefield.with_known_ways(None)
        action.apply(state)
    settle(command.game, state, was_over)


@contextmanager
def _within_the_round(command: FightCommand) -> Iterator[None]:
    """A player's command may end a round, but may begin one only by breaking a lull."""
    began_in, lulled = command.state.round, command.state.lulled
    try:
        yield
    finally:
        if command.by_player and command.state.round != began_in and not lulled:
            raise Illegal("This round is over. Wait for the referee to begin the next.")


def _objections(command: FightCommand, action: Action[Any]) -> list[str]:
    """During a hidden fighter's turn, a player who seems to have the turn is just told to wait."""
    found = objections_in_words(command.game, action, command.state)
    if found and as_players_see_it.is_unseen_turn(command.voice):
        seeming = as_players_see_it.apparent(command.game, command.voice)
        return objections_in_words(command.game, action, seeming) or [BUSY]
    return found


def objections_in_words(game: Language, action: Action[Any], state: State[Any]) -> list[str]:
    """With everyone's true names. `Sender.as_told` withholds any that names a hidden fighter."""
    return [objection_in_words(game, each, Voice(state)) for each in action.objections(state)]


def settle(game: AnyFlow, state: State[Any], was_over: bool) -> None:
    if state.under_way():
        look_around(state)
        game.settle(state)
        if state.won() and not was_over:
            by_goal = {"by_goal": True} if state.settled_goals else {}
            state.tell("decided", None, winner=winner(state), **by_goal)


def is_over(state: State[Any]) -> bool:
    return state.round > 0 and (state.ended or state.won())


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


def _check_seat(command: FightCommand, verb: Verb) -> None:
    seat = command.voice.seat
    if seat is None:
        return
    if not (verb.for_players or (verb.self_service and _serves_itself(command))) or not seat:
        raise Illegal(f"Only the referee can say '{verb.word}'.")
    if command.named is None and verb.has_actor:
        turn = as_players_see_it.apparent(command.game, command.voice).turn
        command.named = command.state.fighters[turn if turn in seat else min(seat)]
    if command.named is not None:
        must_own(command.voice, command.named.index)


def _serves_itself(command: FightCommand) -> bool:
    """Whether the referee lets this seat's player change their own sheet just now."""
    own = [command.state.fighters[index] for index in command.voice.seat or ()]
    return all(may_serve_itself(command.state, fighter) for fighter in own)


def may_serve_itself(state: State[Any], fighter: Any) -> bool:
    return bool(fighter.card.spec.get("self_service")) and (not state.round or is_over(state))


def must_own(voice: Voice, index: int) -> None:
    if not voice.owns(index):
        raise Illegal(f"{voice.state.fighters[index].name} is not your character.")
