"""Single shots, bursts, full auto and spraying."""

from __future__ import annotations

from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import FLED, NOBODY, SURRENDERED
from rollunder.core.line_of_fire import FIRING_BLIND
from rollunder.core.objection import Objection
from rollunder.core.tally import Tally
from rollunder.games.battlelords.rules import modifiers
from rollunder.games.battlelords.rules.acts import Act, Details
from rollunder.games.battlelords.rules.attack import Attack, Hits, felt_range, roll_attack
from rollunder.games.battlelords.rules.dropping import (
    TARGET_GONE,
    TOO_FAR,
    drop,
    drop_for,
    has_a_target,
)
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import burst_on
from rollunder.games.battlelords.rules.handling import Target
from rollunder.games.battlelords.rules.modifiers import MALFUNCTION, SUCCESS
from rollunder.games.battlelords.rules.movement import gap_between_targets, range_of
from rollunder.games.battlelords.rules.objects import object_named, object_of
from rollunder.games.battlelords.rules.options import row_of
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import OUT_OF_RANGE

# Saved fights hold these numbers.
SINGLE: Final = 0
BURST: Final = 1
AUTO: Final = 2
MODES: Final = ("single", "burst", "auto")

EACH_EARLIER_TARGET: Final = -20
PERCENT_A_LEVEL: Final = 25  # of cover: minor, moderate, major


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Shoot(Attack):
    """A half action. On full auto it is a full action, with a burst in every segment."""

    words: ClassVar[str] = "shoot {whom} with {gear}"
    noun: ClassVar[str] = "shot"

    def __init__(
        self, target: i64 = NOBODY, item: i64 = 0, stated: Details | None = None, mode: i64 = SINGLE
    ) -> None:
        super().__init__(target, item, stated)
        self.mode = mode

    def remade(self, target: i64, stated: Details | None) -> Act:
        return Shoot(target, self.item, stated, self.mode)

    def is_half(self) -> bool:
        return self.mode != AUTO

    def suits_the_gun(self, shooter: Fighter) -> bool:
        return self.mode == SINGLE or shooter.sheet.weapons[self.item].rof > 1

    def rounds(self, shooter: Fighter) -> i64:
        """One, or for a burst the weapon's ROF."""
        wanted = i64(1) if self.mode == SINGLE else shooter.sheet.weapons[self.item].rof
        return self.rounds_to_fire(shooter, wanted)

    def must_change_target(self, state: State, shooter: Fighter, current: i64) -> bool:
        """To shoot at another while its `current` target is up and in sight costs a half action."""
        if (
            current in (NOBODY, self.target)
            or self.target == NOBODY
            or state.rules.free_target_change
        ):
            return False
        earlier = state.fighters[current]
        in_sight = not earlier.card.hidden and state.battlefield.sees(shooter, earlier)
        return earlier.standing() and in_sight

    def objections(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        found = super().objections(state, fighter, earlier)
        aimed_at = earlier.target if isinstance(earlier, (Target, Shoot)) else fighter.target
        if self.must_change_target(state, fighter, aimed_at):
            found.append(Objection("another target", fighter.index, self.target))
        return found

    def objections_to_gear(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        gun = fighter.sheet.weapons[self.item]
        found = self.objections_unless_drawn(fighter, earlier)
        if not self.suits_the_gun(fighter):
            found.append(Objection("single shots only", gear=gun.name))
        if fighter.is_jammed(self.item):
            found.append(Objection("jammed", gear=gun.name))
        rounds, lost = self.rounds(fighter), rounds_lost(state, self)
        if fighter.ammo[self.item] == 0:
            found.append(Objection("empty", gear=gun.name))
        elif rounds - lost < len(self.targets()):
            found.append(Objection("spray too thin", rounds=rounds, lost=lost))
        return found

    def make(self, state: State, shooter: Fighter, hits: Hits, /) -> bool:
        """One segment's fire. A spray is split evenly, odd rounds going to the earlier targets."""
        if not has_a_target(state, self):
            return drop(state, shooter, self, TARGET_GONE)
        weapon, details = shooter.sheet.weapons[self.item], self.details()
        rounds = self.rounds(shooter)
        if not rounds:
            return drop(state, shooter, self, "the weapon is empty")
        if shooter.is_jammed(self.item) and not details.waived:
            return drop(state, shooter, self, "the weapon is jammed")
        hindrance = self.hindrance(state, shooter, self.target)
        if hindrance is not None and all(
            self.hindrance(state, shooter, at) for at in details.others
        ):
            return drop_for(state, shooter, self, hindrance)
        metres = range_of(state, shooter, self, self.target)
        accuracy = self.accuracy_at(state, shooter, weapon, metres)
        if accuracy == OUT_OF_RANGE:
            return drop(state, shooter, self, TOO_FAR)
        lost = rounds_lost(state, self)
        targets = 1 + i64(len(details.others))
        if rounds - lost < targets and not details.waived:
            return drop(state, shooter, self, "the spray would leave a target no round")

        self.spend(shooter, rounds)
        if self.target != NOBODY:
            shooter.target = self.target
        if state.logging:
            _tell_of_shot(state, shooter, self, rounds, lost, metres)
        if targets == 1:
            target = None if self.target == NOBODY else state.fighters[self.target]
            chance = shot_chance(state, shooter, self, target, accuracy)
            _fire_at(state, shooter, self, hits, target, chance, rounds)
        else:
            _spray(state, shooter, self, hits, max(rounds - lost, targets))
        return True


def shot_chance(
    state: State, shooter: Fighter, act: Shoot, target: Fighter | None, accuracy: i64
) -> Tally:
    """Accuracy, skill, Dexterity, the target's size and the situation. The target does not roll.

    With no `target`, the shot is at an object.
    """
    rules, details = state.rules, act.details()
    weapon = shooter.sheet.weapons[act.item]
    chance = Tally("accuracy", accuracy, state.logging)
    chance.add(weapon.skill, weapon.skill_bonus)
    chance.add("Dexterity", shooter.sheet.dexterity_bonus)
    if target is not None:
        _add_target(chance, state, shooter, target, details)
        modifiers.add_targets_defense(chance, target)
    else:
        _add_stated_target(chance, state, details)
    for word in modifiers.situation_words(state, details, target):
        chance.add(word, rules.situations.get(word, 0))
    if act.mode == BURST:
        chance.add("burst", rules.burst_modifier)
    elif act.mode == AUTO:
        chance.add("full auto", rules.full_auto_modifier)
    modifiers.add_called_part(chance, state, details)
    modifiers.add_injuries(chance, state, shooter)
    modifiers.add_referees_own(chance, shooter, details.bonus, weapon.skill)
    return chance


def _add_stated_target(chance: Tally, state: State, details: Details) -> None:
    """An object has only the size, cover and concealment that the referee gives it."""
    rules = state.rules
    if details.size != UNSTATED:
        chance.add("size", rules.size_modifier(details.size))
    if details.cover > 0:
        chance.add("cover", rules.cover.at(details.cover))
    if details.concealment > 0:
        chance.add("concealment", rules.concealment.at(details.concealment))


def _add_target(
    chance: Tally, state: State, shooter: Fighter, target: Fighter, details: Details
) -> None:
    rules = state.rules
    if details.size != UNSTATED:
        chance.add("size", rules.size_modifier(details.size))
    elif target.sheet.size_modifier:
        stand_in = state.logging and target.sheet.race_stand_in != ""
        chance.add("size (stand-in)" if stand_in else "size", target.sheet.size_modifier)
    modifiers.add_targets_speed(chance, state, target)
    cover = target.cover if details.cover == UNSTATED else details.cover
    source = "cover"
    if details.cover == UNSTATED and not state.battlefield.plain:
        terrain = state.battlefield.cover(shooter.x, shooter.y, target.x, target.y)
        if terrain.level * PERCENT_A_LEVEL > cover:
            cover = terrain.level * PERCENT_A_LEVEL
            source = f"cover ({terrain.source})" if state.logging else ""
    if cover:
        chance.add(source, rules.cover.at(cover))
    if details.through and not state.battlefield.sees(shooter, target):
        chance.add("firing blind", FIRING_BLIND)
    concealment = target.concealment if details.concealment == UNSTATED else details.concealment
    if concealment:
        chance.add("concealment", rules.concealment.at(concealment))


def rounds_lost(state: State, act: Act) -> i64:
    """One for each metre between one target of a spray and the next."""
    return _metres_along_spray(state, act) if act.details().others else i64(0)


def _metres_along_spray(state: State, act: Act) -> i64:
    lost: i64 = 0
    last = act.target
    for other in act.details().others:
        lost += gap_between_targets(state, act, last, other)
        last = other
    return lost


def _spray(state: State, shooter: Fighter, act: Shoot, hits: Hits, rounds: i64) -> None:
    weapon, targets = shooter.sheet.weapons[act.item], act.targets()
    count: i64 = len(targets)
    for earlier in range(count):
        target = state.fighters[targets[earlier]]
        hindrance = act.hindrance(state, shooter, target.index)
        if hindrance is not None:
            drop_for(state, shooter, act.at(target.index), hindrance)
            continue
        metres = range_of(state, shooter, act, target.index)
        accuracy = act.accuracy_at(state, shooter, weapon, metres)
        if accuracy == OUT_OF_RANGE or target.status == FLED or target.status > SURRENDERED:
            drop(state, shooter, act.at(target.index), "one target of the spray has got away")
            continue
        share = rounds // count + (1 if earlier < rounds % count else 0)
        chance = shot_chance(state, shooter, act, target, accuracy)
        chance.add("later target", EACH_EARLIER_TARGET * earlier)
        if state.logging:
            state.dice.enter("", shooter, target.index)
        result = _fire_at(state, shooter, act, hits, target, chance, share)
        if state.logging:
            state.dice.leave()
        if result == MALFUNCTION:
            return


def _fire_at(
    state: State,
    shooter: Fighter,
    act: Shoot,
    hits: Hits,
    foe: Fighter | None,
    chance: Tally,
    rounds: i64,
) -> i64:
    """Roll to hit, and give the result. On a hit, 1 to all the rounds strike, with equal chance."""
    weapon = shooter.sheet.weapons[act.item]
    result = roll_attack(state, shooter, foe, chance, weapon.malfunction)
    if result == SUCCESS:
        striking = state.dice.roll("hits", shooter, 1, rounds, 0) if rounds > 1 else i64(1)
        if foe is not None:
            hits.land(state, shooter, foe, weapon, striking, act.details())
        elif thing := object_of(state, act):
            hits.land_on_object(state, shooter, thing, weapon, weapon.damage, striking)
        if weapon.explodes:
            burst_on(state, shooter, act, foe, striking, hits)
    elif result == MALFUNCTION:
        one: i64 = 1
        shooter.jammed |= one << weapon.index
        if state.logging:
            state.tell("jam", shooter, weapon=weapon.name, malfunction=weapon.malfunction)
    return result


def _tell_of_shot(
    state: State, shooter: Fighter, act: Shoot, rounds: i64, lost: i64, metres: i64
) -> None:
    weapon = shooter.sheet.weapons[act.item]
    state.tell(
        "shoot",
        shooter,
        targets=act.targets(),
        weapon=weapon.name,
        rounds=rounds,
        lost=lost,
        metres=metres,
        bracket=row_of(weapon.brackets, felt_range(state, shooter, weapon, metres)) + 1,
        stand_in=weapon.stand_in,
        **object_named(act),
    )
