"""The rules' objections to a whole declaration. Each act has its own as well."""

from __future__ import annotations

from rollunder.core.errors import Illegal
from rollunder.core.fighter import UP, WAITING
from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules.acts import PASSING, Act, Pass
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.state import State


def require_target(fighter: Fighter, target: Fighter, or_itself: bool) -> None:
    if target.status == WAITING:
        raise Illegal(f"{target.name} has not arrived yet.")
    if target.index == fighter.index and not or_itself:
        raise Illegal(f"{target.name} needs someone else as a target.")


def objections_to(
    state: State, fighter: Fighter, first: Act, second: Act | None
) -> list[Objection]:
    """The objections to these acts themselves. The caller checks that it is time to declare."""
    found: list[Objection] = []
    if fighter.status != UP:
        found.append(Objection("cannot act", fighter.index, status=fighter.status))
    matrix = fighter.generating
    if matrix is not None and not (isinstance(first, Pass) and second is None):
        found.append(Objection("still generating", fighter.index, gear=matrix.gear(fighter.sheet)))
    own = first.objections(state, fighter, PASSING)
    if second is not None:
        own += second.objections(state, fighter, first)
    for objection in own:
        if objection not in found:
            found.append(objection)
    return found
