"""Judges whether the later commands of a turn that was planned as a whole should still be given."""

from __future__ import annotations

from typing import Any

from rollunder.core.errors import Illegal
from rollunder.core.state import State
from rollunder.core.voice import Seat, Voice


class TurnPlan:
    """Made before the first command, on the state that the commands will change."""

    def __init__(self, state: State[Any], seat: Seat) -> None:
        self._voice, self._moment = Voice(state, seat), state.moment
        self._actor = state.fighters[state.turn if seat is None else min(seat)]
        self._foes = self._foes_in_view()

    def must_still_hold(self) -> None:
        if self._voice.state.moment != self._moment:
            raise Illegal(f"{self._actor.name}'s turn has ended early.")
        if not self._foes_in_view() <= self._foes:
            raise Illegal("Another foe has come into view.")

    def _foes_in_view(self) -> set[int]:
        """The referee sees everyone, and so goes by the fighter's team."""
        voice, state = self._voice, self._voice.state
        team = state.team(self._actor.side)
        return {
            one.index
            for one in state.fighters
            if one.standing() and state.are_foes(self._actor, one)
            if (state.team_sees(team, one.index) if voice.referee else voice.sees(one.index))
        }
