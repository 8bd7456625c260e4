"""Moving, taking cover, lying down and sprinting."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from rollunder.core.battlefield import NO_WAY, rounded
from rollunder.core.doors import no_way
from rollunder.core.fighter import NOBODY
from rollunder.core.gravity import is_weightless
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules import reach
from rollunder.games.eclipse_phase.rules.actions import MainAction, QuickAction
from rollunder.games.eclipse_phase.rules.check import plain_check
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.rolls import margin_won
from rollunder.games.eclipse_phase.rules.slots import pinned
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.suppression import draw_fire
from rollunder.games.eclipse_phase.rules.words import COVERS

UNCHANGED: Final = -1  # in place of a degree of cover
_LONGEST_SPRINT: Final = 5


@final
class Route:
    """The way to a fighter, or to a point, or without a map so many `metres`.

    With `partway`, the mover stops when this round's movement runs out.
    """

    def __init__(self) -> None:
        self.to: i64 = NOBODY
        self.x = 0.0
        self.y = 0.0
        self.metres = -1.0  # unless they are stated
        self.partway = False

    def end(self, state: State) -> tuple[float, float]:
        if self.to == NOBODY:
            return self.x, self.y
        return state.fighters[self.to].x, state.fighters[self.to].y

    def length(self, state: State, fighter: Fighter) -> float:
        """NO_WAY if there is none."""
        if self.metres >= 0:
            return self.metres
        if self.to == NOBODY:
            whole = state.battlefield.way_to(fighter, self.x, self.y, 0.0)
        else:
            whole = reach.metres_to_close(state, fighter, state.fighters[self.to])
        if whole == NO_WAY or state.lulled or not self.partway:
            return whole
        return min(whole, reach.metres_left(state, fighter))

    def follow(self, state: State, fighter: Fighter) -> None:
        metres = self.length(state, fighter)
        reach.require_way(fighter, metres)
        if self.metres >= 0:
            fighter.moved += metres
            reach.leave_place(fighter)
        else:
            x, y = self.end(state)
            metres = reach.go_toward(state, fighter, x, y, metres)
        if not state.in_turns():
            fighter.moved = 0.0
        if state.logging:
            whom = {} if self.to == NOBODY else {"whom": self.to}
            at = state.battlefield.place(fighter.x, fighter.y) or []
            running = reach.is_running(state, fighter)
            state.tell("move", fighter, metres=rounded(metres), at=at, running=running, **whom)


def _cut_off(state: State, fighter: Fighter, route: Route | None) -> Objection | None:
    if route is None or not state.battlefield.walled or route.length(state, fighter) != NO_WAY:
        return None
    x, y = route.end(state)
    return no_way(state.battlefield, fighter, x, y, state.logging)


def toward(target: i64) -> Route:
    """As far toward that fighter as this round's movement goes."""
    route = Route()
    route.to = target
    route.partway = True
    return route


@final
class Move(QuickAction):
    """With no route it takes cover, or lies down, where it is."""

    def __init__(
        self, actor: i64, route: Route | None, cover: i64 = UNCHANGED, prone: bool = False
    ) -> None:
        super().__init__(actor)
        self.route = route
        self.cover = cover
        self.prone = prone

    def objections(self, state: State) -> list[Objection]:
        """Cover or lying down straight after a move is that move's end, not a second action."""
        if self.route is None and state.turn == self.actor and state.moved_at == state.moment:
            return self.own_objections(state, state.fighters[self.actor])
        return super().objections(state)

    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        found = pinned(state, fighter)
        cut_off = _cut_off(state, fighter, self.route)
        if cut_off is not None:
            return [*found, cut_off]
        if self.prone and self._ends_weightless(state, fighter):
            found.append(Objection("prone in microgravity"))
        if self.route is not None and state.in_turns():
            metres, left = (
                rounded(self.route.length(state, fighter)),
                rounded(reach.metres_left(state, fighter)),
            )
            if metres > left:
                code = "too far to crawl" if fighter.prone else "too far to move"
                found.append(Objection(code, fighter.index, metres=metres, left=left))
        return found

    def perform(self, state: State, fighter: Fighter) -> None:
        if state.suppressions and self._breaks_cover(state, fighter):
            fighter.cover = 0
            if not draw_fire(state, fighter):
                return
        if self.route is not None:
            self.route.follow(state, fighter)
            if state.lulled and not state.lull():  # it has woken someone, and stopped short
                return
        if self.cover != UNCHANGED:
            fighter.cover = self.cover
            state.tell("cover", fighter, cover=COVERS[self.cover])
        if self.prone:
            fighter.prone = True
            state.tell("prone", fighter)
        if state.turn == self.actor:
            state.moved_at = state.moment if self.cover == UNCHANGED and not self.prone else -1

    def _ends_weightless(self, state: State, fighter: Fighter) -> bool:
        route, there = self.route, fighter.copy()
        if route is not None:
            x, y = route.end(state)
            state.battlefield.advance(there, x, y, route.length(state, fighter))
        return is_weightless(state.battlefield, there)

    def _breaks_cover(self, state: State, fighter: Fighter) -> bool:
        leaves = self.route is not None or self.cover == 0
        return state.rules.suppression_is_action and fighter.cover > 0 and leaves


@final
class Stand(QuickAction):
    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        return [] if fighter.prone else [Objection("already standing", fighter.index)]

    def perform(self, state: State, fighter: Fighter) -> None:
        fighter.prone = False
        state.tell("stand", fighter)


@final
class Sprint(MainAction):
    """A Freerunning test adds to this round's running distance."""

    def __init__(self, actor: i64, route: Route | None) -> None:
        super().__init__(actor)
        self.route = route

    def own_objections(self, state: State, fighter: Fighter) -> list[Objection]:
        lying = [Objection("sprint while prone", fighter.index)] if fighter.prone else []
        cut_off = _cut_off(state, fighter, self.route)
        return pinned(state, fighter) + lying + ([] if cut_off is None else [cut_off])

    def perform(self, state: State, fighter: Fighter) -> None:
        check = plain_check(state, fighter, fighter.sheet.abilities.skill("freerunning"))
        tens = margin_won(state, "sprint", fighter, check) // 10
        gained = min(tens, _LONGEST_SPRINT - fighter.sprinted)
        fighter.sprinted += gained
        state.tell("sprint", fighter, metres=gained)
        if self.route is not None:
            self.route.follow(state, fighter)
