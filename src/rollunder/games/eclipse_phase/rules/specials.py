"""What a weapon does besides damage: shock, and the effects in the gear tables."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.exposure import deliver
from rollunder.games.eclipse_phase.rules import timers
from rollunder.games.eclipse_phase.rules.check import bare_check, plain_check
from rollunder.games.eclipse_phase.rules.damage import fall_prone, stun, stun_for
from rollunder.games.eclipse_phase.rules.fighter import FOAM, Fighter
from rollunder.games.eclipse_phase.rules.outcome import EXCELLENT
from rollunder.games.eclipse_phase.rules.records import SHOCK_EASES, SHOCK_SETS_IN, Timer
from rollunder.games.eclipse_phase.rules.rolls import failure, passes
from rollunder.games.eclipse_phase.rules.skills import Rating
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.swarms import pulse
from rollunder.games.eclipse_phase.rules.weapon import Weapon

SHOCK: Final = "shock"
A_MINUTE: Final = 20  # rounds


def shock_rating(target: Fighter) -> Rating:
    parts: list[tuple[str, int]] = [
        ("damage", -target.damage),
        ("energy armor", target.armor(True)),
        ("shock proof", 10 if target.sheet.armor.shockproof else 0),
    ]
    return Rating("Durability", target.sheet.durability, parts)


def shock(state: State, target: Fighter) -> bool:
    """The test comes before damage, and has no modifiers. Says whether the DV is halved."""
    if target.sheet.synth or target.down():
        return False
    failed = failure(state, "shock", target, bare_check(state, shock_rating(target)), 10)
    if not state.rules.book_shock:
        if failed > 1:
            stun_for(state, target, failed - 1)
        return False
    timers.cancel(state, timers.timers_of(state, target, SHOCK_SETS_IN))
    if not failed:
        timers.start_until_end(state, lay_shock(state, target, -30, 1), 1)
        return True
    rounds = max(3, failed - 1)
    timers.lift_effect(state, target, SHOCK)
    stun_for(state, target, rounds)
    fall_prone(state, target)
    timers.start_for(state, Timer(SHOCK_SETS_IN, target.index), rounds)
    return False


def lay_shock(state: State, target: Fighter, modifier: int, every: int) -> Timer:
    """Returns the timer that eases it, for the caller to start."""
    pace = "minute" if every == A_MINUTE else "round"
    timers.lay_effect(state, target, SHOCK, modifier, f"and it eases by 10 a {pace}")
    timer = Timer(SHOCK_EASES, target.index, SHOCK)
    timer.every = every
    return timer


def leave_to_referee(state: State, fighter: Fighter, matter: str) -> None:
    if state.logging:
        state.tell("judged", fighter, matter=matter)


def _release_payload(state: State, weapon: Weapon, target: Fighter, pierced: bool) -> None:
    if pierced or not weapon.payload_needs_damage:
        deliver(state, target, weapon.payload, pierced)
    elif state.logging:
        hazard: str = state.hazards.named(weapon.payload)["name"]
        state.tell("hazard", target, hazard=hazard, news="safe", matter="armor")


def aftermath(state: State, weapon: Weapon, target: Fighter, margin: i64, pierced: bool) -> None:
    """After a hit's damage. It has `pierced` if any of that got past armor."""
    if weapon.payload:
        _release_payload(state, weapon, target, pierced)
    if target.sheet.swarm and weapon.against_swarms == "emp":
        pulse(state, target)
    if weapon.judged:
        leave_to_referee(state, target, f"{weapon.name}: {weapon.judged}")
    if weapon.special == "ignite":
        if margin >= EXCELLENT:
            set_alight(state, target, True)
    elif target.down():
        return
    elif weapon.special == "stun":
        _dazzle(state, target)
    elif weapon.special == "agony":
        _agonize(state, target)
    elif weapon.special == "freeze":
        _freeze(state, target, margin)
    elif weapon.special == "concussion":
        _concuss(state, target)
    elif weapon.special == "overload":
        _overload(state, target)


def set_alight(state: State, target: Fighter, torched: bool) -> None:
    target.burning = max(1, target.burning)
    target.torched = target.torched or torched
    state.tell("alight", target)


def daze(state: State, target: Fighter) -> None:
    target.dazed = True
    state.tell("dazed", target)


def _dazzle(state: State, target: Fighter) -> None:
    sheet = target.sheet
    rating = sheet.abilities.times("som", 3 if sheet.synth or sheet.ignored_wounds else 2)
    if not passes(state, "resist", target, plain_check(state, target, rating)):
        daze(state, target)


def _agonize(state: State, target: Fighter) -> None:
    if target.sheet.synth:
        return
    check = plain_check(state, target, target.sheet.abilities.times("wil", 3))
    if not passes(state, "resist", target, check):
        leave_to_referee(state, target, "the victim must retreat from the beam")
    timers.start_for(state, timers.lay_effect(state, target, "agony", -20, "for 1 round"), 1)


def _freeze(state: State, target: Fighter, margin: i64) -> None:
    rating = target.sheet.abilities.times("ref", 3)
    check = plain_check(state, target, rating, "excellent hit", -30 if margin >= EXCELLENT else 0)
    if not passes(state, "resist", target, check):
        target.held_by = FOAM
        state.tell("trapped", target)


def _concuss(state: State, target: Fighter) -> None:
    check = plain_check(state, target, target.sheet.abilities.times("som", 2))
    failed = failure(state, "resist", target, check, 30)
    if failed:
        fall_prone(state, target)
    if failed > 1:
        state.tell("stun", target, until="to the end of the next round")
        timers.start_until_end(state, stun(state, target), 1)
    timers.start_until_end(
        state, timers.lay_effect(state, target, "concussion", -10, "for this round"), 0
    )


def _overload(state: State, target: Fighter) -> None:
    check = plain_check(state, target, target.sheet.abilities.sum_of(["som", "wil"]))
    failed = failure(state, "resist", target, check, 30)
    if failed > 1:
        stun_for(state, target, 3)
    elif failed:
        leave_to_referee(state, target, "the victim must leave the area")
    until = "for a minute, or until the referee lifts it on leaving the area"
    timers.start_for(state, timers.lay_effect(state, target, "overload", -30, until), A_MINUTE)
