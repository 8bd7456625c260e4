"""Giving and looting: what a fighter can part with, and moving it to another's sheet."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from rollunder.core import handing_over as common
from rollunder.core import limits
from rollunder.core.fighter import UNLIMITED
from rollunder.core.handing_over import ARMOR, NO_PLACE, THROWN, WEAPON, Thing
from rollunder.core.names import fold
from rollunder.core.objection import Objection
from rollunder.games.eclipse_phase.rules import slots
from rollunder.games.eclipse_phase.rules.actions import MainAction
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.magazines import entry_as_loaded
from rollunder.games.eclipse_phase.rules.reach import in_reach
from rollunder.games.eclipse_phase.rules.state import State

Entry = dict[str, Any]
_WORN: Final = ("layer", "free", "alone")  # any other `stacking` is part of the body


def things_of(fighter: Fighter) -> list[Thing]:
    """Nothing that is built in. A weapon's second setting goes with the weapon."""
    found: list[Thing] = []
    for at, entry in enumerate(fighter.card.spec.get("weapons", [])):
        weapon, left = fighter.sheet.weapons[at], fighter.ammo[at]
        if weapon.built_in or "setting_of" in entry:
            continue
        if weapon.verb != "throw" or left == UNLIMITED:
            found.append(Thing(WEAPON, weapon.name, 1, at))
        elif left:
            found.append(Thing(THROWN, weapon.name, left, at))
    for at, piece in enumerate(_pieces(fighter)):
        if piece.get("stacking", "layer") in _WORN:
            found.append(Thing(ARMOR, piece["name"], 1, at))
    return found + common.counted_things(fighter)


def _pieces(fighter: Fighter) -> list[Entry]:
    """Its armor as worn down so far. A bare rating is one piece: a frame, on a synthmorph."""
    stated = fighter.card.spec.get("armor", "0/0")
    if isinstance(stated, str):
        rating = {"energy": fighter.armor(True), "kinetic": fighter.armor(False)}
        built_in = {"name": "Frame", "stacking": "frame"} if fighter.sheet.synth else {}
        return [] if stated == "0/0" else [{"name": "armor", **rating, **built_in}]
    pieces: list[Entry] = []
    for at, piece in enumerate(stated):
        used = min(fighter.armor_wear[at], limits.FIGURE)
        pieces.append({**piece, "used": used} if used or "used" in piece else piece)
    return pieces


@final
class HandOver(MainAction):
    """`give` or, when `looting`, `loot`. Outside a fight it is free."""

    def __init__(self, actor: i64, other: i64, thing: Thing, count: i64, looting: bool) -> None:
        super().__init__(actor)
        self.other = other
        self.thing = thing
        self.count = count
        self.looting = looting
        # By fighter, the pieces that a bare rating stands for. Only the catalog knows a morph's.
        self.ratings: dict[int, list[Entry]] = {}

    def objections(self, state: State) -> list[Objection]:
        fighter, other = state.fighters[self.actor], state.fighters[self.other]
        if common.is_free(state):
            found = slots.unfit(fighter)
        else:
            found = slots.out_of_turn(state, fighter) + slots.pinned(state, fighter)
        near = in_reach(state, fighter, other)
        return found + common.objections_to_handing(state, other, self.looting, near)

    def apply(self, state: State) -> None:
        if common.is_free(state):
            self.perform(state, state.fighters[self.actor])
        else:
            super().apply(state)

    def perform(self, state: State, fighter: Fighter) -> None:
        other, thing = state.fighters[self.other], self.thing
        giver, taker = (other, fighter) if self.looting else (fighter, other)
        common.tell_of_handing(state, giver, taker, self.looting, thing, self.count)
        if thing.kind == WEAPON:
            _move_weapon(state, giver, taker, thing.place)
        elif thing.kind == THROWN:
            _move_thrown(state, giver, taker, thing.place, self.count)
        elif thing.kind == ARMOR:
            _move_armor(state, giver, taker, thing.place, self.ratings)
        else:
            common.move_counted(giver, taker, thing, self.count)


