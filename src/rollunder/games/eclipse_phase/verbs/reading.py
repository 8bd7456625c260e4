"""What several verbs read alike."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rollunder.commands import command as language
from rollunder.commands.verb import Verb
from rollunder.core.errors import Ambiguous, Illegal, Malformed
from rollunder.core.game import Action, Catalog
from rollunder.core.names import fold, listed
from rollunder.games.eclipse_phase import catalog
from rollunder.games.eclipse_phase.rules.fighter import Fighter
from rollunder.games.eclipse_phase.rules.state import State
from rollunder.games.eclipse_phase.rules.weapon import Weapon

Command = language.Command[State, Fighter]
Reader = Callable[[Command], Action[State]]


def catalog_of(command: Command) -> Catalog:
    """A running fight's commands know the user's own catalog. Others have only the bundled one."""
    known: Catalog = getattr(command, "catalog", catalog.bundled)()
    return known


def indexes(fighters: list[Fighter]) -> list[int]:
    return [fighter.index for fighter in fighters]


def named_weapon(command: Command, fits: Callable[[Weapon], bool]) -> Weapon:
    """A shortened name is tried first on the weapons that fit."""
    weapons = command.actor.sheet.weapons
    if len(command.tokens) > 1 and not any(fold(w.name).startswith("the ") for w in weapons):
        command.accept("the")
    fitting = [weapon for weapon in weapons if fits(weapon)]
    if fitting and not command.exact([weapon.name for weapon in weapons])[1]:
        try:
            return fitting[command.name([weapon.name for weapon in fitting], "weapon")]
        except Malformed:
            pass  # it may be one that does not fit, which the caller explains
    return weapons[command.name([weapon.name for weapon in weapons], "weapon")]


def only_weapon(fighter: Fighter, fitting: list[Weapon], doing: str, how: str = "") -> Weapon:
    if not fitting:
        raise Illegal(f"{fighter.name} has nothing to {doing}.")
    if len(fitting) > 1:
        names = listed((weapon.name for weapon in fitting), "or")
        raise Ambiguous(f"Say which weapon{how}: {names}.")
    return fitting[0]


def one_of(command: Command, names: list[str], what: str) -> int:
    """The position of the name that comes next. If there is only one, it need not be typed."""
    if not names:
        raise Illegal(f"{command.actor.name} has no {what}.")
    if len(names) == 1 and fold(command.peek()) in ("", "off"):
        return 0
    return command.name(names, what)


def other_or_self(command: Command) -> Fighter:
    command.accept("on", "to")
    return command.fighter() if command.more() else command.actor


def bare(action: Callable[[int], Action[State]]) -> Reader:
    """The reader of a verb that no word follows."""
    return lambda command: action(command.actor.index)


def slot_verb(grammar: str, summary: str, read: Reader, *keywords: str) -> Verb:
    """A verb that uses the fighter's slot. Its word is the one after NAME in `grammar`."""
    return Verb(grammar.split()[1], grammar, summary, read, keywords)


def free_verb(grammar: str, summary: str, read: Reader, *keywords: str) -> Verb:
    """A verb that takes no slot."""
    return replace(slot_verb(grammar, summary, read, *keywords), needs_turn=False)


def referees_verb(grammar: str, summary: str, read: Reader, *keywords: str) -> Verb:
    """A verb that takes no slot, and that no player may give."""
    return replace(free_verb(grammar, summary, read, *keywords), for_players=False)
