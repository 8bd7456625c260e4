"""Tactics for a fight in which some are cunning. The rest are left to the game's own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rollunder.core.fighter import GUARD, NON_COMBATANT, Fighter
from rollunder.core.game import AnySearching
from rollunder.core.objection import is_legal
from rollunder.core.state import State

if TYPE_CHECKING:
    from rollunder.analysis.search.search import Search

Think = Callable[["Search"], int]
"""Gives an index into the search's actions. The table has a worker do it."""


def think_here(search: Search) -> int:
    return search.best(search.fighter.card.playouts)


def anyone_is_cunning(state: State[Fighter]) -> bool:
    return any(fighter.card.cunning for fighter in state.fighters)


def must_think(game: AnySearching, state: State[Any]) -> bool:
    """Whether a cunning fighter has the turn, and neither its morale nor its role decides it."""
    if not state.awaits_orders():
        return False
    fighter = state.fighters[state.turn]
    card = fighter.card
    if not (card.cunning and game.has_a_say(state, fighter)) or card.role == NON_COMBATANT:
        return False
    return not card.loses_heart(*game.health(fighter))


def search_for_turn(game: AnySearching, state: State[Any]) -> Search:
    """Its seed is the moment in the fight. The fight's own dice would be a look at the future."""
    from rollunder.analysis.search.search import Search  # few commands need it

    seed = state.round
    for number in (*state.when().values(), state.turn):
        seed = seed * 521 + number
    holds_its_place = state.fighters[state.turn].card.role == GUARD
    return Search(game, state, state.turn, seed, may_move=not holds_its_place)


def take_turn(game: AnySearching, state: State[Any], think: Think = think_here) -> None:
    """As `Flow.tactics_turn`. After a move it thinks again, as it may see more from there."""
    if not must_think(game, state):
        game.tactics_turn(state)
        return
    fighter = state.fighters[state.turn]
    while game.has_a_say(state, fighter) and not state.decided():
        search = search_for_turn(game, state)
        action = search.actions[think(search)]
        # Tactics take their own choice, and stand in for one that something unknown forbids.
        if action is search.actions[0] or not is_legal(state, action):
            game.tactics_turn(state)
            return
        action.apply(state)


def fight_out(
    game: AnySearching, state: State[Any], last_round: int, think: Think = think_here
) -> None:
    """As `Flow.fight_out`."""
    if not anyone_is_cunning(state):
        game.fight_out(state, last_round)
        return
    while not state.decided() and state.rounds_over() < last_round:
        game.resume(state)
        before = state.moment, state.turn
        if not state.decided():
            take_turn(game, state, think)
        game.settle(state)
        if (state.moment, state.turn) == before:  # nobody is left who can act
            return
