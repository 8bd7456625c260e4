"""A fight's changing state."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core import state as core
from rollunder.core.fighter import NOBODY, STUNNED, WAITING
from rollunder.games.eclipse_phase.rules.fighter import FOAM, Fighter
from rollunder.games.eclipse_phase.rules.options import Rules
from rollunder.games.eclipse_phase.rules.records import Suppression, Timer

# Around the four phases that Speed gives.
FREE_PHASE: Final = 0  # the ambushers'
AIMERS_PHASE: Final = 5
ROUND_OVER: Final = 6

NEVER: Final = 1 << 40
ROUND_SECONDS: Final = 3


def _keeps_side_in(fighter: Fighter) -> bool:
    """An infomorph can neither fight nor be fought, so it keeps no side in the fight."""
    return (fighter.status <= STUNNED or fighter.status == WAITING) and not fighter.sheet.bodiless


def _counts(fighter: Fighter, aware_only: bool) -> bool:
    return _keeps_side_in(fighter) and not (aware_only and fighter.is_oblivious())


@final
class State(core.State[Fighter]):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self.phase: i64 = FREE_PHASE
        self.phase_begun = False  # somebody has acted in it
        self.place: i64 = 0  # nobody before this in the order is still to come in this phase
        self.slot: i64 = NOBODY  # whose place came round last
        self.spent = False  # the turn's holder has taken its main action
        self.moved_at: i64 = -1  # the `moment` of a move that may still end in cover or prone
        self.paused: i64 = NOBODY  # held the turn when the fight was decided
        self.interrupted: tuple[int, ...] = ()  # waiting while a delayed action cuts in
        self.hurrying = False  # somebody may have spent Moxie to go first
        self.timers: tuple[Timer, ...] = ()
        self.due: i64 = NEVER  # the round of the earliest timer
        self.suppressions: tuple[Suppression, ...] = ()

    def copy(self) -> State:
        return self._copy_with([fighter.copy() for fighter in self.fighters])

    def copy_for(self, indexes: list[int]) -> State:
        """A copy that shares all fighters but these, for an action that changes no others."""
        fighters = self.fighters.copy()
        for index in indexes:
            fighters[index] = self.fighters[index].copy()
        return self._copy_with(fighters)

    def reset_to(self, source: State) -> None:
        for fighter in self.fighters:
            fighter.reset_to(source.fighters[fighter.index])
        self.rules = source.rules
        self._copy_all_but_fighters(source)

    def reset_for(self, source: State, indexes: list[int]) -> None:
        """Become `source.copy_for(indexes)` in place. The other fighters are shared already."""
        for index in indexes:
            self.fighters[index].reset_to(source.fighters[index])
        self._copy_all_but_fighters(source)

    def _copy_with(self, fighters: list[Fighter]) -> State:
        twin = State(self.rules)
        twin.fighters = fighters
        twin._copy_all_but_fighters(self)
        return twin

    def _copy_all_but_fighters(self, source: State) -> None:
        self.copy_common(source)
        self.phase = source.phase
        self.phase_begun = source.phase_begun
        self.place = source.place
        self.slot = source.slot
        self.spent = source.spent
        self.moved_at = source.moved_at
        self.paused = source.paused
        self.interrupted = source.interrupted
        self.hurrying = source.hurrying
        self.timers = source.timers
        self.due = source.due
        self.suppressions = source.suppressions

    def when(self) -> dict[str, int]:
        return {"phase": self.phase}

    def rounds_over(self) -> i64:
        return self.round if self.phase == ROUND_OVER else self.round - 1

    def is_held(self, fighter: Fighter) -> bool:
        """Grappled, or stuck in foam."""
        if fighter.held_by == NOBODY or fighter.held_by == FOAM:
            return fighter.held_by == FOAM
        return self.fighters[fighter.held_by].holding == fighter.index

    def keeps_side_in(self, fighter: Fighter) -> bool:
        return _keeps_side_in(fighter)

    def won(self) -> bool:
        if self.settled_goals:
            return self.team_left(False) != core.SEVERAL_SIDES
        return not self._foes_stand(False)

    def _foes_stand(self, aware_only: bool) -> bool:
        """Sides are listed one after another, so an enemy is found soonest from the far end."""
        for first in self.fighters:
            if _counts(first, aware_only):
                for other in reversed(self.fighters):
                    if self.are_foes(first, other) and _counts(other, aware_only):
                        return True
                break
        return False

    def is_quiet(self) -> bool:
        """A live grenade keeps the turns going until it goes off."""
        return not self._foes_stand(True) and all(timer.spot is None for timer in self.timers)

    def stamp(self) -> i64:
        """A number for this phase of this round. A later phase always has a higher one."""
        return self.round * 8 + self.phase

    def set_timers(self, timers: list[Timer]) -> None:
        self.timers = tuple(timers)
        self.due = NEVER
        for timer in timers:
            self.due = min(self.due, timer.round)
