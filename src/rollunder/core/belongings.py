"""Counted gear and spare rounds, in any game.

Both are kept on the sheet: `gear` is name to count, and a weapon's `spare` is type to rounds. No
other figure is derived from them, so using some up only gives the fighter a new card. A count
stays on the sheet at 0, since what a sheet does not count never runs out.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Final

from rollunder.core.fighter import Card, Fighter
from rollunder.core.names import fold
from rollunder.core.objection import Objection
from rollunder.core.state import State

UNCOUNTED: Final = -1  # in place of a count, for what a sheet does not list
REGULAR: Final = "regular"  # the type of rounds in a weapon whose sheet names none

_DOSES = re.compile(r"^doses? of | \(?doses?\)?$")
_PLURAL = re.compile(r"(?:ie|y|(?<=[sxh])e|(?<=[^s])s|ies|(?<=[sxh])es)$")


@lru_cache(maxsize=1024)
def _stem(name: str) -> str:
    return "".join(_PLURAL.sub("", word) for word in _DOSES.sub("", fold(name)).split())


def name_among(wanted: str, names: Iterable[str]) -> str:
    """The name for the same thing, or ''. Plurals don't count, nor does 'doses of'."""
    return next((name for name in names if _stem(name) == _stem(wanted)), "")


def count_of(fighter: Fighter, wanted: str) -> int:
    """How many it has of some gear, or UNCOUNTED."""
    gear: dict[str, int] = fighter.card.spec.get("gear", {})
    return gear.get(name_among(wanted, gear), UNCOUNTED) if gear else UNCOUNTED


def add_gear(fighter: Fighter, wanted: str, change: int) -> str:
    """Change a count, though not below 0, and give the name that it is listed under."""
    gear = fighter.card.spec.get("gear", {})
    name = name_among(wanted, gear) or wanted
    after = gear | {name: max(gear.get(name, 0) + change, 0)}
    fighter.card = Card(fighter.card.spec | {"gear": after})
    return name


def none_left(fighter: Fighter, wanted: str) -> list[Objection]:
    used_up = count_of(fighter, wanted) == 0
    return [Objection("used up", fighter.index, gear=wanted)] if used_up else []


def use_one(state: State[Any], fighter: Fighter, wanted: str) -> None:
    """Use up one, if its sheet counts them."""
    if count_of(fighter, wanted) > 0:
        name = add_gear(fighter, wanted, -1)
        state.tell("uses up", fighter, gear=name, left=count_of(fighter, name))


def entry_of(fighter: Fighter, weapon: int) -> dict[str, Any]:
    """The weapon at that place on its sheet. Empty for one that the rules add, like bare hands."""
    listed = fighter.card.spec.get("weapons", ())
    return listed[weapon] if weapon < len(listed) else {}


def amend_weapon(fighter: Fighter, weapon: int, changes: dict[str, Any]) -> None:
    """Only for keys from which no figure is derived."""
    weapons = list(fighter.card.spec["weapons"])
    weapons[weapon] = weapons[weapon] | changes
    fighter.card = Card(fighter.card.spec | {"weapons": weapons})


def type_loaded(entry: dict[str, Any]) -> str:
    return str(entry.get("ammunition", REGULAR)).lower()


def spare_of(entry: dict[str, Any], kind: str = "") -> int:
    """A weapon's spare rounds of that type, or of the type loaded. UNCOUNTED if they never end."""
    if "spare" not in entry:
        return UNCOUNTED
    spare: dict[str, int] = entry["spare"]
    return spare.get(name_among(kind or type_loaded(entry), spare), 0)


def with_rounds(spare: dict[str, int], kind: str, change: int) -> dict[str, int]:
    name = name_among(kind, spare) or kind
    return spare | {name: spare.get(name, 0) + change} if change else spare


def nothing_to_load(fighter: Fighter, weapon: int, kind: str) -> list[Objection]:
    """The objection to reloading with that type, or with '' the type loaded, if it has none."""
    entry = entry_of(fighter, weapon)
    if spare_of(entry, kind):
        return []
    others = {name: rounds for name, rounds in entry["spare"].items() if rounds}
    facts = {"weapon": entry["name"], "kind": kind or type_loaded(entry), "others": others}
    return [Objection("no spare rounds", fighter.index, **facts)]


def draw_rounds(fighter: Fighter, weapon: int, kind: str, unfired: int, room: int) -> int:
    """Put the unfired rounds back among the spare ones, take out a load, and say how large it is.

    `kind` is the type to load, or '' for the same again. The load is all the `room` if spare
    rounds are not counted, or if there are none and the referee has allowed it anyway.
    """
    entry = entry_of(fighter, weapon)
    if "spare" not in entry:
        return room
    was = type_loaded(entry)
    kind = kind or was
    if not spare_of(entry, kind):
        put_back = 0 if kind == was else unfired
        amend_weapon(fighter, weapon, {"spare": with_rounds(entry["spare"], was, put_back)})
        return room
    pooled = with_rounds(entry["spare"], was, unfired)
    load = min(room, spare_of({"spare": pooled}, kind))
    amend_weapon(fighter, weapon, {"spare": with_rounds(pooled, kind, -load)})
    return load


def facts_of_reload(fighter: Fighter, weapon: int, loaded: int) -> dict[str, Any]:
    """What the log adds to a reload, if spare rounds are counted."""
    entry = entry_of(fighter, weapon)
    return {"loaded": loaded, "spare": entry["spare"]} if "spare" in entry else {}


def describe_belongings(spec: dict[str, Any]) -> dict[str, Any]:
    """Its JSON fields. Gear that is used up is left out."""
    return {
        "spare": {w["name"]: dict(w["spare"]) for w in spec.get("weapons", ()) if "spare" in w},
        "gear": {name: count for name, count in spec.get("gear", {}).items() if count},
        "counters": dict(spec.get("counters", {})),
    }


def rounds_in_words(spare: dict[str, int]) -> str:
    """'32 regular, 16 zap', or 'none'."""
    return ", ".join(f"{rounds} {kind}" for kind, rounds in spare.items() if rounds) or "none"


def gear_in_words(spec: dict[str, Any]) -> list[str]:
    gear: dict[str, int] = spec.get("gear", {})
    return [name if count == 1 else f"{name} x{count}" for name, count in gear.items() if count]


def carried_in_words(spec: dict[str, Any]) -> list[tuple[str, str]]:
    """Rows of a label and its words, for a sheet that is shown or printed."""
    has = describe_belongings(spec)
    rows = {
        "Spare rounds": [f"{gun}: {rounds_in_words(spare)}" for gun, spare in has["spare"].items()],
        "Gear": gear_in_words(spec),
        "Counters": [f"{name} {value:,}" for name, value in has["counters"].items()],
    }
    return [(label, "; ".join(parts)) for label, parts in rows.items() if parts]
