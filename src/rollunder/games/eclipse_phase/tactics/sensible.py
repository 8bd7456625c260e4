"""A sensible player: it takes the weapon, mode and target that promise most."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import BEST, NEAREST, NOBODY, OUT, STUNNED, WEAKEST
from rollunder.core.targeting import has_clear_line, is_known_foe, is_target
from rollunder.games.eclipse_phase.rules.areas import lost_over
from rollunder.games.eclipse_phase.rules.declared import distance
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.hit import armor_against
from rollunder.games.eclipse_phase.rules.psi import STRAIN
from rollunder.games.eclipse_phase.rules.specials import shock_rating
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon
from rollunder.games.eclipse_phase.tactics.arsenal import CLOSING, IN_RANGE, Arm, Prospect, Way
from rollunder.games.eclipse_phase.tactics.pointing import target_for
from rollunder.games.eclipse_phase.tactics.reloading import can_reload

# What a choice calls for.
NOTHING: Final = 0
ATTACK: Final = 1
RELOAD: Final = 2
CLOSE_IN: Final = 3

_CROWD: Final = 16  # fighters; with more, it looks first at only the weakest and the nearest foe
_STRAY: Final = 5  # metres by which a grenade may be expected to miss
_STUN_WORTH: Final = 0.8  # against 1 for taking all of a foe's health
_HINDRANCE_WORTH: Final = 0.1


@final
@mypyc_attr(free_list_len=1, acyclic=True)
class Choice:
    """The best thing found so far. Of equals, the first stays."""

    def __init__(self) -> None:
        self.kind: i64 = NOTHING
        self.worth = 0.0
        self.way: Way | None = None
        self.target: i64 = NOBODY

    def offer(self, kind: i64, worth: float, way: Way, target: i64) -> None:
        if worth > self.worth:
            self.kind = kind
            self.worth = worth
            self.way = way
            self.target = target


def choose(state: State, fighter: Fighter, arms: list[Arm]) -> Choice:
    choice = Choice()
    if fighter.card.target != BEST:
        _weigh(state, fighter, arms, target_for(state, fighter, fighter.card.target), choice)
    elif len(state.fighters) > _CROWD and _is_crowded(state, fighter):
        _weigh(state, fighter, arms, target_for(state, fighter, WEAKEST), choice)
        _weigh(state, fighter, arms, target_for(state, fighter, NEAREST), choice)
    if choice.kind == NOTHING:
        for foe in state.fighters:
            if is_target(state, fighter, foe):
                _weigh(state, fighter, arms, foe.index, choice)
    return choice


def _is_crowded(state: State, chooser: Fighter) -> bool:
    """The hidden and the unseen are not counted, or the others' choices could give them away."""
    count: i64 = 0
    for fighter in state.fighters:
        if not state.concealed(fighter.index) and state.battlefield.sees(chooser, fighter):
            count += 1
            if count > _CROWD:
                return True
    return False


def _weigh(state: State, fighter: Fighter, arms: list[Arm], target: i64, choice: Choice) -> None:
    if target == NOBODY:
        return
    for arm in arms:
        if not (arm.last_resort and choice.kind != NOTHING) and arm.in_hand(state, fighter):
            _weigh_arm(state, fighter, arm, state.fighters[target], choice)


def _weigh_arm(state: State, fighter: Fighter, arm: Arm, foe: Fighter, choice: Choice) -> None:
    weapon = arm.weapon
    reach = arm.reach(state, fighter, foe)
    if reach == CLOSING:
        prospect = arm.prospects(state, arm.close_up, foe)[0]
        delay = 2 + float(state.battlefield.metres(fighter, foe)) / fighter.sheet.run
        if fighter.has_rounds(weapon.index, 1) or can_reload(fighter, weapon, 0):
            choice.offer(CLOSE_IN, _worth(weapon, prospect, foe) / delay, prospect.way, foe.index)
    if reach != IN_RANGE:
        return
    for prospect in arm.prospects(state, arm.plain if fighter.quick_used else arm.aimed, foe):
        way = prospect.way
        if fighter.has_rounds(weapon.index, way.rounds):
            worth = _worth(weapon, prospect, foe)
            if weapon.explodes or weapon.strains:
                worth = _with_side_effects(state, fighter, arm, prospect, foe, worth)
            choice.offer(ATTACK, worth, way, foe.index)
            return
        if can_reload(fighter, weapon, way.rounds):
            choice.offer(RELOAD, _worth(weapon, prospect, foe) / 2, way, foe.index)


def _share(damage: float, fighter: Fighter) -> float:
    """Damage as a share of the health that it has left, with less and less credit for overkill."""
    return damage / (float(max(1, fighter.sheet.durability - fighter.damage)) + damage / 2)


def _worth(weapon: Weapon, prospect: Prospect, foe: Fighter) -> float:
    """A foe with more slots matters more, and one who is stunned can wait."""
    worth = _share(prospect.damage, foe)
    if foe.status == STUNNED:
        worth /= 2
    elif weapon.shock and not foe.sheet.synth:
        fails = float(max(1, min(99 - shock_rating(foe).total, 99))) / 100
        worth += _STUN_WORTH * min(1.0, prospect.hits * fails)
    hinders = bool(weapon.special) and not (
        foe.effects or foe.dazed or foe.burning or foe.held_by != NOBODY
    )
    if hinders or (weapon.payload and not (foe.afflictions or foe.sheet.synth)):
        worth += _HINDRANCE_WORTH * prospect.hits
    return worth * float(foe.sheet.speed)


def _with_side_effects(
    state: State, fighter: Fighter, arm: Arm, prospect: Prospect, foe: Fighter, worth: float
) -> float:
    weapon = arm.weapon
    if weapon.strains:
        strain = max(0.0, STRAIN.mean() + float(weapon.strain))
        if strain >= float(fighter.sheet.durability - fighter.damage):
            return 0.0
        # Half, since strain that is spread thin never costs a wound.
        worth -= _share(strain, fighter) / 2
    if not weapon.explodes:
        return worth
    if not state.battlefield.mapped:
        thrown = distance(state, arm.plain, fighter, foe.index)
        return 0.0 if _endangers(arm, fighter, thrown) else worth
    for other in state.fighters:
        if other is foe or other.status > OUT or not has_clear_line(state, foe, other):
            continue
        metres = state.battlefield.metres(other, foe)
        if not state.are_foes(fighter, other):
            if _endangers(arm, other, metres):
                return 0.0
        elif is_known_foe(state, fighter, other):
            armor = armor_against(other, weapon, False)
            dealt = arm.usual_value - lost_over(weapon, metres) - armor
            worth += _share(prospect.hits * float(max(0, dealt)), other) * float(other.sheet.speed)
    return worth


def _endangers(arm: Arm, friend: Fighter, metres: i64) -> bool:
    """Whether a good roll that strays a little would hurt a friend so far from the target."""
    weapon = arm.weapon
    value = arm.high_value - lost_over(weapon, metres - _STRAY)
    if metres - _STRAY <= weapon.radius or weapon.shock or weapon.special or weapon.payload:
        return metres - _STRAY <= weapon.radius or value > 0
    return value > armor_against(friend, weapon, False)
