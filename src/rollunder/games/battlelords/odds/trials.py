"""Setting up the odds of a declaration: what it does in each segment, and whom it could hurt."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.core.errors import Illegal, Waivable
from rollunder.core.trial import Trial
from rollunder.games.battlelords.odds.steps import Beat, DeclarationTrial, Script
from rollunder.games.battlelords.refusals import in_words
from rollunder.games.battlelords.rules.acting import declared_for
from rollunder.games.battlelords.rules.actions import Declaration
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw, is_exposed, metres_off, throw_chance
from rollunder.games.battlelords.rules.hand_fighting import HandFight
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.movement import Move, aim_point, range_of
from rollunder.games.battlelords.rules.objections import objections_to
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
    subjects = [index for act in attacks for index in act.targets()]
    for act in attacks:
        if isinstance(act, Throw) and state.battlefield.mapped:
            subjects += _within_scatter(state, actor, act)
    if not beats or not subjects:
        raise Illegal("That declaration can strike nobody, so it has no odds.")
    return [
        DeclarationTrial(Script(state, actor, subject, beats), state)
        for subject in dict.fromkeys(subjects)
    ]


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
    if isinstance(act, Throw):
        return max([ring.fragments + (1 if ring.concusses else 0) for ring in weapon.blast])
    if isinstance(act, Shoot):
        targets: i64 = len(act.targets())
        return 1 if act.mode == SINGLE else (weapon.rof + targets - 1) // targets
    return 1 if isinstance(act, HandFight) else 0


def _within_scatter(state: State, actor: Fighter, act: Throw) -> list[int]:
    """Everyone whom the worst miss could catch, once any move before the throw is made."""
    state = state.copy()
    thrower = state.fighters[actor.index]
    first = thrower.first
    if isinstance(first, Move):
        first.carry_out(state, thrower)
    weapon = thrower.sheet.weapons[act.item]
    accuracy = act.accuracy_at(state, weapon, range_of(state, thrower, act, act.target))
    if accuracy == OUT_OF_RANGE:
        return []
    worst_miss = metres_off(_WORST_ROLL, throw_chance(state, thrower, act, accuracy).total)
    x, y = aim_point(state, act)
    reach = weapon.blast_radius() + worst_miss
    return [
        f.index
        for f in state.fighters
        if is_exposed(f) and state.battlefield.metres_to(f, x, y) <= reach
    ]
