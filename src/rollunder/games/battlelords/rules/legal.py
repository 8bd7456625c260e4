"""What a fighter can do. Buttons, rankings and tactics all choose from these lists.

A round is a list of one or two acts. Of the many pairs of half actions, the lists hold those that
lead up to an attack or repeat one. `half_actions` gives the parts for any other pair.
"""

from __future__ import annotations

import math

from mypy_extensions import i64

from rollunder.core import limits
from rollunder.core.belongings import entry_of, type_loaded
from rollunder.core.doors import doors_in_reach, is_open
from rollunder.core.fighter import NOBODY, REMOVED, WAITING
from rollunder.core.objection import is_legal
from rollunder.games.battlelords.rules.actions import Action, action_of
from rollunder.games.battlelords.rules.acts import PASSING, Act
from rollunder.games.battlelords.rules.attack import Attack
from rollunder.games.battlelords.rules.care import Aid, Bri
from rollunder.games.battlelords.rules.doors import door_act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.hand_fighting import HandFight
from rollunder.games.battlelords.rules.handling import Clear, Draw, Reload, Target
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.movement import Move, Run, pace
from rollunder.games.battlelords.rules.options import REACH
from rollunder.games.battlelords.rules.shooting import AUTO, BURST, SINGLE, Shoot
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import Weapon


def conceivable(state: State, fighter: Fighter, target: i64) -> list[Action]:
    """Every action that it could try on that target, or on NOBODY, objections or not."""
    if target == NOBODY:
        rounds = _on_nobody(fighter) + [[act] for act in door_acts(state, fighter)]
    elif target == fighter.index:
        rounds = [[Aid(target)], [Bri(target)]]
        rounds += [[Generate(target, m.index)] for m in fighter.sheet.matrices if not m.harms()]
    elif state.fighters[target].status in (WAITING, REMOVED):
        rounds = []
    else:
        rounds = _on_another(state, fighter, state.fighters[target])
    return [action_of(state, fighter, acts) for acts in rounds]


def legal(state: State, fighter: Fighter, target: i64) -> list[Action]:
    return [action for action in conceivable(state, fighter, target) if is_legal(state, action)]


def worth_ranking(state: State, action: Action) -> bool:
    """Whether its gear is ready to harm the target, without the target coming nearer."""
    fighter, first, last = state.fighters[action.actor], action.acts[0], action.acts[-1]
    if not isinstance(last, Attack) or not last.harms(fighter):
        return False
    objections = last.objections(state, fighter, PASSING if len(action.acts) == 1 else first)
    if any(each.code != "fled" for each in objections):  # the ranking reports that one
        return False
    target = state.fighters[last.target]
    if isinstance(last, HandFight):
        return first.is_move() or _gap(state, fighter, target) <= 0
    closed = pace(state, fighter) if first.is_move() else 0
    return last.reaches(state, fighter, max(state.battlefield.metres(fighter, target) - closed, 0))


def _on_nobody(fighter: Fighter) -> list[list[Act]]:
    rounds = [[PASSING]]
    for weapon in fighter.sheet.weapons:
        if fighter.must_draw(weapon.index):
            rounds.append([Draw(item=weapon.index)])
        if weapon.is_gun():
            rounds += [[Reload(item=weapon.index)], [Clear(item=weapon.index)]]
            rounds += [[change] for change in changes_of_type(fighter, weapon)]
    return rounds


def door_acts(state: State, fighter: Fighter) -> list[Act]:
    """To open each shut door within its reach, and to close each open one."""
    battlefield = state.battlefield
    doors = doors_in_reach(battlefield, fighter)
    return [door_act(door, not is_open(battlefield, door)) for door in doors]


def changes_of_type(fighter: Fighter, gun: Weapon) -> list[Reload]:
    """A reload with each other type of spare rounds that it has."""
    if not gun.counts_spare:
        return []
    entry = entry_of(fighter, gun.index)
    others = [kind for kind, left in entry["spare"].items() if left and kind != type_loaded(entry)]
    return [Reload(item=gun.index).loading(kind) for kind in others]


