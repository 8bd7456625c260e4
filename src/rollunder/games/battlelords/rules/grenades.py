"""Throwing, scatter and blast."""

from __future__ import annotations

from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core import awareness
from rollunder.core.battlefield import Spot, in_a_line
from rollunder.core.dice import Dice, Question
from rollunder.core.fighter import DEAD, NOBODY, SURRENDERED
from rollunder.core.objection import Objection
from rollunder.core.objects import metres_from_blast
from rollunder.core.tally import Tally
from rollunder.core.terrain.features import Feature
from rollunder.games.battlelords.rules.acts import Act, Details
from rollunder.games.battlelords.rules.attack import Attack, Hits, felt_range
from rollunder.games.battlelords.rules.dropping import (
    TARGET_GONE,
    TOO_FAR,
    drop,
    drop_for,
    has_a_target,
)
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.modifiers import add_referees_own, succeeds
from rollunder.games.battlelords.rules.movement import aim_point, aimed_spot, range_of
from rollunder.games.battlelords.rules.objects import object_named, object_of
from rollunder.games.battlelords.rules.options import row_of
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import OUT_OF_RANGE, Weapon

_MISSED_BY_A_METRE: Final = 5
_HOURS: Final = 12
_BEHIND_THE_TARGET: Final = 6
_UNAIMED: Final = Details()  # a fragment has no called part


