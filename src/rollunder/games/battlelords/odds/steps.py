"""A declaration cut into steps for exact odds: one act, or one round or fragment striking."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from rollunder.core import fighter as core
from rollunder.core.dice import Dice, Question
from rollunder.core.fighter import DEAD, OUT, UP
from rollunder.core.formula import Formula
from rollunder.core.tally import Tally
from rollunder.core.trial import Trial
from rollunder.games.battlelords.odds.spray_limits import Gauge, protection
from rollunder.games.battlelords.rules.acts import Act, Details
from rollunder.games.battlelords.rules.attack import Attack, Hits
from rollunder.games.battlelords.rules.damage import concuss, strike
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.matrices import Generate, begin_matrix
from rollunder.games.battlelords.rules.sheet import UNBREAKABLE
from rollunder.games.battlelords.rules.shooting import AUTO, Shoot
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import Weapon


@final
class _Unbranching(Dice):
    """Gives a 1 for the rolls that cannot change the odds, to spare trying all their faces."""

    def __init__(self, dice: Dice, locations_matter: bool) -> None:
        self.dice = dice
        self.locations_matter = locations_matter

    def roll(self, name: str, who: core.Fighter, count: i64, sides: i64, plus: i64) -> i64:
        if name == "critical" or (not self.locations_matter and name == "location"):
            return 1
        return self.dice.roll(name, who, count, sides, plus)

    def roll_together(self, name: str, who: core.Fighter, formula: Formula) -> i64:
        return self.dice.roll_together(name, who, formula)

    def percentile(self, name: str, who: core.Fighter, lowest: i64, against: Tally | None) -> i64:
        return self.dice.percentile(name, who, lowest, against)

    def ask(self, question: Question) -> Any:
        return self.dice.ask(question)


@final
class Hit:
    """A round, fragment or blow whose damage is still to be rolled, or else a concussion."""

    def __init__(
        self, victim: i64, weapon: Weapon, how: Details, concussion: Formula | None
    ) -> None:
        self.victim = victim
        self.weapon = weapon
        self.how = how
        self.concussion = concussion


@final
class _HeldHits(Hits):
    """Keeps an attack's hits, so that each can land in a step of its own."""

    def __init__(self) -> None:
        self.held: list[Hit] = []

    def land(
        self,
        state: State,
        actor: Fighter,
        victim: Fighter,
        weapon: Weapon,
        count: i64,
        how: Details,
    ) -> None:
        self.held += [Hit(victim.index, weapon, how, None)] * count

    def concuss(
        self, state: State, actor: Fighter, victim: Fighter, weapon: Weapon, dice: Formula
    ) -> None:
        self.held.append(Hit(victim.index, weapon, Details(), dice))


@final
class Beat:
    """An act in one segment, or one blow. `hits` is the most that it can land on one fighter."""

    def __init__(self, segment: i64, act: Act, hits: i64) -> None:
        self.segment = segment
        self.act = act
        self.hits = hits