def _on_another(state: State, fighter: Fighter, target: Fighter) -> list[list[Act]]:
    whom = target.index
    rounds: list[list[Act]] = []
    for weapon in fighter.sheet.weapons:
        rounds += rounds_with(state, fighter, weapon, target)
        if weapon.is_for_hand_fighting() and len(rounds[-1]) > 1:
            rounds.append([HandFight(whom, weapon.index)])  # it may also stand and wait
        closing = approach(state, fighter, weapon, target)
        if len(closing) > 1:  # a run is listed below
            rounds.append(closing)
    rounds += [[Generate(whom, matrix.index)] for matrix in fighter.sheet.matrices]
    rounds += [[Move(whom)], [Run(whom)], [Target(whom)]]
    if not state.are_foes(fighter, target):
        rounds += [[Aid(whom)], [Bri(whom)]]
    return rounds


def rounds_with(state: State, fighter: Fighter, weapon: Weapon, target: Fighter) -> list[list[Act]]:
    """Its attacks with one weapon, each after the draw, move or change of target that it needs.

    There is always one, so that the rules can say what is wrong with it.
    """
    if weapon.is_gun():
        return _shots(state, fighter, weapon, target)
    whom, item = target.index, weapon.index
    if weapon.is_grenade():
        throw = Throw(whom, item)
        return [[throw]] if fighter.ammo[item] in (0, 1) else [[throw], [throw, throw]]
    if fighter.must_draw(item):
        return [[Draw(item=item), HandFight(whom, item)]]
    if 0 < _gap(state, fighter, target) <= pace(state, fighter):
        return [[Move(whom), HandFight(whom, item)]]
    return [[HandFight(whom, item)]]


def _shots(state: State, fighter: Fighter, gun: Weapon, target: Fighter) -> list[list[Act]]:
    whom, item = target.index, gun.index
    halves = [Shoot(whom, item, None, SINGLE)]
    if gun.rof > 1:
        halves.append(Shoot(whom, item, None, BURST))
    first = needed_before(state, fighter, halves[0])
    if first is not None:
        return [[first, shot] for shot in halves]
    rounds: list[list[Act]] = [[shot] for shot in halves]
    rounds += [[shot, shot] for shot in halves]
    if gun.rof > 1:
        rounds.append([Shoot(whom, item, None, AUTO)])
    if _gap(state, fighter, target) > 0 and pace(state, fighter):
        rounds.append([Move(whom), halves[-1]])
    return rounds


def needed_before(state: State, fighter: Fighter, shot: Shoot) -> Act | None:
    """The first half action that a shot needs, if any: a draw, or else a change of target."""
    if fighter.held != shot.item:
        return Draw(item=shot.item)
    return Target(shot.target) if shot.must_change_target(state, fighter, fighter.target) else None


def approach(state: State, fighter: Fighter, weapon: Weapon, target: Fighter) -> list[Act]:
    """A round spent closing in, if it is a hand weapon that cannot strike so far in this one."""
    gap = _gap(state, fighter, target)
    if gap <= 0 or not weapon.is_for_hand_fighting():
        return []
    if gap > pace(state, fighter):
        return [Run(target.index)]
    return [Move(target.index), Draw(item=weapon.index)] if fighter.must_draw(weapon.index) else []


def _gap(state: State, fighter: Fighter, target: Fighter) -> i64:
    """The metres that it must move to have the target within reach."""
    battlefield = state.battlefield
    if battlefield.is_clear(fighter.x, fighter.y, target.x, target.y):
        return battlefield.apart(fighter, target, 0) - REACH
    way = battlefield.way_into_reach(fighter, target, REACH, 0.0)
    return math.ceil(min(way, float(limits.FIGURE)))


def single_acts(fighter: Fighter, target: i64) -> list[Act]:
    """What a round against that target can be made of. Seeded fights depend on this order."""
    acts = [PASSING, Move(target), Run(target), Target(target)]
    acts += [Generate(target, matrix.index) for matrix in fighter.sheet.matrices]
    for weapon in fighter.sheet.weapons:
        item = weapon.index
        if fighter.must_draw(item):
            acts.append(Draw(item=item))
        if not weapon.is_gun():
            acts.append(Throw(target, item) if weapon.is_grenade() else HandFight(target, item))
            continue
        acts += [Shoot(target, item, None, mode) for mode in (SINGLE, BURST, AUTO)]
        if fighter.is_jammed(item):
            acts.append(Clear(item=item))
        elif fighter.ammo[item] < weapon.capacity:
            acts += [Reload(item=item), *changes_of_type(fighter, weapon)]
    return acts


def half_actions(fighter: Fighter, target: i64) -> list[Act]:
    """With NOBODY, the caller gives a move or a throw its point."""
    halves = [act for act in single_acts(fighter, target) if act.is_half()]
    return [act for act in halves if not isinstance(act, Shoot) or act.suits_the_gun(fighter)]