@final
@mypyc_attr(acyclic=True)
class Throw(Attack):
    words: ClassVar[str] = "throw {gear} at {whom}"
    noun: ClassVar[str] = "throw"

    def is_half(self) -> bool:
        return True

    def passes_windows(self) -> bool:
        return False

    def objections_to_gear(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        if fighter.ammo[self.item] != 0:
            return []
        return [Objection("no grenade", fighter.index, gear=self.gear(fighter.sheet))]

    def make(self, state: State, thrower: Fighter, hits: Hits, /) -> bool:
        weapon = thrower.sheet.weapons[self.item]
        if not has_a_target(state, self):
            return drop(state, thrower, self, TARGET_GONE)
        if not self.rounds_to_fire(thrower, 1):
            return drop(state, thrower, self, "no grenade is left")
        hindrance = self.hindrance(state, thrower, self.target)
        if hindrance is not None:
            return drop_for(state, thrower, self, hindrance)
        metres = range_of(state, thrower, self, self.target)
        accuracy = self.accuracy_at(state, thrower, weapon, metres)
        if accuracy == OUT_OF_RANGE:
            return drop(state, thrower, self, TOO_FAR)
        self.spend(thrower, 1)
        if state.logging:
            _tell_of_throw(state, thrower, self, metres)

        state.attacks += 1
        off: i64 = state.dice.ask(_MetresOff(thrower, throw_chance(state, thrower, self, accuracy)))
        if state.logging:
            state.amend(success=not off)
        if not off and self.target != NOBODY and not falls_short(state, thrower, self):
            state.fighters[self.target].times_hit += 1
        hour = state.dice.roll("scatter", thrower, 1, _HOURS, 0) if off else 0
        _explode(state, thrower, self, hits, off, hour)
        return True


def throw_chance(state: State, thrower: Fighter, act: Act, accuracy: i64) -> Tally:
    """The bracket's chance, skill and the referee's own modifiers, and nothing else."""
    weapon = thrower.sheet.weapons[act.item]
    chance = Tally("range", accuracy, state.logging)
    chance.add(weapon.skill, weapon.skill_bonus)
    add_referees_own(chance, thrower, act.details().bonus, thrower.sheet.weapons[act.item].skill)
    return chance


def metres_off(roll: i64, chance: i64) -> i64:
    """A miss lands a fifth of its margin away, rounded up, and at least 1 m."""
    if succeeds(roll, chance):
        return 0
    return max((roll - chance + _MISSED_BY_A_METRE - 1) // _MISSED_BY_A_METRE, 1)


@final
class _MetresOff(Question):
    def __init__(self, thrower: Fighter, chance: Tally) -> None:
        self.thrower = thrower
        self.chance = chance

    def key(self) -> object:
        return self.chance.total

    def answer(self, dice: Dice) -> i64:
        return metres_off(
            dice.percentile("attack", self.thrower, 1, self.chance), self.chance.total
        )


def _bearing(hour: i64) -> float:
    """Degrees clockwise from straight on: 6 is behind the target, 12 toward the thrower."""
    return float((hour - _BEHIND_THE_TARGET) * 360 // _HOURS)


def landing(state: State, thrower: Fighter, act: Act, off: i64, hour: i64) -> Spot:
    return state.battlefield.landing(thrower, aimed_spot(state, act), _bearing(hour), float(off))


def landings(state: State, thrower: Fighter, act: Act, worst_miss: i64) -> list[Spot]:
    """Everywhere that it could come down."""
    misses = [(off, hour) for off in range(1, worst_miss + 1) for hour in range(1, _HOURS + 1)]
    return [landing(state, thrower, act, off, hour) for off, hour in [(0, 0), *misses]]


def falls_short(state: State, thrower: Fighter, act: Act) -> bool:
    """Something stops it on the way to where it is aimed."""
    if not state.battlefield.walled:
        return False
    x, y = aim_point(state, act)
    return not state.battlefield.is_clear(thrower.x, thrower.y, x, y)


def is_exposed(fighter: Fighter) -> bool:
    """Whether a blast can catch it. That goes for anyone on the field, standing or fallen."""
    return fighter.status <= DEAD or fighter.status == SURRENDERED


def _explode(state: State, thrower: Fighter, act: Act, hits: Hits, off: i64, hour: i64) -> None:
    weapon, battlefield = thrower.sheet.weapons[act.item], state.battlefield
    spot = landing(state, thrower, act, off, hour)
    if state.logging:
        at, radius = battlefield.place(spot.x, spot.y), weapon.blast_radius()
        mark = {"place": at, "at": at, "radius": radius}
        state.tell("lands", None, targets=act.targets()[:1], off=off, hour=hour, **mark)
        if falls_short(state, thrower, act):
            state.amend_last("lands", stopped=True)
    _burst(state, thrower, act, weapon, spot, hits)


def burst_on(
    state: State, shooter: Fighter, act: Act, target: Fighter | None, rounds: i64, hits: Hits
) -> None:
    """Each round from a gun with a `blast` bursts on the fighter, or the object, that it struck."""
    warhead = shooter.sheet.weapons[act.item].warhead
    if warhead is None:
        return
    if target is None:
        spot = landing(state, shooter, act, 0, 0)
    else:
        spot = in_a_line(target.x, target.y, [target.index], 0)
    for earlier in range(rounds):
        if state.logging:
            mark = {"at": state.battlefield.place(spot.x, spot.y), "radius": warhead.blast_radius()}
            state.tell("bursts", target, **mark)
            state.dice.enter(f"burst {earlier + 1}", shooter, act.target)
        _burst(state, shooter, act, warhead, spot, hits)
        if state.logging:
            state.dice.leave()


def _burst(
    state: State, thrower: Fighter, act: Act, weapon: Weapon, spot: Spot, hits: Hits
) -> None:
    for index, metres in sorted(state.battlefield.around(spot, state.fighters)):
        if is_exposed(state.fighters[index]):
            _blast(state, thrower, state.fighters[index], weapon, metres, hits)
    thing = object_of(state, act)
    if thing is not None:
        _blast_object(state, thrower, thing, weapon, spot, hits)
    awareness.make_noise(state, spot.x, spot.y, thrower)


def _blast_object(
    state: State, thrower: Fighter, thing: Feature, weapon: Weapon, spot: Spot, hits: Hits
) -> None:
    """Of the objects near it, a blast harms only the one that it was aimed at."""
    metres = metres_from_blast(state.battlefield, thing, spot)
    ring = None if metres is None else weapon.ring_at(metres)
    if ring is not None:
        hits.land_on_object(state, thrower, thing, weapon, weapon.damage, ring.fragments)
        if ring.concusses:
            hits.land_on_object(state, thrower, thing, weapon, ring.concussion, 1)


def _blast(
    state: State, thrower: Fighter, victim: Fighter, weapon: Weapon, metres: i64, hits: Hits
) -> None:
    """That distance's fragments, each against armor, and then its concussion."""
    ring = weapon.ring_at(metres)
    if ring is None:
        return
    if state.logging:
        state.tell(
            "blast",
            victim,
            metres=metres,
            fragments=ring.fragments,
            concusses=ring.concusses,
            stand_in=ring.stand_in,
        )
    if state.has_unaware:
        awareness.attacked(state, victim, thrower)
    hits.land(state, thrower, victim, weapon, ring.fragments, _UNAIMED)
    if ring.concusses:
        hits.concuss(state, thrower, victim, weapon, ring.concussion)


def _tell_of_throw(state: State, thrower: Fighter, act: Act, metres: i64) -> None:
    weapon, rows = thrower.sheet.weapons[act.item], state.rules.tables["grenade_ranges"]
    felt = felt_range(state, thrower, weapon, metres)
    row = rows[min(row_of(state.rules.grenade_bounds, felt), len(rows) - 1)]
    state.tell(
        "throw",
        thrower,
        targets=act.targets()[:1],
        weapon=weapon.name,
        metres=metres,
        stand_in="; ".join([label for label in (weapon.stand_in, row["stand_in"]) if label]),
        **object_named(act),
    )
