"""A declaration cut into steps for exact odds: one act, or one round or fragment striking."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.battlelords.rules.acting import carry_out, declared_for
from rollunder.battlelords.rules.battle import ACTION, BETWEEN_ROUNDS, Battle, Hit
from rollunder.battlelords.rules.damage import concuss, strike
from rollunder.battlelords.rules.gear import OUT_OF_RANGE
from rollunder.battlelords.rules.grenades import is_exposed, metres_off, throw_chance
from rollunder.battlelords.rules.ground import aim_point, move, range_of
from rollunder.battlelords.rules.hand_fighting import strikes_in
from rollunder.battlelords.rules.legality import objections_to
from rollunder.battlelords.rules.matrices import begin_matrix
from rollunder.battlelords.rules.records import FIGHT, GENERATE, MOVE, SHOOT, SINGLE, THROW, Act
from rollunder.battlelords.rules.rulebook import SEGMENTS
from rollunder.battlelords.rules.sheet import UNBREAKABLE
from rollunder.battlelords.rules.shooting import accuracy_for
from rollunder.battlelords.rules.warrior import Warrior
from rollunder.core.dice import Dice, Question
from rollunder.core.errors import Illegal, Waivable
from rollunder.core.fighter import DEAD, UP, Fighter
from rollunder.core.geometry import from_point
from rollunder.core.tally import Tally
from rollunder.core.trial import Trial

_WORST_ROLL: Final = 100


@final
class _Unbranching(Dice):
    """Settles, without rolling, the rolls on which no finding and no later step depends."""

    def __init__(self, dice: Dice, locations_matter: bool) -> None:
        self.dice = dice
        self.locations_matter = locations_matter

    def roll(self, name: str, who: Fighter, count: i64, sides: i64, plus: i64) -> i64:
        if name == "critical" or (not self.locations_matter and name == "location"):
            return 1
        return self.dice.roll(name, who, count, sides, plus)

    def percentile(self, name: str, who: Fighter, lowest: i64, against: Tally | None) -> i64:
        return self.dice.percentile(name, who, lowest, against)

    def ask(self, question: Question) -> i64:
        return self.dice.ask(question)


@final
class _Beat:
    """One carrying out of an act. `hits` is the most that it can land on one fighter."""

    def __init__(self, segment: i64, act: Act, hits: i64) -> None:
        self.segment = segment
        self.act = act
        self.hits = hits


@final
class _Plan:
    """What all the steps of one trial share. The trial reports on its `subject` alone."""

    def __init__(self, state: Battle, actor: Warrior, subject: i64, beats: list[_Beat]) -> None:
        self.actor = actor.index
        self.subject = subject
        self.beats = beats
        self.before = state.fighters[subject]
        self.aimed_at = any(beat.act.kind == THROW and beat.act.target == subject for beat in beats)
        named = [index for beat in beats for index in beat.act.targets()]
        self.cast = list(dict.fromkeys([actor.index, subject, *named]))
        # Another's fall can drop a later attack, so it is followed while one is to come.
        self.followed = [self._followed(at + 1) for at in range(len(beats))]

    def _followed(self, beats_done: int) -> list[int]:
        later = self.beats[beats_done:]
        named = [index for beat in later if beat.act.is_attack() for index in beat.act.targets()]
        if any(beat.act.is_attack() for beat in later) and self.beats[0].act.kind == THROW:
            named.append(self.actor)
        return [index for index in dict.fromkeys(named) if index != self.subject]


@final
class _Queue:
    """Hits still to land. `label` tells queues apart, and is hashed only once."""

    def __init__(self, hit: Hit, rest: _Queue | None) -> None:
        self.hit = hit
        self.rest = rest
        tail = "" if rest is None else rest.label
        self.label: str = f"{hit.victim}:{hit.concussion} {tail}"


@final
class DeclarationTrial(Trial):
    def __init__(self, plan: _Plan, battle: Battle) -> None:
        self.plan = plan
        self.battle = battle  # shared with copies, so each step forks what it may change
        self.beats_done: i64 = 0
        self.queue: _Queue | None = None
        self.idle: i64 = 0  # steps to wait, so that all trials land their last hit together
        self.struck = False

    def copy(self) -> DeclarationTrial:
        twin = DeclarationTrial(self.plan, self.battle)
        twin.beats_done = self.beats_done
        twin.queue = self.queue
        twin.idle = self.idle
        twin.struck = self.struck
        return twin

    def state(self) -> Any:
        return self.battle

    def step(self, dice: Dice) -> bool:
        queue = self.queue
        if self.idle:
            self.idle -= 1
        elif queue is not None:
            self.queue = queue.rest
            self._land(queue.hit, dice)
        else:
            self._act(self.plan.beats[self.beats_done], dice)
        return self.queue is not None or self.beats_done < len(self.plan.beats)

    def _fork(self) -> Battle:
        shared = self.battle
        battle = self.battle = shared.with_fighters(shared.fighters.copy())
        battle.logging = shared.logging
        battle.events = shared.events
        return battle

    def _land(self, hit: Hit, dice: Dice) -> None:
        battle = self._fork()
        victim = battle.fighters[hit.victim].copy()
        battle.fighters[hit.victim] = victim
        wears = victim.integrity != UNBREAKABLE and self._wears_armor()
        battle.dice = _Unbranching(dice, wears)
        attacker, concussion = battle.fighters[self.plan.actor], hit.concussion
        if concussion is None:
            strike(battle, attacker, victim, hit.weapon, hit.part)
        else:
            concuss(battle, attacker, victim, concussion)
        self.struck = self.struck or hit.victim == self.plan.subject

    def _wears_armor(self) -> bool:
        battle = self.battle
        if not battle.rules.hit_locations:
            return False
        weapons = battle.fighters[self.plan.actor].sheet.weapons
        reduces = any(weapons[beat.act.item].integrity_reduction for beat in self.plan.beats)
        return reduces or len(self.plan.before.sections) > 0

    def _act(self, beat: _Beat, dice: Dice) -> None:
        plan, battle = self.plan, self._fork()
        for index in plan.cast:
            battle.fighters[index] = battle.fighters[index].copy()
        battle.segment = beat.segment
        battle.dice = _Unbranching(dice, True)
        held: list[Hit] = []
        battle._held_hits = held
        actor = battle.fighters[plan.actor]
        if actor.status == UP or actor.index in beat.act.details().fallen:
            if beat.act.kind == GENERATE:
                begin_matrix(battle, actor, beat.act)
            carry_out(battle, actor, beat.act)

        followed = plan.followed[self.beats_done]
        self.beats_done += 1
        kept = [hit for hit in held if hit.victim in followed]
        kept += [hit for hit in held if hit.victim == plan.subject]
        for hit in reversed(kept):
            self.queue = _Queue(hit, self.queue)
        self.idle = max(beat.hits * (1 + len(followed)) - len(kept), 0)

    def key(self) -> object:
        plan, battle, queue = self.plan, self.battle, self.queue
        subject = battle.fighters[plan.subject]
        more_acts = self.beats_done < len(plan.beats)
        found = (
            subject.damage,
            subject.status,
            subject.criticals > plan.before.criticals,
            self._is_hit(),
        )
        if queue is None and not more_acts:
            return found
        progress = (self.beats_done, self.idle, "" if queue is None else queue.label)
        others = self._others() if more_acts and self.beats_done else None
        return (found, progress, _protection(subject), others)

    def _others(self) -> object:
        """Of one who can be struck no more before it last matters, only whether it stands."""
        plan, battle, queue = self.plan, self.battle, self.queue
        actor = battle.fighters[plan.actor]
        figures: list[object] = [actor.jammed, actor.fired]
        for index in plan.followed[self.beats_done - 1]:
            other = battle.fighters[index]
            figures.append(other.standing())
            being_struck = queue is not None and queue.hit.victim != plan.subject
            if other.standing() and (being_struck or index in plan.followed[self.beats_done]):
                figures.append((other.damage, _protection(other)))
        return tuple(figures)

    def _is_hit(self) -> bool:
        """By an attack aimed at it, or for a bystander, by the blast."""
        plan = self.plan
        subject = self.battle.fighters[plan.subject]
        return subject.times_hit > plan.before.times_hit or (self.struck and not plan.aimed_at)

    def findings(self) -> dict[int, dict[str, Any]]:
        before, after = self.plan.before, self.battle.fighters[self.plan.subject]
        return {
            after.index: {
                "hit": self._is_hit(),
                "out": after.down(),
                "dead": after.status == DEAD,
                "critical": after.criticals > before.criticals,
                "damage": max(after.damage - before.damage, 0),
            }
        }


def _protection(fighter: Warrior) -> object:
    """What the next hit on it will read, beside its damage."""
    if fighter.sections:
        sections = tuple(sorted(fighter.sections.items()))
        return (fighter.temporary, fighter.absorption, sections)
    absorption = fighter.absorption if fighter.integrity else 0
    return (fighter.temporary, absorption, fighter.integrity)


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
        if act.kind == THROW and battle.mapped:
            subjects += _within_scatter(battle, actor, act)
    if not beats or not subjects:
        raise Illegal("That declaration can strike nobody, so it has no odds.")
    return [
        DeclarationTrial(_Plan(battle, actor, subject, beats), battle)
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
    return battle


def _beats(actor: Warrior) -> list[_Beat]:
    beats: list[_Beat] = []
    for segment in range(1, SEGMENTS + 1):
        act = declared_for(actor, segment)
        if act is None:
            continue
        if act.kind == GENERATE:
            return [_Beat(segment, act, 0)]
        times = strikes_in(actor, act, segment) if act.kind == FIGHT else 1
        beats += [_Beat(segment, act, _most_hits(actor, act))] * times
    while beats and not beats[-1].act.is_attack():
        beats.pop()
    return beats


def _most_hits(actor: Warrior, act: Act) -> i64:
    weapon = actor.sheet.weapons[act.item]
    if act.kind == THROW:
        return max([ring.fragments + (1 if ring.concusses else 0) for ring in weapon.blast])
    if act.kind == SHOOT:
        return 1 if act.mode == SINGLE else weapon.rof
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
    return [f.index for f in battle.fighters if is_exposed(f) and from_point(f, x, y) <= reach]
