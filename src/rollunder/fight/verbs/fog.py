"""The referee shows the players some ground, or hides it. The fog's memory reads the event."""

from __future__ import annotations

from rollunder.commands.verb import Deed
from rollunder.core.errors import Illegal, Malformed
from rollunder.fight.fight_command import FightCommand


def uncover(command: FightCommand) -> Deed:
    area = _area(command)
    return Deed(lambda: command.state.tell("uncover", None, area=area))


def cover(command: FightCommand) -> Deed:
    area = _area(command)
    return Deed(lambda: command.state.tell("fog", None, area=area))


def _area(command: FightCommand) -> list[float]:
    one = command.point()
    command.accept("to")
    other = command.point()
    if one is None or other is None:
        raise Malformed("Give two opposite corners of the area, like '0,0 to 10,8'.")
    if not (command.state.fog and command.state.battlefield.mapped):
        raise Illegal("There is no fog. 'set fog on' lays it over the map.")
    (left, right), (bottom, top) = map(sorted, zip(one, other, strict=True))
    if min(right - left, top - bottom) < 0.1:
        raise Malformed("That area has no width. Give two opposite corners.")
    return [left, bottom, right, top]
