"""What a side remembers of the map. It is kept with each step, so undo forgets too."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Final

import shapely

from rollunder.core.game import Spec
from rollunder.core.state import Event, State
from rollunder.core.terrain.features import Feature
from rollunder.core.voice import Voice
from rollunder.fight.fog import ground, looking
from rollunder.fight.fog.ground import Ground
from rollunder.fight.fog.looking import Eye
from rollunder.fight.fog.scene import Scene

_EMPTY: Final = ground.as_text(ground.NOWHERE)
_MOST_GLANCES: Final = 60  # along the ways walked in one step, which may be a whole fight


def _mark(feature: Feature) -> str:
    """By its place, which outlasts a change of its name or kind."""
    return "{:g},{:g} {:g},{:g}".format(*feature.points[0], *feature.points[-1])


@dataclass(frozen=True)
class Memory:
    """Areas are well-known text, so that a memory can be compared and saved as it is."""

    seen: str = _EMPTY
    covered: str = _EMPTY  # by the referee. It stays dark until someone of the side stands in it
    states: tuple[tuple[str, str], ...] = ()  # of doors and the like, when they were last in view

    @cached_property
    def explored(self) -> Ground:
        return ground.without(ground.from_text(self.seen), ground.from_text(self.covered))

    @cached_property
    def _states(self) -> dict[str, str]:
        return dict(self.states)

    def looks(self, feature: Feature) -> str:
        return self._states.get(_mark(feature), "")

    def seeing(self, area: Ground, scene: Scene) -> Memory:
        seen = self.seen
        if not shapely.covers(_surely_seen(seen), area):
            seen = ground.as_text(ground.joined([ground.from_text(seen), area]))
        lit = ground.without(area, ground.from_text(self.covered))
        things = looking.changeable_outlines(scene.battlefield.terrain).within(lit)
        states = self._states | {_mark(thing): scene.looks(thing) for thing in things}
        return replace(self, seen=seen, states=tuple(sorted(states.items())))

    def uncovering(self, area: Ground, scene: Scene) -> Memory:
        covered = ground.without(ground.from_text(self.covered), area)
        return replace(self, covered=ground.as_text(covered)).seeing(area, scene)

    def covering(self, area: Ground) -> Memory:
        covered = ground.joined([ground.from_text(self.covered), area])
        return replace(self, covered=ground.as_text(covered))

    def entering(self, eyes: tuple[Eye, ...]) -> Memory:
        """A covered area that someone walks into is to be explored anew."""
        walkers = shapely.MultiPoint([(x, y) for _, x, y in eyes])
        covered = ground.from_text(self.covered)
        entered = ground.joined(p for p in shapely.get_parts(covered) if p.intersects(walkers))
        if entered.is_empty:
            return self
        seen = ground.without(ground.from_text(self.seen), entered)
        covered = ground.without(covered, entered)
        return replace(self, seen=ground.as_text(seen), covered=ground.as_text(covered))


@lru_cache(maxsize=8)
def _surely_seen(seen: str) -> Ground:
    """A little larger than it is, so that a view that differs only by rounding adds nothing."""
    area = shapely.buffer(ground.from_text(seen), looking.TOUCHING / 4, join_style="bevel")
    shapely.prepare(area)
    return area


@lru_cache(maxsize=32)
def _after_looking(memory: Memory, eyes: tuple[Eye, ...]) -> Memory:
    for scene in dict.fromkeys(scene for scene, _, _ in eyes):
        view = looking.in_view(tuple(eye for eye in eyes if eye[0] == scene))
        memory = memory.seeing(view, scene)
    return memory


def recalled(scenery: Spec, state: State[Any], team: int) -> Memory:
    """What that team had seen by the last step, with what it sees in `state`."""
    saved = scenery.get("fog", {}).get(str(team))
    states = tuple((mark, state) for mark, state in saved["states"].items()) if saved else ()
    memory = Memory(saved["seen"], saved["covered"], states) if saved else Memory()
    return _after_looking(memory, looking.eyes_of(state, team))


def after_step(scenery: Spec, before: State[Any], after: State[Any], events: list[Event]) -> Spec:
    """The fog's part of the scenery, for the step that leads from one state to the other."""
    teams = {after.team(fighter.side) for fighter in after.fighters if fighter.card.player}
    remembered = dict(scenery.get("fog", {}))
    for team in sorted(teams | {Voice(after, ()).team}):
        memory = recalled(scenery, before, team)
        now = looking.eyes_of(after, team)
        moved = tuple(eye for eye in now if eye[1:] not in _places(before, team))
        walked = _glances(after, team)
        memory = _after_looking(memory.entering(walked + moved), walked + now)
        for event in events:
            if event["kind"] == "uncover":
                memory = memory.uncovering(shapely.box(*event["area"]), Scene.of(after.battlefield))
            elif event["kind"] == "fog":
                memory = memory.covering(shapely.box(*event["area"]))
        saved = {"seen": memory.seen, "covered": memory.covered, "states": dict(memory.states)}
        remembered[str(team)] = saved
    return {"fog": remembered}


def _places(state: State[Any], team: int) -> set[tuple[float, float]]:
    return {(fighter.x, fighter.y) for fighter in state.lookouts(team)}


def _glances(state: State[Any], team: int) -> tuple[Eye, ...]:
    walked = [
        (Scene.of(battlefield), x, y)
        for index, x, y, battlefield in state.trail
        if state.team(state.fighters[index].side) == team and not state.concealed(index)
    ]
    return tuple(walked[:: 1 + len(walked) // _MOST_GLANCES])
