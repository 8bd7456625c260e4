"""The tactics of a sensible player: the weapon, mode and target that do most."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.fighter import BEST, NOBODY, UNLIMITED
from rollunder.core.seeking import has_way_round, window_armor
from rollunder.core.targeting import has_clear_line, is_target
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.attack import accuracy_from
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.handling import Clear
from rollunder.games.battlelords.rules.movement import Move, Run, pace
from rollunder.games.battlelords.rules.options import REACH, SEGMENTS
from rollunder.games.battlelords.rules.shooting import AUTO, BURST, SINGLE, Shoot, shot_chance
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import OUT_OF_RANGE, Weapon
from rollunder.games.battlelords.tactics import appraisal
from rollunder.games.battlelords.tactics.appraisal import LATER, likelihood, share_of
from rollunder.games.battlelords.tactics.close_in import add_parries, weigh_blows
from rollunder.games.battlelords.tactics.orders import lead_up_to
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook
from rollunder.games.battlelords.tactics.reloading import reload_for
from rollunder.games.battlelords.tactics.specials import (
    harm_of_a_burst,
    weigh_care,
    weigh_grenade,
    weigh_matrices,
)

_NEAR: Final = 400.0  # square metres within which distance matters little to the choice of target
_POOR_CHANCE: Final = 0.3
_HOPELESS: Final = 0.05  # only a chance this poor draws a fighter out of cover
_FAINT_HOPE: Final = 0.005  # the chance counted for a gun still out of range after a run


def plan_sensibly(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    state = outlook.state
    if fighter.card.target != BEST:
        told = outlook.target_for(fighter, fighter.card.target)
        if told != NOBODY:
            _weigh(state, fighter, state.fighters[told], choice)
    else:
        _weigh_likely_targets(outlook, fighter, choice)
    weigh_care(state, fighter, choice)
    if choice.target != NOBODY:
        if not fighter.card.hidden:  # nobody hears what it declares
            state.fighters[choice.target].marked += choice.harm
        add_parries(state, fighter, choice)


def _weigh_likely_targets(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    """Weigh its present target and the easiest foe, and the rest only if neither can be harmed."""
    state, foes = outlook.state, outlook.foes_of(fighter)
    if not foes:
        return
    easiest = _easiest(fighter, foes)
    if fighter.target != NOBODY and fighter.target != easiest.index:
        present = state.fighters[fighter.target]
        if is_target(state, fighter, present):
            _weigh(state, fighter, present, choice)
    _weigh(state, fighter, easiest, choice)
    if choice.worth <= 0:
        for foe in foes:
            _weigh(state, fighter, foe, choice)


def _easiest(fighter: Fighter, foes: list[Fighter]) -> Fighter:
    """The foe who is nearest and weakest, and whom friends have not already marked to fall."""
    easiest, least = foes[0], -1.0
    for foe in foes:
        dx, dy = foe.x - fighter.x, foe.y - fighter.y
        power = appraisal.staying_power(foe)
        effort = max(power - foe.marked / 2, foe.marked) * (_NEAR + dx * dx + dy * dy)
        if least < 0 or effort < least:
            easiest, least = foe, effort
    return easiest


def _weigh(state: State, fighter: Fighter, target: Fighter, choice: Choice) -> None:
    metres = state.battlefield.metres(fighter, target)
    clear = has_clear_line(state, fighter, target)  # or else it is seen through a window
    for weapon in fighter.sheet.weapons:
        if weapon.is_gun():
            _weigh_gun(state, fighter, weapon, target, metres, choice)
        elif not clear:
            continue
        elif weapon.is_grenade():
            weigh_grenade(state, fighter, weapon, target, metres, choice)
        else:
            weigh_blows(state, fighter, weapon, target, metres, choice)
    if fighter.sheet.matrices:
        weigh_matrices(state, fighter, target, metres, choice)


def _weigh_gun(
    state: State, fighter: Fighter, gun: Weapon, target: Fighter, metres: i64, choice: Choice
) -> None:
    """A gun is worth its harm in this round, and a share of its harm in the next."""
    is_dry = fighter.ammo[gun.index] == 0 and not (gun.capacity and reload_for(fighter, gun))
    burst = harm_of_a_burst(state, fighter, gun, target) if gun.explodes else 0.0
    if is_dry or burst < 0:
        return
    clear = has_clear_line(state, fighter, target)
    glass: i64 = 0 if clear else window_armor(state.battlefield, fighter, target)
    if (
        glass
        and float(glass) > gun.damage.mean()
        and has_way_round(state.battlefield, fighter, target)
    ):
        return
    harm = appraisal.harm_of_a_hit(fighter, gun, target, glass) + burst
    shot = Shoot(target.index, gun.index, None, BURST if gun.rof > 1 else SINGLE)
    odds = _odds(state, fighter, shot, target, metres)
    a_burst = harm * float(gun.rof + 1) / 2
    a_round = a_burst * (3.0 if gun.rof > 1 else 2.0)
    worth_closing = odds < _POOR_CHANCE and not (fighter.cover and odds > _HOPELESS)
    if worth_closing and clear and state.battlefield.mapped and metres > REACH:
        _weigh_closing(state, fighter, shot, metres, a_round, choice)
    if not odds:
        return

    later = LATER * share_of(odds * a_round, target)
    left: i64 = fighter.ammo[gun.index]
    readying = _readying(fighter, gun, left)
    if readying is not None:
        if choice.improves_to(later, target, 0.0):
            choice.take(readying, None)
        return
    bursts: i64 = 2 if fighter.held == gun.index else 1
    if shot.must_change_target(state, fighter, fighter.target):
        bursts -= 1
    now = odds * a_burst * _bursts_left(gun, left, bursts)
    if bursts == 2 and gun.rof > 1:
        auto = Shoot(target.index, gun.index, None, AUTO)
        same_odds = state.rules.full_auto_modifier == state.rules.burst_modifier
        auto_odds = odds if same_odds else _odds(state, fighter, auto, target, metres)
        on_auto = auto_odds * a_burst * _bursts_left(gun, left, SEGMENTS)
        if on_auto > now:
            shot, now = auto, on_auto
    if choice.improves_to(share_of(now, target) + later, target, now):
        lead_up_to(state, fighter, shot, choice)


def _readying(fighter: Fighter, gun: Weapon, left: i64) -> Act | None:
    """The full action that a jammed or nearly empty gun needs, if it can be had."""
    jammed = fighter.is_jammed(gun.index)
    if not jammed and (left == UNLIMITED or left * 2 >= min(gun.rof, gun.capacity)):
        return None
    reload = None if left == gun.capacity else reload_for(fighter, gun)
    return Clear(item=gun.index) if jammed and reload is None else reload


def _bursts_left(gun: Weapon, left: i64, wanted: i64) -> float:
    return float(wanted) if left == UNLIMITED else min(float(wanted), float(left) / float(gun.rof))


def _odds(state: State, fighter: Fighter, shot: Shoot, target: Fighter, metres: i64) -> float:
    accuracy = accuracy_from(state, fighter, fighter.sheet.weapons[shot.item], metres)
    if accuracy == OUT_OF_RANGE:
        return 0.0
    return likelihood(shot_chance(state, fighter, shot, target, accuracy).total)


def _weigh_closing(
    state: State, fighter: Fighter, shot: Shoot, metres: i64, a_round: float, choice: Choice
) -> None:
    """With a poor chance or none: move and fire once, or run to where the gun can hit."""
    sprint = pace(state, fighter)
    if not sprint:
        return
    gun, target = fighter.sheet.weapons[shot.item], state.fighters[shot.target]
    loaded = fighter.ammo[gun.index] != 0 and not fighter.is_jammed(gun.index)
    aimed = fighter.held == gun.index and not shot.must_change_target(
        state, fighter, fighter.target
    )
    odds = _odds(state, fighter, shot, target, max(metres - sprint, REACH))
    if loaded and aimed and odds and shot.can_come_in_range(state, fighter, shot.target, sprint):
        now = odds * a_round / (3.0 if gun.rof > 1 else 2.0)
        worth = share_of(now, target) + LATER * share_of(odds * a_round, target)
        if choice.improves_to(worth, target, now):
            choice.take(Move(target.index), shot)
    odds = _odds(state, fighter, shot, target, max(metres - SEGMENTS * sprint, REACH))
    if choice.improves_to(LATER * share_of(max(odds, _FAINT_HOPE) * a_round, target), target, 0.0):
        choice.take(Run(target.index), None)
