"""The dice that one viewer is asked for or may correct, and what its controls for them do.

An address counts fighters and rolls that a player may not know of, so it is never sent. A page
names a roll by the words that it shows for it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import NOBODY
from rollunder.core.throws import Need
from rollunder.core.voice import Voice
from rollunder.fight.dice.attempt import Attempt
from rollunder.fight.dice.queue import in_words
from rollunder.fight.dice.words import occasion, roller
from rollunder.fight.fight import Fight
from rollunder.fight.sender import Sender, Stale
from rollunder.fight.what_if.choice_effects import stakes
from rollunder.fight.what_if.corrections import Die, dice_of, recent_attempts
from rollunder.fight.what_if.look_ahead import needs_ahead
from rollunder.fight.what_if.offers import Offer, offers_among

T = TypeVar("T")
_MOST_DICE = 100  # of the program's


@dataclass(frozen=True)
class Row:
    """A roll in the form, or an offer that goes with the next row's roll."""

    need: Need
    typed: str  # ahead of its time


class DiceSight:
    """Good until the fight next changes."""

    def __init__(self, fight: Fight, voice: Voice) -> None:
        self._fight, self.voice = fight, voice

    def title(self, need: Need) -> str:
        """Such as 'Ada: damage'."""
        again = f" no. {need.number}" if need.number > 1 and not need.options else ""
        about = f" on {need.about}" if need.about else ""
        return f"{roller(need, self.voice)}: {need.name}{again}{about}"

    def label(self, need: Need) -> str:
        """Such as 'Ada: damage, phase 1, shot 2, at Bo'."""
        return ", ".join(filter(None, [self.title(need), occasion(need, self.voice)]))

    @cached_property
    def rows(self) -> dict[str, Row]:
        """By label: the viewer's real dice that the pending action needs, or is likely to."""
        pending = self._fight.pending
        need = pending.need if pending else None
        if pending is None or need is None or need.options:
            return {}
        typed = {throw.need.address: str(throw.value) for throw in pending.ahead if throw.typed}
        needs = needs_ahead(self._fight, self.voice.seat)
        return _by_name((self.label(n), Row(n, typed.get(n.address, ""))) for n in needs)

    def if_taken(self, offer: Need) -> Need | None:
        """The roll that an offer in the form goes with, as taking it would leave that roll."""
        needs = needs_ahead(self._fight, self.voice.seat, offer.address)
        rolls = (then for need, then in pairwise(needs) if need.address == offer.address)
        return next(map(self.voice.shown, rolls), None)

    @cached_property
    def stakes(self) -> dict[str, str]:
        """Of a pending choice, to be shown only to whoever makes it."""
        return stakes(self._fight, self.voice)

    @cached_property
    def thrown(self) -> dict[str, Die]:
        """Those that the viewer may change. The name holds the value, so a stale one is refused."""
        dice = [die for die in dice_of(self._recent) if self._may_change(die)]
        older, latest = dice[:-_MOST_DICE], dice[-_MOST_DICE:]
        dice = [die for die in older if die.throw.typed or die.throw.offered] + latest
        return _by_name((f"{self.label(die.throw.need)} = {die.throw.value}", die) for die in dice)

    @cached_property
    def offers(self) -> dict[str, Offer]:
        names = {id(die): name for name, die in self.thrown.items()}
        offers = offers_among(self._fight, list(self.thrown.values()), self.voice.seat)
        return {names[id(offer.die)]: offer for offer in offers}

    @cached_property
    def unused(self) -> list[str]:
        """The viewer's values whose rolls did not come up in the commands just finished."""
        return [
            f"{self.label(throw.need)} = {throw.value}"
            for attempt in self._recent.values()
            if attempt.need is None and not attempt.turns_to_replay
            for throw in attempt.ahead
            if throw.typed and not throw.declines and self.voice.owns(throw.need.who)
        ]

    @cached_property
    def _recent(self) -> dict[int, Attempt]:
        return recent_attempts(self._fight, self.voice.seat)

    @property
    def queued(self) -> str:
        return in_words(self._fight.queue) if self.voice.referee else ""

    def _may_change(self, die: Die) -> bool:
        whom = die.throw.need.whom
        seen = self.voice.referee or whom == NOBODY or self.voice.sees(whom)
        return seen and die.may_be_changed_by(self.voice.seat)


def _by_name(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    seen: Counter[str] = Counter()
    for name, thing in named:
        seen[name] += 1
        found[name if seen[name] == 1 else f"{name} ({seen[name]})"] = thing
    return found


def use_form(fight: Fight, fields: Mapping[str, str], roll_the_rest: bool, sender: Sender) -> None:
    """Each value goes to its own roll, now or when that comes up."""
    if not sender.is_new(fight.history):
        return
    rows = DiceSight(fight, sender.voice(fight.state)).rows
    if any(name and text.strip() and name not in rows for name, text in fields.items()):
        raise Stale("The rolls that are wanted have changed, so those dice were not used.")
    typed = {label: fields.get(label, "").strip() for label in rows}
    for label, text in typed.items():
        try:
            if text:
                rows[label].need.read(text)
        except Malformed as bad:
            raise Malformed(f"{bad.cause} ({label})") from None
    if rows and not roll_the_rest and all(typed[label] == rows[label].typed for label in rows):
        raise Illegal("Type the first roll, or choose 'Roll the rest'.")
    fight.fill([(rows[label].need, text) for label, text in typed.items()], roll_the_rest, sender)


def correct(
    fight: Fight, arguments: Sequence[str], fields: Mapping[str, str], sender: Sender
) -> None:
    """The arguments are the die's name and, for an offer, the option taken."""
    if not sender.is_new(fight.history):
        return
    name, *option = arguments or [""]
    die = DiceSight(fight, sender.voice(fight.state)).thrown.get(name)
    if die is None:
        raise Stale("Play has moved on, so that die can no longer be changed.")
    fight.correct(die, option[0] if option else fields.get("value", ""), sender)
