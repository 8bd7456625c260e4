"""Aid and BRIs as actions: each takes a whole round beside the patient."""

from __future__ import annotations

from typing import ClassVar, final

from mypy_extensions import mypyc_attr

from rollunder.core.fighter import DEAD, SURRENDERED, UP
from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules.acts import Act, SlowAct
from rollunder.games.battlelords.rules.dropping import drop
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.healing import bris_left, give_aid, give_bri
from rollunder.games.battlelords.rules.movement import within_reach
from rollunder.games.battlelords.rules.options import SEGMENTS
from rollunder.games.battlelords.rules.state import State


@mypyc_attr(acyclic=True)
class Care(SlowAct):
    def is_supplied(self, state: State, helper: Fighter) -> bool:
        return True

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        if _is_past_help(state.fighters[self.target]):
            return drop(state, fighter, self, "the patient is past help")
        if not within_reach(state, fighter, self):
            return drop(state, fighter, self, "the patient is out of reach")
        if not self.is_supplied(state, fighter):
            return drop(state, fighter, self, "no BRI is left")
        self.do_at_leisure(state, fighter)
        return True


@final
@mypyc_attr(acyclic=True)
class Aid(Care):
    words: ClassVar[str] = "aid {whom}"

    def do_at_leisure(self, state: State, fighter: Fighter) -> None:
        give_aid(state, fighter, state.fighters[self.target])


@final
@mypyc_attr(acyclic=True)
class Bri(Care):
    words: ClassVar[str] = "bri {whom}"

    def is_supplied(self, state: State, helper: Fighter) -> bool:
        return bris_left(state, helper) != 0 or self.details().waived

    def objections(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        return [] if bris_left(state, fighter) else [Objection("no BRI", fighter.index)]

    def do_at_leisure(self, state: State, fighter: Fighter) -> None:
        give_bri(state, fighter, state.fighters[self.target])


def finish_tending(state: State, helper: Fighter) -> None:
    """Aid or a BRI that was declared is still given if the fight ends before segment 3."""
    act = helper.first
    if not isinstance(act, Care) or helper.done == SEGMENTS or helper.status != UP:
        return
    if act.is_supplied(state, helper) and not _is_past_help(state.fighters[act.target]):
        act.do_at_leisure(state, helper)


def _is_past_help(patient: Fighter) -> bool:
    return patient.status == DEAD or patient.status > SURRENDERED
