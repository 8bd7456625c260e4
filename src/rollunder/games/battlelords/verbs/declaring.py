"""Reads a fighter's whole round: typed, repeated with `again`, or as a standing order."""

from __future__ import annotations

from collections.abc import Mapping

from rollunder.commands.command import Command
from rollunder.commands.situation import favours_among
from rollunder.commands.words import split
from rollunder.core.errors import Illegal, Invalid, Refusal
from rollunder.core.fighter import REMOVED
from rollunder.games.battlelords.rules import actions
from rollunder.games.battlelords.rules.actions import Action, AtOnce, Declaration
from rollunder.games.battlelords.rules.acts import PASSING, Act
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.records import UNSTATED
from rollunder.games.battlelords.rules.shooting import Shoot
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.verbs.reading import ReadAct, Reader, Spoken

_ORDERS: dict[str, ReadAct] = {
    "shoot": Reader.shoot,
    "throw": Reader.throw,
    "fight": Reader.fight,
    "generate": Reader.generate,
    "pass": lambda reader: PASSING,
}


def read_declaration(readers: Mapping[str, ReadAct], verb: str, command: Spoken) -> Action:
    """`readers` has the reader of each act, by its verb."""
    fighter = command.actor
    reader = Reader(command, fighter)
    reader.acts.append(readers[verb](reader))
    if verb == "test" and command.accept("free"):
        acts = actions.as_of_now(command.state, fighter, reader.acts, command.waived)
        return AtOnce(fighter.index, acts, command.by_player)
    while command.accept("then"):
        reader.acts.append(readers[command.expect(*readers)](reader))
    return actions.action_of(command.state, fighter, reader.acts, command.by_player, command.waived)


def read_again(command: Spoken) -> Declaration:
    state, fighter = command.state, command.actor
    acts = fighter.declared_last_time()
    if not acts:
        raise Illegal(f"{fighter.name} has no earlier declaration to repeat.")
    for index in (index for act in acts for index in act.targets()):
        if state.fighters[index].status == REMOVED or not command.voice.sees(index):
            raise Illegal(f"The one that {fighter.name} named last time is no longer there.")
    if command.by_player and any(_was_eased(state, act) for act in acts):
        raise Illegal("That had the referee's own modifiers, so only the referee can repeat it.")
    acts = actions.as_of_now(state, fighter, acts, command.waived)
    return Declaration(fighter.index, acts, command.by_player)


def _was_eased(state: State, act: Act) -> bool:
    """Whether it holds anything that a player could not have said."""
    details = act.details()
    stated = (details.metres, details.apart, details.size, details.cover, details.concealment)
    figures = act.is_attack() and any(figure != UNSTATED for figure in stated)
    words = any(word in details.words for word in favours_among(state.rules.situations))
    return bool(figures or words or details.lifted or details.bonus or details.rival_bonus)


def read_order(state: State, fighter: Fighter) -> Act:
    """A fighter's standing order, with no target yet."""
    try:
        command: Spoken = Command(split(fighter.card.order), state, ("with", "at"))
        act = _ORDERS[command.expect(*_ORDERS)](Reader(command, fighter, aimed=False))
        if command.more():
            command.reject()
        if isinstance(act, Shoot) and not act.suits_the_gun(fighter):
            raise Illegal("A weapon of ROF 1 fires single shots only.")
        if act.details().point:
            raise Illegal("An order's target is chosen by 'target', so name none.")
    except Refusal as refusal:
        raise Invalid(f"order: {refusal.cause}", ("tactics", "order")) from None
    return act
