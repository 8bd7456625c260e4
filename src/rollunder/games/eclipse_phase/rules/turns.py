"""Rounds, phases and slots: whose turn it is."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core import awareness, exposure, goals, limits
from rollunder.core.fighter import NOBODY, STUNNED, UP, WAITING
from rollunder.games.eclipse_phase.rules import initiative, records
from rollunder.games.eclipse_phase.rules.damage import restate, stop_suppressing
from rollunder.games.eclipse_phase.rules.drugs import age_doses, review_doses
from rollunder.games.eclipse_phase.rules.fighter import ANYONE, UNGUARDED, Fighter
from rollunder.games.eclipse_phase.rules.hazards import put_out
from rollunder.games.eclipse_phase.rules.slots import has_slot
from rollunder.games.eclipse_phase.rules.state import (
    AIMERS_PHASE,
    FREE_PHASE,
    ROUND_OVER,
    ROUND_SECONDS,
    State,
)
from rollunder.games.eclipse_phase.rules.timers import cancel, lift_effect, timers_of
from rollunder.games.eclipse_phase.rules.unawares import review_order
from rollunder.games.eclipse_phase.rules.upkeep import end_round, lapse


def start(state: State) -> None:
    awareness.look_around(state)
    _begin_round(state)
    settle(state)
    if state.logging and state.phase == FREE_PHASE and not state.decided():
        state.tell("phase", None)


def join(state: State, fighter: Fighter) -> None:
    """A newcomer takes a place in the order."""
    initiative.join(state, fighter)


def settle(state: State) -> None:
    """Move the turn on if it is spent. Once one side has won, nobody has the turn."""
    if state.goals:
        goals.review(state)
    if not state.under_way() or (state.has_unaware and _is_lulled(state)):
        return
    if not state.decided():
        eventful = _play_on(state, True)
        if state.has_unaware and _is_lulled(state):
            return
        if not (eventful and state.decided()):
            return
    if state.turn != NOBODY:
        state.paused = state.turn
        state.turn = NOBODY


def resume(state: State) -> None:
    """Play on, even though the fight is decided."""
    if state.under_way() and not (state.has_unaware and _is_lulled(state)):
        _play_on(state, False)


def _is_lulled(state: State) -> bool:
    """Bring the order and the lull into line with who is aware, and say whether there is a lull."""
    changed = awareness.review_lull(state)
    if changed and state.lulled:
        _stand_down(state)
    if changed or state.lulled:
        for fighter in state.fighters:
            _catch_breath(state, fighter)
    review_order(state)
    return state.lulled


def _stand_down(state: State) -> None:
    """A lull ends the round, if that has begun, so that the next clash begins a new one."""
    state.turn = state.paused = state.slot = NOBODY
    state.interrupted = ()
    state.spent = False
    if state.phase != FREE_PHASE:
        state.phase = ROUND_OVER
    for fighter in state.fighters:
        fighter.full_aim = NOBODY
        _end_what_lasts_until_slot(state, fighter)
        stop_suppressing(state, fighter)


def _catch_breath(state: State, fighter: Fighter) -> None:
    """Nothing done in a lull is charged to a round. No rounds pass, so a stun just wears off."""
    fighter.moved = 0.0
    fighter.sprinted = 0
    fighter.acted = fighter.given_up = False
    stuns = timers_of(state, fighter, records.STUN_ENDS)
    if stuns and state.lulled:
        cancel(state, stuns)
        fighter.stunned = False
        restate(state, fighter)


def _play_on(state: State, until_decided: bool) -> bool:
    """Find who acts next. Says whether fire, bleeding or a fuse may have hurt anyone meanwhile."""
    if state.paused != NOBODY:
        state.turn = state.paused
        state.paused = NOBODY
    if _turn_stands(state):
        return False
    eventful = False
    last_round = state.round + limits.ROUNDS
    began = state.stamp()
    while True:
        if state.phase == ROUND_OVER:
            if state.round >= last_round or not _anyone_will_act(state):
                return eventful
            _begin_round(state)
            if state.goals and goals.review(state):  # a hazard may have struck
                return True
            eventful = True
        eventful = eventful or state.due <= state.round
        if _next_slot(state):
            if state.logging and state.stamp() != began:
                _tell_phase(state)
            return eventful
        eventful = _next_phase(state) or eventful
        if state.goals and goals.review(state):
            return True
        if eventful and until_decided and state.decided():
            return True


def _tell_phase(state: State) -> None:
    """A round's first phase goes without saying, unless an ambush comes before it."""
    if state.phase != 1 or any(fighter.ambushing for fighter in state.fighters):
        state.tell("phase", None)


