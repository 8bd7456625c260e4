"""An attack action, resolved from top to bottom."""

from __future__ import annotations

from rollunder.games.eclipse_phase.rules.plan import Plan
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.volley import begin_volley


def resolve(state: State, plan: Plan) -> None:
    volley = begin_volley(state, plan)
    while volley.step(state):
        pass
