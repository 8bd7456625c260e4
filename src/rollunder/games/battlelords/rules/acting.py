"""Which act falls in which segment, and carrying one out."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import DEAD, SURRENDERED, UP
from rollunder.games.battlelords.rules.dropping import drop, has_a_target
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import throw
from rollunder.games.battlelords.rules.hand_fighting import strike_blow, strikes_in
from rollunder.games.battlelords.rules.healing import bris_left, give_aid, give_bri
from rollunder.games.battlelords.rules.matrices import complete_matrix
from rollunder.games.battlelords.rules.modifiers import make_check
from rollunder.games.battlelords.rules.movement import has_arrived, move, stroll, within_reach
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.records import (
    AID,
    BRI,
    CONTINUE,
    DRAW,
    FIGHT,
    GENERATE,
    MOVE,
    PASS,
    RELOAD,
    RUN,
    SHOOT,
    TARGET,
    TEST,
    THROW,
    Act,
)
from rollunder.games.battlelords.rules.shooting import ready_weapon, shoot
from rollunder.games.battlelords.rules.state import State


def declared_for(fighter: Fighter, segment: i64) -> Act | None:
    """Half actions fill segments 1 and 2. A full action fills all three."""
    first, second = fighter.first, fighter.second
    if first is None or segment == 1:
        return first
    last = first if second is None else second
    if last.is_half():
        return second if segment == 2 else None
    return last


def act_due(state: State, fighter: Fighter) -> Act | None:
    """What the fighter does on its turn in the present segment, if anything."""
    if fighter.generating is not None:
        return fighter.generating if fighter.matrix_due <= state.second() else None
    segment = state.segment
    act = declared_for(fighter, segment)
    if act is None or act.kind == SHOOT:
        return act
    if act.kind == FIGHT:
        due = strikes_in(fighter, act, segment) > 0
    elif act.kind == RUN:
        due = segment == 1 or not has_arrived(state, fighter, act)
    elif act.kind >= RELOAD:
        due = segment == SEGMENTS
    else:
        due = act.kind not in (PASS, GENERATE, CONTINUE)
    return act if due else None


def times_due(state: State, fighter: Fighter, act: Act) -> i64:
    """Only strikes come several to a segment."""
    return strikes_in(fighter, act, state.segment) if act.kind == FIGHT else 1


def take_turn(state: State, fighter: Fighter, act: Act) -> None:
    times = times_due(state, fighter, act)
    for earlier in range(times):
        if state.logging:
            state.dice.enter(f"blow {earlier + 1}" if times > 1 else "", fighter, act.target)
        done = carry_out(state, fighter, act)
        if state.logging:
            state.dice.leave()
        if not done:
            return


def carry_out(state: State, fighter: Fighter, act: Act) -> bool:
    """Do it once, and say whether it could be done."""
    kind = act.kind
    if kind == GENERATE:
        return complete_matrix(state, fighter, act)
    if kind in (AID, BRI):
        return _tend(state, fighter, act)
    if kind in (SHOOT, THROW, FIGHT, TARGET) and not has_a_target(state, act):
        return drop(state, fighter, act, "the target is out of the fight")
    if kind == SHOOT:
        return shoot(state, fighter, act)
    if kind == FIGHT:
        return strike_blow(state, fighter, act)
    if kind == THROW:
        return throw(state, fighter, act)
    _do_what_cannot_fail(state, fighter, act)
    return True


def _do_what_cannot_fail(state: State, fighter: Fighter, act: Act) -> None:
    if act.kind in (MOVE, RUN):
        move(state, fighter, act)
    elif act.kind == TARGET:
        fighter.target = act.target
        if state.logging:
            state.tell("target", fighter, whom=act.target)
    elif act.kind == DRAW:
        fighter.held = act.item
        if state.logging:
            state.tell("draw", fighter, weapon=fighter.sheet.weapons[act.item].name)
    elif act.kind == TEST:
        make_check(state, fighter, act)
    elif act.kind >= RELOAD:
        ready_weapon(state, fighter, fighter.sheet.weapons[act.item], act.kind == RELOAD)


def finish_tending(state: State, helper: Fighter) -> None:
    """Aid or a BRI that was declared is still given if the fight ends before segment 3."""
    act = helper.first
    if act is None or act.kind not in (AID, BRI) or helper.done == SEGMENTS:
        return
    if act.kind == BRI and not _has_a_bri(state, helper, act):
        return
    if helper.status == UP and not _is_past_help(state.fighters[act.target]):
        do_at_leisure(state, helper, act)


def _has_a_bri(state: State, helper: Fighter, act: Act) -> bool:
    return bris_left(state, helper) != 0 or act.details().waived


def _is_past_help(patient: Fighter) -> bool:
    return patient.status == DEAD or patient.status > SURRENDERED


def _tend(state: State, helper: Fighter, act: Act) -> bool:
    """Aid and a BRI are given beside the patient."""
    patient = state.fighters[act.target]
    if _is_past_help(patient):
        return drop(state, helper, act, "the patient is past help")
    if not within_reach(state, helper, act):
        return drop(state, helper, act, "the patient is out of reach")
    if act.kind == AID:
        give_aid(state, helper, patient)
    elif _has_a_bri(state, helper, act):
        give_bri(state, helper, patient)
    else:
        return drop(state, helper, act, "no BRI is left")
    return True


def do_at_leisure(state: State, fighter: Fighter, act: Act) -> None:
    """Outside the rounds there is time to get anywhere and reach anyone."""
    if act.kind == AID:
        give_aid(state, fighter, state.fighters[act.target])
    elif act.kind == BRI:
        give_bri(state, fighter, state.fighters[act.target])
    elif act.kind in (MOVE, RUN):
        stroll(state, fighter, act)
    else:
        _do_what_cannot_fail(state, fighter, act)
