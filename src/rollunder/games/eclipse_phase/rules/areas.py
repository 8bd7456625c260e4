"""Blasts and cones: where they land, whom they reach, and grenades on a timer."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.awareness import make_noise
from rollunder.core.battlefield import Spot, in_a_line
from rollunder.core.fighter import NOBODY, OUT, SURRENDERED
from rollunder.core.objects import NO_FEATURE, metres_from_blast
from rollunder.core.tally import Tally
from rollunder.games.eclipse_phase.rules import hit, objects
from rollunder.games.eclipse_phase.rules.declared import DeclaredAttack
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.outcome import CAUGHT, EXCELLENT, Outcome
from rollunder.games.eclipse_phase.rules.records import FUSE_ENDS, Timer
from rollunder.games.eclipse_phase.rules.specials import aftermath, shock
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.timers import start_at
from rollunder.games.eclipse_phase.rules.unawares import catch_unawares
from rollunder.games.eclipse_phase.rules.weapon import SINGLE, Weapon

FARTHEST_SCATTER: Final = 30  # metres
_WIDEST_PROXIMITY_BURST: Final = 4  # metres: 1d10, less 2 for each
_ALMOST_THERE: Final = 1e-4  # of a guided flight: enough to keep its heading

# By the scatter die, clockwise from beyond the target.
_DEGREES: Final[list[int]] = [0, 0, 45, 90, 135, 180, 180, 225, 270, 315]
_DIRECTIONS: Final[dict[int, str]] = {
    0: "beyond",
    45: "beyond and to the right",
    90: "to the right",
    135: "short and to the right",
    180: "short",
    225: "short and to the left",
    270: "to the left",
    315: "beyond and to the left",
}


def _landing(state: State, attack: DeclaredAttack, target: i64, outcome: Outcome) -> Spot:
    """A miss lands 1d10 m away: twice that for a failure by over 30, three times by over 60."""
    thrower = state.fighters[attack.actor]
    degrees, metres = 0, 0
    if not outcome.hit:
        die = state.dice.roll("scatter", thrower, 1, 10, 0)
        degrees, metres = _DEGREES[die - 1], die * (1 + outcome.margin // EXCELLENT)
        state.tell("scatter", thrower, metres=metres, die=die, direction=_DIRECTIONS[degrees])
    x = attack.x if target == NOBODY else state.fighters[target].x
    y = attack.y if target == NOBODY else state.fighters[target].y
    named = [int(target)] + [index for index in attack.caught if index != target]
    aim = in_a_line(x, y, named, attack.apart)
    return landing(state, attack, aim, degrees, metres)


def landing(state: State, attack: DeclaredAttack, aim: Spot, degrees: i64, metres: i64) -> Spot:
    """Walls stop it, but for a seeker that a spotter guides round them."""
    thrower = state.fighters[attack.actor]
    guided = "indirect" in attack.words and thrower.sheet.weapons[attack.weapon].kind == "seeker"
    if guided and state.battlefield.walled:
        thrower = thrower.copy()
        thrower.x = aim.x + (thrower.x - aim.x) * _ALMOST_THERE
        thrower.y = aim.y + (thrower.y - aim.y) * _ALMOST_THERE
    return state.battlefield.landing(thrower, aim, float(degrees), float(metres))


def landings(state: State, attack: DeclaredAttack, aim: Spot) -> list[Spot]:
    """Everywhere that it could come down."""
    misses = [(_DEGREES[die - 1], die * times) for die in range(1, 11) for times in (1, 2, 3)]
    return [landing(state, attack, aim, degrees, metres) for degrees, metres in [(0, 0), *misses]]


def around(state: State, spot: Spot) -> list[list[int]]:
    """Each fighter that a blast there could hurt, with its distance."""
    near = state.battlefield.around(spot, state.fighters)
    return [entry for entry in near if _exposed(state.fighters[entry[0]])]


def _exposed(fighter: Fighter) -> bool:
    return (fighter.status <= OUT or fighter.status == SURRENDERED) and not fighter.sheet.bodiless


def lost_over(weapon: Weapon, metres: i64) -> i64:
    """The DV falls with each metre beyond the radius, which for a blast is 0."""
    return weapon.falloff * max(0, metres - weapon.radius)


def widest_blast(weapon: Weapon) -> i64:
    """The metres at which its best damage roll can still hurt."""
    best = weapon.damage.most()
    return weapon.radius + max(0, best * (2 if weapon.double_damage else 1) - 1) // weapon.falloff


class Area:
    """A blast or a cone, which strikes its `victims` one at a time."""

    def __init__(self, weapon: Weapon, victims: list[int]) -> None:
        self.weapon = weapon
        self.victims = victims

    def strike(self, state: State, attack: DeclaredAttack, at: i64) -> None:
        """Resolve it on `victims[at]`."""
        raise NotImplementedError


@final
class Cone(Area):
    """Its victims are those caught beside the target. They get no defense."""

    def strike(self, state: State, attack: DeclaredAttack, at: i64) -> None:
        victim = state.fighters[self.victims[at]]
        hit.land_hit(state, attack, self.weapon, victim, CAUGHT, False, False, attack.targets[0])


@final
class Blast(Area):
    """One damage roll for everyone. A margin or a critical counts only against `aimed_at`."""

    def __init__(
        self,
        state: State,
        weapon: Weapon,
        spot: Spot,
        value: Tally,
        aimed_at: i64,
        outcome: Outcome,
    ) -> None:
        reached = [
            entry
            for entry in around(state, spot)
            if entry[1] <= weapon.radius or lost_over(weapon, entry[1]) < value.total
        ]
        super().__init__(weapon, [entry[0] for entry in reached])
        self.distances = [entry[1] for entry in reached]
        self.value = value
        self.aimed_at = aimed_at
        self.outcome = outcome
        self.smothered_by: i64 = NOBODY
        if state.logging:
            what = {"grenade": weapon.name, "seeker": "missile"}.get(weapon.kind, "shot")
            radius = widest_blast(weapon) if weapon.explodes else _WIDEST_PROXIMITY_BURST
            at = _place(state, spot)
            state.tell("blast", None, weapon=what, reached=bool(reached), at=at, radius=radius)

    def strike(self, state: State, attack: DeclaredAttack, at: i64) -> None:
        target = state.fighters[self.victims[at]]
        metres: i64 = self.distances[at]
        weapon = self.weapon
        outcome = self.outcome if target.index == self.aimed_at else CAUGHT
        damage_before = target.damage
        halved = weapon.shock and shock(state, target)
        if not weapon.harmless:
            value = Tally("blast", self.value.total, state.logging)
            if self.value.parts is not None:
                value.parts = self.value.parts.copy()
            value.add("distance", -lost_over(weapon, metres))
            value.add("margin", hit.margin_bonus(weapon, outcome.margin))
            if self.smothered_by != NOBODY:
                self._smother(state, attack, target, value)
            if halved:
                hit.halve(value, "shock resisted")
            if value.total > 0:
                hit.take_blow(state, attack, weapon, target, value, outcome)
        if weapon.has_aftermath and (metres <= weapon.radius or not weapon.radius):
            aftermath(state, weapon, target, outcome.margin, target.damage > damage_before)

    def _smother(self, state: State, attack: DeclaredAttack, target: Fighter, value: Tally) -> None:
        hero = state.fighters[self.smothered_by]
        if target is hero:
            thrower = state.fighters[attack.actor]
            value.add("smothering", state.dice.roll("damage", thrower, 1, 10, 0))
        else:
            value.add_figure_of(hero.index, "smothered", -(hero.armor(self.weapon.energy) + 10))


def burst(
    state: State, attack: DeclaredAttack, weapon: Weapon, target: i64, outcome: Outcome
) -> Blast | None:
    """The blast that follows an attack roll, if one goes off now and reaches anybody."""
    if not (outcome.hit or outcome.near_miss or weapon.scatters):
        return None
    thrower = state.fighters[attack.actor]
    spot = _landing(state, attack, target, outcome)
    if outcome.near_miss:  # a proximity round
        value = Tally("1d10 =", state.dice.roll("damage", thrower, 1, 10, 0), state.logging)
        blast = Blast(state, weapon, spot, value, NOBODY, CAUGHT)
    elif attack.fuse:
        _set_fuse(state, attack, weapon, spot)
        return None
    else:
        blast = _detonate(state, thrower, weapon, spot, target, outcome)
        if attack.feature != NO_FEATURE:
            _blast_object(state, attack, blast, spot)
    return blast if blast.victims else None


def _blast_object(state: State, attack: DeclaredAttack, blast: Blast, spot: Spot) -> None:
    """Of the objects near it, a blast harms only the one that it was aimed at."""
    metres = metres_from_blast(state.battlefield, objects.object_of(state, attack), spot)
    if metres is not None:
        value = blast.value.total - lost_over(blast.weapon, metres)
        if value > 0:
            objects.harm(state, attack, blast.weapon, value, blast.outcome)


def _detonate(
    state: State, thrower: Fighter, weapon: Weapon, spot: Spot, aimed_at: i64, outcome: Outcome
) -> Blast:
    if weapon.harmless:
        value = Tally("", 0, False)
    else:
        value = hit.damage_value(state, thrower, weapon, 0, False)
    blast = Blast(state, weapon, spot, value, aimed_at, outcome if outcome.hit else CAUGHT)
    if state.has_unaware:
        catch_unawares(state, thrower, blast.victims)
        make_noise(state, spot.x, spot.y, thrower)
    return blast


def _set_fuse(state: State, attack: DeclaredAttack, weapon: Weapon, spot: Spot) -> None:
    """It goes off a phase later for each second, counting the phases in which anybody acts."""
    phases: i64 = 1
    for fighter in state.fighters:
        if fighter.standing() and not fighter.unaware:
            phases = max(phases, fighter.sheet.speed)
    later = min(state.phase, phases) - 1 + attack.fuse
    timer = Timer(FUSE_ENDS, attack.actor, weapon.name)
    timer.spot = spot
    start_at(state, timer, max(1, state.round) + later // phases, later % phases + 1, state.slot)
    thrower = state.fighters[attack.actor]
    state.tell("fuse", thrower, weapon=weapon.name, seconds=attack.fuse, at=_place(state, spot))


def _place(state: State, spot: Spot) -> object:
    """For the log."""
    return state.battlefield.place(round(spot.x, 1), round(spot.y, 1))


def go_off(state: State, timer: Timer) -> None:
    thrower = state.fighters[timer.who]
    weapon = thrower.sheet.weapon_called(timer.name)
    if weapon is None or timer.spot is None:
        return
    if state.logging:
        state.dice.enter(f"timed {weapon.name}", thrower, NOBODY)
    blast = _detonate(state, thrower, weapon, timer.spot, NOBODY, CAUGHT)
    blast.smothered_by = timer.smothered_by
    attack = DeclaredAttack(thrower.index, weapon.index, SINGLE, [NOBODY])
    for at, victim in enumerate(blast.victims):
        if state.logging:
            state.dice.enter("", thrower, victim)
        blast.strike(state, attack, at)
        if state.logging:
            state.dice.leave()
    if state.logging:
        state.dice.leave()
