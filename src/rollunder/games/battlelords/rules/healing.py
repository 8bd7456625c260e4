"""Aid, healing, rest, BRIs and revival."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core import belongings, exposure
from rollunder.core.fighter import DEAD, OUT, UNLIMITED, WAITING
from rollunder.core.tally import Tally
from rollunder.games.battlelords.rules.damage import become, follow_body_points
from rollunder.games.battlelords.rules.fighter import DAY, Fighter
from rollunder.games.battlelords.rules.modifiers import age_effects, roll_under
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.state import State

_TEMPORARY_POINT: Final = 300  # seconds to heal one


def tell_of_condition(state: State, fighter: Fighter) -> None:
    """As it enters a fight: what being unfit has done to its figures, and whether it is dying."""
    if fighter.vigor < 1 and fighter.standing():
        figures = {"damage_bonus": fighter.damage_bonus, "deaths_door": fighter.deaths_door}
        state.tell("unfit", fighter, fitness=fighter.fitness_percent(), **figures)
    warn_if_dying(state, fighter)


def warn_if_dying(state: State, fighter: Fighter) -> None:
    if fighter.dies_in and fighter.status < WAITING:
        state.tell("dying", fighter, rounds=fighter.dies_in)


def heal(state: State, fighter: Fighter, points: i64) -> None:
    """Temporary damage goes first. Healing does not raise the dead."""
    healed = max(min(points, fighter.damage), 0)
    fighter.temporary = max(fighter.temporary - healed, 0)
    _restore(state, fighter, healed)


def _restore(state: State, fighter: Fighter, points: i64) -> None:
    fighter.damage -= points
    if state.logging:
        state.tell("heal", fighter, points=points, left=fighter.body_points())
    end_injuries_if_whole(state, fighter)
    follow_body_points(state, fighter, False)


def end_injuries_if_whole(state: State, fighter: Fighter) -> None:
    if fighter.damage:
        return
    if fighter.injuries and state.logging:
        state.tell("mended", fighter)
    fighter.injuries = ()
    fighter.injuries_felt = fighter.dies_in = fighter.rested = fighter.rested_briefly = 0


def give_aid(state: State, helper: Fighter, patient: Fighter) -> None:
    """It stops the clock of an injury that would kill."""
    state.tell("aid", helper, whom=patient.index, dying=patient.dies_in > 0)
    patient.dies_in = 0


def bris_carried(fighter: Fighter) -> i64:
    """Those under its sheet's `bris` and among its gear, or UNLIMITED if neither counts them."""
    in_gear: i64 = belongings.count_of(fighter, "BRI")
    return fighter.bris if in_gear == belongings.UNCOUNTED else max(fighter.bris, 0) + in_gear


def bris_left(state: State, fighter: Fighter) -> i64:
    """A sheet that gives no doses has none if a friend's sheet counts them, or else UNLIMITED."""
    if bris_carried(fighter) == UNLIMITED:
        for other in state.fighters:
            counts = bris_carried(other) != UNLIMITED and not state.concealed(other.index)
            if counts and not state.are_foes(fighter, other):
                return 0
    return bris_carried(fighter)


def give_bri(state: State, giver: Fighter, patient: Fighter) -> None:
    table = state.rules.tables["bri"]
    seconds: i64 = table["minutes"] * 60
    too_late = 0 < patient.dies_in * SEGMENTS < seconds
    state.tell(
        "bri",
        giver,
        whom=patient.index,
        minutes=table["minutes"],
        too_late=too_late,
        stand_in=table["stand_in"],
    )
    if giver.bris > 0:
        giver.bris -= 1
    else:
        belongings.use_one(state, giver, "BRI")
    if not seconds:
        _bri_works(state, patient)
    elif not patient.bri_in:
        patient.bri_in = seconds


def _bri_works(state: State, fighter: Fighter) -> None:
    """Body points come back at once, and fitness only by the day."""
    fighter.fitness_cap = fighter.fitness()
    state.tell("bri_works", fighter)
    heal(state, fighter, fighter.damage)


def run_clocks(state: State, fighter: Fighter, seconds: i64) -> None:
    """Time passes for one who is dying or has had a BRI. Whichever is due first comes first."""
    dying = fighter.dies_in * SEGMENTS
    if fighter.bri_in:
        works = fighter.bri_in <= seconds and (not dying or fighter.bri_in <= dying)
        fighter.bri_in = 0 if works else max(fighter.bri_in - seconds, 1)
        if works:
            _bri_works(state, fighter)
    if fighter.dies_in:
        fighter.dies_in = max(fighter.dies_in - seconds // SEGMENTS, 0)
        if not fighter.dies_in:
            state.tell("succumbs", fighter)
            become(state, fighter, DEAD)


def rest(state: State, seconds: i64) -> None:
    for fighter in state.fighters:
        if fighter.status < WAITING:
            _rest(state, fighter, seconds)


def _rest(state: State, fighter: Fighter, seconds: i64) -> None:
    age_effects(state, fighter, seconds // SEGMENTS)
    exposure.pass_time(state, fighter, seconds)
    since_bri, fit_before = seconds - fighter.bri_in, fighter.fitness_percent()
    if fighter.status != DEAD:
        run_clocks(state, fighter, seconds)
    if fighter.status == DEAD:
        return
    daily = float(state.rules.tables["bri"]["fitness_a_day"]) / 100
    regained = daily * float(max(since_bri, 0)) / float(DAY)
    fighter.fitness_cap = min(fighter.fitness_cap + regained, 1.0)
    points = _rest_off_real_damage(state, fighter, seconds)
    points += _rest_off_temporary_damage(fighter, seconds)
    if points:
        _restore(state, fighter, points)
    end_injuries_if_whole(state, fighter)
    if fighter.fitness_percent() != fit_before:
        state.tell("fitness", fighter, fitness=fighter.fitness_percent())
    warn_if_dying(state, fighter)


def _rest_off_real_damage(state: State, fighter: Fighter, seconds: i64) -> i64:
    """One body point for each full period."""
    real = fighter.damage - fighter.temporary
    if not real:
        return 0
    period, rested = fighter.seconds_a_point(), fighter.rested + seconds
    points = min(rested // period, real)
    fighter.rested = rested % period if points < real else 0
    if points:
        label = "" if fighter.injuries else state.rules.tables["rest"]["stand_in"]
        state.tell("rested", fighter, days=period // DAY, stand_in=label)
    return points


def _rest_off_temporary_damage(fighter: Fighter, seconds: i64) -> i64:
    rested = fighter.rested_briefly + seconds
    points = min(rested // _TEMPORARY_POINT, fighter.temporary)
    fighter.temporary -= points
    fighter.rested_briefly = rested % _TEMPORARY_POINT if fighter.temporary else 0
    return points


def revive(state: State, fighter: Fighter) -> None:
    """A roll against its resurrection figure. It comes back just above Death's Door, or better."""
    if not roll_under(state, "revival", fighter, Tally("resurrection", fighter.resurrection, True)):
        return
    short = fighter.deaths_door + 1 - fighter.real_body_points()
    fighter.damage -= max(short, 0)
    fighter.implied = fighter.status_by_body_points()
    fighter.status = min(fighter.implied, OUT)
    state.tell("revived", fighter, left=fighter.body_points())
