"""`give` and `loot`, as far as they are the same in every game.

A game lists a fighter's weapons and armor as `Thing`s, moves those, and sets the action's cost.
Gear and spare rounds are listed and moved here.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Final

from rollunder.core import belongings, limits
from rollunder.core.belongings import REGULAR, name_among
from rollunder.core.errors import Illegal
from rollunder.core.fighter import FLED, SURRENDERED, UNLIMITED, WAITING, Fighter
from rollunder.core.names import fold
from rollunder.core.objection import Objection
from rollunder.core.state import State

WEAPON: Final = "weapon"  # with its rounds
THROWN: Final = "thrown"  # grenades and the like, which can be shared out
ARMOR: Final = "armor"
ROUNDS: Final = "rounds"
GEAR: Final = "gear"
RESERVE: Final = "reserve"  # counted under a key of the game's own

NO_PLACE: Final = -1
_NUMBERED = re.compile(r" [0-9]+$")


@dataclass(frozen=True)
class Thing:
    """Something that can change hands. `place` is its position, or its weapon's, on the sheet."""

    kind: str
    name: str
    count: int = 1
    place: int = NO_PLACE
    rounds_type: str = ""

    @property
    def usual_count(self) -> int:
        """How many move when no number is given."""
        return 1 if self.kind in (GEAR, RESERVE) else self.count


def counted_things(fighter: Fighter) -> list[Thing]:
    """Its spare rounds, such as 'heavy pistol zap rounds', and its gear."""
    spec = fighter.card.spec
    found = [
        Thing(ROUNDS, _rounds_name(entry["name"], kind), rounds, place, kind)
        for place, entry in enumerate(spec.get("weapons", ()))
        for kind, rounds in entry.get("spare", {}).items()
    ]
    found += [Thing(GEAR, name, count) for name, count in spec.get("gear", {}).items()]
    return [thing for thing in found if thing.count]


def _rounds_name(weapon: str, kind: str) -> str:
    return f"{weapon} rounds" if kind == REGULAR else f"{weapon} {kind} rounds"


def thing_named(things: Iterable[Thing], name: str) -> Thing | None:
    return next((thing for thing in things if thing.name == name), None)


def can_be_looted(fighter: Fighter) -> bool:
    return fighter.down() or fighter.status == SURRENDERED


def is_free(state: State[Any]) -> bool:
    """Before and after a fight, handing things over takes no action and needs no reach."""
    return not state.under_way() or state.decided()


def objections_to_handing(
    state: State[Any], other: Fighter, looting: bool, within_reach: bool
) -> list[Objection]:
    """`other` is the one who is given something, or is looted."""
    if other.status == WAITING:
        raise Illegal(f"{other.name} has not arrived yet.")
    if looting and not can_be_looted(other):
        return [Objection("not to be looted", whom=other.index)]
    if not is_free(state) and (other.status == FLED or not within_reach):
        return [Objection("too far to hand over", whom=other.index)]
    return []


def why_it_cannot_take(taker: Fighter, giver: Fighter, thing: Thing, count: int) -> str:
    """What nobody can waive, in words, or ''."""
    spec, has = taker.card.spec, 0
    if thing.kind == ROUNDS:
        place = weapon_for(taker, giver, thing)
        if place == NO_PLACE:
            return f"{taker.name} has no such weapon that counts spare rounds"
        has = belongings.spare_of(belongings.entry_of(taker, place), thing.rounds_type)
    elif thing.kind == GEAR:
        has = belongings.count_of(taker, thing.name)
        if has == belongings.UNCOUNTED and len(spec.get("gear", ())) >= limits.GEAR:
            return f"{taker.name} is at the limit of {limits.GEAR} kinds of gear"
    elif thing.kind != RESERVE:
        held = spec.get("armor" if thing.kind == ARMOR else "weapons", ())
        if len(held) >= limits.WEAPONS:
            return f"{taker.name} is at the limit of {limits.WEAPONS} of those"
    return f"that is past the limit of {limits.FIGURE:,}" if has + count > limits.FIGURE else ""


def weapon_for(taker: Fighter, giver: Fighter, rounds: Thing) -> int:
    """The place of the taker's weapon that the giver's spare rounds fit: one of the same name."""
    wanted = _NUMBERED.sub("", belongings.entry_of(giver, rounds.place)["name"])
    for place, entry in enumerate(taker.card.spec.get("weapons", ())):
        if "spare" in entry and name_among(wanted, [_NUMBERED.sub("", entry["name"])]):
            return place
    return NO_PLACE


def move_counted(giver: Fighter, taker: Fighter, thing: Thing, count: int) -> None:
    """Move gear or spare rounds."""
    if thing.kind == GEAR:
        belongings.add_gear(giver, thing.name, -count)
        belongings.add_gear(taker, thing.name, count)
        return
    place = weapon_for(taker, giver, thing)
    for fighter, at, change in ((giver, thing.place, -count), (taker, place, count)):
        spare = belongings.entry_of(fighter, at)["spare"]
        after = belongings.with_rounds(spare, thing.rounds_type, change)
        belongings.amend_weapon(fighter, at, {"spare": after})


def name_apart(name: str, taken: Iterable[str]) -> str:
    """'heavy pistol 2', for one who has a heavy pistol already."""
    used, family = set(map(fold, taken)), _NUMBERED.sub("", name)[: limits.NAME_LENGTH - 4]
    numbered = (f"{family} {number}" for number in range(2, len(used) + 2))
    return next(one for one in (name, *numbered) if fold(one) not in used)


def place_of_same(entry: dict[str, Any], weapons: list[dict[str, Any]], *counts: str) -> int:
    """Where a weapon is listed that differs only in those keys, or NO_PLACE."""

    def figures(one: dict[str, Any]) -> dict[str, Any]:
        kept = {key: value for key, value in one.items() if key not in (*counts, "skill")}
        return kept | {"name": name_among(_NUMBERED.sub("", one["name"]), [family])}

    family = _NUMBERED.sub("", entry["name"])
    same = (
        at for at, one in enumerate(weapons) if "ammo" in one and figures(one) == figures(entry)
    )
    return next(same, NO_PLACE)


def lapsed_order(state: State[Any], fighter: Fighter) -> dict[str, Any]:
    """The change to a sheet whose weapons change: a fixed order was given for the old ones."""
    if not fighter.card.order:
        return {}
    state.tell("order lapses", fighter, order=fighter.card.order)
    tactics = fighter.card.spec["tactics"]
    return {"tactics": {key: value for key, value in tactics.items() if key != "order"}}


def tell_of_handing(
    state: State[Any], giver: Fighter, taker: Fighter, looting: bool, thing: Thing, count: int
) -> None:
    actor, other = (taker, giver) if looting else (giver, taker)
    state.tell("hands over", actor, whom=other.index, looted=looting, thing=thing.name, count=count)


def tell_more(state: State[Any], **facts: Any) -> None:
    state.amend_last("hands over", **facts)


def tell_of_weapon(state: State[Any], entry: dict[str, Any], loaded: int, new_name: str) -> None:
    """Add to the log's line the rounds that go with a weapon, and any new name."""
    if loaded != UNLIMITED:
        tell_more(state, loaded=loaded)
    if "spare" in entry:
        tell_more(state, spare=entry["spare"])
    if new_name != entry["name"]:
        tell_more(state, now_called=new_name)
