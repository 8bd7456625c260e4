"""`set` on one count of a sheet's gear, counters or spare rounds."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial

from rollunder.commands.words import Token
from rollunder.core.belongings import name_among, type_loaded
from rollunder.core.errors import Malformed
from rollunder.core.game import KeyPath, Spec
from rollunder.core.names import fold, plain_dashes
from rollunder.fight.fight_command import FightCommand
from rollunder.formats.belongings_schema import read_counter

OnSheet = Callable[[KeyPath, FightCommand], None]
"""Reads the rest of the command as the new value at that place on the sheet."""


def count_setters(spec: Spec, on_sheet: OnSheet) -> dict[str, Callable[[FightCommand], None]]:
    setters: dict[str, Callable[[FightCommand], None]] = {
        "gear": partial(_count, on_sheet, ("gear",), ""),
        "counter": partial(_count, on_sheet, ("counters",), ""),
        "counters": partial(_count, on_sheet, ("counters",), ""),
        "spare": partial(_spare, on_sheet),
    }
    for place, weapon in enumerate(spec.get("weapons", ())):
        path = ("weapons", place, "spare")
        setters[fold(f"{weapon['name']} spare")] = partial(
            _count, on_sheet, path, type_loaded(weapon)
        )
    return setters


def counter_setters(spec: Spec, on_sheet: OnSheet) -> dict[str, Callable[[FightCommand], None]]:
    """`set credits 4000`, for each counter that the sheet has."""
    names = spec.get("counters", ())
    return {fold(name): partial(_count, on_sheet, ("counters",), name) for name in names}


def _spare(on_sheet: OnSheet, command: FightCommand) -> None:
    """The weapon need not be named if only one counts spare rounds, or there is only one."""
    weapons = command.actor.card.spec.get("weapons", [])
    names = [weapon["name"] for weapon in weapons]
    counting = [at for at, weapon in enumerate(weapons) if "spare" in weapon]
    counting = counting or [at for at, weapon in enumerate(weapons) if "ammo" in weapon]
    try:
        place = command.name(names, "weapon")
    except Malformed:
        if len(counting) != 1:
            raise Malformed("Name the weapon, like 'set spare rifle 30'.") from None
        place = counting[0]
    _count(on_sheet, ("weapons", place, "spare"), type_loaded(weapons[place]), command)


def _count(on_sheet: OnSheet, path: KeyPath, usual_name: str, command: FightCommand) -> None:
    """`[NAME] N`, where `+N` and `-N` change the count and 'default' strikes it out.

    A whole list or mapping in brackets replaces all the counts, and so does 'default' alone.
    """
    is_counter = path == ("counters",)
    alone = len(command.tokens) == 1 and not (is_counter and usual_name)
    if command.peek()[:1] in ("[", "{") or (alone and fold(command.peek()) == "default"):
        on_sheet(path, command)
        return
    words = [token.text for token in command.tokens]
    name = " ".join(words[:-1]).removesuffix(" to").removeprefix("to ")
    name = usual_name if name in ("", "to") else name
    if not (name and words):
        raise Malformed(f"Give a name and a number, like 'set {path[-1]} flares 3'.")
    counts = _counts_at(command.actor.card.spec, path)
    name = name_among(name, counts) or name
    figure = plain_dashes(words[-1])
    if fold(figure) == "default":
        counts.pop(name, None)
    else:
        counts[name] = read_counter(figure) + (counts.get(name, 0) if figure[0] in "+-" else 0)
    command.tokens = [Token(json.dumps(counts, ensure_ascii=False) if counts else "default", True)]
    label = name
    if path[0] == "weapons":
        label = f"spare {name} rounds for the {command.actor.card.spec['weapons'][path[1]]['name']}"
    command.state.amend_last("set", change=f"{label} to {counts.get(name, 'uncounted')}")
    on_sheet(path, command)


def _counts_at(spec: Spec, path: KeyPath) -> dict[str, int]:
    holder = spec["weapons"][path[1]] if path[0] == "weapons" else spec
    return dict(holder.get(str(path[-1]), {}))
