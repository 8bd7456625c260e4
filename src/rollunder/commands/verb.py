"""One verb of the command language. Help, completion and the manual are made from these."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rollunder.core.game import Action
from rollunder.core.objection import Objection


@dataclass(frozen=True)
class Verb:
    word: str
    grammar: str  # such as 'NAME shoot TARGET [with WEAPON]'
    summary: str
    read: Callable[[Any], Action[Any]]  # takes a Command; changes nothing
    keywords: tuple[str, ...] = ()  # the words that may follow it
    has_actor: bool = True
    needs_turn: bool = True  # `Game.resume` runs before it is read
    for_players: bool = True  # a seat may give it, for its own fighter
    self_service: bool = False  # or else only between fights, and if its fighter's sheet allows


@dataclass(frozen=True)
class Deed:
    """An action that no rule objects to and no tactics take, such as a referee's override."""

    do: Callable[[], None]

    def objections(self, state: object, /) -> list[Objection]:
        return []

    def apply(self, state: object, /) -> None:
        self.do()