def _weapons(fighter: Fighter) -> list[Entry]:
    """Its sheet's weapons, each with the rounds that are in it now."""
    listed: list[Entry] = fighter.card.spec.get("weapons", [])
    held = fighter.sheet.weapons
    return [entry_as_loaded(entry, held[at], fighter.ammo) for at, entry in enumerate(listed)]


def _move_weapon(state: State, giver: Fighter, taker: Fighter, place: int) -> None:
    weapons, received = _weapons(giver), _weapons(taker)
    main = weapons[place]
    moving = [main] + [one for one in weapons if one.get("setting_of") == main["name"]]
    names = [weapon.name for weapon in taker.sheet.weapons]
    new_name = common.name_apart(main["name"], names)
    for entry in moving:
        names.append(common.name_apart(entry["name"], names))
        link = {} if entry is main else {"setting_of": new_name}
        received.append({**entry, "name": names[-1], **link})
    common.tell_of_weapon(state, main, giver.ammo[place], new_name)
    _rearm(state, giver, [entry for entry in weapons if entry not in moving])
    _rearm(state, taker, received)


def _move_thrown(state: State, giver: Fighter, taker: Fighter, place: int, count: int) -> None:
    """They join any of the same kind that the taker has."""
    weapons, received = _weapons(giver), _weapons(taker)
    entry = weapons[place]
    same = common.place_of_same(entry, received, "ammo", "loaded")
    if same == NO_PLACE:
        name = common.name_apart(entry["name"], [weapon.name for weapon in taker.sheet.weapons])
        received.append({**_stack(entry, count, count), "name": name})
        common.tell_of_weapon(state, entry, UNLIMITED, name)
    else:
        total = min(taker.ammo[same] + count, limits.FIGURE)
        received[same] = _stack(received[same], total, max(total, received[same]["ammo"]))
    left = giver.ammo[place] - count
    weapons[place] = _stack(entry, left, max(left, entry["ammo"] - count))
    # One that lies live goes off by its entry on the thrower's sheet.
    is_live = any(one.who == giver.index and one.name == entry["name"] for one in state.timers)
    if not (left or is_live):
        del weapons[place]
    _rearm(state, giver, weapons)
    _rearm(state, taker, received)


def _stack(entry: Entry, left: int, full: int) -> Entry:
    others = {key: value for key, value in entry.items() if key != "loaded"}
    return {**others, "ammo": full, "loaded": left} if left < full else {**others, "ammo": full}


def _rearm(state: State, fighter: Fighter, weapons: list[Entry]) -> None:
    changes: Entry = {"weapons": weapons}
    names = [fold(entry["name"]) for entry in weapons]
    if names != [fold(entry["name"]) for entry in fighter.card.spec.get("weapons", [])]:
        changes.update(common.lapsed_order(state, fighter))
    fighter.amend_sheet(changes)
    fighter.dropped = tuple([name for name in fighter.dropped if fold(name) in names])
    fighter.heat = tuple([name for name in fighter.heat if fold(name) in names])
    blades = len([weapon for weapon in fighter.sheet.weapons if weapon.melee])
    fighter.extra_blades = min(fighter.extra_blades, max(blades - 2, 0))


def _move_armor(
    state: State, giver: Fighter, taker: Fighter, place: int, ratings: dict[int, list[Entry]]
) -> None:
    """The taker puts it on, over whatever it wears."""
    pieces = list(ratings.get(giver.index) or _pieces(giver))
    worn = ratings.get(taker.index) or _pieces(taker)
    taker.amend_sheet({"armor": [*worn, pieces.pop(place)]})
    giver.amend_sheet({"armor": pieces})
    rating = f"{taker.armor(True)}/{taker.armor(False)}"
    state.tell("now wears", taker, armor=rating, penalty=taker.sheet.armor.penalty)
