"""The attacks that one fighter could declare on another, as commands."""

from __future__ import annotations

from rollunder.commands.words import quoted
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.handling import must_change_target
from rollunder.games.battlelords.rules.options import REACH
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import GRENADE, OUT_OF_RANGE, Weapon


def attack_commands(state: State, attacker: Fighter, target: Fighter) -> list[str]:
    """Each is a whole declaration, with the draw, move or change of target that it needs."""
    metres, whom = state.battlefield.metres(attacker, target), quoted(target.name)
    commands: list[str] = []
    for weapon in attacker.sheet.weapons:
        if weapon.is_for_hand_fighting():
            commands += _blows(state, attacker, target, weapon)
        elif (
            attacker.ammo[weapon.index] == 0
            or attacker.is_jammed(weapon.index)
            or weapon.accuracy_at(state.rules, metres) == OUT_OF_RANGE
        ):
            continue
        elif weapon.kind == GRENADE:
            throw = f"throw {quoted(weapon.name)} at {whom}"
            twice = attacker.ammo[weapon.index] != 1
            commands += [throw, f"{throw} then {throw}"] if twice else [throw]
        else:
            commands += _shots(state, attacker, target, weapon)
    return commands + [
        f"generate {quoted(matrix.name)} at {whom}"
        for matrix in attacker.sheet.matrices
        if matrix.harms() and matrix.cost <= attacker.power_points and matrix.reaches(metres)
    ]


def approach(attacker: Fighter, weapon: Weapon, whom: str, metres: int) -> list[str]:
    """The steps of a round spent closing in, if the weapon cannot strike that far in this one."""
    gap, draw = metres - REACH, _drawing(attacker, weapon)
    if gap > attacker.sprint():
        return [f"run to {whom}"]
    return [f"move to {whom}", *draw] if gap > 0 and draw else []


def _drawing(attacker: Fighter, weapon: Weapon) -> list[str]:
    ready = attacker.held == weapon.index or not weapon.must_be_drawn()
    return [] if ready else [f"draw {quoted(weapon.name)}"]


def _shots(state: State, attacker: Fighter, target: Fighter, gun: Weapon) -> list[str]:
    whom, first = quoted(target.name), _drawing(attacker, gun)
    if must_change_target(state, attacker.target, target.index):
        first.append(f"target {whom}")
    shoot = f"shoot {whom} with {quoted(gun.name)}"
    halves = [f"{shoot} {mode}" for mode in ("single", "burst")[: min(gun.rof, 2)]]
    if first:
        return [f"{first[0]} then {half}" for half in halves if len(first) == 1]
    commands = [*halves, *(f"{half} then {half}" for half in halves)]
    if gun.rof > 1:
        commands.append(f"{shoot} auto")
    if (
        state.battlefield.mapped
        and state.battlefield.metres(attacker, target) > REACH
        and attacker.sprint()
    ):
        commands.append(f"move to {whom} then {halves[-1]}")
    return commands


def _blows(state: State, attacker: Fighter, target: Fighter, weapon: Weapon) -> list[str]:
    whom, first = quoted(target.name), _drawing(attacker, weapon)
    gap = state.battlefield.metres(attacker, target) - REACH if state.battlefield.mapped else 0
    if gap > 0:
        first.append(f"move to {whom}")
    if len(first) > 1 or gap > attacker.sprint() or attacker.ready_in_round > state.coming_round():
        return []
    return [" then ".join([*first, f"fight {whom} with {quoted(weapon.name)}"])]
