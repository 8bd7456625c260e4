"""Which dice can still be corrected, by whom, and the attempt that a correction leads to."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from rollunder.commands.words import Words
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.names import suggestion
from rollunder.core.voice import Seat, Voice
from rollunder.fight.dice import words as dice_words
from rollunder.fight.dice.attempt import TACTICS_TURN, Attempt, Throw
from rollunder.fight.dice.queue import read_values
from rollunder.fight.narration import goes_unnoticed, sees_roller
from rollunder.fight.performer import Performer
from rollunder.fight.what_if.rehearsal import rehearse

_MOST_TURNS = 100  # of tactics, that a correction reaches back past


class Die(NamedTuple):
    """A throw, and the attempt that made it."""

    throw: Throw
    attempt: Attempt
    after: int  # the step that the attempt follows

    def may_be_changed_by(self, seat: Seat) -> bool:
        """A player may put right what was typed or offered, but not what the program rolled."""
        throw = self.throw
        return seat is None or (throw.need.who in seat and (throw.typed or throw.offered))


def recent_attempts(fight: Performer, seat: Seat = None) -> dict[int, Attempt]:
    """The last command and the tactics' turns since, oldest first, by the step each follows.

    For a player, secret commands are skipped: otherwise its dice would leave its screen when
    the referee gave one, which would give the secret away.
    """
    history = fight.history
    newest = history.head - (0 if fight.pending else 1)
    found = {}
    for after in range(newest, max(newest - _MOST_TURNS, -1), -1):
        attempt = fight.pending if after == history.head else history.attempt(after + 1)
        if attempt is None:
            break
        if attempt.text != TACTICS_TURN and _is_unnoticed(fight, attempt, after, seat):
            continue
        found[after] = _addressed(fight, attempt, after)
        if attempt.text != TACTICS_TURN:
            break
    return dict(reversed(found.items()))


def _is_unnoticed(fight: Performer, attempt: Attempt, after: int, seat: Seat) -> bool:
    if seat is None:
        return False
    voice, need = Voice(fight.state, seat), attempt.need
    if need is None:
        events = [event for _, event in fight.history.store.events(after + 1, after + 1)]
    elif need.who >= len(fight.state.fighters) or sees_roller(need, voice):
        return False
    else:
        events = [e for e in attempt.events if e.get("who", 0) < len(fight.state.fighters)]
    return goes_unnoticed(fight.game, events, voice)


def _addressed(fight: Performer, attempt: Attempt, after: int) -> Attempt:
    """Throws saved before there were addresses get theirs by being run again."""
    if all(throw.need.address for throw in attempt.throws):
        return attempt
    rehearsal = rehearse(fight, attempt, fight.state_after(after))
    return replace(attempt, throws=rehearsal.throws + rehearsal.left_over)


def dice_of(attempts: dict[int, Attempt]) -> list[Die]:
    return [
        Die(throw, attempt, after)
        for after, attempt in attempts.items()
        for throw in attempt.throws
        if throw.need.name != "pick"
    ]


def read_correction(fight: Performer, words: Words, seat: Seat) -> tuple[Die, str]:
    """Reads `[N] ROLL=VALUE`, and finds that die in the latest attempt that has such a roll."""
    which = words.whole("which roll of that name", 1) if words.peek().isdigit() else 1
    (name, values), *others = read_values(words.rest()).items()
    if others or len(values) > 1:
        raise Malformed("Correct one die at a time. 'correct 2 attack=40' changes the second.")
    recent = dice_of(recent_attempts(fight, seat))
    dice = [die for die in recent if seat is None or die.throw.need.who in seat]
    named = [die for die in dice if die.throw.need.name == name]
    latest = [die for die in named if die.after == named[-1].after]
    if len(latest) < which:
        hint = suggestion(name, [die.throw.need.name for die in dice])
        raise Illegal(f"The last command has no such roll.{hint}")
    return latest[which - 1], values[0]


def corrected(fight: Performer, die: Die, typed: str, seat: Seat) -> Attempt:
    """The die's attempt with that die changed. It carries the dice of the turns that followed."""
    if not die.may_be_changed_by(seat):
        raise Illegal("Only the referee can correct a die that the player did not type.")
    attempt, need = die.attempt, die.throw.need
    changed = Throw(need, need.read(typed), typed=True)
    changed.offered = need.optional and changed.declines
    recent = recent_attempts(fight)
    if die.after not in recent:
        raise Illegal("The referee has played on, so that can no longer be changed.")
    later = [other for after, other in recent.items() if after > die.after]
    last = later[-1] if later else attempt
    # An attempt with turns to replay has handed its unused throws on to the next.
    kept = [other for other in (attempt, *later) if other is last or not other.turns_to_replay]
    ahead = [throw for other in later for throw in other.throws]
    ahead += [throw for other in kept for throw in other.ahead]
    turns = [other.turn for other in later if other.turn]
    remarks = attempt.remarks
    if seat is not None and not die.throw.offered:
        remarks = [*remarks, dice_words.corrected(need, die.throw.value, changed.value)]
    return replace(
        attempt,
        throws=[changed if throw is die.throw else throw for throw in attempt.throws],
        ahead=ahead,
        stream=last.stream,
        need=None,
        left_to_program=[],
        remarks=remarks,
        corrects=fight.history.settled_head,
        turns_to_replay=turns + (last.turns_to_replay if fight.pending else []),
    )
