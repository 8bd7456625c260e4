"""Turns a choice into the action that carries it out."""

from __future__ import annotations

from rollunder.games.eclipse_phase.rules.action import Action
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.movement import Move, Stand, toward
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.tactics.choice import ATTACK, RELOAD, Choice
from rollunder.games.eclipse_phase.tactics.reloading import reload_for


def action_for(state: State, fighter: Fighter, choice: Choice) -> Action | None:
    """None if the choice found nothing to do."""
    way, at_random = choice.way, fighter.card.at_random
    if way is None or choice.action is not None:
        return choice.action
    if choice.kind == ATTACK:
        return (way.hasty if fighter.quick_used or at_random else way.aimed).at(choice.target)
    if choice.kind == RELOAD:
        return reload_for(fighter, way.weapon, 0 if at_random else way.rounds)
    if fighter.prone:
        return Stand(fighter.index)
    return Move(fighter.index, toward(choice.target))
