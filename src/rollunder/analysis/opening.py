"""The position from which fights are simulated."""

from __future__ import annotations

import math
from typing import Any

from rollunder.analysis.next_clash import set_the_scene
from rollunder.core import goals
from rollunder.core.errors import Illegal
from rollunder.core.game import AnyGame, amend_sheet
from rollunder.core.goal import REACH
from rollunder.core.snapshot import Snapshot
from rollunder.core.state import State


def line_up(state: State[Any]) -> None:
    """Give a fight with no map one: each team in a line, 1 m apart, `distance` from the next."""
    if state.battlefield.mapped:
        return
    _place_in_lines(state, state.present())
    # Then those in view by themselves, or a gap in their line would show where someone hides.
    _place_in_lines(state, [f for f in state.present() if not state.concealed(f.index)])


def _place_in_lines(state: State[Any], present: list[Any]) -> None:
    sides = sorted({state.team(fighter.side) for fighter in present})
    radius = state.battlefield.distance / (2 * math.sin(math.pi / max(len(sides), 2)))
    for corner, side in enumerate(sides):
        outward = math.pi + 2 * math.pi * corner / len(sides)
        along = outward % math.pi + math.pi / 2  # so that facing lines run the same way
        line = [fighter for fighter in present if state.team(fighter.side) == side]
        for place, fighter in enumerate(line):
            offset = place - (len(line) - 1) / 2
            fighter.x = round(radius * math.cos(outward) + offset * math.cos(along), 3) + 0.0
            fighter.y = round(radius * math.sin(outward) + offset * math.sin(along), 3) + 0.0
    state.battlefield = state.battlefield.with_map(True, state.battlefield.distance)


def opening_of(snapshot: Snapshot) -> Snapshot:
    """The fight as the simulator takes it over, and as a replay must begin."""
    return opening_and_scope(snapshot)[0]


def opening_and_scope(snapshot: Snapshot) -> tuple[Snapshot, str]:
    """Also what a simulation from there leaves out or takes for granted, if anything."""
    state = snapshot.restore()
    if state.ended:
        raise Illegal("This fight has ended, so there is nothing to simulate. 'undo' reopens it.")
    if len({state.team(fighter.side) for fighter in state.present()}) < 2:
        foes = " that are not allies" if state.allies else ""
        raise Illegal(f"A simulation needs fighters on at least two sides{foes}.")
    scope = take_over(snapshot.game, state)
    return Snapshot.of(snapshot.game, snapshot.setup, state), scope


def take_over(game: AnyGame, state: State[Any]) -> str:
    """Makes the state an opening, and gives its scope."""
    if not state.battlefield.mapped:
        _place_in_lines(state, state.present())
        # Those lines are nobody's real places, so no zone can be reached from them.
        unsettled = (g for at, g in enumerate(state.goals) if at not in state.settled_goals)
        goals.drop(state, [goal for goal in unsettled if goal.kind == REACH])
    for fighter in state.fighters:
        if fighter.card.hidden:  # with no referee to reveal it, tactics would never attack it
            amend_sheet(game, state, fighter, hidden=False)
    return set_the_scene(state)
