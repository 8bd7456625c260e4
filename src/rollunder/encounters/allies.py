"""Reads `allies`: lists of sides that fight as one team."""

from __future__ import annotations

from collections.abc import Sequence

from rollunder.core.errors import Invalid
from rollunder.core.names import matching, suggestion


def allied_sides(
    allies: Sequence[Sequence[str]], sides: Sequence[str]
) -> tuple[tuple[int, ...], ...]:
    """The same lists, with each side's position in `sides` for its name."""
    teams: list[tuple[int, ...]] = []
    taken: set[str] = set()
    for position, names in enumerate(allies):
        where = ("allies", position)
        if len(names) < 2:
            raise Invalid(
                "List at least two sides together, like 'allies: [[Firewall, Crew]]'.", where
            )
        team = []
        for name in names:
            side = matching(name, sides)
            if side is None:
                raise Invalid(f"There is no side called '{name}'.{suggestion(name, sides)}", where)
            if side in taken:
                raise Invalid(f"{side} is listed twice. Put all its allies in one list.", where)
            taken.add(side)
            team.append(sides.index(side))
        teams.append(tuple(team))
    return tuple(teams)
