"""Puts checked sheets into a fight's state."""

from __future__ import annotations

from typing import Any

from rollunder.core import limits
from rollunder.core.awareness import set_unaware
from rollunder.core.errors import Invalid
from rollunder.core.fighter import WAITING
from rollunder.core.game import AnyGame, Catalog, Spec
from rollunder.core.names import fold, matching
from rollunder.core.roster import family_name as family_name
from rollunder.core.state import State
from rollunder.encounters.maps.placing import in_a_row
from rollunder.formats.schema import validate


def checked_sheet(game: AnyGame, sheet: Any, catalog: Catalog) -> Spec:
    """A sheet as authored, with the catalog filled in and every value checked."""
    if not isinstance(sheet, dict):
        raise Invalid("A fighter is a set of keys and values, like {name: Ada, ...}.")
    spec: Spec = validate(game.fighter_schema, game.expand(sheet, catalog)).spec()
    return spec


def side_index(state: State[Any], side: str) -> int:
    """The side's position in `state.sides`. A new side is added."""
    if known := matching(side, state.sides):
        return state.sides.index(known)
    state.sides = (*state.sides, side)
    return len(state.sides) - 1


def is_taken(state: State[Any], name: str) -> bool:
    return any(fold(fighter.name) == fold(name) for fighter in state.present())


def refuse_taken(state: State[Any], name: str) -> None:
    if is_taken(state, name):
        cause = f"There is a fighter called '{name}' already. Use 'count' for copies."
        raise Invalid(cause, ("name",))


def enlist(game: AnyGame, state: State[Any], side: str, sheet: Spec, numbered: bool) -> list[Any]:
    """Add `count` copies, 1 m apart on a map. Numbers go on from the highest ever used."""
    count = sheet.get("count", 1)
    if len(state.fighters) + count > limits.FIGHTERS:
        raise Invalid(f"A fight is limited to {limits.FIGHTERS} fighters.")
    if state.battlefield.mapped and "at" not in sheet:
        raise Invalid(f"{sheet['name']} needs a place, like 'at: [0, 0]', as there is a map.")
    names = numbered_names(state, sheet["name"], count) if numbered else [sheet["name"]]
    places = _places(state, sheet, count)
    for offset, name in enumerate(names):
        refuse_taken(state, name)
        spec: Spec = {key: value for key, value in sheet.items() if key != "count"} | {"name": name}
        if "at" in spec:
            spec["at"] = places[offset]
        fighter = game.new_fighter(state, len(state.fighters), spec)
        fighter.side = side_index(state, side)
        fighter.height = float(spec.get("height", 0))
        fighter.x, fighter.y = map(float, spec.get("at", (0, 0)))
        if spec.get("unaware"):
            set_unaware(state, fighter)
        if fighter.card.arrives > max(state.round, 1):
            fighter.status = WAITING
        state.fighters.append(fighter)
    return state.fighters[-len(names) :]


def _places(state: State[Any], sheet: Spec, count: int) -> list[list[float]]:
    if "at" not in sheet:
        return []
    # A gap left for a hidden fighter would give it away.
    seen = [f for f in state.present() if not state.concealed(f.index)] if count > 1 else []
    return in_a_row(state.battlefield, sheet["at"], count, [[f.x, f.y] for f in seen])


def numbered_names(state: State[Any], family: str, count: int) -> list[str]:
    used = [
        int(other.name[len(family_name(other.name)) :] or 1)
        for other in state.fighters
        if fold(family_name(other.name)) == fold(family)
    ]
    first = max(used, default=0) + 1
    if len(f"{family} {first + count - 1}") > limits.NAME_LENGTH:
        cause = f"A name is limited to {limits.NAME_LENGTH} characters, its number included."
        raise Invalid(cause, ("name",))
    return [f"{family} {number}" for number in range(first, first + count)]
