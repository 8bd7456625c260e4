"""What a hit does: armor, body points, criticals and death."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core import objects
from rollunder.core.exposure import deliver
from rollunder.core.fighter import DEAD, OUT, SURRENDERED
from rollunder.core.formula import Formula
from rollunder.core.line_of_fire import shot_through
from rollunder.core.terrain.features import Feature
from rollunder.games.battlelords.rules.armor import meet_armor, over_threshold
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.impact import OF_A_MATRIX
from rollunder.games.battlelords.rules.options import row_of
from rollunder.games.battlelords.rules.records import UNSTATED, Injury
from rollunder.games.battlelords.rules.state import ACTION, State
from rollunder.games.battlelords.rules.weapon import Matrix, Weapon

_REAL_IN: Final = 10  # of an unarmed hit's damage, one point in this many is real


def strike(
    state: State, attacker: Fighter, victim: Fighter, weapon: Weapon, called: str, through: bool
) -> None:
    """One round, fragment or blow rolls its own damage and meets armor alone."""
    part = hit_location(state, attacker, victim, called)
    damage = roll_damage(state, "damage", attacker, victim, weapon.damage)
    bonus: i64 = 0
    least: i64 = 0
    if weapon.is_for_hand_fighting():
        bonus, least = attacker.damage_bonus, 1
    damage = max(damage + bonus, least)
    if state.logging:
        _tell_of_hit(state, attacker, victim, damage, weapon.damage.in_words(), bonus, part)
    if state.battlefield.walled and weapon.is_gun():
        for thing in shot_through(state.battlefield, attacker, victim, through):
            damage = _meet_object(state, victim, thing, damage)
            if not damage:
                return
    past = meet_armor(state, victim, damage, weapon.impact, part)
    temporary = attacker.sheet.deals_temporary_damage(weapon)
    wound(state, victim, past, past - past // _REAL_IN if temporary else i64(0), called)
    if weapon.payload:
        deliver(state, victim, weapon.payload, past > 0)


def _meet_object(state: State, victim: Fighter, thing: Feature, damage: i64) -> i64:
    """What a shot goes through is one more armor, met first: a threshold that never wears."""
    left = over_threshold(damage, max(0, thing.armor))
    if state.logging and left != damage:
        name = objects.called(thing)
        state.tell("shot-through", victim, thing=name, stopped=damage - left, held=not left)
    return left


def burn(
    state: State, generator: Fighter, target: Fighter, matrix: Matrix, dice: Formula, divisor: i64
) -> i64:
    """A matrix's one hit. It gives the damage that passes armor, for the caller to deal."""
    part = "" if matrix.ignores_armor else hit_location(state, generator, target, "")
    damage = max(roll_damage(state, "damage", generator, target, dice), 0) // divisor
    if state.logging:
        formula = f"half of {dice.in_words()}" if divisor > 1 else dice.in_words()
        _tell_of_hit(state, generator, target, damage, formula, 0, part)
    return damage if matrix.ignores_armor else meet_armor(state, target, damage, OF_A_MATRIX, part)


def _tell_of_hit(
    state: State, attacker: Fighter, victim: Fighter, damage: i64, dice: str, bonus: i64, part: str
) -> None:
    facts = {"damage": damage, "formula": dice, "strength": bonus, "part": part}
    state.tell("struck", victim, whom=attacker.index, **facts)


def concuss(state: State, attacker: Fighter, victim: Fighter, concussion: Formula) -> None:
    """One hit that ignores armor."""
    if state.logging:
        state.dice.enter("blast", attacker, victim.index)
    damage = max(roll_damage(state, "concussion", attacker, victim, concussion), 0)
    if state.logging:
        state.tell("concussed", victim, damage=damage)
    wound(state, victim, damage, 0, "")
    if state.logging:
        state.dice.leave()


def roll_damage(state: State, name: str, attacker: Fighter, victim: Fighter, dice: Formula) -> i64:
    damage = state.dice.throw(name, attacker, dice)
    if state.logging and dice.count:
        state.amend(whom=victim.index)  # so that a roll against a hidden fighter stays hidden
    return damage


