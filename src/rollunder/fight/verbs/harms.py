"""What the referee inflicts: `damage`, `effect` and `suffer`."""

from __future__ import annotations

from functools import partial

from rollunder.commands.verb import Deed
from rollunder.core import exposure, limits
from rollunder.core.affliction import Affliction
from rollunder.core.durations import ROUND, SECONDS, TIME_UNITS, read_duration
from rollunder.core.errors import Illegal
from rollunder.core.fighter import STATUS_NAMES
from rollunder.core.game import UNTIL_LIFTED
from rollunder.core.hazard_rules import Harm, Hazard
from rollunder.core.names import fold, matching
from rollunder.fight.fight_command import FightCommand
from rollunder.formats.catalog_index import find
from rollunder.formats.hazard_schema import in_catalog

ARMORS = ("kinetic", "energy", "armor")


def damage(command: FightCommand) -> Deed:
    state, fighter = command.state, command.actor
    harm = Harm("", command.dice("the damage", ("against", "ap")))
    while word := command.accept("against", "ap"):
        if word == "against":
            harm.against = command.expect(*ARMORS)
            command.accept("armor")
        else:
            harm.ap = -abs(command.whole("the armor penetration", -limits.FIGURE))
    if harm.ap and not harm.against:
        raise Illegal("'ap' lowers armor, so say which, like 'against armor'.")
    if not (harm.dice.count or harm.against):
        return Deed(partial(command.game.hurt, state, fighter, harm.dice.constant))
    harm.cause = "" if harm.dice.count else "the referee's"
    return Deed(partial(state.hazards.harm, state, fighter, harm))


def effect(command: FightCommand) -> Deed:
    """One for some rounds is the game's. One for minutes or hours has a hazard's clock."""
    state, fighter = command.state, command.actor
    name = command.phrase("the effect's name", until=("for", "off"))
    modifier = command.signed() or 0
    on = _topic(command) if command.accept("on") else ""
    effects = command.game.describe(state, fighter)["effects"]
    is_brief = matching(name, (one["name"] for one in effects)) is not None
    long = exposure.affliction_named(fighter, name, True)
    lifting = bool(command.accept("off"))
    if lifting and not (is_brief or long):  # a hazard's modifier is listed among the effects
        long = exposure.affliction_named(fighter, name)
        if long is None:
            raise Illegal(f"{fighter.name} is under no effect called '{name}'.")
    rounds, seconds = (0, 0) if lifting else _length(command)
    if not (on or lifting) and command.accept("on"):
        on = _topic(command)

    def do() -> None:
        if long is not None:
            exposure.lift(state, fighter, long, lifting)
        if rounds or is_brief:
            command.game.effect(state, fighter, name, modifier, rounds, on)
        if seconds:
            exposure.lay_long_effect(state, fighter, name, modifier, on, seconds)

    return Deed(do)


def _topic(command: FightCommand) -> str:
    words = fold(command.phrase("a skill, attacks, defense or initiative", ("for", "off")))
    words = {"attack": "attacks", "defence": "defense"}.get(words, words)
    topic: str = command.state.hazards.topic(command.actor, words)
    return topic


def _length(command: FightCommand) -> tuple[int, int]:
    """Rounds, or else seconds."""
    if not command.accept("for"):
        return UNTIL_LIFTED, 0
    number = command.whole("the number of rounds", 1)
    unit = command.accept(*TIME_UNITS).removesuffix("s") or "round"
    return (number, 0) if SECONDS[unit] == ROUND else (0, read_duration(f"{number} {unit}"))


def suffer(command: FightCommand) -> Deed:
    """With `anyway`, nothing keeps the fighter safe."""
    state, fighter = command.state, command.actor
    lifting = _take_last_word(command, "off")
    if lifting:
        return Deed(partial(exposure.lift, state, fighter, _under_way(command)))
    hazard = _hazard(command)
    if not exposure.is_there(fighter):
        raise Illegal(f"{fighter.name} is {STATUS_NAMES[fighter.status]}, and beyond its reach.")

    def do() -> None:
        if command.waived or not exposure.is_safe(state, fighter, hazard):
            exposure.expose(state, fighter, hazard)

    return Deed(do)


def _take_last_word(command: FightCommand, word: str) -> bool:
    last = command.tokens[-1] if len(command.tokens) > 1 else None
    if last is None or last.quoted or fold(last.text) != word:
        return False
    command.tokens.pop()
    return True


def hazard_names(command: FightCommand) -> list[str]:
    """The encounter's own, and then the catalog's."""
    own = [hazard["name"] for hazard in command.state.hazards.own.values()]
    listed = (entry["name"] for entry in command.catalog()["hazards"].values())
    return own + [name for name in listed if not matching(name, own)]


def _hazard(command: FightCommand) -> Hazard:
    names, catalog = hazard_names(command), command.catalog()
    if not names:
        raise Illegal("This fight has no hazards. They go under 'hazards' in its encounter.")
    typed = " ".join(token.text for token in command.tokens)
    entry = None if matching(typed, names) else find(catalog, "hazards", typed)
    if entry is not None:  # by another of its names
        command.rest()
    name = entry["name"] if entry else names[command.name(names, "hazard")]
    own = command.state.hazards.own.get(fold(name))
    return (
        own
        or in_catalog(command.game.hazard_schema, catalog, name)
        or command.state.hazards.named(name)
    )


def _under_way(command: FightCommand) -> Affliction:
    """A hazard comes before a long effect of the same name."""
    fighter = command.actor
    ranked: list[Affliction] = sorted(fighter.afflictions, key=Affliction.is_effect)
    names = [one.name for one in ranked]
    typed = command.rest()
    entry = find(command.catalog(), "hazards", typed)
    if known := matching(typed, names) or (entry and matching(entry["name"], names)):
        return ranked[names.index(known)]
    fitting = [name for name in names if fold(name).startswith(fold(typed))]
    if len(fitting) != 1:
        raise Illegal(f"{fighter.name} is not suffering '{typed}'.")
    return ranked[names.index(fitting[0])]
