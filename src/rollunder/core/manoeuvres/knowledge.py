"""What a fighter's team knows of where its foes are."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from rollunder.core.battlefield import NO_WAY, Spot
from rollunder.core.fighter import Fighter
from rollunder.core.manoeuvres.judge import Judge
from rollunder.core.state import F, State
from rollunder.core.targeting import is_foe
from rollunder.core.terrain.segments import length_of

_MOST_HEEDED: Final = 4  # foes; a crowd is judged by its nearest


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


def contacts_of(state: State[F], fighter: Fighter, quarry: tuple[int, ...] = ()) -> list[Contact]:
    """The nearest few, and any `quarry`. Those seen come before those remembered."""
    found: list[Contact] = []
    for foe in state.fighters:
        contact = contact_with(state, fighter, foe)
        if contact is None:
            continue
        at = len(found)
        found.append(contact)
        while at and _comes_before(contact, found[at - 1]):
            found[at] = found[at - 1]
            at -= 1
            found[at] = contact
        if len(found) > _MOST_HEEDED:
            _drop_the_last(found, quarry)
    return found


def _drop_the_last(contacts: list[Contact], quarry: tuple[int, ...]) -> None:
    at = len(contacts) - 1
    while at and contacts[at].foe.index in quarry:
        at -= 1
    contacts.pop(at or -1)


def _comes_before(one: Contact, other: Contact) -> bool:
    return one.metres < other.metres if one.seen == other.seen else one.seen


def places_of_others(state: State[F], fighter: Fighter, judge: Judge) -> list[Spot]:
    """Where its friends are or are going, and where the foes that the team sees stand."""
    team, places = state.team(fighter.side), list[Spot]()
    for one in state.fighters:
        if one.index == fighter.index or not one.standing() or one.card.hidden:
            continue
        if state.team(one.side) == team:
            places.append(judge.bound_for(one))
        elif state.team_sees(team, one.index):
            places.append(Spot(one.x, one.y))
    return places


def metres_to_the_nearest(state: State[F], fighter: Fighter, x: float, y: float) -> float:
    """From a point to any foe that the team knows of."""
    least = NO_WAY
    for foe in state.fighters:
        contact = contact_with(state, fighter, foe)
        if contact is not None:
            least = min(least, length_of(contact.x - x, contact.y - y))
    return least
