"""Reads what follows `give` and `loot`, in any game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rollunder.commands.command import Command
from rollunder.commands.words import Token, Words
from rollunder.core import handing_over
from rollunder.core.belongings import name_among
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.handing_over import ARMOR, ROUNDS, Thing
from rollunder.core.names import fold

GIVE = (
    "NAME give [N | all] THING to FIGHTER",
    "Hand over a weapon with its rounds, a piece of armor, spare rounds or some gear.",
)
LOOT = (
    "NAME loot [N | all] THING from FIGHTER",
    "Take a weapon, armor, spare rounds or gear from one who is down or has surrendered.",
)


@dataclass(frozen=True)
class Handover:
    other: Any  # the fighter who is given it, or looted
    thing: Thing
    count: int


def read_handover(
    command: Command[Any, Any], things_of: Callable[[Any], list[Thing]], *, looting: bool
) -> Handover:
    """`things_of` is the game's list of what a fighter could part with."""
    actor = command.actor
    described = _up_to(command, "from" if looting else "to")
    other = command.fighter()
    if other is actor:
        raise Illegal(f"Name someone other than {actor.name}.")
    giver, taker = (other, actor) if looting else (actor, other)
    if looting and command.by_player and not handing_over.can_be_looted(other):
        raise Illegal(f"{other.name} is not down, and has not surrendered.")
    thing, count = _thing(described, things_of(giver), giver.name)
    if thing.kind in (ARMOR, ROUNDS):  # what comes of these depends on the taker's sheet
        command.must_know(taker)
    if cause := handing_over.why_it_cannot_take(taker, giver, thing, count):
        raise Illegal(f"{cause[0].upper()}{cause[1:]}.")
    return Handover(other, thing, count)


def _up_to(command: Words, joiner: str) -> Words:
    """Takes the words before the last `joiner`, which a thing's own name may hold too."""
    tokens = command.tokens
    places = [at for at, one in enumerate(tokens) if not one.quoted and fold(one.text) == joiner]
    if not places or not places[-1]:
        raise Malformed(f"Say what, and then '{joiner}' whom, like '2 flares {joiner} Bo'.")
    described = Words(tokens[: places[-1]])
    del tokens[: places[-1] + 1]
    return described


def _thing(words: Words, things: list[Thing], owner: str) -> tuple[Thing, int]:
    if not things:
        raise Illegal(f"{owner} has nothing that can change hands.")
    names = [thing.name for thing in things]
    count, everything = 0, False
    if len(words.tokens) > 1 and not name_among(_text(words), names):
        if words.peek().lstrip("+-").isdigit() and not words.tokens[0].quoted:
            count = words.whole("how many", 1)
        everything = not count and words.accept("all", "the", "a", "an") == "all"
    thing = things[_position(_text(words), names, owner)]
    if count > thing.count:
        raise Illegal(f"{owner} has only {thing.count} of those ({thing.name}).")
    return thing, thing.count if everything else count or thing.usual_count


def _text(words: Words) -> str:
    return " ".join(token.text for token in words.tokens)


def _position(typed: str, names: list[str], owner: str) -> int:
    """The name in full, or in the singular or plural, or else shortened."""
    if exact := [at for at, name in enumerate(names) if fold(name) == fold(typed)]:
        return exact[0]
    if alike := name_among(typed, names):
        return names.index(alike)
    return Words([Token(typed, True)]).name(names, f"thing of {owner}'s")
