"""The referee's say in who knows what: `alert`, and setting unaware, fog, earshot and allies."""

from __future__ import annotations

from functools import partial

from rollunder.commands.verb import Deed
from rollunder.core import awareness
from rollunder.core.errors import Illegal
from rollunder.fight.fight_command import FightCommand

_YES, _NO = ("on", "true", "yes"), ("off", "false", "no", "default")


def alert(command: FightCommand) -> Deed:
    fighter = command.subject()
    if not fighter.unaware:
        raise Illegal(f"{fighter.name} is aware already.")
    return Deed(partial(awareness.wake, command.state, fighter))


def set_unaware(command: FightCommand) -> None:
    fighter, state = command.actor, command.state
    if command.expect(*_YES, *_NO) in _NO:
        awareness.wake(state, fighter)
        return
    awareness.set_unaware(state, fighter)


def set_fog(command: FightCommand) -> None:
    on = command.expect("on", "off") == "on"
    if on and not command.state.battlefield.mapped:
        raise Illegal("This fight has no map. Switch the map on first.")
    command.state.fog = on


def set_earshot(command: FightCommand) -> None:
    command.state.earshot = command.metres()


def set_allies(command: FightCommand) -> None:
    """'Firewall and Crew' makes those sides one team, apart from any former allies of theirs."""
    state = command.state
    named: list[int] = []
    if command.accept("none"):
        state.allies = ()
        return
    while not named or command.accept("and"):
        named.append(command.name(list(state.sides), "side"))
    rest = ([side for side in team if side not in named] for team in state.allies)
    teams = [team for team in (*rest, list(dict.fromkeys(named))) if len(team) > 1]
    state.allies = tuple(map(tuple, teams))
