"""Single shots, bursts, full auto and spraying."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import FLED, NOBODY, SURRENDERED, UNLIMITED
from rollunder.core.tally import Tally
from rollunder.games.battlelords.rules.damage import land_hits
from rollunder.games.battlelords.rules.dropping import drop
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.modifiers import (
    MALFUNCTION,
    SUCCESS,
    add_called_part,
    add_injuries,
    add_referees_own,
    add_targets_speed,
    roll_attack,
    situation_words,
)
from rollunder.games.battlelords.rules.movement import gap_between_targets, range_of
from rollunder.games.battlelords.rules.options import row_of
from rollunder.games.battlelords.rules.records import AUTO, BURST, SINGLE, UNSTATED, Act, Details
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import OUT_OF_RANGE, Weapon

_EACH_EARLIER_TARGET: Final = -20


def shot_chance(state: State, shooter: Fighter, act: Act, target: Fighter, accuracy: i64) -> Tally:
    """Accuracy, skill, Dexterity, the target's size and the situation. The target does not roll."""
    rules, details = state.rules, act.details()
    weapon = shooter.sheet.weapons[act.item]
    chance = Tally("accuracy", accuracy, state.logging)
    chance.add(weapon.skill, weapon.skill_bonus)
    chance.add("Dexterity", shooter.sheet.dexterity_bonus)
    _add_target(chance, state, target, details)
    for word in situation_words(state, details):
        chance.add(word, rules.situations.get(word, 0))
    if act.mode == BURST:
        chance.add("burst", rules.burst_modifier)
    elif act.mode == AUTO:
        chance.add("full auto", rules.full_auto_modifier)
    add_called_part(chance, state, details)
    add_injuries(chance, state, shooter)
    add_referees_own(chance, shooter, details.bonus)
    return chance


def _add_target(chance: Tally, state: State, target: Fighter, details: Details) -> None:
    rules = state.rules
    if details.size != UNSTATED:
        chance.add("size", rules.size_modifier(details.size))
    elif target.sheet.size_modifier:
        stand_in = state.logging and target.sheet.race_stand_in != ""
        chance.add("size (stand-in)" if stand_in else "size", target.sheet.size_modifier)
    add_targets_speed(chance, state, target)
    cover = target.cover if details.cover == UNSTATED else details.cover
    if cover:
        chance.add("cover", rules.cover.at(cover))
    concealment = target.concealment if details.concealment == UNSTATED else details.concealment
    if concealment:
        chance.add("concealment", rules.concealment.at(concealment))


def accuracy_for(state: State, weapon: Weapon, act: Act, metres: i64) -> i64:
    """If the referee waives the range, the farthest bracket with a figure serves."""
    accuracy = weapon.accuracy_at(state.rules, metres)
    if accuracy == OUT_OF_RANGE and act.details().waived:
        figures = weapon.accuracy if weapon.is_gun() else state.rules.grenade_chances
        return [figure for figure in figures if figure != OUT_OF_RANGE][-1]
    return accuracy


def rounds_to_fire(shooter: Fighter, act: Act) -> i64:
    """One, or for a burst the weapon's ROF, or what is left if that is less."""
    wanted: i64 = 1 if act.mode == SINGLE else shooter.sheet.weapons[act.item].rof
    left: i64 = shooter.ammo[act.item]
    if left == UNLIMITED or left >= wanted or (left == 0 and act.details().waived):
        return wanted
    return left


def spend(shooter: Fighter, weapon: i64, rounds: i64) -> None:
    left: i64 = shooter.ammo[weapon]
    if left != UNLIMITED:
        shooter.ammo[weapon] = max(left - rounds, 0)
    shooter.fired += rounds


def rounds_lost(state: State, act: Act) -> i64:
    """One for each metre between one target of a spray and the next."""
    lost: i64 = 0
    last = act.target
    for other in act.details().others:
        lost += gap_between_targets(state, act, last, other)
        last = other
    return lost


