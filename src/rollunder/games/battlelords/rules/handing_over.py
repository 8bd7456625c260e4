"""Giving and looting: each is a full action beside the other fighter, and free outside a fight."""

from __future__ import annotations

from typing import Any, ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from rollunder.core import belongings, limits
from rollunder.core import handing_over as common
from rollunder.core.fighter import FLED, NOBODY, SURRENDERED, UNLIMITED
from rollunder.core.handing_over import ARMOR, NO_PLACE, RESERVE, THROWN, WEAPON, Thing
from rollunder.core.objection import Objection
from rollunder.games.battlelords.rules import wear
from rollunder.games.battlelords.rules.acts import PASSING, Act, Details, SlowAct
from rollunder.games.battlelords.rules.dropping import drop
from rollunder.games.battlelords.rules.fighter import Fighter
from rollunder.games.battlelords.rules.matrices import Generate
from rollunder.games.battlelords.rules.movement import within_reach
from rollunder.games.battlelords.rules.options import REACH
from rollunder.games.battlelords.rules.state import State
from rollunder.games.battlelords.rules.weapon import UNARMED

Entry = dict[str, Any]
_WORN: Final = ("armor", "helmet", "shield")  # keys of a sheet
_DOSES: Final = "BRIs"


def things_of(fighter: Fighter) -> list[Thing]:
    spec, found = fighter.card.spec, []
    for weapon in fighter.sheet.weapons[: len(spec.get("weapons", []))]:
        left = fighter.ammo[weapon.index]
        if weapon.is_grenade() and left != UNLIMITED:
            found += [Thing(THROWN, weapon.name, left, weapon.index)] if left else []
        elif weapon.kind != UNARMED:
            found.append(Thing(WEAPON, weapon.name, 1, weapon.index))
    for at, key in enumerate(_WORN):
        if spec.get(key):
            found.append(Thing(ARMOR, spec[key].get("name", key), 1, at))
    if fighter.bris > 0:
        found.append(Thing(RESERVE, _DOSES, fighter.bris))
    return found + common.counted_things(fighter)


@mypyc_attr(acyclic=True)
class HandOver(SlowAct):
    """It names its thing, whose place on a sheet may have changed by segment 3."""

    looting: ClassVar[bool] = False

    def __init__(self, target: i64 = NOBODY, item: i64 = 0, stated: Details | None = None) -> None:
        super().__init__(target, item, stated)
        self.thing = ""
        self.count: i64 = 1

    def of(self, thing: str, count: i64) -> HandOver:
        self.thing, self.count = thing, count
        return self

    def remade(self, target: i64, stated: Details | None) -> Act:
        return type(self)(target, self.item, stated).of(self.thing, self.count)

    def gear(self, sheet: Any) -> str:
        return self.thing if self.count == 1 else f"{self.count} {self.thing}"

    def objections(self, state: State, fighter: Fighter, earlier: Act) -> list[Objection]:
        other = state.fighters[self.target]
        near = state.battlefield.in_reach(fighter, other, REACH)
        return common.objections_to_handing(state, other, self.looting, near)

    def carry_out(self, state: State, fighter: Fighter) -> bool:
        other = state.fighters[self.target]
        if other.status == FLED or other.status > SURRENDERED:
            return drop(state, fighter, self, "the other has gone")
        if self.looting and not (common.can_be_looted(other) or self.details().waived):
            return drop(state, fighter, self, "the other is up again")
        if not within_reach(state, fighter, self):
            return drop(state, fighter, self, "the other is out of reach")
        self.do_at_leisure(state, fighter)
        return True

    def do_at_leisure(self, state: State, fighter: Fighter) -> None:
        other = state.fighters[self.target]
        giver, taker = (other, fighter) if self.looting else (fighter, other)
        thing = common.thing_named(things_of(giver), self.thing)
        if thing is None:
            drop(state, fighter, self, "it is no longer there")
            return
        count = min(int(self.count), thing.count)
        if common.why_it_cannot_take(taker, giver, thing, count):
            drop(state, fighter, self, "it cannot be taken")
            return
        common.tell_of_handing(state, giver, taker, self.looting, thing, count)
        _move(state, giver, taker, thing, count)


@final
@mypyc_attr(acyclic=True)
class Give(HandOver):
    words: ClassVar[str] = "give {gear} to {whom}"


@final
@mypyc_attr(acyclic=True)
class Loot(HandOver):
    words: ClassVar[str] = "loot {gear} from {whom}"
    looting: ClassVar[bool] = True