@final
class Script:
    """What all the steps of one trial share. The trial reports on its `subject` alone."""

    def __init__(self, state: State, actor: Fighter, subject: i64, beats: list[Beat]) -> None:
        self.actor = actor.index
        self.subject = subject
        self.beats = beats
        self.before = state.fighters[subject]
        self.aimed_at = any(
            isinstance(beat.act, Throw) and beat.act.target == subject for beat in beats
        )
        named = [index for beat in beats for index in beat.act.targets()]
        self.cast = list(dict.fromkeys([actor.index, subject, *named]))
        # If another target falls, a later attack may be dropped, which matters to the subject.
        # On full auto, the others are `counted`: see `spray_limits.py`. Otherwise they are
        # `followed` hit by hit, for as long as such an attack is still to come.
        first = beats[0].act
        attacks = [beat.act for beat in beats if isinstance(beat.act, (Shoot, Throw))]
        self.explodes = any(actor.sheet.weapons[act.item].explodes for act in attacks)
        auto = isinstance(first, Shoot) and first.mode == AUTO and not self.explodes
        others = [index for index in first.targets() if index != subject]
        self.counted = [index for index in others if auto and state.fighters[index].standing()]
        self.followed = [[] if auto else self._followed(at + 1) for at in range(len(beats))]

    def _followed(self, beats_done: int) -> list[int]:
        later = self.beats[beats_done:]
        named = [index for beat in later if beat.act.is_attack() for index in beat.act.targets()]
        if any(beat.act.is_attack() for beat in later) and self.explodes:
            named.append(self.actor)
        return [index for index in dict.fromkeys(named) if index != self.subject]

    def rounds_that_count(self, beats_done: i64) -> i64:
        """The most that can yet strike one target of full auto before the last burst is fired."""
        return self.beats[0].hits * max(len(self.beats) - 1 - beats_done, 0)


@final
class _Queue:
    """A linked list of the hits still to land. `label` stands for all of it in a trial's key."""

    def __init__(self, hit: Hit, rest: _Queue | None) -> None:
        self.hit = hit
        self.rest = rest
        tail = "" if rest is None else rest.label
        self.label: str = f"{hit.victim}:{hit.weapon.kind}:{hit.concussion} {tail}"


