"""What time does: timers running out, and the end of a round."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.errors import Illegal
from rollunder.core.fighter import NOBODY, OUT, SURRENDERED
from rollunder.core.game import UNTIL_LIFTED
from rollunder.core.names import counted, fold
from rollunder.games.eclipse_phase.rules import records, timers
from rollunder.games.eclipse_phase.rules.areas import go_off
from rollunder.games.eclipse_phase.rules.damage import bleeding, restate
from rollunder.games.eclipse_phase.rules.drugs import review_doses
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hazards import bleed, burn
from rollunder.games.eclipse_phase.rules.initiative import retime
from rollunder.games.eclipse_phase.rules.records import Timer
from rollunder.games.eclipse_phase.rules.specials import A_MINUTE, SHOCK, lay_shock
from rollunder.games.eclipse_phase.rules.state import State


def lapse(state: State, slot: i64) -> None:
    """End what lasts until this fighter's place comes round, or with NOBODY, until now."""
    while True:
        due = [timer for timer in state.timers if _is_due(state, timer, slot)]
        if not due:
            return
        timers.cancel(state, due[:1])
        _run_out(state, due[0])


def _is_due(state: State, timer: Timer, slot: i64) -> bool:
    if timer.round != state.round:
        return timer.round < state.round
    if slot == NOBODY:
        return timer.phase <= state.phase
    return timer.phase == state.phase and timer.slot == slot


def _run_out(state: State, timer: Timer) -> None:
    fighter = state.fighters[timer.who]
    if timer.kind == records.STUN_ENDS:
        fighter.stunned = bool(timers.timers_of(state, fighter, records.STUN_ENDS))
        restate(state, fighter)
    elif timer.kind == records.EFFECT_ENDS:
        end_effect(state, fighter, timer.name)
    elif timer.kind == records.SHOCK_SETS_IN or timer.kind == records.SHOCK_EASES:
        _ease_shock(state, fighter, timer)
    elif timer.kind == records.WEAPON_COOLS:
        fighter.heat = tuple([name for name in fighter.heat if name != timer.name])
        if fighter.standing():
            state.tell("cooled", fighter, weapon=timer.name)
    elif timer.kind == records.DOSE_TURNS:
        review_doses(state, fighter)
    elif timer.kind == records.SURPRISE_ENDS:
        fighter.surprised = False
    else:
        go_off(state, timer)


def set_effect(
    state: State, fighter: Fighter, name: str, modifier: int, rounds: int, on: str = ""
) -> None:
    """The referee lays an effect for some rounds, or UNTIL_LIFTED. With 0 rounds it is lifted."""
    if rounds:
        endless = rounds == UNTIL_LIFTED
        until = "until it is lifted" if endless else f"for {counted(rounds, 'round')}"
        ending = timers.lay_effect(state, fighter, name, modifier, until, on)
        if not endless:
            timers.start_for(state, ending, rounds)
        retime(state, fighter)
    elif fold(name) in [fold(effect.name) for effect in fighter.effects]:
        end_effect(state, fighter, name)
    else:
        raise Illegal(f"{fighter.name} is under no effect called '{name}'.")


def end_effect(state: State, fighter: Fighter, name: str) -> None:
    timers.lift_effect(state, fighter, name)
    state.tell("effect-ends", fighter, effect=name)
    retime(state, fighter)


def _ease_shock(state: State, fighter: Fighter, timer: Timer) -> None:
    modifier, every = -30, A_MINUTE
    if timer.kind == records.SHOCK_EASES:
        modifier = 10 + sum([e.modifier for e in fighter.effects if e.name == SHOCK])
        every = timer.every
    if modifier < 0:
        again = lay_shock(state, fighter, modifier, every)
        timers.start_at(state, again, timer.round + every, timer.phase, timer.slot)
    else:
        end_effect(state, fighter, SHOCK)


def end_round(state: State) -> bool:
    """Fires burn and wounds bleed. Says whether anyone suffered."""
    suffered = False
    for fighter in state.fighters:
        if bleeding(state, fighter):
            bleed(state, fighter, 1)
            suffered = True
        if fighter.burning and (fighter.status <= OUT or fighter.status == SURRENDERED):
            burn(state, fighter)
            suffered = True
    return suffered
