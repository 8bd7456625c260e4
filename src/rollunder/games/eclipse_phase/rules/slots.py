"""What a slot holds: one quick action, if wanted, then one main action, which ends it."""

from __future__ import annotations

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY, STATUS_NAMES, UP, WAITING
from rollunder.games.eclipse_phase.rules.fighter import FOAM, Fighter
from rollunder.games.eclipse_phase.rules.state import AIMERS_PHASE, FREE_PHASE, State


def has_slot(state: State, fighter: Fighter) -> bool:
    """In this phase, whether or not it can use it."""
    if state.phase == FREE_PHASE:
        return fighter.ambushing
    if state.phase == AIMERS_PHASE:
        return fighter.full_aim != NOBODY and not state.rules.aim_is_action
    return fighter.sheet.speed >= state.phase


def unfit(fighter: Fighter) -> list[str]:
    if fighter.status == WAITING:
        raise Illegal(f"{fighter.name} has not arrived yet.")
    if fighter.status != UP:
        status = STATUS_NAMES[fighter.status]
        return [f"{fighter.name} {'has' if status in ('fled', 'surrendered') else 'is'} {status}."]
    return []


def out_of_turn(state: State, fighter: Fighter) -> list[str]:
    """Outside a fight there are no turns to wait for."""
    if fighter.status != UP:
        return unfit(fighter)
    if state.under_way() and state.turn != fighter.index and not fighter.delaying:
        return [f"It is not {fighter.name}'s turn."]
    return []


def outside_fight(state: State) -> list[str]:
    if state.under_way():
        return []
    return ["The fight has ended." if state.ended else "The fight has not begun."]


def quick_taken(state: State, fighter: Fighter) -> list[str]:
    if state.under_way() and fighter.quick_used:
        return [f"{fighter.name} has already taken the one quick action in this slot."]
    return []


def held(state: State, fighter: Fighter) -> bool:
    """Grappled, or stuck in foam."""
    if fighter.held_by == NOBODY or fighter.held_by == FOAM:
        return fighter.held_by == FOAM
    return state.fighters[fighter.held_by].holding == fighter.index


def pinned(state: State, fighter: Fighter) -> list[str]:
    return [f"{fighter.name} is held, and must escape first."] if held(state, fighter) else []


def take_turn(state: State, fighter: Fighter) -> None:
    """One who has delayed cuts in. In a later phase, that costs the phase's slot."""
    if not fighter.delaying or state.turn == fighter.index:
        return
    if state.turn != NOBODY:
        state.interrupted = (*state.interrupted, state.turn)
    state.turn = fighter.index
    state.moment += 1
    if fighter.passed != state.stamp():
        fighter.forfeit = state.stamp()
    state.tell("cuts-in", fighter)


def use_quick(state: State, fighter: Fighter) -> None:
    take_turn(state, fighter)
    if state.turn == fighter.index:
        fighter.quick_used = True
        fighter.acted = True
        state.phase_begun = True


def spend(state: State, fighter: Fighter) -> None:
    """After a main action. One that the referee allowed out of turn costs nobody a slot."""
    fighter.aimed = False
    fighter.full_aim = NOBODY
    if state.turn == fighter.index:
        fighter.quick_used = False
        fighter.delaying = False
        fighter.acted = True
        state.phase_begun = True
        state.spent = True
