"""Attacking the unaware, and their place in the order once they wake."""

from __future__ import annotations

from rollunder.core import awareness
from rollunder.core.fighter import NOBODY
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.initiative import join
from rollunder.games.eclipse_phase.rules.records import SURPRISE_ENDS, Timer
from rollunder.games.eclipse_phase.rules.state import ROUND_OVER, State
from rollunder.games.eclipse_phase.rules.timers import start_at


def catch_unawares(state: State, attacker: Fighter, targets: list[int]) -> None:
    """Any of these who is unaware wakes, and is surprised until this phase ends."""
    awareness.wake(state, attacker)
    for index in targets:
        if index != NOBODY and awareness.attacked(state, state.fighters[index], attacker):
            state.fighters[index].surprised = True
            start_at(state, Timer(SURPRISE_ENDS, index), max(1, state.round), state.phase, NOBODY)
            state.tell("ambushed", state.fighters[index], surprised=True)


def review_order(state: State) -> None:
    """The unaware have no place in it. Whoever has woken joins as a reinforcement does."""
    all_will_roll = state.phase == ROUND_OVER and state.rules.initiative_each_round
    all_placed = len(state.order) == len(state.fighters)  # spares searching it at every slot
    for fighter in state.fighters:
        if fighter.unaware:
            if fighter.index in state.order:
                state.order.remove(fighter.index)
                state.place = 0
                state.spent = state.spent or state.turn == fighter.index
                fighter.delaying = False
        elif not (all_placed or all_will_roll) and _lacks_place(state, fighter):
            if fighter.surprised:
                fighter.passed = state.stamp()
            join(state, fighter)


def _lacks_place(state: State, fighter: Fighter) -> bool:
    return fighter.standing() and fighter.index not in state.order
