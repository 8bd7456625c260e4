"""The forms for reloading, giving and looting, and a sheet's counts, in any game."""

from __future__ import annotations

from collections.abc import Iterable

from rollunder.commands.words import quoted
from rollunder.core.belongings import entry_of, spare_of, type_loaded
from rollunder.core.handing_over import Thing
from rollunder.web.table.command_forms import QUOTED, someone
from rollunder.web.table.context import Context, Field, Figure, Form
from rollunder.web.table.sight import Seen

_MOST_LOOT = 60  # each is put to the rules when the form is drawn


def reload_options(context: Context, fighter: Seen, guns: Iterable[str]) -> dict[str, str]:
    """The words after `reload` for each gun and each type of its spare rounds, with a label."""
    record = context.sight.in_full(fighter)
    places = {weapon.name: weapon.index for weapon in record.sheet.weapons}
    options: dict[str, str] = {}
    for gun in guns:
        entry = entry_of(record, places[gun])
        if "spare" not in entry:
            options[quoted(gun)] = gun
            continue
        loaded = type_loaded(entry)
        options[quoted(gun)] = f"{gun}: {loaded}, {spare_of(entry)} spare"
        options |= {
            f"{quoted(gun)} with {quoted(kind)}": f"{gun}: change to {kind}, {rounds} spare"
            for kind, rounds in entry["spare"].items()
            if rounds and kind != loaded
        }
    return options


def with_count(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ({count})"


def _own_things(context: Context, fighter: Seen) -> dict[str, str]:
    things: list[Thing] = context.sight.things(fighter)
    return {thing.name: with_count(thing.name, thing.count) for thing in things}


def _recipients(context: Context, fighter: Seen) -> list[str]:
    """Friends first, and the nearest of those."""
    sight = context.sight
    rest = [seen for seen in sight.fighters.values() if seen is not fighter]
    rest.sort(key=lambda seen: (seen.side != fighter.side, sight.metres(fighter, seen) or 0))
    return [seen.name for seen in rest]


def _loot(context: Context, fighter: Seen) -> dict[str, str]:
    """What the fallen have, the nearest first."""
    sight = context.sight
    fallen = [s for s in sight.fighters.values() if s is not fighter and s.fields.get("loot")]
    fallen.sort(key=lambda seen: (seen is not context.target, sight.metres(fighter, seen) or 0))
    found = [
        (f"{quoted(name)} from {seen.quoted}", f"{with_count(name, count)}, from {seen.name}")
        for seen in fallen
        for name, count in seen.fields["loot"].items()
    ]
    return dict(found[:_MOST_LOOT])


_HOW_MANY = Field("How many (empty: one, or all rounds or grenades)", "number", optional=True)
HANDING_OVER = (
    Form(
        "Give",
        "give",
        [
            _HOW_MANY,
            Field("What", "choice", QUOTED, _own_things),
            someone("To", "to", _recipients),
        ],
        fits=_own_things,
    ),
    Form("Loot", "loot", [_HOW_MANY, Field("What", "choice", "{}", _loot)], fits=_loot),
)
SET_COUNTS = tuple(
    Form(title, f"set {key}", [Field("Name", "text", QUOTED), Field(count, "number")], "Referee")
    for title, key, count in (
        ("Add gear", "gear", "How many"),
        ("Add a counter", "counter", "Value"),
    )
)


def carried_figures(seen: Seen) -> dict[str, list[Figure]]:
    """For its sheet, where the referee can click one to change it."""
    fields = seen.fields
    return {
        "Spare rounds": [
            Figure(f"{gun}, {kind}", rounds, f"spare {quoted(gun)} {quoted(kind)}")
            for gun, spare in fields.get("spare", {}).items()
            for kind, rounds in spare.items()
        ],
        **{
            key.title(): [
                Figure(name, count, f"{key} {quoted(name)}")
                for name, count in fields.get(key, {}).items()
            ]
            for key in ("gear", "counters")
        },
    }
