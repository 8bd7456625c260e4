"""Optional choices, such as spending Moxie, that a screen offers after the roll.

Play declines them without asking. Taking one up is a correction of that choice.
"""

from __future__ import annotations

from dataclasses import dataclass

from rollunder.core.throws import Need
from rollunder.core.voice import Seat
from rollunder.fight.dice.attempt import Throw
from rollunder.fight.performer import Performer
from rollunder.fight.what_if.choice_effects import if_chosen, worth_taking
from rollunder.fight.what_if.corrections import Die

_MOST_WEIGHED = 20  # each takes a few rehearsals
_DECLARED_WITH_THE_COMMAND = ("attack", "test")


@dataclass(frozen=True)
class Offer:
    die: Die  # the choice
    options: list[str]
    roll: Throw | None  # the roll that it goes with, unless that is yet to be made
    then: Need | None = None  # the roll that is yet to be made, as the offer would leave it


def offers_among(fight: Performer, dice: list[Die], seat: Seat = None) -> list[Offer]:
    """Of the latest choices that were declined unasked, those that would change something."""
    passed_over = [die for die in dice if die.throw.offered][-_MOST_WEIGHED:]
    return [offer for die in passed_over if (offer := _offer(fight, die, seat)) and offer.options]


def _offer(fight: Performer, die: Die, seat: Seat) -> Offer | None:
    """None if it is too late: ignoring modifiers must be declared before a roll that is seen."""
    need, throws, before = die.throw.need, die.attempt.throws, fight.state_after(die.after)
    position = next(at for at, throw in enumerate(throws) if throw is die.throw)
    if need.name != "ignore":
        roll = throws[position - 1]
    elif position + 1 == len(throws):
        then = if_chosen(fight, die.attempt, before, need, need.options[1]).need
        return Offer(die, need.options[1:], None, then)
    else:
        roll = throws[position + 1]
        if roll.typed or need.about in _DECLARED_WITH_THE_COMMAND:
            return None
    return Offer(die, worth_taking(fight, die.attempt, before, need, seat), roll)
