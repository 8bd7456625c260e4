"""A declaration against one object, cut into steps: one act, or one round or blow striking."""

from __future__ import annotations

from typing import Any, final

from mypy_extensions import i64

from rollunder.core.battlefield import Battlefield
from rollunder.core.dice import Dice
from rollunder.core.formula import Formula
from rollunder.core.objects import findings_on
from rollunder.core.terrain.features import Feature
from rollunder.core.trial import Trial
from rollunder.games.battlelords.odds.steps import Beat
from rollunder.games.battlelords.rules.attack import Attack, Hits
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.objects import strike_object
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import Weapon


@final
class _CountedHits(Hits):
    def __init__(self) -> None:
        self.count: i64 = 0

    def land_on_object(
        self, state: State, by: Fighter, thing: Feature, weapon: Weapon, dice: Formula, count: i64
    ) -> None:
        self.count += count


@final
class ObjectTrial(Trial):
    def __init__(
        self, state: State, actor: i64, feature: Feature, beats: list[Beat], before: Battlefield
    ) -> None:
        self.private = state
        self.actor = actor
        self.feature = feature
        self.beats = beats
        self.before = before
        self.beats_done: i64 = 0
        self.to_land: i64 = 0  # hits of the last act
        self.hit = False

    def copy(self) -> ObjectTrial:
        fighters = self.private.fighters.copy()
        fighters[self.actor] = fighters[self.actor].copy()
        state = self.private.with_fighters(fighters)
        twin = ObjectTrial(state, self.actor, self.feature, self.beats, self.before)
        twin.beats_done = self.beats_done
        twin.to_land = self.to_land
        twin.hit = self.hit
        return twin

    def step(self, dice: Dice) -> bool:
        state = self.private
        state.dice = dice
        actor = state.fighters[self.actor]
        if self.to_land:
            self.to_land -= 1
            weapon = actor.sheet.weapons[self.beats[self.beats_done - 1].act.item]
            strike_object(state, actor, self.feature, weapon, weapon.damage)
        else:
            beat, hits = self.beats[self.beats_done], _CountedHits()
            act = beat.act
            state.segment = beat.segment
            if isinstance(act, Attack):
                act.make(state, actor, hits)
            else:
                act.carry_out(state, actor)
            self.beats_done += 1
            self.to_land = hits.count
            self.hit = self.hit or hits.count > 0
        return self.to_land > 0 or self.beats_done < len(self.beats)

    def key(self) -> object:
        actor = self.private.fighters[self.actor]
        damage = self.private.battlefield.damage_to(self.feature)
        return (self.beats_done, self.to_land, self.hit, damage, actor.jammed, actor.fired)

    def findings(self) -> dict[int, dict[str, Any]]:
        return findings_on(self.feature, self.before, self.private.battlefield, self.hit)

    def state(self) -> State:
        return self.private
