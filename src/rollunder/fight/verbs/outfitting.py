"""Raising a skill and changing gear, in any game. The referee may let players do these."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rollunder.commands.verb import Deed, Verb
from rollunder.core.belongings import REGULAR, name_among
from rollunder.core.errors import Illegal, Malformed
from rollunder.core.fighter import UNLIMITED
from rollunder.core.game import AnyGame, Catalog, KeyPath, Spec
from rollunder.core.handing_over import name_apart
from rollunder.core.names import fold, matching, suggestion
from rollunder.core.notation import read_whole
from rollunder.fight.fight_command import FightCommand
from rollunder.fight.verbs.overrides import change_sheet, changed_sheet
from rollunder.formats.belongings_schema import counted_gear
from rollunder.formats.catalog_index import find
from rollunder.formats.sheet_filling import counted_weapon

# The word for one thing, and the sheet's key for it. A game has those that its sheet has.
_KINDS = {
    "weapon": "weapons",
    "armor": "armor",
    "implant": "implants",
    "morph": "morphs",
    "matrix": "matrices",
    "gear": "gear",
}
_THROWN = ("grenade", "thrown")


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
    name = command.game.skill_listed(fighter, typed) or typed.lower()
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
    kinds, fighter = kinds_of(command.game), command.actor
    word = command.expect(*kinds, "rounds")
    if word == "rounds":
        return _acquire_rounds(command)
    if word == "gear":
        return _acquire_gear(command)
    key, held = kinds[word], fighter.card.spec.get(kinds[word])
    name, taken = command.phrase(f"the {word}'s name"), names_under(fighter.card.spec, key)
    if key == "weapons" and (more := _more_to_throw(command, name)):
        return more
    if isinstance(held, str) and taken:
        raise Illegal(f"{fighter.name}'s armor is one figure, {held}. Discard that first.")
    if key == "armor" and not isinstance(held, list):
        return Deed(partial(_change_suit, command, name))
    value = [*(held or ()), _another(name, key, taken)]
    change = _change(command, (key,), value, f"acquires the {name}")
    if key in ("implants", "matrices"):
        return Deed(partial(_unless_had, command, change, key))
    return Deed(change)


def _change_suit(command: FightCommand, name: str) -> None:
    """The old one comes off first, or one with the same figures would keep its wear."""
    change_sheet(command, ("armor",), None, _catalog(command))
    _change(command, ("armor",), name, f"acquires the {name}")()


def _unless_had(command: FightCommand, do: Callable[[], None], key: str) -> None:
    """A second of the same would add its bonus again."""
    do()
    *others, new = names_under(command.actor.card.spec, key)
    if matching(new, others):
        raise Illegal(f"{command.actor.name} has {new} already.")


def _acquire_gear(command: FightCommand) -> Deed:
    [(name, count)] = counted_gear(command.phrase("what it is"))
    held = command.actor.card.spec.get("gear", {})
    if not (count := read_whole(str(count))):
        raise Malformed("Acquire 1 or more.")
    name = name_among(name, held) or name
    news = f"acquires {count} {name}" if count > 1 else f"acquires the {name}"
    return Deed(_change(command, ("gear",), held | {name: held.get(name, 0) + count}, news))


def _more_to_throw(command: FightCommand, typed: str) -> Deed | None:
    """Grenades join those of their name that the sheet lists."""
    fighter, catalog = command.actor, _catalog(command)
    asked = counted_weapon(typed, catalog)
    entry = find(catalog, "weapons", asked["name"]) or {}
    weapons = fighter.card.spec.get("weapons", [])
    names = [weapon["name"] for weapon in weapons]
    if entry.get("kind") not in _THROWN or not (name := name_among(entry["name"], names)):
        return None
    place, count = names.index(name), int(asked.get("ammo") or entry.get("ammo") or 1)
    if (left := fighter.ammo[place]) == UNLIMITED:
        raise Illegal(f"{fighter.name} never runs out of those.")
    full = max(left + count, weapons[place]["ammo"])
    news = f"acquires {count} more of the {name}, and has {left + count}"
    change = _change(command, ("weapons", place, "ammo"), full, news)

    def do() -> None:
        change()
        fighter.ammo = [*fighter.ammo[:place], left + count, *fighter.ammo[place + 1 :]]

    return Deed(do)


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
    if "ammo" not in weapons[position] or weapons[position].get("kind") in _THROWN:
        raise Illegal(f"The {weapons[position]['name']} is not reloaded.")
    spare = weapons[position].get("spare", {})
    kind = matching(kind or REGULAR, spare) or kind or REGULAR
    news = f"acquires {count} {kind} rounds for the {weapons[position]['name']}"
    news += "" if "spare" in weapons[position] else ", whose reloads are counted from now on"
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
    _refuse_built_in(command, key, name, kept)
    return Deed(_change(command, (key,), kept, f"discards the {name}"))


def _refuse_built_in(command: FightCommand, key: str, name: str, kept: object) -> None:
    """What a morph has built in comes back as soon as it is taken off the sheet."""

    def listed(spec: Spec) -> int:
        return list(map(fold, names_under(spec, key))).count(fold(name))

    without, _ = changed_sheet(command, (key,), kept, _catalog(command))
    if listed(without) >= listed(command.actor.card.spec):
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
