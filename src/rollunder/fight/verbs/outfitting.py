"""Raising a skill and changing gear, in any game. The referee may let players do these."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rollunder.commands.verb import Deed, Verb
from rollunder.core.belongings import REGULAR, name_among
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.game import AnyGame, Catalog, KeyPath, Spec
from rollunder.core.handing_over import name_apart
from rollunder.core.names import fold, matching, suggestion
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.verbs.overrides import change_sheet

# The word for one thing, and the sheet's key for it. A game has those that its sheet has.
_KINDS = {
    "weapon": "weapons",
    "armor": "armor",
    "implant": "implants",
    "morph": "morphs",
    "matrix": "matrices",
    "gear": "gear",
}


def kinds_of(game: AnyGame) -> dict[str, str]:
    return {word: key for word, key in _KINDS.items() if key in game.fighter_schema.model_fields}


def names_under(spec: Spec, key: str) -> list[str]:
    """What can be discarded there. Armor that is only a figure goes by 'armor'."""
    held = spec.get(key)
    if key == "gear":
        return [name for name, count in (held or {}).items() if count]
    if isinstance(held, list):
        return [entry["name"] for entry in held]
    if not held or held == "0/0":
        return []
    return [held.get("name", key) if isinstance(held, dict) else key]


def _catalog(command: FightCommand) -> Catalog:
    """The referee's own catalog may hold surprises."""
    return command.game.catalog() if command.by_player else command.catalog()


def _change(command: FightCommand, path: KeyPath, value: object, news: str) -> Callable[[], None]:
    fighter = command.named = command.actor

    def do() -> None:
        command.state.tell("outfit", fighter, change=news)
        change_sheet(command, path, value, _catalog(command))
        command.game.review(command.state, fighter)

    return do


def _raise(command: FightCommand) -> Deed:
    fighter = command.actor
    skills = command.game.describe(command.state, fighter)["skills"]
    typed = command.phrase("a skill", ("by", "to"))
    name = matching(typed, skills) or typed.lower()
    if command.accept("to"):
        total = command.whole("the new figure")
    elif name not in skills:
        hint = suggestion(typed, skills) or " For a new skill, say 'raise SKILL to FIGURE'."
        raise Malformed(f"{fighter.name} has no skill called '{typed}'.{hint}")
    else:
        total = skills[name] + (command.whole("the points", 1) if command.accept("by") else 1)
    if total <= skills.get(name, 0):
        raise Illegal(f"{fighter.name} has {name} at {skills.get(name, 0)} already.")
    news = f"raises {name} from {skills[name]} to" if name in skills else f"learns {name}, at"
    return Deed(_change(command, ("skills", name), total, f"{news} {total}"))


def _count(command: FightCommand) -> int | None:
    return command.whole("how many", 1) if command.peek().isdigit() else None


def _acquire(command: FightCommand) -> Deed:
    kinds, spec = kinds_of(command.game), command.actor.card.spec
    word = command.expect(*kinds, "rounds")
    if word == "rounds":
        return _acquire_rounds(command)
    key, held = kinds[word], spec.get(kinds[word])
    count = (_count(command) or 1) if key == "gear" else 1
    name = command.phrase(f"the {word}'s name")
    value: object
    if key == "gear":
        name = name_among(name, held or ()) or name
        value = (held or {}) | {name: (held or {}).get(name, 0) + count}
    elif isinstance(held, str) and names_under(spec, key):
        raise Illegal(f"{command.actor.name}'s armor is one figure, {held}. Discard that first.")
    elif key == "armor" and not isinstance(held, list):
        value = name
    else:
        value = [*(held or ()), _another(name, key, names_under(spec, key))]
    news = f"acquires {count} {name}" if count > 1 else f"acquires the {name}"
    return Deed(_change(command, (key,), value, news))


def _another(name: str, key: str, taken: list[str]) -> str | Spec:
    """A second weapon or morph of one name gets a number."""
    if key not in ("weapons", "morphs") or not matching(name, taken):
        return name
    return {"name": name_apart(name, taken), "morph" if key == "morphs" else "like": name}


def _acquire_rounds(command: FightCommand) -> Deed:
    count = command.whole("the rounds", 1)
    kind = "" if command.ahead(["for"])[1] else command.phrase("the type of rounds", ("for",))
    command.expect("for")
    weapons = command.actor.card.spec.get("weapons", [])
    position = command.name([weapon["name"] for weapon in weapons], "weapon")
    spare = weapons[position].get("spare", {})
    kind = matching(kind or REGULAR, spare) or kind or REGULAR
    news = f"acquires {count} {kind} rounds for the {weapons[position]['name']}"
    more = spare | {kind: spare.get(kind, 0) + count}
    return Deed(_change(command, ("weapons", position, "spare"), more, news))


def _discard(command: FightCommand) -> Deed:
    kinds, fighter = kinds_of(command.game), command.actor
    word = command.expect(*kinds)
    key, held = kinds[word], fighter.card.spec.get(kinds[word])
    count = _count(command) if key == "gear" else None
    names = names_under(fighter.card.spec, key)
    if not names:
        raise Illegal(f"{fighter.name} has no {word} to discard.")
    position = command.name(names, word) if command.more() or len(names) > 1 else 0
    name = names[position]
    if key == "gear":
        if (count := count or held[name]) > held[name]:
            raise Illegal(f"{fighter.name} has only {held[name]} of that.")
        left = held | {name: held[name] - count}
        return Deed(_change(command, (key,), left, f"discards {count} {name}"))
    kept = None
    if isinstance(held, list):  # a weapon's other settings go with it
        kept = [
            one for at, one in enumerate(held) if at != position and one.get("setting_of") != name
        ]
    change = _change(command, (key,), kept, f"discards the {name}")
    return Deed(partial(_unless_built_in, command, change, key, name))


def _unless_built_in(command: FightCommand, do: Callable[[], None], key: str, name: str) -> None:
    """What a morph has built in comes back as soon as it is taken off the sheet."""

    def listed() -> int:
        return list(map(fold, names_under(command.actor.card.spec, key))).count(fold(name))

    before = listed()
    do()
    if listed() >= before:
        raise Illegal(f"The {name} is part of {command.actor.name}'s body.")


def _verb(grammar: str, summary: str, read: Callable[[FightCommand], Deed], *words: str) -> Verb:
    word = grammar.split()[1]
    return Verb(
        word, grammar, summary, read, words, needs_turn=False, for_players=False, self_service=True
    )


VERBS = (
    _verb("NAME raise SKILL [by N | to N]", "Raise a skill, or learn one.", _raise, "by", "to"),
    _verb(
        "NAME acquire KIND WORDS | gear [N] WORDS | rounds N [TYPE] for WEAPON",
        "Add to a sheet. KIND is weapon, armor, or another of the game's.",
        _acquire,
        *(*_KINDS, "rounds", "for"),
    ),
    _verb(
        "NAME discard KIND [WORDS] | gear [N] WORDS",
        "Take something off a sheet.",
        _discard,
        *_KINDS,
    ),
)
