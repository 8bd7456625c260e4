"""Who is who in a fight: the party, and the fighters that a name stands for."""

from __future__ import annotations

import re
from typing import Any

from rollunder.core.errors import Invalid
from rollunder.core.names import fold, suggestion
from rollunder.core.state import State


def members(state: State[Any]) -> list[Any]:
    """The party: those marked `player`, or with none marked, the first side."""
    present = state.present()
    players = [fighter for fighter in present if fighter.card.player]
    return players or [fighter for fighter in present if fighter.side == 0]


def family_name(name: str) -> str:
    """'Guard' for 'Guard 2'."""
    return re.sub(r" [0-9]+$", "", name)


def fighters_called(state: State[Any], typed: str) -> tuple[str, list[Any]]:
    """One fighter, or else all its copies, with the name as the sheet spells it."""
    present = state.present()
    for name_of in (str, family_name):
        if found := [one for one in present if fold(name_of(one.name)) == fold(typed)]:
            return name_of(found[0].name), found
    hint = suggestion(typed, (one.name for one in present))
    raise Invalid(f"There is no fighter called '{typed}'.{hint}")
