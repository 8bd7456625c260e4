"""A fixed order: stand still, and give the same command whenever it can be given."""

from __future__ import annotations

from mypy_extensions import i64

from rollunder.core.fighter import BEST, NOBODY, UNLIMITED, WEAKEST
from rollunder.core.targeting import has_clear_line
from rollunder.games.battlelords.rules.acts import Act, Pass
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.hand_fighting import HandFight, has_recovered
from rollunder.games.battlelords.rules.handling import Clear, Draw, Target
from rollunder.games.battlelords.rules.legal import needed_before
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.shooting import SINGLE, Shoot
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook
from rollunder.games.battlelords.tactics.reloading import reload_for


def follow_order(outlook: Outlook, fighter: Fighter, order: Act, choice: Choice) -> None:
    state, way = outlook.state, fighter.card.target
    if isinstance(order, Pass):
        return
    target = outlook.target_for(fighter, i64(WEAKEST) if way == BEST else way)
    if target == NOBODY:
        return
    act = _pointed(fighter, order, target)
    if isinstance(act, Shoot):
        _shoot(state, fighter, act, choice)
    elif isinstance(act, HandFight):
        _fight(state, fighter, act, choice)
    elif isinstance(act, Generate):
        whom = target if act.harms(fighter) else fighter.index
        if fighter.can_pay_for(act.item) and act.can_come_in_range(state, fighter, whom, 0):
            choice.take(act.at(whom), None)
    elif (
        isinstance(act, Throw)
        and fighter.ammo[act.item] != 0
        and has_clear_line(state, fighter, state.fighters[target])
        and act.can_come_in_range(state, fighter, target, 0)
    ):
        choice.take(act, act)


def _pointed(fighter: Fighter, order: Act, target: i64) -> Act:
    """An act is never changed, so one for each target serves in every round of every fight."""
    kept = fighter.sheet.order_by_target
    while target >= len(kept):
        kept.append(None)
    act = kept[target]
    if act is None:
        act = kept[target] = order.at(target)
    return act


def _shoot(state: State, fighter: Fighter, act: Shoot, choice: Choice) -> None:
    """It reloads instead when the gun lacks the rounds for one attack."""
    gun = fighter.sheet.weapons[act.item]
    left: i64 = fighter.ammo[act.item]
    wanted = i64(1) if act.mode == SINGLE else gun.rof
    low = left != UNLIMITED and left < min(gun.capacity, wanted)
    reload = reload_for(fighter, gun) if low else None
    if reload is not None:
        choice.take(reload, None)
    elif fighter.is_jammed(act.item):
        choice.take(Clear(item=act.item), None)
    elif left != 0 and act.can_come_in_range(state, fighter, act.target, 0):
        lead_up_to(state, fighter, act, choice)


def lead_up_to(state: State, fighter: Fighter, shot: Shoot, choice: Choice) -> None:
    """The shot as often as it fits in the round, after the half actions that it needs first."""
    half = shot if shot.is_half() else None
    first = needed_before(state, fighter, shot)
    if first is None:
        choice.take(shot, half)
    elif isinstance(first, Draw) and shot.must_change_target(state, fighter, fighter.target):
        choice.take(first, Target(shot.target))
    else:
        choice.take(first, half)


def _fight(state: State, fighter: Fighter, act: Act, choice: Choice) -> None:
    ready = has_recovered(state, fighter)
    if fighter.must_draw(act.item):
        choice.take(Draw(item=act.item), act if ready else None)
    elif ready:
        choice.take(act, None)
