"""`style: random`: any legal attack at any foe. It is the yardstick for sensible tactics."""

from __future__ import annotations

from rollunder.core.fighter import BEST, NOBODY, RANDOM
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.tactics.arsenal import CLOSING, IN_RANGE, Arm, Way
from rollunder.games.eclipse_phase.tactics.choice import ATTACK, CLOSE_IN, RELOAD, Choice
from rollunder.games.eclipse_phase.tactics.pointing import target_for
from rollunder.games.eclipse_phase.tactics.reloading import can_reload


def choose_at_random(state: State, fighter: Fighter, arms: list[Arm]) -> Choice:
    choice = Choice()
    targeting = RANDOM if fighter.card.target == BEST else fighter.card.target
    target = target_for(state, fighter, targeting)
    if target == NOBODY:
        return choice
    options: list[tuple[int, Way]] = []
    for arm in arms:
        weapon = arm.weapon
        if not arm.in_hand(state, fighter) or (arm.last_resort and options):
            continue
        reach = arm.reach(state, fighter, state.fighters[target])
        ready = [way for way in arm.ways if fighter.has_rounds(weapon.index, way.rounds)]
        if reach == IN_RANGE:
            options += [(ATTACK, way) for way in ready]
        elif reach == CLOSING and ready:
            options.append((CLOSE_IN, ready[0]))
        if fighter.ammo[weapon.index] < weapon.capacity and can_reload(fighter, weapon, 0):
            options.append((RELOAD, arm.ways[0]))
    if options:
        kind, way = options[state.dice.pick(len(options))]
        choice.offer(kind, 1.0, way, target)
    return choice
