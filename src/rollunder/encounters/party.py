"""Carries the players' fighters, with their injuries, from one fight into the next."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rollunder.core.errors import Illegal, Refusal
from rollunder.core.game import AnyGame, Spec
from rollunder.core.names import fold, matching
from rollunder.core.state import State
from rollunder.encounters import enlisting
from rollunder.encounters.encounter import Encounter

_OF_ONE_FIGHT = ("at", "arrives", "hidden", "unaware", "cover")


def members(state: State[Any]) -> list[Any]:
    """Those marked `player`, or with none marked, the first side."""
    present = state.present()
    players = [fighter for fighter in present if fighter.card.player]
    return players or [fighter for fighter in present if fighter.side == 0]


def party_of(game: AnyGame, state: State[Any], stated: Spec) -> Encounter:
    """The party as an encounter with one side. It is refused if it could not be loaded again."""
    fighters = members(state)
    if not fighters:
        raise Illegal("Nobody is left in the party.")
    sheets = [
        {key: value for key, value in game.carry_over(state, f).items() if key not in _OF_ONE_FIGHT}
        | {"player": True}
        for f in fighters
    ]
    side = state.sides[fighters[0].side]
    rules = {key: value for key, value in stated.items() if key != "conditions"}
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
    own_side, sheets = next(iter(party.sides.items()))
    side, replaced = _place_for(encounter, own_side, sheets)
    others = {
        name: [sheet for sheet in listed if not any(sheet is gone for gone in replaced)]
        for name, listed in encounter.sides.items()
    }
    placed = _placed(sheets, [sheet["at"] for sheet in replaced if "at" in sheet], encounter)
    sides = {side: [], **others} | {side: placed + others.get(side, [])}
    joined = replace(encounter, sides=_named_apart(encounter, sides))
    joined.new_state()
    return joined


def _place_for(encounter: Encounter, own_side: str, party: list[Spec]) -> tuple[str, list[Spec]]:
    """The party's side in that encounter, and the sheets that give way to it."""
    sides = encounter.sides
    players = [(side, sheet) for side in sides for sheet in sides[side] if sheet.get("player")]
    if players:
        return players[0][0], [sheet for _, sheet in players]
    side = matching(own_side, sides)
    if side is None:
        return own_side, []
    if sides[side] and not any(sides[other] for other in sides if other != side):
        # The only side with anyone on it is the enemy, whatever it is called.
        names = ("Party", *(f"Party {number}" for number in range(2, len(sides) + 2)))
        return next(name for name in names if fold(name) not in map(fold, sides)), []
    # With the same name and the same side, it is the same character.
    members = {fold(sheet["name"]) for sheet in party}
    return side, [s for s in sides[side] if fold(s["name"]) in members and s.get("count", 1) == 1]


def _named_apart(encounter: Encounter, sides: dict[str, list[Spec]]) -> dict[str, list[Spec]]:
    """Number any fighter whose name an earlier one has."""
    game = encounter.game
    state = game.new_state(encounter.setup())
    named: dict[str, list[Spec]] = {side: [] for side in sides}
    for side, sheets in sides.items():
        for sheet in sheets:
            group, name = sheet.get("count", 1) > 1, sheet["name"]
            if not group and enlisting.is_taken(state, name):
                name = enlisting.numbered_names(state, enlisting.family_name(name), 1)[0]
            named[side].append(sheet | {"name": name})
            enlisting.enlist(game, state, side, named[side][-1], numbered=group)
    return named


def _placed(sheets: list[Spec], spots: list[list[float]], encounter: Encounter) -> list[Spec]:
    """On a map, put the party on these spots, and any who are left over in a line beside them."""
    state = encounter.new_state()
    if not state.battlefield.mapped:
        return sheets
    taken = [[fighter.x, fighter.y] for fighter in state.fighters]
    spots = spots or [[min(x for x, _ in taken) - encounter.distance, taken[0][1]]]
    x, y = spots[-1]
    while len(spots) < len(sheets):
        y += 1
        if [x, y] not in taken:
            spots.append([x, y])
    return [sheet | {"at": spot} for sheet, spot in zip(sheets, spots, strict=False)]
