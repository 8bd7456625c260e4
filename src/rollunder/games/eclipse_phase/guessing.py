"""What a player can tell of a fight, beyond what every game has. See `core/guess.py`."""

from __future__ import annotations

from copy import copy
from typing import cast

from rollunder.core.fighter import DEAD, NOBODY, OUT, STUNNED
from rollunder.core.game import Spec
from rollunder.core.guess import Guess
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.initiative import initiative_before_die
from rollunder.games.eclipse_phase.rules.records import STUN_ENDS, Suppression, Timer
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.timers import start_until_end

PROVISO = "A stand-in's live grenades and suppressive fire are left out."
_HARM = ("damage", "wounds", "stress", "traumas", "moxie_spent", "first_aid", "carried_over")


def stand_in_sheet(model: Fighter, other: Fighter) -> Spec:
    unhurt = {key: value for key, value in model.card.spec.items() if key not in _HARM}
    return unhurt | {"size": other.card.spec.get("size", "medium")}


def fill_in(guess: Guess) -> None:
    true, state = cast(State, guess.voice.state), cast(State, guess.state)
    _whose_turn(guess, true, state)
    state.set_timers([_timer(guess, timer) for timer in true.timers if _shows(guess, timer)])
    fires = [fire for fire in true.suppressions if guess.knows(fire.who)]
    state.suppressions = tuple(_suppression(guess, fire) for fire in fires)
    for real, fighter in guess.pairs():
        fighter.passed = real.passed if real.passed == true.stamp() else 0
        fighter.held_by, fighter.holding = guess.index(real.held_by), guess.index(real.holding)
        if guess.knows(real.index):
            fighter.full_aim, fighter.zeroed = guess.index(real.full_aim), guess.index(real.zeroed)
        else:
            _pose(state, fighter, real)
    state.hurrying = any(fighter.hurries_from for fighter in state.fighters)
    _give_initiatives(guess, true, state)


def _whose_turn(guess: Guess, true: State, state: State) -> None:
    state.phase, state.spent = true.phase, true.spent
    state.turn, state.slot = guess.index(true.turn), guess.index(true.slot)
    state.place = state.order.index(state.slot) + 1 if state.slot in state.order else 0
    state.phase_begun = state.place > 1
    state.interrupted = tuple(guess.seen(true.interrupted))
    if true.moved_at == true.moment:
        state.moved_at = state.moment


def _shows(guess: Guess, timer: Timer) -> bool:
    spot = timer.spot
    return guess.knows(timer.who) and (spot is None or guess.voice.sees_place(spot.x, spot.y))


def _timer(guess: Guess, true: Timer) -> Timer:
    timer = true.copy()
    timer.who, timer.slot = guess.index(true.who), guess.index(true.slot)
    timer.smothered_by = guess.index(true.smothered_by)
    return timer


def _suppression(guess: Guess, true: Suppression) -> Suppression:
    fire = copy(true)
    fire.who = guess.index(true.who)
    fire.named, fire.attacked = guess.seen(true.named), guess.seen(true.attacked)
    return fire


def _pose(state: State, stand_in: Fighter, real: Fighter) -> None:
    """How long a stun will last is a secret, so it is taken to end with the round."""
    stand_in.cover, stand_in.prone, stand_in.delaying = real.cover, real.prone, real.delaying
    stand_in.stunned = real.status == STUNNED
    stand_in.knocked_out, stand_in.slain = real.status == OUT, real.status == DEAD
    stand_in.reckoned = stand_in.due_status()
    if stand_in.stunned:
        start_until_end(state, Timer(STUN_ENDS, stand_in.index), 0)


def _give_initiatives(guess: Guess, true: State, state: State) -> None:
    """Only the order is told, so a stand-in has that of the known fighter before it."""
    known = [true.fighters[index].initiative for index in true.order if guess.knows(index)]
    initiative = max(known, default=0) + 1
    for index in true.order:
        if guess.knows(index):
            initiative = true.fighters[index].initiative
        elif guess.index(index) != NOBODY:
            stand_in = state.fighters[guess.index(index)]
            stand_in.initiative = stand_in.placed_at = initiative
            stand_in.initiative_base = initiative_before_die(state, stand_in).total
