"""What one viewer sees of a fight, as JSON values. What it may not see is never put in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from rollunder.core import hazard_words
from rollunder.core.belongings import describe_belongings
from rollunder.core.fighter import FLED, STATUS_NAMES, WAITING
from rollunder.core.handing_over import can_be_looted
from rollunder.core.state import Event, State
from rollunder.core.throws import Need
from rollunder.core.voice import Seat, Voice
from rollunder.encounters.maps.schema import written_gravity
from rollunder.fight.as_players_see_it import apparent
from rollunder.fight.dice.words import roller
from rollunder.fight.fight import Fight
from rollunder.fight.fog.known_map import KnownMap
from rollunder.fight.goal_view import KnownGoals
from rollunder.fight.narration import at_the_time, narrate, need_in_words, sees_roller, told
from rollunder.fight.runner import is_over, winner

_AWAY = (FLED, WAITING)
_COPIED = ("kind", "round", "segment")  # from an event into its entry in the log


def view(fight: Fight, seat: Seat = None, *, log_after: int = 0) -> dict[str, Any]:
    """`seat` holds a player's fighters; None is the referee. `log_after` skips early steps."""
    state, voice = fight.state, Voice(fight.state, seat)
    seen = {fighter.index: fighter for fighter in state.present() if voice.sees(fighter.index)}
    flow, goals = apparent(fight.game, voice), KnownGoals(fight.history, voice)
    return {
        "system": fight.game.name,
        "title": fight.title,
        "round": flow.round,
        "turn": seen[flow.turn].name if flow.turn in seen else None,
        "order": [seen[index].name for index in state.order if index in seen],
        "over": is_over(state),
        "winner": winner(state),
        "won_by": goals.won_by(),
        "goals": goals.listed(flow.round),
        "lull": state.lulled,
        "map": map_view(fight, voice),
        **fight.game.describe_fight(flow, voice),
        "fighters": {
            one.name: fighter_view(fight, one, voice) | {"sees": _sees(state, one, seen.values())}
            for one in seen.values()
        },
        "pending": pending_view(fight, voice),
        "log": log(fight, (event for _, event in fight.events(log_after)), voice),
    }


def _sees(state: State[Any], fighter: Any, known: Iterable[Any]) -> list[str]:
    """Those on the field to whom it has a line of sight, of those whom the viewer knows of."""
    on_field = (one for one in known if one is not fighter and one.status not in _AWAY)
    if fighter.status in _AWAY:
        return []
    return [one.name for one in on_field if state.battlefield.sees(fighter, one)]


def map_view(fight: Fight, voice: Voice) -> dict[str, Any]:
    """A player has only the doors that it has seen, as it last saw them."""
    battlefield = voice.state.battlefield
    doors = [] if battlefield.plain else KnownMap(fight.history, voice).plan["doors"]
    shown = {
        "gravity": written_gravity(battlefield.gravity),
        "doors": {door["name"]: door["state"] for door in doors},
    }
    if not voice.referee:
        return shown
    objects = {
        feature.name: {
            "armor": feature.armor,
            "durability": feature.durability,
            "damage": battlefield.damage_to(feature),
            "destroyed": battlefield.is_destroyed(feature),
        }
        for feature in battlefield.terrain.features
        if feature.durability >= 0
    }
    return shown | {"objects": objects}


def fighter_view(fight: Fight, fighter: Any, voice: Voice) -> dict[str, Any]:
    state, card = voice.state, fighter.card
    waiting = fighter.status == WAITING
    shown = {
        "side": state.sides[fighter.side],
        "status": "up" if waiting else STATUS_NAMES[fighter.status],
        "player": card.player,
        "unaware": fighter.unaware,
        "at": state.battlefield.place(fighter.x, fighter.y),
        "height": fighter.height,
    }
    if voice.referee:
        shown |= {"hidden": card.hidden, "arrives": card.arrives if waiting else None}
    if voice.knows(fighter.index):
        initiative = fighter.initiative if fighter.index in state.order else None
        shown |= {"damage": fighter.damage, "initiative": initiative}
        shown |= fight.game.describe(state, fighter) | describe_belongings(card.spec)
        shown["effects"] += hazard_words.effects(fighter)
        shown["hazards"] = hazard_words.describe(fighter)
    if can_be_looted(fighter) and (voice.referee or voice.seat):
        shown["loot"] = {thing.name: thing.count for thing in fight.game.things(fighter)}
    return shown


def log(fight: Fight, events: Iterable[Event], voice: Voice) -> list[dict[str, Any]]:
    lines = ((event, narrate(fight.game, event, voice)) for event in events)
    return [_entry(fight, event, text, at_the_time(event, voice)) for event, text in lines if text]


def _entry(fight: Fight, event: Event, text: str, voice: Voice) -> dict[str, Any]:
    entry: dict[str, Any] = {key: event[key] for key in _COPIED if key in event}
    if "who" in event:
        entry["who"] = voice.name(event["who"])
    if event["kind"] == "roll":
        entry["name"] = event["name"]
        if "total" in event and event["name"] == "roll":
            entry |= {key: event[key] for key in ("value", "typed", "total")}
        elif voice.knows(event["who"]):
            entry |= {"value": event["value"], "typed": event["typed"]}
            entry |= voice.against(event["modifiers"]) if "target" in event else {}
    if told(fight.game, event).is_working(event):
        entry["working"] = True
    if event.get("stand_in"):
        entry["stand_in"] = event["stand_in"]
    return entry | {"text": text}


def pending_view(fight: Fight, voice: Voice) -> dict[str, Any] | None:
    pending = fight.pending
    if pending is None or pending.need is None:
        return None
    count = len(fight.state.fighters)
    # A newcomer is not in the state until the command that adds it has finished.
    events = [event for event in pending.events if event.get("who", 0) < count]
    so_far = log(fight, events, voice)
    if not so_far and not sees_roller(pending.need, voice):
        return None
    return need_view(pending.need, voice) | {"log": so_far}


def need_view(need: Need, voice: Voice) -> dict[str, Any]:
    """Only whoever may answer it is told more than the sentence."""
    shown: dict[str, Any] = {"text": need_in_words(need, voice), "yours": voice.owns(need.who)}
    if not shown["yours"]:
        return shown
    shown |= {"who": roller(need, voice), "name": need.name}
    if need.options:
        return shown | {"options": need.options}
    shown |= {"dice": need.dice, "plus": need.plus, "times": need.times}
    return shown | ({} if need.target is None else voice.against(need.modifiers))
