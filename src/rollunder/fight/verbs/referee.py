"""The verbs that mean the same in every game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rollunder.analysis.search import cunning
from rollunder.commands.verb import Deed
from rollunder.core.durations import SECONDS, TIME_UNITS
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import DEAD, FLED, REMOVED, STATUS_NAMES, SURRENDERED, WAITING
from rollunder.core.game import amend_sheet
from rollunder.core.objection import Objection
from rollunder.core.resting import end_fight, let_time_pass, stand_down
from rollunder.fight import automatic
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.runner import is_over
from rollunder.fight.verbs.rest_dangers import hazard_objection


@dataclass(frozen=True)
class Contested(Deed):
    """A deed with an objection, so that the referee must add `anyway`."""

    objection: Objection

    def objections(self, state: object, /) -> list[Objection]:
        return [self.objection]


def start(command: FightCommand) -> Deed:
    state = command.state
    if state.round:
        raise Illegal("The fight has begun already.")
    if len({state.team(fighter.side) for fighter in command.roster()}) < 2:
        foes = " that are not allies" if state.allies else ""
        raise Illegal(f"A fight needs two sides{foes}. Bring in another with 'add'.")

    def do() -> None:
        state.tell("start", None)
        command.game.start(state)

    return Deed(do)


def end(command: FightCommand) -> Deed:
    if not command.state.under_way():
        raise Illegal("There is no fight under way.")
    return Deed(partial(end_fight, command.game, command.state))


def heal(command: FightCommand) -> Deed:
    fighter, amount = command.actor, command.whole("the points healed")
    return Deed(partial(command.game.heal, command.state, fighter, amount))


def leaving(status: int, kind: str) -> Callable[[FightCommand], Deed]:
    def read(command: FightCommand) -> Deed:
        fighter = command.subject() if status == REMOVED else command.actor
        if fighter.status == status:
            raise Illegal(f"{fighter.name} has {STATUS_NAMES[status]} already.")

        def do() -> None:
            command.state.tell(kind, fighter)
            if fighter.status == WAITING:  # it was never there, so players must not hear of it
                amend_sheet(command.game, command.state, fighter, hidden=True)
            fighter.status = status
            command.game.review(command.state, fighter)

        if status == REMOVED or fighter.standing():
            return Deed(do)
        now = STATUS_NAMES[fighter.status]
        return Contested(do, Objection("cannot leave", fighter.index, status=now))

    return read


flee = leaving(FLED, "flee")
surrender = leaving(SURRENDERED, "surrender")
remove = leaving(REMOVED, "remove")


def hiding(hidden: bool) -> Callable[[FightCommand], Deed]:
    def read(command: FightCommand) -> Deed:
        fighter = command.subject()

        def do() -> None:
            amend_sheet(command.game, command.state, fighter, hidden=hidden)
            command.state.tell("hide" if hidden else "reveal", fighter)

        return Deed(do)

    return read


def note(command: FightCommand) -> Deed:
    text = command.rest()
    if not text:
        raise Malformed("The note is empty.")
    return Deed(partial(command.state.tell, "note", command.named, note=text))


def swap(command: FightCommand) -> Deed:
    one = command.named or command.fighter()
    command.accept("and", "with")
    other = command.fighter()
    if one is other:
        raise Illegal("Name two different fighters.")
    for fighter in (one, other):
        if fighter.index not in command.state.order or fighter.status == DEAD:
            raise Illegal(f"{fighter.name} has no place in the order.")

    def do() -> None:
        command.game.swap(command.state, one, other)
        command.state.tell("swap", one, whom=other.index)

    return Deed(do)


def rest(command: FightCommand) -> Deed:
    state = command.state
    amount = command.whole("the length of the rest", 1)
    unit = command.expect(*TIME_UNITS).removesuffix("s")
    seconds = amount * SECONDS[unit]

    def do() -> None:
        stand_down(command.game, state)
        let_time_pass(command.game, state, amount, unit)

    danger = command.game.rest_objection(state, seconds) or hazard_objection(state, seconds)
    if state.under_way() and not state.decided():
        return Contested(do, Objection("rest in a fight", danger=danger))
    return Contested(do, Objection("dangerous rest", danger=danger)) if danger else Deed(do)


def auto(command: FightCommand) -> Deed:
    state, game = command.state, command.game
    span = command.accept("turn", "round", "fight", "stop") or "turn"
    if state.ended or (span != "turn" and is_over(state)):
        raise Illegal("The fight is over.")
    if span == "stop":
        return Deed(partial(automatic.stop, state))
    if state.lull():
        return Deed(partial(state.tell, "idle", None))
    opening = start(command) if not state.round else None

    def do() -> None:
        command.source.unattended = span != "turn"
        state.tactics_held = ""
        if opening:
            opening.do()
        else:
            game.resume(state)
        if span != "turn" and not command.automatic.unfinished:
            _tell_who_is_hidden(command)
        if span == "turn":
            command.source.tactics_for = state.turn
            command.automatic.take_turn(state, command.think)
        elif span == "round":
            cunning.fight_out(game, state, state.round, command.think)
        else:
            command.automatic.fight_out(state, command.waived, command.think)

    return Deed(do)


def _tell_who_is_hidden(command: FightCommand) -> None:
    """Tactics attack nobody who is hidden, which the referee may have forgotten."""
    for fighter in command.state.fighters:
        if fighter.card.hidden and fighter.standing():
            command.state.tell("unopposed", fighter)
