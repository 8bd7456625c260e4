"""Setting up the odds of a declaration: what it does in each segment, and whom it could hurt."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.errors import Illegal, Waivable
from rollunder.core.trial import Trial
from rollunder.games.battlelords.odds.objects import ObjectTrial
from rollunder.games.battlelords.odds.steps import Beat, DeclarationTrial, Script
from rollunder.games.battlelords.refusals import in_words
from rollunder.games.battlelords.rules.acting import declared_for
from rollunder.games.battlelords.rules.actions import Declaration
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import (
    Throw,
    is_exposed,
    landings,
    metres_off,
    throw_chance,
)
from rollunder.games.battlelords.rules.hand_fighting import HandFight
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.movement import aim_point, range_of
from rollunder.games.battlelords.rules.objections import objections_to
from rollunder.games.battlelords.rules.objects import object_of
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.shooting import SINGLE, Shoot
from rollunder.games.battlelords.rules.state import ACTION, BETWEEN_ROUNDS, State
from rollunder.games.battlelords.rules.weapon import OUT_OF_RANGE

_WORST_ROLL: Final = 100


def trials(state: State, action: object) -> list[Trial]:
    """One for each fighter whom the declaration could hurt, with nobody else acting."""
    if not isinstance(action, Declaration) or not any(act.is_attack() for act in action.acts):
        raise Illegal("Odds are for an attack: shoot, throw, fight or generate.")
    action.require_targets(state)
    first, second = action.first, action.second
    attacks = [act for act in action.acts if act.is_attack()]
    state = _acting_alone(state)
    actor = state.fighters[action.actor]
    if not first.details().waived:
        for objection in objections_to(state, actor, first, second):
            raise Waivable(in_words(state, objection))
    state.round, state.phase = state.coming_round(), ACTION
    actor.first, actor.second = first, second
    beats = _beats(actor)
    if any(act.details().feature for act in attacks):
        return [_on_object(state, actor, attacks, beats)]
    subjects = [index for act in attacks for index in act.targets()]
    for act in attacks:
        if isinstance(act, Throw) and state.battlefield.mapped:
            subjects += _within_scatter(state, actor, act)
        elif isinstance(act, Shoot) and state.battlefield.mapped:
            subjects += _within_burst(state, actor, act)
    if not beats or not subjects:
        raise Illegal("That declaration can strike nobody, so it has no odds.")
    return [
        DeclarationTrial(Script(state, actor, subject, beats), state)
        for subject in dict.fromkeys(subjects)
    ]


def _on_object(state: State, actor: Fighter, attacks: list[Act], beats: list[Beat]) -> Trial:
    feature = object_of(state, attacks[0])
    alike = all(object_of(state, act) is feature and not isinstance(act, Throw) for act in attacks)
    if any(isinstance(act, Shoot) and actor.sheet.weapons[act.item].explodes for act in attacks):
        raise Illegal("There are no odds for a blast against an object.")
    if feature is None or not alike or not beats:
        raise Illegal("Against an object, odds are for shots or blows at that one alone.")
    return ObjectTrial(state, actor.index, feature, beats, state.battlefield)


def _acting_alone(state: State) -> State:
    """Others keep the speed that they have declared, but neither act nor parry."""
    state = state.copy()
    state.has_unaware = False  # trials share fighters, and waking changes nothing in this round
    for fighter in state.fighters:
        fighter.first = fighter.second = fighter.generating = None
        fighter.parries = 0
        if state.phase == BETWEEN_ROUNDS:
            fighter.injuries_felt = len(fighter.injuries)
    if state.phase == BETWEEN_ROUNDS:
        state.order = []  # nobody has a declaration to keep secret
    return state


def _beats(actor: Fighter) -> list[Beat]:
    beats: list[Beat] = []
    for segment in range(1, SEGMENTS + 1):
        act = declared_for(actor, segment)
        if act is None:
            continue
        if isinstance(act, Generate):
            return [Beat(segment, act, 0)]
        beats += [Beat(segment, act, _most_hits(actor, act))] * act.times_in(actor, segment)
    while beats and not beats[-1].act.is_attack():
        beats.pop()
    return beats


def _most_hits(actor: Fighter, act: Act) -> i64:
    weapon = actor.sheet.weapons[act.item]
    in_a_blast = max([0, *(ring.fragments + (1 if ring.concusses else 0) for ring in weapon.blast)])
    if isinstance(act, Throw):
        return in_a_blast
    if isinstance(act, Shoot):
        targets: i64 = max(1, len(act.targets()))  # an object is not listed
        if act.mode == SINGLE:
            return 1 + in_a_blast
        return (weapon.rof + targets - 1) // targets + weapon.rof * in_a_blast
    return 1 if isinstance(act, HandFight) else 0


def _within_burst(state: State, actor: Fighter, act: Shoot) -> list[int]:
    """Everyone whom a gun's `blast` could catch. The shooter may move nearer first."""
    gun, targets = actor.sheet.weapons[act.item], [state.fighters[at] for at in act.targets()]
    found: list[int] = []
    for other in state.fighters if gun.explodes else []:
        nearer = actor.sprint() if other is actor and actor.first and actor.first.is_move() else 0
        metres = min([state.battlefield.metres(other, target) for target in targets])
        if is_exposed(other) and metres - nearer <= gun.blast_radius():
            found.append(other.index)
    return found


def _within_scatter(state: State, actor: Fighter, act: Throw) -> list[int]:
    """Everyone whom the worst miss could catch, once the half action before the throw is done."""
    first = actor.first
    if first is not None:
        state = first.foreseen(state, actor)
    thrower = state.fighters[actor.index]
    weapon = thrower.sheet.weapons[act.item]
    accuracy = act.accuracy_at(state, thrower, weapon, range_of(state, thrower, act, act.target))
    if accuracy == OUT_OF_RANGE:
        return []
    worst_miss = metres_off(_WORST_ROLL, throw_chance(state, thrower, act, accuracy).total)
    if state.battlefield.walled:  # whom it reaches depends on just where it lands
        return [
            entry[0]
            for spot in landings(state, thrower, act, worst_miss)
            for entry in state.battlefield.around(spot, state.fighters)
            if is_exposed(state.fighters[entry[0]]) and entry[1] <= weapon.blast_radius()
        ]
    x, y = aim_point(state, act)
    reach = weapon.blast_radius() + worst_miss
    return [
        f.index
        for f in state.fighters
        if is_exposed(f) and state.battlefield.metres_to(f, x, y) <= reach
    ]