def _move(state: State, giver: Fighter, taker: Fighter, thing: Thing, count: int) -> None:
    if thing.kind == WEAPON:
        _move_weapon(state, giver, taker, thing.place)
    elif thing.kind == THROWN:
        _move_grenades(state, giver, taker, thing.place, count)
    elif thing.kind == ARMOR:
        _exchange(state, giver, taker, _WORN[thing.place])
    elif thing.kind != RESERVE:
        common.move_counted(giver, taker, thing, count)
    else:
        giver.bris -= count
        if taker.bris == UNLIMITED:
            belongings.add_gear(taker, _DOSES, count)
        else:
            taker.bris = min(taker.bris + count, limits.FIGURE)


def _move_weapon(state: State, giver: Fighter, taker: Fighter, place: int) -> None:
    """It keeps its jam. The taker must still draw it."""
    weapons, jammed = wear.weapons_as_loaded(giver), giver.is_jammed(place)
    entry = weapons.pop(place)
    received = [*wear.weapons_as_loaded(taker), _named_for(taker, entry)]
    common.tell_of_weapon(state, entry, giver.ammo[place], received[-1]["name"])
    _rearm(state, giver, weapons)
    _rearm(state, taker, received)
    if jammed:
        taker.jammed |= 1 << (len(received) - 1)


def _named_for(taker: Fighter, entry: Entry) -> Entry:
    """A weapon whose sheet names no skill is used with the skill of its old name."""
    name = common.name_apart(entry["name"], [weapon.name for weapon in taker.sheet.weapons])
    if name == entry["name"] or entry["kind"] == "grenade":
        return {**entry, "name": name}
    return {"skill": entry["name"], **entry, "name": name}


def _move_grenades(state: State, giver: Fighter, taker: Fighter, place: int, count: int) -> None:
    """They join any of the same kind that the taker has."""
    weapons, received = wear.weapons_as_loaded(giver), wear.weapons_as_loaded(taker)
    entry = weapons[place]
    same = common.place_of_same(entry, received, "ammo", "spent")
    if same == NO_PLACE:
        received.append(_named_for(taker, _stack(entry, count, count)))
        common.tell_of_weapon(state, entry, UNLIMITED, received[-1]["name"])
    else:
        total = min(taker.ammo[same] + count, limits.FIGURE)
        received[same] = _stack(received[same], total, received[same]["ammo"])
    left = giver.ammo[place] - count
    weapons[place] = _stack(entry, left, entry["ammo"] - count)
    if not left:
        del weapons[place]
    _rearm(state, giver, weapons)
    _rearm(state, taker, received)


def _stack(entry: Entry, left: int, full: int) -> Entry:
    stack = {**entry, "ammo": full}
    wear.write_use(stack, "ammo", "spent", full, left)
    return stack


def _rearm(state: State, fighter: Fighter, weapons: list[Entry]) -> None:
    """Give it these weapons. What it holds, has jammed and has declared goes on by name."""
    before = [weapon.name for weapon in fighter.sheet.weapons]
    was, spec = fighter.copy(), {**fighter.card.spec, "weapons": weapons}
    listed: list[Entry] = fighter.card.spec.get("weapons", [])
    if [entry["name"] for entry in listed] != [entry["name"] for entry in weapons]:
        spec.update(common.lapsed_order(state, fighter))
    fresh = wear.adopt(fighter, spec)
    now = [weapon.name for weapon in fighter.sheet.weapons]
    places = [now.index(name) if name in now else NO_PLACE for name in before]
    fighter.ammo = fresh.ammo
    fighter.held = NOBODY if was.held == NOBODY else places[was.held]
    fighter.jammed = sum([1 << to for at, to in enumerate(places) if to >= 0 and was.is_jammed(at)])
    fighter.first, fighter.second = _moved(was.first, places), _moved(was.second, places)
    fighter.last_first = _moved(was.last_first, places)
    fighter.last_second = _moved(was.last_second, places)
    fighter.speed, fighter.parries, fighter.generating = was.speed, was.parries, was.generating


def _moved(act: Act | None, places: list[int]) -> Act | None:
    """The same act, with its weapon's new place. It is a pass if the weapon has gone."""
    if act is None or "{gear}" not in act.words or isinstance(act, (Generate, HandOver)):
        return act
    if places[act.item] == NO_PLACE:
        return PASSING
    again = act.remade(act.target, act.stated)
    again.item = places[act.item]
    return again


def _exchange(state: State, giver: Fighter, taker: Fighter, key: str) -> None:
    """Nobody wears two suits, helmets or shields, so the giver gets any that the taker had."""
    given, had = wear.protection_as_worn(giver), wear.protection_as_worn(taker)
    if had[key]:
        common.tell_more(state, in_exchange=had[key].get("name", f"the other {key}"))
    wear.put_on(giver, {**given, key: had[key]})
    wear.put_on(taker, {**had, key: given[key]})
