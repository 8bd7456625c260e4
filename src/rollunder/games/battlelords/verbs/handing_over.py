"""Reads `give`, `loot` and `reload`."""

from __future__ import annotations

from rollunder.commands.handing_over import read_handover
from rollunder.core.belongings import entry_of, name_among, type_loaded
from rollunder.core.errors import Illegal
from rollunder.games.battlelords.rules.acts import Act
from rollunder.games.battlelords.rules.handing_over import HandOver, things_of
from rollunder.games.battlelords.rules.handling import Reload
from rollunder.games.battlelords.verbs.reading import Reader


def read_hand_over(kind: type[HandOver], reader: Reader) -> Act:
    read = read_handover(reader.command, things_of, looting=kind.looting)
    return kind(read.other.index).of(read.thing.name, read.count)


def read_reload(reader: Reader) -> Act:
    """'with' may come before the gun's name as well as before the type of rounds."""
    command, fighter = reader.command, reader.fighter
    after_with = " ".join(token.text for token in command.tokens[1:]).removesuffix(" rounds")
    weapons = fighter.card.spec.get("weapons", [])
    having = [at for at, one in enumerate(weapons) if name_among(after_with, _types(one))]
    if having and command.ahead(["with"])[1]:
        item = fighter.held if fighter.held in having else having[0]
    else:
        item = reader.ready(Reload).item
    if not command.accept("with"):
        return Reload(item=item)
    entry = entry_of(fighter, item)
    typed = command.phrase("a type of rounds", ["then"]).lower().removesuffix(" rounds")
    kind = name_among(typed, _types(entry))
    if not kind and "spare" in entry:
        raise Illegal(f"{fighter.name} carries no {typed} rounds for {entry['name']}.")
    if not kind:
        command.referee_only("another type of ammunition")
    return Reload(item=item).loading("" if kind == type_loaded(entry) else kind or typed)


def _types(entry: dict[str, object]) -> list[str]:
    spare = entry.get("spare")
    return [type_loaded(entry), *spare] if isinstance(spare, dict) else []
