"""Carries the players' fighters, with their injuries, from one fight into the next."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rollunder.core.errors import Illegal
from rollunder.core.fighter import REMOVED
from rollunder.core.game import AnyGame, Spec
from rollunder.core.state import State
from rollunder.encounters.encounter import Encounter

_OF_ONE_FIGHT = ("at", "arrives", "hidden", "cover")


def members(state: State[Any]) -> list[Any]:
    """Those marked `player`, or with none marked, the first side."""
    present = [fighter for fighter in state.fighters if fighter.status != REMOVED]
    players = [fighter for fighter in present if fighter.card.player]
    return players or [fighter for fighter in present if fighter.side == 0]


def party_of(game: AnyGame, state: State[Any], stated: Spec) -> Encounter:
    """An encounter with one side."""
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
    return Encounter(game, {side: sheets}, rules, title=side)


def with_party(encounter: Encounter, party: Encounter) -> Encounter:
    """The party takes the places of the encounter's own players, or joins it as a side."""
    if party.game.name != encounter.game.name:
        raise Illegal(f"The party plays {party.game.title}, and this is {encounter.game.title}.")
    own_side, sheets = next(iter(party.sides.items()))
    names = {sheet["name"] for sheet in sheets}
    replaced = [
        (side, sheet)
        for side, others in encounter.sides.items()
        for sheet in others
        if sheet.get("player") or sheet["name"] in names
    ]
    sides = {
        side: [sheet for sheet in others if (side, sheet) not in replaced]
        for side, others in encounter.sides.items()
    }
    side = replaced[0][0] if replaced else own_side
    placed = _placed(sheets, [sheet["at"] for _, sheet in replaced if "at" in sheet], encounter)
    joined = replace(encounter, sides={side: [], **sides} | {side: placed + sides.get(side, [])})
    joined.muster()
    return joined


def _placed(sheets: list[Spec], spots: list[list[float]], encounter: Encounter) -> list[Spec]:
    taken = [
        sheet["at"] for others in encounter.sides.values() for sheet in others if "at" in sheet
    ]
    if not taken:
        return sheets
    spots = spots or [[min(x for x, _ in taken) - encounter.distance, taken[0][1]]]
    while len(spots) < len(sheets):
        spots.append([spots[-1][0], spots[-1][1] + 1])
    return [sheet | {"at": spot} for sheet, spot in zip(sheets, spots, strict=False)]
