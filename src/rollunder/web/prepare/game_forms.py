"""What a game gives these screens, in `web/<game>/prepare.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rollunder.core.game import AnyGame, Catalog, Spec
from rollunder.web.ui.markup import Child

if TYPE_CHECKING:
    from rollunder.web.prepare.draft import Draft
    from rollunder.web.prepare.sheet_form import SheetForm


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
    skill: Callable[[Any], int] | None = None  # a helper's, so that the best is offered
    for_all: str = ""  # the label of a button that gives it to the whole party


@dataclass(frozen=True)
class GameForms:
    health: str  # the sheet's key for it
    health_name: str
    words: Mapping[str, str]  # labels for keys and choices
    essentials: Callable[[SheetForm], Iterable[Child]]  # the boxes for health, armor and attacks
    essential_keys: Sequence[str]  # which keys those are
    # Fills in a copy of a sheet, or raises `Invalid`, so that no name draws on the catalog unseen.
    as_shown: Callable[[Spec], None]
    offers: Callable[[Draft], Mapping[str, Sequence[str]]]  # names that a key often holds
    blank_attack: Callable[[], Spec]
    sections: Mapping[str, Sequence[str]]  # any key that is not placed goes under "Other"
    conditions: Callable[[Spec], Mapping[str, int | None]]  # from the spelled-out tables
    imports: str  # what can be imported, in words
    cares: Sequence[Care]
    reserves: Callable[[Any], Sequence[str]]  # what a fighter has left to spend, in words
    settle: Callable[[Spec, Catalog], None] = lambda sheet, catalog: None  # after each edit


def kit_for(game: AnyGame) -> GameForms:
    game_forms: GameForms = import_module(
        f"rollunder.web.games.{game.name.replace('-', '_')}.prepare"
    ).FORMS
    return game_forms
