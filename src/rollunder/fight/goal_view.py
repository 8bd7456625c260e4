"""The goals that one viewer may know of, and how each stands."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from rollunder.core.goal import PROTECT, REACH, SURVIVE, Goal
from rollunder.core.goal_words import few_names, goal_in_words, progress, settled_in_words
from rollunder.core.goals import concerned
from rollunder.core.voice import Voice
from rollunder.fight.fog.known_map import KnownMap
from rollunder.fight.saving.history import History


class KnownGoals:
    """Good until the fight next changes."""

    def __init__(self, history: History, voice: Voice) -> None:
        self._history, self._voice, self._state = history, voice, voice.state

    def listed(self, round_: int) -> list[dict[str, Any]]:
        """`round_` is the one that the viewer is shown."""
        settled = self._state.settled_goals
        return [self._entry(goal, index in settled, round_) for index, goal in self.numbered()]

    def numbered(self) -> list[tuple[int, Goal]]:
        """With their places among all the goals. A player has only its own team's."""
        state, voice = self._state, self._voice
        return [
            (index, goal)
            for index, goal in enumerate(state.goals)
            if (voice.referee or state.team(goal.side) == voice.team) and self._is_known(goal)
        ]

    def won_by(self) -> str | None:
        """A sentence, if a goal decided the fight and the viewer may know how."""
        state = self._state
        if not (state.settled_goals and state.won()):
            return None
        goal = state.goals[state.settled_goals[-1]]
        team = state.team(goal.side)
        left = [one for one in state.fighters if state.team(one.side) == team and one.standing()]
        if goal.kind == PROTECT and not any(self._voice.sees(one.index) for one in left):
            return None  # it is beaten anyway
        if goal.kind == PROTECT and not self._voice.referee:
            fallen = [one.name for one in self._seen(goal) if one.down()]
            return settled_in_words(state, goal, few_names(fallen)) if fallen else None
        return settled_in_words(state, goal, self.name(goal)) if self._is_known(goal) else None

    def _entry(self, goal: Goal, settled: bool, round_: int) -> dict[str, Any]:
        seen, outcome = self._seen(goal), "failed" if goal.kind == PROTECT else "met"
        entry: dict[str, Any] = {"side": self._state.sides[goal.side], "kind": goal.kind}
        if goal.kind == SURVIVE:
            entry["rounds"] = goal.rounds
        elif goal.kind == REACH:
            entry["zone"] = goal.name
        else:
            entry["fighters"] = [one.name for one in seen]
        return entry | {
            "text": goal_in_words(goal, self.name(goal)),
            "status": outcome if settled else "open",
            "progress": outcome if settled else progress(self._state, goal, seen, round_),
        }

    def _seen(self, goal: Goal) -> list[Any]:
        return [one for one in concerned(self._state, goal) if self._voice.sees(one.index)]

    def name(self, goal: Goal) -> str:
        """The name of a group would hint at copies that a player does not see."""
        if self._voice.referee or not goal.fighters:
            return goal.name
        return few_names([one.name for one in self._seen(goal)])

    def _is_known(self, goal: Goal) -> bool:
        voice = self._voice
        if voice.referee:
            return True
        if not any(
            one.side == goal.side and voice.sees(one.index) for one in self._state.present()
        ):
            return False
        if goal.kind == REACH:
            return goal.name in self._zones
        return goal.kind == SURVIVE or bool(self._seen(goal))

    @cached_property
    def _zones(self) -> set[str]:
        if not self._state.battlefield.mapped:
            return set()
        return {zone["name"] for zone in KnownMap(self._history, self._voice).plan["zones"]}
