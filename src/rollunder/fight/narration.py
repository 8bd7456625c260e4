"""Makes words from events, for one viewer."""

from __future__ import annotations

from dataclasses import replace

from rollunder.core.events import KNOWING, OWNER, REFEREE, Told
from rollunder.core.fighter import NOBODY
from rollunder.core.game import Language
from rollunder.core.goal_words import goal_settled
from rollunder.core.names import counted, listed
from rollunder.core.objection import Objection
from rollunder.core.state import Event
from rollunder.core.throws import Need
from rollunder.core.voice import ObjectionWords, Voice, explained
from rollunder.fight.dice import words as dice_words
from rollunder.fight.dice.any_roll import told_roll
from rollunder.fight.several import tested_in_words
from rollunder.fight.sightings import narrate_sighting


def told(game: Language, event: Event) -> Told:
    """How an event of this kind is declared."""
    return told_roll(event) or EVENTS.get(event["kind"]) or game.events[event["kind"]]


def narrate(game: Language, event: Event, voice: Voice) -> str:
    """Empty if the viewer is not to know of it."""
    voice, declared = at_the_time(event, voice), told(game, event)
    if not declared.reaches(event, voice):
        return ""
    text = declared.text(event, voice)
    return f"S{text[1:]}" if text.startswith("someone ") else text


def objection_in_words(game: Language, objection: Objection, voice: Voice) -> str:
    common = objection.code in OBJECTIONS
    return voice.objection(objection, OBJECTIONS if common else game.objections)


def goes_unnoticed(game: Language, events: list[Event], voice: Voice) -> bool:
    """Whether a player cannot tell that the command with these events was given at all."""
    return not voice.referee and not any(_is_noticed(game, event, voice) for event in events)


def _is_noticed(game: Language, event: Event, voice: Voice) -> bool:
    """What a fighter does in plain sight is noticed, even if the player is told nothing of it."""
    if "who" not in event:
        return bool(narrate(game, event, voice))
    if roll := told_roll(event):
        return roll.reaches(event, at_the_time(event, voice))
    referees_own = event["kind"] in EVENTS and EVENTS[event["kind"]].seen_by is REFEREE
    return at_the_time(event, voice).sees(event["who"]) and not referees_own


def at_the_time(event: Event, voice: Voice) -> Voice:
    if voice.referee or not (voice.state.fog or "unseen" in event or "sight" in event):
        return voice
    return replace(voice, unseen=event.get("unseen", ()), sight=event.get("sight", ()))


def sees_roller(need: Need, voice: Voice) -> bool:
    """A newcomer, who joins with the very command that waits, is for the referee alone.

    So is the referee's own roll, which is NOBODY's.
    """
    return voice.sees(need.who) if NOBODY < need.who < len(voice.state.fighters) else voice.referee


def need_in_words(need: Need, voice: Voice) -> str:
    """Who rolls what against which number."""
    if not sees_roller(need, voice):
        return BUSY
    if not NOBODY < need.who < len(voice.state.fighters):
        return f"{dice_words.roller(need, voice)} rolls {need.dice} for {need.name}."
    who, need = voice.name(need.who), voice.shown(need)
    if not voice.knows(need.who):
        return BUSY if need.options else f"{who} rolls for {need.name}."
    if need.options:
        return f"{who} chooses, for {need.name}: {listed(need.options, 'or')}."
    if need.target is not None:
        reasons = explained(need.modifiers)
        return f"{who} rolls d100 for {need.name}, and needs {need.target} or under ({reasons})."
    plus = f" (without the {need.afterwards})" if need.afterwards else ""
    return f"{who} rolls {need.dice} for {need.name}{plus}."


def _set(event: Event, voice: Voice) -> str:
    if "was_called" in event:
        return f"The referee renames {event['was_called']} to {event['now_called']}."
    whose = f"{voice.name(event['who'])}'s " if "who" in event else ""
    if "left" in event:
        return f"The referee sets {whose}full {event['change']}, with {event['left']} left."
    return f"The referee sets {whose}{event['change']}."


def _note(event: Event, voice: Voice) -> str:
    about = f" on {voice.name(event['who'])}" if "who" in event else ""
    return f"Note{about}: {event['note']}"


def _area(event: Event) -> str:
    return "the ground from {:g},{:g} to {:g},{:g}".format(*event["area"])


def _swap(event: Event, voice: Voice) -> str:
    if not voice.sees(event["whom"]):
        return ""
    return f"{voice.names([event['who'], event['whom']])} swap places in the order."


def _decided(event: Event, voice: Voice) -> str:
    if event.get("by_goal"):
        return f"The fight is decided: {event['winner'] or 'nobody'} wins."
    left = f"only {event['winner']} can go on" if event["winner"] else "nobody can go on"
    return f"The fight is decided: {left}."


def _stalemate(event: Event, voice: Voice) -> str:
    what = "nobody has been hurt" if event["quiet"] else "no side has won"
    return f"Stalemate: {what} in {counted(event['rounds'], 'round')}, so the tactics stop."


def _rest_in_a_fight(objection: Objection, voice: Voice) -> str:
    danger = objection.facts["danger"]
    return f"Time passes outside a fight, so end this one first. {danger}".strip()


BUSY = "The referee is busy for a moment."
# The events and objections of the verbs that every game has. A game declares its own.
EVENTS = {
    "start": Told("The fight begins."),
    "end": Told("The referee ends the fight."),
    "decided": Told(_decided),
    "goal": Told(goal_settled),
    "stalemate": Told(_stalemate, REFEREE),
    "stopped": Told("The referee stops the tactics.", REFEREE),
    "set": Told(_set, REFEREE),
    "note": Told(_note, REFEREE),
    "outfit": Told("{who} {change}.", KNOWING),
    "swap": Told(_swap),
    "tested": Told(tested_in_words),
    "unused": Told(dice_words.narrate_unused, OWNER),
    "corrected": Told(dice_words.narrate_corrected, KNOWING),
    "add": Told("{who} joins {side}."),
    "remove": Told("{who} is taken off the table."),
    "uncover": Told(lambda event, voice: f"The referee uncovers {_area(event)}.", REFEREE),
    "fog": Told(lambda event, voice: f"The referee lays fog over {_area(event)}.", REFEREE),
    "hide": Told("{who} is hidden from the players.", REFEREE),
    "reveal": Told("{who} comes into view."),
    "alert": Told("{who} is alerted."),
    "lull": Told("All is quiet. Nobody has a turn, and everyone moves freely."),
    "lull-ends": Told("The lull is over, and turns begin."),
    "idle": Told("Nobody has a turn in a lull. Move someone, or alert a foe.", REFEREE),
    "sets-off": Told("", REFEREE),
    "sighted": Told(narrate_sighting),
    "flee": Told("{who} flees."),
    "surrender": Told("{who} surrenders."),
    "unopposed": Told("{who} is hidden, and safe from tactics until revealed.", REFEREE),
    "waived": Told("The referee allows it anyway. ({reason})", REFEREE),
    "rest": Told(lambda event, voice: f"Time passes: {counted(event['amount'], event['unit'])}."),
}
OBJECTIONS: ObjectionWords = {
    "unaware": "{who} is unaware, and has no turns until alerted.",
    "cannot leave": "{who} is {status}.",
    "rest in a fight": _rest_in_a_fight,
    "dangerous rest": "{danger}",
}
