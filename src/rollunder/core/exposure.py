"""Laying a hazard on a fighter, lifting it, and running its clock through rounds and rests."""

from __future__ import annotations

from typing import Any, Final

from rollunder.core.affliction import ENDLESS, Affliction, Mark
from rollunder.core.battlefield import Spot
from rollunder.core.durations import ROUND
from rollunder.core.errors import Illegal
from rollunder.core.fighter import DEAD, OUT, SURRENDERED, Fighter
from rollunder.core.hazard_rules import Hazard
from rollunder.core.hazard_strike import begin_stage, lay_mark, mark_facts, strike
from rollunder.core.limits import AFFLICTIONS, STRIKES
from rollunder.core.names import fold
from rollunder.core.protection import Easing, safety
from rollunder.core.state import State

_OF_A_CLOCK: Final = ("onset", "every")
_OF_A_BLOW: Final = ("test", "damage", "stress")


def is_there(fighter: Fighter) -> bool:
    """Alive, and at the scene."""
    return fighter.status <= OUT or fighter.status == SURRENDERED


def affliction_named(fighter: Fighter, name: str, is_effect: bool = False) -> Affliction | None:
    """A hazard and a long effect may share a name, and neither replaces the other."""
    for one in fighter.afflictions:
        if fold(one.name) == fold(name) and one.is_effect() == is_effect:
            return one
    return None


def deliver(state: State[Any], fighter: Fighter, payload: str, pierced: bool) -> None:
    """A weapon's payload, after a hit. It has `pierced` if any damage got past armor."""
    hazard = state.hazards.named(payload)
    if is_there(fighter) and not is_safe(state, fighter, hazard, pierced):
        expose(state, fighter, hazard)


def is_safe(state: State[Any], fighter: Fighter, hazard: Hazard, pierced: bool = False) -> bool:
    """If it is, the log says why."""
    why = safety(state.hazards, fighter, hazard, pierced)
    if why and state.logging:
        state.tell("hazard", fighter, hazard=hazard["name"], news="safe", matter=why)
    return why != ""


def expose(state: State[Any], fighter: Fighter, hazard: Hazard, zoned: bool = False) -> None:
    """A second dose begins it anew, unless it has a clock of its own, which then just runs on."""
    earlier = affliction_named(fighter, hazard["name"])
    if earlier is not None and _runs_on(earlier):
        if not zoned:
            state.tell("hazard", fighter, hazard=earlier.name, news="already")
        return
    affliction = _lay(fighter, hazard, earlier)
    affliction.zoned = zoned
    begin_stage(state, fighter, affliction, 0)
    if state.logging:
        eased = Easing(state.hazards, fighter, hazard, hazard).sources
        facts = {"seconds": affliction.wait, "eased": eased, "zone": zoned}
        state.tell("hazard", fighter, hazard=affliction.name, news="exposed", **facts)
    _strike_while_due(state, fighter, affliction, False)
    _tidy(state, fighter)


def _runs_on(affliction: Affliction) -> bool:
    timed = any(key in stage for stage in affliction.stages() for key in _OF_A_CLOCK)
    if affliction.hazard.get("while_exposed"):
        return timed or not any(key in affliction.hazard for key in _OF_A_BLOW)
    return timed and affliction.will_strike()


def _lay(fighter: Fighter, hazard: Hazard, earlier: Affliction | None) -> Affliction:
    others = [one for one in fighter.afflictions if one is not earlier]
    if len(others) >= AFFLICTIONS:
        raise Illegal(f"{fighter.name} is at the limit of {AFFLICTIONS} hazards and long effects.")
    affliction = Affliction(hazard)
    if earlier is not None and earlier.hazard == hazard:
        affliction.marks = earlier.marks
    fighter.afflictions = (*others, affliction)
    return affliction


def lay_long_effect(
    state: State[Any], fighter: Fighter, name: str, modifier: int, on: str, seconds: int
) -> None:
    """One of the referee's effects, whose time runs on through rests and into the next fight."""
    earlier = affliction_named(fighter, name, True)
    if earlier is not None:
        lift(state, fighter, earlier, False)
    affliction, mark = _lay(fighter, {"name": name}, None), Mark("", 0, seconds)
    affliction.stop()
    mark.modifier, mark.on = modifier, on
    lay_mark(state, fighter, affliction, mark)


def lift(state: State[Any], fighter: Fighter, lifted: Affliction, told: bool = True) -> None:
    """All of it ends. Damage and stress stay."""
    fighter.afflictions = tuple([one for one in fighter.afflictions if not _same(one, lifted)])
    if told:
        state.tell("hazard", fighter, hazard=lifted.name, news="over")
    state.hazards.follow(state, fighter, _changes_figures(list(lifted.marks)))


def _same(one: Affliction, other: Affliction) -> bool:
    """Either may be a copy."""
    return one.name == other.name and one.is_effect() == other.is_effect()


def _changes_figures(marks: list[Mark]) -> bool:
    return any(mark.changes_figures() for mark in marks)


# Zones


def _hazards_at(state: State[Any], x: float, y: float) -> list[str]:
    return [zone.hazard for zone in state.battlefield.zones_at(x, y) if zone.hazard]


