"""Reads revival, repairs and supplies."""

from __future__ import annotations

from rollunder.games.battlelords.rules.upkeep import Revival, Upkeep
from rollunder.games.battlelords.verbs.reading import Spoken


def read_revive(command: Spoken) -> Revival:
    """'Fredd revive', 'revive Fredd' and 'Ernie revive Fredd' are the same."""
    return Revival((command.fighter() if command.more() else command.actor).index)


def read_upkeep(word: str, command: Spoken) -> Upkeep:
    if word == "repair":
        command.accept("armor")
    fighter = command.fighter() if command.named is None and command.more() else command.actor
    return Upkeep(word, fighter.index)
