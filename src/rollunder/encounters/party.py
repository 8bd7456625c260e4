"""Carries the players' fighters, with their injuries, from one fight into the next."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rollunder.core.errors import Illegal, Invalid, Refusal
from rollunder.core.game import AnyGame, Spec
from rollunder.core.names import fold, matching
from rollunder.core.roster import members as members
from rollunder.core.state import State
from rollunder.encounters import enlisting, hazards
from rollunder.encounters.encounter import Encounter
from rollunder.encounters.goals import renamed
from rollunder.encounters.maps import placing
from rollunder.encounters.sheet_edit import with_value

_OF_ONE_FIGHT = ("at", "height", "arrives", "hidden", "unaware", "cover")


def carried_sheet(game: AnyGame, state: State[Any], fighter: Any) -> Spec:
    sheet = game.carry_over(state, fighter)
    if "post" in sheet.get("tactics", ()):  # it is on the map that is left behind
        sheet = with_value(sheet, ("tactics", "post"), None)
    return {key: sheet[key] for key in sheet if key not in _OF_ONE_FIGHT} | {"player": True}


def party_of(game: AnyGame, state: State[Any], stated: Spec) -> Encounter:
    """The party as an encounter with one side. It is refused if it could not be loaded again."""
    fighters = members(state)
    if not fighters:
        raise Illegal("Nobody is left in the party.")
    sheets = [carried_sheet(game, state, fighter) for fighter in fighters]
    side = state.sides[fighters[0].side]
    rules = {key: value for key, value in stated.items() if key not in ("conditions", "hazards")}
    if payloads := hazards.called_by(sheets, stated.get("hazards", {})):
        rules["hazards"] = payloads
    party = Encounter(game, {side: sheets}, rules, title=side)
    try:
        checked = [enlisting.checked_sheet(game, sheet, game.catalog()) for sheet in sheets]
        replace(party, sides={side: checked}).new_state()
    except Refusal as refusal:
        raise Illegal(f"This party could not be read again: {refusal.cause}") from None
    return party


def with_party(encounter: Encounter, party: Encounter) -> Encounter:
    """The party takes the places of the encounter's own players, or joins it as a side.

    Everybody else stays, on their own side. One who has a member's name is given a number.
    """
    if party.game.name != encounter.game.name:
        raise Illegal(f"The party plays {party.game.title}, and this is {encounter.game.title}.")
    if "hazards" in party.stated:
        known = hazards.joined(encounter.stated.get("hazards", {}), party.stated["hazards"])
        encounter = replace(encounter, stated=encounter.stated | {"hazards": known})
    own_side, sheets = next(iter(party.sides.items()))
    side, replaced = _place_for(encounter, own_side, sheets)
    others = {
        name: [sheet for sheet in listed if not any(sheet is gone for gone in replaced)]
        for name, listed in encounter.sides.items()
    }
    placed = _placed(sheets, replaced, encounter, side)
    sides = {side: [], **others} | {side: placed + others.get(side, [])}
    joined = _named_apart(encounter, sides)
    try:
        joined.new_state()
    except Invalid as fault:
        if fault.path[:1] != ("goals",):
            raise
        cause = f"The goal '{fault.path[-1]}' of {fault.path[1]} does not fit this party."
        raise Illegal(f"{cause} {fault.cause}") from None
    return joined


def _place_for(encounter: Encounter, own_side: str, party: list[Spec]) -> tuple[str, list[Spec]]:
    """The party's side in that encounter, and the sheets that give way to it."""
    sides = encounter.sides
    players = [(side, sheet) for side in sides for sheet in sides[side] if sheet.get("player")]
    if players:
        return players[0][0], [sheet for _, sheet in players]
    side = matching(own_side, sides)
    if side is None:  # a side with goals and nobody to pursue them is waiting for a party
        return next((side for side in encounter.goals if not sides[side]), own_side), []
    if sides[side] and not any(sides[other] for other in sides if other != side):
        # The only side with anyone on it is the enemy, whatever it is called.
        names = ("Party", *(f"Party {number}" for number in range(2, len(sides) + 2)))
        return next(name for name in names if fold(name) not in map(fold, sides)), []
    # With the same name and the same side, it is the same character.
    members = {fold(sheet["name"]) for sheet in party}
    return side, [s for s in sides[side] if fold(s["name"]) in members and s.get("count", 1) == 1]


def _named_apart(encounter: Encounter, sides: dict[str, list[Spec]]) -> Encounter:
    """With these sides. Any fighter whose name an earlier one has is numbered, in goals too."""
    game, goals = encounter.game, encounter.goals
    state = game.new_state(encounter.setup())
    named: dict[str, list[Spec]] = {side: [] for side in sides}
    for side, sheets in sides.items():
        for sheet in sheets:
            group, name = sheet.get("count", 1) > 1, sheet["name"]
            if not group and enlisting.is_taken(state, name):
                name = enlisting.numbered_names(state, enlisting.family_name(name), 1)[0]
                goals = renamed(goals, sheet["name"], name)
            named[side].append(sheet | {"name": name})
            enlisting.enlist(game, state, side, named[side][-1], numbered=group)
    return replace(encounter, sides=named, goals=goals)


def place_newcomers(encounter: Encounter) -> None:
    """Writes a place into each sheet that has none, on a map where somebody has one."""
    for side, sheets in encounter.sides.items():
        placed = {name: [s for s in own if "at" in s] for name, own in encounter.sides.items()}
        newcomers = [sheet for sheet in sheets if "at" not in sheet]
        with_places = _placed(newcomers, [], replace(encounter, sides=placed), side)
        for sheet, copy in zip(newcomers, with_places, strict=True):
            sheet["at"] = copy["at"]


def _placed(party: list[Spec], replaced: list[Spec], encounter: Encounter, side: str) -> list[Spec]:
    """On a map, the party stands where those replaced did, and any left over stand beside them."""
    state = replace(encounter, goals={}).new_state()  # whom they name may have no place yet
    if not state.battlefield.mapped:
        return party
    taken = [[fighter.x, fighter.y] for fighter in state.fighters]
    spots = [sheet["at"] for sheet in replaced] or [_first_place(encounter, state, side)]
    x, y = last = spots[-1]
    while len(spots) < len(party):
        y += 1
        if [x, y] not in taken:
            spots.append(placing.beside(state.battlefield, last, taken + spots, [x, y]))
    return [sheet | {"at": spot} for sheet, spot in zip(party, spots, strict=False)]


def _first_place(encounter: Encounter, state: State[Any], side: str) -> list[float]:
    """For a party that replaces nobody. Among walls, it must be able to reach the others."""
    taken = [[fighter.x, fighter.y] for fighter in state.fighters]
    if not state.battlefield.terrain.has_walls:
        return [min(x for x, _ in taken) - encounter.distance, taken[0][1]]
    friends = [[f.x, f.y] for f in state.fighters if state.sides[f.side] == side]
    if not friends and (way_in := placing.way_in(encounter.map, taken)):
        return way_in
    x, y = (friends or taken)[-1]
    return placing.beside(state.battlefield, [x, y], taken, [x, y + 1])