def hit_location(state: State, attacker: Fighter, victim: Fighter, called: str) -> str:
    """The part that was called, or else a rolled one. '' if the fight has no hit locations."""
    rules = state.rules
    if called or not rules.hit_locations:
        return called
    roll = state.dice.roll("location", attacker, 1, rules.location_bounds[-1], 0)
    row = row_of(rules.location_bounds, roll)
    if state.logging:
        label = rules.tables["hit_locations"][row]["stand_in"]
        state.amend(whom=victim.index, part=rules.locations[row], stand_in=label)
    return rules.locations[row]


def is_critical(state: State, damage: i64, body_points: i64) -> bool:
    """A hit that takes a set share or more of the body points that the victim had before it."""
    rules = state.rules
    return body_points > 0 and damage * rules.critical_whole >= body_points * rules.critical_parts


def wound(
    state: State, victim: Fighter, damage: i64, temporary: i64, called: str, injures: bool = True
) -> None:
    """One hit's damage past armor. Even a hit that armor stops breaks concentration."""
    if victim.generating is not None:
        break_concentration(state, victim)
    if damage <= 0:
        return
    critical = injures and is_critical(state, damage, victim.body_points())
    victim.damage += damage
    victim.temporary += temporary
    if state.logging:
        state.tell(
            "hurt",
            victim,
            damage=damage,
            temporary=temporary,
            left=victim.body_points(),
            critical=critical,
        )
    follow_body_points(state, victim, False)
    if critical:
        victim.criticals += 1
        if victim.status != DEAD:
            injure(state, victim, critical_row(state, victim, called))


def break_concentration(state: State, generator: Fighter) -> None:
    act = generator.generating
    generator.generating = None
    if state.logging and act is not None:
        state.tell("broken", generator, matrix=generator.sheet.matrices[act.item].name)


def follow_body_points(state: State, fighter: Fighter, raises_the_dead: bool) -> None:
    """Change the status when body points cross 0 or Death's Door, and only then."""
    implied = fighter.status_by_body_points()
    if implied == fighter.implied:
        return
    fighter.implied = implied
    status = fighter.status
    if status == implied or (status == DEAD and not raises_the_dead):
        return
    if status <= DEAD or (status <= SURRENDERED and implied >= OUT):
        become(state, fighter, implied)


def become(state: State, fighter: Fighter, status: i64) -> None:
    fighter.status = status
    if status == DEAD:
        fighter.dies_in = fighter.bri_in = 0
    if state.logging:
        lost = status == DEAD and not revivable(state, fighter)
        door = fighter.deaths_door if fighter.status_by_body_points() == DEAD else None
        state.tell("status", fighter, status=status, deaths_door=door, catastrophic=lost)


def revivable(state: State, fighter: Fighter) -> bool:
    """False once real body points are below a multiple of Death's Door: that is catastrophic."""
    lowest = state.rules.revival_multiple * float(fighter.deaths_door)
    return float(fighter.real_body_points()) >= lowest


def critical_row(state: State, victim: Fighter, called: str) -> Injury:
    """A called part takes its first row, if it has one, without a roll."""
    rules = state.rules
    if called:
        for injury in rules.criticals:
            if injury.part == called:
                return injury
    roll = state.dice.roll("critical", victim, 1, len(rules.critical_by_roll), 0)
    return rules.critical_by_roll[roll - 1]


def injure(state: State, victim: Fighter, injury: Injury) -> None:
    victim.injuries = victim.injuries + (injury,)  # noqa: RUF005 (quicker when compiled)
    if injury.dies_after:
        ends_of_rounds = injury.dies_after + (1 if state.phase == ACTION else 0)
        if not victim.dies_in or ends_of_rounds < victim.dies_in:
            victim.dies_in = ends_of_rounds
    if state.logging:
        state.tell(
            "injury",
            victim,
            injury=injury.name,
            days=injury.days,
            penalty=injury.penalty,
            dies_after=injury.dies_after,
            sprint=victim.sprint() if injury.halves_sprint or injury.sprint != UNSTATED else None,
            stand_in=injury.stand_in,
        )