def _turn_stands(state: State) -> bool:
    """Whether anyone still has a turn to finish: its holder, or one on whom another cut in."""
    while state.turn != NOBODY:
        holder = state.fighters[state.turn]
        if not state.spent and holder.status == UP and not _loses_action(state, holder):
            return True
        state.spent = False
        state.turn = NOBODY
        state.moment += 1
        if state.interrupted:
            state.turn = state.interrupted[-1]
            state.interrupted = state.interrupted[:-1]
    return False


def _loses_action(state: State, fighter: Fighter) -> bool:
    if not fighter.dazed:
        return False
    fighter.dazed = False
    fighter.delaying = False
    state.tell("action-lost", fighter)
    return True


def _anyone_will_act(state: State) -> bool:
    for fighter in state.fighters:
        if (fighter.status == UP and not fighter.unaware) or fighter.status == WAITING:
            return True
        if fighter.afflictions and fighter.status == STUNNED:
            return True
    return any(timer.kind == records.STUN_ENDS for timer in state.timers)


def _begin_round(state: State) -> None:
    state.round += 1
    state.phase = FREE_PHASE
    state.slot = NOBODY
    state.phase_begun = False
    if state.logging:
        state.tell("round", None)
    ambush = False
    for fighter in state.fighters:
        _refresh(state, fighter)
        ambush = ambush or fighter.ambushing
    everyone_rolls = state.round == 1 or state.rules.initiative_each_round
    if everyone_rolls:
        state.order = []
    for fighter in state.fighters:
        arrives = fighter.status == WAITING and fighter.card.arrives <= state.round
        if arrives:
            fighter.status = fighter.due_status()
            fighter.reckoned = fighter.status
            state.tell("arrives", fighter)
            awareness.look_from(state, fighter)
        if (everyone_rolls or arrives) and fighter.standing() and not fighter.unaware:
            initiative.roll_initiative(state, fighter)
        elif everyone_rolls:
            fighter.charging = False  # it has no place left to come round
    if state.logging and everyone_rolls:
        state.tell("order", None, targets=state.order.copy())
    exposure.begin_round(state)
    state.place = 0 if ambush else len(state.order)


def _refresh(state: State, fighter: Fighter) -> None:
    fighter.moved = 0.0
    fighter.sprinted = 0
    fighter.acted = False
    fighter.given_up = False
    fighter.zeroed = NOBODY
    if state.round == 1:
        return
    fighter.ambushing = False
    if state.rules.initiative_each_round:
        fighter.startled = 0
    if fighter.doses:
        _age_doses(state, fighter)


def _age_doses(state: State, fighter: Fighter) -> None:
    age_doses(fighter, ROUND_SECONDS)
    # A dose taken in this fight turns as the slot in which it was taken comes round.
    if all(timer.round != state.round for timer in timers_of(state, fighter, records.DOSE_TURNS)):
        review_doses(state, fighter)


def _next_phase(state: State) -> bool:
    """Skips the phases in which nothing can happen. Says whether the round's end hurt anyone."""
    timed = state.due <= state.round
    if timed:
        lapse(state, NOBODY)
    phase = state.phase + 1
    if phase > 1 and not timed:
        phase = _first_phase_in_use(state, phase)
    state.phase_begun = False
    state.place = 0
    if phase < ROUND_OVER:
        state.phase = phase
        state.slot = NOBODY
        return False
    suffered = end_round(state)
    state.phase = ROUND_OVER
    return suffered


def _first_phase_in_use(state: State, phase: i64) -> i64:
    found: i64 = ROUND_OVER
    for fighter in state.fighters:
        if fighter.sheet.speed >= phase:
            return phase
        if fighter.full_aim != NOBODY and phase <= AIMERS_PHASE:
            found = AIMERS_PHASE
    return found


def _next_slot(state: State) -> bool:
    if state.hurrying and _hurried_slot(state):
        return True
    stamp = state.stamp()
    while state.place < len(state.order):
        fighter = state.fighters[state.order[state.place]]
        state.place += 1
        if fighter.passed != stamp and _comes_round(state, fighter):
            return True
    return False


