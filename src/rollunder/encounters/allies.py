"""Reads `allies`: lists of sides that fight as one team."""

from __future__ import annotations

from rollunder.core.errors import Invalid
from rollunder.core.names import matching, suggestion

_TOO_FEW = "List at least two sides together, like 'allies: [[Firewall, Crew]]'."


def checked_allies(allies: list[list[str]], sides: list[str]) -> list[list[str]]:
    """The same lists, with each side spelled as it is in `sides`."""
    teams: list[list[str]] = []
    for position, names in enumerate(allies):
        where = ("allies", position)
        if len(names) < 2:
            raise Invalid(_TOO_FEW, where)
        teams.append([])
        for name in names:
            side = matching(name, sides)
            if side is None:
                raise Invalid(f"There is no side called '{name}'.{suggestion(name, sides)}", where)
            if any(side in team for team in teams):
                raise Invalid(f"{side} is listed twice. Put all its allies in one list.", where)
            teams[-1].append(side)
    return teams
