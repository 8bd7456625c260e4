"""The games there are. Each is imported when first asked for."""

from __future__ import annotations

from importlib import import_module

from rollunder.core.errors import Invalid
from rollunder.core.game import SYSTEMS, AnyGame
from rollunder.core.names import fold, suggestion

__all__ = ["SYSTEMS", "game_named"]


def game_named(system: str) -> AnyGame:
    for name in SYSTEMS:
        if fold(name) == fold(system):
            game: AnyGame = import_module(f"rollunder.games.{name.replace('-', '_')}.game").GAME
            return game
    cause = f"'{system}' is not a game that Rollunder knows.{suggestion(system, SYSTEMS)}"
    raise Invalid(cause, ("system",))