@final
class DeclarationTrial(Trial):
    def __init__(self, script: Script, state: State) -> None:
        self.script = script
        self.private = state  # shared with copies, so each step forks what it may change
        self.beats_done: i64 = 0
        self.queue: _Queue | None = None
        self.idle: i64 = 0  # empty steps, so that branches stay level and can be merged
        self.struck = False
        self.survives: tuple[int, ...] = ()  # hits that each counted target can take; -1: down
        self.gauge: Gauge | None = None

    def copy(self) -> DeclarationTrial:
        twin = DeclarationTrial(self.script, self.private)
        twin.beats_done = self.beats_done
        twin.queue = self.queue
        twin.idle = self.idle
        twin.struck = self.struck
        twin.survives = self.survives
        twin.gauge = self.gauge
        return twin

    def state(self) -> Any:
        return self.private

    def step(self, dice: Dice) -> bool:
        queue = self.queue
        if len(self.survives) < len(self.script.counted):
            self._gauge(dice)
        elif self.idle:
            self.idle -= 1
        elif queue is not None:
            self.queue = queue.rest
            self._land(queue.hit, dice)
        else:
            self._act(self.script.beats[self.beats_done], dice)
        return self.queue is not None or self.beats_done < len(self.script.beats)

    def _fork(self) -> State:
        shared = self.private
        state = self.private = shared.with_fighters(shared.fighters.copy())
        state.logging = shared.logging
        state.events = shared.events
        return state

    def _gauge(self, dice: Dice) -> None:
        script, state, gauge = self.script, self._fork(), self.gauge
        if gauge is None:
            target = state.fighters[script.counted[len(self.survives)]]
            gauge = Gauge(target, script.rounds_that_count(0), 0)
        state.dice = _Unbranching(dice, self._location_matters(gauge.dummy))
        gauge = gauge.struck(state, state.fighters[script.actor], script.beats[0].act)
        self.gauge = gauge if gauge.rounds_left else None
        if not gauge.rounds_left:
            self.survives = (*self.survives, gauge.survived)

    def _count(self, hits: list[Hit]) -> None:
        """Take these hits off the rounds that each other target can still survive."""
        script, survives = self.script, list(self.survives)
        for at, index in enumerate(script.counted):
            left = survives[at] - len([hit for hit in hits if hit.victim == index])
            survives[at] = min(max(left, -1), script.rounds_that_count(self.beats_done))
            if left < 0:
                self.private.fighters[index].status = OUT
        self.survives = tuple(survives)

    def _land(self, hit: Hit, dice: Dice) -> None:
        state = self._fork()
        victim = state.fighters[hit.victim].copy()
        state.fighters[hit.victim] = victim
        state.dice = _Unbranching(dice, self._location_matters(victim))
        attacker, concussion = state.fighters[self.script.actor], hit.concussion
        if concussion is None:
            strike(state, attacker, victim, hit.weapon, hit.how.called, hit.how.through)
        else:
            concuss(state, attacker, victim, concussion)
        self.struck = self.struck or hit.victim == self.script.subject

    def _location_matters(self, victim: Fighter) -> bool:
        """Where a hit lands matters only if the sections of the victim's armor can differ."""
        state = self.private
        if victim.plates:
            return True
        if not state.rules.hit_locations or victim.integrity == UNBREAKABLE:
            return False
        weapons = state.fighters[self.script.actor].sheet.weapons
        reduces = any(
            weapons[beat.act.item].impact.integrity_reduction for beat in self.script.beats
        )
        return reduces or len(victim.sections) > 0

    def _act(self, beat: Beat, dice: Dice) -> None:
        script, state = self.script, self._fork()
        for index in script.cast:
            state.fighters[index] = state.fighters[index].copy()
        state.segment = beat.segment
        state.dice = _Unbranching(dice, True)
        actor, act, hits = state.fighters[script.actor], beat.act, _HeldHits()
        if actor.status == UP or actor.index in act.details().fallen:
            if isinstance(act, Generate):
                begin_matrix(state, actor, act)
            if isinstance(act, Attack):
                act.make(state, actor, hits)
            else:
                act.carry_out(state, actor)

        held, followed = hits.held, script.followed[self.beats_done]
        self.beats_done += 1
        if script.counted:
            self._count(held)
        kept = [hit for hit in held if hit.victim in followed]
        kept += [hit for hit in held if hit.victim == script.subject]
        for hit in reversed(kept):
            self.queue = _Queue(hit, self.queue)
        self.idle = max(beat.hits * (1 + len(followed)) - len(kept), 0)

    def key(self) -> object:
        script, state, queue, gauge = self.script, self.private, self.queue, self.gauge
        if not self.beats_done:
            return (self.survives, None if gauge is None else gauge.key())
        subject = state.fighters[script.subject]
        more_acts = self.beats_done < len(script.beats)
        found = (
            subject.damage,
            subject.status,
            subject.criticals > script.before.criticals,
            self._is_hit(),
        )
        if queue is None and not more_acts:
            return found
        progress = (self.beats_done, self.idle, "" if queue is None else queue.label)
        others = self._others() if more_acts else None
        return (found, progress, protection(subject), others)

    def _others(self) -> object:
        """What later steps read of the other fighters.

        For one who will not be struck again, all that matters is whether it is standing.
        """
        script, state, queue = self.script, self.private, self.queue
        actor = state.fighters[script.actor]
        figures: list[object] = [actor.jammed, actor.fired, self.survives]
        for index in script.followed[self.beats_done - 1]:
            other = state.fighters[index]
            figures.append(other.standing())
            being_struck = queue is not None and queue.hit.victim != script.subject
            if other.standing() and (being_struck or index in script.followed[self.beats_done]):
                figures.append((other.damage, protection(other)))
        return tuple(figures)

    def _is_hit(self) -> bool:
        """Whether the subject was hit: by an attack aimed at it, or as a bystander by the blast."""
        script = self.script
        subject = self.private.fighters[script.subject]
        return subject.times_hit > script.before.times_hit or (self.struck and not script.aimed_at)

    def findings(self) -> dict[int, dict[str, Any]]:
        before, after = self.script.before, self.private.fighters[self.script.subject]
        return {
            after.index: {
                "hit": self._is_hit(),
                "out": after.down(),
                "dead": after.status == DEAD,
                "critical": after.criticals > before.criticals,
                "damage": max(after.damage - before.damage, 0),
            }
        }
