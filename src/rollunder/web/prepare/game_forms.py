"""What a game gives these screens, in `web/games/<game>/prepare.py`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from rollunder.core.game import AnyGame, Catalog, Spec
from rollunder.games.registry import package_of


@dataclass(frozen=True)
class Care:
    """A button on the party screen.

    Its `line` may hold {name}, {helper}, and {pick} for an entry of the catalog's `section`.
    """

    label: str
    line: str
    offered: Callable[[Any], bool] = lambda fighter: True  # to spare clutter; the rules decide
    section: str = ""
    options: Mapping[str, str] | None = None  # for {pick}, with labels: a menu, not a button
    now: Callable[[Any], str] | None = None  # which of the options holds
    skill: Callable[[Any], int] = lambda helper: 0  # so that the best helper is offered
    for_all: str = ""  # the label of a button that gives it to the whole party


@dataclass(frozen=True)
class GameForms:
    """The game's module calls it FORMS."""

    health_name: str
    words: Mapping[str, str]  # labels for keys and choices
    # Fills in a copy of a sheet, or raises `Invalid`, so that no name draws on the catalog unseen.
    as_shown: Callable[[Spec], None]
    blank_attack: Callable[[], Spec]
    conditions: Callable[[Spec], Mapping[str, int | None]]  # from the spelled-out tables
    imports: str  # what can be imported, in words
    cares: Sequence[Care]
    reserves: Callable[[Any], Sequence[str]]  # what a fighter has left to spend, in words
    settle: Callable[[Spec, Catalog], None] = lambda sheet, catalog: None  # after each edit


def module_for(game: AnyGame) -> ModuleType:
    return import_module(f"rollunder.web.games.{package_of(game.name)}.prepare")


def forms_for(game: AnyGame) -> GameForms:
    forms: GameForms = module_for(game).FORMS
    return forms
