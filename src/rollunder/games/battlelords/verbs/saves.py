"""Reads `save`."""

from __future__ import annotations

from functools import partial

from rollunder.commands.verb import Deed
from rollunder.core.errors import Illegal, Waivable
from rollunder.core.exposure import is_there
from rollunder.core.fighter import STATUS_NAMES
from rollunder.core.names import fold, matching, suggestion
from rollunder.games.battlelords.rules.checks import is_on_sheet, make_save
from rollunder.games.battlelords.verbs.reading import Spoken


def read_save(command: Spoken) -> Deed:
    """It is made at once, and takes no action."""
    fighter = command.actor
    command.accept("against", "versus", "vs")
    typed = fold(command.phrase("the kind of save")).removesuffix(" save")
    kind = matching(typed, fighter.sheet.saves)
    if kind is None and not command.waived:
        hint = suggestion(typed, fighter.sheet.saves)
        way = f"To roll it untrained, say 'test {typed} untrained'."
        if is_on_sheet(fighter, typed):
            way = f"For the score or skill, say 'test {typed}'."
        raise Waivable(f"{fighter.name} has no '{typed}' save.{hint} {way}")
    bonus = command.signed()
    if bonus is not None:
        command.referee_only("a modifier as a number")
    if not is_there(fighter):
        raise Illegal(f"{fighter.name} is {STATUS_NAMES[fighter.status]}.")
    return Deed(partial(make_save, command.state, fighter, kind or typed, bonus or 0))
