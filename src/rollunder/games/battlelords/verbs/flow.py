"""Resolving a round, and the small things that take no action."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rollunder.commands.verb import Deed
from rollunder.core.errors import Illegal, Malformed
from rollunder.games.battlelords.rules import turns
from rollunder.games.battlelords.rules.matrices import abandon_matrix
from rollunder.games.battlelords.rules.movement import take_cover
from rollunder.games.battlelords.rules.state import ACTION, BETWEEN_ROUNDS, DECLARATION, State
from rollunder.games.battlelords.tactics.play import declare_for_automatic
from rollunder.games.battlelords.verbs.reading import Spoken, read_percent


def read_resolving(resolve: Callable[[State], None], command: Spoken) -> Deed:
    state = command.state
    state.require_fight()
    if state.lulled:
        return Deed(partial(state.tell, "idle", None))

    def do() -> None:
        if state.phase == DECLARATION:
            _declare_for_automatic(command)
        resolve(state)

    return Deed(do)


def _declare_for_automatic(command: Spoken) -> None:
    """A cunning fighter can look ahead only in its turn, so each is then given one."""
    state = command.state
    slowest_first = [state.fighters[index] for index in reversed(state.order)]
    automatic = [one for one in slowest_first if one.card.automatic and turns.must_declare(one)]
    if any(one.card.cunning for one in automatic):
        for fighter in automatic:
            state.turn = fighter.index
            command.let_tactics_act()
    declare_for_automatic(state)


def read_round(command: Spoken) -> Deed:
    state = command.state
    state.require_fight()
    if state.lulled:
        return Deed(partial(state.tell, "idle", None))
    if state.phase != BETWEEN_ROUNDS:
        raise Illegal(f"Round {state.round} is not over. Resolve it first.")
    return Deed(partial(turns.begin_round, state))


def read_cover(command: Spoken) -> Deed:
    state, fighter = command.state, command.actor
    if command.by_player and state.phase == ACTION:
        raise Illegal("The action phase has begun, so only the referee can change cover.")
    return Deed(partial(take_cover, state, fighter, read_percent(command)))


def read_abandon(command: Spoken) -> Deed:
    state, fighter = command.state, command.actor
    if fighter.generating is None:
        raise Illegal(f"{fighter.name} is generating no matrix.")
    return Deed(partial(abandon_matrix, state, fighter))


def read_initiative(command: Spoken) -> Deed:
    state, fighter, bonus = command.state, command.actor, command.signed()
    if bonus is None:
        raise Malformed("Give a modifier, like 'initiative -2'. 'set initiative 3' sets the total.")
    return Deed(partial(turns.modify_initiative, state, fighter, bonus))
