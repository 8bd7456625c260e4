"""Taking damage: wounds, being out or dead, and stuns."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.affliction import worst_status
from rollunder.core.fighter import DEAD, NOBODY, OUT, STATUS_NAMES, STUNNED, SURRENDERED, UP
from rollunder.core.gravity import is_weightless
from rollunder.core.names import counted
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.initiative import join, retime
from rollunder.games.eclipse_phase.rules.records import STUN_ENDS, Timer
from rollunder.games.eclipse_phase.rules.rolls import passes
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.timers import cancel, start_for, timers_of


def wounds_from(state: State, fighter: Fighter, damage: i64) -> i64:
    if fighter.sheet.swarm:
        return 0
    threshold = fighter.sheet.wound_threshold
    if state.rules.multiple_wounds:
        return damage // threshold
    return 1 if damage > threshold else 0


def hurt(state: State, fighter: Fighter, damage: i64) -> None:
    """One hit's damage, past armor. It is never capped."""
    if damage <= 0:
        return
    wounds = wounds_from(state, fighter, damage)
    fighter.damage += damage
    fighter.wounds += wounds
    fighter.treated = False
    fighter.since_hurt = 0
    if state.logging:
        tell_health(state, "hurt", fighter, damage, wounds)
    restate(state, fighter)
    if wounds and state.rules.initiative_each_round:
        retime(state, fighter)
    if wounds and state.rules.wound_effects and fighter.status == UP:
        _test_against_wounds(state, fighter, wounds)


def _test_against_wounds(state: State, fighter: Fighter, wounds: i64) -> None:
    """A wound may knock it down, and two at once may knock it out."""
    check = plain_check(state, fighter, fighter.sheet.toughness)
    can_fall = not is_weightless(state.battlefield, fighter)
    if can_fall and not passes(state, "knockdown", fighter, check):
        fall_prone(state, fighter)
    if wounds >= 2 and not passes(state, "knockout", fighter, check):
        fighter.knocked_out = True
        restate(state, fighter)


def heal(state: State, fighter: Fighter, damage: i64, wounds: i64) -> None:
    damage, wounds = min(damage, fighter.damage), min(wounds, fighter.wounds)
    fighter.damage -= damage
    fighter.wounds -= wounds
    tell_health(state, "heal", fighter, damage, wounds)
    rejoin(state, fighter)


def rejoin(state: State, fighter: Fighter) -> None:
    """After any change for the better. One who was out when initiative was rolled rolls now."""
    restate(state, fighter)
    if state.under_way() and fighter.standing() and fighter.index not in state.order:
        join(state, fighter)
    else:
        retime(state, fighter)


def tell_health(state: State, kind: str, fighter: Fighter, damage: i64, wounds: i64) -> None:
    state.tell(
        kind,
        fighter,
        damage=damage,
        wounds=wounds,
        total=fighter.damage,
        durability=fighter.sheet.durability,
        threshold=fighter.sheet.wound_threshold,
        death=fighter.sheet.death_rating,
    )


def bleeding(state: State, fighter: Fighter) -> bool:
    if not state.rules.wound_effects or fighter.status != OUT or fighter.treated:
        return False
    return fighter.sheet.bleeds and fighter.wounds > 0 and fighter.damage > fighter.sheet.durability


def fall_prone(state: State, fighter: Fighter) -> None:
    if is_weightless(state.battlefield, fighter):
        return
    if state.logging and not fighter.prone:
        state.tell("falls", fighter)
    fighter.prone = True


def stun(state: State, fighter: Fighter) -> Timer:
    """Returns a timer for the caller to start and log. A stun lasts until its last timer ends."""
    fighter.stunned = True
    restate(state, fighter)
    return Timer(STUN_ENDS, fighter.index)


def stun_for(state: State, fighter: Fighter, rounds: i64) -> None:
    if state.logging:
        state.tell("stun", fighter, until=f"for {counted(rounds, 'round')}")
    start_for(state, stun(state, fighter), rounds)


def restate(state: State, fighter: Fighter) -> None:
    """Bring its status into line with its figures."""
    due = fighter.due_status()
    present = fighter.status <= DEAD or (fighter.status == SURRENDERED and due >= OUT)
    if present and due != fighter.status:
        if state.logging:
            _tell_status(state, fighter, due)
        fighter.status = due
    fighter.reckoned = fighter.status
    if fighter.status != UP:
        _let_go(state, fighter)


def _tell_status(state: State, fighter: Fighter, due: i64) -> None:
    news = STATUS_NAMES[due]
    if due == OUT and fighter.damage < fighter.sheet.durability:
        if worst_status(fighter.afflictions) == OUT and not fighter.knocked_out:
            return  # the hazard has said so
        news = "knocked out" if fighter.knocked_out else "catatonic"
    elif due == UP:
        news = "no longer stunned" if fighter.status == STUNNED else "up again"
    if due != STUNNED or fighter.status != UP:  # a new stun is told with its length
        state.tell("status", fighter, status=news)


def _let_go(state: State, fighter: Fighter) -> None:
    fighter.holding = NOBODY
    fighter.delaying = False
    if fighter.sustained:
        fighter.sustained = ()
    if state.suppressions:
        stop_suppressing(state, fighter)


def stop_suppressing(state: State, fighter: Fighter) -> None:
    others = [fire for fire in state.suppressions if fire.who != fighter.index]
    if len(others) < len(state.suppressions):
        state.suppressions = tuple(others)
        state.tell("suppression-ends", fighter)


def review(state: State, fighter: Fighter) -> None:
    """After an override. A status that the referee has set lasts, as far as its damage allows."""
    if fighter.status != fighter.reckoned and fighter.status <= DEAD:
        fighter.stunned = fighter.status == STUNNED
        fighter.knocked_out = fighter.status == OUT
        fighter.slain = fighter.status == DEAD
        cancel(state, timers_of(state, fighter, STUN_ENDS))
    rejoin(state, fighter)
