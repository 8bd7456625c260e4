"""An attack as it is declared, before any die is rolled. `attack.Attack` carries it out."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from rollunder.core.fighter import NOBODY
from rollunder.core.objects import NO_FEATURE, range_to
from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon, widest_spread

# What a hit is meant to do. The first three are called shots.
PLAIN: Final = 0
PAST_ARMOR: Final = 1
DISARM: Final = 2
LOCATION: Final = 3
KNOCKBACK: Final = 4
TRIP: Final = 5
GRAPPLE: Final = 6

UNSTATED: Final = -1  # in place of a distance
NONE: Final[list[int]] = []  # shared, so lists here are replaced and never changed


@mypyc_attr(acyclic=True)
class DeclaredAttack(Action):
    """`targets` is `[NOBODY]` for a grenade or missile aimed at the point `x`, `y`.

    So it is for an attack on an object: the terrain's `feature`, which is at that point.
    """

    def __init__(self, actor: i64, weapon: i64, mode: i64, targets: list[int]) -> None:
        self.actor = actor
        self.weapon = weapon
        self.mode = mode
        self.targets = targets
        self.then = NONE  # the second attack's targets, if they differ
        self.others = NONE  # further weapons
        self.caught = NONE  # also in a cone; or, without a map, near a blast
        self.words: tuple[str, ...] = ()  # the fight's conditions included
        self.lifted: tuple[str, ...] = ()  # zones' conditions that do not hold for it
        self.metres: i64 = UNSTATED
        self.bonus: i64 = 0
        self.purpose: i64 = PLAIN
        self.location = ""
        self.moxie = ""  # a use named in advance
        self.aim = False
        self.once = False
        self.concentrate = False
        self.charge = False
        self.running = False  # on the referee's word
        self.surprise = False  # on the referee's word
        self.sawing = False
        self.through = False  # a door or wall
        self.free = False  # the free attack that suppressive fire gives
        self.fuse: i64 = 0  # seconds
        self.apart: i64 = 1  # metres between those caught, without a map
        self.feature: i64 = NO_FEATURE
        self.x = 0.0
        self.y = 0.0

    def name_targets(self, weapon: Weapon, named: list[int]) -> None:
        """An area weapon that is not spreading its fire has one target, and catches the rest."""
        self.targets = named
        if weapon.explodes or (weapon.cone and widest_spread(self.mode) == 1):
            self.targets, self.caught = named[:1], named[1:] + self.caught

    def called(self) -> bool:
        return PAST_ARMOR <= self.purpose <= LOCATION


def distance(state: State, attack: DeclaredAttack, attacker: Fighter, target: i64) -> i64:
    """In whole metres: as the command says, or else by the map, or else between the sides."""
    if attack.metres != UNSTATED:
        return attack.metres
    if target == NOBODY:
        if attack.feature != NO_FEATURE:
            feature = state.battlefield.terrain.features[attack.feature]
            return range_to(state.battlefield, feature, attacker)
        return state.battlefield.metres_to(attacker, attack.x, attack.y)
    return state.battlefield.metres(attacker, state.fighters[target])
