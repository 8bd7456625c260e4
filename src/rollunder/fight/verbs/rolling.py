"""`roll`: any dice, for any purpose."""

from __future__ import annotations

from rollunder.commands.verb import Deed
from rollunder.core.errors import Malformed
from rollunder.core.events import EVERYONE, OWNER, REFEREE
from rollunder.core.fighter import NOBODY, Card, Fighter
from rollunder.core.formula import Formula
from rollunder.core.limits import NAME_LENGTH
from rollunder.core.notation import read_formula, without_som
from rollunder.fight.dice.any_roll import ROLL
from rollunder.fight.fight_command import FightCommand

_THE_REFEREE = Fighter(NOBODY, Card({"name": "The referee"}))


def read_roll(command: FightCommand) -> Deed:
    state, fighter = command.state, command.named
    dice = _dice(command, command.words_until("the dice", ("secret", "secretly", "for")))
    secret = bool(command.accept("secret", "secretly"))
    purpose = _purpose(command) if command.accept("for") else ""
    secret = bool(command.accept("secret")) or secret
    audience = EVERYONE if not secret else REFEREE if command.voice.referee else OWNER
    # The referee makes a secret roll for a player's character, so that its player is never asked.
    roller = _THE_REFEREE if fighter is None or audience is REFEREE else fighter

    def do() -> None:
        events = state.events if state.events is not None else []
        first = len(events)
        total = state.dice.throw(ROLL, roller, dice)
        rolls = events[first:]
        for event in rolls:
            event |= {"seen_by": audience.name} | ({"who": fighter.index} if fighter else {})
        shown = [event["value"] for event in rolls]
        state.amend(formula=dice.in_words(), total=total, shown=shown, purpose=purpose)

    return Deed(do)


def _dice(command: FightCommand, written: str) -> Formula:
    """A fighter who has a SOM adds its own bonus, if the dice call for one."""
    fighter, (bare, adds_som) = command.named, without_som(written)
    figures = command.game.describe(command.state, fighter) if fighter and adds_som else {}
    if (som := figures.get("aptitudes", {}).get("som")) is not None:
        dice = read_formula(bare).plus(Formula(0, 0, som // 10))
    else:
        dice = read_formula(written)
    if not dice.count:
        raise Malformed(f"'{written}' has no dice to roll. Write them like 1d10+3.")
    return dice


def _purpose(command: FightCommand) -> str:
    """All the rest, but for a last word 'secret'."""
    last = command.tokens[-1] if len(command.tokens) > 1 else None
    ending = [last] if last and not last.quoted and last.text.lower() == "secret" else []
    del command.tokens[len(command.tokens) - len(ending) :]
    purpose, command.tokens = command.rest(), ending
    if not 0 < len(purpose) <= NAME_LENGTH:
        raise Malformed(f"Say what the roll is for, in up to {NAME_LENGTH} characters.")
    return purpose