def _hurried_slot(state: State) -> bool:
    """Give the turn to the first who spent Moxie to go first. Says whether there was one."""
    stamp = state.stamp()
    for index in state.order.copy():
        fighter = state.fighters[index]
        waiting = 0 < fighter.hurries_from <= stamp and fighter.passed != stamp
        if waiting and has_slot(state, fighter):
            fighter.hurries_from = 0
            if _comes_round(state, fighter):
                return True
    state.hurrying = any(fighter.hurries_from > 0 for fighter in state.fighters)
    return False


def _comes_round(state: State, fighter: Fighter) -> bool:
    """A fighter's place is reached. Says whether it takes the turn."""
    fighter.passed = state.stamp()
    state.slot = fighter.index
    if state.due <= state.round:
        lapse(state, fighter.index)
    if not has_slot(state, fighter):
        return False
    _end_what_lasts_until_slot(state, fighter)
    given_up = fighter.given_up and state.phase != AIMERS_PHASE
    if given_up or fighter.forfeit == fighter.passed:
        return False
    if fighter.status != UP or fighter.surprised or _loses_action(state, fighter):
        fighter.full_aim = NOBODY
        return False
    state.turn = fighter.index
    state.moment += 1
    return True


def _end_what_lasts_until_slot(state: State, fighter: Fighter) -> None:
    fighter.charging = False
    fighter.delaying = False
    fighter.quick_used = False
    fighter.aimed = False
    if fighter.guard and (state.rules.defense_is_action or fighter.guard_round < state.round):
        fighter.guard = UNGUARDED
    if state.suppressions:
        _end_suppression(state, fighter)


def _end_suppression(state: State, fighter: Fighter) -> None:
    for fire in state.suppressions:
        is_over = state.rules.suppression_is_action or fire.round < state.round
        if fire.who == fighter.index and is_over:
            stop_suppressing(state, fighter)


def next_in_line(state: State, among: list[Fighter]) -> Fighter | None:
    """Who of these, given in their order, is next as things stand. None if dice will decide."""
    ready = [fighter for fighter in among if fighter.status == UP]
    for fighter in ready:
        free = not fighter.given_up or state.phase == AIMERS_PHASE
        if free and fighter.passed != state.stamp() and has_slot(state, fighter):
            return fighter
    later = [f for f in ready if f.sheet.speed > state.phase and not f.given_up]
    if state.phase < AIMERS_PHASE:
        later += [f for f in ready if f.full_aim == ANYONE]
    if not (later or state.rules.initiative_each_round):
        later = ready
    return later[0] if later else None


def yield_turn(state: State) -> None:
    """The holder, if it has done nothing yet, waits for its place to come round again."""
    if state.turn == NOBODY or state.interrupted or state.turn != state.slot:
        return
    holder = state.fighters[state.turn]
    if not holder.quick_used:
        holder.passed = 0
        state.turn = NOBODY
        state.place = 0


def swap(state: State, one: Fighter, other: Fighter) -> None:
    """Exchange two places in the order. Nobody gains or loses a slot by it."""
    if state.turn == one.index or state.turn == other.index:
        yield_turn(state)
    first, second = state.order.index(one.index), state.order.index(other.index)
    state.order[first], state.order[second] = other.index, one.index
    state.place = 0


def end(state: State) -> None:
    for timer in state.timers:
        if timer.kind == records.EFFECT_ENDS or timer.kind == records.SHOCK_EASES:
            lift_effect(state, state.fighters[timer.who], timer.name)
        elif timer.kind == records.FUSE_ENDS:
            state.tell("left-live", None, weapon=timer.name)
    state.set_timers([])
    state.suppressions = ()
    state.interrupted = ()
    state.turn = state.paused = NOBODY
    state.spent = False
    for fighter in state.fighters:
        fighter.stunned = fighter.dazed = fighter.surprised = fighter.given_up = False
        fighter.guard = UNGUARDED
        fighter.full_aim = fighter.holding = fighter.held_by = NOBODY
        fighter.heat = fighter.dropped = ()
        fighter.moved = 0.0
        put_out(state, fighter)
        _end_what_lasts_until_slot(state, fighter)
        restate(state, fighter)
