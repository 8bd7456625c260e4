"""Makes words from events, for one viewer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rollunder.core.game import AnyGame
from rollunder.core.names import counted, listed
from rollunder.core.state import Event
from rollunder.core.throws import Need
from rollunder.core.voice import Voice, explained
from rollunder.fight import dice_words


def narrate(game: AnyGame, event: Event, voice: Voice) -> str:
    """Empty if the viewer is not to know of it."""
    voice = at_the_time(event, voice)
    if _is_secret(event, voice):
        return ""
    text = _COMMON.get(event["kind"], game.narrate)(event, voice)
    return f"S{text[1:]}" if text.startswith("someone ") else text


def _is_secret(event: Event, voice: Voice) -> bool:
    unseen = "who" in event and not voice.sees(event["who"])
    return unseen or (event["kind"] in _SECRET and not voice.referee)


def goes_unnoticed(game: AnyGame, events: list[Event], voice: Voice) -> bool:
    """Whether a player cannot tell that the command with these events was given at all."""
    return not voice.referee and all(
        _is_secret(event, at_the_time(event, voice))
        if "who" in event
        else not narrate(game, event, voice)
        for event in events
    )


def at_the_time(event: Event, voice: Voice) -> Voice:
    return replace(voice, unseen=event["unseen"]) if "unseen" in event else voice


def sees_roller(need: Need, voice: Voice) -> bool:
    """A newcomer, who joins with the very command that waits, is for the referee alone."""
    return voice.sees(need.who) if need.who < len(voice.state.fighters) else voice.referee


def need_in_words(need: Need, voice: Voice) -> str:
    """Who rolls what against which number."""
    if not sees_roller(need, voice):
        return BUSY
    if need.who >= len(voice.state.fighters):
        return f"The newcomer rolls {need.dice} for {need.name}."
    who, need = voice.name(need.who), voice.shown(need)
    if not voice.knows(need.who):
        return BUSY if need.options else f"{who} rolls for {need.name}."
    if need.options:
        return f"{who} chooses, for {need.name}: {listed(need.options, 'or')}."
    if need.target is not None:
        reasons = explained(need.modifiers)
        return f"{who} rolls d100 for {need.name}, and needs {need.target} or under ({reasons})."
    plus = f" (without the {need.plus:+d})" if need.plus else ""
    return f"{who} rolls {need.dice} for {need.name}{plus}."


def _set(event: Event, voice: Voice) -> str:
    whose = f"{voice.name(event['who'])}'s " if "who" in event else ""
    return f"The referee sets {whose}{event['change']}."


def _note(event: Event, voice: Voice) -> str:
    about = f" on {voice.name(event['who'])}" if "who" in event else ""
    return f"Note{about}: {event['note']}"


def _swap(event: Event, voice: Voice) -> str:
    if not voice.sees(event["whom"]):
        return ""
    return f"{voice.names([event['who'], event['whom']])} swap places in the order."


def _decided(event: Event, voice: Voice) -> str:
    left = f"only {event['winner']} can go on" if event["winner"] else "nobody can go on"
    return f"The fight is decided: {left}."


def _stalemate(event: Event, voice: Voice) -> str:
    what = "nobody has been hurt" if event["quiet"] else "no side has won"
    return f"Stalemate: {what} in {counted(event['rounds'], 'round')}, so the tactics stop."


def _of_someone(sentence: str) -> Callable[[Event, Voice], str]:
    return lambda event, voice: sentence.format_map(event | {"who": voice.name(event["who"])})


BUSY = "The referee is busy for a moment."
_SECRET = ("set", "note", "hide", "unopposed", "waived", "stopped", "stalemate")
_COMMON: dict[str, Callable[[Event, Voice], str]] = {
    "start": lambda event, voice: "The fight begins.",
    "end": lambda event, voice: "The referee ends the fight.",
    "decided": _decided,
    "stalemate": _stalemate,
    "stopped": lambda event, voice: "The referee stops the tactics.",
    "set": _set,
    "note": _note,
    "swap": _swap,
    "unused": dice_words.narrate_unused,
    "corrected": dice_words.narrate_corrected,
    "add": _of_someone("{who} joins {side}."),
    "remove": _of_someone("{who} is taken off the table."),
    "hide": _of_someone("{who} is hidden from the players."),
    "reveal": _of_someone("{who} comes into view."),
    "flee": _of_someone("{who} flees."),
    "surrender": _of_someone("{who} surrenders."),
    "unopposed": _of_someone("{who} is hidden, and safe from tactics until revealed."),
    "waived": lambda event, voice: f"The referee allows it anyway. ({event['reason']})",
    "rest": lambda event, voice: f"Time passes: {counted(event['amount'], event['unit'])}.",
}