def pass_through(state: State[Any], fighter: Fighter, way: list[Spot]) -> None:
    """After a move through these spots, from its start to its end: what it entered befalls it."""
    inside, met = _hazards_at(state, way[0].x, way[0].y), list[str]()
    for spot in way[1:]:
        here = _hazards_at(state, spot.x, spot.y)
        met += [name for name in here if name not in inside]
        inside = here
    for name in dict.fromkeys(met):
        hazard = state.hazards.named(name)
        if is_there(fighter) and not is_safe(state, fighter, hazard):
            expose(state, fighter, hazard, True)
    if fighter.afflictions:
        _leave_zones(state, fighter, [state.hazards.named(name) for name in inside])


def _leave_zones(state: State[Any], fighter: Fighter, still_in: list[Hazard]) -> None:
    names = [hazard["name"] for hazard in still_in]
    for affliction in fighter.afflictions:
        if affliction.zoned and affliction.name not in names:
            left = affliction.left_behind()
            if left.marks or left.will_strike():
                fighter.afflictions = tuple(
                    [left if one is affliction else one for one in fighter.afflictions]
                )
                state.hazards.follow(state, fighter, _changes_figures(list(affliction.marks)))
            else:
                lift(state, fighter, affliction)


def _stay_in_zones(state: State[Any], fighter: Fighter) -> None:
    here = [state.hazards.named(name) for name in _hazards_at(state, fighter.x, fighter.y)]
    felt = {one["name"]: one for one in here if not safety(state.hazards, fighter, one, False)}
    _leave_zones(state, fighter, list(felt.values()))
    for hazard in felt.values():
        if is_there(fighter):
            expose(state, fighter, hazard, True)


# Time


def begin_round(state: State[Any]) -> None:
    """A round's time passes, zones befall those who are in them, and whatever is due strikes."""
    zones = state.battlefield.zoned
    fighters: list[Fighter] = state.fighters
    for fighter in fighters:
        if (zones or fighter.afflictions) and is_there(fighter):
            _age(state, fighter, ROUND)
            _stay_in_zones(state, fighter)
            _strike_all_due(state, fighter)


def pass_time(state: State[Any], fighter: Fighter, seconds: int) -> None:
    """Outside a fight. Each hazard strikes and ends when it is due, in order."""
    strikes = 0
    while seconds > 0 and fighter.afflictions and fighter.status != DEAD:
        step = min([seconds, *[due for one in fighter.afflictions for due in _dues(one)]])
        seconds -= step
        _age(state, fighter, step)
        striking = [one.name for one in fighter.afflictions if _is_due(one)]
        strikes += len(striking)
        if strikes > STRIKES:
            raise Illegal(
                f"{striking[0]} would strike {fighter.name} more than {STRIKES} times. "
                f"Rest for less time, or first say '{fighter.name} suffer {striking[0]} off'."
            )
        _strike_all_due(state, fighter)


def _dues(affliction: Affliction) -> list[int]:
    clocks = [affliction.ends_in, *[mark.seconds for mark in affliction.marks]]
    dues = [seconds for seconds in clocks if seconds != ENDLESS]
    return [*dues, max(affliction.wait, 0)] if affliction.will_strike() else dues


def _age(state: State[Any], fighter: Fighter, seconds: int) -> None:
    """From here on, the fighter's afflictions are its own copies."""
    fighter.afflictions = tuple([one.copy() for one in fighter.afflictions])
    for affliction in fighter.afflictions:
        affliction.wait -= seconds if affliction.will_strike() else 0
        marks = [mark.later(seconds) for mark in affliction.marks]
        kept, ended = [m for m in marks if m.seconds], [m for m in marks if not m.seconds]
        timed_out = 0 <= affliction.ends_in <= seconds
        if timed_out or not (kept or affliction.will_strike()):
            lift(state, fighter, affliction)
            continue
        affliction.ends_in -= 0 if affliction.ends_in == ENDLESS else seconds
        affliction.marks = tuple(kept)
        for mark in ended:
            state.tell("mark-ends", fighter, hazard=affliction.name, **mark_facts(mark))
        if ended:
            state.hazards.follow(state, fighter, _changes_figures(ended))


def _is_due(affliction: Affliction) -> bool:
    return affliction.will_strike() and affliction.wait <= 0


def _strike_all_due(state: State[Any], fighter: Fighter) -> None:
    for affliction in fighter.afflictions:
        _strike_while_due(state, fighter, affliction, True)
    _tidy(state, fighter)


def _strike_while_due(
    state: State[Any], fighter: Fighter, affliction: Affliction, announce: bool
) -> None:
    while _is_due(affliction) and fighter.status != DEAD:
        if announce and state.logging:
            state.tell("hazard", fighter, hazard=affliction.name, news="strikes")
        announce = False
        strike(state, fighter, affliction)


def _tidy(state: State[Any], fighter: Fighter) -> None:
    """Drop what has nothing more to do."""
    kept = [one for one in fighter.afflictions if one.marks or one.will_strike()]
    if len(kept) < len(fighter.afflictions):
        fighter.afflictions = tuple(kept)
