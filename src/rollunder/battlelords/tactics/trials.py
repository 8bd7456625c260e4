"""Setting up the odds of a declaration: what it does in each segment, and whom it could hurt."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rollunder.battlelords.rules.acting import declared_for
from rollunder.battlelords.rules.battle import ACTION, BETWEEN_ROUNDS, Battle
from rollunder.battlelords.rules.gear import OUT_OF_RANGE
from rollunder.battlelords.rules.grenades import is_exposed, metres_off, throw_chance
from rollunder.battlelords.rules.ground import aim_point, move, range_of
from rollunder.battlelords.rules.hand_fighting import strikes_in
from rollunder.battlelords.rules.legality import objections_to
from rollunder.battlelords.rules.records import FIGHT, GENERATE, MOVE, SHOOT, SINGLE, THROW, Act
from rollunder.battlelords.rules.rulebook import SEGMENTS
from rollunder.battlelords.rules.shooting import accuracy_for
from rollunder.battlelords.rules.warrior import Warrior
from rollunder.battlelords.tactics.stepping import Beat, DeclarationTrial, Script
from rollunder.core.errors import Illegal, Waivable
from rollunder.core.trial import Trial

_WORST_ROLL: Final = 100


def trials_of(state: Battle, fighter: Warrior, first: Act, second: Act | None) -> list[Trial]:
    """One for each fighter whom the declaration could hurt, with nobody else acting."""
    acts = [first] if second is None else [first, second]
    attacks = [act for act in acts if act.is_attack()]
    if not attacks:
        raise Illegal("Odds are for an attack: shoot, throw, fight or generate.")
    battle = _alone_on_stage(state)
    actor = battle.fighters[fighter.index]
    if not first.details().waived:
        for objection in objections_to(battle, actor, first, second):
            raise Waivable(objection)
    battle.round, battle.phase = battle.coming_round(), ACTION
    actor.first, actor.second = first, second
    beats = _beats(actor)
    subjects = [index for act in attacks for index in act.targets()]
    for act in attacks:
        if act.kind == THROW and battle.battlefield.mapped:
            subjects += _within_scatter(battle, actor, act)
    if not beats or not subjects:
        raise Illegal("That declaration can strike nobody, so it has no odds.")
    return [
        DeclarationTrial(Script(battle, actor, subject, beats), battle)
        for subject in dict.fromkeys(subjects)
    ]


def _alone_on_stage(state: Battle) -> Battle:
    """Others keep the speed that they have declared, but neither act nor parry."""
    battle = state.copy()
    for fighter in battle.fighters:
        fighter.first = fighter.second = fighter.generating = None
        fighter.parries = 0
        if battle.phase == BETWEEN_ROUNDS:
            fighter.injuries_felt = len(fighter.injuries)
    if battle.phase == BETWEEN_ROUNDS:
        battle.order = []  # nobody has a declaration to keep secret
    return battle


def _beats(actor: Warrior) -> list[Beat]:
    beats: list[Beat] = []
    for segment in range(1, SEGMENTS + 1):
        act = declared_for(actor, segment)
        if act is None:
            continue
        if act.kind == GENERATE:
            return [Beat(segment, act, 0)]
        times = strikes_in(actor, act, segment) if act.kind == FIGHT else 1
        beats += [Beat(segment, act, _most_hits(actor, act))] * times
    while beats and not beats[-1].act.is_attack():
        beats.pop()
    return beats


def _most_hits(actor: Warrior, act: Act) -> i64:
    weapon = actor.sheet.weapons[act.item]
    if act.kind == THROW:
        return max([ring.fragments + (1 if ring.concusses else 0) for ring in weapon.blast])
    if act.kind == SHOOT:
        targets: i64 = len(act.targets())
        return 1 if act.mode == SINGLE else (weapon.rof + targets - 1) // targets
    return 1 if act.kind == FIGHT else 0


def _within_scatter(battle: Battle, actor: Warrior, act: Act) -> list[int]:
    """Everyone whom the worst miss could catch, once any move before the throw is made."""
    battle = battle.copy()
    thrower = battle.fighters[actor.index]
    first = thrower.first
    if first is not None and first.kind == MOVE:
        move(battle, thrower, first)
    weapon = thrower.sheet.weapons[act.item]
    accuracy = accuracy_for(battle, weapon, act, range_of(battle, thrower, act, act.target))
    if accuracy == OUT_OF_RANGE:
        return []
    worst_miss = metres_off(_WORST_ROLL, throw_chance(battle, thrower, act, accuracy).total)
    x, y = aim_point(battle, act)
    reach = weapon.blast_bounds[-1] + worst_miss
    return [
        f.index
        for f in battle.fighters
        if is_exposed(f) and battle.battlefield.metres_to(f, x, y) <= reach
    ]
