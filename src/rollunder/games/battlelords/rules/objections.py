"""The rules' objections to a declaration, each a sentence that the referee may waive."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import FLED, NOBODY, STATUS_NAMES, UP
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import bris_left
from rollunder.games.battlelords.rules.movement import declared_speed, range_of
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.records import (
    BRI,
    CLEAR,
    DRAW,
    FIGHT,
    GENERATE,
    PASS,
    SHOOT,
    SINGLE,
    TARGET,
    THROW,
    UNSTATED,
    Act,
)
from rollunder.games.battlelords.rules.shooting import (
    must_change_target,
    rounds_lost,
    rounds_to_fire,
)
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import OUT_OF_RANGE


def objections_to(state: State, fighter: Fighter, first: Act, second: Act | None) -> list[str]:
    """Whether it is the fighter's turn is not among them."""
    found: list[str] = []
    if fighter.status != UP:
        verb = "has" if fighter.status >= FLED else "is"
        found.append(f"{fighter.name} {verb} {STATUS_NAMES[fighter.status]}, and cannot act.")
    if fighter.generating is not None and (first.kind != PASS or second is not None):
        matrix = fighter.sheet.matrices[fighter.generating.item].name
        found.append(f"{fighter.name} is still generating {matrix}, and must abandon it first.")
    held, target, moved = fighter.held, fighter.target, declared_speed(state, fighter, first)
    for act in [first] if second is None else [first, second]:
        if act.is_attack():
            found += _to_attack(state, fighter, act, held, target, moved)
        else:
            found += _to_other_act(state, fighter, act)
        if act.kind == DRAW:
            held = act.item
        elif act.kind in (TARGET, SHOOT):
            target = act.target
    return list(dict.fromkeys(found))


def can_come_in_range(state: State, fighter: Fighter, act: Act, own_move: i64) -> bool:
    """On a map, its own move or one that the target has declared may close the distance."""
    metres = range_of(state, fighter, act, act.target)
    if _reaches(state, fighter, act, metres):
        return True
    if act.details().metres != UNSTATED:
        return False
    closing = own_move
    if act.target != NOBODY:
        closing += SEGMENTS * state.fighters[act.target].speed
    return _reaches(state, fighter, act, state.battlefield.after_closing(metres, closing))


def _reaches(state: State, fighter: Fighter, act: Act, metres: i64) -> bool:
    if act.kind == GENERATE:
        return fighter.sheet.matrices[act.item].reaches(metres)
    return fighter.sheet.weapons[act.item].accuracy_at(state.rules, metres) != OUT_OF_RANGE


def _to_attack(
    state: State, fighter: Fighter, act: Act, held: i64, target: i64, own_move: i64
) -> list[str]:
    found = [
        f"{state.fighters[index].name} has fled."
        for index in act.targets()
        if state.fighters[index].status == FLED
    ]
    if act.kind == GENERATE:
        matrix = fighter.sheet.matrices[act.item]
        name = matrix.name
        if fighter.power_points < matrix.cost:
            found.append(
                f"{name} costs {matrix.cost} power points, of {fighter.power_points} left."
            )
    else:
        name = fighter.sheet.weapons[act.item].name
        found += _to_weapon(state, fighter, act, held)
    if act.kind != FIGHT and not can_come_in_range(state, fighter, act, own_move):
        found.append(_out_of_range(state, fighter, act, name))
    for other in act.details().others:
        if not can_come_in_range(state, fighter, act.at(other), own_move):
            found.append(_out_of_range(state, fighter, act.at(other), name))
    if act.kind == SHOOT and must_change_target(state, target, act.target):
        wanted = state.fighters[act.target].name
        found.append(
            f"{fighter.name} has another target, who is still up. Spend a half action"
            f" on changing target to {wanted} first."
        )
    return found


def _out_of_range(state: State, fighter: Fighter, act: Act, gear: str) -> str:
    return f"{range_of(state, fighter, act, act.target)} m is out of range for {gear}."


def _to_weapon(state: State, fighter: Fighter, act: Act, held: i64) -> list[str]:
    weapon, found = fighter.sheet.weapons[act.item], []
    if weapon.must_be_drawn() and held != act.item:
        found.append(f"{fighter.name} must draw {weapon.name} first, which is a half action.")
    if act.kind == FIGHT and fighter.ready_in_round > state.coming_round():
        wait = f"can neither strike nor parry until round {fighter.ready_in_round}"
        found.append(f"After the last blow, {fighter.name} {wait}.")
    if act.kind == THROW and fighter.ammo[act.item] == 0:
        found.append(f"{fighter.name} has no {weapon.name} left.")
    if act.kind != SHOOT:
        return found
    if act.mode != SINGLE and weapon.rof == 1:
        found.append(f"{weapon.name} has ROF 1, so it fires single shots only.")
    if fighter.is_jammed(act.item):
        found.append(f"{weapon.name} is jammed. It takes a full action to clear.")
    rounds, lost = rounds_to_fire(fighter, act), rounds_lost(state, act)
    if fighter.ammo[act.item] == 0:
        found.append(f"{weapon.name} is empty. It takes a full action to reload.")
    elif rounds - lost < len(act.targets()):
        found.append(
            f"The spray leaves a target no round: it fires {rounds}, and loses {lost} between them."
        )
    return found


def _to_other_act(state: State, fighter: Fighter, act: Act) -> list[str]:
    if act.kind == BRI and bris_left(state, fighter) == 0:
        return [f"{fighter.name} has no BRI left."]
    if act.kind == CLEAR and not fighter.is_jammed(act.item):
        return [f"{fighter.sheet.weapons[act.item].name} is not jammed."]
    return []
