"""Switching the map off and on. Everyone's place is kept while it is off."""

from __future__ import annotations

from typing import Any

from rollunder.analysis.opening import line_up
from rollunder.core.game import AnySheets, amend_sheet
from rollunder.core.state import State


def _has_place(fighter: Any) -> bool:
    """One who never had a place is at 0,0, with none on its sheet."""
    return bool(fighter.x or fighter.y or "at" in fighter.card.spec)


def put_away(game: AnySheets, state: State[Any]) -> None:
    for fighter in state.fighters:
        if state.battlefield.mapped and not _has_place(fighter):  # it really stands at 0,0
            amend_sheet(game, state, fighter, at=[0.0, 0.0])
    state.battlefield = state.battlefield.with_map(False, state.battlefield.distance)


def lay_out(state: State[Any]) -> None:
    """Whoever joined without a map stands beside a friend, or else `distance` beyond everyone."""
    present = state.present()
    placed = list(filter(_has_place, present))
    if state.battlefield.mapped or not placed:
        line_up(state)
        return
    # A place worked out from a hidden fighter's would give it away.
    seen = [fighter for fighter in placed if not state.concealed(fighter.index)]
    for fighter in present:
        if fighter in placed:
            continue
        if friends := [other for other in seen if other.side == fighter.side]:
            last = max(friends, key=lambda friend: friend.y)
            fighter.x, fighter.y = last.x, last.y + 1
        else:
            fighter.x = max((other.x for other in seen), default=0.0) + state.battlefield.distance
        if not state.concealed(fighter.index):
            seen.append(fighter)
    state.battlefield = state.battlefield.with_map(True, state.battlefield.distance)
