"""What a fighter's team knows of where its foes are."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from rollunder.core.fighter import Fighter
from rollunder.core.state import F, State
from rollunder.core.targeting import is_foe
from rollunder.core.terrain.segments import length_of

_MOST_HEEDED: Final = 6  # foes; a crowd is judged by its nearest


@final
@mypyc_attr(acyclic=True)
class Contact:
    """A foe, where the team sees it or else last saw it, and how far off that is."""

    def __init__(self, foe: Fighter, x: float, y: float, seen: bool, metres: float) -> None:
        self.foe = foe
        self.x = x
        self.y = y
        self.seen = seen
        self.metres = metres


def contact_with(state: State[F], fighter: Fighter, foe: F) -> Contact | None:
    """None if it is no foe, or the team has no idea where it is."""
    if not (is_foe(state, fighter, foe) and state.keeps_side_in(foe)):
        return None
    x, y, team = foe.x, foe.y, state.team(fighter.side)
    seen = not state.battlefield.walled or state.team_sees(team, foe.index)
    if not seen:
        place = state.sighting(team, foe.index)
        if place is None:
            return None
        x, y = place
    return Contact(foe, x, y, seen, length_of(x - fighter.x, y - fighter.y))


def contacts_of(state: State[F], fighter: Fighter) -> list[Contact]:
    """The few that matter most: those seen before those remembered, and then the nearest first."""
    found: list[Contact] = []
    for foe in state.fighters:
        contact = contact_with(state, fighter, foe)
        if contact is None:
            continue
        at = len(found)
        if at < _MOST_HEEDED:
            found.append(contact)
        while at and _comes_before(contact, found[at - 1]):
            if at < _MOST_HEEDED:
                found[at] = found[at - 1]
            at -= 1
            found[at] = contact
    return found


def _comes_before(one: Contact, other: Contact) -> bool:
    return one.metres < other.metres if one.seen == other.seen else one.seen
