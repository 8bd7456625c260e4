"""Starting what lasts for a time. `upkeep` ends it."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import NOBODY
from rollunder.core.names import fold
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.records import EFFECT_ENDS, SHOCK_EASES, Effect, Timer
from rollunder.games.eclipse_phase.rules.state import AIMERS_PHASE, FREE_PHASE, State


def start_at(state: State, timer: Timer, round_: i64, phase: i64, slot: i64) -> None:
    timer.round = round_
    timer.phase = phase
    timer.slot = slot
    state.set_timers([*state.timers, timer])


def start_for(state: State, timer: Timer, rounds: i64) -> None:
    """It ends that many rounds later, as the slot in which it began comes round."""
    if state.round:
        start_at(state, timer, state.round + rounds, min(state.phase, AIMERS_PHASE), state.slot)
    else:
        start_at(state, timer, 1 + rounds, FREE_PHASE, NOBODY)


def start_until_end(state: State, timer: Timer, rounds: i64) -> None:
    """It ends with this round, for 0, or with a later one."""
    start_at(state, timer, max(1, state.round) + rounds, AIMERS_PHASE, NOBODY)


def timers_of(state: State, fighter: Fighter, kind: int) -> list[Timer]:
    return [timer for timer in state.timers if timer.who == fighter.index and timer.kind == kind]


def cancel(state: State, cancelled: list[Timer]) -> None:
    if cancelled:
        state.set_timers([timer for timer in state.timers if timer not in cancelled])


def effect_timers(state: State, fighter: Fighter, name: str) -> list[Timer]:
    timers = timers_of(state, fighter, EFFECT_ENDS) + timers_of(state, fighter, SHOCK_EASES)
    return [timer for timer in timers if fold(timer.name) == fold(name)]


def lift_effect(state: State, fighter: Fighter, name: str) -> None:
    fighter.effects = tuple([e for e in fighter.effects if fold(e.name) != fold(name)])
    cancel(state, effect_timers(state, fighter, name))


def lay_effect(
    state: State, fighter: Fighter, name: str, modifier: int, until: str, on: str = ""
) -> Timer:
    """It replaces any effect of that name. The caller may start the timer returned, to end it."""
    lift_effect(state, fighter, name)
    fighter.effects = (*fighter.effects, Effect(name, modifier, on))
    if state.logging:
        state.tell("effect", fighter, effect=name, modifier=modifier, until=until, on=on)
    return Timer(EFFECT_ENDS, fighter.index, name)
