"""Makes an attempt into the next step of the history, or into the pending action."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rollunder.core.errors import Illegal, Refusal
from rollunder.core.game import Spec
from rollunder.core.state import Event, State
from rollunder.core.throws import Need
from rollunder.fight import runner
from rollunder.fight.automatic import is_automatic_turn
from rollunder.fight.dice.attempt import Attempt, Throw, Turn, turn_of
from rollunder.fight.dice.source import ROLL_IT, BadValue, DiceSource, Reply
from rollunder.fight.dice.words import unread, unused
from rollunder.fight.narration import need_in_words
from rollunder.fight.performer import LineRefused, Performer
from rollunder.fight.sender import REFEREE, Sender
from rollunder.fight.sightings import with_sightings
from rollunder.fight.what_if.choice_effects import worth_taking


def for_group(attempt: Attempt, lines: list[str]) -> Attempt:
    more = f" and {len(lines) - 1} more" if len(lines) > 1 else ""
    return replace(attempt, text=lines[0] + more, lines=lines)


def take_step(
    fight: Performer, attempt: Attempt, after: int, reply: Reply, sender: Sender
) -> list[str]:
    """`after` is the step that it follows. Returns why any lines for a group were left out."""
    causes: list[str] = []
    while True:
        try:
            with sender.discreet(fight.state):
                _step(fight, attempt, after, reply, sender.request)
            return causes
        except LineRefused as line:
            causes = list(dict.fromkeys([*causes, sender.as_told(line.refusal, fight.state)]))
            later = [] if attempt.one_turn else attempt.lines[line.position + 1 :]
            kept = attempt.lines[: line.position] + later
            if not kept:
                raise Illegal(" ".join(causes)) from None
            attempt = for_group(attempt, kept)


def _step(fight: Performer, attempt: Attempt, after: int, reply: Reply, request: str) -> None:
    """Run the command and save it. An optional choice that would change nothing is declined."""
    history = fight.history
    before = fight.state_after(after)
    queue = fight.queue
    while True:
        state = before.copy()
        source = DiceSource(state, attempt, fight.manner, queue, reply)
        need = _perform(fight, attempt, state, source, request)
        attempt = replace(
            attempt,
            typed=source.typed,
            throws=source.throws,
            ahead=source.left_over(),
            stream=source.stream.words(),
        )
        queue, reply = source.queue, Reply(source.answers, reply.seat)
        if need is None or not need.optional:
            break
        if options := worth_taking(fight, attempt, before, need, attempt.seat):
            need = replace(need, options=[need.options[0], *options])
            break
        attempt.throws.append(Throw(need, need.options[0]))
    if need is not None and not fight.manner.asking:
        roll = need_in_words(need, REFEREE.voice(state))
        raise Illegal(f"A real die is missing: {roll} Queue 'dice {need.name}=N' first.")

    attempt.remarks = attempt.remarks + _unread(reply)
    remarks = attempt.remarks
    if need is None:
        attempt.turns_to_replay = _still_to_replay(attempt.turns_to_replay, state)
        if not attempt.turns_to_replay:
            remarks = remarks + _never_used(attempt.ahead, state)
    events = [*(state.events or []), *({"round": state.round, **remark} for remark in remarks)]
    events = with_sightings(events, before, state)
    runner.stamp_unseen(events, before, state)
    if need is None:
        finished = replace(attempt, need=None, events=[], corrects=0)
        scenery = _scenery(fight, after, before, state, events)
        history.add(after, finished, state, events, request, scenery)
    else:
        history.move(after, replace(attempt, need=need, events=events), request)
    fight.queue = queue


def _scenery(
    fight: Performer, after: int, before: State[Any], state: State[Any], events: list[Event]
) -> Spec:
    """With what the players have now seen, which is remembered even while the fog is off."""
    history = fight.history
    if not (state.battlefield.walled or (state.fog and state.battlefield.mapped)):
        return history.scenery
    from rollunder.fight.fog import memory  # Shapely is slow to import

    scenery = history.scenery if after == history.head else history.load(after)[2]
    return history.scenery | memory.after_step(scenery, before, state, events)


def _perform(
    fight: Performer, attempt: Attempt, state: State[Any], source: DiceSource, request: str
) -> Need | None:
    try:
        return fight.perform(attempt, state, source, in_earnest=True)
    except BadValue as bad:
        if fight.manner.asking and any(fight.queue.values()):
            bad.cause += " The queued dice are cleared."
        fight.queue = {}  # or the same value would spoil the next try too
        raise
    except Refusal as refusal:
        can_go_on = isinstance(refusal, LineRefused) and len(attempt.lines) > 1
        if attempt.need is not None and not can_go_on:  # its dice show that it can never be done
            fight.history.move(fight.history.settled_head, None, request)
        raise


def _unread(reply: Reply) -> list[Event]:
    """A value given by name has no address, so it cannot be kept for later."""
    return [
        unread(name, value, reply.seat)
        for name, values in reply.values.items()
        for value in values
        if value not in (ROLL_IT, "no")
    ]


def _never_used(throws: list[Throw], state: State[Any]) -> list[Event]:
    return [
        unused(throw.need, throw.value)
        for throw in throws
        if throw.typed and not throw.declines and throw.need.who < len(state.fighters)
    ]


def _still_to_replay(turns: list[Turn], state: State[Any]) -> list[Turn]:
    """Empty once a correction has changed the course of play, so that a person has the turn."""
    now = turn_of(state)
    automatic = is_automatic_turn(state) and not state.tactics_held
    if runner.is_over(state) or not (now in turns or automatic):
        return []
    return [turn for turn in turns if turn[0] >= state.round]