def shoot(state: State, shooter: Fighter, act: Act) -> bool:
    """One segment's fire. A spray is split evenly, odd rounds going to the earlier targets."""
    weapon, details = shooter.sheet.weapons[act.item], act.details()
    rounds = rounds_to_fire(shooter, act)
    if not rounds:
        return drop(state, shooter, act, "the weapon is empty")
    if shooter.is_jammed(act.item) and not details.waived:
        return drop(state, shooter, act, "the weapon is jammed")
    metres = range_of(state, shooter, act, act.target)
    accuracy = accuracy_for(state, weapon, act, metres)
    if accuracy == OUT_OF_RANGE:
        return drop(state, shooter, act, "the target is out of range")
    lost = rounds_lost(state, act)
    targets: i64 = 1 + len(details.others)
    if rounds - lost < targets and not details.waived:
        return drop(state, shooter, act, "the spray would leave a target no round")

    spend(shooter, act.item, rounds)
    shooter.target = act.target
    if state.logging:
        _tell_of_shot(state, shooter, act, rounds, lost, metres)
    if targets == 1:
        _fire_at(state, shooter, act, state.fighters[act.target], accuracy, rounds, 0)
    else:
        _spray(state, shooter, act, max(rounds - lost, targets))
    return True


def _spray(state: State, shooter: Fighter, act: Act, rounds: i64) -> None:
    weapon, targets = shooter.sheet.weapons[act.item], act.targets()
    count: i64 = len(targets)
    for earlier in range(count):
        target = state.fighters[targets[earlier]]
        accuracy = accuracy_for(state, weapon, act, range_of(state, shooter, act, target.index))
        if accuracy == OUT_OF_RANGE or target.status == FLED or target.status > SURRENDERED:
            drop(state, shooter, act.at(target.index), "one target of the spray has got away")
            continue
        share = rounds // count + (1 if earlier < rounds % count else 0)
        if state.logging:
            state.dice.enter("", shooter, target.index)
        result = _fire_at(state, shooter, act, target, accuracy, share, earlier)
        if state.logging:
            state.dice.leave()
        if result == MALFUNCTION:
            return


def _fire_at(
    state: State,
    shooter: Fighter,
    act: Act,
    target: Fighter,
    accuracy: i64,
    rounds: i64,
    earlier_targets: i64,
) -> i64:
    """On a hit, 1 to all of the rounds strike, with equal chance."""
    weapon = shooter.sheet.weapons[act.item]
    chance = shot_chance(state, shooter, act, target, accuracy)
    chance.add("later target", _EACH_EARLIER_TARGET * earlier_targets)
    result = roll_attack(state, shooter, target, chance, weapon.malfunction)
    if result == SUCCESS:
        striking = state.dice.roll("hits", shooter, 1, rounds, 0) if rounds > 1 else 1
        land_hits(state, shooter, target, weapon, striking, act.details().called)
    elif result == MALFUNCTION:
        one: i64 = 1
        shooter.jammed |= one << weapon.index
        if state.logging:
            state.tell("jam", shooter, weapon=weapon.name, malfunction=weapon.malfunction)
    return result


def _tell_of_shot(
    state: State, shooter: Fighter, act: Act, rounds: i64, lost: i64, metres: i64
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
        bracket=row_of(state.rules.range_brackets, metres) + 1,
        stand_in=weapon.stand_in,
    )


def must_change_target(state: State, current: i64, wanted: i64) -> bool:
    """To shoot at another while its target is up costs a fighter the half action."""
    if current in (NOBODY, wanted) or state.rules.free_target_change:
        return False
    return state.fighters[current].standing() and not state.fighters[current].card.hidden


def ready_weapon(state: State, fighter: Fighter, weapon: Weapon, reloads: bool) -> None:
    """A full action clears a jam, and a reload fills the weapon as well."""
    one: i64 = 1
    fighter.jammed &= ~(one << weapon.index)
    if reloads:
        fighter.ammo[weapon.index] = weapon.capacity
    if state.logging:
        state.tell("reload" if reloads else "clear", fighter, weapon=weapon.name)
