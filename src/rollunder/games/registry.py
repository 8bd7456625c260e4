"""The games there are. Nothing of a game is imported until it is asked for."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from rollunder.core.errors import Invalid
from rollunder.core.names import matching, suggestion

if TYPE_CHECKING:
    from rollunder.core.game import AnyGame

# As written after `system:`. Each has a package under `games/` and one under `web/games/`.
SYSTEMS = (
    "eclipse-phase",
    "battlelords",
)


def game_named(system: str) -> AnyGame:
    if name := matching(system, SYSTEMS):
        game: AnyGame = module_of(name, "game").GAME
        return game
    cause = f"'{system}' is not a game that Rollunder knows.{suggestion(system, SYSTEMS)}"
    raise Invalid(cause, ("system",))


def package_of(system: str) -> str:
    return system.replace("-", "_")


def module_of(system: str, module: str) -> ModuleType:
    """One of the modules that every game has, such as `importers.rows`."""
    return import_module(f"rollunder.games.{package_of(system)}.{module}")


def short_title(system: str) -> str:
    """What people call the game, known without loading it."""
    return system.replace("-", " ").title()
