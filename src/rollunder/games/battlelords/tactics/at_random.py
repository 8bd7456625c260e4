"""`style: random`: any legal declaration, aimed at any foe."""

from __future__ import annotations

from rollunder.core.fighter import BEST, NOBODY, RANDOM
from rollunder.core.targeting import has_clear_line
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.grenades import Throw
from rollunder.games.battlelords.rules.legal import single_acts
from rollunder.games.battlelords.rules.objections import objections_to
from rollunder.games.battlelords.tactics.outlook import Choice, Outlook


def plan_at_random(outlook: Outlook, fighter: Fighter, choice: Choice) -> None:
    """Acts are drawn until they make a legal round, as a pass always does."""
    state, way = outlook.state, fighter.card.target
    target = outlook.target_for(fighter, RANDOM if way == BEST else way)
    if target == NOBODY:
        return
    acts = single_acts(fighter, target)
    if not has_clear_line(state, fighter, state.fighters[target]):
        acts = [act for act in acts if not isinstance(act, Throw)]
    halves = [act for act in acts if act.is_half()]
    while True:
        first = acts[state.dice.pick(len(acts))]
        second = halves[state.dice.pick(len(halves))] if first.is_half() else None
        if not objections_to(state, fighter, first, second):
            choice.take(first, second)
            return
